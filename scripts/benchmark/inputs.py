"""Records the benchmark's inputs, or finds them in the cache."""
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import synthetic
from timing import HOTPASS, ROOT

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hotpass-bench"
MIN_TEXT_BYTES = 1_000_000_000
MIN_DWARF_SAMPLES = 20_000
SAMPLY_VERSION = "0.13.1"


def cached(name, make):
    """Makes the file under another name first, so that an interrupted run leaves nothing half made."""
    path = CACHE / name
    if not path.exists():
        print(f"bench: making {name}", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            make(Path(folder) / name)
            (Path(folder) / name).rename(path)
    return path


def conda_prefix(variable, package):
    """The recordings refer to these binaries, so they stay in the cache."""
    prefix = Path(os.environ.get(variable) or CACHE / package)
    if not prefix.exists():
        subprocess.run(["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", package], check=True)
    return prefix


def samply():
    return conda_prefix("HOTPASS_SAMPLY", f"samply={SAMPLY_VERSION}") / "bin/samply"


def record(out, flags, command, **environment):
    subprocess.run(["perf", "record", "-q", "-e", "cpu-clock", *flags, "-o", out, "--", *command],
                   check=True, cwd=out.parent, env={**os.environ, **environment})


def record_go_build(out, hertz):
    go = conda_prefix("HOTPASS_GO", "go-nocgo") / "bin/go"
    record(out, ["-F", str(hertz), "-g"], [go, "build", "-a", "std"], GOCACHE=str(out.parent / "go-cache"), CGO_ENABLED="0")


def record_million(out):
    """The first million samples of a build, recorded fast enough to have them."""
    record_go_build(out.parent / "perf.data", 20_000)
    first_million = """awk '{ print } /^$/ && ++samples == 1000000 { exit }'"""
    subprocess.run(["sh", "-c", f'perf script -i perf.data | {first_million} | "$0" convert - --to simpleperf -o "$1"', HOTPASS, out],
                   check=True, cwd=out.parent)


def record_llc(out, kernel_count=600):
    """llc compiles seeded GPU kernels, each a loop of random arithmetic."""
    seeded = random.Random(1)
    lines = []
    for kernel in range(kernel_count):
        lines += [f"define amdgpu_kernel void @k{kernel}(ptr addrspace(1) %p, i32 %n) {{", "entry:", "br label %loop", "loop:",
                  "%i = phi i32 [0, %entry], [%next, %loop]", "%at = getelementptr float, ptr addrspace(1) %p, i32 %i",
                  "%v0 = load float, ptr addrspace(1) %at"]
        lines += [f"%v{v} = {seeded.choice(['fadd', 'fmul', 'fsub', 'fdiv'])} float %v{v - 1}, %v{seeded.randrange(v)}" for v in range(1, 120)]
        lines += ["store float %v119, ptr addrspace(1) %at", "%next = add i32 %i, 1", "%more = icmp slt i32 %next, %n",
                  "br i1 %more, label %loop, label %done", "done:", "ret void", "}"]
    (out.parent / "kernels.ll").write_text("\n".join(lines))
    llc = conda_prefix("HOTPASS_LLVM", "llvm-tools") / "bin/llc"
    record(out, ["-F", "5000", "--call-graph", "dwarf,16384"], [llc, "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "kernels.ll", "-o", "kernels.s"])


def record_glmark2(folder):
    subprocess.run(["xvfb-run", "-a", HOTPASS, "record", "-d", "60", "-o", folder, "--", "glmark2", "-s", "320x240"],
                   check=True, stdout=subprocess.DEVNULL)


def write_nameless(folder, data):
    """The text of llc's recording with and without the names in libLLVM, and that library with no function's name."""
    folder.mkdir()
    print_to(folder / "named.perf-script", ["perf", "script", "--no-inline", "-i", data])
    text = (folder / "named.perf-script").read_text()
    frame = re.compile(r"^([ \t]+[0-9a-f]+) .* \((\S*/libLLVM\S*)\)$", re.MULTILINE)
    (folder / "nameless.perf-script").write_text(frame.sub(r"\1 [unknown] (\2)", text))
    library = Path(frame.search(text)[2])
    copy = folder / library.name
    subprocess.run(["objcopy", "--strip-all", library, copy], check=True)
    sections = subprocess.run(["readelf", "-SW", copy], check=True, capture_output=True, text=True).stdout
    offset, size = (int(number, 16) for number in re.search(r" \.dynstr +\S+ +\S+ (\S+) (\S+)", sections).groups())
    with copy.open("r+b") as stream:
        stream.seek(offset)
        stream.write(bytes(size))


def print_to(out, command):
    with out.open("wb") as stream:
        subprocess.run(command, check=True, stdout=stream, stderr=subprocess.DEVNULL)


def split(text, folder, count):
    folder.mkdir()
    with text.open("rb") as stream:
        for part in range(count):
            lines = [stream.read(max(0, text.stat().st_size * (part + 1) // count - stream.tell())), stream.readline()]
            while lines[-1] and (len(lines) == 2 or lines[-1] != b"\n"):
                lines.append(stream.readline())
            (folder / f"{part:04}.perf-script").write_bytes(b"".join(lines))


def write_small(out):
    whole = subprocess.run([HOTPASS, "convert", ROOT / "samples/stutter.trace", "--to", "perf-script"], check=True, capture_output=True).stdout
    out.write_bytes(whole[: whole.index(b"\n\n", 2_200_000) + 2])


def compile_one_liner(folder):
    folder.mkdir()
    (folder / "OneLine.java").write_text("class OneLine { public static void main(String[] a) { System.out.println(1); } }")
    subprocess.run(["javac", folder / "OneLine.java"], check=True)


def prepare():
    CACHE.mkdir(parents=True, exist_ok=True)
    data = cached("big.data", lambda out: record_go_build(out, 10_000))
    text = cached("big.perf-script", lambda out: print_to(out, ["perf", "script", "-i", data]))
    if text.stat().st_size < MIN_TEXT_BYTES:
        print("bench: this machine built Go so fast that the text is under 1 GB; start-up will weigh more.", file=sys.stderr)
    dwarf = cached("dwarf.data", record_llc)
    adreno = ROOT.parent / "shared/captures/android/perf_display_bitmaps.perf-script"
    return SimpleNamespace(
        data=data,
        text=text,
        trace=cached("big.trace", lambda out: print_to(out, [HOTPASS, "convert", text, "--to", "simpleperf"])),
        perfetto=cached("big.pftrace", lambda out: print_to(out, [HOTPASS, "convert", text, "--to", "perfetto"])),
        million=cached("million.trace", record_million),
        dwarf=dwarf,
        long_dwarf=cached("long-dwarf.data", lambda out: record_llc(out, 2800)),
        nameless=cached("nameless", lambda folder: write_nameless(folder, dwarf)),
        fleet=cached("fleet", lambda folder: split(text, folder, 1000)),
        small=adreno if adreno.exists() else cached("small.perf-script", write_small),
        game=cached("game", lambda folder: synthetic.write_game(folder, 100_000)),
        fast_game=cached("fast-game", lambda folder: synthetic.write_fast_game(folder, 3_000_000)),
        long_game=cached("long-game", lambda folder: synthetic.write_game(folder, 1_000_000)),
        recording=cached("glmark2", record_glmark2),
        waits=[cached(f"waits-{count}", lambda folder: synthetic.write_waiting_game(folder, count, False)) for count in (10_000, 100_000)],
        processes=[cached(f"processes-{count}", lambda folder: synthetic.write_waiting_game(folder, count, True)) for count in (5_000, 50_000)],
        few_runs=cached("few-runs", lambda folder: synthetic.write_jit_runs(folder, 100)),
        many_runs=cached("many-runs", lambda folder: synthetic.write_jit_runs(folder, 1000)),
        few_names=cached("few-names.perf-script", lambda out: synthetic.write_distinct_names(out, 200_000)),
        many_names=cached("many-names.perf-script", lambda out: synthetic.write_distinct_names(out, 2_000_000)),
        samply=samply(),
        inferno=shutil.which("inferno-collapse-perf"),
        one_liner=cached("one-liner", compile_one_liner),
    )
