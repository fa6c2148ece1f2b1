//! Logs, sources and weights.

use super::{URI, at, open};
use expect_test::expect;
use serde_json::{Value, json};
use xtask::Client;

fn markdown() -> Value {
    json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}}})
}

fn at_text(text: &str, needle: &str) -> Value {
    let (line, column) = text.lines().zip(0..).find_map(|(line, number)| Some((number, line.find(needle)?))).unwrap();
    at(line, column as u32 + 1)
}

fn hover(client: &mut Client, text: &str, needle: &str) -> String {
    client.request("textDocument/hover", at_text(text, needle)).unwrap()["contents"]["value"].as_str().unwrap().into()
}

#[test]
fn a_large_log_is_analysed_where_it_is_looked_at() {
    let padding = format!("  // {}\n", "padding ".repeat(1 << 15));
    let dump =
        |body: &str| format!("// -----// IR Dump After A (a) //----- //\nfunc.func @f() {{\n{body}  return\n}}\n\n");
    let log = dump(&padding).repeat(20) + &dump("  %0 = math.exp %missing : f32\n");

    let mut client = open(json!({}), &log);
    assert_eq!(client.diagnostics(1).unwrap(), [] as [Value; 0]);

    // None of these counts as looking.
    for method in ["documentSymbol", "foldingRange", "documentLink", "codeLens", "semanticTokens/full"] {
        client.request(&format!("textDocument/{method}"), at(0, 0)).unwrap();
    }
    let outline = client.request("textDocument/documentSymbol", at(0, 0)).unwrap();
    assert_eq!(outline, json!([]), "a flat outline has the symbols of analysed dumps only");
    assert_eq!(client.request("mlir/log", json!({"uri": URI})).unwrap()["dumps"].as_array().unwrap().len(), 21);

    hover(&mut client, &log, "math.exp");
    assert_eq!(client.diagnostics(1).unwrap()[0]["code"], "undefined-value");
}

#[test]
fn a_log_on_disk_is_read_again_once_it_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("passes.txt");
    let log = include_str!("../reading/passes.log");
    let place = json!({"uri": format!("file://{}", path.display()), "dump": 1});
    let mut client = open(json!({}), "");

    std::fs::write(&path, &log[..log.find("// -----// IR Dump After Idle").unwrap()]).unwrap();
    assert_eq!(client.request("mlir/changes", place.clone()).unwrap()["next"], Value::Null);

    std::fs::write(&path, log).unwrap();
    assert_eq!(client.request("mlir/changes", place.clone()).unwrap()["next"], 2);

    std::fs::remove_file(&path).unwrap();
    assert!(client.request("mlir/changes", place).unwrap_err().to_string().contains("cannot read the log"));
}

#[test]
fn the_source_is_found_through_aliases_names_call_sites_and_fused_locations() {
    let folder = tempfile::tempdir().unwrap();
    let source = dunce::canonicalize(folder.path()).unwrap().join("my (model).py");
    std::fs::write(&source, "").unwrap();

    let text = format!(
        r#"%0 = arith.constant 1 : i32 loc(#fused)
#library = loc("dot"("/venv/site-packages/lib.py":7:1))
#layer = loc("[layer](x)"("{}":24:3 to :9))
#stack = loc("jit(f)/dot"(callsite(#library at callsite(#layer at "main.py":2:1))))
#fused = loc(fused<"cse">[#stack, unknown, "other"])"#,
        source.display()
    );
    let mut client = open(markdown(), &text);

    let shown = hover(&mut client, &text, "arith.constant").replace(source.parent().unwrap().to_str().unwrap(), "");
    let paragraphs: Vec<&str> = shown.split("\n\n").skip(1).take(2).collect();
    expect![[r#"
        **Source:** `jit(f)/dot`
        - `lib.py:7` in `dot`
        - [`my (model).py:24`](<file:///my%20%28model%29.py#L24,3>) in `[layer](x)`
        - `main.py:2`

        **Fused with:** `other`"#]]
    .assert_eq(&paragraphs.join("\n\n"));

    let location = client.request("mlir/source", at(0, 0)).unwrap();
    assert_eq!(location["range"]["start"], json!({"line": 23, "character": 2}));

    std::fs::remove_file(&source).unwrap();
    assert!(client.request("mlir/source", at(0, 0)).unwrap_err().to_string().contains("no such file"));
}

fn blob(numbers: impl Iterator<Item = f32>) -> String {
    let digits: String = numbers.flat_map(f32::to_le_bytes).map(|byte| format!("{byte:02X}")).collect();
    format!("\"0x04000000{digits}\"")
}

#[test]
fn a_resource_is_described_folded_and_found() {
    // More elements than any fold computes.
    let count = ir::limits::FOLD_ELEMENTS + 4;
    let special = [f32::NAN, f32::INFINITY, -0.0, -2.0].into_iter();
    let text = format!(
        "func.func @f() -> tensor<2xf32> {{
  %large = arith.constant dense_resource<large> : tensor<{count}xf32>
  %small = arith.constant dense_resource<small> : tensor<2xf32>
  %wrong = arith.constant dense_resource<small> : tensor<3xf32>
  %doubled = arith.addf %small, %small : tensor<2xf32>
  return %doubled : tensor<2xf32>
}}
{{-# dialect_resources: {{ builtin: {{
  small: {},
  large: {}
}} }} #-}}",
        blob([1.5, 2.0].into_iter()),
        blob(special.chain(std::iter::repeat_n(0.5, count - 4))),
    );
    let mut client = open(markdown(), &text);

    expect![[r#"
        **Value:** 1048580 elements `[NaN, inf, -0.0, -2.0, 0.5, 0.5, 0.5, 0.5, …]`, minimum `-2.0`, maximum `inf`, mean `0.499997`, 1 zero, 1 NaN, 1 infinity

        **Size:** 1048580 elements, 4.0 MiB (4194320 bytes)"#]].assert_eq(&hover(&mut client, &text, "<large>"));
    assert!(hover(&mut client, &text, "<small> : tensor<3").contains("no blob `small` that fits"));
    assert!(hover(&mut client, &text, "%doubled").contains("[3.000000e+00, 4.000000e+00]"));

    let preview = client.request("mlir/preview", json!({"textDocument": {"uri": URI}, "passes": ["fold"]})).unwrap();
    assert!(preview["text"].as_str().unwrap().contains("%doubled = arith.constant dense<[3."));

    super::change(&mut client, 2, super::range([1, 0], [1, 0]), "\n");
    assert_eq!(client.request("textDocument/definition", at(3, 42)).unwrap()["range"], super::range([9, 2], [9, 7]));

    let view = client.request("mlir/withoutConstants", at(0, 0)).unwrap();
    let view = view["text"].as_str().unwrap();
    assert!(view.contains("large: \"0x04000000\"\n") && view.lines().count() == text.lines().count() + 1);
    assert_eq!(open(json!({}), view).diagnostics(1).unwrap().iter().filter(|found| found["severity"] == 1).count(), 0);
}

#[test]
fn wide_and_narrow_elements_have_exact_ranges() {
    let text = "%wide = arith.constant dense<[9007199254740993, 9007199254740992, 9007199254740994]> : tensor<3xi64>
%narrow = arith.constant dense<[-1.5, 0.0, 0x7C00]> : tensor<3xf16>";
    let mut client = open(markdown(), text);

    assert!(hover(&mut client, text, "%wide").contains("minimum `9007199254740992`, maximum `9007199254740994`"));
    assert!(hover(&mut client, text, "%narrow").contains("mean `-0.75`, 1 zero, 0 NaNs, 1 infinity"));
}
