"""Runs whole processes, and takes their wall time and peak memory."""
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
HOTPASS = ROOT / "scripts/hotpass"
SCRATCH = Path(tempfile.mkdtemp(prefix="hotpass-bench-"))
OUTPUT = SCRATCH / "stdout"


class Cost(NamedTuple):
    seconds: float
    peak_mb: float


def run(command):
    """Standard output goes to a file, since grep stops early on /dev/null."""
    OUTPUT.unlink(missing_ok=True)
    with OUTPUT.open("wb") as out:
        start = time.perf_counter()
        # GNU time is small, so the peak is the command's own; a child of this process would inherit this one's.
        done = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, command)], stdin=subprocess.DEVNULL, stdout=out,
                              stderr=subprocess.PIPE, text=True, errors="replace", env={**os.environ, "LC_ALL": "C.UTF-8"})
        seconds = time.perf_counter() - start
    if done.returncode != 0:
        sys.exit(f"bench: {command} failed: {done.stderr}")
    return Cost(seconds, int(done.stderr.split()[-1]) * 1024 / 1e6)


def compare(ours, peer, runs):
    """The median time and highest peak of each. They take turns, so that a slow spell falls on both."""
    run(ours)  # Fills the page cache.
    costs = zip(*[(run(ours), run(peer)) for _ in range(runs)])
    return [Cost(statistics.median(c.seconds for c in side), max(c.peak_mb for c in side)) for side in costs]
