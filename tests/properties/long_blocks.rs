//! A long block is read in pieces. What joins one piece to another must work as within one.

use ide::{Document, HintKind};
use ir::{Code, Severity};

/// Longer than a piece in any build.
fn padding(prefix: &str) -> String {
    (0..2500).map(|index| format!("  %{prefix}{index} = arith.addi %argument, %argument : i32\n")).collect()
}

fn function(early: &str, late: &str) -> String {
    let [before, between, after] = ["a", "b", "c"].map(padding);
    format!("func.func @f(%argument: i32) {{\n{before}  {early}\n{between}  {late}\n{after}  return\n}}\n")
}

fn errors(text: &str) -> Vec<Code> {
    let found = Document::new(text).diagnostics().into_iter().map(|found| found.code);
    found.filter(|code| code.severity() == Severity::Error).collect()
}

#[test]
fn faults_that_span_pieces_are_found() {
    let definition = "%x = arith.constant 1 : i32";
    let usage = "%y = arith.addi %x, %x : i32";
    let distinct = |value: i32| format!("\"some.op\"() {{id = distinct[0]<{value}>}} : () -> ()");

    assert_eq!(errors(&function(definition, usage)), []);
    assert_eq!(errors(&function(usage, definition)), [Code::Dominance]);
    assert_eq!(errors(&function(definition, definition)), [Code::RedefinedValue]);
    assert_eq!(errors(&function(definition, "%y = arith.addi %x, %x : i64")), [Code::TypeMismatch]);
    assert_eq!(errors(&function(&distinct(1), &distinct(2))), [Code::InvalidAttribute]);
    assert_eq!(errors(&function("", "%y = arith.constant 1 : i32 loc(#nowhere)")), [Code::UndefinedAlias]);
}

#[test]
fn a_piece_sees_the_aliases_and_the_resources_of_the_file() {
    let constant = "%x = arith.constant dense_resource<pair> : !pair";
    let resources = r#"{-# dialect_resources: { builtin: { pair: "0x040000000300000004000000" } } #-}"#;
    let text = format!("!pair = tensor<2xi32>\n{}{resources}", function(constant, "%y = arith.addi %x, %x : !pair"));

    let hints = Document::new(&text).hints(0..text.len(), &[HintKind::Value]);
    assert_eq!(Vec::from_iter(hints.iter().map(|hint| hint.text.as_str())), ["⇒ [6, 8]"]);
}
