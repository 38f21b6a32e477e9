"""numba_driver.py -arch=SM TEST -o OUTPUT

Compiles a kernel with Numba-CUDA for each KERNEL line of a test, and joins
their PTX. A kernel works as kernel.h says.
"""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import cuda
from numba.cuda import cgutils, types
from numba.cuda.core.errors import NumbaError

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "python"))

import warp_numba  # noqa: E402
from warp_ir import ENTRIES, Entry, Field, llvm_type  # noqa: E402
from warp_numba import Definition, Type, intrinsic, numba_type  # noqa: E402

LANES = 32
ROWS = types.CPointer(types.uint64)
SIGNATURE = types.void(ROWS, ROWS, types.uint32)
Function = Callable[..., Any]


def cell(context: Any, llvm: Any, rows: Any, thread: Any, row: int, type_: Type) -> Any:
    """A thread's word in a row. A narrower value lies at the start of it."""
    address = llvm.gep(rows, [llvm.add(thread, thread.type(LANES * row))])
    return llvm.bitcast(address, context.get_data_type(type_).as_pointer())


def literal_type(field: Field, bits: int) -> Type:
    if field.type.startswith("s") and bits >> int(field.type[1:]) - 1:
        bits -= 1 << int(field.type[1:])
    return types.literal(bits)


def loader(entry: Entry, literals: dict[str, int]) -> Function:
    """Makes the intrinsic that gives a thread's operands as a tuple."""

    def operand_type(field: Field, words: Type) -> Type:
        if field.name in literals:
            return literal_type(field, literals[field.name])
        return words if field.type == "pointer" else numba_type(field)

    @intrinsic
    def load(_: Any, rows: Type, thread: Type, words: Type) -> Definition:
        operands = types.Tuple([operand_type(f, words) for f in entry.operands])

        def lower(context: Any, llvm: Any, signature: Any, given: list[Any]) -> Any:
            values = []
            for row, type_ in enumerate(operands, 1):
                if isinstance(type_, types.Array):
                    values.append(given[2])
                else:
                    address = cell(context, llvm, given[0], given[1], row, type_)
                    values.append(context.unpack_value(llvm, type_, address))
            return context.make_tuple(llvm, operands, values)

        return operands(rows, thread, words), lower

    return load


@intrinsic
def store(_: Any, rows: Type, thread: Type, results: Type) -> Definition:
    """Widens an integer by its Numba type, so the wrong signedness shows."""
    several = isinstance(results, types.BaseTuple)
    parts = list(results) if several else [] if results == types.none else [results]

    def lower(context: Any, llvm: Any, signature: Any, given: list[Any]) -> Any:
        values = cgutils.unpack_tuple(llvm, given[2]) if several else given[2:]
        for row, (type_, value) in enumerate(zip(parts, values, strict=False), 1):
            if not isinstance(type_, types.Float):
                widen = llvm.sext if getattr(type_, "signed", False) else llvm.zext
                type_, value = types.uint64, widen(value, llvm_type("u64"))
            llvm.store(value, cell(context, llvm, given[0], given[1], row, type_))
        return context.get_dummy_value()

    return types.none(rows, thread, results), lower


def plain_kernel(function: Function, load: Function) -> Function:
    def kernel(rows: Any, out: Any, turns: int) -> None:
        thread = cuda.threadIdx.x
        if rows[thread] == 0:
            return
        turn = 1
        while turn <= turns:
            if rows[thread] == turn:
                out[thread] = 1
                store(out, thread, function(*load(rows, thread, None)))
            turn += 1

    return kernel


def memory_kernel(function: Function, load: Function, entry: Entry) -> Function:
    """All lanes call an entry that has a pointer, and in the first turn."""
    pointer_row, words = next(
        (row, field.bytes // 4)
        for row, field in enumerate(entry.operands, 1)
        if field.bytes
    )
    before, after = 1 + len(entry.operands), 1 + len(entry.results)

    def kernel(rows: Any, out: Any, turns: int) -> None:
        thread = cuda.threadIdx.x
        memory = cuda.shared.array((LANES, words), types.uint32, alignment=64)
        for word in range(words):
            memory[thread, word] = rows[LANES * (before + word) + thread]
        cuda.syncthreads()
        out[thread] = 1
        pointer = memory[rows[LANES * pointer_row + thread]]
        store(out, thread, function(*load(rows, thread, pointer)))
        cuda.syncthreads()
        for word in range(words):
            out[LANES * (after + word) + thread] = memory[thread, word]

    return kernel


def make_kernel(entry: Entry, settings: list[str]) -> Function:
    pairs = (setting.split("=") for setting in settings)
    load = loader(entry, {name: int(bits, 0) for name, bits in pairs})
    function = getattr(warp_numba, f"warp_{entry.name}")
    if any(field.bytes for field in entry.operands):
        return memory_kernel(function, load, entry)
    return plain_kernel(function, load)


def compile_kernel(name: str, kernel: Function, sm: str) -> tuple[str, str]:
    """Returns the start of a PTX file, and the rest with the kernel renamed."""
    major, minor, suffix = re.findall(r"(\d+)(\d)([af]?)", sm)[0]
    capability = (int(major), int(minor), *suffix)
    ptx = cuda.compile_ptx(kernel, SIGNATURE, cc=capability)[0]
    mangled = re.findall(r"\.entry (\w+)", ptx)[0]
    start, size, rest = ptx.replace(mangled, name).partition(".address_size 64\n")
    # Numba's names for shared arrays repeat from one module to the next.
    return start + size, re.sub(r"\b_cudapy_", f"{name}_", rest) + "\n"


def empty_kernel(rows: Any, out: Any, turns: int) -> None:
    """It gives the start of the file, even for a test with no kernel."""


def main() -> int:
    arch, source, _, output = sys.argv[1:]
    parts = [compile_kernel("empty", empty_kernel, arch)[0]]
    failed = False
    for line in re.findall(r"^// KERNEL: (.*)", Path(source).read_text(), re.M):
        name, entry, *settings = line.split()
        try:
            kernel = make_kernel(ENTRIES[entry], settings)
            parts.append(compile_kernel(name, kernel, arch)[1])
        except NumbaError as error:
            print(f"FAIL {entry}: {error}", file=sys.stderr)
            failed = True
    Path(output).write_text("".join(parts))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
