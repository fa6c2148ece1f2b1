"""Parses and verifies a JSON list of MLIR texts with jaxlib; prints [text, error line, message] for each."""

import json
import re
import sys

from jax.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir


def judge(text: str) -> tuple[str | None, int | None, str]:
    with make_ir_context() as context:
        context.allow_unregistered_dialects = True
        try:
            module = ir.Module.parse(text)
        except ir.MLIRError as error:
            first = error.error_diagnostics[0]
            line = re.match(r'loc\("-":(\d+)', str(first.location))
            return None, int(line[1]) if line else 0, first.message

        is_generic = "--mlir-print-op-generic" in sys.argv
        return module.operation.get_asm(print_generic_op_form=is_generic, use_local_scope=True), None, ""


if __name__ == "__main__":
    json.dump([judge(text) for text in json.load(sys.stdin)], sys.stdout)
