//! A file's text, cut into chunks that are read and checked on their own.

use crate::model::{self, Chunk};
use crate::splitting::Commands;
use crate::text::whole_lines;
use crate::{Encoding, Position, TextRange};
use asm::Span;
use rayon::prelude::*;
use ropey::{Rope, RopeSlice};

pub struct Document {
    pub(crate) rope: Rope,
    /// Never empty. A separator's line is the start of the chunk after it.
    pub(crate) chunks: Vec<Chunk>,
    pub(crate) starts: Vec<usize>,
    /// False while the text is one that we refuse or failed to read. There is then one chunk, which holds no ops.
    pub(crate) is_read: bool,
    commands: Commands,
}

/// A document's text at one moment. It is cheap to take, and can be read on another thread.
#[derive(Clone)]
pub struct Snapshot(Rope);

impl Snapshot {
    pub fn read(&self) -> Document {
        let text = self.0.to_string();
        Document::with_rope(&text, self.0.clone(), Commands::of(&text))
    }
}

/// A chunk with its text and its place in the file.
#[derive(Clone, Copy)]
pub(crate) struct ChunkView<'a> {
    pub chunk: &'a Chunk,
    pub text: RopeSlice<'a>,
    pub start: usize,
    pub file: &'a Rope,
}

impl<'a> ChunkView<'a> {
    pub fn range(&self, span: Span) -> TextRange {
        self.start + span.start as usize..self.start + span.end as usize
    }

    pub fn slice(&self, span: Span) -> String {
        self.text.byte_slice(span.range()).into()
    }

    pub fn unit(&self) -> &'a asm::Unit {
        &self.chunk.unit
    }

    pub fn ir(&self) -> &'a ir::Ir {
        &self.chunk.unit.ir
    }

    /// The lines that `span` touches, without the last one's line end.
    pub fn lines(&self, span: Span) -> Span {
        let lines = whole_lines(self.text, &span.range());
        Span::at(lines.start as u32, lines.len())
    }

    /// The white space that starts the line of `offset`.
    pub fn indent_at(&self, offset: u32) -> String {
        let line = self.text.line(self.text.byte_to_line(offset as usize));
        line.chars().filter(|&c| c != '\u{feff}').take_while(|c| matches!(c, ' ' | '\t')).collect()
    }

    /// The line end that the file uses.
    pub fn newline(&self) -> &'static str {
        let first = self.text.line(0);
        if first.bytes_at(first.len_bytes()).reversed().take(2).eq(*b"\n\r") { "\r\n" } else { "\n" }
    }
}

/// Reads `text`, which stands at `base` in the rope. Only a file's first chunk starts without a separator.
fn read_chunks(text: &str, rope: &Rope, base: usize, is_first: bool, commands: Commands) -> (Vec<usize>, Vec<Chunk>) {
    let starts: Vec<usize> =
        is_first.then_some(0).into_iter().chain(commands.separators(text).map(|line| line.start)).collect();
    let read = |index: usize| {
        let (start, end) = (starts[index], starts.get(index + 1).copied().unwrap_or(text.len()));
        Chunk::read(&text[start..end], rope.byte_slice(base + start..base + end))
    };
    let chunks = match starts.len() > 1 && text.len() > model::LITTLE_BYTES {
        true => crate::threads().install(|| (0..starts.len()).into_par_iter().map(read).collect()),
        false => (0..starts.len()).map(read).collect(),
    };
    (starts.iter().map(|start| base + start).collect(), chunks)
}

impl Document {
    pub fn new(text: &str) -> Document {
        Document::with_rope(text, Rope::from_str(text), Commands::of(text))
    }

    /// Splits the text at its markers, whatever its `RUN` lines say.
    pub fn split(text: &str) -> Document {
        Document::with_rope(text, Rope::from_str(text), Commands::splitting())
    }

    fn with_rope(text: &str, rope: Rope, commands: Commands) -> Document {
        if crate::refusal(text.as_bytes(), text.len()).is_some() {
            return Document { rope, is_read: false, ..Document::new("") };
        }
        let (starts, chunks) = read_chunks(text, &rope, 0, true, commands);
        Document { rope, chunks, starts, is_read: true, commands }
    }

    pub(crate) fn refusal(&self) -> Option<(ir::Code, String)> {
        crate::refusal(&self.rope.bytes().take(8).collect::<Vec<_>>(), self.len_bytes())
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.rope.clone())
    }

    /// For after a panic in `edit`: keeps the text and drops all else. The next edit reads the text again.
    pub fn forget(&mut self) {
        *self = Document { rope: self.rope.clone(), is_read: false, ..Document::new("") };
    }

    /// Replaces `range`, whose ends lie between characters, by `text`.
    pub fn edit(&mut self, range: TextRange, text: &str) {
        let old_rope = self.rope.clone();
        let start = self.rope.byte_to_char(range.start);
        self.rope.remove(start..self.rope.byte_to_char(range.end));
        if self.rope.len_bytes() == 0 {
            self.rope = Rope::from_str(text)
        } else {
            self.rope.insert(start, text)
        }
        if range.len() == old_rope.len_bytes() {
            return *self = Document::with_rope(text, self.rope.clone(), Commands::of(text));
        }
        if !self.is_read || self.refusal().is_some() {
            return *self = self.snapshot().read();
        }
        let old_lines = whole_lines(old_rope.slice(..), &range);
        let new_lines = old_lines.start..old_lines.end + text.len() - range.len();
        let new_lines = String::from(self.rope.byte_slice(new_lines));

        let was_split = self.commands.split_at_markers();
        self.commands
            .replace(Commands::of(&String::from(old_rope.byte_slice(old_lines.clone()))), Commands::of(&new_lines));
        if self.commands.split_at_markers() != was_split {
            return *self = self.snapshot().read();
        }

        let (first, last) = (self.chunk_at(old_lines.start), self.chunk_at(old_lines.end));
        let moves_separator = first != last
            || first > 0 && self.starts[first] == old_lines.start
            || self.commands.separators(&new_lines).next().is_some();
        let old_chunk = self.starts[first]..self.starts.get(first + 1).copied().unwrap_or(old_rope.len_bytes());
        self.starts[last + 1..].iter_mut().for_each(|start| *start = *start + text.len() - range.len());
        if moves_separator {
            // The chunk before a separator that is gone now goes on further.
            return self.read_chunks(first.saturating_sub(1)..=last);
        }
        let (base, new_text) = (self.starts[first], self.rope.byte_slice(self.chunk_range(first)));
        self.chunks[first].edit(
            old_rope.byte_slice(old_chunk),
            new_text,
            range.start - base..range.end - base,
            text.len(),
        );
    }

    fn read_chunks(&mut self, indices: std::ops::RangeInclusive<usize>) {
        let range = self.starts[*indices.start()]..self.chunk_range(*indices.end()).end;
        let text = String::from(self.rope.byte_slice(range.clone()));
        let (starts, chunks) = read_chunks(&text, &self.rope, range.start, *indices.start() == 0, self.commands);
        self.starts.splice(indices.clone(), starts);
        self.chunks.splice(indices, chunks);
    }

    /// Does now what a later edit may need, for as long as `is_wanted` says.
    pub fn prepare(&mut self, mut is_wanted: impl FnMut() -> bool) {
        for index in 0..self.chunks.len() * usize::from(self.is_read) {
            let text = self.rope.byte_slice(self.chunk_range(index));
            self.chunks[index].prepare(text, &mut is_wanted);
        }
    }

    pub(crate) fn chunk_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    /// The chunk at a file offset, and the offset within it.
    pub(crate) fn view_at(&self, offset: usize) -> (ChunkView<'_>, u32) {
        let view = self.view(self.chunk_at(offset));
        (view, (offset - view.start) as u32)
    }

    /// The chunks that touch `range`, each with its part of it.
    pub(crate) fn views_in(&self, range: TextRange) -> impl Iterator<Item = (ChunkView<'_>, Span)> {
        (self.chunk_at(range.start)..=self.chunk_at(range.end)).map(move |index| {
            let view = self.view(index);
            let within = |offset: usize| offset.saturating_sub(view.start).min(view.text.len_bytes()) as u32;
            (view, Span { start: within(range.start), end: within(range.end) })
        })
    }

    pub fn len_bytes(&self) -> usize {
        self.rope.len_bytes()
    }

    pub(crate) fn chunk_range(&self, index: usize) -> TextRange {
        self.starts[index]..self.starts.get(index + 1).copied().unwrap_or(self.rope.len_bytes())
    }

    pub(crate) fn view(&self, index: usize) -> ChunkView<'_> {
        ChunkView {
            chunk: &self.chunks[index],
            text: self.rope.byte_slice(self.chunk_range(index)),
            start: self.starts[index],
            file: &self.rope,
        }
    }

    pub(crate) fn views(&self) -> impl Iterator<Item = ChunkView<'_>> {
        (0..self.chunks.len()).map(|index| self.view(index))
    }

    pub fn text(&self) -> String {
        self.rope.to_string()
    }

    pub fn position(&self, offset: usize, encoding: Encoding) -> Position {
        encoding.position(&self.rope, offset)
    }

    /// For ascending offsets that lie close together, and not within a line end.
    pub fn positions(&self, offsets: &[usize], encoding: Encoding) -> Vec<Position> {
        let (Some(&first), Some(&last)) = (offsets.first(), offsets.last()) else { return Vec::new() };
        let text = String::from(self.rope.byte_slice(first..last));
        let (mut known, mut position) = (first, self.position(first, encoding));
        let next = |&offset: &usize| {
            let passed = &text[std::mem::replace(&mut known, offset) - first..offset - first];
            match passed.contains(['\n', '\r']) {
                true => position = self.position(offset, encoding),
                false => position.column += encoding.length(passed) as u32,
            }
            position
        };
        offsets.iter().map(next).collect()
    }

    pub fn offset(&self, position: Position, encoding: Encoding) -> usize {
        encoding.offset(&self.rope, position)
    }
}

/// Loads what nearly every file needs, and claims memory for this thread, so that its first file opens sooner.
pub fn warm_up() {
    Document::new(&include_str!("common_ops.mlir").repeat(24)).diagnostics();
}
