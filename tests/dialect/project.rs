//! A project in a temporary folder, and the script that stands in for `llvm-tblgen`.

use serde_json::{Value, json};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use xtask::Client;

pub const SERVER: &str = env!("CARGO_BIN_EXE_mlir-analyzer");
pub const CONFIG: &str = "mlir-analyzer.toml";

/// It breaks the constraint of [`paint`].
pub const USE: &str = "func.func @f(%n: i32) {\n  paint.dab %n : i32\n  return\n}\n";
pub const IS_F32: &str = "$_self.isF32()";
pub const IS_I32: &str = "$_self.isSignlessInteger(32)";

/// Its arguments are `--dump-json FILE -I FOLDER…`. It looks for the file's own includes where TableGen does, and gives
/// out the comment that starts with `// records`.
const STAND_IN: &str = r#"#!/bin/sh
file=$2
echo "$file" >> "$0.log"
if grep -q broken "$file"; then echo "$file:1:1: error: it is broken" >&2; exit 1; fi
sed -n 's/^include "\(.*\)"/\1/p' "$file" | while read -r name; do
  for folder in . "$@"; do [ -f "$folder/$name" ] && continue 2; done
  echo "$file:1:9: error: could not find include file '$name'" >&2; exit 1
done || exit 1
sed -n 's|^// records ||p' "$file"
"#;

/// A TableGen file with one op. Its operand must meet the C++ condition.
pub fn dialect(dialect: &str, op: &str, condition: &str) -> String {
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

    format!(
        "def The_{dialect} : Dialect {{ let name = \"{dialect}\"; }}\n\
         def {dialect}_{op} : Op<The_{dialect}, \"{op}\">;\n\
         // records {records}\n"
    )
}

pub fn paint() -> String {
    dialect("paint", "dab", IS_F32)
}

pub fn including(name: &str, text: &str) -> String {
    format!("include \"{name}\"\n{text}")
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub output: String,
    pub complaints: String,
}

pub struct Project {
    /// It holds the sources, the stand-in and the cache.
    home: tempfile::TempDir,
    has_real_tblgen: bool,
}

impl Project {
    pub fn empty() -> Project {
        let project = Project { home: tempfile::tempdir().unwrap(), has_real_tblgen: false };
        fs::create_dir(project.path("")).unwrap();

        fs::write(project.stand_in(), STAND_IN).unwrap();
        fs::set_permissions(project.stand_in(), fs::Permissions::from_mode(0o755)).unwrap();
        project
    }

    pub fn with_real_tblgen() -> Project {
        Project { has_real_tblgen: true, ..Project::empty() }
    }

    /// With the dialect `paint` set up, and a file that uses it.
    pub fn new() -> Project {
        let project = Project::empty();
        project.write(CONFIG, "dialects = [\"paint.td\"]\n");
        project.write("paint.td", &paint());
        project.write("use.mlir", USE);
        project
    }

    pub fn stand_in(&self) -> PathBuf {
        self.home.path().join("stand-in")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        dunce::canonicalize(self.home.path()).unwrap().join("sources").join(name)
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}", self.path(name).display())
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();

        // A server that is watching never sees half of the text.
        let draft = self.home.path().join("draft");
        fs::write(&draft, text).unwrap();
        fs::rename(draft, path).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// How often TableGen has been run.
    pub fn runs(&self) -> usize {
        fs::read_to_string(self.stand_in().with_extension("log")).unwrap_or_default().lines().count()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(SERVER);
        command.current_dir(self.path("")).args(arguments.split_whitespace());
        command.env("XDG_CACHE_HOME", self.home.path().join("cache")).env("HOME", self.home.path());

        if !self.has_real_tblgen && !arguments.contains("--tblgen") {
            command.arg("--tblgen").arg(self.stand_in());
        }
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        let ran = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();

        Ran { status: ran.status.code().unwrap(), output: text(ran.stdout), complaints: text(ran.stderr) }
    }

    /// The exit status of `check`, and each diagnostic as `FILE:LINE SEVERITY CODE`.
    pub fn check(&self, arguments: &str) -> (i32, Vec<String>) {
        let ran = self.run(&format!("check --format json {arguments}"));
        assert_eq!(ran.complaints, "");

        let brief = |line: &str| {
            let row: Value = serde_json::from_str(line).unwrap();
            format!("{}:{} {} {}", row["file"], row["line"], row["severity"], row["code"]).replace('"', "")
        };
        (ran.status, ran.output.lines().map(brief).collect())
    }

    #[track_caller]
    pub fn assert_check(&self, arguments: &str, status: i32, diagnostics: &[&str]) {
        let (found_status, found) = self.check(arguments);
        assert_eq!(found, diagnostics);
        assert_eq!(found_status, status);
    }

    /// Starts a server for the project's folder, and opens the file as version 1.
    pub fn open(&self, name: &str) -> Client {
        self.open_with(name, json!({}), json!({}))
    }

    pub fn open_with(&self, name: &str, file_watching: Value, settings: Value) -> Client {
        let refreshes = json!({"refreshSupport": true});
        let capabilities = json!({
            "textDocument": {"hover": {"contentFormat": ["markdown"]}},
            "workspace": {"inlayHint": refreshes, "semanticTokens": refreshes, "didChangeWatchedFiles": file_watching},
        });
        let params = json!({"capabilities": capabilities, "rootUri": self.uri(""), "initializationOptions": settings});
        let mut client = Client::initialize(self.command(""), params).unwrap();

        let document = json!({"uri": self.uri(name), "languageId": "mlir", "version": 1, "text": self.read(name)});
        client.notify("textDocument/didOpen", json!({"textDocument": document})).unwrap();
        client
    }

    pub fn ask(&self, client: &mut Client, method: &str, name: &str, [line, character]: [u32; 2]) -> Value {
        let position = json!({"line": line, "character": character});
        let place = json!({"textDocument": {"uri": self.uri(name)}, "position": position});
        client.request(&format!("textDocument/{method}"), place).unwrap()
    }

    /// Waits until the diagnostics of the file have just these codes, and gives them.
    pub fn await_codes(&self, client: &mut Client, name: &str, codes: &[&str]) -> Vec<Value> {
        let uri = self.uri(name);
        let is_of_file = |message: &Value| {
            message["method"] == "textDocument/publishDiagnostics" && message["params"]["uri"] == uri.as_str()
        };

        loop {
            let found = client.receive(is_of_file).unwrap()["params"]["diagnostics"].take();
            let found: Vec<Value> = serde_json::from_value(found).unwrap();
            if found.iter().map(|diagnostic| &diagnostic["code"]).eq(codes) {
                return found;
            }
        }
    }
}

/// A file of the small dialect in this folder.
pub fn fixture(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/dialect").join(name)).unwrap()
}
