//! The action that asks for sizes, and the request that it leads to.

use super::{URI, change, range};
use serde_json::{Value, json};
use xtask::Client;

const MODEL: &str = "func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {\n  return %x : tensor<?xf32>\n}\n";
const COMMAND: &str = "mlir-analyzer.specialize";

fn command_on_argument(client: &mut Client) -> Option<Value> {
    let params =
        json!({"textDocument": {"uri": URI}, "range": range([0, 17], [0, 17]), "context": {"diagnostics": []}});
    let actions = client.request("textDocument/codeAction", params).unwrap();

    let mut commands = actions.as_array()?.iter().map(|action| &action["command"]);
    commands.find(|command| command["command"] == COMMAND).cloned()
}

#[test]
fn only_a_client_that_can_ask_is_offered_the_action() {
    assert_eq!(command_on_argument(&mut super::open(json!({}), MODEL)), None);
}

#[test]
fn the_answer_is_an_edit_of_the_version_that_was_asked_about() {
    let kinds = json!({"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["refactor"]}}});
    let capabilities = json!({"experimental": {"commands": [COMMAND]}, "textDocument": {"codeAction": kinds}});
    let mut client = super::open(capabilities, MODEL);

    let mut params = command_on_argument(&mut client).unwrap()["arguments"][0].take();
    params["sizes"] = json!("5");
    let answer = client.request("mlir/specialize", params.clone()).unwrap();
    assert!(answer["edit"].to_string().contains("@main(%x: tensor<5xf32>) -> tensor<5xf32>"), "{answer}");

    change(&mut client, 2, range([0, 0], [0, 0]), " ");
    assert!(client.request("mlir/specialize", params).is_err());
}
