//! Each client gets only what it has said that it can use.

use crate::{TEXT, URI, at, open};
use serde_json::{Value, json};

#[test]
fn a_hover_is_plain_text_unless_markdown_is_preferred() {
    for (formats, kind) in
        [(json!(["markdown"]), "markdown"), (json!(["plaintext"]), "plaintext"), (Value::Null, "plaintext")]
    {
        let mut client = open(json!({"textDocument": {"hover": {"contentFormat": formats}}}), TEXT);
        let contents = client.request("textDocument/hover", at(2, 4)).unwrap()["contents"].take();
        let text = contents["value"].as_str().unwrap();

        assert_eq!(contents["kind"], kind);
        assert!(text.contains("%four: i32"), "{text}");
        assert_eq!(text.contains(['`', '*']), kind == "markdown", "{text}");
    }
}

#[test]
fn completions_have_snippets_and_markdown_only_where_they_are_known() {
    let rich = json!({"snippetSupport": true, "documentationFormat": ["markdown"]});
    let mut client = open(json!({"textDocument": {"completion": {"completionItem": rich}}}), "arith.add");
    assert!(client.request("textDocument/completion", at(0, 9)).unwrap().to_string().contains("${1"));

    let offers = open(json!({}), "arith.add").request("textDocument/completion", at(0, 9)).unwrap().to_string();
    assert!(offers.contains("addi") && !offers.contains("${") && !offers.contains("markdown"), "{offers}");
}

#[test]
fn a_signature_marks_its_parameters_however_the_client_counts() {
    let parameters = |encoding: &str, has_offsets: bool| {
        let help = json!({"signatureInformation": {"parameterInformation": {"labelOffsetSupport": has_offsets}}});
        let capabilities =
            json!({"general": {"positionEncodings": [encoding]}, "textDocument": {"signatureHelp": help}});
        let mut client = open(capabilities, "func.func @f() {\n  scf.for \n}");
        let signature = client.request("textDocument/signatureHelp", at(1, 10)).unwrap()["signatures"][0].take();

        let label = signature["label"].as_str().unwrap();
        assert!(encoding == "utf-16" || label.is_ascii(), "{label}");
        let units: Vec<u16> = label.encode_utf16().collect();
        let text = |parameter: &Value| match serde_json::from_value::<[usize; 2]>(parameter["label"].clone()) {
            Ok([start, end]) if has_offsets => String::from_utf16(&units[start..end]).unwrap(),
            _ => parameter["label"].as_str().unwrap().to_owned(),
        };
        signature["parameters"].as_array().unwrap().iter().map(text).collect::<Vec<_>>()
    };

    let names = parameters("utf-16", false);
    assert!(names.len() > 4, "some parameters stand in the optional part: {names:?}");
    assert_eq!(parameters("utf-16", true), names);
    assert_eq!(parameters("utf-8", true), names);
}

#[test]
fn notes_join_the_message_and_tags_go_where_they_are_unknown() {
    let mismatched = TEXT.replace("2 : i32", "2 : i64");
    let found = open(json!({}), &mismatched).diagnostics(1).unwrap();
    assert!(
        found[0]["relatedInformation"].is_null() && found[0]["message"].to_string().contains("line 2: "),
        "{found:?}"
    );

    let unused = TEXT.replace("return %four", "return %two");
    let tagging = json!({"textDocument": {"publishDiagnostics": {"tagSupport": {"valueSet": [1]}}}});
    assert_eq!(open(tagging, &unused).diagnostics(1).unwrap()[0]["tags"], json!([1]));
    assert_eq!(open(json!({}), &unused).diagnostics(1).unwrap()[0]["tags"], Value::Null);
}

#[test]
fn a_client_without_action_literals_gets_commands() {
    let mut client = open(json!({"workspace": {"applyEdit": true}}), TEXT);
    let command = client.request("textDocument/codeAction", at(2, 4)).unwrap()[0].take();
    assert_eq!(command["command"], client.capabilities["executeCommandProvider"]["commands"][0]);

    client.request("workspace/executeCommand", command).unwrap();
    let applied = client.receive(|message| message["method"] == "workspace/applyEdit").unwrap();
    assert!(applied["params"]["edit"]["changes"][URI].to_string().contains("arith.constant 4"), "{applied}");
}

#[test]
fn a_limit_on_folding_ranges_keeps_the_outermost() {
    let text = format!("{TEXT}module {{\n{TEXT}}}\n");
    let mut client = open(json!({"textDocument": {"foldingRange": {"rangeLimit": 1}}}), &text);
    let ranges = client.request("textDocument/foldingRange", at(0, 0)).unwrap();
    assert!(ranges[0]["startLine"] == 5 && ranges[1].is_null(), "{ranges}");
}
