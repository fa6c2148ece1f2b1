//! Follows an edit of a chunk's text: updates the tree, then parses the smallest run of ops that holds the change.

use super::{Chunk, FULL_REPARSE_THRESHOLD, retain};
use crate::text::{TextRange, whole_lines};
use asm::{Input, Retry, Run, Span, Splice};
use grammar::Structure;
use ropey::RopeSlice;
use std::cell::OnceCell;

/// How much text after an edit the parser is given at first.
const WINDOW_BYTES: usize = 1024;
/// How much more it is given each time that it runs off the end.
const WINDOW_GROWTH: usize = 8;
/// Splicing costs more for each op than parsing afresh, and may be tried twice. Past this share of a chunk it loses.
const LARGEST_SPLICED_SHARE: usize = 3;

/// The text as tree-sitter reads it.
fn pieces<'t>(text: RopeSlice<'t>) -> impl grammar::Text<'t> {
    move |offset: usize| {
        let (piece, start, ..) = text.chunk_at_byte(offset.min(text.len_bytes()));
        piece.as_bytes().get(offset - start..).unwrap_or_default()
    }
}

impl Chunk {
    /// Follows the replacement of `range` in `old` by `length` bytes, which gave `new`.
    pub(crate) fn edit(&mut self, old: RopeSlice, new: RopeSlice, range: TextRange, length: usize) {
        let old_lines = whole_lines(old, &range);
        let new_lines = old_lines.start..old_lines.end + length - range.len();
        let edited = range.start..new_lines.end;

        let was_balanced = self.is_balanced();
        let old_text = String::from(old.byte_slice(old_lines.clone()));
        self.survey.edit(&old_text, &String::from(new.byte_slice(new_lines)), old_lines.start);

        let tree = self.structure.get_mut();
        let reshaped = tree.and_then(|tree| tree.edit(range.clone(), length, pieces(new), &self.survey.long_strings));
        self.unit.shift(Span::at(range.start as u32, range.len()), length as u32);
        let disputed = self.take_disputed(&edited, was_balanced != self.is_balanced());

        let mut changed = edited;
        for more in reshaped.into_iter().chain(disputed) {
            let end = more.end.min(new.len_bytes());
            changed = changed.start.min(more.start)..changed.end.max(whole_lines(new, &(end..end)).end);
        }

        match self.parse_changed_ops(new, Span::at(changed.start as u32, changed.len())) {
            Some(splice) => self.splice(splice),
            None => self.parse_whole(new),
        }
    }

    /// The lines whose indentation disagrees with the braces, if they have to be parsed again. Whether the braces
    /// balance decides how those lines are read.
    fn take_disputed(&mut self, edited: &TextRange, has_balance_changed: bool) -> Option<TextRange> {
        let is_edited = |span: &Span| edited.start <= span.start as usize && span.end as usize <= edited.end;

        self.unit.disputed.take_if(|span| has_balance_changed || is_edited(span)).map(Span::range)
    }

    fn parse_whole(&mut self, text: RopeSlice) {
        let dialects = self.unit.ir.dialects();

        // The old model is dropped first, so that two never take memory at once.
        let structure = std::mem::replace(self, Chunk::parse("", text.slice(..0), dialects)).structure;
        *self = Chunk::parse_with(&String::from(text), text, dialects, structure);
    }

    /// Builds the tree before an error needs it. `is_wanted` is asked now and then whether to go on.
    pub(crate) fn prepare(&self, text: RopeSlice, is_wanted: &mut dyn FnMut() -> bool) {
        if self.structure.get().is_some() || text.len_bytes() <= FULL_REPARSE_THRESHOLD {
            return;
        }

        if let Some(tree) = Structure::unless_cancelled(pieces(text), &self.survey.long_strings, is_wanted) {
            self.structure.get_or_init(|| tree);
        }
    }

    /// `None` if only parsing the whole chunk will do.
    fn parse_changed_ops(&mut self, text: RopeSlice, mut changed: Span) -> Option<Splice> {
        let mut window = WINDOW_BYTES;

        loop {
            match self.try_run(text, changed, window) {
                Ok(splice) => return Some(splice),
                Err(Retry::WithMoreText) => window *= WINDOW_GROWTH,
                Err(Retry::Wider(span)) => {
                    changed = Span { start: span.start, end: whole_lines(text, &span.range()).end as u32 };
                }
                Err(Retry::WholeChunk) => return None,
            }
        }
    }

    fn try_run(&mut self, text: RopeSlice, changed: Span, window: usize) -> Result<Splice, Retry> {
        let run = self.unit.locate(changed)?;

        let length = self.likely_end(&run, run.span.end.saturating_sub(1)) - run.span.start as usize;
        if length.max(window) > FULL_REPARSE_THRESHOLD.max(text.len_bytes() / LARGEST_SPLICED_SHARE) {
            return Err(Retry::WholeChunk);
        }

        self.parse_run(&run, text, window)
    }

    /// The run's ops that start before `offset` are likely to end about where they did.
    fn likely_end(&self, run: &Run, offset: u32) -> usize {
        let last = self.unit.op_before(offset).into_iter().flat_map(|op| self.unit.ir.ancestors(op));
        let spans = last.map(|op| self.unit.span(op)).filter(|span| span.start >= run.span.start);

        spans.map(|span| span.end).fold(run.span.end, u32::max) as usize
    }

    fn parse_run(&mut self, run: &Run, text: RopeSlice, window: usize) -> Result<Splice, Retry> {
        let end = self.likely_end(run, run.span.end + 1) + window;
        let lines = whole_lines(text, &(run.span.start as usize..end.min(text.len_bytes())));

        let marks = OnceCell::new();
        let build_tree = || Structure::new(pieces(text), &self.survey.long_strings);
        let input = Input {
            text: &String::from(text.byte_slice(lines.clone())),
            base: lines.start as u32,
            syntax: &pipelines::registry().syntax,
            marks: &|| marks.get_or_init(|| self.structure.get_or_init(build_tree).marks(lines.clone())).as_slice(),
            balanced: self.survey.open_braces == 0,
            retain: Some(&|span| retain(text, span)),
        };

        self.unit.read_run(run, &input, lines.end == text.len_bytes())
    }
}
