//! A file's text, cut into chunks that are parsed and verified on their own.

use crate::chunk::{Chunk, FULL_REPARSE_THRESHOLD};
use crate::splitting::Commands;
use crate::text::{TextRange, whole_lines};
use ods::DialectSet;
use ropey::Rope;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Enough of a file to recognize bytecode by.
const MAGIC_BYTES: usize = 8;

/// A clone is a snapshot. It shares the text and the chunks, and a chunk is copied only if it is edited meanwhile.
#[derive(Clone)]
pub struct File {
    rope: Rope,
    dialects: DialectSet,
    commands: Commands,
    /// Never empty. A separator's line is the start of the chunk after it.
    chunks: Vec<Arc<Chunk>>,
    starts: Vec<usize>,
    /// False while the text is one that we refuse or failed to parse. There is then one chunk, which holds no ops.
    is_parsed: bool,
}

impl File {
    pub fn new(text: &str, dialects: DialectSet) -> File {
        File::parse(text, Rope::from_str(text), dialects, Commands::of(text))
    }

    /// Splits the text at its markers, whatever its `RUN` lines say.
    pub fn split(text: &str, dialects: DialectSet) -> File {
        File::parse(text, Rope::from_str(text), dialects, Commands::splitting())
    }

    /// Keeps the text and nothing else. The next edit parses it.
    pub fn unparsed(rope: Rope, dialects: DialectSet) -> File {
        let empty = Chunk::parse("", rope.slice(..0), dialects);
        let chunks = vec![Arc::new(empty)];

        File { rope, dialects, commands: Commands::default(), chunks, starts: vec![0], is_parsed: false }
    }

    pub fn from_rope(rope: Rope, dialects: DialectSet) -> File {
        let text = rope.to_string();
        File::parse(&text, rope, dialects, Commands::of(&text))
    }

    /// `text` and `rope` hold the same.
    fn parse(text: &str, rope: Rope, dialects: DialectSet, commands: Commands) -> File {
        if crate::refusal(text.as_bytes(), text.len()).is_some() {
            return File::unparsed(rope, dialects);
        }

        let mut file = File { rope, dialects, commands, chunks: Vec::new(), starts: Vec::new(), is_parsed: true };
        (file.starts, file.chunks) = file.parse_chunks(text, 0, true);
        file
    }

    /// Parses `text`, which stands at `base` in the file. Only the file's first chunk starts without a separator.
    fn parse_chunks(&self, text: &str, base: usize, is_first: bool) -> (Vec<usize>, Vec<Arc<Chunk>>) {
        let separators = self.commands.separators(text).map(|line| line.start);
        let starts: Vec<usize> = is_first.then_some(0).into_iter().chain(separators).collect();

        let ends = starts.iter().skip(1).copied().chain([text.len()]);
        let ranges: Vec<TextRange> = starts.iter().zip(ends).map(|(&start, end)| start..end).collect();
        let parse = |range: &TextRange| {
            let rope = self.rope.byte_slice(base + range.start..base + range.end);
            Arc::new(Chunk::parse(&text[range.clone()], rope, self.dialects))
        };

        let is_worth_threads = ranges.len() > 1 && text.len() > FULL_REPARSE_THRESHOLD;
        let chunks = if is_worth_threads { threads::map(&ranges, parse) } else { ranges.iter().map(parse).collect() };
        (starts.iter().map(|start| base + start).collect(), chunks)
    }

    /// Why the text is not parsed at all.
    pub fn refusal(&self) -> Option<(ir::Code, String)> {
        let start: Vec<u8> = self.rope.bytes().take(MAGIC_BYTES).collect();
        crate::refusal(&start, self.rope.len_bytes())
    }

    /// Replaces `range`, whose ends lie between characters, by `text`.
    pub fn edit(&mut self, range: TextRange, text: &str) {
        if range.len() == self.rope.len_bytes() {
            // The text comes first, so that it survives a panic in the parser.
            self.rope = Rope::from_str(text);
            *self = File::parse(text, self.rope.clone(), self.dialects, Commands::of(text));
            return;
        }

        let old_rope = self.rope.clone();
        let start = self.rope.byte_to_char(range.start);
        self.rope.remove(start..self.rope.byte_to_char(range.end));
        self.rope.insert(start, text);

        let is_followed = self.is_parsed && self.refusal().is_none() && self.follow_edit(&old_rope, range, text.len());
        if !is_followed {
            *self = File::from_rope(self.rope.clone(), self.dialects);
        }
    }

    /// Brings the chunks up to date after `range` of the old text became `length` bytes. Gives false if only parsing
    /// the whole file will do.
    fn follow_edit(&mut self, old_rope: &Rope, range: TextRange, length: usize) -> bool {
        let old_lines = whole_lines(old_rope.slice(..), &range);
        let old_text = String::from(old_rope.byte_slice(old_lines.clone()));
        let new_text = String::from(self.rope.byte_slice(old_lines.start..old_lines.end + length - range.len()));

        let was_split = self.commands.split_at_markers();
        self.commands.replace(Commands::of(&old_text), Commands::of(&new_text));
        if self.commands.split_at_markers() != was_split {
            return false;
        }

        let first = self.chunk_at(old_lines.start);
        let last = self.chunk_at(old_lines.end);
        let base = self.starts[first];
        let old_end = self.starts.get(first + 1).copied().unwrap_or(old_rope.len_bytes());
        for start in &mut self.starts[last + 1..] {
            *start = *start + length - range.len();
        }

        let had_separator = first != last || first > 0 && base == old_lines.start;
        if had_separator || self.commands.separators(&new_text).next().is_some() {
            // The chunk before a separator that is gone now goes on further.
            self.parse_again(first.saturating_sub(1)..=last);
            return true;
        }

        let old_chunk = old_rope.byte_slice(base..old_end);
        let new_chunk = self.rope.byte_slice(self.chunk_range(first));
        Arc::make_mut(&mut self.chunks[first]).edit(old_chunk, new_chunk, range.start - base..range.end - base, length);
        true
    }

    fn parse_again(&mut self, indices: RangeInclusive<usize>) {
        let range = self.starts[*indices.start()]..self.chunk_range(*indices.end()).end;
        let text = String::from(self.rope.byte_slice(range.clone()));
        let (starts, chunks) = self.parse_chunks(&text, range.start, *indices.start() == 0);

        self.starts.splice(indices.clone(), starts);
        self.chunks.splice(indices, chunks);
    }

    /// Does now what a later edit may need, for as long as `is_wanted` says.
    pub fn prepare(&self, mut is_wanted: impl FnMut() -> bool) {
        if !self.is_parsed {
            return;
        }

        for (index, chunk) in self.chunks.iter().enumerate() {
            chunk.prepare(self.rope.byte_slice(self.chunk_range(index)), &mut is_wanted);
        }
    }

    pub fn is_parsed(&self) -> bool {
        self.is_parsed
    }

    pub fn has_run_lines(&self) -> bool {
        self.commands.exist()
    }

    pub fn rope(&self) -> &Rope {
        &self.rope
    }

    pub fn dialects(&self) -> DialectSet {
        self.dialects
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    pub fn chunk(&self, index: usize) -> &Chunk {
        &self.chunks[index]
    }

    /// The index of the chunk that holds the offset.
    pub fn chunk_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    pub fn chunk_range(&self, index: usize) -> TextRange {
        self.starts[index]..self.starts.get(index + 1).copied().unwrap_or(self.rope.len_bytes())
    }
}
