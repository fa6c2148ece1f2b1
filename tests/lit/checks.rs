//! The checks and expectations that an update writes, given what the programs have printed.

use expect_test::expect;
use filecheck::Test;
use filecheck::update::{CheckUpdate, Output, Produced, with_expectations};
use ide::Document;

/// `failed_lines` count from 1. There is one output for each run of FileCheck.
fn try_update(text: &str, outputs: &[&str], failed_lines: &[usize]) -> Result<String, String> {
    let test = Test::parse(text.into());
    let chunks = Document::new(text).test_outline();
    let output =
        |(invocation, text): (usize, &&str)| Output { invocation, text: (*text).into(), path: "/a/t.mlir".into() };
    let outputs: Vec<Output> = outputs.iter().enumerate().map(output).collect();

    let mut update = CheckUpdate::new(&test, &chunks, &outputs);
    update.widen(&Vec::from_iter(failed_lines.iter().map(|line| line - 1)));
    update.text()
}

fn updated(text: &str, outputs: &[&str], failed_lines: &[usize]) -> String {
    try_update(text, outputs, failed_lines).unwrap()
}

const LOOP: &str = "// RUN: a-opt %s | FileCheck %s

// Sums up.
// expected-remark @below {{kept}}
func.func @sum(%limit: index, %start: f32) -> f32 {
  %one = arith.constant 1 : index
  %total = scf.for %i = %one to %limit step %one iter_args(%so_far = %start) -> (f32) {
    %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %doubled = arith.addf %so_far, %so_far : f32 // CHECK: stale
    scf.yield %doubled : f32
  }
  return %total : f32
}
";

const LOOP_OUTPUT: &str = "#map = affine_map<(d0) -> (d0 + 1)>
module {
  func.func @sum(%arg0: index, %arg1: f32) -> f32 {
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg2 = %c1 to %arg0 step %c1 iter_args(%arg3 = %arg1) -> (f32) {
      %1 = affine.apply #map(%arg2)
      %2 = llvm.fadd %arg3, %arg3 : f32
      scf.yield %2 : f32
    }
    %1 = a.b {text = \"RUN: {{[[ // -----\"} %0 loc(\"/a/t.mlir\":12:3)
    return %1 : f32
  }
}
";

#[test]
fn captures_are_named_after_the_input_and_nothing_depends_on_the_printer() {
    expect![[r#"
        // RUN: a-opt %s | FileCheck %s

        // Sums up.
        // CHECK-DAG:   #[[$MAP:.+]] = affine_map<(d0) -> (d0 + 1)>
        // CHECK-LABEL: func.func @sum(
        // CHECK-SAME:      %[[LIMIT:[^:]+]]: index, %[[START:[^:]+]]: f32) -> f32 {
        // CHECK-NEXT:    %[[ONE:.*]] = arith.constant 1 : index
        // CHECK-NEXT:    %[[TOTAL:.*]] = scf.for %[[I:.*]] = %[[ONE]] to %[[LIMIT]] step %[[ONE]] iter_args(%[[SO_FAR:.*]] = %[[START]]) -> (f32) {
        // CHECK-NEXT:      %[[APPLY:.*]] = affine.apply #[[$MAP]](%[[I]])
        // CHECK-NEXT:      %[[DOUBLED:.*]] = llvm.fadd %[[SO_FAR]], %[[SO_FAR]] : f32
        // CHECK-NEXT:      scf.yield %[[DOUBLED]] : f32
        // CHECK-NEXT:    }
        // CHECK-NEXT:    %[[B:.*]] = a.b {text = "RUN{{:}} {{\{\{\[\[}} // {{-----}}"} %[[TOTAL]] loc("{{.*}}":{{[0-9:]+}})
        // CHECK-NEXT:    return %[[B]] : f32
        // CHECK-NEXT:  }
        // expected-remark @below {{kept}}
        func.func @sum(%limit: index, %start: f32) -> f32 {
          %one = arith.constant 1 : index
          %total = scf.for %i = %one to %limit step %one iter_args(%so_far = %start) -> (f32) {
            %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
            %doubled = arith.addf %so_far, %so_far : f32
            scf.yield %doubled : f32
          }
          return %total : f32
        }
    "#]].assert_eq(&updated(LOOP, &[LOOP_OUTPUT], &[9]));
}

#[test]
fn line_ends_and_the_byte_order_mark_stay() {
    let saved = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    assert_eq!(updated(&saved(LOOP), &[LOOP_OUTPUT], &[9]), saved(&updated(LOOP, &[LOOP_OUTPUT], &[9])));
}

#[test]
fn only_the_function_that_fails_gets_new_checks_where_its_old_ones_were() {
    let text = "// RUN: a-opt %s | FileCheck %s
// CHECK: #[[$ID:.*]] = affine_map<(d0) -> (d0)>
func.func private @good()
// CHECK-LABEL: @good

func.func private @bad() attributes {map = affine_map<(d0) -> (d0)>}
// The map stays.
// CHECK-LABEL: @bad
// CHECK-SAME: stale
// CHECK: @unlabelled
func.func private @unlabelled()
";
    let output = "#map = affine_map<(d0) -> (d0)>\nmodule {\n  func.func private @good()\n  \
                  func.func private @bad() attributes {map = #map}\n  func.func private @unlabelled()\n}\n";
    expect![[r#"
        // RUN: a-opt %s | FileCheck %s
        // CHECK: #[[$ID:.*]] = affine_map<(d0) -> (d0)>
        func.func private @good()
        // CHECK-LABEL: @good

        func.func private @bad() attributes {map = affine_map<(d0) -> (d0)>}
        // The map stays.
        // CHECK-LABEL: func.func private @bad(
        // CHECK-SAME:      ) attributes {map = #[[$ID]]}
        // CHECK-LABEL: func.func private @unlabelled()
        func.func private @unlabelled()
    "#]]
    .assert_eq(&updated(text, &[output], &[9]));
}

const TWO_RUNS: &str = "// RUN: a-opt %s -split-input-file | FileCheck %s --check-prefixes=CHECK,A
// RUN: b-opt %s -split-input-file | FileCheck %s --check-prefixes=CHECK,B
func.func private @same()
// -----
func.func @differs() {
  return
}
";

fn two_chunks(op: &str) -> String {
    format!(
        "module {{\n  func.func private @same()\n}}\n// -----\nmodule {{\n  func.func @differs() {{\n    {op}\n  }}\n}}\n"
    )
}

#[test]
fn runs_share_the_checks_that_they_agree_on() {
    expect![[r#"
        // RUN: a-opt %s -split-input-file | FileCheck %s --check-prefixes=CHECK,A
        // RUN: b-opt %s -split-input-file | FileCheck %s --check-prefixes=CHECK,B
        // CHECK-LABEL: func.func private @same()
        func.func private @same()
        // -----
        // CHECK-LABEL: func.func @differs() {
        // A-NEXT:        a.end
        // A-NEXT:      }
        // B-NEXT:        b.end
        // B-NEXT:      }
        func.func @differs() {
          return
        }
    "#]]
    .assert_eq(&updated(TWO_RUNS, &[&two_chunks("a.end"), &two_chunks("b.end")], &[]));
}

#[test]
fn every_prefix_is_used_even_if_the_runs_agree() {
    let test = Test::parse(updated(TWO_RUNS, &[&two_chunks("a.end"), &two_chunks("a.end")], &[]));

    for prefix in ["CHECK", "A", "B"] {
        assert!(test.directives.iter().any(|directive| test.prefix_of(directive) == prefix), "{}", test.text);
    }
}

#[test]
fn runs_that_differ_need_prefixes_of_their_own() {
    let text = TWO_RUNS.replace(",A", "").replace(",B", "");
    let refusal = try_update(&text, &[&two_chunks("a.end"), &two_chunks("b.end")], &[]).unwrap_err();
    assert!(refusal.contains("no prefix of its own"), "{refusal}");
}

#[test]
fn expectations_follow_the_compiler_and_keep_their_targets() {
    let text = "// expected-note @+3 {{stays}}\n// expected-error @+2 {{old words}}\n// Prose. expected-warning @+1 {{gone}}\n  \
                a.b // expected-remark {{gone}}\n// expected-remark @+1 {{gone}}\nc.d\n";
    let produced = |line, kind: &str, message: &str| Produced { line, kind: kind.into(), message: message.into() };
    let new =
        [produced(3, "error", "new words"), produced(3, "note", "up to RUN: here"), produced(5, "error", "one\ntwo")];

    expect![[r#"
        // expected-note @+4 {{stays}}
        // expected-error @+3 {{new words}}
        // Prose.
          // expected-note @+1 {{up to}}
          a.b
        // expected-error @+1 {{one}}
        c.d
    "#]]
    .assert_eq(&with_expectations(&Test::parse(text.into()), &[1, 2, 3, 4], &new));
}
