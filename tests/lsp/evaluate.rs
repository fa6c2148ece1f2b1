//! The lens Evaluate, and the requests behind it.

use crate::{URI, at, change, open, range};
use serde_json::json;

const EXAMPLE: &str = include_str!("../../examples/evaluate.mlir");

#[test]
fn a_client_with_the_command_gets_a_lens_above_each_function() {
    let mut client = open(json!({"experimental": {"commands": ["mlir-analyzer.evaluate"]}}), EXAMPLE);
    let lenses = client.request("textDocument/codeLens", at(0, 0)).unwrap();

    let arguments: Vec<_> = lenses.as_array().unwrap().iter().map(|lens| &lens["command"]["arguments"]).collect();
    assert_eq!(arguments, [&json!([URI, 2]), &json!([URI, 19])]);
}

#[test]
fn a_run_gives_each_value_and_where_it_stops() {
    let mut client = open(json!({}), EXAMPLE);
    let params = |argument: &str| json!({"textDocument": {"uri": URI}, "line": 9, "arguments": [argument]});

    let signature = client.request("mlir/parameters", params("")).unwrap();
    assert_eq!(signature["parameters"], json!([{"name": "%values", "type": "tensor<?xi32>", "example": "[1, 1]"}]));

    let evaluation = client.request("mlir/evaluate", params("[1, 2, 3, 4, 5, 9]")).unwrap();
    let next = json!({"position": {"line": 9, "character": 9}, "text": "↦ 1, 3, 6, …, 24 (6 times)"});
    assert!(evaluation["values"].as_array().unwrap().contains(&next), "{evaluation}");
    assert_eq!(evaluation["results"], json!(["4 : i32"]));

    let evaluation = client.request("mlir/evaluate", params("[]")).unwrap();
    assert_eq!(evaluation["stop"]["range"], range([14, 10], [14, 21]));
}

#[test]
fn an_endless_run_holds_up_no_edit_and_can_be_cancelled() {
    let mut client = open(json!({}), "func.func @f() {\n  cf.br ^again\n^again:\n  cf.br ^again\n}\n");
    let id = client.send("mlir/evaluate", json!({"textDocument": {"uri": URI}, "line": 0})).unwrap();

    assert_eq!(change(&mut client, 2, range([1, 9], [1, 14]), "other").len(), 1);
    client.notify("$/cancelRequest", json!({"id": id})).unwrap();
    assert_eq!(client.response(id).unwrap()["error"]["code"], -32800);
}
