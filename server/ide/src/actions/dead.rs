//! Removes an op that nothing needs.

use super::{Offers, subject};
use ir::Op;
use passes::effects;

pub fn offer(offers: &mut Offers, op: Op, scope: Op) -> Option<()> {
    let view = offers.view;
    (op != scope && effects::is_dead(view.ir(), &dialects::registry().hooks, op)).then(|| {
        let title = format!("Remove unused {}", subject(&view, op));
        offers.rewrite(title, scope, |view| view.rewrite(scope, |r, copies| r.erase(copies.ops[&op])));
    })
}
