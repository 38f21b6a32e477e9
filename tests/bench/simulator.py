"""Prints the simulator's cost as ratios to its peers, all measured in this run.

The peers are plain C, and the warpgen of another release if one is given.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from speed import WARPGEN, Command, measure, row

INPUTS = Path(__file__).with_name("Inputs")
ROUNDS = 100000
SIZE = 2000


def run(program: Path, ptx: Path, kernel: str, threads: int, count: int) -> Command:
    flags = ["--device", "sim", "--kernel", kernel, "--threads", str(threads)]
    return [program, "run", ptx, *flags, f"u32:{count}", f"out:u32:{threads}"]


def compare(folder: Path, name: str, ours: Command, peer: Command) -> None:
    if "run" in ours and subprocess.check_output(ours) != subprocess.check_output(peer):
        raise SystemExit(f"the results differ: {name}")
    new, old = measure(folder, ours, peer, rounds=5)
    row(name, new.seconds * 1000, old.seconds * 1000, "ms")
    row("The same, in memory", new.mebibytes, old.mebibytes, "MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, help="its warpgen")
    release = parser.parse_args().release
    print("| Measure | Ours | Peer | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ptx, plain = folder / "kernels.ptx", folder / "plain"
        nvcc: Command = ["nvcc", "-ptx", "-arch=sm_80", INPUTS / "kernels.cu"]
        subprocess.run([*nvcc, "-o", ptx], check=True)
        subprocess.run(["cc", "-O2", INPUTS / "plain.c", "-o", plain], check=True)
        loop = run(WARPGEN, ptx, "loop", 128, ROUNDS)
        compare(folder, "The loop, to plain C", loop, [plain, str(ROUNDS)])
        if not release:
            return
        commands: dict[str, Command] = {
            "The loop": loop,
            "The tiled product": run(WARPGEN, ptx, "product", 256, SIZE),
            "Starting `run`": run(WARPGEN, ptx, "loop", 128, 1),
            "Starting `show`": [WARPGEN, "show", "shfl_sync_idx_u32"],
        }
        for title, command in commands.items():
            peer: Command = [release.resolve(), *command[1:]]
            compare(folder, f"{title}, to the release", command, peer)


if __name__ == "__main__":
    main()
