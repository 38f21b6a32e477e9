"""numba_driver.py -arch=SM TEST -o OUTPUT

Compiles a kernel with Numba-CUDA for each KERNEL line of a test, and joins
their PTX. A kernel works as kernel.h says.
"""

import gc
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from llvmlite import ir
from numba import cuda
from numba.core.errors import NumbaError
from numba.cuda import cgutils, nvvmutils, types

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "python"))

import warp_numba  # noqa: E402
from warp_ir import ENTRIES, Entry, Field  # noqa: E402
from warp_numba import Definition, Type, intrinsic, numba_type  # noqa: E402

LANES = 32
SHARED = 3
WORD = ir.IntType(32)
POINTER = types.CPointer(types.uint32)
ROWS = types.CPointer(types.uint64)
SIGNATURE = types.void(ROWS, ROWS, types.uint32)
Function = Callable[..., Any]


def literal_type(field: Field, bits: int) -> Type:
    if field.type.startswith("s") and bits >> int(field.type[1:]) - 1:
        bits -= 1 << int(field.type[1:])
    return types.literal(bits)


class Frame:
    """Builds what surrounds a call, which Numba would compile more slowly."""

    def __init__(self, context: Any, llvm: Any, entry: Entry, rows: Any, out: Any):
        self.context, self.llvm, self.entry = context, llvm, entry
        self.thread = nvvmutils.call_sreg(llvm, "tid.x")
        self.rows, self.out = (
            llvm.gep(rows, [self.thread]),
            llvm.gep(out, [self.thread]),
        )
        self.words = sum(field.bytes // 4 for field in entry.operands)
        if self.words:
            shape = ir.ArrayType(ir.ArrayType(WORD, self.words), LANES)
            self.memory = ir.GlobalVariable(llvm.module, shape, "shared_words", SHARED)
            self.memory.linkage, self.memory.align = "internal", 64
            self.memory.initializer = shape(ir.Undefined)

    def cell(self, column: Any, row: int, type_: Type) -> Any:
        """This thread's place in a row. A narrow value lies at the start of it."""
        address = self.llvm.gep(column, [WORD(LANES * row)])
        return self.llvm.bitcast(
            address, self.context.get_data_type(type_).as_pointer()
        )

    def load(self, row: int, type_: Type) -> Any:
        if type_ == POINTER:
            words = self.word(self.load(row, types.uint32), 0)
            return self.llvm.addrspacecast(words, WORD.as_pointer())
        address = self.cell(self.rows, row, type_)
        return self.context.unpack_value(self.llvm, type_, address)

    def store(self, row: int, type_: Type, value: Any) -> None:
        """Widens an integer by its Numba type, so the wrong signedness shows."""
        if not isinstance(type_, types.Float):
            widen = (
                self.llvm.sext if getattr(type_, "signed", False) else self.llvm.zext
            )
            type_, value = types.uint64, widen(value, ir.IntType(64))
        self.llvm.store(value, self.cell(self.out, row, type_))

    def word(self, lane: Any, index: int) -> Any:
        return self.llvm.gep(self.memory, [WORD(0), lane, WORD(index)])

    def meet(self) -> None:
        if self.words:
            nothing = ir.FunctionType(ir.VoidType(), [])
            self.llvm.asm(nothing, "bar.sync 0;", "~{memory}", [], side_effect=True)

    def call(self, operands: list[Type]) -> None:
        """Types and lowers the intrinsic as Numba does for a call in a kernel."""
        typing = self.context.typing_context
        function = typing.resolve_value_type(
            getattr(warp_numba, f"warp_{self.entry.name}")
        )
        signature = typing.resolve_function_type(function, tuple(operands), {})
        values = [self.load(row, type_) for row, type_ in enumerate(operands, 1)]
        value = self.context.get_function(function, signature)(self.llvm, values)
        if len(self.entry.results) == 1:
            self.store(1, signature.return_type, value)
        elif self.entry.results:
            for index, type_ in enumerate(signature.return_type):
                self.store(1 + index, type_, self.llvm.extract_value(value, index))

    def turn(self, operands: list[Type]) -> None:
        self.store(0, types.uint32, WORD(1))
        for index in range(self.words):
            word = self.load(1 + len(operands) + index, types.uint32)
            self.llvm.store(word, self.word(self.thread, index))
        self.meet()
        self.call(operands)
        self.meet()
        for index in range(self.words):
            word = self.llvm.load(self.word(self.thread, index))
            self.store(1 + len(self.entry.results) + index, types.uint32, word)

    def build(self, operands: list[Type], turns: Any) -> None:
        llvm, own = self.llvm, self.load(0, types.uint32)
        with llvm.if_then(llvm.icmp_unsigned("!=", own, WORD(0))):
            with cgutils.for_range(llvm, turns) as loop:
                turn = llvm.add(loop.index, WORD(1))
                with llvm.if_then(llvm.icmp_unsigned("==", own, turn)):
                    self.turn(operands)


def make_kernel(entry: Entry, settings: list[str]) -> Function:
    literals = dict(setting.split("=") for setting in settings)
    operands = [
        literal_type(field, int(literals[field.name], 0))
        if field.name in literals
        else (POINTER if field.type == "pointer" else numba_type(field))
        for field in entry.operands
    ]

    def lower(context: Any, llvm: Any, signature: Any, given: list[Any]) -> Any:
        Frame(context, llvm, entry, *given[:2]).build(operands, given[2])
        return context.get_dummy_value()

    @intrinsic
    def run(context: Any, rows: Type, out: Type, turns: Type) -> Definition:
        return SIGNATURE, lower

    def kernel(rows: Any, out: Any, turns: int) -> None:
        run(rows, out, turns)

    return kernel


def compile_kernel(name: str, kernel: Function, sm: str) -> tuple[str, str]:
    """Returns the start of a PTX file, and the rest with the kernel renamed."""
    major, minor, suffix = re.findall(r"(\d+)(\d)([af]?)", sm)[0]
    capability = (int(major), int(minor), *suffix)
    ptx = cuda.compile_ptx(kernel, SIGNATURE, cc=capability)[0]
    mangled = re.findall(r"\.entry (\w+)", ptx)[0]
    ptx = ptx.replace("shared_words", f"words_{name}").replace(mangled, name)
    start, size, rest = ptx.partition(".address_size 64\n")
    return start + size, rest + "\n"


def empty_kernel(rows: Any, out: Any, turns: int) -> None:
    """It gives the start of the file, even for a test with no kernel."""


def main() -> int:
    # Numba makes so many objects that collecting as usual is much of the time.
    gc.freeze()
    gc.set_threshold(100_000)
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
