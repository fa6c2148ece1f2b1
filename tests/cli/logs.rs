//! `log` and `diff`, and what `check` and `fmt` make of a log.

use super::{run, run_in};
use expect_test::expect;
use serde_json::Value;
use std::path::Path;

const LOG: &str = include_str!("../reading/passes.log");

fn line_of(text: &str, needle: &str) -> usize {
    text.lines().position(|line| line.contains(needle)).unwrap() + 1
}

fn changed_lines(diff: &str) -> Vec<&str> {
    diff.lines().skip(2).filter(|line| line.starts_with(['+', '-'])).collect()
}

fn dump(pass: &str, ir: &str) -> String {
    format!("// -----// IR Dump After {pass} ({pass}) //----- //\n{ir}\n\n")
}

fn write(folder: &Path, name: &str, text: &str) {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

#[test]
fn each_dump_is_compared_with_the_last_state_of_its_code() {
    let listed = run("log -", LOG).output;
    expect![[r#"
        1  After Tidy (tidy)      @helper   2 ops  first dump
        2  After Tidy (tidy)      @main     5 ops  first dump
        3  After Idle (idle)      module    9 ops  +1 func.func
        4  After Grow (grow)      module   10 ops  +1 arith.negf
        5  After Idle (idle)      @helper   2 ops  unchanged
        6  After Lower (lower)    @main     5 ops  -1 arith.mulf, -1 arith.negf, +1 llvm.fmul
        7  After Finish (finish)  @main     5 ops  FAILED, unchanged
    "#]]
    .assert_eq(&listed);

    assert_eq!(run("log -", format!("\u{feff}{}", LOG.replace('\n', "\r\n"))).output, listed);
    assert_eq!(run("log -", [b"\xff\xfe\n", LOG.as_bytes()].concat()).output, listed);

    let last: Value = serde_json::from_str(run("log --format json -", LOG).output.lines().last().unwrap()).unwrap();
    expect![[r#"{"change":"unchanged","dump":7,"failed":true,"file":"<stdin>","line":64,"opChanges":{},"ops":5,"pass":"finish","subject":"@main","title":"After Finish (finish)"}"#]].assert_eq(&last.to_string());
}

#[test]
fn only_the_failed_pass_is_reported_and_nothing_is_formatted() {
    let checked = run("check --format json -", LOG);
    let shown: Vec<&str> = checked.output.lines().filter(|line| !line.contains("\"hint\"")).collect();
    assert!(checked.status == 0 && shown.len() == 1 && shown[0].contains("failed-pass"), "{}", checked.output);

    let untidy = LOG.replace("  return", "     return");
    assert_eq!(run("fmt -", &untidy).output, untidy);
}

#[test]
fn a_dump_of_a_module_still_has_to_define_its_symbols() {
    let ran = run("check -", LOG.replace("  func.func private @outside(f32) -> f32\n", ""));
    assert_eq!(ran.output.matches("error[undefined-symbol]").count(), 2, "{}", ran.output);
}

#[test]
fn only_a_dump_may_elide_the_elements_that_an_op_needs() {
    let elided = r#"func.func @f() -> !shape.shape {
  %0 = "shape.const_shape"() <{shape = dense_resource<__elided__> : tensor<3xindex>}> : () -> !shape.shape
  return %0 : !shape.shape
}"#;

    assert_eq!(run("check -", dump("Tidy", elided)).output, "");
    assert!(run("check -", elided).output.contains("invalid-attribute"));
}

#[test]
fn a_nested_op_needs_no_parent_in_its_dump() {
    let kernel = "gpu.func @kernel() kernel {\n  gpu.return\n}";

    assert_eq!(run("check -", kernel).status, 1);
    assert_eq!(run("check -", dump("tidy", kernel)).status, 0);
}

#[test]
fn one_new_op_is_one_changed_line() {
    let ran = run("diff - 4", LOG);
    assert_eq!((ran.status, changed_lines(&ran.output)), (1, vec!["+    %0 = arith.negf %arg0 : f32"]));

    let idle = run("diff - 5", LOG);
    assert_eq!((idle.status, idle.output.as_str()), (0, ""));

    // The function's dump is compared with that function alone.
    assert_eq!(changed_lines(&run("diff - 2 4", LOG).output), ["+  %0 = arith.negf %arg0 : f32"]);
}

#[test]
fn two_files_differ_in_what_they_compute() {
    let folder = tempfile::tempdir().unwrap();
    let weights = |digit: &str| format!("dense<\"0x{}\"> : tensor<100xf32>", digit.repeat(799) + "0");
    let old = format!(
        "!pair = tuple<f32, f32>\nfunc.func @f(%a: f32, %b: f32, %p: !pair) -> f32 {{\n  %w = arith.constant {}\n  \
         cf.br ^next // A note.\n^next:\n  %d = arith.subf %a,%b : f32 loc(\"a.py\":1:1)\n  return %d : f32\n}}\n",
        weights("1")
    );
    let new = format!(
        "func.func @f(%b: f32, %a: f32, %0: tuple<f32, f32>) -> f32 {{\n  %1 = arith.constant {}\n  \
         cf.br ^bb1\n^bb1:\n  %2 = arith.subf %b, %a : f32\n  return %2 : f32\n}}\n",
        weights("1")
    );
    write(folder.path(), "old.mlir", &old);
    let changes = |new: &str| run_in(folder.path(), "diff old.mlir -", new.as_bytes()).output;

    assert_eq!(changes(&new), "");
    assert_eq!(
        changed_lines(&changes(&new.replace("%b, %a :", "%a, %b :"))),
        ["-  %2 = arith.subf %b, %a : f32", "+  %2 = arith.subf %a, %b : f32"]
    );
    assert_eq!(changed_lines(&changes(&new.replace(&weights("1"), &weights("2")))).len(), 2);
}

#[test]
fn an_op_without_a_location_is_followed_by_comparing_dumps() {
    let steps = run(&format!("log - --follow {}", line_of(LOG, "%2 = arith.mulf")), LOG).output;
    expect![[r#"
        2  After Tidy (tidy)    is first shown  <stdin>:12  %1 = arith.mulf %0, %0 : f32
        6  After Lower (lower)  changes         <stdin>:58  %1 = llvm.fmul %0, %0 : f32
    "#]]
    .assert_eq(&steps);

    expect![[r#"
        4  After Grow (grow)    appears  <stdin>:40  %0 = arith.negf %arg0 : f32
        6  After Lower (lower)  is gone  <stdin>:55  %0 = arith.negf %arg0 : f32
    "#]]
    .assert_eq(&run("log - --follow arith.negf", LOG).output);
    expect![[r#"
        3  After Idle (idle)  appears  <stdin>:29  func.func private @outside(f32) -> f32
    "#]]
    .assert_eq(&run("log - --follow @outside", LOG).output);
}

#[test]
fn an_op_with_a_location_is_followed_into_other_ops_and_functions() {
    let module = |callee: &str, caller: &str| {
        format!(
            "module {{\n  func.func @g(%x: f32) {{\n{callee}    return\n  }}\n  func.func @f(%x: f32) {{\n{caller}    \
             return\n  }}\n}}\n#square = loc(\"a.py\":3:1)"
        )
    };
    let inlined = "    %0 = math.log %x : f32 loc(callsite(#square at \"a.py\":9:1))\n    \
                   %1 = math.exp %0 : f32 loc(fused[\"b.py\":1:1, #square])\n    \
                   %2 = math.sin %0 : f32 loc(\"a.py\":3:11)\n";
    let log = dump("first", &module("    %0 = arith.mulf %x, %x : f32 loc(#square)\n", ""))
        + &dump("inline", &module("", inlined));
    let log =
        log.replace("\n#square = loc(\"a.py\":3:1)", "").replace("module {", "#square = loc(\"a.py\":3:1)\nmodule {");

    let steps = run(&format!("log - --follow {}", line_of(&log, "arith.mulf")), &log).output;
    assert!(steps.lines().nth(1).unwrap().contains("becomes 2 ops"), "{steps}");
}

#[test]
fn the_first_error_is_the_compilers_or_ours() {
    let ran = run("log - --first-error", LOG);
    assert_eq!(ran.status, 1);
    expect![[r#"
        7  After Finish (finish)
        <stdin>:63: net.mlir:12:8: error: cannot lower the call
    "#]]
    .assert_eq(&ran.output);

    let ours = run("log - --first-error", LOG.replace("llvm.fmul %0, %0", "llvm.fmul %0, %7")).output;
    assert!(ours.starts_with("6  After Lower") && ours.contains("%7"), "{ours}");

    assert_eq!(run("log - --first-error", &LOG[..LOG.find("net.mlir:12").unwrap()]).status, 0);
}

#[test]
fn an_extracted_dump_has_no_messages_and_no_errors() {
    let extracted = run("log - --extract 6", LOG).output;

    assert!(extracted.starts_with("// -----// IR Dump After Lower") && extracted.ends_with("f32\n}\n"), "{extracted}");
    assert_eq!(run("check -", extracted).status, 0);
}

#[test]
fn a_tree_of_dumps_is_read_in_the_order_of_its_counters() {
    let folder = tempfile::tempdir().unwrap();
    let function = "func.func @f() {\n  return\n}";
    let module = "module {\n  func.func @f() {\n    return\n  }\n}";

    write(folder.path(), "builtin_module_m/10_last.mlir", &dump("last", module));
    write(folder.path(), "builtin_module_m/2_first.mlir", &dump("first", module));
    write(folder.path(), "builtin_module_m/func_func_f/2_0_inner.mlir", &dump("inner", function));

    for (inside, path) in [("", "."), ("builtin_module_m/func_func_f", "2_0_inner.mlir")] {
        let listed = run_in(&folder.path().join(inside), &format!("log {path}"), b"").output;
        expect![[r#"
            1  After first (first)  module  3 ops  first dump
            2  After inner (inner)  @f      2 ops  unchanged
            3  After last (last)    module  3 ops  unchanged
        "#]]
        .assert_eq(&listed);
    }
}

#[test]
fn nested_parts_of_one_name_are_told_apart() {
    let indented = |text: &str| text.lines().map(|line| format!("  {line}\n")).collect::<String>();
    let function = |name: &str| format!("func.func @{name}() {{\n  return\n}}");
    let inner = |name: &str, first: &str| format!("module {{\n{first}{}}}", indented(&function(name)));
    let outer = |first: &str| {
        let export = "other.export @a {\n  other.end\n}";
        let parts = [inner("a", first).as_str(), &inner("b", ""), export].map(indented).concat();
        format!("module {{\n{parts}}}")
    };

    let declaration = "  func.func private @new()\n";
    let dumps = [outer(""), function("a"), inner("a", declaration), inner("b", ""), outer(declaration)];
    let listed = run("log -", dumps.map(|ir| dump("p", &ir)).concat()).output;

    let changes: Vec<&str> = listed.lines().filter_map(|line| line.rsplit("  ").next()).collect();
    assert_eq!(changes, ["first dump", "unchanged", "+1 func.func", "unchanged", "unchanged"]);
}

#[test]
fn how_an_op_is_printed_alone_is_no_change() {
    let function = |layout: &str| {
        format!("func.func @f() {{\n  %0:2 = other.assume layout({layout})\n    %1<umin = 0>,\n  return\n}}")
    };
    let nested = function("#layout").replace('\n', "\n  ");
    let log =
        dump("p", &format!("#layout = #other.layout<4>\nmodule {{\n  {nested}\n}}")) + &dump("q", &function("<4>"));

    for log in [log.replace("(<4>)", "(#other.layout<4>)"), log] {
        assert!(run("log -", &log).output.ends_with("3 ops  unchanged\n"));
        assert_eq!(run("diff - 2", &log).output, "");
    }
}

#[test]
fn what_cannot_be_done_is_named() {
    for (arguments, input, complaint) in [
        ("log -", "module {}", "holds no dumps"),
        ("log missing.log", "", "cannot read missing.log"),
        ("log - --extract 8", LOG, "there is no dump 8; the log has 7 dumps"),
        ("diff - 0", LOG, "there is no dump 0"),
        ("log - --follow 2", LOG, "line 2 is in no dump"),
        ("log - --follow 4", LOG, "there is no op on line 4"),
        ("log - --follow @nothing", LOG, "no dump has `@nothing`"),
    ] {
        let ran = run(arguments, input);
        assert!(ran.status == 2 && ran.errors.contains(complaint), "{arguments}: {}", ran.errors);
    }
}

#[test]
fn fmt_leaves_what_mlir_prints() {
    let printed = "\
module {
  func.func @f(%arg0: memref<4xf32>, %arg1: memref<f32>) {
    %0 = memref.reinterpret_cast %arg0 to offset: [0], sizes: [4], strides: [1] : memref<4xf32> to memref<4xf32>
    %cst = arith.constant dense<(1.0,2.0)> : tensor<complex<f32>>
    linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%0 : memref<4xf32>) outs(%0 : memref<4xf32>)
    linalg.reduce ins(%0 : memref<4xf32>) outs(%arg1 : memref<f32>) dimensions = [0]
      (%in: f32, %init: f32) {
        %1 = arith.addf %in, %init fastmath<nnan,ninf> : f32
        linalg.yield %1 : f32
      }
    return
  }
}
";
    let with_stray_spaces = printed.replace("dimensions = [0]", "dimensions =  [0] ");
    assert_eq!(run("fmt -", &with_stray_spaces).output, with_stray_spaces);

    // A comment shows that a person has written it.
    assert_eq!(run("fmt -", format!("// Mine.\n{with_stray_spaces}")).output, format!("// Mine.\n{printed}"));
}
