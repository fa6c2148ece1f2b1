//! The verdict of the user's compiler, with shell scripts that stand in for it.

use crate::programs::Folder;
use ide::{ChunkVerdict, CompilerMessage, Document, HintKind};
use serde_json::{Value, json};
use std::time::Duration;
use toolchain::Compiler;
use xtask::Client;

const ACCEPTING: &str = r#"echo '"builtin.module"() ({}) : () -> ()'"#;
const INVALID: &str = "func.func @f() -> i32 {\n  return %gone : i32\n}\n";

fn codes(document: &Document) -> Vec<String> {
    let row = |found: &ide::Diagnostic| {
        format!("{} {} {}", found.severity.name(), found.code.name(), &document.text()[found.range.clone()])
    };
    document.diagnostics().iter().map(row).collect()
}

fn refusal(text: &str, needle: &str, words: &str) -> ChunkVerdict {
    let message = CompilerMessage {
        offset: text.find(needle).unwrap(),
        kind: "error".into(),
        text: words.into(),
        notes: Vec::new(),
    };
    ChunkVerdict { messages: vec![message], ..ChunkVerdict::default() }
}

#[test]
fn an_accepted_chunk_loses_our_errors_and_a_refused_one_has_the_compilers_words() {
    let folder = Folder::new();
    folder.write("a.mlir", format!("{INVALID}// -----\n{INVALID}"));
    let complaints = "echo '<stdin>:6:10: error: its words' >&2; echo '<stdin>:5:1: note: its note' >&2; exit 1";
    folder.program("x-opt", &format!("{ACCEPTING}; echo '// -----'; {complaints}"));

    let (status, printed) = folder.run(&["check", "--opt", "./x-opt", "a.mlir"]);
    assert_eq!((status, printed.matches("error[").count()), (1, 1), "{printed}");
    assert!(
        printed.contains("error[compiler]: its words\n --> a.mlir:6:10") && printed.contains("its note"),
        "{printed}"
    );
}

#[test]
fn a_compiler_that_fails_gives_one_message_and_our_own_errors_stay() {
    let folder = Folder::new();
    folder.write("a.mlir", INVALID);
    folder.program("crashing", "echo 'Assertion failed' >&2; kill -ABRT $$");
    folder.program("silent", "exit 0");
    folder.program("other", "echo 'no such flag' >&2; exit 1");

    for (program, cause) in [
        ("./missing", "cannot find"),
        ("./crashing", "crashed"),
        ("./silent", "does not print IR"),
        ("./other", "no such flag"),
    ] {
        let (status, printed) = folder.run(&["check", "--opt", program, "a.mlir"]);
        assert_eq!((status, printed.matches(cause).count()), (2, 1), "{printed}");
        assert!(printed.contains("error[undefined-value]"), "{printed}");
    }
}

#[test]
fn a_crash_costs_only_its_own_chunk_and_a_hang_is_ended() {
    let folder = Folder::new();
    let text = "a\n// -----\nboom\n";
    let judge = |compiler: Compiler| compiler.judge(text, Document::new(text).chunk_ranges(), false);

    let crashing = folder.program("crashing", &format!("grep -q boom && kill -SEGV $$; {ACCEPTING}"));
    let judgement = judge(Compiler::find(&crashing).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(judgement.chunks.iter().map(|chunk| chunk.is_accepted)), [true, false]);
    assert!(judgement.crash.unwrap().to_string().starts_with("on the chunk at line 2"));

    let hanging = Compiler::find(&folder.program("hanging", "sleep 1000")).unwrap();
    let failure = judge(Compiler { time_limit: Duration::ZERO, ..hanging }).err().unwrap();
    assert!(failure.to_string().contains("took more than"), "{failure}");
}

#[test]
fn an_edit_drops_the_messages_of_its_chunk_and_moves_the_others() {
    let text = format!("{INVALID}// -----\n{}", INVALID.replace("gone", "lost"));
    let mut document = Document::new(&text);
    document.set_verdict("x-opt", vec![refusal(&text, "%gone", "a"), refusal(&text, "%lost", "b")]);
    assert_eq!(codes(&document), ["error compiler %gone", "error compiler %lost"]);

    document.edit(0..0, "// A comment.\n");
    assert_eq!(codes(&document), ["error undefined-value %gone", "error compiler %lost"]);
}

#[test]
fn our_error_stays_withdrawn_until_its_own_line_is_edited() {
    let mut document = Document::new(INVALID);
    document.set_verdict("x-opt", vec![ChunkVerdict { is_accepted: true, ..ChunkVerdict::default() }]);

    document.edit(0..0, "// A comment.\n");
    assert!(codes(&document).is_empty());

    let line_end = document.text().find(" : i32\n").unwrap();
    document.edit(line_end..line_end, "x");
    assert_eq!(codes(&document), ["error undefined-value %gonex"]);
}

#[test]
fn a_dialect_that_only_the_compiler_lacks_is_no_error() {
    let text = "%a = stablehlo.constant dense<1> : tensor<i32>\n";
    let mut document = Document::new(text);
    document.set_verdict("x-opt", vec![refusal(text, "stablehlo", "Dialect `stablehlo' not found for custom op")]);

    assert!(codes(&document).contains(&"warning compiler stablehlo.constant".into()), "{:?}", codes(&document));
}

#[test]
fn a_fix_expects_the_message_and_the_error_is_then_a_hint() {
    let judged = |text: &str| {
        let mut document = Document::new(text);
        document.set_verdict("x-opt", vec![refusal(text, "%gone", "its words")]);
        document
    };

    let cursor = INVALID.find("%gone").unwrap();
    let fix =
        judged(INVALID).actions(cursor..cursor).into_iter().find(|action| action.title.contains("expected-error"));
    let fixed = ide::apply_edits(INVALID, &fix.unwrap().edits.unwrap());

    assert_eq!(fixed, INVALID.replace("  return", "  // expected-error @+1 {{its words}}\n  return"));
    assert_eq!(codes(&judged(&fixed)), ["hint compiler %gone"]);
}

#[test]
fn the_generic_print_gives_the_types_that_we_cannot_read() {
    let folder = Folder::new();
    let text = "%pair:2 = zed.make 3 loc(\"a.py\":1:1)\nzed.use %pair#1\n";

    // It prints a place in the text only if the op has no location of its own.
    let print = r#"echo "%0:2 = \"zed.make\"() : () -> (!zed.a, !zed.b<1, 2>) loc($place)""#;
    let program =
        folder.program("x-opt", &format!(r#"place='"<stdin>":1:11'; grep -q a.py && place='"a.py":1:1'; {print}"#));

    let mut document = Document::new(text);
    let judgement = Compiler::find(&program).unwrap().judge(text, document.chunk_ranges(), document.has_unread_types());
    document.set_verdict("x-opt", judgement.unwrap().chunks);

    assert!(document.hover(text.rfind("pair").unwrap()).unwrap().markdown.contains("%pair#1: !zed.b<1, 2>"));
    assert_eq!(document.hints(0..text.len(), &[HintKind::Dims])[0].text, ": !zed.a, !zed.b<1, 2>");
}

#[test]
fn a_workspace_runs_its_compiler_only_after_a_yes_to_its_full_path() {
    let folder = Folder::new();
    let mark = folder.path("ran");
    let program = folder.program("build/bin/x-opt", &format!("touch '{}'; {ACCEPTING}", mark.display()));
    let text = format!("// RUN: x-opt %s\n{INVALID}");
    let uri = format!("file://{}", folder.write("a.mlir", &text).display());

    let open = || {
        let root = format!("file://{}", folder.path("").display());
        let params = json!({"capabilities": {"window": {"showMessage": {}}}, "rootUri": root});
        let mut client = Client::initialize(folder.command(), params).unwrap();
        client
            .notify(
                "textDocument/didOpen",
                json!({"textDocument": {"uri": uri, "languageId": "mlir", "version": 1, "text": text}}),
            )
            .unwrap();
        client
    };
    let answer = |client: &mut Client, title: &str| {
        let question = client.receive(|message| message["method"] == "window/showMessageRequest").unwrap();
        assert!(question["params"]["message"].as_str().unwrap().contains(program.to_str().unwrap()));
        client.answer(&question, json!({"title": title})).unwrap();
    };
    let is_cleared = |message: &Value| message["params"]["diagnostics"] == json!([]);

    let mut declining = open();
    answer(&mut declining, "Not Now");
    declining.notify("textDocument/didSave", json!({"textDocument": {"uri": uri}})).unwrap();
    let passes = declining.request("mlir/passes", json!({"textDocument": {"uri": uri}})).unwrap();
    assert!(passes["program"].is_null() && !mark.exists());

    let mut accepting = open();
    answer(&mut accepting, "Always");
    accepting.receive(is_cleared).unwrap();
    assert!(mark.exists());

    // The answer holds for the next server too.
    open().receive(is_cleared).unwrap();
}

#[test]
fn a_relative_setting_cannot_let_the_workspace_supply_the_compiler() {
    let folder = Folder::new();
    folder.program("build/x-opt", &format!("touch '{}'", folder.path("ran").display()));

    let params = json!({"capabilities": {}, "initializationOptions": {"opt": {"path": "build/x-opt"}}});
    let mut client = Client::initialize(folder.command(), params).unwrap();
    let document = json!({"uri": "untitled:a", "languageId": "mlir", "version": 1, "text": INVALID});
    client.notify("textDocument/didOpen", json!({"textDocument": document})).unwrap();

    let shown = client.receive(|message| message["method"] == "window/showMessage").unwrap();
    assert!(shown["params"]["message"].as_str().unwrap().contains("absolute path") && !folder.path("ran").exists());
}
