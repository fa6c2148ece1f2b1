//! A project in an editor.

use crate::project::{CONFIG, IS_F32, IS_I32, Project, USE, dialect, including, paint};
use serde_json::{Value, json};
use xtask::Client;

const MISUSE: &[&str] = &["type-constraint"];

fn without_config() -> Project {
    let project = Project::new();
    std::fs::remove_file(project.path(CONFIG)).unwrap();
    project
}

fn receive(client: &mut Client, method: &str) -> Value {
    client.receive(|message| message["method"] == method).unwrap()
}

fn replace_text(client: &mut Client, uri: String, text: &str) {
    let params = json!({"textDocument": {"uri": uri, "version": 2}, "contentChanges": [{"text": text}]});
    client.notify("textDocument/didChange", params).unwrap();
}

#[test]
fn an_open_project_keeps_its_dialects_from_other_documents() {
    let project = Project::new();
    let mut client = project.open("use.mlir");
    assert_eq!(client.diagnostics(1).unwrap().len(), 1);

    let elsewhere = json!({"uri": "file:///elsewhere/use.mlir", "languageId": "mlir", "version": 2, "text": USE});
    client.notify("textDocument/didOpen", json!({"textDocument": elsewhere})).unwrap();
    assert_eq!(client.diagnostics(2).unwrap(), [Value::Null; 0]);
}

#[test]
fn an_editor_shows_the_definition_and_follows_a_save() {
    let project = Project::new();
    let mut client = project.open("use.mlir");
    project.await_codes(&mut client, "use.mlir", MISUSE);

    let hover = project.ask(&mut client, "hover", "use.mlir", [1, 4]);
    assert!(hover["contents"]["value"].as_str().unwrap().contains(r"Adds \<a\> dot"), "{hover}");
    let definition = project.ask(&mut client, "definition", "use.mlir", [1, 4]);
    assert_eq!(definition["uri"], project.uri("paint.td"));
    assert_eq!(definition["range"]["start"]["line"], 6);
    assert!(project.ask(&mut client, "completion", "use.mlir", [1, 9]).to_string().contains("paint.dab"));

    project.write("paint.td", &dialect("paint", "dab", IS_I32));
    project.await_codes(&mut client, "use.mlir", &[]);
    receive(&mut client, "workspace/inlayHint/refresh");
    receive(&mut client, "workspace/semanticTokens/refresh");
}

#[test]
fn a_missing_include_is_an_error_until_the_editor_reports_it() {
    let project = Project::new();
    project.write("paint.td", &including("made/Base.td", &paint()));
    let mut client = project.open_with("use.mlir", json!({"dynamicRegistration": true}), json!({}));

    let registration = receive(&mut client, "client/registerCapability");
    assert!(registration.to_string().contains("**/*.td"), "{registration}");
    let found = project.await_codes(&mut client, "paint.td", &["dialect-load"]);
    assert_eq!(found[0]["range"], json!({"start": {"line": 0, "character": 8}, "end": {"line": 0, "character": 22}}));
    assert!(receive(&mut client, "window/showMessage").to_string().contains("paint.td:1:9"));

    project.write("made/Base.td", "");
    let changes = json!([{"uri": project.uri("made/Base.td"), "type": 1}]);
    client.notify("workspace/didChangeWatchedFiles", json!({"changes": changes})).unwrap();
    project.await_codes(&mut client, "paint.td", &[]);
    project.await_codes(&mut client, "use.mlir", MISUSE);
}

#[test]
fn a_projects_problems_go_with_its_last_document() {
    let project = Project::new();
    project.write(CONFIG, "dialects = 1");
    let mut client = project.open("use.mlir");
    project.await_codes(&mut client, CONFIG, &["configuration"]);

    client.notify("textDocument/didClose", json!({"textDocument": {"uri": project.uri("use.mlir")}})).unwrap();
    project.await_codes(&mut client, CONFIG, &[]);
}

#[test]
fn a_change_of_levels_reaches_an_open_file() {
    let project = Project::new();
    let mut client = project.open("use.mlir");
    assert_eq!(client.diagnostics(1).unwrap()[0]["severity"], 1);

    project.write(CONFIG, "dialects = ['paint.td']\nlevels.type-constraint = 'info'");
    assert_eq!(client.diagnostics(1).unwrap()[0]["severity"], 3);
}

#[test]
fn a_dialect_that_is_typed_later_comes_from_the_projects_headers() {
    let project = Project::empty();
    project.write(CONFIG, "include = ['headers']");
    project.write("headers/mlir/IR/OpBase.td", "");
    project.write("headers/mlir/Math.td", &dialect("math", "dab", IS_F32));
    project.write("use.mlir", "");

    let mut client = project.open("use.mlir");
    replace_text(&mut client, project.uri("use.mlir"), &USE.replace("paint", "math"));
    project.await_codes(&mut client, "use.mlir", MISUSE);
}

#[test]
fn nothing_is_run_or_written_until_the_offer_is_accepted() {
    let project = without_config();
    let mut client = project.open("use.mlir");

    let offer = receive(&mut client, "window/showMessageRequest");
    assert!(offer["params"]["message"].as_str().unwrap().contains("`paint`"), "{offer}");
    assert!(project.runs() == 0 && !project.path(CONFIG).exists());

    client.answer(&offer, offer["params"]["actions"][0].clone()).unwrap();
    project.await_codes(&mut client, "use.mlir", MISUSE);
    assert_eq!(project.read(CONFIG), "dialects = [\"paint.td\"]\n");
}

#[test]
fn the_offer_waits_for_a_dialect_that_the_workspace_defines() {
    let project = without_config();
    project.write("use.mlir", "brush.wipe\n");
    let mut client = project.open("use.mlir");
    client.diagnostics(1).unwrap();

    replace_text(&mut client, project.uri("use.mlir"), &format!("brush.wipe\n{USE}"));
    assert!(receive(&mut client, "window/showMessageRequest").to_string().contains("`paint`"));
}

#[test]
fn requests_set_a_project_up_and_give_its_status() {
    let project = without_config();
    let mut client = project.open_with("use.mlir", json!({}), json!({"init": {"offer": false}}));
    let document = json!({"textDocument": {"uri": project.uri("use.mlir")}});
    let status = |client: &mut Client| client.request("mlir/status", document.clone()).unwrap()["text"].to_string();
    assert!(status(&mut client).contains("paint  unknown"));

    assert_eq!(client.request("mlir/init", json!({})).unwrap()["uri"], project.uri(CONFIG));
    assert!(status(&mut client).contains("paint  paint.td"));
}
