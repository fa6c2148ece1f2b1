//! Frees a buffer that leaks, or all those of a function.

use super::{ActionKind, Offers, subject};
use crate::{Diagnostic, find_pass};
use ir::{Code, Op, Traits};

pub fn offer(offers: &mut Offers, op: Op, found: &Diagnostic) -> Option<()> {
    let view = offers.view;
    let scope = matches!(found.code, Code::Leak | Code::NeverFreed).then(|| view.rewrite_scope(op))??;
    let count = offers.actions.len();
    if view.ir().has(op, Traits::FUNCTION) {
        let (pass, title) =
            (find_pass("buffer-deallocation")?, format!("Place deallocations in {}", subject(&view, op)));
        super::passes::offer_pass(offers, title, scope, pass);
    } else {
        let place = pipelines::registry().rewrites.assists.get(view.ir(), op).first()?;
        super::patterns::offer_one(offers, op, scope, place);
    }
    let action = offers.actions.get_mut(count)?;
    (action.kind, action.fixes) = (ActionKind::QuickFix, Some(found.clone()));
    Some(())
}
