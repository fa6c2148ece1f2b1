//! Removes an op that nothing needs.

use super::{Offers, subject};
use analysis::effects;
use ir::Op;

pub fn offer(offers: &mut Offers, op: Op, scope: Op) -> Option<()> {
    let view = offers.view;
    (op != scope && effects::is_dead(view.ir(), &pipelines::registry().hooks, op)).then(|| {
        let title = format!("Remove unused {}", subject(&view, op));
        offers.rewrite(title, scope, |view| view.rewrite(scope, |r, copies| r.erase(copies.ops[&op])));
    })
}
