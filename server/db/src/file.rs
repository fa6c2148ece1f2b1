//! A file's text, cut into chunks that are parsed and verified on their own.

mod editing;
mod logs;

use crate::chunk::{Chunk, FULL_REPARSE_THRESHOLD};
use crate::log::{Header, ir_length};
use crate::rope::rope_of;
use crate::splitting::Commands;
use crate::text::TextRange;
use logs::LogState;
use ods::DialectSet;
use ropey::Rope;
use std::sync::{Arc, OnceLock};

/// Enough of a file to recognize bytecode by.
const MAGIC_BYTES: usize = 8;

/// What the text of a chunk is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Content {
    Ir,
    /// IR under the header of a pass.
    Dump {
        has_failed: bool,
    },
    /// What follows IR in a log: messages, reports and other output. Its chunk holds no ops.
    Prose,
}

#[derive(Clone)]
struct Slot {
    content: Content,
    /// Empty until the chunk is first needed.
    chunk: OnceLock<Arc<Chunk>>,
}

/// A clone is a snapshot. It shares the text and the chunks, and a chunk is copied only if it is edited meanwhile.
#[derive(Clone)]
pub struct File {
    rope: Rope,
    dialects: DialectSet,
    commands: Commands,
    /// Never empty. A separator's line is the start of the chunk after it.
    chunks: Vec<Slot>,
    starts: Vec<usize>,
    /// False while the text is one that we refuse or failed to parse. There is then one chunk, which holds no ops.
    is_parsed: bool,
    /// `None` unless the text has the header of a dump.
    log: Option<LogState>,
}

impl File {
    /// Analyses all of the text, even if it is a large log.
    pub fn new(text: &str, dialects: DialectSet) -> File {
        File::parse(text, rope_of(text), dialects, Commands::of(text), false)
    }

    /// Splits the text at its markers, whatever its `RUN` lines say.
    pub fn split(text: &str, dialects: DialectSet) -> File {
        File::parse(text, rope_of(text), dialects, Commands::splitting(), false)
    }

    /// Keeps the text and nothing else. The next edit parses it.
    pub fn unparsed(rope: Rope, dialects: DialectSet) -> File {
        let empty = Chunk::parse("", rope.slice(..0), dialects);
        let chunks = vec![Slot { content: Content::Ir, chunk: Arc::new(empty).into() }];

        File { rope, dialects, commands: Commands::default(), chunks, starts: vec![0], is_parsed: false, log: None }
    }

    /// For an editor's text. The dumps of a large log are analysed only when they are asked for.
    pub fn from_rope(rope: Rope, dialects: DialectSet) -> File {
        let text = String::from(&rope);
        File::parse(&text, rope, dialects, Commands::of(&text), true)
    }

    /// `text` and `rope` hold the same.
    fn parse(text: &str, rope: Rope, dialects: DialectSet, commands: Commands, may_be_lazy: bool) -> File {
        if crate::refusal(text.as_bytes(), text.len()).is_some() {
            return File::unparsed(rope, dialects);
        }

        let log = LogState::of(text, may_be_lazy);
        let mut file = File { rope, dialects, commands, chunks: Vec::new(), starts: Vec::new(), is_parsed: true, log };
        (file.starts, file.chunks) = file.parse_chunks(text, 0, true);
        file
    }

    /// The chunks of `text`. Only the file's first chunk starts without a separator.
    fn cut(&self, text: &str, is_first: bool) -> Vec<(TextRange, Content)> {
        let starts: Vec<usize> = is_first.then_some(0).into_iter().chain(self.commands.separators(text)).collect();
        let ends = starts.iter().skip(1).copied().chain([text.len()]);

        let mut chunks = Vec::new();
        for (&start, end) in starts.iter().zip(ends) {
            if self.log.is_none() {
                chunks.push((start..end, Content::Ir));
                continue;
            }

            let header = Header::parse(&text[start..end]);
            let content = header.map_or(Content::Ir, |header| Content::Dump { has_failed: header.has_failed });
            let ir_end = start + ir_length(&text[start..end]);

            chunks.push((start..ir_end, content));
            chunks.extend((ir_end < end).then_some((ir_end..end, Content::Prose)));
        }
        chunks
    }

    /// Parses `text`, which stands at `base` in the file.
    fn parse_chunks(&self, text: &str, base: usize, is_first: bool) -> (Vec<usize>, Vec<Slot>) {
        let pieces = self.cut(text, is_first);
        let parse = |&(ref range, content): &(TextRange, Content)| {
            let chunk = OnceLock::new();
            if content != Content::Prose && !self.is_lazy() {
                let rope = self.rope.byte_slice(base + range.start..base + range.end);
                chunk.get_or_init(|| Arc::new(Chunk::parse(&text[range.clone()], rope, self.dialects)));
            }
            Slot { content, chunk }
        };

        let is_worth_threads = pieces.len() > 1 && text.len() > FULL_REPARSE_THRESHOLD;
        let chunks = if is_worth_threads { threads::map(&pieces, parse) } else { pieces.iter().map(parse).collect() };
        (pieces.iter().map(|(range, _)| base + range.start).collect(), chunks)
    }

    /// Why the text is not parsed at all.
    pub fn refusal(&self) -> Option<(ir::Code, String)> {
        let start: Vec<u8> = self.rope.bytes().take(MAGIC_BYTES).collect();
        crate::refusal(&start, self.rope.len_bytes())
    }

    /// Does now what a later edit may need, for as long as `is_wanted` says.
    pub fn prepare(&self, mut is_wanted: impl FnMut() -> bool) {
        if !self.is_parsed {
            return;
        }

        for index in (0..self.chunks.len()).filter(|&index| self.is_analysed(index)) {
            self.chunk(index).prepare(self.rope.byte_slice(self.chunk_range(index)), &mut is_wanted);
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

    /// Analyses the chunk, if that has not been done yet.
    pub fn chunk(&self, index: usize) -> &Chunk {
        self.chunks[index].chunk.get_or_init(|| Arc::new(self.parse_late(index)))
    }

    pub fn content(&self, index: usize) -> Content {
        self.chunks[index].content
    }

    /// Whether the chunk is IR that has been parsed and verified.
    pub fn is_analysed(&self, index: usize) -> bool {
        self.content(index) != Content::Prose && self.chunks[index].chunk.get().is_some()
    }

    /// The index of the chunk that holds the offset.
    pub fn chunk_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    pub fn chunk_range(&self, index: usize) -> TextRange {
        self.starts[index]..self.starts.get(index + 1).copied().unwrap_or(self.rope.len_bytes())
    }
}
