//! What previews and actions say besides their edits.

use super::URI;
use serde_json::{Value, json};
use xtask::Client;

const FOLDED: &str = "func.func @f(%x: i32) -> i32 {\n  return %x : i32\n}\n";

/// The buffer of line 2 goes where it cannot be followed, and line 8 has an error.
const LEFT_ALONE: &str = r#"func.func @escapes(%slots: memref<memref<f32>>) {
  %kept = memref.alloc() : memref<f32>
  memref.store %kept, %slots[] : memref<memref<f32>>
  return
}
// -----
func.func @broken() -> i32 {
  return %missing : i32
}
"#;

const INVOKED: u32 = 1;
const AUTOMATIC: u32 = 2;

fn open(text: &str) -> Client {
    let resolves = json!({"dataSupport": true, "resolveSupport": {"properties": ["edit"]}});
    super::open(json!({"textDocument": {"codeAction": resolves}}), text)
}

/// Gives the resolved action.
fn run_source_action(client: &mut Client, pass: &str, trigger: u32) -> Value {
    let start = json!({"line": 0, "character": 0});
    let context = json!({"diagnostics": [], "only": [format!("source.mlir.{pass}")], "triggerKind": trigger});
    let params = json!({"textDocument": {"uri": URI}, "range": {"start": start, "end": start}, "context": context});

    let action = client.request("textDocument/codeAction", params).unwrap()[0].take();
    client.request("codeAction/resolve", action).unwrap()
}

fn next_message(client: &mut Client) -> String {
    let message = client.receive(|message| message["method"] == "window/showMessage").unwrap();
    message["params"]["message"].as_str().unwrap().to_owned()
}

#[test]
fn each_note_of_a_preview_is_a_sentence_with_its_line() {
    let params = json!({"textDocument": {"uri": URI}, "passes": ["buffer-deallocation"]});
    let preview = open(LEFT_ALONE).request("mlir/preview", params).unwrap();

    let notes: Vec<String> = serde_json::from_value(preview["notes"].clone()).unwrap();
    assert_eq!(notes.len(), 2, "{notes:?}");
    assert!(notes[0].starts_with("Line 2: `%kept` is left alone: "), "{notes:?}");
    assert!(notes[1].starts_with("Line 8: the ops around this error are left as they are"), "{notes:?}");
    assert!(notes.iter().all(|note| note.ends_with('.')), "{notes:?}");

    let starts: Vec<&Value> = preview["noteRanges"].as_array().unwrap().iter().map(|range| &range["start"]).collect();
    assert_eq!(starts, [&json!({"line": 1, "character": 10}), &json!({"line": 7, "character": 9})]);
}

#[test]
fn a_source_action_that_does_nothing_says_why() {
    let mut client = open(LEFT_ALONE);
    let action = run_source_action(&mut client, "buffer-deallocation", INVOKED);
    assert_eq!(action["edit"], Value::Null);

    assert!(next_message(&mut client).starts_with("Line 2: "));
    assert!(next_message(&mut client).starts_with("Line 8: "));
    assert_eq!(next_message(&mut client), "“Place deallocations in the file” changes nothing.");
}

#[test]
fn an_action_that_runs_on_save_is_silent() {
    let mut client = open(FOLDED);
    run_source_action(&mut client, "upgrade", AUTOMATIC);
    run_source_action(&mut client, "canonicalize", INVOKED);

    assert_eq!(next_message(&mut client), "“Canonicalize the file” finds nothing to change.");
}
