//! What editors send against the letter of the protocol, and in awkward orders.

use crate::{TEXT, URI, at, change, open, range};
use serde_json::{Value, json};
use std::process::Command;
use xtask::Client;

fn framed(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

fn opening(uri: &str, version: u64, text: &str) -> Value {
    json!({"textDocument": {"uri": uri, "languageId": "mlir", "version": version, "text": text}})
}

#[test]
fn text_that_is_not_unicode_keeps_its_columns() {
    for (encoding, stray) in [("utf-8", &b"\xe9"[..]), ("utf-16", br"\ud83d"), ("utf-16", br"\uDC00")] {
        let mut client = open(json!({"general": {"positionEncodings": [encoding]}}), "");
        let params = opening(URI, 2, r#""a.b"() {s = "STRAY", t = "\\ud83d"} : () -> ()"#);
        let message = json!({"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": params}).to_string();
        let (before, after) = message.split_once("STRAY").unwrap();
        client.write(&framed(&[before.as_bytes(), stray, after.as_bytes()].concat())).unwrap();

        change(&mut client, 3, range([0, 14], [0, 15]), "e");
        let preview = client.request("mlir/preview", json!({"textDocument": {"uri": URI}, "passes": []})).unwrap();
        assert_eq!(preview["text"], r#""a.b"() {s = "e", t = "\\ud83d"} : () -> ()"#);
    }
}

#[test]
fn a_message_that_cannot_be_decoded_gets_an_error() {
    let mut client = open(json!({}), TEXT);
    for (body, code) in [(&b"{\"a\":"[..], -32700), (b"", -32700), (b"[1]", -32600), (b"{\"method\": 5}", -32600)] {
        client.write(&framed(body)).unwrap();
        assert_eq!(client.receive(|message| message["error"].is_object()).unwrap()["error"]["code"], code);
    }

    client.write(b"stray output\n").unwrap();
    assert!(client.request("textDocument/hover", at(2, 4)).unwrap().is_object());
}

#[test]
fn an_unescaped_uri_comes_back_as_it_was_sent() {
    let uri = "file:///runs/[1] é 100%/a.mlir";
    let mut client = open(json!({}), "");
    client.notify("textDocument/didOpen", opening(uri, 1, TEXT)).unwrap();
    client.receive(|message| message["params"]["uri"] == uri).unwrap();

    let mut params = at(2, 4);
    params["textDocument"]["uri"] = uri.into();
    params["newName"] = "%sum".into();
    let edit = client.request("textDocument/rename", params).unwrap();
    assert_eq!(edit["changes"][uri].as_array().map(Vec::len), Some(2), "{edit}");
}

#[test]
fn closing_never_withdraws_the_diagnostics_of_a_later_opening() {
    let mut client = open(json!({}), &TEXT.repeat(300));
    client.notify("textDocument/didClose", json!({"textDocument": {"uri": URI}})).unwrap();
    client.notify("textDocument/didOpen", opening(URI, 2, "cf.assert")).unwrap();

    let mut next_version = || {
        let published = client.receive(|message| message["method"] == "textDocument/publishDiagnostics").unwrap();
        published["params"]["version"].as_u64()
    };
    let earlier: Vec<_> = std::iter::repeat_with(&mut next_version).take_while(|&version| version != Some(2)).collect();
    assert_eq!(earlier.last(), Some(&None), "the withdrawal comes just before the new diagnostics");
}

#[test]
fn a_request_is_answered_though_an_edit_waits() {
    for (can_cancel, token_error) in [(false, Value::Null), (true, json!(-32802))] {
        let tokens = json!({"requests": {}, "tokenTypes": [], "tokenModifiers": [], "formats": [], "serverCancelSupport": can_cancel});
        let mut client = open(json!({"textDocument": {"semanticTokens": tokens}}), &TEXT.repeat(2000));

        let methods = ["documentSymbol", "inlayHint", "foldingRange", "semanticTokens/full"];
        let ids = methods.map(|method| client.send(&format!("textDocument/{method}"), at(0, 0)).unwrap());
        change(&mut client, 2, range([0, 0], [0, 0]), "\n");

        let errors = ids.map(|id| client.response(id).unwrap()["error"]["code"].clone());
        assert_eq!(errors, [Value::Null, Value::Null, Value::Null, token_error]);
    }
}

#[test]
fn a_process_id_and_empty_parameters_are_accepted() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mlir-analyzer"));
    command.args(["--stdio", &format!("--clientProcessId={}", std::process::id())]);
    let mut client = Client::run(command, json!({})).unwrap();

    client.request("shutdown", json!({})).unwrap();
    client.notify("exit", json!({})).unwrap();
    assert!(client.server.wait().unwrap().success());
}
