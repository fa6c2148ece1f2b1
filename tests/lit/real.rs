//! `test` and `check --opt` with the real `mlir-opt-22`, FileCheck and lit.

use crate::programs::Folder;

const SUM: &str = include_str!("sum.mlir");

/// The suite in a folder whose name a shell would take apart, and in one that it would not.
fn for_each_set_up(check: impl Fn(&Folder, &str, &str)) {
    for name in ["plain", "it's \"a\" $(suite)"] {
        let folder = Folder::new();
        let test = format!("{name}/test/sum.mlir");
        check(&folder, &test, SUM);

        folder.write(&format!("{name}/CMakeLists.txt"), "");
        folder.write(&format!("{name}/test/lit.cfg.py"), include_str!("project/test/lit.cfg.py"));
        folder.write(&format!("{name}/build/test/lit.site.cfg.py"), include_str!("project/build/test/lit.site.cfg.py"));
        check(&folder, &test, &SUM.replace("mlir-opt", "%project_opt"));
    }
}

#[test]
#[ignore = "needs mlir-opt-22, FileCheck and lit"]
fn a_test_is_run_broken_and_repaired() {
    for_each_set_up(|folder, test, text| {
        folder.write(test, text);
        assert_eq!(folder.run(&["test", "--update", test]), (0, format!("passed {test}\n1 passed\n")));
        assert_eq!(folder.read(test), text);

        folder.write(test, text.replace("constant 3", "constant 4"));
        let (status, printed) = folder.run(&["test", test]);
        assert!(
            status == 1 && printed.contains(&format!("{test}:16:16: error:")) && printed.contains("constant 6"),
            "{printed}"
        );
        assert_eq!(
            (folder.run(&["test", &format!("{test}:9")]).0, folder.run(&["test", &format!("{test}:20")]).0),
            (0, 1)
        );

        assert_eq!(folder.run(&["test", "--update", test]).0, 0);
        assert_eq!(folder.run(&["test", test]).0, 0);
        assert_eq!(folder.read(test).split("// -----").next(), text.split("// -----").next());
    });
}

#[test]
#[ignore = "needs mlir-opt-22, FileCheck and lit"]
fn an_update_expects_a_new_error_and_drops_it_again() {
    for_each_set_up(|folder, test, text| {
        folder.write(test, text.replace("%two, %three : i32", "%two, %three : i64"));
        assert_eq!(folder.run(&["test", "--update", &format!("{test}:20")]).0, 0);
        assert!(folder.read(test).contains("// expected-error @+1 {{use of value '%two'"), "{}", folder.read(test));

        folder.write(test, folder.read(test).replace(": i64", ": i32"));
        assert_eq!(folder.run(&["test", "--update", &format!("{test}:20")]).0, 0);
        assert!(
            !folder.read(test).contains("expected-") && folder.read(test).contains("constant 5"),
            "{}",
            folder.read(test)
        );
    });
}

#[test]
#[ignore = "needs mlir-opt-22, FileCheck and lit"]
fn a_new_run_line_gets_its_checks_and_the_others_stay() {
    let folder = Folder::new();
    let text = format!("// RUN: mlir-opt %s -split-input-file | FileCheck %s --check-prefix=PLAIN\n{SUM}");
    folder.write("a.mlir", &text);

    assert_eq!(folder.run(&["test", "--update", "a.mlir"]).0, 0);
    let updated = folder.read("a.mlir");
    let (added, kept): (Vec<&str>, Vec<&str>) = updated.lines().partition(|line| line.starts_with("// PLAIN"));
    assert!(added.concat().contains("arith.addi %[[TWO]], %[[THREE]]"), "{updated}");
    assert_eq!(kept, Vec::from_iter(text.lines()));
}

#[test]
#[ignore = "needs mlir-opt-22, FileCheck and lit"]
fn what_keeps_a_test_from_passing_is_named_and_it_is_left_alone() {
    let folder = Folder::new();

    for (command, status, cause) in [
        ("mlir-opt --no-such-pass %s | FileCheck %s", 1, "no-such-pass"),
        ("missing-opt %s | FileCheck %s", 2, "cannot find `missing-opt`"),
        ("%project_opt %s", 2, "`%project_opt` on line 1 needs the project's lit"),
        ("sleep 1000", 2, "took more than 2 s"),
        ("true\n// XFAIL: *", 1, "marked `XFAIL`"),
        ("false\n// REQUIRES: cuda", 0, "skipped"),
    ] {
        let text = format!("// RUN: {command}\n// CHECK: a\n");
        folder.write("a.mlir", &text);

        let ran = folder.run(&["test", "--update", "--timeout=2", "a.mlir"]);
        assert!(ran.0 == status && ran.1.contains(cause), "{command}: {ran:?}");
        assert_eq!(folder.read("a.mlir"), text);
    }
}

#[test]
#[ignore = "needs mlir-opt-22, FileCheck and lit"]
fn commands_find_the_files_beside_a_test_that_runs_as_a_copy() {
    let folder = Folder::new();
    let text = "// DEFINE: %{opt} = mlir-opt -pass-pipeline=builtin.module(cse)\n// RUN: %{opt} %S/other.mlir > %t && \\\n// RUN: diff -B %t %s.expected\n";
    folder.write("a b/t 1.mlir", text);
    folder.write("a b/other.mlir", "");
    folder.write("a b/t 1.mlir.expected", "module {\n}\n");

    assert_eq!(folder.run(&["test", "a b"]), (0, "passed a b/t 1.mlir\n1 passed\n".into()));
}

#[test]
#[ignore = "needs mlir-opt-22, FileCheck and lit"]
fn the_compilers_error_stands_at_its_op_whatever_the_ops_location() {
    let folder = Folder::new();
    let text = "// A ruler: // -------\nmodule {}\n// -----\nfunc.func @f(%a: i32) {\n  return %a : i32 loc(\"a.py\":1:1)\n}\n";

    for saved in [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        folder.write("a.mlir", saved);
        let (status, printed) = folder.run(&["check", "--format=json", "--opt", "mlir-opt-22", "a.mlir"]);

        let row: serde_json::Value = serde_json::from_str(&printed).unwrap();
        assert_eq!((status, &row["code"], &row["line"], &row["column"]), (1, &"compiler".into(), &5.into(), &3.into()));
    }
}

#[test]
#[ignore = "needs mlir-opt-22, FileCheck and lit"]
fn bytecode_keeps_its_version_and_locations_and_is_checked_as_text() {
    let compiler = toolchain::Compiler::find("mlir-opt-22".as_ref()).unwrap();
    let version_5 = b"ML\xefR\x0b";

    let bytecode = compiler.text_as_bytecode("%a = arith.constant 1 : i32 loc(\"a.py\":1:2)", version_5).unwrap();
    assert!(bytecode.starts_with(version_5));
    assert!(compiler.bytecode_as_text(bytecode.clone()).unwrap().contains("\"a.py\":1:2"));

    let folder = Folder::new();
    folder.write("a.mlirbc", bytecode);
    assert_eq!(folder.run(&["check", "--opt", "mlir-opt-22", "a.mlirbc"]).0, 0);
}
