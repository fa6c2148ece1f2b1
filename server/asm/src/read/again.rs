//! Reads again only the ops that an edit can have changed, with the same outcome as reading the whole chunk.
//!
//! `locate` finds a run of ops in one block; `read_run` reads from its start until the reader stands where an old op
//! starts; `splice` swaps the ops and binds the names that they touch. When an edit changes more than a run, such as
//! a label or a brace, the op around it becomes the run.

use super::region::Next;
use crate::scope::Scope;
use crate::{Input, Parser, Span, TokenKind, Unit};
use ir::{Block, Name, Op, Position, Severity, Traits};
use rustc_hash::FxHashSet;

/// Where reading starts again.
pub struct Run {
    block: Block,
    first: Op,
    /// From where the reader starts through the last changed byte.
    pub span: Span,
    /// Where the next label or the closing brace stands; `None` at the top level.
    block_end: Option<u32>,
}

/// Why a run could not be read on its own.
pub enum Retry {
    /// The reader came to the end of the text that it was given.
    WithMoreText,
    /// This much has to count as changed.
    Wider(Span),
    WholeChunk,
}

/// New ops that are ready to replace old ones.
pub struct Splice {
    pub old: Vec<Op>,
    new: Vec<Op>,
    position: Position,
    block: Block,
}

pub struct Changes {
    /// The new ops, without those in them.
    pub added: Vec<Op>,
    /// Old ops whose operands, names or neighbours have changed.
    pub affected: FxHashSet<Op>,
    /// The region in which an edge between blocks has changed, if any.
    pub rewired: Option<ir::Region>,
}

impl Unit {
    fn retry_around(&self, op: Op, changed: Span) -> Retry {
        let span = self.span(op);
        if op == self.root {
            Retry::WholeChunk
        } else {
            Retry::Wider(Span { start: span.start.min(changed.start), end: span.end.max(changed.end) })
        }
    }

    /// `changed` reaches to the end of a line, and the unit has been shifted.
    pub fn locate(&self, mut changed: Span) -> Result<Run, Retry> {
        let ir = &self.ir;
        let looked_at_change =
            |&op: &Op| self.span(op).end <= changed.start && self.starts[op] + self.ops[op].reach > changed.start;
        let far_reader = self.far_readers.iter().copied().filter(looked_at_change).map(|op| self.starts[op]).min();
        changed.start = far_reader.unwrap_or(changed.start);
        let before = self.op_before(changed.start);
        let holds_change = |region: &&ir::Region| {
            self.region_span(**region).is_some_and(|span| span.start + 2 < changed.start && changed.end < span.end)
        };
        let mut around = before.into_iter().flat_map(|op| ir.ancestors(op));
        let region =
            *around.find_map(|op| ir.regions(op).iter().find(holds_change)).unwrap_or(&ir.regions(self.root)[0]);
        let owner = ir.region_op(region).unwrap_or(self.root);
        let blocks = ir.blocks(region);
        let after =
            blocks.partition_point(|&block| self.label_span(block).is_none_or(|label| label.start <= changed.start));
        let find = || {
            let block = blocks[after.checked_sub(1)?];
            let next_label = blocks.get(after).and_then(|&next| self.label_span(next)).map(|label| label.start);
            let block_end = next_label.or(self.region_span(region).map(|span| span.end - 1));
            let opening =
                self.label_span(block).map(|label| label.end).or(self.region_span(region).map(|span| span.start + 1));
            let peer = before.and_then(|op| ir.ancestors(op).find(|&op| ir.block_of(op) == Some(block)));
            let mut first = peer.or(ir.first_op(block)).filter(|&op| self.is_written(op))?;
            while let Some(previous) =
                ir.previous(first).filter(|&op| self.starts[op] + self.ops[op].reach > changed.start)
            {
                first = previous;
            }
            let start = if peer.is_some() { self.starts[first] } else { opening.unwrap_or(0) };
            let is_inside =
                opening.is_none_or(|opening| opening < changed.start) && block_end.is_none_or(|end| changed.end < end);
            // How these were read depends on the text of the ops after them.
            let is_sound = self.reading_problems(owner).all(|problem| problem.code.severity() != Severity::Error)
                && !ir.args(block).iter().any(|&arg| ir.ty(arg).is_unknown());
            (is_inside && is_sound).then_some(Run { block, first, span: Span { start, end: changed.end }, block_end })
        };
        let run = find().ok_or_else(|| self.retry_around(owner, changed))?;
        let touched = |text: &Span| text.start <= changed.end && changed.start <= text.end;
        if owner == self.root && self.top_level_text.iter().any(touched) { Err(Retry::WholeChunk) } else { Ok(run) }
    }

    /// `input` starts at the start of a line, and `is_complete` says whether it reaches the end of the chunk.
    pub fn read_run(&mut self, run: &Run, input: &Input, is_complete: bool) -> Result<Splice, Retry> {
        let owner = self.ir.block_op(run.block).unwrap_or(self.root);
        let region = self.ir.block_region(run.block).ok_or(Retry::WholeChunk)?;
        let (context, depth) = (self.regions[region].context, self.ir.ancestors(owner).count() as u32 - 1);
        let opens_region =
            owner != self.root && self.ir.previous(run.first).is_none() && self.label_span(run.block).is_none();
        let input = Input { marks: &|| (input.marks)(), ..*input };
        let mut parser = Parser::new(&input, self);
        parser.seek(run.span.start);
        (parser.context, parser.depth) = (context, depth);
        let mut splice =
            Splice { old: Vec::new(), new: Vec::new(), position: Position::End(run.block), block: run.block };
        let keeps_indent = !opens_region || parser.indented(context) == context.indented;
        let stop = keeps_indent.then(|| parser.read_until_aligned(run, &mut splice)).flatten();
        let was_cut_short = !is_complete && parser.reach as usize >= input.base as usize + input.text.len();
        parser.check_later_aliases();

        // A `distinct[id]` must agree with every other of that id, wherever in the chunk it stands.
        if !parser.distinct.is_empty() || self.has_distinct_clash {
            splice.new.into_iter().for_each(|op| self.discard(op));
            return Err(Retry::WholeChunk);
        }

        let swallowed = |stop: u32| {
            owner == self.root && self.top_level_text.iter().any(|text| (run.span.start..stop).contains(&text.start))
        };
        if !was_cut_short && stop.is_some_and(|stop| !swallowed(stop)) && self.keeps_implied_ops(owner, &splice) {
            let branches: Vec<Op> =
                splice.new.iter().copied().filter(|&op| self.successor_sites(op).next().is_some()).collect();
            self.link_successors(region, &branches);
            return Ok(splice);
        }
        splice.new.into_iter().for_each(|op| self.discard(op));
        Err(if was_cut_short { Retry::WithMoreText } else { self.retry_around(owner, run.span) })
    }

    /// Whether the owner's parser would have built the same block around the new ops.
    fn keeps_implied_ops(&self, owner: Op, splice: &Splice) -> bool {
        let ir = &self.ir;
        let Some((&first, &last)) = splice.old.first().zip(splice.old.last()) else { return false };
        let ends_block = ir.next(last).is_none_or(|next| !self.is_written(next));
        let is_whole_block = ends_block && ir.previous(first).is_none();
        let is_ending = |op: Op| ir.has(op, Traits::TERMINATOR | Traits::OPAQUE);
        let implies_nothing = owner == self.root || ir.has(owner, Traits::FUNCTION | Traits::UNKNOWN);
        let same_ending = splice.new.last().copied().or(ir.previous(first)).map(is_ending) == Some(is_ending(last));
        let mut users = splice.old.iter().flat_map(|&op| ir.results(op)).flat_map(|&result| ir.users(result));
        !(is_whole_block && (splice.new.is_empty() || ir.next(last).is_some()))
            && (!ends_block || implies_nothing || same_ending)
            && users.all(|user| self.is_written(user))
    }

    fn discard(&mut self, root: Op) {
        for op in self.ir.walk(root).collect::<Vec<_>>() {
            self.count_dated(op, -1);
            self.starts.change()[op] = 0;
            self.far_readers.remove(&op);
            self.ir.regions(op).iter().for_each(|&region| self.regions[region] = Default::default());
            if let Some(header) = std::mem::take(&mut self.ops[op]).rare.and_then(|rare| rare.header) {
                self.header_owners.remove(&header);
                self.ir.erase_block(header);
            }
        }
        self.ir.erase(root);
    }

    /// Handles to the old ops stay safe until `Ir::recycle`.
    pub fn splice(&mut self, splice: Splice) -> Changes {
        let Splice { old, new, position, block } = splice;
        let edges = |unit: &Unit, ops: &[Op]| {
            let all: Vec<Block> = ops.iter().flat_map(|&op| unit.ir.successors(op)).copied().collect();
            (all, unit.ir.block_successors(block).to_vec())
        };
        let names = |unit: &Unit, ops: &[Op]| -> FxHashSet<(Name, bool)> {
            let results = ops.iter().flat_map(|&op| unit.ir.results(op));
            results
                .filter_map(|&result| Some((unit.ir.value_name(result)?.name, unit.ir.ty(result).is_unknown())))
                .collect()
        };
        let (old_edges, old_names) = (edges(self, &old), names(self, &old));
        let results = old.iter().flat_map(|&op| self.ir.results(op));
        let mut affected: FxHashSet<Op> = results.flat_map(|&result| self.ir.users(result)).collect();
        let neighbours = old.iter().flat_map(|&op| [self.ir.previous(op), self.ir.next(op)]).flatten();
        affected.extend(neighbours);
        for &root in &old {
            self.ir.walk(root).collect::<Vec<_>>().into_iter().for_each(|op| self.undeclare(op));
        }
        old.iter().for_each(|&root| self.discard(root));
        new.iter().for_each(|&op| self.ir.insert(op, position));
        self.bind(&new);
        let new_names = names(self, &new);
        for &(name, is_unknown) in old_names.union(&new_names) {
            let is_kept = old_names.contains(&(name, is_unknown)) && new_names.contains(&(name, is_unknown));
            self.add_affected_by_name(block, name, is_kept, &mut affected);
        }
        affected.retain(|&op| self.ir.is_live(op));
        affected.iter().for_each(|&op| self.bind_operands(op));
        let rewired = self.ir.block_region(block).filter(|_| old_edges != edges(self, &new));
        Changes { added: new, affected, rewired }
    }

    /// Adds the ops for which `name` may mean something else, or may clash, now that the block defines it differently.
    fn add_affected_by_name(&self, block: Block, name: Name, is_kept: bool, affected: &mut FxHashSet<Op>) {
        let ir = &self.ir;
        let Some((inside, region)) = ir.first_op(block).zip(ir.block_region(block)) else { return };
        let mut definitions = 0;
        for &first in self.scopes_around(inside).filter_map(|scope| self.scopes.values.get(&(scope, name))).flatten() {
            definitions += 1;
            let group = ir.defining_op(first).map_or(std::slice::from_ref(&first), |op| ir.results(op));
            affected.extend(group.iter().flat_map(|&member| ir.users(member)).chain(self.naming_op(first)));
        }
        affected
            .extend(self.scopes.unbound.iter().filter(|&&op| self.use_sites(op).iter().any(|site| site.name == name)));
        if !is_kept && self.scopes.counts.get(&name).is_some_and(|&count| count > definitions) {
            let nested =
                ir.blocks(region).iter().flat_map(|&block| ir.ops(block)).filter(|&op| !ir.regions(op).is_empty());
            let regions = nested.flat_map(|op| ir.walk(op)).flat_map(|op| ir.regions(op));
            let values = regions.filter_map(|&inner| self.scopes.values.get(&(Scope::Region(inner), name))).flatten();
            affected.extend(values.filter_map(|&value| self.naming_op(value)));
        }
    }
}

impl Parser<'_> {
    /// Gives the offset at which the old ops go on; `None` if they do not within the block.
    fn read_until_aligned(&mut self, run: &Run, splice: &mut Splice) -> Option<u32> {
        let mut old = Some(run.first);
        loop {
            let (offset, at_end) = (self.offset(), self.at_kind(TokenKind::End));
            let at_top_level_text = run.block_end.is_none() && self.at_top_level_text();
            if offset > run.span.end || at_end {
                let is_passed = |unit: &Unit, op: Op| unit.is_written(op) && (unit.starts[op] < offset || at_end);
                while let Some(passed) = old.filter(|&op| is_passed(self.unit, op)) {
                    splice.old.push(passed);
                    old = self.unit.ir.next(passed);
                }
                let is_old_text = at_top_level_text && self.unit.top_level_text.iter().any(|text| text.start == offset);
                let at_block_end = run.block_end.map_or(at_end, |end| end == offset);
                if is_old_text || at_block_end || old.is_some_and(|op| self.unit.starts[op] == offset) {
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
