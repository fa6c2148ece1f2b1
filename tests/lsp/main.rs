//! The server, spoken to as an editor does.

mod capabilities;
mod evaluate;
mod large_files;
mod notes;
mod reading;
mod rough_clients;
mod settings;
mod specialize;
mod workspace;

use serde_json::{Value, json};
use xtask::Client;

const URI: &str = "untitled:Untitled-1";
const TEXT: &str = "func.func @f() -> i32 {\n  %two = arith.constant {note = \"😀\"} 2 : i32\n  %four = arith.addi %two, %two : i32\n  return %four : i32\n}\n";

fn open(capabilities: Value, text: &str) -> Client {
    let mut client = Client::start(env!("CARGO_BIN_EXE_mlir-analyzer").as_ref(), capabilities).unwrap();
    let document = json!({"uri": URI, "languageId": "mlir", "version": 1, "text": text});
    client.notify("textDocument/didOpen", json!({"textDocument": document})).unwrap();
    client
}

fn range(start: [u32; 2], end: [u32; 2]) -> Value {
    json!({"start": {"line": start[0], "character": start[1]}, "end": {"line": end[0], "character": end[1]}})
}

/// Parameters that suit any request about a place.
fn at(line: u32, character: u32) -> Value {
    let range = range([line, character], [line, character]);
    let context = json!({"diagnostics": [], "triggerKind": 1, "isRetrigger": false});
    json!({"textDocument": {"uri": URI}, "position": range["start"], "range": range, "context": context})
}

fn change(client: &mut Client, version: u64, range: Value, text: &str) -> Vec<Value> {
    let params =
        json!({"textDocument": {"uri": URI, "version": version}, "contentChanges": [{"range": range, "text": text}]});
    client.notify("textDocument/didChange", params).unwrap();
    client.diagnostics(version).unwrap()
}

fn error_code(client: &mut Client, method: &str, params: Value) -> Value {
    let id = client.send(method, params).unwrap();
    client.response(id).unwrap()["error"]["code"].take()
}

#[test]
fn columns_count_in_the_agreed_encoding() {
    for (encoding, column) in [("utf-16", 42), ("utf-8", 44)] {
        let notes = json!({"publishDiagnostics": {"relatedInformation": true}});
        let mut client = open(json!({"general": {"positionEncodings": [encoding]}, "textDocument": notes}), TEXT);
        let found = change(&mut client, 2, range([1, column], [1, column + 3]), "i64");
        assert_eq!(found.len(), 1, "{found:?}");
        assert_eq!((&found[0]["code"], &found[0]["range"]), (&json!("type-mismatch"), &range([2, 21], [2, 25])));
        assert_eq!(found[0]["relatedInformation"][0]["location"]["range"], range([1, 2], [1, 6]));
    }
}

#[test]
fn a_comment_silences_a_code_for_as_long_as_it_stands() {
    let mut client = open(json!({}), TEXT);
    assert_eq!(change(&mut client, 2, range([3, 9], [3, 14]), "%two")[0]["code"], "unused");

    let comment = " // mlir-analyzer: ignore[unused]";
    assert_eq!(change(&mut client, 3, range([2, 900], [2, 900]), comment), [Value::Null; 0]);
    assert_eq!(change(&mut client, 4, range([2, 45], [2, 900]), "")[0]["code"], "unused");
}

#[test]
fn places_past_the_end_mean_the_end() {
    let mut client = open(json!({}), TEXT);
    assert_eq!(change(&mut client, 2, range([3, 900], [3, 901]), " // end of line"), [Value::Null; 0]);
    assert_eq!(change(&mut client, 3, range([900, 0], [901, 5]), "// end of file"), [Value::Null; 0]);
    assert_eq!(client.request("textDocument/hover", at(900, 900)).unwrap(), Value::Null);
    let preview = client.request("mlir/preview", json!({"textDocument": {"uri": URI}, "passes": []})).unwrap();
    assert_eq!(preview["text"], TEXT.replace("i32\n}\n", "i32 // end of line\n}\n// end of file"));
}

#[test]
fn bad_requests_get_errors_and_the_server_goes_on() {
    let mut client = open(json!({}), TEXT);
    let mut elsewhere = at(0, 0);
    elsewhere["textDocument"]["uri"] = "file:///unopened.mlir".into();
    assert_eq!(error_code(&mut client, "textDocument/hover", elsewhere), -32602);
    assert_eq!(error_code(&mut client, "textDocument/hover", json!({})), -32602);
    assert_eq!(error_code(&mut client, "no/such/method", json!({})), -32601);
    assert_eq!(
        error_code(&mut client, "mlir/preview", json!({"textDocument": {"uri": URI}, "passes": ["none"]})),
        -32602
    );
    client.notify("$/cancelRequest", json!({"id": 12345})).unwrap();
    let hover = client.request("textDocument/hover", at(2, 4)).unwrap();
    assert!(hover["contents"]["value"].as_str().unwrap().contains("0x4"), "{hover}");
}

#[test]
fn a_cancelled_request_is_answered_as_such() {
    let mut client = open(json!({}), &TEXT.repeat(3000));
    let id = client.send("mlir/preview", json!({"textDocument": {"uri": URI}, "passes": ["fold"]})).unwrap();
    client.notify("$/cancelRequest", json!({"id": id})).unwrap();
    assert_eq!(client.response(id).unwrap()["error"]["code"], -32800);
}

#[test]
fn an_action_resolves_only_for_the_version_that_offered_it() {
    let resolves = json!({"dataSupport": true, "resolveSupport": {"properties": ["edit"]}});
    let mut client = open(json!({"textDocument": {"codeAction": resolves}}), TEXT);
    let mut params = at(2, 4);
    params["context"]["only"] = json!(["source.mlir.canonicalize"]);
    let action = client.request("textDocument/codeAction", params).unwrap()[0].take();
    let resolved = client.request("codeAction/resolve", action.clone()).unwrap();
    assert!(resolved["edit"]["changes"][URI].to_string().contains("%four = arith.constant 4"), "{resolved}");
    change(&mut client, 2, range([0, 0], [0, 0]), "\n");
    assert_eq!(error_code(&mut client, "codeAction/resolve", action), -32801);
}

#[test]
fn settings_apply_without_a_restart() {
    let mut client = open(json!({}), &TEXT.replace("return %four", "return %two"));
    let mut everywhere = at(0, 0);
    everywhere["range"] = range([0, 0], [9, 0]);
    assert_eq!(client.diagnostics(1).unwrap()[0]["code"], "unused");
    assert_eq!(client.request("textDocument/inlayHint", everywhere.clone()).unwrap()[0]["label"], "⇒ 4");
    let settings = json!({"mlir-analyzer": {"hints": {"values": false}, "warnings": {"unused": false}}});
    client.notify("workspace/didChangeConfiguration", json!({"settings": settings})).unwrap();
    assert_eq!(client.diagnostics(1).unwrap(), [Value::Null; 0]);
    assert_eq!(client.request("textDocument/inlayHint", everywhere).unwrap(), json!([]));
}

#[test]
fn a_relative_location_links_to_a_file_above() {
    let (mut client, folder) = (open(json!({}), ""), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("my net.py"), "").unwrap();
    let uri = format!("file://{}/dumps/a.mlir", folder.path().display());
    let document = json!({"uri": uri, "languageId": "mlir", "version": 1, "text": "#l = loc(\"my net.py\":3:7)"});
    client.notify("textDocument/didOpen", json!({"textDocument": document})).unwrap();
    let links = client.request("textDocument/documentLink", json!({"textDocument": document})).unwrap();
    assert!(links[0]["target"].as_str().unwrap().ends_with("/my%20net.py#L3,7"), "{links}");
}

#[test]
fn semantic_tokens_by_range_add_up_to_the_full_ones() {
    let mut client = open(json!({}), &format!("{TEXT}// -----\r\n").repeat(200));
    let mut lengths = |method: &str, range: Value| {
        let tokens = client.request(method, json!({"textDocument": {"uri": URI}, "range": range})).unwrap();
        tokens["data"].as_array().unwrap().chunks(5).map(|token| token[1..].to_vec()).collect::<Vec<_>>()
    };
    let (first, full) = (
        lengths("textDocument/semanticTokens/range", range([0, 0], [5, 8])),
        lengths("textDocument/semanticTokens/full", Value::Null),
    );
    assert!(first.iter().any(|token| token[..2] == [7, 4]), "the emoji's string is 4 units long: {first:?}");
    assert_eq!(full, vec![first; 200].concat());
}

#[test]
fn bytecode_gets_one_message_until_it_is_replaced() {
    let mut client = open(json!({}), "ML\u{fffd}R\r\u{1}\n\u{3}%");
    let found = client.diagnostics(1).unwrap();
    assert!(found.len() == 1 && found[0]["message"].to_string().contains("bytecode"), "{found:?}");
    assert_eq!(change(&mut client, 2, range([0, 0], [2, 1]), "cf.assert ")[0]["code"], "syntax");
}

#[test]
fn exit_tells_whether_shutdown_came_first() {
    for status in [0, 1] {
        let mut client = open(json!({}), TEXT);
        if status == 0 {
            client.request("shutdown", Value::Null).unwrap();
        }
        client.notify("exit", Value::Null).unwrap();
        assert_eq!(client.server.wait().unwrap().code(), Some(status));
    }
}
