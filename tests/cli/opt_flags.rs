//! The flags that `RUN` lines pass to `mlir-opt`.

use crate::{FOLDABLE, run};

const TOP_LEVEL: &str =
    "%one = arith.constant 1 : i8\n%sum = arith.addi %one, %one : i8\n\"other.use\"(%sum) : (i8) -> ()\n";
const EXPECTED: &str = "func.func @f() -> i32 {\n  // expected-error @+1 {{any words}}\n  return %missing : i32\n}\n";

#[test]
fn a_nested_pipeline_runs_only_on_its_anchors() {
    let inner = format!("module @inner {{\n{}}}\n", FOLDABLE.replace("i32", "i64"));

    // With an op whose syntax is unknown, the passes edit the text instead.
    for unknown in ["", "other.op\n"] {
        let text = format!("{unknown}{TOP_LEVEL}{FOLDABLE}{inner}");
        for (pipeline, unfolded) in [
            ("builtin.module(canonicalize)", vec![]),
            ("builtin.module(func.func(cse,canonicalize{test-convergence}))", vec!["i8", "i64"]),
            ("builtin.module(builtin.module(func.func(fold)))", vec!["i8", "i32"]),
            ("builtin.module(any(fold))", vec!["i8"]),
            ("builtin.module()", vec!["i8", "i32", "i64"]),
        ] {
            let ran = run(&format!("opt -pass-pipeline={pipeline}"), &text);
            let sums = ran.output.lines().filter(|line| line.contains("arith.addi"));
            let types: Vec<_> = sums.filter_map(|line| line.split(' ').next_back()).collect();
            assert_eq!((ran.status, types), (0, unfolded), "{pipeline}: {}", ran.errors);
        }
    }
}

#[test]
fn a_pipeline_that_cannot_run_says_why() {
    for (arguments, cause) in [
        ("--pass-pipeline=func.func(cse)", "builtin.module"),
        ("--pass-pipeline=builtin.module(inline)", "no pass `inline`"),
        ("--pass-pipeline=builtin.module(cse", "expected `,` or `)`"),
        ("--pass-pipeline=builtin.module(cse{)", "not closed"),
        ("--pass-pipeline=builtin.module(cse))", "follows"),
        ("--pass-pipeline=builtin.module(cse) --cse", "cannot be used with"),
        ("--pass-pipeline=builtin.module(func.func(arith.addi(cse)))", "isolated"),
    ] {
        let ran = run(&format!("opt {arguments}"), FOLDABLE);
        assert!(ran.status != 0 && ran.errors.contains(cause), "{arguments}: {}", ran.errors);
    }
}

#[test]
fn an_option_that_would_change_the_result_is_never_passed_over() {
    for (call, status, message) in [
        ("opt --canonicalize=test-convergence", 0, ""),
        ("opt --canonicalize=top-down=true", 0, ""),
        ("opt --canonicalize=top-down=0", 0, "warning: `top-down=0`"),
        ("opt --canonicalize=region-simplify=aggressive", 0, "not merged"),
        ("opt --canonicalize=region-simplify=disabled", 2, "cannot honour"),
        ("opt --canonicalize=disable-patterns=Some", 2, "cannot honour"),
        ("opt --cse=top-down", 2, "no option"),
        ("fix --canonicalize=top-down=0 -", 2, "only `opt`"),
    ] {
        let ran = run(call, FOLDABLE);
        assert_eq!((ran.status, ran.errors.is_empty()), (status, message.is_empty()), "{call}: {}", ran.errors);
        assert!(ran.errors.contains(message), "{call}: {}", ran.errors);
    }
}

#[test]
fn switches_take_a_truth_value_and_may_repeat() {
    let plain = run("opt", FOLDABLE).output;
    let switches = "-mlir-disable-threading=true -verify-each -verify-each -verify-roundtrip --mlir-print-op-generic=0";
    assert!(plain.contains("arith.addi"));
    assert_eq!(run(&format!("opt {switches} -"), FOLDABLE).output, plain);
}

#[test]
fn expected_errors_are_verified_by_line() {
    let ran = run("opt -verify-diagnostics -", format!("{EXPECTED}// -----\n{FOLDABLE}"));
    assert!(ran.status == 0 && ran.errors.is_empty() && ran.output.contains("arith.addi"), "{}", ran.errors);

    let ran =
        run("opt -verify-diagnostics", format!("{FOLDABLE}// -----\n// expected-error @+1 {{{{x}}}}\n{FOLDABLE}"));
    assert!(ran.status == 1 && ran.errors.contains("line 9 lacks"), "{}", ran.errors);

    // As in MLIR, what follows an expected error in its chunk does not count.
    let another = "func.func @g() -> i32 {\n  return %other : i32\n}\n";
    assert_eq!(run("opt -verify-diagnostics", format!("{EXPECTED}\n{another}")).status, 0);

    let with_another = format!("{EXPECTED}// -----\n{another}");
    let ran = run("opt -verify-diagnostics", &with_another);
    assert!(ran.status == 1 && ran.errors.contains("%other") && !ran.errors.contains("%missing"), "{}", ran.errors);
    assert_eq!(run("opt -verify-diagnostics=only-expected", &with_another).status, 0);
    assert_eq!(run("opt", EXPECTED).status, 1);
}

#[test]
fn a_custom_marker_takes_the_place_of_the_default() {
    let text = "func.func private @a()\n// -----\nfunc.func private @b()\n=====\nfunc.func private @a()\n";
    let ran = run("opt --split-input-file====== --output-split-marker=//next", text);
    let counts: Vec<_> = ran.output.split("//next").map(|chunk| chunk.matches("func.func").count()).collect();
    assert_eq!(counts, [2, 1], "{}", ran.errors);

    assert!(run("opt --split-input-file=@b", text).errors.contains("line 3"));
}

#[test]
fn local_scope_prints_no_aliases() {
    let text = "\"other.op\"() {map = affine_map<(i) -> (i + 1)>} : () -> ()\n";
    assert!(run("opt", text).output.starts_with("#map = "));
    assert!(run("opt --mlir-print-local-scope", text).output.contains("{map = affine_map<(d0) -> (d0 + 1)>}"));
}

#[test]
fn locations_are_printed_and_follow_a_fold() {
    let text = r#"#net = loc("net.py":1:2)
func.func @f(%a: tuple<i1, i1> loc("a"), %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %four = arith.addi %two, %two : i32 loc(callsite("g"(#net) at #net))
  %sum = arith.muli %b, %four : i32
  return %sum : i32 loc(#later)
} loc(unknown)
#later = loc("end")
"#;
    let inline = run("opt --fold --mlir-print-debuginfo --mlir-print-local-scope", text).output;
    let expected = r#"module {
  func.func @f(%arg0: tuple<i1, i1> loc("a"), %arg1: i32 loc("<stdin>":2:42)) -> i32 {
    %c4_i32 = arith.constant 4 : i32 loc(callsite("g"("net.py":1:2) at "net.py":1:2))
    %0 = arith.muli %arg1, %c4_i32 : i32 loc("<stdin>":5:10)
    return %0 : i32 loc("end")
  } loc(unknown)
} loc("<stdin>":0:0)
"#;
    assert_eq!(inline, expected);

    let aliased = run("opt --fold --mlir-print-debuginfo", text).output;
    assert!(aliased.contains("return %0 : i32 loc(#loc2)") && aliased.contains("#loc2 = loc(\"end\")"), "{aliased}");
    assert_eq!(run("opt --mlir-print-debuginfo --mlir-print-local-scope", aliased).output, expected);
}
