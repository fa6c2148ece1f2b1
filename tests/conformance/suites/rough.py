"""Does the product hold up under what real editors and shells do to it?"""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from client import Client, Document, Json, frame
from score import Score, Setup
from suites.faults import FAULTS
from suites.scenarios import BROKEN, verifies
from tools import run

FOLDS_TO_36 = """func.func @f() -> i32 {
  %a = arith.constant 6 : i32
  %b = arith.muli %a, %a : i32
  return %b : i32
}
"""
# By the text at which actions are asked for.
HARD_TO_REWRITE = {
    "%s =": """func.func @f(%t: tensor<i8>) -> tensor<?xindex> {
  %s = shape.shape_of %t : tensor<i8> -> tensor<?xindex>
  return %s : tensor<?xindex>
}
""",
    "cf.br": """func.func @f() {
  "my.scope"() ({
    cf.br ^next
  ^next:
    "my.end"() : () -> ()
  }) : () -> ()
  return
}
""",
}

# Takes the product's path and an empty folder.
Scenario = Callable[[str, Path], bool]
SCENARIOS: list[Scenario] = []


def scenario(function: Scenario) -> Scenario:
    SCENARIOS.append(function)
    return function


def serves_comment(binary: str, comment: bytes) -> bool:
    with Client([binary]) as client:
        document = Document(client, "commented", f"// COMMENT\n{FOLDS_TO_36}")
        client.write(frame(document.opening.replace(b"COMMENT", comment)))
        return "36" in document.hover("%b =")


@scenario
def a_latin_1_byte_in_a_comment(binary: str, _: Path) -> bool:
    return serves_comment(binary, b"caf\xe9")


@scenario
def half_a_surrogate_pair_in_a_comment(binary: str, _: Path) -> bool:
    return serves_comment(binary, rb"\ud83d")


@scenario
def a_message_that_is_not_json(binary: str, _: Path) -> bool:
    with Client([binary]) as client:
        client.write(frame(b'{"a":'))
        return bool(Document(client, "after", BROKEN).open().errors())


@scenario
def a_path_with_brackets(binary: str, _: Path) -> bool:
    with Client([binary]) as client:
        return "36" in Document(client, "runs/[1]/a", FOLDS_TO_36).open().hover("%b =")


def last_diagnostics(document: Document) -> list[Json] | None:
    """Those that stand once the server has fallen silent."""
    document.client.patience = 0.2
    last = None
    try:
        while True:
            params = document.client.receive().get("params", {})
            if params.get("uri") == document.uri:
                last = params["diagnostics"]
    except TimeoutError:
        return last


@scenario
def reopening_keeps_the_diagnostics(binary: str, _: Path) -> bool:
    with Client([binary]) as client:
        for turn in range(60):
            document = Document(client, f"again{turn}", BROKEN).open()
            client.notify("textDocument/didClose", {"textDocument": {"uri": document.uri}})
            if last_diagnostics(document.open()) == []:
                return False
    return True


@scenario
def two_hundred_open_files_fit_in_two_gigabytes(binary: str, _: Path) -> bool:
    with Client(["prlimit", f"--data={2 << 30}", binary]) as client:
        return all(Document(client, f"file{number}", BROKEN).open().errors() for number in range(200))


@scenario
def a_project_keeps_its_dialects_to_itself(binary: str, folder: Path) -> bool:
    shutil.copyfile(FAULTS / "own-dialect/Zed.td", folder / "Zed.td")
    (folder / "mlir-analyzer.toml").write_text('dialects = ["Zed.td"]\n')

    with Client([binary]) as client:
        inside = Document(client, "inside", "zed.nothing\n", uri=(folder / "inside.mlir").as_uri()).open()
        while not inside.diagnostics():
            client.receive()
        return not Document(client, "elsewhere", "zed.nothing\n").open().diagnostics()


@scenario
def a_closed_pipe_is_no_success(binary: str, folder: Path) -> bool:
    for number in range(2000):
        (folder / f"{number}.mlir").write_text(BROKEN)
    return run(["bash", "-o", "pipefail", "-c", '"$0" check "$1" 2>&1 | head -1', binary, str(folder)]).status > 0


@scenario
def a_fixed_file_keeps_its_owner_and_links(binary: str, folder: Path) -> bool:
    file = folder / "a.mlir"
    file.write_text(FOLDS_TO_36)
    link = folder / "b.txt"
    link.hardlink_to(file)

    # Only root can give a file away.
    owner = 1000 if os.geteuid() == 0 else os.geteuid()
    os.chown(file, owner, -1)

    run([binary, "fix", "--fold", str(file)])
    return "36" in link.read_text() and file.stat().st_uid == owner


@scenario
def a_folder_includes_triton_files(binary: str, folder: Path) -> bool:
    (folder / "a.ttir").write_text(BROKEN)
    return run([binary, "check", str(folder)]).status == 1


@scenario
def every_offered_rewrite_verifies(binary: str, _: Path) -> bool:
    with Client([binary]) as client:
        for index, (needle, text) in enumerate(HARD_TO_REWRITE.items()):
            document = Document(client, f"sample{index}", text).open()
            if not all(verifies(document.after(action)) for action in document.actions(needle)):
                return False
    return True


def rough(setup: Setup) -> Iterator[Score]:
    score = Score("rough use survived", 100)
    for play in SCENARIOS:
        if not setup.selects(play.__name__):
            continue

        with tempfile.TemporaryDirectory() as folder:
            try:
                score.expect(play.__name__, "", play(setup.product.binary, Path(folder)), "wrong result")
            except (OSError, RuntimeError) as error:
                score.add(play.__name__, "", repr(error))
    yield score
