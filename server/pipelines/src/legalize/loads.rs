//! A tensor that was loaded from a buffer stays in that buffer, unless the buffer changes while the tensor is needed.

use super::{Legalizer, STORE, TO_TENSOR, buffer_type, is_hlo};
use analysis::buffers::{Buffers, Origin, Step};
use analysis::effects::own_effects;
use dialects::prelude::*;
use ods::Effect;
use rustc_hash::FxHashSet;
use transforms::Rewriter;
use transforms::buffers::Overlap;

/// The loads that need a copy.
pub fn overwritten(r: &Rewriter, root: Op) -> FxHashSet<Op> {
    let overlap = Overlap::new(r, root);
    r.walk(root).filter(|&op| r.is(op, TO_TENSOR) && stays_intact(r.buffers(), &overlap, op).is_none()).collect()
}

fn stays_intact(b: Buffers, overlap: &Overlap, load: Op) -> Option<()> {
    let peer = |op: Op| b.ancestors(op).find(|&around| b.block_of(around) == b.block_of(load));
    // Any other user may hand the tensor on.
    let is_done = |user: Op| {
        let reads = is_hlo(&b, user) && !b.name(user).ends_with("dynamic_reshape") || b.is(user, STORE);
        reads && !b.has(user, Traits::TERMINATOR)
    };
    let users: Option<Vec<Op>> = b.users(b.result(load)).map(|user| peer(user).filter(|_| is_done(user))).collect();
    let last = users.map(|users| users.into_iter().max_by_key(|&user| b.order(user)).unwrap_or(load));
    let runs_once = b.block_of(load) == b.body(b.function_of(load)?, 0);
    let is_harmless = |writer: Op| {
        peer(writer).is_some_and(|writer| match last {
            Some(last) => b.is_before(writer, load) || b.is_before(last, writer),
            None => runs_once && b.is_before(writer, load),
        })
    };
    for root in b.roots(b.operand(load, 0))? {
        let trace = b.trace(root);
        (trace.is_whole
            && !overlap.is_entangled(b, root)
            && !matches!(b.origin_of(root), Origin::Unknown | Origin::Call | Origin::Global))
        .then_some(())?;
        for (Use { op, index }, step) in trace.steps {
            let written = (Effect::Write, Some(b.operand(op, index as usize)));
            let writes =
                b.is(op, STORE) || own_effects(&b, b.hooks, op).is_none_or(|effects| effects.contains(&written));
            match step {
                _ if b.is(op, TO_TENSOR) => {}
                Step::Escapes(_) => return None,
                Step::Inspects | Step::Views(_) | Step::Merges(_) | Step::Returns => {}
                Step::Accesses if !writes => {}
                _ => is_harmless(op).then_some(())?,
            }
        }
    }
    Some(())
}

impl Legalizer<'_, '_> {
    pub(super) fn convert_load(&mut self, load: Op, is_overwritten: bool) -> Option<()> {
        let (source, tensor) = (self.r.operand(load, 0), self.r.result(load));
        let ty = buffer_type(self.r.ty(tensor))?;
        if ty == self.r.ty(source) && !is_overwritten {
            self.buffers.insert(tensor, source);
            self.bridges.push(load);
            return Some(());
        }
        let sizes: Vec<Value> = super::sizes::dynamic_dims(ty)?.map(|dim| self.dim(source, dim)).collect();
        let snapshot = self.allocate(ty, &sizes);
        self.copy(source, snapshot);
        self.replace(load, &[snapshot]);
        Some(())
    }
}
