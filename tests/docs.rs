//! Keeps the generated parts of the manual and of the editors' settings fresh. `UPDATE_EXPECT=1` rewrites them.

use ir::{Code, Severity};
use serde_json::{Value, json};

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

/// The codes that the setting `warnings` can hide.
fn hideable_codes() -> impl Iterator<Item = Code> {
    Code::ALL.iter().copied().filter(|code| code.severity() != Severity::Error)
}

/// Replaces the lines between the one that ends in `tag` and the next blank one.
fn with_list(page: &str, tag: &str, names: impl Iterator<Item = &'static str>) -> String {
    let (before, rest) = page.split_once(&format!("{tag}\n")).unwrap();
    let (_, after) = rest.split_once("\n\n").unwrap();
    let list: String = names.map(|name| format!("    {name}\n")).collect();
    format!("{before}{tag}\n{list}\n{after}")
}

#[test]
fn neovim_help_lists_the_passes_and_codes() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../editors/neovim/doc/mlir-analyzer.txt");
    let page = std::fs::read_to_string(path).unwrap();

    let page = with_list(&page, "*mlir-analyzer-passes*", ide::passes().iter().map(|pass| pass.name));
    let page = with_list(&page, "*mlir-analyzer-codes*", hideable_codes().map(Code::name));
    expect_test::expect_file![path].assert_eq(&page);
}

/// Replaces the value of a `field` in a setting of the manifest, and keeps the order of all else.
fn with_field(manifest: &str, setting: &str, field: &str, value: Value) -> String {
    const INDENT: &str = "          ";

    let setting_start = manifest.find(&format!("\"mlir-analyzer.{setting}\": {{")).unwrap();
    let key = format!("\n{INDENT}\"{field}\": ");
    let start = setting_start + manifest[setting_start..].find(&key).unwrap() + key.len();

    let mut old = serde_json::Deserializer::from_str(&manifest[start..]).into_iter::<Value>();
    old.next().unwrap().unwrap();
    let new = serde_json::to_string_pretty(&value).unwrap().replace('\n', &format!("\n{INDENT}"));
    format!("{}{new}{}", &manifest[..start], &manifest[start + old.byte_offset()..])
}

#[test]
fn vscode_settings_offer_the_passes_and_codes() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../editors/vscode/package.json");
    let manifest = std::fs::read_to_string(path).unwrap();

    let names: Vec<_> = ide::passes().iter().map(|pass| pass.name).collect();
    let summaries: Vec<_> = ide::passes().iter().map(|pass| pass.summary).collect();
    let pass = json!({"type": "string", "enum": names, "enumDescriptions": summaries});
    let manifest = with_field(&manifest, "preview.passes", "items", pass);

    // The settings page has a checkbox for each key of the default.
    let all_shown = hideable_codes().map(|code| (code.name(), true)).collect();
    let checkbox = |code: Code| (code.name(), json!({"type": "boolean", "description": code.explanation()}));
    let manifest = with_field(&manifest, "warnings", "default", all_shown);
    let manifest = with_field(&manifest, "warnings", "properties", hideable_codes().map(checkbox).collect());

    expect_test::expect_file![path].assert_eq(&manifest);
}
