"""Finds the entries that a tool's messages are about, and explains the messages."""

import re

MAX_MESSAGE_LINES = 60
# Where an entry's part of a test, or of its PTX, begins.
PART = re.compile(r"(?:^// ENTRY: |\.entry (?:check|run)\d*_)(\w+)", re.MULTILINE)
# Where its part of a generated header begins.
HEADER_PART = re.compile(r"^#if WARP_HAS_(\w+)[\s\\]*\|\|", re.MULTILINE)
# file:12:, file(12): and file, line 12;
PLACE = re.compile(r"([\w.-]+)(?::|\(|, line )(\d+)\W")
# Each compiler's way to begin a message, and that of `warpgen verify`.
MESSAGE = re.compile(r"^(?=FAIL |\S.*[:;] (?:fatal|error) *[:#])", re.MULTILINE)
WARNING = re.compile(r"^.*[:;] warning\b", re.MULTILINE)
QUOTED = re.compile(r"^(<stdin>:.*\n)(.*\n)", re.MULTILINE)
# ptxas accepted a line for which FileCheck expected an error.
NOT_REFUSED = re.compile(r".*: error: CHECK: ")
ACCEPTED = "error: ptxas accepts it there, so the spec rules out a target that has it"
# Advice for a test's folder and a message, if they start with the pattern.
ADVICE = {
    r"(ir|nvvm) ptxas .*, line \d+; (?!.*(requires|not support))": (
        "some of these kernels pass literals; give an operand that takes none\n"
        "  'register: true', and one that takes only some a 'range' or 'values'"
    ),
    r"(?!ptxas)\w+ ptxas .*, line \d+; (?!.*(requires|not support))": (
        "check the entry's 'ptx', and its fields' types"
    ),
    r".*: error: PTX-COUNT: .*\(2 out of 2\)": (
        "the compiler merged or dropped a call of this volatile entry;\n"
        "  leave out its binding, or list this version as 'broken'"
    ),
    r".*: error: PTX": (
        "the compiler did not give the instruction in the entry's 'ptx';\n"
        "  check that, and the name and argument order in its binding"
    ),
}


def failing_output(log: str) -> str:
    """What the last RUN line printed, without lit's frames around it."""
    last = log.rpartition("# RUN: at line")[2]
    lines = re.findall(r"^# (?:\| |(?=error: ))(.*)", last, re.MULTILINE)
    # FileCheck quotes its input, which must not pass for a message of its own.
    return QUOTED.sub(r"\1  \2  ", "\n".join(lines)) or log


def places(message: str, files: dict[str, str], part: re.Pattern[str]) -> list[str]:
    """The entries in whose parts of the files a message points."""
    found = []
    for name, line in PLACE.findall(WARNING.split(message)[0]):
        before = "\n".join(files.get(name, "").splitlines()[: int(line)])
        found += part.findall(before)[-1:]
    return found


def blame(output: str, entries: list[str], files: dict[str, str]) -> dict[str, str]:
    """The first message about each entry, by its name or by a place in `files`."""
    blamed: dict[str, str] = {}
    for message in MESSAGE.split(output):
        culprits = re.findall(r"^FAIL (\w+)", message) or places(message, files, PART)
        if culprits and culprits[0] in entries:
            blamed.setdefault(culprits[0], message)
    return blamed


def blame_headers(
    output: str, headers: dict[str, str], spared: set[str]
) -> dict[str, str]:
    """The same for errors in the headers. The names are in capitals."""
    blamed: dict[str, str] = {}
    for message in MESSAGE.split(output)[1:]:
        culprits = [e for e in places(message, headers, HEADER_PART) if e not in spared]
        if culprits:
            blamed.setdefault(culprits[0], message)
    return blamed


def explained(message: str, folder: str) -> list[str]:
    """The lines to show of a tool's message, with what to do about it."""
    if NOT_REFUSED.match(message):
        return [ACCEPTED]
    notes = [n for start, n in ADVICE.items() if re.match(start, f"{folder} {message}")]
    advice = f"note: {notes[0]}".splitlines() if notes else []
    lines = re.sub(r"(\./)?(\.\./)+(\w+/\.\./)?(\.\./)*", "", message).splitlines()
    return lines[:MAX_MESSAGE_LINES] + advice
