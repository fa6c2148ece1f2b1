//! Replaces one op by what it folds to.

use super::{Offers, dropping_constants, subject};
use crate::document::ChunkView;
use crate::markdown::shortened;
use analysis::fold::{Fold, Known, Outcome};
use ir::{Mapping, Op, Traits};

const ID: &str = "fold";

/// The most of a folded value that a title shows.
const TARGET_BYTES: usize = 40;

pub fn offer(offers: &mut Offers, op: Op, scope: Op) -> Option<()> {
    let view = offers.view;
    let results = view.ir().results(op);
    if op == scope || results.is_empty() || view.ir().has(op, Traits::CONSTANT) {
        return None;
    }

    let known: Vec<Known> = results.iter().map(|&result| view.chunk.known_assuming(result)).collect::<Option<_>>()?;
    offers.rewrite(ID.into(), title(&view, op, &known), scope, |view| {
        view.rewrite(scope, |rewriter, copies| {
            let op = copies.ops[&op];
            dropping_constants(rewriter, op, |rewriter| rewriter.apply_fold(op, &copied_fold(&known, copies)?));
        })
    });
    Some(())
}

/// `Fold %sum to 3`, and what that assumes.
fn title(view: &ChunkView, op: Op, known: &[Known]) -> String {
    let mut title = format!("Fold {}", subject(view, op));

    if let [only] = known
        && let Some(target) = view.brief_outcome(&only.outcome)
    {
        title += &format!(" to {}", shortened(&target, TARGET_BYTES));
    }

    if let Some(assumption) = known.iter().find_map(|result| result.assumption) {
        title += &format!(", assuming that {assumption}");
    }
    title
}

/// The fold in terms of the excerpt's values; `None` if the excerpt lacks one.
fn copied_fold(known: &[Known], copies: &Mapping) -> Option<Fold> {
    let copied = |result: &Known| match &result.outcome {
        Outcome::Value(value) => copies.values.get(value).copied().map(Outcome::Value),
        constant => Some(constant.clone()),
    };
    Some(Fold { outcomes: known.iter().map(copied).collect::<Option<_>>()?, rule: known.first()?.rule })
}
