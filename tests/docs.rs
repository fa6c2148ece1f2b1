//! Keeps the generated parts of the manual fresh. `UPDATE_EXPECT=1` rewrites them.

use ir::Code;

#[test]
fn each_code_is_documented() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/diagnostics.md");
    let page = std::fs::read_to_string(path).unwrap();
    let header = "| Code | Severity | Meaning |\n|---|---|---|\n";
    let (before, rest) = page.split_once(header).unwrap();
    let after = &rest[rest.find("\n## ").unwrap()..];
    let row = |code: &Code| format!("| `{}` | {} | {} |\n", code.name(), code.severity().name(), code.explanation());
    let rows: String = Code::ALL.iter().map(row).collect();
    expect_test::expect_file![path].assert_eq(&format!("{before}{header}{rows}{after}"));
}
