//! Warnings and hints on valid ops. They rest on sizes and uses, so they come after every verdict is in.

use super::Chunk;
use ir::{Code, Op, Traits};
use passes::effects;
use passes::verify::{Anchor, Finding};

impl Chunk {
    pub(super) fn advise(&mut self, ops: Vec<Op>) {
        if !self.advice.is_empty() {
            ops.iter().for_each(|op| drop(self.advice.remove(op)));
        }
        let found: Vec<_> = self.with_shapes(|shapes| {
            let advice = |op| Some((op, shapes.check(op).err().or_else(|| self.unused(op))?));
            ops.into_iter().filter(|&op| self.unit.is_written(op)).filter_map(advice).collect()
        });
        self.advice.extend(found);
    }

    fn unused(&self, op: Op) -> Option<Finding> {
        let ir = &self.unit.ir;
        let first = *ir.results(op).first().filter(|&&first| ir.is_unused(first))?;
        // What an unknown op holds may be in use by that op.
        let is_plain = ir.parent(op).is_some_and(|parent| !ir.has(parent, Traits::UNKNOWN));
        (is_plain && self.is_valid(op) && effects::is_dead(ir, &dialects::registry().hooks, op)).then(|| {
            let name = ir.value_name(first).map_or("the result".into(), |name| format!("`%{}`", name.name));
            Finding::new(op, Code::Unused, format!("{name} is never used")).at(Anchor::Definition(first))
        })
    }
}
