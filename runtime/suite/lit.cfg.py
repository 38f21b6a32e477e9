"""Runs each test with every toolchain that applies to it.

    lit DIR/tests [--param NAME=VALUE]...

toolchain  a comma-separated list such as clang-22,llvm=./bin; default: all found
device     auto, sim or cuda
out        where to put what the tests make; default: DIR/tests/Output
warpgen, FileCheck, ptxas, cc
           the path of that program; default: found on PATH
"""

import sys
from pathlib import Path

suite = Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(suite / "Inputs"))

from lit_format import configure  # noqa: E402

configure(globals()["config"], globals()["lit_config"], suite)
