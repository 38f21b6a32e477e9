"""Tells `warpgen test` what became of each entry in a test.

An outcome is a file of lines, each a key, a space and a value.
"""

import functools
import re
from pathlib import Path
from typing import Any

MAX_MESSAGE_LINES = 60
ENTRY = re.compile(r"^// ENTRY: (\w+)", re.MULTILINE)
# Where an entry's part of a test, or of its PTX, begins.
PART = re.compile(r"(?:^// ENTRY: |\.entry (?:check|run)\d*_)(\w+)", re.MULTILINE)
# file:12:, file(12): and file, line 12;
PLACE = re.compile(r"([\w.-]+)(?::|\(|, line )(\d+)\W")
# Each compiler's way to begin a message, and that of `warpgen verify`.
MESSAGE = re.compile(r"^(?=FAIL |\S.*[:;] (?:fatal|error) *[:#])", re.MULTILINE)
QUOTED = re.compile(r"^(<stdin>:.*\n)(.*\n)", re.MULTILINE)
# ptxas accepted a line for which FileCheck expected an error.
NOT_REFUSED = re.compile(r".*: error: CHECK: ")
ACCEPTED = """\
error: ptxas accepts it there, so the spec rules out a target that has it
note: lower the entry's 'requires' until this target and PTX version meet it,
  or raise its 'removed'"""
# Advice for a message that starts with each pattern.
ADVICE = {
    r"ptxas .*, line \d+; .*\.version .* does not support \.target": (
        "that target is newer than that version; raise 'ptx' in the entry's 'requires'"
    ),
    r"ptxas .*/(ir|nvvm)/.*, line \d+; (?!.*(requires|not supported))": (
        "some of these kernels pass literals; give an operand that takes none\n"
        "  'register: true', and one that takes only some a 'range' or 'values'"
    ),
    r"ptxas .*, line \d+; .* (requires|not supported)": (
        "raise the entry's 'requires', or give it a 'removed', as ptxas says"
    ),
    r"ptxas .*, line \d+; ": "check the entry's 'ptx', and its fields' types",
    r".*: error: PTX": (
        "the compiler did not give the instruction in the entry's 'ptx';\n"
        "  check that, and the name and argument order in its binding"
    ),
}


def read(path: Path) -> str:
    return path.read_text(errors="replace") if path.exists() else ""


def failing_output(log: str) -> str:
    """What the last RUN line printed, without lit's frames around it."""
    last = log.rpartition("# RUN: at line")[2]
    lines = re.findall(r"^# (?:\| |(?=error: ))(.*)", last, re.MULTILINE)
    # FileCheck quotes its input, which must not pass for a message of its own.
    return QUOTED.sub(r"\1  \2  ", "\n".join(lines)) or log


def culprit(message: str, files: dict[str, str]) -> str | None:
    """The entry that a message names, or in whose part of a file it points."""
    named = re.match(r"FAIL (\w+)", message)
    if named:
        return named[1]
    for name, line in PLACE.findall(message.partition(" warning")[0]):
        before = "\n".join(files.get(name, "").splitlines()[: int(line)])
        entries = PART.findall(before)
        if entries:
            return str(entries[-1])
    return None


def blame(output: str, entries: list[str], files: dict[str, str]) -> dict[str, str]:
    """Assigns messages to entries. If none points at one, each gets all the output."""
    blamed: dict[str, str] = {}
    for message in MESSAGE.split(output):
        entry = culprit(message, files)
        if entry in entries:
            blamed.setdefault(entry, message)
    return blamed or dict.fromkeys(entries, output)


def native_entries(ptx: str) -> set[str]:
    kernels = re.findall(r"\.entry check_(\w+)(.*?)^}", ptx, re.DOTALL | re.MULTILINE)
    return {entry for entry, code in kernels if "begin inline asm" not in code}


def explained(message: str) -> list[str]:
    """The lines to show of a tool's message, with what to do about it."""
    if NOT_REFUSED.match(message):
        return ACCEPTED.splitlines()
    notes = [note for start, note in ADVICE.items() if re.match(start, message)]
    advice = f"note: {notes[0]}".splitlines() if notes else []
    return message.splitlines()[:MAX_MESSAGE_LINES] + advice


def without(source: str, entry: str) -> str:
    """Blanks the entry's paragraph, and its rows in a table of kernels."""
    paragraph = rf"^// ENTRY: {entry}\n(?:.+\n)*"
    row = rf'^    {{"(?:check|run)\d*_{entry}",.*\n(?:     .*\n)*'
    return re.sub(
        f"{paragraph}|{row}",
        lambda part: "\n" * part[0].count("\n"),
        source,
        flags=re.MULTILINE,
    )


class Outcome:
    """Each entry's verdict. If a failure stops a test, it reruns for the others."""

    def __init__(self, test: Any, scratch: Path) -> None:
        self.test = test
        self.source = read(test.source)
        self.ptx_path, self.ran_path = Path(f"{scratch}.ptx"), Path(f"{scratch}.ran")
        self.entries: list[str] = ENTRY.findall(self.source)
        self.untried = self.entries
        self.failures: dict[str, str] = {}
        # Lines about the test as a whole.
        self.facts: list[str] = []

    def add_run(self, code: str, log: str) -> bool:
        """Returns whether a failure stopped it before some other entry's verdict."""
        if code == "UNSUPPORTED":
            if not self.failures:
                self.facts.append(f"skipped {' '.join(log.split())}")
            return False
        ptx, ran = read(self.ptx_path), read(self.ran_path)
        cases = re.findall(r"^RAN (\d+)", ran, re.MULTILINE)
        finished = code == "PASS" or bool(cases)
        self.facts += [f"cases {count}" for count in cases]
        # A bundle needs PTX that has every kernel of the test.
        if ptx and finished and "// KERNEL: " in self.source and not self.failures:
            self.facts.append(f"ptx {self.ptx_path}")
        if code != "PASS":
            output = ran.rpartition("RAN ")[0] if cases else failing_output(log)
            files = {self.test.source.name: self.source, self.ptx_path.name: ptx}
            self.failures |= blame(output, self.untried, files)
        self.untried = [
            entry
            for entry in self.untried
            if not finished and entry not in self.failures
        ]
        return bool(self.untried)

    def remainder(self) -> str:
        """The test without the entries that failed. Its lines keep their numbers."""
        return functools.reduce(without, self.failures, self.source)

    def native(self) -> set[str]:
        features = self.test.mode.features
        if self.test.source.parent.name == "cuda" and "builtins" not in features:
            return set(self.entries)
        return native_entries(read(self.ptx_path)) if "optimized" in features else set()

    def write(self, folder: Path, reproducer: list[str]) -> None:
        mode, native, untried = self.test.mode, self.native(), set(self.untried)
        root = folder.resolve().parent
        lines = [f"toolchain {mode.toolchain}", f"mode {mode.name}"]
        lines += [f"source {self.test.source}", *self.facts]
        for key, value in re.findall("// (ABOUT|SUBJECT): (.*)", self.source):
            lines.append(f"{key.lower()} {value}")
        lines += [f"reproducer {line}" for line in reproducer]
        for entry in self.entries:
            if entry in self.failures:
                message = self.failures[entry].replace(f"{root}/", "")
                lines.append(f"failed {entry}")
                lines += [f"message {line}" for line in explained(message)]
            else:
                lines.append(f"{'untried' if entry in untried else 'passed'} {entry}")
                lines += ["native yes"] if entry in native else []
        (folder / "-".join(self.test.path_in_suite)).write_text("\n".join(lines) + "\n")
