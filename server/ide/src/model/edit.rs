//! Brings a chunk up to date after an edit: the tree, then the ops that changed, then the verdicts that they affect.

use super::{Chunk, LITTLE_BYTES, retain};
use crate::TextRange;
use crate::text::whole_lines;
use asm::{Input, Retry, Run, Span, Splice};
use grammar::Structure;
use ir::{Ir, Op};
use ropey::RopeSlice;
use rustc_hash::FxHashSet;
use std::cell::OnceCell;

/// How much text after an edit the reader is given at first.
const WINDOW_BYTES: usize = 1024;

fn pieces<'t>(text: RopeSlice<'t>) -> impl grammar::Text<'t> {
    move |offset: usize| {
        let (piece, start, ..) = text.chunk_at_byte(offset.min(text.len_bytes()));
        piece.as_bytes().get(offset - start..).unwrap_or_default()
    }
}

impl Chunk {
    /// Follows the replacement of `range` in `old` by `length` bytes, which gave `new`.
    pub fn edit(&mut self, old: RopeSlice, new: RopeSlice, range: TextRange, length: usize) {
        let old_lines = whole_lines(old, &range);
        let new_lines = old_lines.start..old_lines.end + length - range.len();
        let was_balanced = self.survey.open_braces == 0;
        self.survey.edit(
            &String::from(old.byte_slice(old_lines.clone())),
            &String::from(new.byte_slice(new_lines.clone())),
            old_lines.start,
        );
        let mut changed = range.start..new_lines.end;
        let tree = self.structure.get_mut();
        let reshaped = tree.and_then(|tree| tree.edit(range.clone(), length, pieces(new), &self.survey.long_strings));
        self.unit.shift(Span::at(range.start as u32, range.len()), length as u32);
        // Whether braces balance decides how the lines are read whose indentation disagrees with them.
        let has_tipped = was_balanced != self.is_balanced();
        let is_read_again = |span: &Span| changed.start <= span.start as usize && span.end as usize <= changed.end;
        let disputed = self.unit.disputed.take_if(|span| has_tipped || is_read_again(span));
        for more in reshaped.into_iter().chain(disputed.map(Span::range)) {
            let end = more.end.min(new.len_bytes());
            changed = changed.start.min(more.start)..changed.end.max(whole_lines(new, &(end..end)).end);
        }
        if !self.reread(new, Span::at(changed.start as u32, changed.len())) {
            // Dropped first, so that two models never take memory at once.
            let structure = std::mem::replace(self, Chunk::read("", new.slice(..0))).structure;
            *self = Chunk::read_with(&String::from(new), new, structure);
        }
    }

    /// Parses the tree before an error needs it. `is_wanted` is asked now and then whether to go on.
    pub fn prepare(&mut self, text: RopeSlice, is_wanted: &mut dyn FnMut() -> bool) {
        if self.structure.get().is_none() && text.len_bytes() > LITTLE_BYTES {
            let parsed = Structure::unless_cancelled(pieces(text), &self.survey.long_strings, is_wanted);
            self.structure = parsed.map_or_else(OnceCell::new, OnceCell::from);
        }
    }

    /// Gives false if only reading the whole chunk will do.
    fn reread(&mut self, text: RopeSlice, mut changed: Span) -> bool {
        let mut window = WINDOW_BYTES;
        loop {
            let run = self.unit.locate(changed).and_then(|run| {
                // Splicing costs more per op than reading afresh, and a run may have to be tried again.
                let length = self.likely_end(&run, run.span.end.saturating_sub(1)) - run.span.start as usize;
                let is_most = length.max(window) > LITTLE_BYTES.max(text.len_bytes() / 3);
                if is_most { Err(Retry::WholeChunk) } else { Ok(run) }
            });
            match run.and_then(|run| self.read_run(&run, text, window)) {
                Ok(splice) => break self.splice(splice),
                Err(Retry::WithMoreText) => window *= 8,
                Err(Retry::Wider(span)) => {
                    changed = Span { start: span.start, end: whole_lines(text, &span.range()).end as u32 }
                }
                Err(Retry::WholeChunk) => return false,
            }
        }
        true
    }

    /// The run's ops that start before `offset` are likely to end about where they did.
    fn likely_end(&self, run: &Run, offset: u32) -> usize {
        let last = self.unit.op_before(offset).into_iter().flat_map(|op| self.unit.ir.ancestors(op));
        let spans = last.map(|op| self.unit.span(op)).filter(|span| span.start >= run.span.start);
        spans.map(|span| span.end).fold(run.span.end, u32::max) as usize
    }

    fn read_run(&mut self, run: &Run, text: RopeSlice, window: usize) -> Result<Splice, Retry> {
        let end = self.likely_end(run, run.span.end + 1) + window;
        let lines = whole_lines(text, &(run.span.start as usize..end.min(text.len_bytes())));
        let marks = OnceCell::new();
        let parse = || Structure::new(pieces(text), &self.survey.long_strings);
        let input = Input {
            text: &String::from(text.byte_slice(lines.clone())),
            base: lines.start as u32,
            syntax: &dialects::registry().syntax,
            marks: &|| marks.get_or_init(|| self.structure.get_or_init(parse).marks(lines.clone())).as_slice(),
            balanced: self.survey.open_braces == 0,
            retain: Some(&|span| retain(text, span)),
        };
        self.unit.read_run(run, &input, lines.end == text.len_bytes())
    }

    fn splice(&mut self, splice: Splice) {
        let (unit, checks, facts) = (&mut self.unit, &mut self.checks, self.facts.get_mut());
        let old: FxHashSet<Op> = splice.old.iter().flat_map(|&root| unit.ir.walk(root)).collect();
        let around: Vec<Op> = unit.ir.ancestors(splice.old[0]).skip(1).collect();
        let (mut stale, mut unsure): (_, FxHashSet<Op>) = (FxHashSet::default(), producers(&unit.ir, &old).collect());
        facts.values.forget(&unit.ir, &old);
        let suspects = facts.shapes.remove(&unit.ir, &old);
        old.iter().for_each(|op| drop(self.advice.remove(op)));
        old.iter().for_each(|&op| self.lifetimes.touch(&unit.ir, op));
        checks.remove(unit, &old, &mut stale);
        let changes = unit.splice(splice);
        for op in changes.added.iter().flat_map(|&root| unit.ir.walk(root)) {
            checks.add(unit, op, &mut stale);
        }
        for op in changes.affected.into_iter().chain(around) {
            checks.wake_watchers(op, &mut stale);
            stale.insert(op);
            // An op's verdict takes in the operands of its terminators.
            stale.extend(unit.ir.parent(op).filter(|_| unit.ir.next(op).is_none()));
        }
        if let Some(region) = changes.rewired {
            checks.dominance.forget(region);
            stale.extend(unit.ir.region_op(region).into_iter().flat_map(|owner| unit.ir.walk(owner)));
        }
        stale.retain(|&op| unit.ir.is_live(op));
        facts.values.forget(&unit.ir, &stale);
        checks.check(unit, stale.iter().copied());
        let (resized, ir) = (self.with_shapes(|shapes| shapes.revise(suspects, &stale)), &self.unit.ir);
        unsure.extend(resized.into_iter().flat_map(|value| ir.users(value).chain(ir.defining_op(value))));
        unsure.extend(producers(ir, &stale).chain(stale.iter().copied()));
        // A chain of proof may pass through any op.
        unsure.extend(self.advice.iter().filter(|(_, advice)| !advice.related.is_empty()).map(|(&op, _)| op));
        self.advise(unsure.into_iter().filter(|&op| self.unit.ir.is_live(op)).collect());
        self.check_lifetimes(&Vec::from_iter(stale));
        self.unit.ir.recycle();
    }
}

fn producers<'a>(ir: &'a Ir, ops: &'a FxHashSet<Op>) -> impl Iterator<Item = Op> + 'a {
    ops.iter().flat_map(|&op| ir.operands(op)).filter_map(|&operand| ir.defining_op(ir.origin(operand)))
}
