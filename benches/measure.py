"""What the benchmarks share: building their programs, and measuring one run."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILDS = ROOT / "target" / "benches"

Command = list[str | Path]


@dataclass(frozen=True)
class Run:
    cpu_seconds: float
    wall_seconds: float
    peak_mb: float
    output: str


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def rungs() -> Path:
    """The release binary, or the one that RUNGS names."""
    if "RUNGS" in os.environ:
        return Path(os.environ["RUNGS"]).resolve()
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    return ROOT / "target" / "release" / "rungs"


def crate(folder: str, binary: str) -> Path:
    target = BUILDS / folder
    options = ["--release", "--locked", "--quiet", "--examples", "--target-dir", str(target)]
    subprocess.run(["cargo", "build", *options], cwd=ROOT / "benches" / folder, check=True)
    return target / "release" / "examples" / binary


def measure(command: Command, given: str = "") -> Run:
    """Runs a fresh process. A child's peak memory starts from its parent's, so GNU time, which is tiny, is the parent."""
    with (
        tempfile.NamedTemporaryFile("r") as peak,
        tempfile.TemporaryFile("w+") as stdin,
        tempfile.TemporaryFile("w+") as stdout,
    ):
        stdin.write(given)
        stdin.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(
            ["time", "--format=%M", f"--output={peak.name}", *command],
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "RAYON_NUM_THREADS": "1"},
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"exit status {process.returncode} from {' '.join(map(str, command))}")
        stdout.seek(0)
        return Run(usage.ru_utime + usage.ru_stime, wall, int(peak.read()) / 1024, stdout.read())
