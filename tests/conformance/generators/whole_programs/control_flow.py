"""Statements with regions. Each carries two values of type `i32`."""

from generators.whole_programs.writer import Writer


def two_values(writer: Writer) -> str:
    return f"{writer.value('i32')}, {writer.value('i32')}"


def yielding_body(writer: Writer, dialect: str = "scf", **arguments: list[str]) -> None:
    writer.body(lambda: f"{dialect}.yield {two_values(writer)} : i32, i32", **arguments)


def open_op(writer: Writer, head: str) -> list[str]:
    """Gives the two results in any order."""
    name = writer.fresh()
    writer.emit(f"{name}:2 = {head} -> (i32, i32) {{")
    return writer.rng.sample([f"{name}#0", f"{name}#1"], 2)


def close_op(writer: Writer, results: list[str]) -> None:
    writer.emit("}")
    writer.scope["i32"] += results


def initialized(writer: Writer, carried: list[str]) -> str:
    return ", ".join(f"{name} = {writer.value('i32')}" for name in carried)


def branch(writer: Writer) -> None:
    results = open_op(writer, f"scf.if {writer.value('i1')}")
    yielding_body(writer)
    writer.emit("} else {")
    yielding_body(writer)
    close_op(writer, results)


def for_loop(writer: Writer) -> None:
    index = writer.fresh()
    carried = [writer.fresh(), writer.fresh()]
    bounds = f"{writer.below(3)} to {writer.below(5)} step {writer.constant(writer.rng.choice([1, 1, 2, 5]))}"

    results = open_op(writer, f"scf.for {index} = {bounds} iter_args({initialized(writer, carried)})")
    yielding_body(writer, i32=carried, small=[index], index=[index])
    close_op(writer, results)


def affine_loop(writer: Writer) -> None:
    rng = writer.rng
    index = writer.fresh()
    carried = [writer.fresh(), writer.fresh()]
    low = rng.randint(-2, 2)
    bounds = f"{low} to {rng.choice([low, low + 1, low + 2, low + 5, '%n'])} step {rng.randint(1, 3)}"

    results = open_op(writer, f"affine.for {index} = {bounds} iter_args({initialized(writer, carried)})")
    yielding_body(writer, "affine", i32=carried, affine=[index])
    close_op(writer, results)


def while_loop(writer: Writer) -> None:
    types = "index, i32, i32"
    name = writer.fresh()
    counter, *carried = (writer.fresh() for _ in range(3))
    body_counter, *body_carried = (writer.fresh() for _ in range(3))
    limit = writer.below(4)

    writer.emit(f"{name}:3 = scf.while ({counter} = %c0, {initialized(writer, carried)}) : ({types}) -> ({types}) {{")
    goes_on = writer.op(f"arith.cmpi ult, {counter}, {limit} : index")
    writer.body(
        lambda: f"scf.condition({goes_on}) {counter}, {two_values(writer)} : {types}", i32=carried, i1=[goes_on]
    )

    writer.emit("} do {", f"^bb0({body_counter}: index, {body_carried[0]}: i32, {body_carried[1]}: i32):")
    following = writer.op(f"arith.addi {body_counter}, %c1 : index")
    writer.body(
        lambda: f"scf.yield {following}, {two_values(writer)} : {types}", i32=body_carried, small=[body_counter]
    )
    close_op(writer, [f"{name}#1", f"{name}#2"])


def jump(writer: Writer) -> None:
    results = open_op(writer, "scf.execute_region")
    joined = [writer.fresh(), writer.fresh()]
    first, second, join = (writer.fresh().replace("%", "^") for _ in range(3))

    if writer.rng.random() < 0.5:
        writer.emit(f"cf.cond_br {writer.value('i1')}, {first}, {second}")
    else:
        flag = writer.value("i32")
        writer.emit(f"cf.switch {flag} : i32, [default: {first}, 0: {second}, 1: {writer.rng.choice([first, second])}]")

    for block in (first, second):
        writer.emit(f"{block}:")
        writer.body(lambda: f"cf.br {join}({two_values(writer)} : i32, i32)")

    writer.emit(f"{join}({joined[0]}: i32, {joined[1]}: i32):")
    yielding_body(writer, i32=joined)
    close_op(writer, results)
