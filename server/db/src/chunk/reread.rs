//! Parses the run of ops that holds a change, and then each use of an alias that this has changed.

use super::{Chunk, FULL_REPARSE_THRESHOLD, pieces, retain};
use crate::ParseBudget;
use crate::text::{find_all, whole_lines};
use asm::{Changed, Input, Retry, Run, Span, Splice};
use grammar::Structure;
use ropey::RopeSlice;
use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// How much text after an edit the parser is given at first.
const WINDOW_BYTES: usize = 1024;
/// How much more it is given each time that it runs off the end.
const WINDOW_GROWTH: usize = 8;
/// Splicing costs more for each op than parsing afresh, and may be tried twice. Past this share of a chunk it loses.
const LARGEST_SPLICED_SHARE: usize = 3;
/// Reading one use of an alias again costs about as much as parsing this much text.
const BYTES_PER_USE: usize = 1024;
/// A long string is passed so many times as fast as other text.
const STRING_SPEED: usize = 64;

/// Why the change has not been read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// The model is as it was.
    Untouched,
    /// An alias has its new value, and some of its users have not.
    HalfDone,
}

impl Chunk {
    pub(super) fn reread(&mut self, text: RopeSlice, changed: Changed, budget: ParseBudget) -> Result<(), Stop> {
        let worthwhile = FULL_REPARSE_THRESHOLD.max(text.len_bytes() / LARGEST_SPLICED_SHARE);
        let mut uses_left = worthwhile.min(budget.0) / BYTES_PER_USE;

        let mut uses: BTreeSet<Span> = BTreeSet::new();
        let mut next = Some(changed);
        let mut stop = Stop::Untouched;

        while let Some(changed) = next {
            let splice = self.parse_changed_ops(text, changed, worthwhile, budget).ok_or(stop)?;

            for name in &splice.changed_aliases {
                let found = find_all(text, name).map(|start| Span::at(start as u32, name.len()));
                uses.extend(found.filter(|&found| is_whole_name(text, found)).take(uses_left + 1));
            }
            if uses.len() > uses_left {
                self.unit.abandon(splice);
                return Err(stop);
            }

            uses.retain(|found| !splice.span.range().contains(&(found.start as usize)));
            self.splice(splice);
            stop = Stop::HalfDone;

            uses_left = uses_left.saturating_sub(1);
            next = uses.pop_first().map(|found| {
                let lines = Span { start: found.start, end: whole_lines(text, &found.range()).end as u32 };
                Changed { lines, exact_end: found.end }
            });
        }
        Ok(())
    }

    /// `None` if that takes more than the budget, or more than parsing the whole chunk.
    fn parse_changed_ops(
        &mut self,
        text: RopeSlice,
        mut changed: Changed,
        worthwhile: usize,
        budget: ParseBudget,
    ) -> Option<Splice> {
        let limit = worthwhile.min(budget.0);
        let mut window = WINDOW_BYTES;
        let mut may_keep_body = true;

        loop {
            let attempt = self.unit.locate(changed).and_then(|mut run| {
                run.kept.take_if(|_| !may_keep_body);

                let end = self.likely_end(&run, run.span.end.saturating_sub(1));
                if self.cost(run.span.start as usize..end).max(window - WINDOW_BYTES) > limit {
                    return Err(Retry::WholeChunk);
                }
                self.parse_run(&run, text, window, budget)
            });

            match attempt {
                Ok(splice) => return Some(splice),
                Err(Retry::WithMoreText) => window *= WINDOW_GROWTH,
                Err(Retry::WithBody) => may_keep_body = false,
                Err(Retry::Wider(span)) => {
                    let lines = Span { start: span.start, end: whole_lines(text, &span.range()).end as u32 };
                    changed = Changed { lines, exact_end: span.end };
                }
                Err(Retry::WholeChunk) => return None,
            }
        }
    }

    /// In bytes of ordinary text.
    fn cost(&self, range: crate::TextRange) -> usize {
        let strings =
            self.survey.long_strings.iter().filter(|string| range.start <= string.start && string.end <= range.end);
        let string_bytes: usize = strings.map(|string| string.len()).sum();

        range.len() - string_bytes + string_bytes / STRING_SPEED
    }

    /// The run's ops that start before `offset` are likely to end about where they did.
    fn likely_end(&self, run: &Run, offset: u32) -> usize {
        if run.kept.is_some() {
            return run.span.end as usize;
        }

        let last = self.unit.op_before(offset).into_iter().flat_map(|op| self.unit.ir.ancestors(op));
        let spans = last.map(|op| self.unit.span(op)).filter(|span| span.start >= run.span.start);

        spans.map(|span| span.end).fold(run.span.end, u32::max) as usize
    }

    fn parse_run(&mut self, run: &Run, text: RopeSlice, window: usize, budget: ParseBudget) -> Result<Splice, Retry> {
        let end = self.likely_end(run, run.span.end + 1);

        // The op that follows the change at once is read only if the parser runs into it.
        let end = if self.cost(run.span.end as usize..end) > FULL_REPARSE_THRESHOLD {
            self.likely_end(run, run.span.end.saturating_sub(1))
        } else {
            end
        };
        let lines = whole_lines(text, &(run.span.start as usize..(end + window).min(text.len_bytes())));

        // Building the tree takes about as long as parsing the whole chunk.
        let lacks_tree = AtomicBool::new(false);
        let build_tree = || Structure::new(pieces(text), &self.survey.long_strings);
        let find_marks = || match self.structure.get() {
            None if budget != ParseBudget::UNLIMITED => {
                lacks_tree.store(true, Ordering::Relaxed);
                Vec::new()
            }
            _ => self.structure.get_or_init(build_tree).marks(lines.clone()),
        };

        let marks = OnceLock::new();
        let input = Input {
            text: &String::from(text.byte_slice(lines.clone())),
            base: lines.start as u32,
            syntax: &pipelines::registry().syntax,
            marks: &|| marks.get_or_init(find_marks).as_slice(),
            balanced: self.survey.open_braces == 0,
            retain: Some(&|span| retain(text, span)),
        };

        match self.unit.read_run(run, &input, lines.end == text.len_bytes()) {
            outcome if lacks_tree.load(Ordering::Relaxed) => {
                outcome.into_iter().for_each(|splice| self.unit.abandon(splice));
                Err(Retry::WholeChunk)
            }
            // The parser has gone past the body that it was to stop at.
            Err(Retry::WithMoreText) if run.kept.is_some() => Err(Retry::WithBody),
            outcome => outcome,
        }
    }
}

/// Whether `#loc1` stands there, and not `#loc12`.
fn is_whole_name(text: RopeSlice, name: Span) -> bool {
    let starts_with_digit = text.byte(name.start as usize + 1).is_ascii_digit();
    let goes_on =
        |byte: u8| byte.is_ascii_digit() || !starts_with_digit && (byte.is_ascii_alphabetic() || byte == b'_');

    !text.get_byte(name.end as usize).is_some_and(goes_on)
}
