//! Follows an edit of a chunk's text: updates the tree, then has the smallest run of ops parsed that holds the change.
//!
//! An edit that would take more than its budget stays unread. The model then has its offsets moved, and is otherwise
//! that of the text as it last was read. Each later edit tries again with all that has changed since, so a line that
//! breaks a whole function while it is half typed costs nothing once it is complete.

use super::reread::Stop;
use super::{Chunk, FULL_REPARSE_THRESHOLD, pieces};
use crate::text::{TextRange, whole_lines};
use crate::{ParseBudget, Replacement};
use asm::{Changed, Span};
use grammar::Structure;
use ropey::{Rope, RopeSlice};

/// The tree-sitter parser reports its progress about as often as we could parse so many bytes.
const BYTES_PER_TREE_STEP: usize = 256;

#[derive(Clone)]
pub(super) struct Unread {
    /// The text that the model is of.
    base: Rope,
    replacement: Replacement,
    /// The model has lost track of some ops, so only parsing the whole chunk will do.
    needs_whole: bool,
}

impl Chunk {
    /// Follows the `edit` of `old` that gave `new`.
    pub(crate) fn edit(&mut self, old: RopeSlice, new: RopeSlice, edit: Replacement, budget: ParseBudget) {
        let has_collapsed = self.unit.shift(Span::at(edit.range.start as u32, edit.range.len()), edit.length as u32);

        self.unread = Some(match self.unread.take() {
            Some(earlier) => Unread { replacement: earlier.replacement.then(&edit), ..earlier },
            None => Unread { base: old.into(), replacement: edit, needs_whole: false },
        });
        self.catch_up(new, budget);

        // Among ops that start at one place, another shift could stretch the wrong one.
        if let Some(unread) = &mut self.unread {
            unread.needs_whole |= has_collapsed;
        }
    }

    /// The part of the text that the model does not reflect yet.
    pub fn unread(&self) -> Option<TextRange> {
        Some(self.unread.as_ref()?.replacement.new_range())
    }

    /// Reads what is unread of `text`, if the budget allows.
    pub(crate) fn catch_up(&mut self, text: RopeSlice, budget: ParseBudget) {
        let Some(mut unread) = self.unread.take() else { return };
        let budget = budget.for_chunk(text.len_bytes());
        let before = (self.survey.clone(), self.structure.clone(), self.unit.disputed);

        let is_worth_trying = !unread.needs_whole && unread.replacement.size() <= budget.0;
        let outcome = if is_worth_trying { self.read(&unread, text, budget) } else { Err(Stop::Untouched) };
        let Err(stop) = outcome else { return };

        if budget == ParseBudget::UNLIMITED {
            return self.parse_whole(text, is_worth_trying);
        }

        (self.survey, self.structure, self.unit.disputed) = before;
        unread.needs_whole |= stop == Stop::HalfDone;
        self.unread = Some(unread);
    }

    fn read(&mut self, unread: &Unread, new: RopeSlice, budget: ParseBudget) -> Result<(), Stop> {
        let Replacement { range, length } = unread.replacement.clone();
        let old_lines = whole_lines(unread.base.slice(..), &range);
        let new_lines = old_lines.start..old_lines.end + length - range.len();

        let was_balanced = self.is_balanced();
        let old_text = String::from(unread.base.byte_slice(old_lines.clone()));
        self.survey.edit(&old_text, &String::from(new.byte_slice(new_lines.clone())), old_lines.start);

        let reshaped = self.edit_tree(&unread.replacement, new, budget)?;
        let disputed = self.take_disputed(&(range.start..new_lines.end), was_balanced != self.is_balanced());

        let mut exact = unread.replacement.new_range();
        for more in reshaped.into_iter().chain(disputed) {
            exact = exact.start.min(more.start)..exact.end.max(more.end.min(new.len_bytes()));
        }

        let lines = Span { start: exact.start as u32, end: whole_lines(new, &exact).end as u32 };
        self.reread(new, Changed { lines, exact_end: exact.end as u32 }, budget)
    }

    /// Gives the range in which the grammar's marks have changed.
    fn edit_tree(
        &mut self,
        edit: &Replacement,
        new: RopeSlice,
        budget: ParseBudget,
    ) -> Result<Option<TextRange>, Stop> {
        let Some(tree) = self.structure.get_mut() else { return Ok(None) };

        let mut steps = 0..budget.0 / BYTES_PER_TREE_STEP;
        let is_wanted = &mut || steps.next().is_some();
        tree.edit(edit.range.clone(), edit.length, pieces(new), &self.survey.long_strings, is_wanted)
            .map_err(|_| Stop::Untouched)
    }

    /// The lines whose indentation disagrees with the braces, if they have to be parsed again. Whether the braces
    /// balance decides how those lines are read.
    fn take_disputed(&mut self, edited: &TextRange, has_balance_changed: bool) -> Option<TextRange> {
        let is_edited = |span: &Span| edited.start <= span.start as usize && span.end as usize <= edited.end;

        self.unit.disputed.take_if(|span| has_balance_changed || is_edited(span)).map(Span::range)
    }

    fn parse_whole(&mut self, text: RopeSlice, is_tree_current: bool) {
        let dialects = self.unit.ir.dialects();

        // The old model is dropped first, so that two never take memory at once.
        let structure = std::mem::replace(self, Chunk::parse("", text.slice(..0), dialects)).structure;
        let structure = if is_tree_current { structure } else { Default::default() };
        *self = Chunk::parse_with(&String::from(text), text, dialects, structure);
    }

    /// Builds the tree before an error needs it. `is_wanted` is asked now and then whether to go on.
    pub(crate) fn prepare(&self, text: RopeSlice, is_wanted: &mut dyn FnMut() -> bool) {
        if self.structure.get().is_some() || self.unread.is_some() || text.len_bytes() <= FULL_REPARSE_THRESHOLD {
            return;
        }

        if let Some(tree) = Structure::unless_cancelled(pieces(text), &self.survey.long_strings, is_wanted) {
            self.structure.get_or_init(|| tree);
        }
    }
}
