//! Finds the run of ops that has to be read again.

use super::{Retry, Run};
use crate::{Span, Unit};
use ir::{Block, Op, Region, Severity};

impl Unit {
    /// `changed` reaches to the end of a line, and the unit has been shifted.
    pub fn locate(&self, changed: Span) -> Result<Run, Retry> {
        let changed = self.with_far_readers(changed);
        let before = self.op_before(changed.start);

        let region = self.region_around(before, changed);
        let owner = self.ir.region_op(region).unwrap_or(self.root);

        let run = self.run_in(region, before, changed).filter(|run| self.is_sound(owner, run.block));
        let run = run.ok_or_else(|| self.retry_around(owner, changed))?;

        // An alias may be used anywhere.
        let is_touched = |text: &Span| text.start <= changed.end && changed.start <= text.end;
        if owner == self.root && self.top_level_text.iter().any(is_touched) {
            return Err(Retry::WholeChunk);
        }
        Ok(run)
    }

    fn has_looked_at(&self, op: Op, offset: u32) -> bool {
        self.starts[op] + self.ops[op].reach > offset
    }

    /// Widens the change to the first op whose parser looked that far ahead.
    fn with_far_readers(&self, changed: Span) -> Span {
        let depends_on_change =
            |&&op: &&Op| self.span(op).end <= changed.start && self.has_looked_at(op, changed.start);
        let first = self.far_readers.iter().filter(depends_on_change).map(|&op| self.starts[op]).min();

        Span { start: first.unwrap_or(changed.start), end: changed.end }
    }

    /// The innermost region that holds the change well inside its braces.
    fn region_around(&self, before: Option<Op>, changed: Span) -> Region {
        let holds_change = |&&region: &&Region| {
            self.region_span(region).is_some_and(|span| span.start + 2 < changed.start && changed.end < span.end)
        };

        let mut around = before.into_iter().flat_map(|op| self.ir.ancestors(op));
        let inner = around.find_map(|op| self.ir.regions(op).iter().find(holds_change));
        *inner.unwrap_or(&self.ir.regions(self.root)[0])
    }

    /// `None` if the change touches a label or a brace.
    fn run_in(&self, region: Region, before: Option<Op>, changed: Span) -> Option<Run> {
        let ir = &self.ir;
        let blocks = ir.blocks(region);
        let braces = self.region_span(region);

        let is_begun = |&block: &Block| self.label_span(block).is_none_or(|label| label.start <= changed.start);
        let begun = blocks.partition_point(is_begun);
        let block = blocks[begun.checked_sub(1)?];

        let next_label = blocks.get(begun).and_then(|&next| self.label_span(next));
        let block_start = self.label_span(block).map(|label| label.end).or(braces.map(|span| span.start + 1));
        let block_end = next_label.map(|label| label.start).or(braces.map(|span| span.end - 1));
        if block_start.is_some_and(|start| changed.start <= start) || block_end.is_some_and(|end| end <= changed.end) {
            return None;
        }

        let peer = before.and_then(|op| ir.ancestors(op).find(|&around| ir.block_of(around) == Some(block)));
        let mut first = peer.or(ir.first_op(block)).filter(|&op| self.is_written(op))?;
        while let Some(previous) = ir.previous(first).filter(|&op| self.has_looked_at(op, changed.start)) {
            first = previous;
        }

        let start = if peer.is_some() { self.starts[first] } else { block_start.unwrap_or(0) };
        Some(Run { block, first, span: Span { start, end: changed.end }, block_end })
    }

    /// How a broken op or label was read depends on the text of the ops after it.
    fn is_sound(&self, owner: Op, block: Block) -> bool {
        let has_error = self.reading_problems(owner).any(|problem| problem.code.severity() == Severity::Error);
        let has_broken_label = self.ir.args(block).iter().any(|&argument| self.ir.ty(argument).is_unknown());

        !has_error && !has_broken_label
    }
}
