//! Frees a buffer that leaks, or all those of a function. These are rewrites, offered as fixes.

use super::{ActionKind, Offers, passes, patterns, subject};
use crate::{Diagnostic, find_pass};
use ir::{Code, Op, Traits};

pub fn offer(offers: &mut Offers, op: Op, found: &Diagnostic) -> Option<()> {
    if !matches!(found.code, Code::Leak | Code::NeverFreed) {
        return None;
    }

    let view = offers.view;
    let scope = view.rewrite_scope(op)?;
    let earlier_count = offers.actions.len();

    if view.ir().has(op, Traits::FUNCTION) {
        let title = format!("Place deallocations in {}", subject(&view, op));
        passes::offer_pass(offers, title, scope, find_pass("buffer-deallocation")?);
    } else {
        let assists = pipelines::registry().rewrites.assists.get(view.ir(), op);
        let index = assists.iter().position(|assist| assist.title == pipelines::PLACE_DEALLOCATION)?;
        patterns::offer_one(offers, op, scope, index, &assists[index]);
    }

    let action = offers.actions.get_mut(earlier_count)?;
    action.kind = ActionKind::QuickFix;
    action.fixes = Some(found.clone());
    Some(())
}
