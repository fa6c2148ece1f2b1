//! Which dialects a file gets, and what happens when one does not load.

use crate::project::{CONFIG, IS_F32, IS_I32, Project, USE, dialect, including, paint};
use std::fs;

const MISUSE: &str = "use.mlir:2 error type-constraint";

#[test]
fn a_dialect_is_cached_until_an_included_file_changes() {
    let project = Project::new();
    project.write("paint.td", &including("shared part.td", &paint()));

    for runs in [1, 1, 2] {
        project.write("shared part.td", &runs.to_string());
        project.assert_check("use.mlir", 1, &[MISUSE]);
        assert_eq!(project.runs(), runs);
    }
}

#[test]
fn the_command_line_names_dialects_too() {
    let project = Project::new();
    fs::remove_file(project.path(CONFIG)).unwrap();

    project.assert_check("use.mlir", 0, &[]);
    assert!(project.run("opt use.mlir --dialect paint.td -I .").complaints.contains("type-constraint"));
}

#[test]
fn each_file_has_the_dialects_of_its_own_project() {
    let project = Project::new();
    project.write("inner/mlir-analyzer.toml", "");
    project.write("inner/use.mlir", USE);

    project.assert_check("use.mlir inner", 1, &[MISUSE]);
}

#[test]
fn a_users_op_replaces_ours_with_its_folds() {
    let project = Project::new();
    project.write("paint.td", &dialect("arith", "addi", IS_F32));
    project
        .write("use.mlir", "func.func @f() {\n  %x = arith.constant 1.0 : f32\n  arith.addi %x : f32\n  return\n}\n");

    let ran = project.run("opt --canonicalize use.mlir");
    assert!(ran.output.contains("arith.addi %cst : f32") && ran.complaints.is_empty(), "{ran:?}");
}

#[test]
fn a_failure_is_one_error_of_check_and_one_warning_of_the_other_commands() {
    let failures = [
        ("paint.td", "broken", "", "paint.td:1 error dialect-load", "it is broken"),
        ("paint.td", "no records", "", "paint.td:1 error dialect-load", "gave no records"),
        ("paint.td", "", "--tblgen no-such", "mlir-analyzer.toml:1 error dialect-load", "cannot find `no-such`"),
        (CONFIG, "\ndialects = ['pant.td']", "", "mlir-analyzer.toml:2 error configuration", "`pant.td` names no file"),
        (CONFIG, "tblgen = './evil'", "", "mlir-analyzer.toml:1 error configuration", "unknown field `tblgen`"),
    ];

    for (file, text, flags, diagnostic, cause) in failures {
        let project = Project::new();
        project.write(file, text);
        project.assert_check(&format!("{flags} use.mlir use.mlir"), 1, &[diagnostic]);
        assert!(project.run(&format!("check {flags} use.mlir")).output.contains(cause));

        for command in ["opt", "fmt", "fix --cse"] {
            let ran = project.run(&format!("{command} {flags} use.mlir"));
            assert!(ran.status == 0 && ran.complaints.matches(cause).count() == 1, "{ran:?}");
        }
    }
}

#[test]
fn a_listed_file_that_defines_nothing_is_only_a_warning() {
    let project = Project::new();
    project.write("paint.td", "// records {}");

    project.assert_check("use.mlir", 0, &["paint.td:1 warning dialect-load"]);
}

#[test]
fn a_folder_without_mlir_files_still_has_its_dialects_checked() {
    let project = Project::new();
    fs::remove_file(project.path("use.mlir")).unwrap();
    project.write("paint.td", "broken");

    project.assert_check(".", 1, &["paint.td:1 error dialect-load"]);
}

#[test]
fn a_file_in_the_current_folder_is_never_included() {
    let project = Project::empty();
    project.write("inner/mlir-analyzer.toml", "dialects = ['paint.td']");
    project.write("inner/paint.td", &including("Base.td", &paint()));
    project.write("Base.td", "");

    project.assert_check("inner", 1, &["inner/paint.td:1 error dialect-load"]);
}

#[test]
fn upstream_dialects_follow_the_projects_own_headers() {
    const HEADERS: &str = "third_party/llvm-project/mlir/include/mlir";

    let project = Project::empty();
    project.write(CONFIG, "");
    project.write("use.mlir", &USE.replace("paint.dab", "math.dab"));
    project.assert_check("use.mlir", 0, &["use.mlir:2 warning unknown-op"]);

    project.write(&format!("{HEADERS}/IR/OpBase.td"), "");
    project.write(&format!("{HEADERS}/Dialect/Math/MathOps.td"), &dialect("math", "dab", IS_F32));
    project.write(&format!("{HEADERS}/Dialect/Index/IndexOps.td"), &dialect("index", "dab", IS_I32));
    project.assert_check("use.mlir", 1, &[MISUSE]);
    assert_eq!(project.runs(), 1, "only the dialect that the file names is loaded");

    let status = project.run("status use.mlir").output;
    assert!(status.contains(&format!("math  {HEADERS}/Dialect/Math/MathOps.td")), "{status}");

    // An installation of our own release has nothing to add.
    project.write(&format!("{HEADERS}/../llvm/Config/llvm-config.h"), "#define LLVM_VERSION_STRING \"22.1.3\"");
    project.assert_check("use.mlir", 0, &["use.mlir:2 warning unknown-op"]);
}

#[test]
fn the_status_tells_where_each_dialect_comes_from() {
    let project = Project::new();
    project.write("use.mlir", &format!("{USE}brush.wipe\ntt.return\n"));

    let status = project.run("status use.mlir").output;
    let config = project.path(CONFIG).display().to_string();
    for row in
        [&config, "paint  paint.td", "brush  unknown", "tt     read with the built-in table of Triton", " arith "]
    {
        assert!(status.contains(row), "{row} is not in {status}");
    }
}
