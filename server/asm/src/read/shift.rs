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

        // Offsets inside an op count from its start, so only the ops around the change are stretched.
        let last = self.op_before(old.start).unwrap_or(self.root);
        let around: Vec<Op> = self.ir.ancestors(last).collect();
        for op in around {
            let start = self.starts[op];
            self.shift_inside(op, |offset| moved(start + offset) - start);
        }

        for start in self.starts.change().values_mut() {
            *start = moved(*start);
        }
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

        let values: Vec<Value> = self.defined_values(op).map(|(value, _)| value).collect();
        for value in values {
            self.definitions[value] = moved(self.definitions[value]);
        }

        let labelled: Vec<Block> = self.ir.blocks_in(op).filter(|&block| self.ir.block_name(block).is_some()).collect();
        for block in labelled {
            shift(&mut self.labels[block]);
        }
        for &region in self.ir.regions(op) {
            shift(&mut self.regions[region].span);
        }

        let source = &mut self.ops[op];
        source.length = moved(source.length);
        source.reach = moved(source.reach);
        shift(&mut source.name);
        for site in &mut source.uses {
            site.offset = moved(site.offset);
        }

        let Some(rare) = &mut source.rare else { return };
        for (_, offset) in &mut rare.successors {
            *offset = moved(*offset);
        }
        for problem in &mut rare.problems {
            shift(&mut problem.span);
            if let Some((span, _)) = &mut problem.related {
                shift(span);
            }
        }
    }
}
