//! What `check` offers to continuous integration.

use super::{run, run_in};
use serde_json::{Value, json};

/// A warning on line 3, and a hint on line 4.
const DOUBTFUL: &str = "\
func.func @f(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %quotient = arith.divsi %a, %zero : i32
  %spare = arith.addi %a, %a : i32
  return %quotient : i32
}
";
const MISMATCH: &str = "func.func @f(%a: i32) -> i64 {\n  return %a : i64\n}\n";

/// The line and code of each diagnostic.
fn found(flags: &str, text: &str) -> Vec<String> {
    let ran = run(&format!("check {flags}--format json -"), text);
    let rows = ran.output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    rows.map(|row| format!("{} {}", row["line"], row["code"].as_str().unwrap())).collect()
}

#[test]
fn a_level_hides_what_is_milder_unless_that_is_denied() {
    assert_eq!(found("", DOUBTFUL), ["3 division-by-zero", "4 unused"]);
    assert_eq!(found("--level warning ", DOUBTFUL), ["3 division-by-zero"]);
    assert_eq!(found("--level error ", DOUBTFUL), [""; 0]);
    assert_eq!(found("--level error --deny warnings ", DOUBTFUL), ["3 division-by-zero"]);
}

#[test]
fn denied_warnings_fail_and_hints_do_not() {
    assert_eq!(run("check -", DOUBTFUL).status, 0);
    assert_eq!(run("check --deny warnings -", DOUBTFUL).status, 1);
    assert_eq!(run("check --deny warnings -", DOUBTFUL.replace("constant 0", "constant 2")).status, 0);
}

#[test]
fn the_count_goes_to_standard_error_and_never_among_json() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a.mlir", DOUBTFUL), ("b.mlir", DOUBTFUL), ("c.mlir", MISMATCH)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }

    for (call, count) in [
        ("check .", "checked 3 files: 1 error, 2 warnings, 2 hints\n"),
        ("check --format github --level error a.mlir", "checked 1 file: no findings (2 hidden by --level)\n"),
        ("check --format json .", ""),
        ("check --format sarif .", ""),
    ] {
        assert_eq!(run_in(folder.path(), call, b"").errors, count);
    }
}

#[test]
fn an_annotation_escapes_its_path_and_message() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a,b.mlir"), "func.func @f() -> i32 {\n  return %x : i32\n}\n").unwrap();

    let ran = run_in(folder.path(), "check --format github .", b"");
    let (properties, message) = ran.output.strip_prefix("::error ").unwrap().split_once("::").unwrap();
    assert_eq!(
        properties,
        "title=mlir-analyzer (undefined-value),file=a%2Cb.mlir,line=2,endLine=2,col=10,endColumn=12"
    );
    assert!(message.starts_with("a,b.mlir:2:10: ") && message.contains("%25x"), "{message}");
}

#[test]
fn a_sarif_log_has_each_result_with_its_rule_and_tells_of_unread_files() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a #1.mlir"), MISMATCH).unwrap();
    let log = |paths: &str| {
        let ran = run_in(folder.path(), &format!("check --format sarif {paths}"), b"");
        (ran.status, serde_json::from_str::<Value>(&ran.output).unwrap()["runs"][0].take())
    };

    let (status, run) = log(".");
    let result = &run["results"][0];
    let region = json!({"startLine": 2, "startColumn": 10, "endLine": 2, "endColumn": 12});
    assert_eq!((status, &result["ruleId"], &result["level"]), (1, &json!("type-mismatch"), &json!("error")));
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({"artifactLocation": {"uri": "a%20%231.mlir"}, "region": region})
    );
    assert_eq!(result["relatedLocations"][0]["physicalLocation"]["region"]["startLine"], 1);
    assert_eq!(run["tool"]["driver"]["rules"][0]["id"], "type-mismatch");
    assert_eq!(run["invocations"][0]["executionSuccessful"], true);

    let (status, run) = log("missing.mlir");
    assert_eq!(
        (status, &run["results"], &run["invocations"][0]["executionSuccessful"]),
        (2, &json!([]), &json!(false))
    );
}

#[test]
fn a_comment_silences_its_codes_on_its_op_alone() {
    let text = r#"// mlir-analyzer: ignore[unused]
func.func @f(%a: i32) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %a : i32 // mlir-analyzer: ignore[unused] kept for the test
  %2 = arith.addi %a, %a : i32
  // mlir-analyzer: ignore[leak, unused]

  // Another comment.
  %3 = arith.addi %a, %a : i32
  %4 = arith.addi %a,
    %a : i32 // mlir-analyzer: ignore[unused]
  %5 = arith.addi %a, %a : i32 // mlir-analyzer: ignore[leak, unsued]
  %6 = arith.addi %a, %a {note = "// mlir-analyzer: ignore[unused]"} : i32
  return
}
// -----
#alias = #missing // mlir-analyzer: ignore[undefined-alias]
#other = #missing
"#;

    for saved in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        assert_eq!(found("", &saved), ["3 unused", "5 unused", "12 unused", "13 unused", "18 undefined-alias"]);
    }
}

#[test]
fn a_silenced_error_passes_check_but_is_never_rewritten() {
    let text = MISMATCH.replace(": i64\n", ": i64 // mlir-analyzer: ignore[type-mismatch]\n");

    assert_eq!(run("check -", &text).status, 0);
    assert_eq!(run("opt --canonicalize -", &text).status, 1);
    assert_eq!(run("fix --canonicalize -", &text).status, 1);
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = run(&format!("completions {shell}"), "").output;
        assert!(["mlir-analyzer", "check", "deny", "canonicalize"].iter().all(|word| script.contains(word)), "{shell}");
    }
}
