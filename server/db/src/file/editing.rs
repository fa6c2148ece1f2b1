//! Brings a file's chunks up to date after an edit.

use super::File;
use super::logs::has_header;
use crate::chunk::FULL_REPARSE_THRESHOLD;
use crate::rope::rope_of;
use crate::splitting::Commands;
use crate::text::whole_lines;
use crate::{ParseBudget, Replacement};
use ropey::Rope;
use std::ops::RangeInclusive;
use std::sync::Arc;

impl File {
    /// Takes another text altogether.
    pub fn replace_text(&mut self, text: &str) {
        // The text comes first, so that it survives a panic in the parser.
        self.rope = rope_of(text);
        *self = File::parse(text, self.rope.clone(), self.dialects, Commands::of(text), true);
    }

    /// Whether following the edit would take longer than parsing the new text.
    pub fn is_mostly_replaced_by(&self, edit: &Replacement) -> bool {
        let length = self.rope.len_bytes();
        edit.range.len() == length || edit.size() > FULL_REPARSE_THRESHOLD.max(length / 3)
    }

    /// `rope` is what the `edit` has made of the file's text.
    pub fn edit(&mut self, rope: Rope, edit: Replacement, budget: ParseBudget) {
        let is_mostly_new = self.is_mostly_replaced_by(&edit);
        let old_rope = std::mem::replace(&mut self.rope, rope);

        let may_follow = self.is_parsed && !is_mostly_new && self.refusal().is_none();
        if !(may_follow && self.follow_edit(&old_rope, edit, budget)) {
            self.chunks.clear();
            *self = File::from_rope(self.rope.clone(), self.dialects);
        }
    }

    /// Gives false if only parsing the whole file will do.
    fn follow_edit(&mut self, old_rope: &Rope, edit: Replacement, budget: ParseBudget) -> bool {
        let Replacement { range, length } = edit;
        let old_lines = whole_lines(old_rope.slice(..), &range);
        let old_text = String::from(old_rope.byte_slice(old_lines.clone()));
        let new_text = String::from(self.rope.byte_slice(old_lines.start..old_lines.end + length - range.len()));

        let splits_alike = self.commands.replace(Commands::of(&old_text), Commands::of(&new_text));
        if !splits_alike || has_header(&old_text) || has_header(&new_text) {
            return false;
        }

        let first = self.chunk_at(old_lines.start);
        let last = self.chunk_at(old_lines.end);
        let base = self.starts[first];
        let old_end = self.starts.get(first + 1).copied().unwrap_or(old_rope.len_bytes());
        for start in &mut self.starts[last + 1..] {
            *start = *start + length - range.len();
        }

        let has_separator = !self.commands.separators(&new_text).is_empty();
        if self.log.is_some() {
            if has_separator || !self.commands.separators(&old_text).is_empty() {
                return false;
            }
            if let Some(indices) = self.note_edit_of_log(first..=last) {
                self.parse_again(indices);
                return true;
            }
        } else if has_separator || first != last || first > 0 && base == old_lines.start {
            // The chunk before a separator that is gone now goes on further.
            self.parse_again(first.saturating_sub(1)..=last);
            return true;
        }

        let old_chunk = old_rope.byte_slice(base..old_end);
        let new_chunk = self.rope.byte_slice(self.chunk_range(first));
        if let Some(chunk) = self.chunks[first].chunk.get_mut() {
            let edit = Replacement { range: range.start - base..range.end - base, length };
            Arc::make_mut(chunk).edit(old_chunk, new_chunk, edit, budget);
        }
        true
    }

    fn parse_again(&mut self, indices: RangeInclusive<usize>) {
        let range = self.starts[*indices.start()]..self.chunk_range(*indices.end()).end;
        let text = String::from(self.rope.byte_slice(range.clone()));
        let (starts, chunks) = self.parse_chunks(&text, range.start, *indices.start() == 0);

        self.starts.splice(indices.clone(), starts);
        self.chunks.splice(indices, chunks);
    }

    fn unread_chunks(&self) -> Vec<usize> {
        let is_unread = |&index: &usize| self.chunks[index].chunk.get().is_some_and(|chunk| chunk.unread().is_some());
        (0..self.chunks.len()).filter(is_unread).collect()
    }

    /// Whether the model reflects all of the text.
    pub fn is_read(&self) -> bool {
        self.unread_chunks().is_empty()
    }

    /// Reads the edits that were left unread, where the budget allows.
    pub fn catch_up(&mut self, budget: ParseBudget) {
        for index in self.unread_chunks() {
            let text = self.rope.byte_slice(self.chunk_range(index));
            if let Some(chunk) = self.chunks[index].chunk.get_mut() {
                Arc::make_mut(chunk).catch_up(text, budget);
            }
        }
    }

    /// Drops each chunk that has unread edits, and gives them. A chunk is parsed again when it is next asked for.
    pub fn forget_unread(&mut self) -> Vec<usize> {
        let indices = self.unread_chunks();
        indices.iter().for_each(|&index| drop(self.chunks[index].chunk.take()));
        indices
    }
}
