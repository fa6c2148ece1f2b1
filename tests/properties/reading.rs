//! The laws of logs and of diffs.

use super::{damaged, edit, laws, sample};
use ide::Document;
use ide::graph::Extent;
use ide::logs::{Reader, Subject, diff_of_documents};
use proptest::prelude::{ProptestConfig, any, prop, proptest};
use proptest::test_runner::RngSeed;

const LOG: &str = include_str!("../reading/passes.log");

/// Each op takes two earlier values, and there are only two kinds of op, so most lines look alike without their names.
fn function(ops: &[(bool, usize, usize)], inserted: Option<(usize, usize)>) -> String {
    let mut text = "func.func @f(%0: f32) {\n".to_owned();
    let mut numbers = vec![0];
    let mut next_number = 1;

    for (index, &(is_sum, left, right)) in ops.iter().enumerate() {
        let value = |choice: usize| numbers[choice % numbers.len()];
        if let Some((_, operand)) = inserted.filter(|&(position, _)| position % ops.len() == index) {
            text += &format!("  %{next_number} = arith.subf %{0}, %{0} : f32\n", value(operand));
            next_number += 1;
        }

        let name = if is_sum { "addf" } else { "mulf" };
        text += &format!("  %{next_number} = arith.{name} %{}, %{} : f32\n", value(left), value(right));
        numbers.push(next_number);
        next_number += 1;
    }
    text + "  return\n}\n"
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_edited_log_equals_a_fresh_one(edits in prop::collection::vec(edit(), 1..6)) {
        laws::edits_give_what_a_fresh_read_gives(LOG, &edits);
    }

    #[test]
    fn any_text_in_a_log_can_be_compared_and_followed(first in damaged(), second in sample(), line in 0..40usize) {
        let header = "\n// -----// IR Dump After A (a) //----- //\n";
        let text = [header, &first, header, &second, header, &first].concat();
        laws::answers_lie_in_the_text(&text, line * 50);

        let document = Document::new(&text);
        let log = document.log().unwrap();
        let mut reader = Reader::new(log, &|_| ods::built_in());
        for dump in 0..log.dumps.len() {
            let diff = reader.changes(dump).unwrap();
            assert_eq!(diff.after.matches('\n').count(), diff.lines.len());
            reader.follow(Subject::At { dump, line, column: Some(4) }).unwrap();
        }
    }

    #[test]
    fn any_text_equals_itself_and_can_be_measured(text in damaged(), place in any::<prop::sample::Index>()) {
        let document = Document::new(&text);
        let diff = diff_of_documents(&document, &document);
        assert_eq!(diff.before, diff.after);

        document.statistics();
        let offset = text.floor_char_boundary(place.index(text.len() + 1));
        for graph in [Extent::Function, Extent::Dependencies].map(|extent| document.graph(offset, extent, 5)).iter().flatten() {
            assert!(graph.nodes.len() <= 5 && graph.edges.iter().all(|edge| edge.from.max(edge.to) < graph.nodes.len()));
        }
    }

    #[test]
    fn one_new_op_is_one_changed_line(ops in prop::collection::vec(any::<(bool, usize, usize)>(), 1..30), inserted: (usize, usize)) {
        let [old, new] = [None, Some(inserted)].map(|inserted| Document::new(&function(&ops, inserted)));
        let diff = diff_of_documents(&old, &new);

        let kept: Vec<&str> = diff.after.lines().filter(|line| !line.contains("subf")).collect();
        assert_eq!(Vec::from_iter(diff.before.lines()), kept);
    }
}

#[test]
fn a_branch_to_an_undefined_block_equals_itself() {
    let text = "func.func @f(%flag: i1) {\n  cf.cond_br %flag, ^missing, ^exit\n^exit:\n  return\n}\n";
    let document = Document::new(text);

    let diff = diff_of_documents(&document, &document);
    assert_eq!(diff.before, text);
    assert_eq!(diff.after, text);
}
