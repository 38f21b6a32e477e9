"""Warp intrinsics for Numba-CUDA kernels.

    from warp_numba import warp_<name>

    @cuda.jit
    def kernel(...):
        result = warp_<name>(...)

Keep warp_ir.py beside this file. Several results come back as a tuple. An
integer is converted to its operand's type, as in C. An immediate must be a
literal or a global constant. For a pointer, pass an array whose first element
is at that address.
"""

import functools
import re
from collections.abc import Callable
from typing import Any, TypeAlias

import warp_ir as _ir
from numba.cuda import extending, types
from numba.cuda.core import errors, targetconfig
from numba.cuda.cudadrv import nvvm

Type: TypeAlias = types.Type
# A signature, and the function that lowers a call.
Definition: TypeAlias = tuple[Any, Callable[..., Any]]

# Numba-CUDA's decorator, with an option that its public name does not take.
intrinsic: Callable[[Callable[..., Definition]], Callable[..., Any]]
intrinsic = extending._intrinsic(target="cuda", prefer_literal=True)

_EMPTY_MODULE = """
target triple = "nvptx64-nvidia-cuda"
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
!nvvmir.version = !{!0}
!0 = !{i32 2, i32 0}
"""


def numba_type(field: _ir.Field) -> Type:
    """The type of a field that is no pointer."""
    if field.type == "pred":
        return types.boolean
    kind = {"u": "uint", "s": "int", "f": "float"}[field.type[0]]
    return getattr(types, kind + field.type[1:])


@functools.cache
def _target(major: int, minor: int, suffix: str = "") -> _ir.Target:
    """Only its output tells which version of PTX libNVVM writes."""
    ptx = nvvm.compile_ir(_EMPTY_MODULE, arch=f"compute_{major}{minor}{suffix}")
    version = re.findall(r"\.version (\d+)\.(\d)", ptx.decode())[0]
    return _ir.Target(10 * major + minor, int("".join(version)), suffix)


def _is_literal(given: Type) -> bool:
    return isinstance(given, types.IntegerLiteral | types.BooleanLiteral)


def _check_type(entry: _ir.Entry, field: _ir.Field, given: Type) -> None:
    wanted: tuple[Type, ...] = (types.Integer, types.Boolean)
    words = "an integer"
    if field.immediate:
        wanted, words = (types.IntegerLiteral, types.BooleanLiteral), "a literal"
    elif field.type == "pointer":
        wanted, words = (types.Array, types.CPointer), "an array or a pointer"
    elif field.type.startswith("f"):
        wanted, words = (types.Integer, types.Float), "a number"
    if not isinstance(given, wanted):
        message = f"{entry.name}: '{field.name}' must be {words}, not {given}"
        raise errors.TypingError(message)


def _operand(
    context: Any, builder: _ir.Builder, field: _ir.Field, given: Type, value: _ir.Value
) -> _ir.Value | int:
    """A literal stays one, whatever instructions Numba has made of it."""
    if field.immediate:
        return int(given.literal_value)
    if _is_literal(given) and field.type[0] in "us":
        return builder.constant(field.type, int(given.literal_value))
    if field.type != "pointer":
        return context.cast(builder.llvm, value, given, numba_type(field))
    if isinstance(given, types.Array):
        value = context.make_array(given)(context, builder.llvm, value).data
    value = builder.llvm.bitcast(value, _ir.llvm_type("pointer"))
    return builder.llvm.addrspacecast(
        value, _ir.llvm_type("pointer", field.address_space)
    )


def _define(name: str, build: Callable[..., Any], *given: Type) -> Definition:
    entry = _ir.ENTRIES[name]
    for field, type_ in zip(entry.operands, given, strict=True):
        _check_type(entry, field, type_)
    results = [numba_type(field) for field in entry.results] or [types.none]
    returned = types.Tuple(results) if len(results) > 1 else results[0]

    def lower(context: Any, llvm: Any, signature: Any, values: list[Any]) -> Any:
        # Typing is shared between targets, so the target is known only here.
        capability = targetconfig.ConfigStack().top().compute_capability
        builder = _ir.Builder(llvm, _target(*capability), _ir.Dialect.NVVM)
        operands = []
        try:
            for field, type_, value in zip(entry.operands, given, values, strict=True):
                if _is_literal(type_) and field.type[0] in "us":
                    entry.check_literal(field, int(type_.literal_value))
                operands.append(_operand(context, builder, field, type_, value))
            result = build(builder, *operands)
        except _ir.BuildError as error:
            raise errors.UnsupportedError(str(error)) from None
        if len(results) > 1:
            return context.make_tuple(llvm, returned, result)
        return context.get_dummy_value() if result is None else result

    return returned(*given), lower
