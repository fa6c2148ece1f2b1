//! `mlir-analyzer init`.

use crate::project::{CONFIG, IS_F32, Project, USE, dialect, including, paint};

#[test]
fn the_tree_gives_the_roots_and_the_folders_that_they_need() {
    let project = Project::empty();
    project.write("include/art/Paint/Ops.td", &including("art/Base.td", &paint()));
    project.write("include/art/Base.td", "");
    project.write("include/art/Paint/Passes.td", &including("art/Paint/Ops.td", "def Dry : PassBase<\"dry\">;"));
    project.write("python/Bindings.td", &including("art/Paint/Ops.td", ""));
    project.write("build/CMakeCache.txt", "");
    project.write("build/Copy.td", &dialect("copy", "dab", IS_F32));
    project.write("use.mlir", USE);

    let expected = "dialects = [\"include/art/Paint/Ops.td\"]\ninclude = [\"include\"]\n";
    assert_eq!(project.run("init --dry-run").output, expected);
    assert!(!project.path(CONFIG).exists());

    assert_eq!(project.run("init").status, 0);
    assert_eq!(project.read(CONFIG), expected);
    project.assert_check("use.mlir", 1, &["use.mlir:2 error type-constraint"]);
}

#[test]
fn an_op_whose_dialect_is_computed_is_found_too() {
    let project = Project::empty();
    project.write("paint.td", &paint().replace("Op<The_paint", "Op<!cast<Dialect>(\"The_paint\")"));

    assert_eq!(project.run("init --dry-run").output, "dialects = [\"paint.td\"]\n");
}

#[test]
fn a_build_tells_which_files_count_and_where_their_includes_are() {
    let project = Project::empty();
    project.write("ir/Paint.td", &including("Generated.td", &paint()));
    project.write("attic/Brush.td", &dialect("brush", "dab", IS_F32));
    project.write("out/CMakeCache.txt", "");
    project.write("out/made/Generated.td", "");

    let [file, unused, made] =
        ["ir/Paint.td", "attic", "out/made"].map(|name| project.path(name).display().to_string());
    let list = format!("--- !FileInfo:\n  filepath: \"{file}\"\n  includes: \"{unused};{made}\"\n");
    project.write("out/tablegen_compile_commands.yml", &list);

    for arguments in ["init --dry-run", "init --dry-run --build out"] {
        assert_eq!(project.run(arguments).output, "dialects = [\"ir/Paint.td\"]\ninclude = [\"out/made\"]\n");
    }
    assert_eq!(project.run("init --build attic").status, 2);
}

#[test]
fn parts_whose_includes_have_one_name_keep_their_own_folders() {
    let project = Project::empty();
    for part in ["brush", "paint"] {
        project.write(&format!("{part}/ir/Ops.td"), &including("Base.td", &dialect(part, "dab", IS_F32)));
        project.write(&format!("{part}/include/Base.td"), "");
    }

    project.run("init");
    let config = project.read(CONFIG);
    assert!(config.contains("{ file = \"paint/ir/Ops.td\", include = [\"paint/include\"] }"), "{config}");
    project.assert_check(".", 0, &[]);
}

#[test]
fn an_existing_file_only_gains_what_it_lacks() {
    let project = Project::new();
    project.write("brush.td", &dialect("brush", "dab", IS_F32));
    project.write("old/pen.td", &dialect("pen", "dab", IS_F32));

    let config =
        |more: &str| format!("# Ours\r\nexclude = ['old']\r\ndialects = [\r\n  'paint.td', # first{more}\r\n]\r\n");
    project.write(CONFIG, &config(""));
    for _ in 0..2 {
        assert_eq!(project.run("init").status, 0);
        assert_eq!(project.read(CONFIG), config("\r\n  \"brush.td\","));
    }
}

#[test]
fn a_listed_file_gets_the_include_folder_that_it_lacks() {
    let project = Project::new();
    project.write("paint.td", &including("Base.td", &paint()));
    project.write("shared/Base.td", "");

    project.run("init");
    assert_eq!(project.read(CONFIG), "include = [\"shared\"]\ndialects = [\"paint.td\"]\n");
}

#[test]
fn a_dialect_that_does_not_load_is_named_and_left_out() {
    let project = Project::empty();
    project.write("brush.td", &including("Lost.td", &dialect("brush", "dab", IS_F32)));

    let ran = project.run("init");
    assert!(ran.status == 1 && !project.path(CONFIG).exists(), "{ran:?}");

    project.write("paint.td", &paint());
    let ran = project.run("init");
    assert!(ran.status == 0 && ran.complaints.contains("all of `brush`: brush.td:1: could not find"), "{ran:?}");
    assert_eq!(project.read(CONFIG), "dialects = [\"paint.td\"]\n");
}

#[test]
fn a_checkout_of_llvm_gives_headers_but_no_roots() {
    let project = Project::empty();
    project.write("paint.td", &including("mlir/IR/OpBase.td", &paint()));
    project.write("deps/llvm/mlir/include/mlir/IR/OpBase.td", "");
    project.write("deps/llvm/mlir/test/Test.td", &dialect("test", "dab", IS_F32));

    let expected = "dialects = [\"paint.td\"]\ninclude = [\"deps/llvm/mlir/include\"]\n";
    assert_eq!(project.run("init --dry-run").output, expected);
}
