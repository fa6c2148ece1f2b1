//! An edit in one place changes dims and warnings in another, as a fresh read would.

use crate::{MODEL, hints};
use ide::Document;

fn replace(document: &mut Document, old: &str, new: &str) {
    hints(document);
    let start = document.text().find(old).unwrap();
    document.edit(start..start + old.len(), new);

    let fresh = Document::new(&document.text());
    assert_eq!(hints(document), hints(&fresh), "after `{old}` became `{new}`");
    assert_eq!(document.diagnostics(), fresh.diagnostics(), "after `{old}` became `{new}`");
}

fn has_hint(document: &Document, text: &str) -> bool {
    hints(document).iter().any(|hint| hint == text)
}

#[test]
fn an_edit_in_a_caller_changes_the_dims_in_its_callee() {
    let mut document = Document::new(MODEL);
    assert!(has_hint(&document, ": (b * s) × 4"));

    let query = "stablehlo.get_dimension_size %x, dim = 1 : (tensor<?x?x4xf32>) -> tensor<i32>";
    replace(&mut document, query, "stablehlo.constant dense<7> : tensor<i32>");
    assert!(has_hint(&document, ": b × 7 × 4"));

    replace(&mut document, "dense<7>", "dense<9>");
    assert!(has_hint(&document, ": b × 9 × 4"));

    replace(&mut document, "private ", "");
    assert!(!has_hint(&document, ": b × 9 × 4"));

    replace(&mut document, "\"b\"", "\"batch\"");
    assert!(has_hint(&document, ": (9 * batch) × 4"));
}

#[test]
fn an_edit_of_a_bound_changes_the_warning_in_its_loop() {
    let mut document = Document::new(
        "func.func @f(%f: f32, %m: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %half = arith.constant 4 : index
  %end = arith.addi %half, %half : index
  %rounds = arith.constant 2 : index
  scf.for %i = %c0 to %end step %c1 {
    scf.for %j = %c0 to %rounds step %c1 {
      memref.store %f, %m[%i] : memref<8xf32>
    }
  }
  return
}
",
    );
    let warns = |document: &Document| document.diagnostics().iter().any(|found| found.code == ir::Code::OutOfBounds);
    assert!(!warns(&document));

    for (old, new, is_outside) in [
        ("constant 4", "constant 5", true),
        ("constant 2", "constant 0 ", false),
        ("constant 0  ", "constant 3 ", true),
        ("%end =", "%renamed =", false),
        ("%renamed =", "%end =", true),
        ("arith.addi", "arith.maxsi", false),
    ] {
        replace(&mut document, old, new);
        assert_eq!(warns(&document), is_outside, "after `{old}` became `{new}`");
    }
}

/// Changes each digit of the fixtures in turn. Random edits mostly break an op, and seldom change only its meaning.
#[test]
fn every_changed_number_gives_what_a_fresh_read_gives() {
    let texts = [
        MODEL,
        include_str!("../verify/memref/loops.mlir"),
        include_str!("../hints/hlo/names.mlir"),
        include_str!("../hints/cf/ranges.mlir"),
    ];

    for chunk in texts.iter().flat_map(|text| text.split("// -----\n")) {
        let mut document = Document::new(chunk);

        let marks = ["constant ", "dense<", "dim = ", " to "].iter().flat_map(|mark| chunk.match_indices(mark));
        let digits = marks.map(|(start, mark)| start + mark.len()).filter(|&at| chunk.as_bytes()[at].is_ascii_digit());
        for at in digits {
            for digit in ["0", "9", &chunk[at..=at]] {
                hints(&document);
                document.edit(at..at + 1, digit);

                let fresh = Document::new(&document.text());
                assert_eq!(
                    (hints(&document), document.diagnostics()),
                    (hints(&fresh), fresh.diagnostics()),
                    "{}",
                    document.text()
                );
            }
        }
    }
}
