//! Reads a run, and checks that the whole chunk would have been read to the same ops.

use super::{Retry, Run, Splice};
use crate::read::operation::LOOKAHEAD;
use crate::read::region::Next;
use crate::{Input, Parser, TokenKind, Unit};
use ir::{Op, Position, Region, Traits};
use ods::Defined;

impl Unit {
    /// `input` starts at the start of a line, and `is_complete` says whether it reaches the end of the chunk.
    pub fn read_run(&mut self, run: &Run, input: &Input, is_complete: bool) -> Result<Splice, Retry> {
        let owner = self.ir.block_op(run.block).unwrap_or(self.root);
        let region = self.ir.block_region(run.block).ok_or(Retry::WholeChunk)?;
        let context = self.regions[region].context;
        let depth = self.ir.ancestors(owner).count() as u32 - 1;

        // A guess at an op's syntax tells a region from a dictionary by its first tokens.
        let starts_block =
            run.after_closed.is_none() && run.first.is_some_and(|first| self.ir.previous(first).is_none());
        let opens_region = owner != self.root && starts_block && self.label_span(run.block).is_none();
        if opens_region && context.lenient && self.has_definition(owner) {
            return Err(self.retry_around(owner, run.span));
        }

        let mut splice = self.begin_splice(run, owner)?;
        let kept_body = run.kept.and_then(|op| self.kept_body(op, depth));

        let input = Input { marks: &|| (input.marks)(), ..*input };
        let mut parser = Parser::new(&input, self);
        parser.seek(run.span.start);
        parser.context = context;
        parser.depth = depth;
        parser.kept_body = kept_body;

        let first_token_end = parser.token.end();
        let continues_closed = run.after_closed.is_some() && parser.at("loc");
        let keeps_indentation = !opens_region || parser.indented(context) == context.indented;
        let stop =
            if keeps_indentation && !continues_closed { parser.read_until_aligned(run, &mut splice) } else { None };
        parser.check_later_aliases();

        let has_reached_body = parser.kept_body.is_some_and(|body| body.is_reached);
        let was_cut_short = !is_complete && parser.reach as usize >= input.base as usize + input.text.len();
        let has_distinct = !parser.distinct.is_empty();

        let retry = match stop {
            // A `distinct[id]` must agree with every other of that id, wherever in the chunk it stands.
            _ if has_distinct || self.has_distinct_clash => Retry::WholeChunk,
            _ if has_reached_body && !self.take_header(run, &mut splice) => Retry::WithBody,
            _ if was_cut_short && !has_reached_body => Retry::WithMoreText,
            Some(stop) if self.fits_in(owner, &splice, stop) => {
                self.complete(run, &mut splice, region, stop, first_token_end);
                return Ok(splice);
            }
            _ => self.retry_around(run.after_closed.filter(|_| continues_closed).unwrap_or(owner), run.span),
        };

        self.abandon(splice);
        Err(retry)
    }

    fn begin_splice(&mut self, run: &Run, owner: Op) -> Result<Splice, Retry> {
        let redefinition = (owner == self.root).then(|| self.begin_redefinition(run).ok_or(Retry::WholeChunk));

        Ok(Splice {
            old: Vec::new(),
            new: Vec::new(),
            position: Position::End(run.block),
            block: run.block,
            header: None,
            span: run.span,
            changed_aliases: Vec::new(),
            redefinition: redefinition.transpose()?,
        })
    }

    /// Takes the last new op, which has stopped at the kept body, for the header of that body's op.
    fn take_header(&self, run: &Run, splice: &mut Splice) -> bool {
        splice.header = run.kept.zip(splice.new.last()).and_then(|(op, &reread)| self.header(op, reread));

        splice.new.pop_if(|_| splice.header.is_some()).is_some()
    }

    fn fits_in(&self, owner: Op, splice: &Splice, stop: u32) -> bool {
        let keeps_aliases =
            splice.redefinition.as_ref().is_none_or(|redefinition| self.is_confined(redefinition, stop));
        keeps_aliases && self.keeps_implied_ops(owner, splice)
    }

    fn complete(&mut self, run: &Run, splice: &mut Splice, region: Region, stop: u32, first_token_end: u32) {
        let is_branch = |&op: &Op| self.successor_sites(op).next().is_some();
        let branches: Vec<Op> = splice.new.iter().copied().filter(is_branch).collect();
        self.link_successors(region, &branches);

        // The closed op has another token after it now. Looking too far does no harm, should the splice be abandoned.
        if let Some(closed) = run.after_closed {
            let reach = first_token_end + LOOKAHEAD - self.starts[closed];
            self.ops[closed].reach = self.ops[closed].reach.max(reach);
        }

        splice.span.end = stop;
        splice.changed_aliases = splice.redefinition.as_ref().map_or(Vec::new(), |own| self.changed_aliases(own));
    }

    /// Whether or not the op could be read by it.
    fn has_definition(&self, op: Op) -> bool {
        self.ir.dialects().lookup(self.ir.name(op)).is_some()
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
        let is_ending = |op: Op| ir.has(op, Traits::TERMINATOR | Traits::OPAQUE);

        let Some((&first, &last)) = splice.old.first().zip(splice.old.last()) else {
            let is_followed = matches!(splice.position, Position::Before(next) if self.is_written(next));
            return is_followed
                || self.ignores_ending(owner)
                || !splice.new.last().is_some_and(|&last| is_ending(last));
        };

        let ends_block = ir.next(last).is_none_or(|next| !self.is_written(next));
        let is_whole_block = ends_block && ir.previous(first).is_none();
        if is_whole_block && (splice.new.is_empty() || ir.next(last).is_some()) {
            return false;
        }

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
        let mut old = run.first;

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

                let next_text = self.unit.top_level_text.get(self.unit.top_level_text_from(offset));
                let at_old_text = at_top_level_text && next_text.is_some_and(|text| text.span.start == offset);
                let at_block_end = run.block_end.map_or(at_end, |end| end == offset);
                let at_old_op = old.is_some_and(|op| self.unit.starts[op] == offset);
                if at_old_text || at_block_end || at_old_op {
                    splice.position = old.map_or(splice.position, Position::Before);
                    return Some(offset);
                }
            }

            let leaves_block = run.block_end.is_some_and(|end| offset >= end || self.next_in_region() != Next::Op);
            if at_end || leaves_block || at_top_level_text && self.at("{-#") {
                return None;
            }
            if at_top_level_text {
                splice.redefinition.as_mut()?.new.push(self.top_level_text());
                continue;
            }

            splice.new.push(self.operation());
            if let Some(kept) = run.kept.filter(|_| self.kept_body.is_some_and(|body| body.is_reached)) {
                splice.old.extend(std::iter::successors(old, |&op| self.unit.ir.next(op)).take_while(|&op| op != kept));
                splice.position = Position::Before(kept);
                return Some(self.unit.body_span(kept)?.start);
            }
        }
    }
}
