"""Compares functions by their data flow, ignoring value names, op order and where constants stand.

The input is upstream's generic print, which puts each op, block label and region brace on its own line.
"""

import hashlib
import re
from collections.abc import Iterator

from tools import Result

CONSTANT = re.compile(r'"(\w+\.constant|tosa\.const\w*|shape\.const_\w+|ub\.poison)"')
FUNCTION = re.compile(r'^"func\.func".*sym_name = "([^"]*)".*\{$')
VALUE = re.compile(r"%[\w$.-]+")


def digest(*parts: str) -> str:
    return hashlib.sha1("\0".join(parts).encode()).hexdigest()


def read_op(line: str, lines: Iterator[str], values: dict[str, str], depth: int) -> str:
    """The op's digest, and nothing for a constant, which counts only where it is used. Adds its results to `values`."""
    results = ""
    head = line
    if line.startswith("%"):
        results, _, head = line.partition(" = ")

    parts = [VALUE.sub(lambda use: values.get(use[0], "forward"), head)]
    while line.endswith("{"):
        blocks, line = read_region(lines, dict(values), depth + 1)
        parts += [*blocks, line]

    whole = digest(*parts)
    for index, name in enumerate(VALUE.findall(results)):
        values[name] = f"{whole}.{index}"
    return "" if CONSTANT.match(head) else whole


def read_region(lines: Iterator[str], values: dict[str, str], depth: int) -> tuple[list[str], str]:
    """One digest per block, and the line that closes the region."""
    blocks: list[list[str]] = [[]]
    for line in lines:
        if line.startswith("}"):
            return [digest(*sorted(filter(None, block))) for block in blocks], line

        if line.startswith("^"):
            label = line.partition("//")[0].strip()
            for index, name in enumerate(VALUE.findall(label)):
                values[name] = f"arg{depth}.{len(blocks)}.{index}"
            blocks.append([VALUE.sub("%", label)])
        else:
            blocks[-1].append(read_op(line, lines, values, depth))
    raise ValueError("unclosed region")


def functions(generic: Result) -> dict[str, str]:
    """The digest of each `func.func`, by name."""
    lines = (line.strip() for line in (generic.text or "").splitlines())
    digests = {}
    for line in lines:
        if function := FUNCTION.search(line):
            digests[function[1]] = read_op(line, lines, {}, 0)
    return digests
