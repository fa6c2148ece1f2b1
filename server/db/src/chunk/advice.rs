//! Warnings and hints on valid ops. They rest on sizes and uses, so they come after verification.

use super::Chunk;
use super::splice::OpSet;
use analysis::effects;
use analysis::shapes::{ShapeCache, Shapes};
use analysis::verify::{Anchor, Finding};
use ir::{Code, Op, Traits, Value};
use ods::Ir;
use rustc_hash::FxHashMap;

/// The ops that define the operands of these.
fn producers<'a>(ir: &'a Ir, ops: &'a OpSet) -> impl Iterator<Item = Op> + 'a {
    let operands = ops.iter().flat_map(|&op| ir.operands(op));
    operands.filter_map(|&operand| ir.defining_op(ir.origin(operand)))
}

impl Chunk {
    /// Gives the ops that are about to lose a use.
    pub(super) fn advice_before_splice(&mut self, old: &OpSet) -> OpSet {
        for op in old {
            self.advice.remove(op);
        }
        producers(&self.unit.ir, old).collect()
    }

    pub(super) fn advice_after_splice(&mut self, mut stale: OpSet, verified: &OpSet, resized: &[Value]) {
        let ir = &self.unit.ir;

        stale.extend(verified);
        stale.extend(producers(ir, verified));
        stale.extend(resized.iter().flat_map(|&value| ir.users(value).chain(ir.defining_op(value))));

        // An access is judged by the bounds of the loops around it.
        let changed_loops =
            self.with_shapes(|shapes| shapes.revise_loops(stale.iter().copied().filter(|&op| ir.is_live(op))));
        stale.extend(changed_loops.into_iter().flat_map(|changed| ir.walk(changed)));

        // A warning with notes shows a chain of proof, which may pass through any op.
        stale.extend(self.advice.iter().filter(|(_, advice)| !advice.related.is_empty()).map(|(&op, _)| op));

        let stale: Vec<Op> = stale.into_iter().filter(|&op| ir.is_live(op)).collect();
        let found = self.with_shapes(|shapes| self.advice_on(&stale, shapes));

        for op in &stale {
            self.advice.remove(op);
        }
        self.advice.extend(found);
    }

    /// For all ops of the chunk, in text order.
    pub(super) fn first_advice(&self, ops: &[Op]) -> FxHashMap<Op, Finding> {
        let advise = |ops: &[Op]| {
            let mut cache = ShapeCache::default();
            let found = self.advice_on(ops, &Shapes::new(self.folder(), &|op| self.is_valid(op), &mut cache));
            (found, cache)
        };

        // Within a function, each part would work out the sizes of all the parts before it.
        let starts_function = |op: Op| self.unit.ir.has(op, Traits::ISOLATED);

        let mut advice = FxHashMap::default();
        for (found, cache) in threads::in_parts_from(ops, starts_function, advise) {
            advice.extend(found);
            self.facts.lock().shapes.merge(cache);
        }
        advice
    }

    fn advice_on(&self, ops: &[Op], shapes: &Shapes) -> Vec<(Op, Finding)> {
        let advice = |op| Some((op, shapes.check(op).err().or_else(|| self.unused(op))?));
        ops.iter().copied().filter(|&op| self.unit.is_written(op)).filter_map(advice).collect()
    }

    fn unused(&self, op: Op) -> Option<Finding> {
        let ir = &self.unit.ir;
        let first = *ir.results(op).first().filter(|&&first| ir.is_unused(first))?;

        // What an unknown op holds may be in use by that op.
        let is_in_known_op = ir.parent(op).is_some_and(|parent| !ir.has(parent, Traits::UNKNOWN));
        if !is_in_known_op || !self.is_valid(op) || !effects::is_dead(ir, &pipelines::registry().hooks, op) {
            return None;
        }

        let name = ir.value_name(first).map_or("the result".into(), |name| format!("`%{}`", name.name));
        Some(Finding::new(op, Code::Unused, format!("{name} is never used")).at(Anchor::Definition(first)))
    }
}
