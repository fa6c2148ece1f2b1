//! A file as the editor's features see it: chunk by chunk, each with its text.

use crate::verdict::Verdict;
use crate::{Encoding, Position, TextRange};
use asm::Span;
use db::{Chunk, File, whole_lines};
use filecheck::Test;
use ir::{Op, Value};
use ods::DialectSet;
use ropey::{Rope, RopeSlice};
use std::sync::{Arc, OnceLock};

/// A clone is a snapshot, which is cheap to take and can be asked on another thread.
#[derive(Clone)]
pub struct Document {
    pub(crate) file: File,
    /// What the comments say to lit and FileCheck. It is read on first use after each edit.
    pub(crate) test: OnceLock<Arc<Test>>,
    pub(crate) verdict: Option<Arc<Verdict>>,
    /// Spans the edits since `take_edited_lines`.
    pub(crate) edited: Option<db::Replacement>,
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

    /// At most so many characters from the start of the span, which may be huge.
    pub fn prefix(&self, span: Span, length: usize) -> String {
        self.text.byte_slice(span.range()).chars().take(length).collect()
    }

    /// The nearest offset at or before this one that lies between characters.
    pub fn boundary(&self, offset: usize) -> u32 {
        self.text.char_to_byte(self.text.byte_to_char(offset.min(self.text.len_bytes()))) as u32
    }

    pub fn whole(&self) -> Span {
        Span::at(0, self.text.len_bytes())
    }

    /// The arguments of the entry blocks of the op's regions.
    pub fn entry_arguments(&self, op: Op) -> impl Iterator<Item = Value> + use<'a> {
        let ir = self.ir();
        ir.regions(op).iter().filter_map(|&region| ir.entry(region)).flat_map(|entry| ir.args(entry)).copied()
    }

    pub fn unit(&self) -> &'a asm::Unit {
        &self.chunk.unit
    }

    pub fn ir(&self) -> &'a ods::Ir {
        &self.chunk.unit.ir
    }

    pub fn dialects(&self) -> DialectSet {
        self.ir().dialects()
    }

    /// The lines that `span` touches, without the last one's line end.
    pub fn lines(&self, span: Span) -> Span {
        let lines = whole_lines(self.text, &span.range());
        Span::at(lines.start as u32, lines.len())
    }

    /// The white space that starts the line of `offset`.
    pub fn indent_at(&self, offset: u32) -> String {
        let line = self.text.line(self.text.byte_to_line(offset as usize));
        let visible = line.chars().filter(|&letter| letter != '\u{feff}');
        visible.take_while(|letter| matches!(letter, ' ' | '\t')).collect()
    }

    /// The line end that the file uses.
    pub fn newline(&self) -> &'static str {
        let first = self.text.line(0);
        if first.bytes_at(first.len_bytes()).reversed().take(2).eq(*b"\n\r") { "\r\n" } else { "\n" }
    }
}

impl Document {
    pub(crate) fn of(file: File) -> Document {
        Document { file, test: OnceLock::new(), verdict: None, edited: None }
    }

    /// With the built-in dialects.
    pub fn new(text: &str) -> Document {
        Document::with_dialects(text, ods::built_in())
    }

    pub fn with_dialects(text: &str, dialects: DialectSet) -> Document {
        Document::of(File::new(text, dialects))
    }

    /// Splits the text at its markers, whatever its `RUN` lines say.
    pub fn split(text: &str, dialects: DialectSet) -> Document {
        Document::of(File::split(text, dialects))
    }

    /// The same text with nothing known of it, as is needed after a panic in `edit`. The next edit parses it.
    pub fn unparsed(&self, dialects: DialectSet) -> Document {
        Document::of(File::unparsed(self.file.rope().clone(), dialects))
    }

    pub fn parse_again(&mut self) {
        self.file = File::from_rope(self.file.rope().clone(), self.dialects());
    }

    pub fn dialects(&self) -> DialectSet {
        self.file.dialects()
    }

    /// Does now what a later edit may need, for as long as `is_wanted` says.
    pub fn prepare(&self, is_wanted: impl FnMut() -> bool) {
        self.file.prepare(is_wanted);
    }

    /// The chunk at a file offset, and the offset within it.
    pub(crate) fn view_at(&self, offset: usize) -> (ChunkView<'_>, u32) {
        let view = self.view(self.file.chunk_at(offset));
        (view, (offset - view.start) as u32)
    }

    /// The chunks that touch `range`, each with its part of it.
    pub(crate) fn views_in(&self, range: TextRange) -> impl Iterator<Item = (ChunkView<'_>, Span)> {
        self.file.chunks_in(range.clone()).map(move |index| {
            let view = self.view(index);
            let within = |offset: usize| offset.saturating_sub(view.start).min(view.text.len_bytes()) as u32;
            (view, Span { start: within(range.start), end: within(range.end) })
        })
    }

    pub fn len_bytes(&self) -> usize {
        self.file.rope().len_bytes()
    }

    pub fn line_count(&self) -> usize {
        self.file.rope().len_lines()
    }

    pub(crate) fn view(&self, index: usize) -> ChunkView<'_> {
        let range = self.file.chunk_range(index);
        let rope = self.file.rope();

        ChunkView { chunk: self.file.chunk(index), start: range.start, text: rope.byte_slice(range), file: rope }
    }

    pub(crate) fn views(&self) -> impl Iterator<Item = ChunkView<'_>> {
        self.file.chunks_in(0..self.len_bytes()).map(|index| self.view(index))
    }

    pub fn text(&self) -> String {
        self.file.rope().to_string()
    }

    pub fn position(&self, offset: usize, encoding: Encoding) -> Position {
        encoding.position(self.file.rope(), offset)
    }

    /// For ascending offsets that lie close together, and not within a line end.
    pub fn positions(&self, offsets: &[usize], encoding: Encoding) -> Vec<Position> {
        let (Some(&first), Some(&last)) = (offsets.first(), offsets.last()) else { return Vec::new() };
        let text = String::from(self.file.rope().byte_slice(first..last));

        let mut positions = Vec::with_capacity(offsets.len());
        let mut previous = first;
        let mut position = self.position(first, encoding);

        // Within a line, counting on from the last position is far cheaper than asking the rope.
        for &offset in offsets {
            let passed = &text[previous - first..offset - first];
            if passed.contains(['\n', '\r']) {
                position = self.position(offset, encoding);
            } else {
                position.column += encoding.length(passed) as u32;
            }

            positions.push(position);
            previous = offset;
        }
        positions
    }

    pub fn offset(&self, position: Position, encoding: Encoding) -> usize {
        encoding.offset(self.file.rope(), position)
    }
}

/// Loads what nearly every file needs, and claims memory for this thread, so that its first file opens sooner.
pub fn warm_up() {
    // Enough to fill the allocator's first pages.
    const COPIES: usize = 24;

    Document::new(&include_str!("common_ops.mlir").repeat(COPIES)).diagnostics();
}
