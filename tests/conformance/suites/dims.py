"""Are dynamic dims traced back to the arguments, with the right arithmetic?"""

import random
import re

from generators import shape_programs
from oracles import upstream
from score import Score, Setup
from tools import outputs_of

OP_ON_TENSORS = re.compile(r"= (?!tensor\.dim)((?:tensor|linalg|tosa|scf)\.\w+|\S+ .*: tensor<)")


def returned_constants(module: str) -> tuple[int | None, ...]:
    main = module.partition("@main")[2]
    constants = dict(re.findall(r"(%\w+) = \w+\.constant (\d+)", main))
    returned = re.findall(r"%\w+", main.partition("return")[2])
    return tuple(int(constants[name]) if name in constants else None for name in returned)


def tracing_fault(module: str) -> str | None:
    if "@f" not in module:
        return "no valid output"
    if remaining := OP_ON_TENSORS.search(module):
        return f"{remaining[1]} is still needed"
    return None


def dims(setup: Setup) -> list[Score]:
    rng = random.Random(setup.seed)
    programs = [shape_programs.program(rng) for _ in range(setup.count or 400)]
    functions = [program.function for program in programs]
    ours = setup.product.opt(functions, "--resolve-shaped-type-result-dims", "--canonicalize")

    # Upstream computes our expressions for the sizes that the caller gives.
    modules = outputs_of(upstream(outputs_of(ours)))
    with_callers = [re.sub(r"\}\s*$", program.caller + "}", module) for module, program in zip(modules, programs)]
    evaluated = outputs_of(upstream(with_callers, "--inline", "--canonicalize"))

    traced = Score("dims traced to the arguments", 100)
    right = Score("traced dims that are right", 100)
    for index, program in enumerate(programs):
        fault = tracing_fault(modules[index])
        traced.add(f"dims {index}", program.function, fault)
        if fault is None:
            got = returned_constants(evaluated[index])
            right.expect(f"dims {index}", program.function, got == program.dims, f"want {program.dims}, got {got}")
    return [traced, right]
