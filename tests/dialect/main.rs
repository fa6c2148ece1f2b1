//! Users' dialects, from the command line and in an editor.
//!
//! One test needs `llvm-tblgen` and MLIR's headers, and runs with `--ignored`. For the others a script stands in, which
//! gives out the content of the `.td` file as its records.
#![cfg(unix)]

use serde_json::{Value, json};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use xtask::Client;

const SERVER: &str = env!("CARGO_BIN_EXE_mlir-analyzer");
const USE: &str = "func.func @f(%n: i32) {\n  paint.dab %n : i32\n  return\n}\n";
/// Its arguments are `--dump-json FILE -o RECORDS -d RULE`.
const STAND_IN: &str = r#"#!/bin/sh
echo run >> "$0.log"
if grep -q broken "$2"; then echo "$2:1:1: error: it is broken" >&2; exit 1; fi
cp "$2" "$4"
echo "$4: $(dirname "$2")/shared part.td" > "$6"
"#;

/// An op with one operand, which must meet the C++ condition.
fn records(dialect: &str, op: &str, condition: &str) -> String {
    let records = json!({
        "!instanceof": {"Op": ["Dab"]},
        "Dialect": {"name": dialect},
        "Condition": {"!superclasses": ["Pred", "CPred"], "predExpr": condition},
        "Shade": {"!superclasses": ["TypeConstraint"], "predicate": {"def": "Condition"}},
        "Dab": {
            "!locs": ["paint.td:7"], "opDialect": {"def": "Dialect"}, "opName": op, "summary": "Adds <a> dot",
            "arguments": {"args": [[{"def": "Shade"}, "shade"]]}, "assemblyFormat": "$shade attr-dict `:` type($shade)",
        },
    });
    records.to_string()
}

struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Project {
        let project = Project(tempfile::tempdir().unwrap());
        project.write("mlir-analyzer.toml", "dialects = [\"paint.td\"]");
        project.write("paint.td", &records("paint", "dab", "$_self.isF32()"));
        project.write("shared part.td", "");
        project.write("use.mlir", USE);
        project.write("llvm-tblgen-999", STAND_IN);
        fs::set_permissions(project.path("llvm-tblgen-999"), fs::Permissions::from_mode(0o755)).unwrap();
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn command(&self) -> Command {
        let mut command = Command::new(SERVER);
        command.current_dir(&self.0).env("XDG_CACHE_HOME", self.path("cache")).env("HOME", self.0.path());
        command.env("PATH", format!("{}:/usr/bin:/bin", self.0.path().display()));
        command
    }

    /// Gives the output and the complaints.
    fn run(&self, arguments: &str) -> (String, String) {
        let ran = self.command().args(arguments.split(' ')).output().unwrap();
        (String::from_utf8(ran.stdout).unwrap(), String::from_utf8(ran.stderr).unwrap())
    }

    fn runs(&self) -> usize {
        fs::read_to_string(self.path("llvm-tblgen-999.log")).unwrap_or_default().lines().count()
    }
}

fn open(command: Command, file: &Path) -> Client {
    let capabilities = json!({
        "textDocument": {"hover": {"contentFormat": ["markdown"]}},
        "workspace": {"inlayHint": {"refreshSupport": true}, "semanticTokens": {"refreshSupport": true}},
    });
    let mut client = Client::run(command, capabilities).unwrap();
    let document =
        json!({"uri": uri(file), "languageId": "mlir", "version": 1, "text": fs::read_to_string(file).unwrap()});
    client.notify("textDocument/didOpen", json!({"textDocument": document})).unwrap();
    client
}

fn uri(file: &Path) -> String {
    format!("file://{}", file.display())
}

fn ask(client: &mut Client, method: &str, file: &Path, [line, character]: [u32; 2]) -> Value {
    let place = json!({"textDocument": {"uri": uri(file)}, "position": {"line": line, "character": character}});
    client.request(&format!("textDocument/{method}"), place).unwrap()
}

#[test]
fn a_dialect_is_cached_until_an_included_file_changes() {
    let project = Project::new();
    for runs in [1, 1, 2] {
        project.write("shared part.td", &runs.to_string());
        let (output, complaints) = project.run("check --tblgen llvm-tblgen-999 use.mlir");
        assert!(output.contains("`shade` must be"), "{output}{complaints}");
        assert_eq!(project.runs(), runs);
    }
}

#[test]
fn the_command_line_names_dialects_too() {
    let project = Project::new();
    fs::remove_file(project.path("mlir-analyzer.toml")).unwrap();
    assert_eq!(project.run("check use.mlir"), Default::default());
    assert!(
        project.run("opt use.mlir --dialect paint.td -I . --tblgen ./llvm-tblgen-999").1.contains("type-constraint")
    );
}

#[test]
fn each_file_has_the_dialects_of_its_own_project() {
    let project = Project::new();
    fs::create_dir(project.path("inner")).unwrap();
    project.write("inner/mlir-analyzer.toml", "");
    project.write("inner/use.mlir", USE);
    let (output, _) = project.run("check --tblgen llvm-tblgen-999 --format json use.mlir inner");
    assert!(output.lines().count() == 1 && !output.contains("inner"), "{output}");
}

#[test]
fn an_open_project_keeps_its_dialects_from_other_documents() {
    let project = Project::new();
    let mut command = project.command();
    command.args(["--tblgen", "llvm-tblgen-999"]);
    let mut client = open(command, &project.path("use.mlir"));
    assert_eq!(client.diagnostics(1).unwrap().len(), 1);

    let elsewhere = json!({"uri": "file:///elsewhere/use.mlir", "languageId": "mlir", "version": 2, "text": USE});
    client.notify("textDocument/didOpen", json!({"textDocument": elsewhere})).unwrap();
    assert_eq!(client.diagnostics(2).unwrap(), [Value::Null; 0]);
}

#[test]
fn a_failure_gives_one_message_and_an_unknown_dialect() {
    let failures = [
        ("paint.td", "broken", "llvm-tblgen-999", "paint.td:1:1: error: it is broken"),
        ("paint.td", "{}", "llvm-tblgen-999", "it defines no op"),
        ("paint.td", "", "no-such-tblgen", "cannot find `no-such-tblgen`"),
        ("mlir-analyzer.toml", "tblgen = \"./llvm-tblgen-999\"", "no-such-tblgen", "unknown field `tblgen`"),
    ];
    for (file, text, program, cause) in failures {
        let project = Project::new();
        project.write(file, text);
        let (output, complaints) = project.run(&format!("check --tblgen {program} use.mlir use.mlir"));
        assert_eq!((output.as_str(), complaints.matches("warning:").count()), ("", 1), "{complaints}");
        assert!(complaints.contains(cause), "{complaints}");
    }
}

#[test]
fn a_users_op_replaces_ours_with_its_folds() {
    let project = Project::new();
    project.write("paint.td", &records("arith", "addi", "$_self.isF32()"));
    project
        .write("use.mlir", "func.func @f() {\n  %x = arith.constant 1.0 : f32\n  arith.addi %x : f32\n  return\n}\n");
    let (output, complaints) = project.run("opt --canonicalize --tblgen llvm-tblgen-999 use.mlir");
    assert!(output.contains("arith.addi %cst : f32") && complaints.is_empty(), "{output}{complaints}");
}

#[test]
fn an_editor_shows_the_definition_and_follows_a_save() {
    let project = Project::new();
    let (file, mut command) = (project.path("use.mlir"), project.command());
    command.args(["--tblgen", "llvm-tblgen-999"]);
    let mut client = open(command, &file);
    assert_eq!(client.diagnostics(1).unwrap()[0]["code"], "type-constraint");
    let hover = ask(&mut client, "hover", &file, [1, 4]);
    assert!(hover["contents"]["value"].as_str().unwrap().contains(r"Adds \<a\> dot"), "{hover}");
    let definition = ask(&mut client, "definition", &file, [1, 4]);
    assert_eq!(
        (&definition["uri"], &definition["range"]["start"]["line"]),
        (&json!(uri(&project.path("paint.td"))), &json!(6))
    );
    assert!(ask(&mut client, "completion", &file, [1, 9]).to_string().contains("paint.dab"));
    project.write("paint.td", &records("paint", "dab", "$_self.isSignlessInteger(32)"));
    assert_eq!(client.diagnostics(1).unwrap(), [Value::Null; 0]);
    for refresh in ["workspace/inlayHint/refresh", "workspace/semanticTokens/refresh"] {
        client.receive(|message| message["method"] == refresh).unwrap();
    }
}

#[test]
#[ignore = "needs llvm-tblgen and MLIR's headers"]
fn the_real_tblgen_loads_a_dialect() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/dialect").canonicalize().unwrap();
    let (file, cache, mut command) = (folder.join("picture.mlir"), tempfile::tempdir().unwrap(), Command::new(SERVER));
    command.env("XDG_CACHE_HOME", cache.path());
    let mut client = open(command, &file);
    let found = client.diagnostics(1).unwrap();
    assert_eq!(found.len(), 1, "{found:?}");
    assert_eq!((&found[0]["code"], &found[0]["range"]["start"]["line"]), (&json!("type-constraint"), &json!(2)));
    let hover = ask(&mut client, "hover", &file, [1, 12])["contents"]["value"].take();
    let text = "The `shade` runs from 0 to 1. See \\[the palette\\](palette).\n\n```mlir\n%grey = paint.fill";
    assert!(hover.as_str().unwrap().contains(text), "{hover}");
    assert!(ask(&mut client, "hover", &file, [0, 30]).to_string().contains("A grid of pixels"));
    assert_eq!(ask(&mut client, "definition", &file, [0, 30])["uri"], uri(&folder.join("include/paint-types.td")));
}
