"""mlir.py FOLDER SOURCE -o OUTPUT

Lowers the gpu.module in a file to LLVM bitcode, with the programs in FOLDER.
"""

import subprocess
import sys
from pathlib import Path


def run(program: Path, *arguments: str, given: str = "") -> str:
    command = [str(program), *arguments]
    done = subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{program.name} failed with status {done.returncode}")
    return done.stdout


def main() -> None:
    folder, source, _, output = sys.argv[1:]
    tools = Path(folder)
    lowered = run(tools / "mlir-opt", "--convert-gpu-to-nvvm", source)
    # The pass needs a module around the gpu.module; the translation must not have it.
    inner = lowered.partition("module {\n")[2].rpartition("}")[0]
    flags = ["--no-implicit-module", "--mlir-to-llvmir"]
    translated = run(tools / "mlir-translate", *flags, given=inner)
    run(tools / "llvm-as", "-o", output, given=translated)


if __name__ == "__main__":
    main()
