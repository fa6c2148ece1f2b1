//! Runs the `.mlir` fixtures. `UPDATE_EXPECT=1` rewrites the `.out` files.
//!
//! - `verify/`: a line that ends in `// error: CODE` (or `warning`, `hint`) has that diagnostic, and no other line has
//!   any. Each chunk without one must mean the same after it is printed, in custom or generic form, and read again.
//! - `passes/`: the first line is `// passes: NAME…`, and the `.out` file beside it is what `opt` prints.

use ide::{Document, Encoding};
use std::path::{Path, PathBuf};

fn fixtures(folder: &str) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests").join(folder);
    let paths = ignore::Walk::new(folder).map(|entry| entry.unwrap().into_path());
    let files = paths.filter(|path| path.extension().is_some_and(|extension| extension == "mlir"));
    let all: Vec<_> = files.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect();
    assert!(!all.is_empty());
    all
}

fn printed(text: &str, passes: &[ide::Pass], generic: bool) -> String {
    let document = Document::new(text);
    let chunks = document.opt(passes, generic).map(|chunk| chunk.unwrap_or_else(|why| panic!("{why:#?} in\n{text}")));
    chunks.collect::<Vec<_>>().join("\n// -----\n")
}

fn expectation(line: &str) -> Option<&str> {
    let (_, comment) = line.rsplit_once("// ")?;
    ["error: ", "warning: ", "hint: "].iter().any(|severity| comment.starts_with(severity)).then_some(comment)
}

#[test]
fn diagnostics_stand_on_their_lines() {
    for (path, text) in fixtures("verify") {
        let document = Document::new(&text);
        let wanted = (1..).zip(text.lines()).filter_map(|(line, text)| Some(format!("{line} {}", expectation(text)?)));
        let mut diagnostics = document.diagnostics();
        diagnostics.retain(|found| found.severity != ir::Severity::Hint || text.contains(found.code.name()));
        let found = diagnostics.iter().map(|found| {
            let line = document.position(found.range.start, Encoding::Utf8).line + 1;
            format!("{line} {}: {}", found.severity.name(), found.code.name())
        });
        assert_eq!(found.collect::<Vec<_>>(), wanted.collect::<Vec<_>>(), "{}: {diagnostics:#?}", path.display());
    }
}

#[test]
fn valid_chunks_survive_printing() {
    for (path, text) in fixtures("verify") {
        for chunk in text.split("// -----\n").filter(|chunk| chunk.lines().all(|line| expectation(line).is_none())) {
            let generic = printed(chunk, &[], true);
            for form in [&generic, &printed(chunk, &[], false)] {
                assert_eq!(printed(form, &[], true), generic, "{}", path.display());
            }
        }
    }
}

#[test]
fn passes_print_what_is_recorded() {
    for (path, text) in fixtures("passes") {
        let names = text.lines().next().and_then(|line| line.strip_prefix("// passes:")).expect("a list of passes");
        let passes: Vec<_> = names.split_whitespace().map(|name| ide::find_pass(name).expect(name)).collect();
        expect_test::expect_file![path.with_extension("out")].assert_eq(&printed(&text, &passes, false));
    }
}
