"""A front end, written against the release's Python builders. It prints a kernel."""

import warp_ir as w
from llvmlite import ir

(field,) = w.ENTRIES["load_pair"].operands
assert (field.type, field.bytes, field.constraint()) == ("pointer", 8, "l")
assert w.ENTRIES["shift"].ptx == "shl.b32 $0, $1, $2;"

module = ir.Module()
signature = ir.FunctionType(ir.VoidType(), [w.llvm_type("pointer")])
kernel = ir.Function(module, signature, "kernel")
kernel.calling_convention = "ptx_kernel"
llvm = ir.IRBuilder(kernel.append_basic_block())
b = w.Builder(llvm, w.Target(80, 70), w.Dialect.LLVM, w.Route.AUTO, 22)
everyone = b.constant("u32", 0xFFFFFFFF)
value = w.warp_build_constants(b, w.warp_build_laneid(b), everyone)
value = w.warp_build_redux_sync_add_u32(b, everyone, w.warp_build_shift(b, value, 1))
w.warp_build_store_word(b, kernel.args[0], value)
llvm.ret_void()
print(module)
