"""Counts the SASS instructions of warp operations, ours and NVIDIA's.

Each kernel loads a value, applies one operation and stores the result. Ours
come from the generated header. A peer is nvcc's built-in function, or CUB's
WarpReduce or WarpScan. The table goes to stdout, in Markdown.
"""

import argparse
import re
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# Each target, and the PTX version that clang is asked for.
TARGETS = {"sm_75": 65, "sm_90": 78}
TYPES = {
    "u32": "unsigned",
    "s32": "int",
    "u64": "unsigned long long",
    "s64": "long long",
    "f32": "float",
    "f64": "double",
}
# CUB's functor for each operator, and the identity of an exclusive scan.
OPERATORS = {
    "min": ("cuda::minimum<>()", "cuda::std::numeric_limits<T>::max()"),
    "max": ("cuda::maximum<>()", "cuda::std::numeric_limits<T>::lowest()"),
    "and": ("cuda::std::bit_and<>()", "~T()"),
    "or": ("cuda::std::bit_or<>()", "T()"),
    "xor": ("cuda::std::bit_xor<>()", "T()"),
}
SHUFFLES = {"idx": "", "up": "_up", "down": "_down", "bfly": "_xor"}
COLLECTIVE = re.compile(r"(all_reduce|inclusive_scan|exclusive_scan)_(\w+)_(\w+)")

OUR_PREAMBLE = '#include "warp_cuda.h"\n'
PEER_PREAMBLE = """\
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include <cuda/functional>
#include <cuda/std/functional>
#include <cuda/std/limits>
"""
KERNEL = """
extern "C" __global__ void {name}(const {type} *in, {type} *out) {{
  using T = {type};
  T value = in[threadIdx.x];
  {statements}
  out[threadIdx.x] = value;
}}
"""

INSTRUCTION_BYTES = 16
OPCODE_MASK = 0xFFF
NOP_OPCODE = 0x918


@dataclass
class Operation:
    """Two ways to replace `value`, of type `T`, with the same result."""

    name: str
    type: str
    ours: str
    peer: str


def cub_statements(kind: str, operator: str) -> str:
    if operator == "add":
        sum_or_scan, more = "Sum", ""
    else:
        functor, identity = OPERATORS[operator]
        sum_or_scan = "Reduce" if kind == "all_reduce" else "Scan"
        more = f", {identity}" * (kind == "exclusive_scan") + f", {functor}"
    if kind == "all_reduce":
        algorithm = "cub::WarpReduce<T>"
        call = f"value = {algorithm}(storage).{sum_or_scan}(value{more});"
    else:
        algorithm = "cub::WarpScan<T>"
        method = kind.removesuffix("_scan").capitalize() + sum_or_scan
        call = f"{algorithm}(storage).{method}(value, value{more});"
    return f"__shared__ {algorithm}::TempStorage storage; {call}"


def operations(entries: list[str]) -> Iterator[Operation]:
    for mode, suffix in SHUFFLES.items():
        for short in ("u32", "f64"):
            name = f"shuffle_{mode}_{short}"
            ours = f"value = warp_{name}(~0u, value, 1, 32);"
            peer = f"value = __shfl{suffix}_sync(~0u, value, 1);"
            yield Operation(name, TYPES[short], ours, peer)
    yield Operation(
        "vote_sync_ballot",
        "unsigned",
        "value = warp_vote_sync_ballot(~0u, value != 0);",
        "value = __ballot_sync(~0u, value != 0);",
    )
    for name in entries:
        if match := COLLECTIVE.fullmatch(name):
            kind, operator, short = match.groups()
            ours = f"value = warp_{name}(value);"
            yield Operation(name, TYPES[short], ours, cub_statements(kind, operator))


def code_sections(cubin: bytes) -> Iterator[tuple[str, bytes]]:
    """The name and the code of each kernel in a 64-bit ELF file."""
    (table,) = struct.unpack_from("<Q", cubin, 0x28)
    stride, count, names_index = struct.unpack_from("<HHH", cubin, 0x3A)
    headers = [
        struct.unpack_from("<I20xQQ", cubin, table + stride * i) for i in range(count)
    ]
    names = headers[names_index][1]
    for name_offset, start, size in headers:
        name_start = names + name_offset
        name = cubin[name_start : cubin.index(0, name_start)].decode()
        if name.startswith(".text."):
            yield name.removeprefix(".text."), cubin[start : start + size]


def instruction_count(code: bytes) -> int:
    """Leaves out the NOPs that pad the end of a kernel."""
    opcodes = [
        struct.unpack_from("<H", code, start)[0] & OPCODE_MASK
        for start in range(0, len(code), INSTRUCTION_BYTES)
    ]
    while opcodes[-1] == NOP_OPCODE:
        opcodes.pop()
    return len(opcodes)


def run(*command: str | Path) -> str:
    try:
        return subprocess.run(
            command, stdout=subprocess.PIPE, text=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)


def measure(compiler: str, source: Path, target: str) -> dict[str, int]:
    """The length of each kernel. One ptxas assembles for every compiler."""
    if compiler == "nvcc":
        flags = f"-ptx -arch={target}"
    else:
        flags = (
            f"-S -O3 --cuda-device-only --cuda-gpu-arch={target} -nocudainc -nocudalib"
            f" --cuda-feature=+ptx{TARGETS[target]} -Wno-unknown-cuda-version"
        )
    ptx, cubin = source.with_suffix(".ptx"), source.with_suffix(".cubin")
    run(compiler, *flags.split(), "-I", source.parent / "include", source, "-o", ptx)
    run("ptxas", f"-arch={target}", ptx, "-o", cubin)
    sections = code_sections(cubin.read_bytes())
    return {name: instruction_count(code) for name, code in sections}


def write_sources(folder: Path, chosen: list[Operation]) -> tuple[Path, Path]:
    ours, peer = OUR_PREAMBLE, PEER_PREAMBLE
    for each in chosen:
        ours += KERNEL.format(name=each.name, type=each.type, statements=each.ours)
        peer += KERNEL.format(name=each.name, type=each.type, statements=each.peer)
    (folder / "ours.cu").write_text(ours)
    (folder / "peer.cu").write_text(peer)
    return folder / "ours.cu", folder / "peer.cu"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    built = Path(__file__).resolve().parents[2] / "build" / "warpgen"
    parser.add_argument("--warpgen", default=built, help="the program to measure")
    parser.add_argument("--only", default="", metavar="REGEX", help="picks operations")
    parser.add_argument("--clang", help="also compile ours with this clang")
    parser.add_argument("--check", action="store_true", help="fail if ours is longer")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    entries = [line.split()[0] for line in run(arguments.warpgen, "list").splitlines()]
    chosen = [op for op in operations(entries) if re.search(arguments.only, op.name)]
    if not chosen:
        print(f"error: no operation matches '{arguments.only}'", file=sys.stderr)
        return 2
    compilers = ["nvcc", arguments.clang] if arguments.clang else ["nvcc"]
    counts: dict[tuple[str, str], dict[str, int]] = {}
    with tempfile.TemporaryDirectory() as folder:
        run(arguments.warpgen, "gen", "--emit", "header", "-o", folder)
        ours, peer = write_sources(Path(folder), chosen)
        for target in TARGETS:
            counts[target, "peer"] = measure("nvcc", peer, target)
            for compiler in compilers:
                counts[target, compiler] = measure(compiler, ours, target)

    print_row("Operation", *(f"{target} {who}" for target, who in counts))
    print("|---" * (len(counts) + 1) + "|")
    longer = set()
    for each in chosen:
        cells = []
        for (target, _), column in counts.items():
            excess = column[each.name] - counts[target, "peer"][each.name]
            cells.append(f"{column[each.name]}" + f" (+{excess})" * (excess > 0))
            if excess > 0:
                longer.add(each.name)
        print_row(f"`{each.name}`", *cells)
    if arguments.check and longer:
        names = ", ".join(sorted(longer))
        print(f"error: longer than its peer: {names}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
