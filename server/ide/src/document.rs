//! A file's text, cut into chunks that are read and checked on their own.

use crate::model::{self, Chunk};
use crate::{Encoding, Position, TextRange};
use asm::Span;
use ropey::{Rope, RopeSlice};

pub struct Document {
    pub(crate) rope: Rope,
    /// Never empty. A separator's line is the start of the chunk after it.
    pub(crate) chunks: Vec<Chunk>,
    pub(crate) starts: Vec<usize>,
}

/// A chunk with its text and its place in the file.
#[derive(Clone, Copy)]
pub(crate) struct ChunkView<'a> {
    pub chunk: &'a Chunk,
    pub text: RopeSlice<'a>,
    pub start: usize,
}

impl ChunkView<'_> {
    pub fn range(&self, span: Span) -> TextRange {
        self.start + span.start as usize..self.start + span.end as usize
    }

    pub fn slice(&self, span: Span) -> String {
        self.text.byte_slice(span.range()).into()
    }
}

impl Document {
    pub fn new(text: &str) -> Document {
        let rope = Rope::from_str(text);
        let starts: Vec<usize> = [0].into_iter().chain(model::separators(text).map(|line| line.start)).collect();
        let ends = starts[1..].iter().copied().chain([text.len()]);
        let chunks =
            starts.iter().zip(ends).map(|(&start, end)| Chunk::read(&text[start..end], rope.byte_slice(start..end)));
        Document { chunks: chunks.collect(), rope, starts }
    }

    pub(crate) fn chunk_range(&self, index: usize) -> TextRange {
        self.starts[index]..self.starts.get(index + 1).copied().unwrap_or(self.rope.len_bytes())
    }

    pub(crate) fn view(&self, index: usize) -> ChunkView<'_> {
        ChunkView {
            chunk: &self.chunks[index],
            text: self.rope.byte_slice(self.chunk_range(index)),
            start: self.starts[index],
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

    pub fn offset(&self, position: Position, encoding: Encoding) -> usize {
        encoding.offset(&self.rope, position)
    }
}
