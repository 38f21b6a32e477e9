"""nvrtc.py LIBRARY FLAG... SOURCE -o OUTPUT

Compiles one file to PTX with NVRTC, which has no command of its own.
"""

import ctypes
import os
import sys
from pathlib import Path


def fetch(nvrtc: ctypes.CDLL, program: ctypes.c_void_p, what: str) -> bytes:
    size = ctypes.c_size_t()
    nvrtc[f"nvrtcGet{what}Size"](program, ctypes.byref(size))
    text = ctypes.create_string_buffer(size.value + 1)
    nvrtc[f"nvrtcGet{what}"](program, text)
    return text.value


def main() -> int:
    library, *flags, source, _, output = sys.argv[1:]
    # NVRTC opens this by its bare name, which works once it has been loaded.
    for builtins in Path(library).parent.glob("libnvrtc-builtins.so.*"):
        ctypes.CDLL(str(builtins))
    nvrtc = ctypes.CDLL(library)
    program = ctypes.c_void_p()
    text, name = Path(source).read_bytes(), os.fsencode(source)
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), text, name, 0, None, None)
    # With a virtual architecture, NVRTC stops at PTX.
    flags = [flag.replace("-arch=sm_", "-arch=compute_") for flag in flags]
    options = (ctypes.c_char_p * len(flags))(*map(os.fsencode, flags))
    failed = nvrtc.nvrtcCompileProgram(program, len(flags), options)
    sys.stderr.buffer.write(fetch(nvrtc, program, "ProgramLog"))
    if not failed:
        Path(output).write_bytes(fetch(nvrtc, program, "PTX"))
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
