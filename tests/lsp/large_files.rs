//! Work that would hold up the next key in a large file.

use super::{URI, at, change, open, range};
use serde_json::json;

/// Each of its ops names the alias on the first line.
fn long_function(ops: usize) -> String {
    let op = |index: usize| format!("  %v{} = arith.addi %v{index}, %v0 : !number\n", index + 1);
    let body: String = (0..ops).map(op).collect();

    format!(
        "!number = i32\nfunc.func @f() -> i32 {{\n  %v0 = arith.constant 1 : !number\n{body}  return %v{ops} : i32\n}}\n"
    )
}

#[test]
fn an_edit_that_reaches_every_op_gets_its_diagnostics_after_a_pause() {
    let mut client = open(json!({}), &long_function(16_000));
    assert!(client.diagnostics(1).unwrap().is_empty());

    assert!(change(&mut client, 2, range([0, 11], [0, 13]), "64").is_empty());

    let complete = client.diagnostics(2).unwrap();
    assert_eq!(complete.len(), 1, "{complete:?}");
    assert_eq!(complete[0]["code"], "type-mismatch");
}

#[test]
fn the_hints_of_a_whole_long_file_give_way_to_the_next_key() {
    let mut client = open(json!({}), &long_function(3000));
    client.diagnostics(1).unwrap();

    let mut everywhere = at(0, 0);
    everywhere["range"] = range([0, 0], [4000, 0]);
    let outdated = client.send("textDocument/inlayHint", everywhere.clone()).unwrap();

    let key = json!({"range": range([0, 0], [0, 0]), "text": " "});
    let params = json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": [key]});
    client.notify("textDocument/didChange", params).unwrap();
    assert_eq!(client.response(outdated).unwrap()["error"]["code"], -32801);

    let hints = client.request("textDocument/inlayHint", everywhere).unwrap();
    assert_eq!(hints[2999]["label"], "⇒ 3001");
}

#[test]
fn deleting_a_function_does_not_leave_the_long_one_after_it_unread() {
    let text = long_function(16_000).replacen("func.func", "func.func @short() { return }\nfunc.func", 1);
    let mut client = open(json!({}), &text);
    client.diagnostics(1).unwrap();

    change(&mut client, 2, range([1, 0], [2, 0]), "");

    let found = change(&mut client, 3, range([9, 20], [9, 21]), "q");
    assert!(found.iter().any(|found| found["code"] == "undefined-value"), "{found:?}");
}
