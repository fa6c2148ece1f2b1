//! Settings: given at the start, pushed, and pulled.

use crate::{TEXT, URI, at, range};
use serde_json::{Value, json};
use std::process::Command;
use xtask::Client;

/// With a file that has one `unused` hint and one inlay hint.
fn start(capabilities: Value, options: Value) -> Client {
    let command = Command::new(env!("CARGO_BIN_EXE_mlir-analyzer"));
    let params = json!({"capabilities": capabilities, "initializationOptions": options});
    let mut client = Client::initialize(command, params).unwrap();

    let text = TEXT.replace("return %four", "return %two");
    let document = json!({"uri": URI, "languageId": "mlir", "version": 1, "text": text});
    client.notify("textDocument/didOpen", json!({"textDocument": document})).unwrap();
    client
}

fn push(client: &mut Client, settings: Value) {
    client.notify("workspace/didChangeConfiguration", json!({"settings": settings})).unwrap();
}

fn shows_values(client: &mut Client) -> bool {
    let mut everywhere = at(0, 0);
    everywhere["range"] = range([0, 0], [9, 0]);
    client.request("textDocument/inlayHint", everywhere).unwrap() != json!([])
}

#[test]
fn empty_settings_leave_the_initial_ones() {
    let mut client = start(json!({}), json!({"hints": {"values": false}, "warnings": []}));
    for empty in [json!({}), json!([]), json!({"mlir-analyzer": []}), json!({"other": {}}), json!({"hints": []})] {
        push(&mut client, empty);
        assert!(!shows_values(&mut client));
    }

    push(&mut client, json!({"mlir-analyzer": {"hints": {"values": true}, "warnings": []}}));
    assert!(shows_values(&mut client));
    push(&mut client, json!({}));
    assert!(!shows_values(&mut client));
}

#[test]
fn a_wrong_setting_is_named_and_the_rest_apply() {
    let mut client = start(json!({}), Value::Null);
    push(&mut client, json!({"hints": {"values": false, "dims": "no"}}));

    let shown = client.receive(|message| message["method"] == "window/showMessage").unwrap();
    assert!(shown["params"]["message"].to_string().contains("hints.dims"), "{shown}");
    assert!(!shows_values(&mut client));
}

#[test]
fn settings_are_pulled_at_the_start_and_after_a_change() {
    let workspace = json!({"configuration": true, "inlayHint": {"refreshSupport": true}, "didChangeConfiguration": {"dynamicRegistration": true}});
    let mut client = start(json!({"workspace": workspace}), Value::Null);
    client.receive(|message| message["method"] == "client/registerCapability").unwrap();
    assert_eq!(client.diagnostics(1).unwrap().len(), 1);

    for (shows_unused, count) in [(false, 0), (true, 1)] {
        let asked = client.receive(|message| message["method"] == "workspace/configuration").unwrap();
        assert_eq!(asked["params"]["items"][0]["section"], "mlir-analyzer");
        client.answer(&asked, json!([{"warnings": {"unused": shows_unused}}])).unwrap();

        assert_eq!(client.diagnostics(1).unwrap().len(), count);
        client.receive(|message| message["method"] == "workspace/inlayHint/refresh").unwrap();
        push(&mut client, json!({}));
    }
}
