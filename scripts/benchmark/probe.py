"""What the probe adds to a frame. One process draws frames through it and past it in turns, and times each itself."""
import math
import shutil
import statistics
import subprocess

from timing import HOTPASS, ROOT, SCRATCH

GOAL = 1.02
# A scene's name, its draws a frame, and its pairs of frames in a run.
SCENES = [("10,000 draws a frame", 10000, 200), ("100 draws a frame", 100, 2000)]


def pairs_of(command, *flags):
    """The nanoseconds of each frame that went through the probe, with those of its neighbour that did not."""
    folder = SCRATCH / "recording"
    done = subprocess.run([HOTPASS, "record", "-F", "10", "-o", folder, *flags, "--", *map(str, command)],
                          capture_output=True, text=True, check=True)
    shutil.rmtree(folder)
    pairs = [tuple(map(int, line.split()[1:])) for line in done.stdout.splitlines() if line.startswith("pair ")]
    # The probe must have seen one frame of each pair, and no other.
    assert flags or f"The probe logged {len(pairs):,} frames" in done.stderr, done.stderr
    return pairs


def median_ratio(pairs):
    """The median of the pairs' ratios, between the order statistics that hold it with 95% confidence."""
    ratios = sorted(hooked / direct for hooked, direct in pairs)
    rank = max(0, math.floor(len(ratios) / 2 - 0.98 * math.sqrt(len(ratios))) - 1)
    return ratios[rank], statistics.median(ratios), ratios[-1 - rank]


def print_rows(runs):
    draws = SCRATCH / "draws"
    subprocess.run(["cc", "-O2", ROOT / "scripts/benchmark/draws.c", "-lEGL", "-lGLESv2", "-ldl", "-o", draws], check=True)
    print("\n| scene | ms a frame | ratio with the probe | 95% interval | ratio with `--no-probe` | goal | |")
    print("|---|--:|--:|--:|--:|--:|---|")
    for name, draw_count, pair_count in SCENES:
        command = [draws, draw_count, pair_count]
        pairs = [pair for _ in range(runs) for pair in pairs_of(command)]
        low, ratio, high = median_ratio(pairs)
        # Without the probe both frames of a pair are the same, so this shows the method's own error.
        control = median_ratio(pairs_of(command, "--no-probe"))[1]
        verdict = "met" if high <= GOAL else "missed" if low > GOAL else "cannot tell"
        frame_ms = statistics.median(direct for _, direct in pairs) / 1e6
        print(f"| {name} | {frame_ms:.3f} | {ratio:.3f} | {low:.3f} to {high:.3f} | {control:.3f} | {GOAL} | {verdict} |", flush=True)
