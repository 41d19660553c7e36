"""Seeded captures of shapes that no short recording has. Their numbers are invented, and serve only for timing."""
import random

PERIOD_NANOS = 1_000_000
FRAME_SECONDS = 1 / 60
ROOTS = ["run_frame (/opt/game)", "render_loop (/opt/game)", "start_thread (/usr/lib/libc.so.6)"]
COMPILE = ["llvm::RAGreedy::runOnMachineFunction (/usr/lib/libLLVM-15.so.1)", "llvm::FPPassManager::runOnFunction (/usr/lib/libLLVM-15.so.1)",
           "_mesa_LinkProgram (/usr/lib/dri/swrast_dri.so)"]


def header(seconds):
    return f"RenderThread 100/101 {seconds:.6f}: "


def sample(seconds, frames):
    return header(seconds) + f"{PERIOD_NANOS} cpu-clock:\n" + "".join(f"\t{0x1000 + depth:16x} {frame}\n" for depth, frame in enumerate(frames)) + "\n"


def write_game(folder, frame_count):
    """A render thread with switch records and a log of its frames. One frame in a hundred is late for a compile."""
    folder.mkdir()
    seeded, now = random.Random(1), 1000.0
    with (folder / "game.perf-script").open("w") as text, (folder / "frames.tsv").open("w") as log:
        log.write("start_s\tend_s\n")
        for frame in range(frame_count):
            start = now
            text.write(header(now) + "PERF_RECORD_SWITCH IN\n")
            draw = lambda: f"draw_{seeded.randrange(50)} (/opt/game)"
            stacks = [[draw(), *ROOTS] for _ in range(3)] + [[*COMPILE, draw(), *ROOTS]] * (30 if frame % 100 == 99 else 0)
            for stack in stacks:
                now += PERIOD_NANOS / 1e9
                text.write(sample(now, stack))
            text.write(header(now + 1e-5) + "PERF_RECORD_SWITCH OUT\n")
            log.write(f"{start:.6f}\t{now:.6f}\n")
            now = max(now + 1e-4, start + FRAME_SECONDS)


def write_fast_game(folder, frame_count):
    """A game at 500 frames a second, with a sample in each. One frame in a hundred is late for a compile."""
    folder.mkdir()
    seeded, now = random.Random(1), 1000.0
    with (folder / "game.perf-script").open("w") as text, (folder / "frames.tsv").open("w") as log:
        log.write("start_s\tend_s\n")
        for frame in range(frame_count):
            start, draw = now, f"draw_{seeded.randrange(50)} (/opt/game)"
            for stack in [[draw, *ROOTS]] + [[*COMPILE, draw, *ROOTS]] * (20 if frame % 100 == 99 else 0):
                now += PERIOD_NANOS / 1e9
                text.write(sample(now, stack))
            log.write(f"{start:.6f}\t{now + 1e-4:.6f}\n")
            now += 0.001


def write_waiting_game(folder, frame_count, has_process_each):
    """Every frame waits for a compile: on one worker, or in a process of its own."""
    folder.mkdir()
    now = 1000.0
    with (folder / "game.perf-script").open("w") as text, (folder / "frames.tsv").open("w") as log:
        log.write("start_s\tend_s\n")
        for frame in range(frame_count):
            worker = f"compiler {1000 + frame}/{1000 + frame}" if has_process_each else "worker 100/102"
            on_worker = lambda line: line.replace("RenderThread 100/101", worker, 1)
            wake = lambda seconds, tid: header(seconds) + f"1 sched:sched_waking: comm=x pid={tid} prio=120 target_cpu=000\n\n"
            text.write(header(now) + "PERF_RECORD_SWITCH IN\n" + sample(now + 0.001, ROOTS))
            text.write(wake(now + 0.0011, 1000 + frame if has_process_each else 102) + header(now + 0.0012) + "PERF_RECORD_SWITCH OUT\n")
            text.write(on_worker(header(now + 0.0013) + "PERF_RECORD_SWITCH IN\n"))
            text.writelines(on_worker(sample(now + 0.002 + i / 1000, [*COMPILE, ROOTS[-1]])) for i in range(5))
            text.write(on_worker(wake(now + 0.0064, 101)) + on_worker(header(now + 0.0065) + "PERF_RECORD_SWITCH OUT\n"))
            log.write(f"{now:.6f}\t{now + 0.0066:.6f}\n")
            now += 0.0066


def write_jit_runs(folder, runs_a_side):
    """Runs of 100 samples, half of them in functions that no other run has."""
    seeded = random.Random(1)
    for side in ["before", "after"]:
        (folder / side).mkdir(parents=True)
        for run in range(runs_a_side):
            leaves = [f"jit_{side}_{run}_{i}" if i % 2 else f"engine_{seeded.randrange(200)}" for i in range(100)]
            (folder / side / f"{run:04}.perf-script").write_text(
                "".join(sample(1 + i / 1000, [f"{leaf} (/opt/game)", *ROOTS]) for i, leaf in enumerate(leaves)))


def write_distinct_names(out, count):
    with out.open("w") as text:
        for name in range(count):
            text.write(sample(1 + name / 1000, [f"jit::Method{name}::run(int) (/opt/game)", ROOTS[-1]]))
