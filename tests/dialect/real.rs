//! With the real `llvm-tblgen`.

use crate::project::{CONFIG, Project, fixture};

const TYPES: &str = "include/paint-types.td";

fn paint_project() -> Project {
    let project = Project::with_real_tblgen();
    for name in ["picture.mlir", "paint.td", TYPES] {
        project.write(name, &fixture(name));
    }
    project
}

#[test]
#[ignore = "needs llvm-tblgen and MLIR's headers"]
fn init_finds_a_dialect_that_an_editor_then_knows() {
    let project = paint_project();
    project.run("init");
    assert_eq!(project.read(CONFIG), fixture(CONFIG));

    let mut client = project.open("picture.mlir");
    let found = client.diagnostics(1).unwrap();
    assert!(found.len() == 1 && found[0]["code"] == "type-constraint", "{found:?}");
    assert_eq!(found[0]["range"]["start"]["line"], 2);

    let mut ask = |method, position| project.ask(&mut client, method, "picture.mlir", position);
    let hover = ask("hover", [1, 12]);
    let text = "The `shade` runs from 0 to 1. See \\[the palette\\](palette).\n\n```mlir\n%grey = paint.fill";
    assert!(hover["contents"]["value"].as_str().unwrap().contains(text), "{hover}");
    assert!(ask("hover", [0, 30]).to_string().contains("A grid of pixels"));
    assert_eq!(ask("definition", [0, 30])["uri"], project.uri(TYPES));
}

#[test]
#[ignore = "needs llvm-tblgen and MLIR's headers"]
fn an_error_stands_in_the_included_file_that_has_it() {
    let project = paint_project();
    project.write(CONFIG, &fixture(CONFIG));
    project.write(TYPES, &fixture(TYPES).replace("let mnemonic", "let mnemonik"));

    project.assert_check("picture.mlir", 1, &["include/paint-types.td:10 error dialect-load"]);
}

#[test]
#[ignore = "needs llvm-tblgen and MLIR's headers"]
fn a_stray_file_in_the_current_folder_changes_nothing() {
    let project = Project::with_real_tblgen();
    for name in [CONFIG, "picture.mlir", "paint.td", TYPES] {
        project.write(&format!("art/{name}"), &fixture(name));
    }
    project.write("paint-types.td", "not TableGen");

    project.assert_check("art", 1, &["art/picture.mlir:3 error type-constraint"]);
}

#[test]
#[ignore = "needs llvm-tblgen and MLIR's headers"]
fn a_dialect_of_a_later_mlir_loads_without_the_upstream_ops_that_it_includes() {
    let project = paint_project();
    project.write(CONFIG, &fixture(CONFIG));
    let later = "include \"mlir/Dialect/Index/IR/IndexOps.td\"\ndef Easel : Resource<\"Easel\", [{ nullptr }]>;\n";
    project.write("paint.td", &(fixture("paint.td") + later));

    project.assert_check("picture.mlir", 1, &["picture.mlir:3 error type-constraint"]);
    assert!(!project.run("status").output.contains("index  paint.td"));
}

#[test]
#[ignore = "needs llvm-tblgen and MLIR's headers"]
fn an_upstream_attribute_from_the_headers_is_read_as_leniently_as_the_built_in_one() {
    let project = Project::with_real_tblgen();
    project.write(CONFIG, "dialects = ['upstream.td']");
    project.write("upstream.td", "include \"mlir/Dialect/LLVMIR/LLVMAttrDefs.td\"");
    project.write("use.mlir", "#kind = #llvm.di_subroutine_type<callingConvention = DW_CC_normal>");

    project.assert_check("use.mlir", 0, &[]);
    assert!(project.run("status").output.contains("llvm  upstream.td"));
}
