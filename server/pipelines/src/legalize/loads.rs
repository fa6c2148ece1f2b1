//! A tensor that was loaded from a buffer stays in that buffer, unless the buffer changes while the tensor is needed.

use super::{Legalizer, buffer_type, is_hlo};
use analysis::buffers::{Buffers, Origin, Step};
use analysis::effects::own_effects;
use ir::{Op, Traits, Use, Value};
use ods::{Effect, Ir};
use ops::TypedOp;
use ops::bufferization::{MaterializeInDestination, ToTensor};
use ops::stablehlo::DynamicReshape;
use rustc_hash::FxHashSet;
use transforms::Rewriter;
use transforms::buffers::Overlap;

/// The loads that need a copy.
pub fn overwritten(rewriter: &Rewriter, root: Op) -> FxHashSet<Op> {
    let overlap = Overlap::new(rewriter, root);
    let loads = rewriter.walk(root).filter(|&op| rewriter.is(op, ToTensor::NAME));
    loads.filter(|&load| !stays_intact(rewriter.buffers(), &overlap, load)).collect()
}

/// The op that is or holds `op`, in the block of `load`.
fn peer(ir: &Ir, load: Op, op: Op) -> Option<Op> {
    ir.ancestors(op).find(|&around| ir.block_of(around) == ir.block_of(load))
}

/// The op in the load's block after which its tensor is not needed; `None` if a user may hand the tensor on.
fn last_reader(ir: &Ir, load: Op) -> Option<Op> {
    let mut last = load;

    for user in ir.users(ir.result(load)) {
        // A dynamic reshape becomes a view.
        let computes = is_hlo(ir, user) && DynamicReshape::cast(ir, user).is_none();
        let only_reads = computes || ir.is(user, MaterializeInDestination::NAME);
        if !only_reads || ir.has(user, Traits::TERMINATOR) {
            return None;
        }

        last = std::cmp::max_by_key(last, peer(ir, load, user)?, |&op| ir.order(op));
    }
    Some(last)
}

fn stays_intact(buffers: Buffers, overlap: &Overlap, load: Op) -> bool {
    let Some(function) = buffers.function_of(load) else { return false };
    let Some(roots) = buffers.roots(buffers.operand(load, 0)) else { return false };

    let last = last_reader(&buffers, load);
    let runs_once = buffers.block_of(load) == buffers.body(function, 0);
    let is_harmless = |writer: Op| match (peer(&buffers, load, writer), last) {
        (None, _) => false,
        (Some(writer), Some(last)) => buffers.is_before(writer, load) || buffers.is_before(last, writer),
        (Some(writer), None) => runs_once && buffers.is_before(writer, load),
    };

    roots.into_iter().all(|root| writers(buffers, overlap, root).is_some_and(|ops| ops.into_iter().all(is_harmless)))
}

/// The ops that may change or free an allocation; `None` if not all of them are known.
fn writers(buffers: Buffers, overlap: &Overlap, root: Value) -> Option<Vec<Op>> {
    let trace = buffers.trace(root);
    let is_shared = matches!(buffers.origin_of(root), Origin::Unknown | Origin::Call | Origin::Global);
    if !trace.is_whole || is_shared || overlap.is_entangled(buffers, root) {
        return None;
    }

    let mut writers = Vec::new();
    for (used, step) in trace.steps {
        match step {
            _ if buffers.is(used.op, ToTensor::NAME) => {}
            Step::Escapes(_) => return None,
            Step::Inspects | Step::Views(_) | Step::Merges(_) | Step::Returns => {}
            Step::Accesses if !may_write(buffers, used) => {}
            _ => writers.push(used.op),
        }
    }
    Some(writers)
}

fn may_write(buffers: Buffers, Use { op, index }: Use) -> bool {
    let write = (Effect::Write, Some(buffers.operand(op, index as usize)));

    buffers.is(op, MaterializeInDestination::NAME)
        || own_effects(&buffers, buffers.hooks, op).is_none_or(|effects| effects.contains(&write))
}

impl Legalizer<'_, '_> {
    pub(super) fn convert_load(&mut self, load: Op) -> Option<()> {
        let source = self.rewriter.operand(load, 0);
        let tensor = self.rewriter.result(load);
        let ty = buffer_type(self.rewriter.ty(tensor))?;

        if ty == self.rewriter.ty(source) && !self.overwritten.contains(&load) {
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
