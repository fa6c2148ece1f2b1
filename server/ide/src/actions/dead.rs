//! Removes an op that nothing needs.

use super::{Offers, subject};
use analysis::effects;
use ir::Op;

const ID: &str = "remove-unused";

pub fn offer(offers: &mut Offers, op: Op, scope: Op) -> Option<()> {
    let view = offers.view;
    if op == scope || !effects::is_dead(view.ir(), &pipelines::registry().hooks, op) {
        return None;
    }

    let title = format!("Remove unused {}", subject(&view, op));
    offers.rewrite(ID.into(), title, scope, |view| {
        view.rewrite(scope, |rewriter, copies| rewriter.erase(copies.ops[&op]))
    });
    Some(())
}
