//! Asks the compiler what it makes of each chunk of a file.

use super::input::{Input, SPLIT_MARKER, without_locations};
use super::{Compiler, has_crashed, types};
use crate::messages::{Message, Place, STANDARD_INPUT};
use anyhow::{Result, anyhow};
use ide::{ChunkVerdict, CompilerMessage, TextRange};

const FLAGS: [&str; 6] = [
    "--allow-unregistered-dialect",
    "--mlir-print-op-generic",
    "--mlir-print-debuginfo",
    "--mlir-print-local-scope",
    "--mlir-elide-elementsattrs-if-larger=8",
    "--mlir-print-op-on-diagnostic=false",
];

/// The search for the chunks on which the compiler crashes ends after so many.
const MAX_CRASHES: usize = 3;

/// What comes of a file.
pub struct Judgement {
    /// One for each chunk. That of a chunk on which the compiler crashes says nothing.
    pub chunks: Vec<ChunkVerdict>,
    pub crash: Option<anyhow::Error>,
}

/// What one run has said.
struct Answer {
    /// The generic print of each chunk that it was given, which is empty for one that it refuses.
    prints: Vec<String>,
    messages: Vec<Message>,
}

struct Judge<'a> {
    compiler: &'a Compiler,
    input: Input<'a>,
    verdicts: Vec<ChunkVerdict>,
    crashes: Vec<anyhow::Error>,
}

impl Compiler {
    /// `chunks` are the ranges of the text's chunks. Types are asked for only if they are wanted, as that may take
    /// another run.
    pub fn judge(&self, text: &str, chunks: Vec<TextRange>, wants_types: bool) -> Result<Judgement> {
        let judged: Vec<usize> = (0..chunks.len()).collect();
        let verdicts = chunks.iter().map(|_| ChunkVerdict::default()).collect();
        let mut judge = Judge { compiler: self, input: Input::new(text, chunks), verdicts, crashes: Vec::new() };
        judge.judge(&judged, wants_types)?;

        Ok(Judgement { chunks: judge.verdicts, crash: judge.crashes.into_iter().next() })
    }
}

impl Judge<'_> {
    /// The inner error is for a crash.
    fn ask(&self, text: String, chunk_count: usize) -> Result<Result<Answer>> {
        let splitting = (chunk_count > 1).then_some("--split-input-file");
        let flags: Vec<&str> = FLAGS.into_iter().chain(splitting).collect();
        let finished = self.compiler.run(&flags, text.into_bytes())?;
        if has_crashed(&finished) {
            return Ok(Err(self.compiler.failure(&finished)));
        }

        let output = String::from_utf8_lossy(&finished.stdout);
        let prints: Vec<String> = output.split(SPLIT_MARKER).map(|print| print.trim().to_owned()).collect();
        let messages = super::messages_of(&finished);

        // A program that is no compiler must not be taken to accept the text, nor to refuse it.
        let has_error = messages.iter().any(|message| message.kind == "error");
        if !finished.status.success() && !has_error {
            return Err(self.compiler.failure(&finished));
        }
        let has_printed_ir = prints.iter().all(|print| print.is_empty() && has_error || print.contains(") -> ("));
        if prints.len() != chunk_count || !has_printed_ir {
            return Err(anyhow!("{} does not print IR as `mlir-opt` does", self.compiler.program.display()));
        }
        Ok(Ok(Answer { prints, messages }))
    }

    fn judge(&mut self, chunks: &[usize], wants_types: bool) -> Result<()> {
        if chunks.is_empty() || self.crashes.len() >= MAX_CRASHES {
            return Ok(());
        }

        let text = self.input.of(chunks);
        let blanked = without_locations(&text);
        let has_locations = blanked != text;

        let answer = match self.ask(text, chunks.len())? {
            Ok(answer) => answer,
            Err(crash) => return self.isolate_crash(chunks, crash, wants_types),
        };
        for (&chunk, print) in chunks.iter().zip(&answer.prints) {
            self.verdicts[chunk].is_accepted = !print.is_empty();
        }

        // With its own location, an op's messages and types would be given for a line of Python.
        let needs_places = has_locations && (wants_types || !answer.messages.is_empty());
        let placed = if needs_places { self.ask(blanked, chunks.len())?.ok() } else { None };
        self.record(chunks, placed.as_ref().unwrap_or(&answer));

        self.explain_refusals(chunks, &answer)
    }

    fn isolate_crash(&mut self, chunks: &[usize], crash: anyhow::Error, wants_types: bool) -> Result<()> {
        if let [chunk] = *chunks {
            let line = self.input.lines.line_of(self.input.chunks[chunk].start) + 1;
            let has_others = self.input.chunks.len() > 1;
            self.crashes.push(if has_others { anyhow!("on the chunk at line {line}, {crash}") } else { crash });
            return Ok(());
        }

        let (first, second) = chunks.split_at(chunks.len() / 2);
        self.judge(first, wants_types)?;
        self.judge(second, wants_types)
    }

    fn offset(&self, place: Option<&Place>) -> Option<usize> {
        let place = place.filter(|place| place.file == STANDARD_INPUT)?;
        self.input.offset(place.line, place.column)
    }

    fn compiler_message(&self, message: &Message, offset: usize) -> CompilerMessage {
        let notes = message.notes.iter().map(|note| (self.offset(note.place.as_ref()), note.text.clone())).collect();
        CompilerMessage { offset, kind: message.kind.into(), text: message.text.trim_end().into(), notes }
    }

    fn record(&mut self, chunks: &[usize], answer: &Answer) {
        for message in &answer.messages {
            let Some(offset) = self.offset(message.place.as_ref()) else { continue };

            // What is missing at the end of a chunk is reported where the next one's marker starts.
            let chunk = self.input.chunk_at(offset.saturating_sub(1));
            let message = self.compiler_message(message, offset.min(self.input.chunks[chunk].end));

            let is_contradicted = message.kind == "error" && self.verdicts[chunk].is_accepted;
            if !is_contradicted {
                self.verdicts[chunk].messages.push(message);
            }
        }

        for (&chunk, print) in chunks.iter().zip(&answer.prints) {
            let types = types::in_generic_print(print).into_iter();
            let placed = types.filter_map(|(place, types)| Some((self.offset(Some(&place))?, types)));
            self.verdicts[chunk].types =
                placed.filter(|(offset, _)| self.input.chunks[chunk].contains(offset)).collect();
        }
    }

    /// Gives an error to each refused chunk that has none, as its own has no place in the text.
    fn explain_refusals(&mut self, chunks: &[usize], answer: &Answer) -> Result<()> {
        for &chunk in chunks {
            let verdict = &self.verdicts[chunk];
            if verdict.is_accepted || verdict.messages.iter().any(|message| message.kind == "error") {
                continue;
            }

            let alone = if chunks.len() > 1 { self.ask(self.input.of(&[chunk]), 1)?.ok() } else { None };
            let mut messages = alone.as_ref().unwrap_or(answer).messages.iter();
            let Some(error) = messages.find(|message| message.kind == "error") else { continue };

            let range = self.input.chunks[chunk].clone();
            let first_token = asm::Lexer::new(&self.input.text[range.clone()], 0).token().start as usize;
            let offset = self.offset(error.place.as_ref()).filter(|offset| range.contains(offset));
            let message = self.compiler_message(error, offset.unwrap_or(range.start + first_token));
            self.verdicts[chunk].messages.push(message);
        }
        Ok(())
    }
}
