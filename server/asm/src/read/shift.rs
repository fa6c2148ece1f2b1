//! Moves a unit's offsets to where an edit has put their text.

use crate::{Span, Unit};
use ir::{Block, Op, Value};

impl Unit {
    /// Follows the replacement of `old` by `length` bytes. Offsets inside `old` go to its start: the ops there are
    /// stale, and have to be read again before the unit is used. Gives whether an op has lost its start in this way.
    pub fn shift(&mut self, old: Span, length: u32) -> bool {
        let moved = move |offset: u32| match offset {
            _ if offset <= old.start => offset,
            _ if offset < old.end => old.start,
            _ => offset - (old.end - old.start) + length,
        };

        // Offsets inside an op count from its start, so only the ops around the change's two ends are stretched.
        let around = |offset: u32| self.ir.ancestors(self.op_before(offset).unwrap_or(self.root));
        let begun_within = around(old.end + 1).filter(|&op| op != self.root && self.starts[op] >= old.start);
        let begun_within: Vec<Op> = begun_within.collect();
        let has_collapsed = begun_within.iter().any(|&op| self.starts[op] > old.start);

        let reaching_beyond = begun_within.into_iter().filter(|&op| self.span(op).end > old.end);
        for op in around(old.start).chain(reaching_beyond).collect::<Vec<_>>() {
            self.stretch(op, old, moved);
        }

        self.starts.shift(old.start, moved);
        let texts = self.top_level_text.iter_mut().map(|text| &mut text.span);
        for span in self.metadata.iter_mut().chain(texts).chain(&mut self.disputed) {
            *span = Span { start: moved(span.start), end: moved(span.end) };
        }

        for alias in self.aliases.values_mut() {
            // Text inserted right before the name pushes it on.
            alias.name = Span { start: moved(alias.name.start + 1).saturating_sub(1), end: moved(alias.name.end) };
            alias.end = moved(alias.end);
        }
        has_collapsed
    }

    fn stretch(&mut self, op: Op, old: Span, moved: impl Fn(u32) -> u32) {
        let start = self.starts[op];
        let end = self.span(op).end;
        let body = self.body_span(op);
        self.shift_inside(op, |offset| moved(start + offset) - moved(start));

        let Some(body) = body else { return };
        let removes = |span: Span| old.start < old.end && old.start < span.end && span.start < old.end;
        let loses_brace = removes(Span::at(body.start, 1)) || removes(Span { start: body.end - 1, end });

        if let Some(rare) = self.ops[op].rare.as_mut().filter(|_| loses_brace) {
            rare.is_closed = false;
        } else if old.end == body.start {
            // Text inserted right before the brace pushes it on.
            self.regions[self.ir.regions(op)[0]].span.start = moved(body.start + 1) - 1 - moved(start);
        }
    }

    pub(super) fn shift_inside(&mut self, op: Op, moved: impl Fn(u32) -> u32) {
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
