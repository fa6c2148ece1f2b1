//! What a file does differently when it is a pass log.

use super::{Content, File};
use crate::log::{Log, header_starts, ir_length};
use crate::{Chunk, TextRange};
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

/// This much IR is analysed in about a tenth of a second. A larger log is analysed dump by dump, and a request for
/// more than this of it is not taken to mean that the user looks at it all.
const EAGER_BYTES: usize = 4 << 20;

#[derive(Clone)]
pub(super) struct LogState {
    is_lazy: bool,
    index: OnceLock<Arc<Log>>,
    has_analysed_more: Arc<AtomicBool>,
}

pub(super) fn has_header(text: &str) -> bool {
    header_starts(text.as_bytes()).next().is_some()
}

impl LogState {
    pub(super) fn of(text: &str, may_be_lazy: bool) -> Option<LogState> {
        let is_lazy = may_be_lazy && text.len() > EAGER_BYTES;
        has_header(text).then(|| LogState { is_lazy, index: OnceLock::new(), has_analysed_more: Arc::default() })
    }
}

impl File {
    pub fn is_log(&self) -> bool {
        self.log.is_some()
    }

    /// Whether chunks are analysed only when they are asked for.
    pub(super) fn is_lazy(&self) -> bool {
        self.log.as_ref().is_some_and(|log| log.is_lazy)
    }

    /// The index of the dumps. It is kept until the next edit.
    pub fn log(&self) -> Option<&Arc<Log>> {
        Some(self.log.as_ref()?.index.get_or_init(|| Arc::new(Log::of_text(self.rope.clone()))))
    }

    /// Whether a dump has been analysed since this was last asked.
    pub fn has_analysed_more(&self) -> bool {
        self.log.as_ref().is_some_and(|log| log.has_analysed_more.swap(false, Ordering::Relaxed))
    }

    pub fn is_too_much_to_look_at(&self, range: &TextRange) -> bool {
        self.is_lazy() && range.len() > EAGER_BYTES
    }

    /// The chunks of IR that a request about `range` is to cover.
    pub fn chunks_in(&self, range: TextRange) -> impl Iterator<Item = usize> + use<'_> {
        let is_looked_at = !self.is_too_much_to_look_at(&range);
        let is_covered =
            move |&index: &usize| self.is_analysed(index) || is_looked_at && self.content(index) != Content::Prose;

        (self.chunk_at(range.start)..=self.chunk_at(range.end)).filter(is_covered)
    }

    pub(super) fn parse_late(&self, index: usize) -> Chunk {
        if self.content(index) == Content::Prose {
            return Chunk::parse("", self.rope.slice(..0), self.dialects);
        }

        if let Some(log) = &self.log {
            log.has_analysed_more.store(true, Ordering::Relaxed);
        }
        let text = self.rope.byte_slice(self.chunk_range(index));
        Chunk::parse(&String::from(text), text, self.dialects)
    }

    /// For an edit of these chunks that touched no separator, once the later starts have been shifted. Gives the chunks
    /// to cut and parse again, unless the edit lies within IR that still ends where it did.
    pub(super) fn note_edit_of_log(&mut self, edited: RangeInclusive<usize>) -> Option<RangeInclusive<usize>> {
        self.log.as_mut()?.index = OnceLock::new();

        let is_prose = |index: usize| self.chunks.get(index).is_some_and(|slot| slot.content == Content::Prose);
        let first = edited.start() - usize::from(is_prose(*edited.start()));
        let last = edited.end() + usize::from(is_prose(edited.end() + 1));

        let text = String::from(self.rope.byte_slice(self.starts[first]..self.chunk_range(last).end));
        let is_within_ir = edited == (first..=first) && ir_length(&text) == self.chunk_range(first).len();
        (!is_within_ir).then_some(first..=last)
    }
}
