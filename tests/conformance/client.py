"""A small LSP client over standard input and output."""

import json
import queue
import re
import subprocess
import threading
from pathlib import Path
from typing import Any, Self

Json = dict[str, Any]

CAPABILITIES = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "publishDiagnostics": {"versionSupport": True, "relatedInformation": True},
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor", "source"]}},
            "resolveSupport": {"properties": ["edit"]},
            "dataSupport": True,
        },
        "inlayHint": {},
    }
}
INCREMENTAL_SYNC = 2
ERROR_SEVERITY = 1


def position(text: str, offset: int) -> Json:
    before = text[text.rfind("\n", 0, offset) + 1 : offset]
    return {"line": text.count("\n", 0, offset), "character": len(before.encode("utf-16-le")) // 2}


def text_range(text: str, start: int, end: int) -> Json:
    return {"start": position(text, start), "end": position(text, end)}


def offset_of(text: str, place: Json) -> int:
    lines = text.split("\n")
    if place["line"] >= len(lines):
        return len(text)

    before = lines[place["line"]].encode("utf-16-le")[: 2 * place["character"]].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[: place["line"]]) + len(before)


def apply_edits(text: str, edits: list[Json]) -> str:
    # Edits that start at one place apply in the order of the list.
    replacements = [
        (offset_of(text, edit["range"]["start"]), index, offset_of(text, edit["range"]["end"]), edit["newText"])
        for index, edit in enumerate(edits)
    ]
    for start, _, end, new_text in sorted(replacements, reverse=True):
        text = text[:start] + new_text + text[end:]
    return text


def encode(**fields: Any) -> bytes:
    return json.dumps({"jsonrpc": "2.0", **fields}).encode()


def frame(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def call(method: str, params: Json | None, **more: Any) -> bytes:
    if params is not None:
        more["params"] = params
    return frame(encode(method=method, **more))


class Client:
    def __init__(self, command: list[str], patience: float = 20) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.patience = patience
        self.last_id = 0
        self.inbox: queue.Queue[Json | None] = queue.Queue()
        # By URI and version.
        self.published: dict[tuple[str, int], list[Json]] = {}
        threading.Thread(target=self.listen, daemon=True).start()

        offer = self.request("initialize", {"processId": None, "rootUri": None, "capabilities": CAPABILITIES})
        sync = offer["capabilities"]["textDocumentSync"]
        self.is_incremental = (sync["change"] if isinstance(sync, dict) else sync) == INCREMENTAL_SYNC
        self.notify("initialized", {})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def listen(self) -> None:
        stream = self.process.stdout
        assert stream

        length = 0
        while line := stream.readline():
            if line.lower().startswith(b"content-length:"):
                length = int(line.split(b":")[1])
            elif not line.strip():
                self.inbox.put(json.loads(stream.read(length)))
        self.inbox.put(None)

    def write(self, framed: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(framed)
        self.process.stdin.flush()

    def notify(self, method: str, params: Json | None = None) -> None:
        self.write(call(method, params))

    def receive(self) -> Json:
        try:
            message = self.inbox.get(timeout=self.patience)
        except queue.Empty:
            raise TimeoutError("the server did not answer") from None
        if message is None:
            raise ConnectionError("the server exited")

        if message.get("method") == "textDocument/publishDiagnostics":
            params = message["params"]
            self.published[params["uri"], params.get("version")] = params["diagnostics"]
        elif "method" in message and "id" in message:
            self.write(frame(encode(id=message["id"], result=None)))
        return message

    def request(self, method: str, params: Json | None = None) -> Any:
        self.last_id += 1
        self.write(call(method, params, id=self.last_id))

        message = self.receive()
        while message.get("id") != self.last_id or "method" in message:
            message = self.receive()

        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']['message']}")
        return message.get("result")

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


class Document:
    """A file in the editor, kept in step with the server's copy."""

    def __init__(self, client: Client, name: str, text: str, uri: str | None = None) -> None:
        self.client = client
        self.text = text
        self.version = 1
        self.uri = uri or f"file:///conformance/{name}.mlir"

        # Encoded ahead, so that timing `open` times only the server.
        item = {"uri": self.uri, "languageId": "mlir", "version": 1, "text": text}
        self.opening = encode(method="textDocument/didOpen", params={"textDocument": item})
        self.framed_opening = frame(self.opening)

    def open(self) -> Self:
        self.client.write(self.framed_opening)
        return self

    def change(self, start: int, end: int, new_text: str) -> bytes:
        """Edits the local copy and returns the frame that tells the server."""
        edit = {"range": text_range(self.text, start, end), "text": new_text}
        self.text = self.text[:start] + new_text + self.text[end:]
        return self.next_version([edit if self.client.is_incremental else {"text": self.text}])

    def next_version(self, changes: list[Any]) -> bytes:
        self.version += 1
        params = {"textDocument": {"uri": self.uri, "version": self.version}, "contentChanges": changes}
        return call("textDocument/didChange", params)

    def diagnostics(self) -> list[Json]:
        while (self.uri, self.version) not in self.client.published:
            self.client.receive()
        return self.client.published[self.uri, self.version]

    def errors(self) -> list[Json]:
        return [found for found in self.diagnostics() if found.get("severity", ERROR_SEVERITY) == ERROR_SEVERITY]

    def ask(self, method: str, **params: Any) -> Any:
        return self.client.request(method, {"textDocument": {"uri": self.uri}, **params})

    def inside(self, needle: str) -> Json:
        """The position after the first character of the needle."""
        return position(self.text, self.text.index(needle) + 1)

    def hover(self, needle: str) -> str:
        hover = self.ask("textDocument/hover", position=self.inside(needle)) or {}
        return json.dumps(hover.get("contents", ""))

    def definition_lines(self, place: Json) -> list[int]:
        answer = self.ask("textDocument/definition", position=place) or []
        locations = answer if isinstance(answer, list) else [answer]
        return [location["range"]["start"]["line"] for location in locations]

    def preview(self, *passes: str) -> str:
        return str(self.ask("mlir/preview", passes=passes)["text"])

    def actions(self, needle: str) -> list[Json]:
        place = self.inside(needle)
        on_its_line = [found for found in self.diagnostics() if found["range"]["start"]["line"] == place["line"]]
        cursor = {"start": place, "end": place}
        return list(self.ask("textDocument/codeAction", range=cursor, context={"diagnostics": on_its_line}) or [])

    def after(self, action: Json) -> str:
        """The text as the action would leave it."""
        edit = action.get("edit") or self.client.request("codeAction/resolve", action).get("edit") or {}
        if "documentChanges" in edit:
            return apply_edits(self.text, edit["documentChanges"][0]["edits"])
        return apply_edits(self.text, edit.get("changes", {}).get(self.uri, []))

    def after_action(self, needle: str, title: str) -> str:
        """The text after the first code action at `needle` whose title matches."""
        for action in self.actions(needle):
            if re.search(title, action["title"], re.IGNORECASE):
                return self.after(action)
        raise LookupError(f"no code action titled /{title}/")
