//! Holds the laws on the fixtures, whole and after random edits. The seed is fixed; `PROPTEST_CASES` asks for more.

mod laws;
mod long_blocks;
mod reading;
mod typing;

use proptest::prelude::{Just, ProptestConfig, Strategy, any, prop, prop_oneof, proptest};
use proptest::test_runner::RngSeed;
use std::sync::LazyLock;

/// Small enough that a case is quick, and that a failure can be read.
const SAMPLE_BYTES: usize = 4000;

static SAMPLES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let tests = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests");
    let mut walk = ignore::WalkBuilder::new(std::env::var("SAMPLES").unwrap_or(tests.into()));
    let paths = walk.sort_by_file_path(Ord::cmp).build().map(|entry| entry.unwrap().into_path());
    let files = paths.filter(|path| path.extension().is_some_and(|extension| extension == "mlir"));
    let texts = files.filter_map(|path| std::fs::read_to_string(path).ok()).map(|text| text.replace('¦', ""));
    let chunks = texts.flat_map(|text| text.split("// -----\n").map(String::from).collect::<Vec<_>>());
    chunks.filter(|chunk| chunk.len() <= SAMPLE_BYTES).collect()
});

const TYPED: &[&str] = &[
    "",
    "",
    "",
    " ",
    "\n",
    "\r\n",
    "{",
    "}",
    "{\n",
    "}\n",
    "(",
    ")",
    "<",
    ">",
    "[",
    "]",
    "\"",
    ",",
    ":",
    "=",
    "->",
    "%",
    "%x",
    "#1",
    "^bb1",
    "^bb1:\n",
    "@",
    "#",
    "!",
    "?x",
    "0",
    "1",
    "-",
    "é",
    "//",
    "// -----\n",
    "// RUN: mlir-opt %s\n",
    "// RUN: mlir-opt --split-input-file\n",
    "i32",
    "f32",
    "index",
    "loc(#place)",
    "#map = affine_map<(i) -> (i)>\n",
    "!t = i32\n",
    "{-#",
    "return\n",
    "%x = arith.constant 2 : index\n",
    "%x = other.op %x {\n",
    "func.func @f(%x: i32) {\n",
    "scf.execute_region {\n",
];

fn sample() -> impl Strategy<Value = String> {
    any::<prop::sample::Index>().prop_map(|index| index.get(&SAMPLES).clone())
}

fn edit() -> impl Strategy<Value = (usize, usize, String)> {
    let removed = prop_oneof![3 => Just(0), 3 => 1..4usize, 1 => 4..120usize];
    (0..SAMPLE_BYTES * 16, removed, prop::sample::select(TYPED).prop_map(String::from))
}

/// Whole half of the time.
fn damaged() -> impl Strategy<Value = String> {
    (sample(), prop::option::of(edit())).prop_map(|(mut text, edit)| {
        if let Some((place, removed, inserted)) = edit {
            let start = text.floor_char_boundary(place % (text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + removed), &inserted);
        }
        text
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(22),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    #[test]
    fn edits_give_what_a_fresh_read_gives(first in sample(), second in sample(), edits in prop::collection::vec(edit(), 1..6)) {
        laws::edits_give_what_a_fresh_read_gives(&(first + &second), &edits);
    }

    #[test]
    fn each_kind_of_edit_gives_what_a_fresh_read_gives(sample in sample(), session in typing::session()) {
        let text = session.text_around(&sample);
        laws::messages_give_what_a_fresh_read_gives(&text, &session.messages(&text), session.budget);
    }

    #[test]
    fn printing_keeps_the_meaning(text in damaged()) {
        laws::printing_keeps_the_meaning(&text);
    }

    #[test]
    fn formatting_keeps_the_meaning_and_settles(text in damaged()) {
        laws::formatting_keeps_the_meaning_and_settles(&text);
    }

    #[test]
    fn actions_add_no_error_and_keep_comments(text in damaged(), place in 0..SAMPLE_BYTES * 16) {
        laws::actions_add_no_error_and_keep_comments(&text, place);
    }

    #[test]
    fn passes_add_no_error_and_keep_comments(text in damaged()) {
        laws::passes_add_no_error_and_keep_comments(&text);
    }

    #[test]
    fn answers_lie_in_the_text(text in damaged(), place in 0..SAMPLE_BYTES * 16) {
        laws::answers_lie_in_the_text(&text, place);
    }
}

#[test]
fn completion_answers_at_every_key_of_a_typed_function() {
    let text = include_str!("../../server/ide/src/common_ops.mlir");

    for (end, _) in text.char_indices() {
        laws::answers_lie_in_the_text(&text[..end], end);
    }
}

/// The random cases seldom land on an error, or on the op that a pattern is for.
#[test]
fn every_fixture_keeps_the_laws_of_passes_and_quick_fixes() {
    for text in SAMPLES.iter() {
        laws::passes_add_no_error_and_keep_comments(text);

        let diagnostics = ide::Document::new(text).diagnostics();
        for found in diagnostics.iter().filter(|found| found.severity != ir::Severity::Hint) {
            laws::actions_add_no_error_and_keep_comments(text, found.range.start);
        }
    }
}

#[test]
fn an_edit_two_regions_into_a_broken_header_moves_its_error() {
    let text = r#"
spirv.func @f() -> !spirv.coopmatrix<8x8xf%x = other.op %x {
32, Subgroup, MatrixAcc> "None" {
  %half = spirv.Constant 0.5 : f32
  spirv.ReturnValue %half : f32
}

own.func @g() {
  own.op
}
"#;
    let place = text.find(" %half =").unwrap();

    laws::edits_give_what_a_fresh_read_gives(text, &[(place, 0, "(".into())]);
}
