//! Replaces one op by what it folds to.

use super::{Offers, dropping_constants, subject};
use crate::markdown::shortened;
use ir::{Op, Traits};
use passes::fold::{Fold, Outcome};

pub fn offer(offers: &mut Offers, op: Op, scope: Op) -> Option<()> {
    let (view, results) = (offers.view, offers.view.ir().results(op));
    let first = *results.first().filter(|_| op != scope && !view.ir().has(op, Traits::CONSTANT))?;
    let known = results.iter().map(|&result| view.chunk.known(result)).collect::<Option<Vec<_>>>()?;
    let target = match (&known[..], &known[0].outcome) {
        ([_], Outcome::Value(same)) => view.ir().value_name(*same).map(|name| name.to_string()),
        ([_], Outcome::Constant(_)) => view.brief_value(first),
        _ => None,
    };
    let title = format!(
        "Fold {}{}",
        subject(&view, op),
        target.map_or(String::new(), |target| format!(" to {}", shortened(&target, 40)))
    );
    offers.rewrite(title, scope, |view| {
        view.rewrite(scope, |r, copies| {
            let copied = |outcome: &Outcome| match outcome {
                Outcome::Value(value) => copies.values.get(value).copied().map(Outcome::Value),
                constant => Some(constant.clone()),
            };
            let (op, outcomes) =
                (copies.ops[&op], known.iter().map(|known| copied(&known.outcome)).collect::<Option<_>>());
            dropping_constants(r, op, |r| r.apply_fold(op, &Fold { outcomes: outcomes?, rule: known[0].rule }));
        })
    });
    Some(())
}
