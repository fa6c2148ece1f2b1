//! Keeps the manual, the schema and the editors' settings in step with the server. `UPDATE_EXPECT=1` rewrites the parts
//! that are generated.

use ir::{Code, Severity};
use regex_lite::Regex;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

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

fn read(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_schema_offers_the_codes() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../project/mlir-analyzer.schema.json");
    let schema = std::fs::read_to_string(path).unwrap();

    let start = "\"propertyNames\": {\n        \"enum\": [";
    let (before, rest) = schema.split_once(start).unwrap();
    let (_, after) = rest.split_once(']').unwrap();
    let names = ir::join(Code::ALL.iter().map(|code| format!("\n          \"{}\"", code.name())), ",");
    expect_test::expect_file![path].assert_eq(&format!("{before}{start}{names}\n        ]{after}"));
}

/// The first group of each match in the files.
fn names_in(files: &[&str], pattern: &str) -> BTreeSet<String> {
    let text: String = files.iter().map(|name| read(name)).collect();
    Regex::new(pattern).unwrap().captures_iter(&text).map(|found| found[1].to_owned()).collect()
}

/// Each setting with its default, from the table in the manual.
fn documented_settings() -> BTreeMap<String, Value> {
    let page = read("docs/editors.md");
    let (_, table) = page.split_once("| Setting | Default | Meaning |").unwrap();

    let row = Regex::new(r"(?m)^\| `([\w.]+)` \| `(.*?)` \|").unwrap();
    row.captures_iter(table).map(|row| (row[1].to_owned(), serde_json::from_str(&row[2]).unwrap())).collect()
}

#[test]
fn each_documented_setting_is_read_by_the_server_or_by_both_editors() {
    let server = names_in(&["server/mlir-analyzer/src/lsp/settings.rs"], r#"read\(section, "([\w.]+)""#);
    let vscode = names_in(&["editors/vscode/src/preview.ts"], r#"settings\(\)\.get<.*?>\("([\w.]+)""#);
    let neovim = names_in(&["editors/neovim/lua/mlir-analyzer/preview.lua"], r#"setting\(client, "([\w.]+)""#);

    assert_eq!(vscode, neovim);
    assert_eq!(&server | &vscode, documented_settings().into_keys().collect());
}

#[test]
fn vscode_declares_the_documented_settings_and_defaults() {
    let manifest: Value = serde_json::from_str(&read("editors/vscode/package.json")).unwrap();
    let properties = manifest["contributes"]["configuration"]["properties"].as_object().unwrap();

    let mut declared = BTreeMap::new();
    for (key, property) in properties {
        declared.insert(key.trim_start_matches("mlir-analyzer.").to_owned(), property["default"].clone());
    }

    // Neovim has `cmd` for the one. The other's default is spelt out, to give each code its checkbox.
    declared.remove("server.path").unwrap();
    declared.get_mut("warnings").unwrap().as_object_mut().unwrap().retain(|_, is_shown| *is_shown != true);
    assert_eq!(declared, documented_settings());
}

#[test]
fn neovim_help_shows_the_documented_settings_and_defaults() {
    let page = read("editors/neovim/doc/mlir-analyzer.txt");
    let group = Regex::new(r"(?m)^ {10}(\w+) = \{(.*)\},").unwrap();
    let field = Regex::new(r"(\w+) = (\{.*?\}|[^ ,]+)").unwrap();

    let mut shown = BTreeMap::new();
    for group in group.captures_iter(&page) {
        if group[2].is_empty() {
            shown.insert(group[1].to_owned(), json!({}));
        }
        for field in field.captures_iter(&group[2]) {
            let value = serde_json::from_str(&field[2].replace('{', "[").replace('}', "]")).unwrap();
            shown.insert(format!("{}.{}", &group[1], &field[1]), value);
        }
    }
    assert_eq!(shown, documented_settings());
}

#[test]
fn each_command_of_the_editors_is_documented() {
    let vscode = names_in(&["editors/vscode/package.json"], r#""title": "(.*)",\s+"category""#);
    assert_eq!(vscode, names_in(&["docs/editors.md"], r"(?m)^\| MLIR: (.*?) \|"));

    let plugins = ["editors/neovim/plugin/mlir-analyzer.lua", "editors/neovim/plugin/mlir-analyzer-reading.lua"];
    let neovim = names_in(&plugins, r#"command\("(\w+)""#);
    assert_eq!(neovim, names_in(&["editors/neovim/doc/mlir-analyzer.txt"], r"\*:(\w+)\*"));
    assert_eq!(neovim, names_in(&["docs/editors.md"], r"`:(Mlir\w+)`"));
}
