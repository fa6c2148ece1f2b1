//! Whether an op's old text can stand for it.

use super::Renderer;
use ir::{Op, Region, Traits, Value};
use ods::Ir;

impl Renderer<'_> {
    /// The op in the text that this one is a copy of, or has taken the place of.
    pub(super) fn origin(&self, op: Op) -> Option<Op> {
        let old = *self.origins.ops.get(&op).or_else(|| self.origins.replaced.get(&op))?;
        self.unit.is_written(old).then_some(old)
    }

    pub(super) fn has_same_operands(&self, op: Op, old: Op) -> bool {
        let source = &self.unit.ir;
        let operands = self.ir.operands(op);

        // A value from outside the excerpt has no copy, and cannot have been replaced.
        let is_same = |(&now, &before): (&Value, &Value)| {
            self.excerpt.mapping.values.get(&source.origin(before)).is_none_or(|&copy| copy == self.ir.origin(now))
        };
        operands.len() == source.operands(old).len() && operands.iter().zip(source.operands(old)).all(is_same)
    }

    /// A name in the text of an opaque op with regions may be a definition, so it cannot be replaced.
    pub(super) fn keeps_opaque(&self, op: Op) -> bool {
        let Some(old) = self.reusable(op) else { return false };
        if self.ir.regions(op).is_empty() {
            return true;
        }

        let keeps_name = |&operand: &Value| {
            let value = self.ir.origin(operand);
            self.names.value(value) == self.ir.value_name(value)
        };
        self.has_same_operands(op, old) && self.ir.operands(op).iter().all(keeps_name)
    }

    /// The op whose text can stand for this one, once the names in it are replaced.
    pub(super) fn reusable(&self, op: Op) -> Option<Op> {
        let old = self.origins.ops.get(&op).copied().filter(|&old| self.unit.is_written(old))?;
        let is_same = self.has_same_parts(op, old) && self.has_same_regions(op, old) && self.wraps_same_op(op, old);
        (is_same && self.spelling_still_serves(op, old)).then_some(old)
    }

    /// An op that `old` wraps is copied with it.
    fn wraps_same_op(&self, op: Op, old: Op) -> bool {
        let Some(old_inner) = self.unit.wrapped_op(old) else { return true };
        let Some(inner) = self.ir.children(op).next() else { return false };
        let source = &self.unit.ir;

        self.origins.ops.get(&inner) == Some(&old_inner)
            && self.ir.children(op).count() == source.children(old).count()
            && self.has_same_signature(inner, old_inner)
            && self.spelling_still_serves(inner, old_inner)
    }

    fn has_same_parts(&self, op: Op, old: Op) -> bool {
        let source = &self.unit.ir;
        let is_named_alike =
            |(&new, &old): (&Value, &Value)| self.names.value(new).is_some() == source.value_name(old).is_some();

        self.has_same_signature(op, old) && self.ir.results(op).iter().zip(source.results(old)).all(is_named_alike)
    }

    fn has_same_signature(&self, op: Op, old: Op) -> bool {
        let ir = self.ir;
        let source = &self.unit.ir;

        std::ptr::eq(ir.kind(op), source.kind(old))
            && ir.attrs(op) == source.attrs(old)
            && (ir.has(op, Traits::OPAQUE) || ir.operand_types(op) == source.operand_types(old))
            && ir.result_types(op) == source.result_types(old)
            && ir.successors(op).len() == source.successors(old).len()
    }

    /// The op's own text may declare the arguments of its regions.
    fn has_same_regions(&self, op: Op, old: Op) -> bool {
        let entry_types = |ir: &Ir, &region: &Region| ir.entry(region).map(|entry| ir.types(ir.args(entry)));

        let now = self.ir.regions(op).iter().map(|region| entry_types(self.ir, region));
        let before = self.unit.ir.regions(old).iter().map(|region| entry_types(&self.unit.ir, region));
        now.eq(before)
    }

    fn spelling_still_serves(&self, op: Op, old: Op) -> bool {
        let source = &self.unit.ir;
        let syntax = &pipelines::registry().syntax;

        let is_outdated = self.excerpt.is_upgraded
            && self.unit.dated(old).is_some_and(|dated| !dated.is_name_only && !dated.form.is_kept);
        let now_needs_generic_form = syntax.needs_generic_form(self.ir, op, |value| self.names.value(value))
            && !syntax.needs_generic_form(source, old, |value| source.value_name(value));

        !is_outdated && !now_needs_generic_form
    }
}
