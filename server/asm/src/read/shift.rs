//! Moves a unit's offsets to where an edit has put their text.

use crate::{Span, Unit};
use ir::{Block, Op, Value};

impl Unit {
    /// Follows the replacement of `old` by `length` bytes. Offsets inside `old` go to its start: the ops there are
    /// stale, and have to be read again before the unit is used.
    pub fn shift(&mut self, old: Span, length: u32) {
        let moved = move |offset: u32| match offset {
            _ if offset <= old.start => offset,
            _ if offset < old.end => old.start,
            _ => offset - (old.end - old.start) + length,
        };
        let last = self.op_before(old.start).unwrap_or(self.root);
        for around in self.ir.ancestors(last).collect::<Vec<_>>() {
            let start = self.starts[around];
            self.shift_inside(around, |offset| moved(start + offset) - start);
        }
        self.starts.change().values_mut().iter_mut().for_each(|start| *start = moved(*start));
        for span in self.metadata.iter_mut().chain(&mut self.top_level_text).chain(&mut self.disputed) {
            *span = Span { start: moved(span.start), end: moved(span.end) };
        }
        for alias in self.aliases.values_mut() {
            // Text inserted right before the name pushes it on.
            alias.name = Span { start: moved(alias.name.start + 1).saturating_sub(1), end: moved(alias.name.end) };
            alias.end = moved(alias.end);
        }
    }

    fn shift_inside(&mut self, op: Op, moved: impl Fn(u32) -> u32) {
        let shift = |span: &mut Span| *span = Span { start: moved(span.start), end: moved(span.end) };
        for value in self.defined_values(op).map(|(value, _)| value).collect::<Vec<Value>>() {
            self.definitions[value] = moved(self.definitions[value]);
        }
        for block in self.ir.blocks_in(op).filter(|&block| self.ir.block_name(block).is_some()).collect::<Vec<Block>>()
        {
            shift(&mut self.labels[block]);
        }
        self.ir.regions(op).iter().for_each(|&region| shift(&mut self.regions[region].span));
        let source = &mut self.ops[op];
        (source.length, source.reach) = (moved(source.length), moved(source.reach));
        shift(&mut source.name);
        source.uses.iter_mut().for_each(|site| site.offset = moved(site.offset));
        let Some(rare) = &mut source.rare else { return };
        rare.successors.iter_mut().for_each(|(_, offset)| *offset = moved(*offset));
        for problem in &mut rare.problems {
            shift(&mut problem.span);
            problem.related.iter_mut().for_each(|(span, _)| shift(span));
        }
    }
}
