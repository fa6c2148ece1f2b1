"""Does the server do its job over the protocol, as an editor sees it?"""

from collections.abc import Callable, Iterator

from client import Client, Document, position
from oracles import upstream
from score import Score, Setup

SAMPLE = """// Größe: 形状 😀
func.func @area(%x: f32, %t: tensor<2x?xf32>) -> (i32, f32, index) {
  %six = arith.constant 6 : i32
  %seven = arith.constant 7 : i32
  %answer = arith.muli %six, %seven : i32
  %one = arith.constant 1.0 : f32
  %same = arith.mulf %x, %one : f32
  // keep this comment
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %padded = tensor.pad %t low[%c4, 0] high[7, 5] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2x?xf32> to tensor<?x?xf32>
  %rows = tensor.dim %padded, %c0 : tensor<?x?xf32>
  return %answer, %same, %rows : i32, f32, index
}
func.func @scratch(%out: memref<4xf32>) {
  %tmp = memref.alloc() : memref<4xf32>
  memref.copy %tmp, %out : memref<4xf32> to memref<4xf32>
  return
}
"""
BROKEN = "func.func @NAME(%a: i32) -> i32 {\n  %b = arith.addi %a, %missing : i32\n  return %b : i32\n}\n"

Scenario = Callable[[Client], bool]
SCENARIOS: list[Scenario] = []


def scenario(function: Scenario) -> Scenario:
    SCENARIOS.append(function)
    return function


def opened(client: Client, text: str = SAMPLE) -> Document:
    document = Document(client, "sample", text).open()
    document.diagnostics()
    return document


def verifies(text: str) -> bool:
    return upstream([text])[0].ok


def holds_all(text: str, *parts: str) -> bool:
    return all(part in text for part in parts)


@scenario
def every_error_is_reported(client: Client) -> bool:
    text = "".join(BROKEN.replace("NAME", f"broken{number}") for number in range(5))
    lines = sorted(error["range"]["start"]["line"] for error in opened(client, text).errors())
    return lines == [1, 5, 9, 13, 17]


@scenario
def hover_shows_a_folded_value(client: Client) -> bool:
    return "42" in opened(client).hover("%answer =")


@scenario
def hover_shows_an_identity_fold(client: Client) -> bool:
    return "%x" in opened(client).hover("%same,")


@scenario
def hover_shows_inferred_dims(client: Client) -> bool:
    document = opened(client)
    return "13" in document.hover("%rows =") and holds_all(document.hover("%padded ="), "13", "+ 5")


@scenario
def hover_survives_half_typed_text(client: Client) -> bool:
    half_typed = "func.func @typing(%a: tensor<4x) {\n  %b = arith.addi(\n"
    return "42" in opened(client, half_typed + SAMPLE).hover("%answer =")


@scenario
def crlf_and_bom_read_the_same(client: Client) -> bool:
    document = opened(client, "\ufeff" + SAMPLE.replace("\n", "\r\n"))
    return not document.errors() and "42" in document.hover("%answer =")


@scenario
def columns_count_utf16(client: Client) -> bool:
    text = 'func.func @f() {\n  "my.op"() {s = "😀é"} : () -> () "my.op"(%nope) : (i32) -> ()\n  return\n}\n'
    starts = [error["range"]["start"] for error in opened(client, text).errors()]
    return starts == [position(text, text.index("%nope"))]


@scenario
def an_unknown_dialect_is_navigable(client: Client) -> bool:
    text = "my.kernel @k(%p: !my.ptr<f32>) {\n  %v = my.load %p volatile : !my.ptr<f32>\n  my.yield %v\n}\n"
    document = opened(client, text)
    return not document.errors() and document.definition_lines(document.inside("%v\n")) == [1]


@scenario
def the_fold_action_rewrites_one_op(client: Client) -> bool:
    text = opened(client).after_action("%answer =", "fold")
    return verifies(text) and holds_all(text, "42", "arith.mulf") and "arith.muli" not in text


@scenario
def the_canonicalize_action_keeps_comments_and_names(client: Client) -> bool:
    text = opened(client).after_action("@area", "canonicalize")
    return verifies(text) and holds_all(text, "// keep this", "%x: f32", "😀") and "arith.mul" not in text


@scenario
def the_dealloc_action_frees_after_the_last_use(client: Client) -> bool:
    text = opened(client).after_action("%tmp =", "dealloc")
    return verifies(text) and "memref<4xf32>\n  memref.dealloc %tmp : memref<4xf32>\n  return" in text


@scenario
def the_preview_shows_the_folded_file(client: Client) -> bool:
    text = opened(client).preview("fold")
    return verifies(text) and holds_all(text, "42", "// keep this")


@scenario
def shutdown_and_exit_end_the_process(client: Client) -> bool:
    client.request("shutdown")
    client.notify("exit")
    return client.process.wait(5) == 0


def editor(setup: Setup) -> Iterator[Score]:
    score = Score("editor scenarios", 100)
    for play in SCENARIOS:
        if not setup.selects(play.__name__):
            continue

        try:
            with Client([setup.product.binary]) as client:
                score.expect(play.__name__, SAMPLE, play(client), "wrong answer")
        except Exception as error:
            score.add(play.__name__, SAMPLE, repr(error))
    yield score
