"""limits.py KIND SIZE: prints a spec that goes as far as SIZE towards a limit."""

import sys

HEAD = "format: 1\ntitle: Limits\n"
FIELDS = "summary: S, operands: {a: u32}, results: {r: u32}"


def intrinsic(name, semantics="a", more=""):
    return (
        f"  - {{name: {name}, {FIELDS}, requires: {{sm: 30, ptx: 6.0}}, {more}"
        f'ptx: "mov.b32 $r, $a", semantics: "r = {semantics};"}}\n'
    )


def expression(text):
    return HEAD + "intrinsics:\n" + intrinsic("one", text)


def variants(axes, entries=1, more=""):
    name = "".join(f"<x{i}>" for i in range(axes))
    product = ", ".join(f"x{i}: [a, b]" for i in range(axes))
    more += f"variants: {{{product}}}, "
    rows = (intrinsic(f"e{i}{name}", more=more) for i in range(entries))
    return HEAD + "intrinsics:\n" + "".join(rows)


def wrappers(bodies):
    rows = (
        f'  - {{name: w{i}, {FIELDS}, body: "{body}", semantics: r = a;}}\n'
        for i, body in enumerate(bodies)
    )
    return HEAD + "wrappers:\n" + "".join(rows)


def aliases(size):
    rows = (f"k{i + 1}: &k{i + 1} [*k{i}, *k{i}]\n" for i in range(size))
    return HEAD + "k0: &k0 text\n" + "".join(rows)


KINDS = {
    "yaml": lambda n: HEAD + "intrinsics: " + "[" * n + "]" * n,
    "aliases": aliases,
    "axes": variants,
    "entries": lambda n: variants(14, n),
    "text": lambda n: variants(14, more=f"description: <x0>{'x' * n}, "),
    "parentheses": lambda n: expression("(" * n + "a" + ")" * n),
    "chain": lambda n: expression(" | ".join("a" * n)),
    "prefixes": lambda n: expression("~" * n + "a"),
    "choices": lambda n: expression("a == 0 ? a : " * n + "a"),
    "steps": lambda n: expression("reduce_or(j, " * n + "a" + ")" * n),
    "cycle": lambda n: wrappers(f"r = w{(i + 1) % n}(a);" for i in range(n)),
    "nest": lambda n: wrappers(
        ["r = a;", *(f"r = w{i}(a);" for i in range(n - 1))],
    ),
    "calls": lambda n: wrappers(
        ["r = a;", *(f"b = w{i}(a); r = w{i}(b);" for i in range(n))],
    ),
}

print(KINDS[sys.argv[1]](int(sys.argv[2])))
