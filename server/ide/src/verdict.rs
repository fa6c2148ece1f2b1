//! What the user's compiler has said of the text, laid over what we find ourselves.
//!
//! It holds for the text as it was saved. An edit drops the messages of its chunk, which may no longer be true, and the
//! types below it. Our errors stay withdrawn on the lines that it does not touch.

use crate::cursor::Target;
use crate::document::ChunkView;
use crate::markdown::{code, code_block, shortened};
use crate::{Action, ActionKind, Diagnostic, Document, Hint, HintKind, Hover, TextRange};
use asm::{Lexer, Span};
use filecheck::update::Produced;
use ir::{Code, Op, Severity, Value};
use std::sync::Arc;

const EXPECT_ID: &str = "expect-diagnostic";
const HINT_BYTES: usize = 48;
const HOVER_BYTES: usize = 1500;
/// Enough of a line to find the end of the token that a message points at.
const TOKEN_CHARS: usize = 200;

/// Offsets count in the file.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct CompilerMessage {
    pub offset: usize,
    /// `error`, `warning` or `remark`.
    pub kind: String,
    pub text: String,
    /// Each with its place, if that is in the file.
    pub notes: Vec<(Option<usize>, String)>,
}

/// What the compiler makes of one chunk.
#[derive(Default, Debug)]
pub struct ChunkVerdict {
    pub is_accepted: bool,
    pub messages: Vec<CompilerMessage>,
    /// The types of an op's results at its name, and that of a block's argument at its own.
    pub types: Vec<(usize, Vec<String>)>,
}

#[derive(Clone)]
struct Shown {
    diagnostic: Diagnostic,
    message: CompilerMessage,
    /// The start and the code of our own diagnostic that says the same.
    replaces: Option<(usize, Code)>,
}

#[derive(Clone, Default)]
pub(crate) struct Verdict {
    program: String,
    shown: Vec<Shown>,
    /// The start and the code of each of our diagnostics in a chunk that the compiler accepts.
    withdrawn: Vec<(usize, Code)>,
    /// For the values whose type we cannot read: where their name ends, and the type of each that has this name.
    types: Vec<(usize, Vec<String>)>,
}

/// Whether the diagnostic claims that MLIR refuses the text.
fn claims_invalid(found: &Diagnostic) -> bool {
    found.code.severity() == Severity::Error || matches!(found.code, Code::Misfit | Code::UnknownOp)
}

impl Verdict {
    /// Follows the replacement of `range` by `length` bytes. `lines` and `chunks` hold that range, in the old text.
    fn follow_edit(&mut self, range: &TextRange, length: usize, lines: &TextRange, chunks: &TextRange) {
        let shift = |offset: &mut usize| {
            if *offset >= range.end {
                *offset = *offset + length - range.len();
            }
        };
        let is_within = |range: &TextRange, offset: usize| filecheck::touches(range, offset);

        self.shown.retain(|shown| !is_within(chunks, shown.message.offset));
        self.withdrawn.retain(|(offset, _)| !is_within(lines, *offset));
        self.types.retain(|(offset, _)| !is_within(&(lines.start..chunks.end), *offset));

        for Shown { diagnostic, message, replaces } in &mut self.shown {
            let related = diagnostic.related.iter_mut().map(|(range, _)| range);
            related.chain([&mut diagnostic.range]).flat_map(|range| [&mut range.start, &mut range.end]).for_each(shift);

            let notes = message.notes.iter_mut().filter_map(|(offset, _)| offset.as_mut());
            notes.chain([&mut message.offset]).chain(replaces.as_mut().map(|(offset, _)| offset)).for_each(shift);
        }
        self.withdrawn.iter_mut().for_each(|(offset, _)| shift(offset));
        self.types.iter_mut().for_each(|(offset, _)| shift(offset));
    }

    /// `all` are our own diagnostics.
    pub fn merge_into(&self, all: &mut Vec<Diagnostic>) {
        let replaced = self.shown.iter().filter_map(|shown| shown.replaces);
        let hidden: rustc_hash::FxHashSet<(usize, Code)> = replaced.chain(self.withdrawn.iter().copied()).collect();

        all.retain(|found| !hidden.contains(&(found.range.start, found.code)));
        all.extend(self.shown.iter().map(|shown| shown.diagnostic.clone()));
    }

    fn types_at(&self, name_end: usize) -> Option<&[String]> {
        let index = self.types.binary_search_by_key(&name_end, |(offset, _)| *offset).ok()?;
        Some(&self.types[index].1)
    }
}

impl ChunkView<'_> {
    fn token_range(&self, offset: usize) -> TextRange {
        let start = self.boundary(offset.saturating_sub(self.start));
        let text = self.prefix(Span { start, end: self.lines(Span::at(start, 0)).end.max(start) }, TOKEN_CHARS);
        let token = Lexer::new(&text, start).next().filter(|token| token.start == start);

        self.range(token.map_or(Span::at(start, 0), |token| token.span()))
    }

    /// Of our findings, the one that the compiler's error is most likely about.
    fn counterpart(&self, findings: &[(Op, Diagnostic)], message: &CompilerMessage) -> Option<usize> {
        let line_of = |offset: usize| self.file.byte_to_line(offset) - self.file.byte_to_line(self.start);
        let line = line_of(message.offset.max(self.start));

        let on_its_line = findings.iter().position(|(_, found)| line_of(found.range.start) == line);
        let may_be_blamed =
            |(op, found): &(Op, Diagnostic)| self.blamable_lines(*op, found).iter().any(|lines| lines.contains(&line));
        on_its_line.or_else(|| findings.iter().position(may_be_blamed))
    }

    /// The values that are defined at an op's name, or by a name of their own.
    fn values_defined_at(&self, offset: usize) -> Vec<Value> {
        let offset = self.boundary(offset.saturating_sub(self.start));

        match self.target_at(offset) {
            Some((Target::Op(op), _)) => self.ir().results(op).to_vec(),
            Some((Target::Value(value), span)) if self.unit().definition_span(value) == Some(span) => vec![value],
            _ => Vec::new(),
        }
    }

    fn has_unread_types(&self) -> bool {
        let (unit, ir) = (self.unit(), self.ir());
        ir.walk(unit.root).flat_map(|op| unit.defined_values(op)).any(|(value, _)| ir.ty(value).is_unknown())
    }

    /// Those of the compiler's types that tell us something new.
    fn new_types(&self, types: Vec<(usize, Vec<String>)>) -> Vec<(usize, Vec<String>)> {
        let mut by_name: std::collections::BTreeMap<usize, Vec<String>> = std::collections::BTreeMap::new();

        for (offset, types) in types {
            // A parser may make more ops at the place of the one that is written. That one comes last.
            let values = self.values_defined_at(offset);
            if values.len() != types.len() || !values.iter().any(|&value| self.ir().ty(value).is_unknown()) {
                continue;
            }

            let name_end = |value: Value| self.unit().definition_span(value).map(|span| self.range(span).end);
            let named: Vec<(usize, String)> =
                values.into_iter().zip(types).filter_map(|(value, ty)| Some((name_end(value)?, ty))).collect();
            for group in named.chunk_by(|one, other| one.0 == other.0) {
                by_name.insert(group[0].0, group.iter().map(|(_, ty)| ty.clone()).collect());
            }
        }
        by_name.into_iter().collect()
    }
}

impl Document {
    pub fn chunk_ranges(&self) -> Vec<TextRange> {
        (0..self.file.chunk_count()).map(|index| self.file.chunk_range(index)).collect()
    }

    /// Whether the compiler could tell us the type of some value.
    pub fn has_unread_types(&self) -> bool {
        self.views().any(|view| view.has_unread_types())
    }

    pub fn clear_verdict(&mut self) {
        self.verdict = None;
    }

    /// Takes what `program` has said of the present text, with one verdict for each chunk.
    pub fn set_verdict(&mut self, program: &str, chunks: Vec<ChunkVerdict>) {
        let mut verdict = Verdict { program: program.to_owned(), ..Verdict::default() };

        for (view, chunk) in self.views().zip(chunks) {
            let mut findings = view.findings();
            findings.retain(|(_, found)| claims_invalid(found));
            let key = |(_, found): (Op, Diagnostic)| (found.range.start, found.code);

            if chunk.is_accepted {
                verdict.withdrawn.extend(findings.drain(..).map(key));
            }
            for message in chunk.messages {
                let diagnostic = self.compiler_diagnostic(&view, program, &message);
                let counterpart = view
                    .counterpart(&findings, &message)
                    .filter(|_| diagnostic.severity != Severity::Warning && message.kind == "error");
                verdict.shown.push(Shown {
                    diagnostic,
                    message,
                    replaces: counterpart.map(|index| key(findings.remove(index))),
                });
            }
            verdict.types.extend(view.new_types(chunk.types));
        }
        self.verdict = Some(Arc::new(verdict));
    }

    fn compiler_diagnostic(&self, view: &ChunkView, program: &str, message: &CompilerMessage) -> Diagnostic {
        let mut text = shortened(&message.text, crate::diagnostics::MESSAGE_BYTES);
        let mut severity = match message.kind.as_str() {
            "error" => Severity::Error,
            "warning" => Severity::Warning,
            _ => Severity::Info,
        };

        // The text may well be valid, and only meant for another compiler.
        let lacked = message.text.strip_prefix("Dialect `").and_then(|rest| rest.split_once('\''));
        if let Some((dialect, _)) = lacked.filter(|(dialect, _)| self.dialects().has_dialect(dialect)) {
            severity = Severity::Warning;
            text = format!("{program} has no dialect `{dialect}`, so it cannot check this chunk");
        }

        let is_expected =
            |test: &filecheck::Test| test.expects(test.lines.line_of(message.offset), &message.kind, &message.text);
        if self.test().is_some_and(is_expected) {
            severity = Severity::Hint;
            text.insert_str(0, "as expected: ");
        }

        let range = view.token_range(message.offset);
        let note = |(offset, note): &(Option<usize>, String)| {
            let place = offset.map_or(range.clone(), |offset| self.view_at(offset).0.token_range(offset));
            (place, shortened(note, crate::diagnostics::MESSAGE_BYTES))
        };
        let related = message.notes.iter().map(note).collect();
        Diagnostic { range, severity, code: Code::Compiler, message: text, related }
    }

    /// To be called before `range` is replaced by `length` bytes.
    pub(crate) fn follow_edit_in_verdict(&mut self, range: &TextRange, length: usize) {
        let Some(verdict) = &mut self.verdict else { return };
        let file = &self.file;

        let lines = db::whole_lines(file.rope().slice(..), range);
        let chunks = file.chunk_range(file.chunk_at(range.start)).start..file.chunk_range(file.chunk_at(range.end)).end;
        Arc::make_mut(verdict).follow_edit(range, length, &lines, &chunks);
    }

    /// For a value whose type only the compiler can tell.
    pub(crate) fn compiler_hover(&self, offset: usize) -> Option<Hover> {
        let verdict = self.verdict.as_ref()?;
        let (view, offset) = self.view_at(offset);
        let (Target::Value(value), span) = view.target_at(offset)? else { return None };

        let definition = view.unit().definition_span(value).filter(|_| view.ir().ty(value).is_unknown())?;
        let types = verdict.types_at(view.range(definition).end)?;

        let members =
            view.group_of(value).into_iter().zip(types).filter(|(member, _)| *member == value || span == definition);
        let typed = members.filter_map(|(member, ty)| Some(format!("{}: {ty}", view.ir().value_name(member)?)));
        let quoted = code_block(&shortened(&ir::join(typed, "\n"), HOVER_BYTES));
        Some(Hover {
            range: view.range(span),
            markdown: format!("{quoted}\n\nAs {} reads it.", code(&verdict.program)),
        })
    }

    /// The types that only the compiler can tell, where the value's line does not show them.
    pub(crate) fn compiler_hints(&self, range: &TextRange) -> Vec<Hint> {
        let Some(verdict) = &self.verdict else { return Vec::new() };
        let rope = self.file.rope();

        let hint = |(offset, types): &(usize, Vec<String>)| {
            let line: String = rope.line(rope.byte_to_line(*offset)).chars().take(HOVER_BYTES).collect();
            let text = shortened(&format!(": {}", types.join(", ")), HINT_BYTES);

            types.iter().any(|ty| !line.contains(ty)).then_some(Hint { offset: *offset, kind: HintKind::Dims, text })
        };

        let first = verdict.types.partition_point(|(offset, _)| *offset < range.start);
        verdict.types[first..].iter().take_while(|(offset, _)| *offset <= range.end).filter_map(hint).collect()
    }

    /// For each of the compiler's messages on the lines of `range`: an action that makes the test expect it.
    pub(crate) fn expectation_fixes(&self, range: &TextRange) -> Vec<Action> {
        let Some(verdict) = &self.verdict else { return Vec::new() };
        let lines = db::whole_lines(self.file.rope().slice(..), range);

        let fix = |Shown { diagnostic, message, .. }: &Shown| {
            let is_unexpected = diagnostic.severity != Severity::Hint && filecheck::touches(&lines, message.offset);
            let test = is_unexpected.then(|| self.test())??;

            let produced = |offset: usize, kind: &str, text: &str| Produced {
                line: test.lines.line_of(offset),
                kind: kind.into(),
                message: text.into(),
            };
            let notes = message.notes.iter().filter_map(|(offset, note)| Some(produced((*offset)?, "note", note)));
            let all: Vec<Produced> =
                [produced(message.offset, &message.kind, &message.text)].into_iter().chain(notes).collect();

            Some(Action {
                id: format!("{EXPECT_ID}@{}", message.offset),
                title: format!("Add an `expected-{}` line for this", message.kind),
                kind: ActionKind::QuickFix,
                edits: Some(crate::rewrite::changed_lines(&test.text, &test.expecting(&all), 0)),
                fixes: Some(diagnostic.clone()),
            })
        };
        verdict.shown.iter().filter_map(fix).collect()
    }
}
