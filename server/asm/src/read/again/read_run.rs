//! Reads a run, and checks that the whole chunk would have been read to the same ops.

use super::{Retry, Run, Splice};
use crate::read::region::Next;
use crate::{Input, Parser, TokenKind, Unit};
use ir::{Op, Position, Traits};
use ods::Defined;

impl Unit {
    /// `input` starts at the start of a line, and `is_complete` says whether it reaches the end of the chunk.
    pub fn read_run(&mut self, run: &Run, input: &Input, is_complete: bool) -> Result<Splice, Retry> {
        let owner = self.ir.block_op(run.block).unwrap_or(self.root);
        let region = self.ir.block_region(run.block).ok_or(Retry::WholeChunk)?;
        let context = self.regions[region].context;
        let depth = self.ir.ancestors(owner).count() as u32 - 1;

        // A guess at an op's syntax tells a region from a dictionary by its first tokens.
        let opens_region =
            owner != self.root && self.ir.previous(run.first).is_none() && self.label_span(run.block).is_none();
        if opens_region && context.lenient && self.has_definition(owner) {
            return Err(self.retry_around(owner, run.span));
        }

        let input = Input { marks: &|| (input.marks)(), ..*input };
        let mut parser = Parser::new(&input, self);
        parser.seek(run.span.start);
        parser.context = context;
        parser.depth = depth;

        let mut splice =
            Splice { old: Vec::new(), new: Vec::new(), position: Position::End(run.block), block: run.block };
        let keeps_indentation = !opens_region || parser.indented(context) == context.indented;
        let stop = if keeps_indentation { parser.read_until_aligned(run, &mut splice) } else { None };
        parser.check_later_aliases();

        let was_cut_short = !is_complete && parser.reach as usize >= input.base as usize + input.text.len();
        let has_distinct = !parser.distinct.is_empty();

        let retry = match stop {
            // A `distinct[id]` must agree with every other of that id, wherever in the chunk it stands.
            _ if has_distinct || self.has_distinct_clash => Retry::WholeChunk,
            _ if was_cut_short => Retry::WithMoreText,
            Some(stop) if !self.has_passed_alias(owner, run, stop) && self.keeps_implied_ops(owner, &splice) => {
                let is_branch = |&op: &Op| self.successor_sites(op).next().is_some();
                let branches: Vec<Op> = splice.new.iter().copied().filter(is_branch).collect();

                self.link_successors(region, &branches);
                return Ok(splice);
            }
            _ => self.retry_around(owner, run.span),
        };

        self.discard(&splice.new);
        Err(retry)
    }

    /// Whether or not the op could be read by it.
    fn has_definition(&self, op: Op) -> bool {
        self.ir.dialects().lookup(self.ir.name(op)).is_some()
    }

    /// Whether a new op has taken in text that was an alias or metadata.
    fn has_passed_alias(&self, owner: Op, run: &Run, stop: u32) -> bool {
        owner == self.root && self.top_level_text.iter().any(|text| (run.span.start..stop).contains(&text.start))
    }

    /// Whether the owner's parser pays no heed to how its blocks end.
    fn ignores_ending(&self, owner: Op) -> bool {
        if owner == self.root {
            return true;
        }

        match self.ir.def(owner) {
            Some(definition) => self.ir.has(owner, Traits::FUNCTION) && definition.terminator.is_none(),
            None => !self.has_definition(owner),
        }
    }

    /// Whether the owner's parser would have built the same block around the new ops.
    fn keeps_implied_ops(&self, owner: Op, splice: &Splice) -> bool {
        let ir = &self.ir;
        let Some((&first, &last)) = splice.old.first().zip(splice.old.last()) else { return false };

        let ends_block = ir.next(last).is_none_or(|next| !self.is_written(next));
        let is_whole_block = ends_block && ir.previous(first).is_none();
        if is_whole_block && (splice.new.is_empty() || ir.next(last).is_some()) {
            return false;
        }

        let is_ending = |op: Op| ir.has(op, Traits::TERMINATOR | Traits::OPAQUE);
        let new_last = splice.new.last().copied().or(ir.previous(first));
        if ends_block && !self.ignores_ending(owner) && new_last.map(is_ending) != Some(is_ending(last)) {
            return false;
        }

        // An implied op has no text by which its operands could be bound again.
        let mut users = splice.old.iter().flat_map(|&op| ir.results(op)).flat_map(|&result| ir.users(result));
        users.all(|user| self.is_written(user))
    }
}

impl Parser<'_> {
    /// Gives the offset at which the old ops go on; `None` if they do not within the block.
    fn read_until_aligned(&mut self, run: &Run, splice: &mut Splice) -> Option<u32> {
        let mut old = Some(run.first);

        loop {
            let offset = self.offset();
            let at_end = self.at_kind(TokenKind::End);
            let at_top_level_text = run.block_end.is_none() && self.at_top_level_text();

            if offset > run.span.end || at_end {
                let is_passed = |unit: &Unit, op: Op| unit.is_written(op) && (unit.starts[op] < offset || at_end);
                while let Some(passed) = old.filter(|&op| is_passed(self.unit, op)) {
                    splice.old.push(passed);
                    old = self.unit.ir.next(passed);
                }

                let at_old_text = at_top_level_text && self.unit.top_level_text.iter().any(|text| text.start == offset);
                let at_block_end = run.block_end.map_or(at_end, |end| end == offset);
                let at_old_op = old.is_some_and(|op| self.unit.starts[op] == offset);
                if at_old_text || at_block_end || at_old_op {
                    splice.position = old.map_or(splice.position, Position::Before);
                    return Some(offset);
                }
            }

            let leaves_block = run.block_end.is_some_and(|end| offset >= end || self.next_in_region() != Next::Op);
            if at_end || at_top_level_text || leaves_block {
                return None;
            }
            splice.new.push(self.operation());
        }
    }
}
