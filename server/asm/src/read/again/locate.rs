//! Finds the run of ops that has to be read again.

use super::{Changed, Retry, Run};
use crate::{Span, Unit};
use ir::{Block, Op, Region, Severity};

/// Where in its block a run starts.
struct Start {
    offset: u32,
    first: Option<Op>,
    after_closed: Option<Op>,
}

impl Unit {
    /// The unit has been shifted.
    pub fn locate(&self, changed: Changed) -> Result<Run, Retry> {
        let lines = self.with_far_readers(changed.lines);
        let before = self.op_before(lines.start);

        let region = self.region_around(before, lines);
        let owner = self.ir.region_op(region).unwrap_or(self.root);

        let run =
            self.run_in(region, before, Changed { lines, ..changed }).filter(|run| self.is_sound(owner, run.block));
        run.ok_or_else(|| self.retry_around(owner, lines))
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
    fn run_in(&self, region: Region, before: Option<Op>, changed: Changed) -> Option<Run> {
        let ir = &self.ir;
        let lines = changed.lines;
        let blocks = ir.blocks(region);
        let braces = self.region_span(region);

        let is_begun = |&block: &Block| self.label_span(block).is_none_or(|label| label.start <= lines.start);
        let begun = blocks.partition_point(is_begun);
        let block = blocks[begun.checked_sub(1)?];

        let next_label = blocks.get(begun).and_then(|&next| self.label_span(next));
        let block_start = self.label_span(block).map(|label| label.end).or(braces.map(|span| span.start + 1));
        let block_end = next_label.map(|label| label.start).or(braces.map(|span| span.end - 1));
        if block_start.is_some_and(|start| lines.start <= start) || block_end.is_some_and(|end| end <= lines.end) {
            return None;
        }

        let peer = before.and_then(|op| ir.ancestors(op).find(|&around| ir.block_of(around) == Some(block)));
        let mut start = match peer {
            Some(peer) => self.start_at(peer, lines.start),
            None => Start { offset: block_start.unwrap_or(0), first: ir.first_op(block), after_closed: None },
        };

        if ir.block_op(block) == Some(self.root) {
            start = self.start_among_aliases(start, peer, lines.start)?;
        } else if start.after_closed.is_none() {
            start.first.filter(|&first| self.is_written(first))?;
        }

        let mut on_lines =
            std::iter::successors(start.first, |&op| ir.next(op)).take_while(|&op| self.starts[op] <= lines.end);

        // An op that has been deleted starts where the next one does.
        let is_deleted = |op: Op| ir.next(op).is_some_and(|next| self.starts[next] == self.starts[op]);
        let kept = on_lines.find(|&op| !is_deleted(op) && self.can_keep_body(op, changed.exact_end));

        let Start { offset, first, after_closed } = start;
        Some(Run { block, first, after_closed, kept, span: Span { start: offset, end: lines.end }, block_end })
    }

    /// At the earliest op that has looked at `changed`, or at the end of a closed op. `peer` starts before `changed`.
    fn start_at(&self, peer: Op, changed: u32) -> Start {
        let mut op = peer;

        loop {
            let end = self.span(op).end;
            if self.is_closed(op) && end <= changed {
                return Start { offset: end, first: self.ir.next(op), after_closed: Some(op) };
            }

            match self.ir.previous(op).filter(|&previous| self.has_looked_at(previous, changed)) {
                Some(previous) => op = previous,
                None => return Start { offset: self.starts[op], first: Some(op), after_closed: None },
            }
        }
    }

    /// Moves the start to the earliest alias that has looked at `changed`. `None` if an op stands in between.
    fn start_among_aliases(&self, start: Start, peer: Option<Op>, changed: u32) -> Option<Start> {
        let earlier = &self.top_level_text[..self.top_level_text_from(changed)];
        let Some(last) = earlier.last() else { return Some(start) };

        // A run starts where a token does, and the last alias is the nearest such place if none has looked.
        let looking = earlier.get(earlier.partition_point(|text| text.span.end <= changed));
        let offset = looking.unwrap_or(last).span.start;

        let follows_ops = peer.is_none_or(|peer| self.starts[peer] < offset && !self.has_looked_at(peer, changed));
        if follows_ops {
            let first = peer.map_or(start.first, |peer| self.ir.next(peer));
            return Some(Start { offset, first, after_closed: None });
        }
        if looking.is_none() || start.offset <= offset {
            return Some(start);
        }

        let previous = start.after_closed.or_else(|| self.ir.previous(start.first?));
        previous.is_none_or(|previous| self.starts[previous] < offset).then_some(Start { offset, ..start })
    }

    /// How a broken op or label was read depends on the text of the ops after it.
    fn is_sound(&self, owner: Op, block: Block) -> bool {
        // The parser of an op further out has seen the owner's text if it failed in it or after it.
        let has_error = || self.ir.ancestors(owner).any(|op| self.has_error_from(op, self.starts[owner]));
        let has_broken_label = self.ir.args(block).iter().any(|&argument| self.ir.ty(argument).is_unknown());

        owner == self.root || !has_error() && !has_broken_label
    }

    /// Whether reading the op gave an error at `offset` or later. No error lies before its op's start.
    fn has_error_from(&self, op: Op, offset: u32) -> bool {
        let mut errors = self.reading_problems(op).filter(|problem| problem.code.severity() == Severity::Error);
        errors.any(|error| error.span.start >= offset)
    }
}
