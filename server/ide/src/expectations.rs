//! The `expected-error` comments of test files. Our wording is not upstream's, so only their lines count.

use crate::Diagnostic;
use crate::document::ChunkView;
use asm::{Lexer, TokenKind};
use ir::{Op, Severity, Traits};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

#[derive(Default)]
struct Expectations {
    lines: BTreeSet<usize>,
    /// Whether an error is expected at no known place.
    anywhere: bool,
}

fn is_designator(line: &str) -> bool {
    ["expected-error", "expected-note", "expected-remark", "expected-warning"].iter().any(|word| line.contains(word))
}

fn expectations(lines: &[String]) -> Expectations {
    let mut found = Expectations::default();
    let code: Vec<usize> = (0..lines.len()).filter(|&index| !is_designator(&lines[index])).collect();
    for (index, line) in lines.iter().enumerate() {
        let comment = Lexer::new(line, 0).last().filter(|last| last.kind == TokenKind::Comment);
        let Some((_, rest)) = comment.and_then(|comment| comment.text.split_once("expected-error")) else { continue };
        let place = rest
            .trim_start_matches("-re")
            .trim_start()
            .strip_prefix('@')
            .and_then(|place| place.split([' ', '\t', '{']).next());
        let (above, below) = code.split_at(code.partition_point(|&other| other < index));
        found.anywhere |= place == Some("unknown");
        found.lines.extend(match place {
            None => Some(index),
            Some("below") => below.first().copied(),
            Some("above") => above.last().copied(),
            Some(offset) => offset.trim_end().parse().ok().and_then(|offset| index.checked_add_signed(offset)),
        });
    }
    found
}

impl ChunkView<'_> {
    /// The lines on which upstream may report what we report as `found`: it blames an op where we blame a token of
    /// it, and the op around a terminator where we blame the terminator, or the other way round.
    fn blamable_lines(&self, op: Op, found: &Diagnostic) -> Vec<RangeInclusive<usize>> {
        let (unit, ir) = (self.unit(), self.ir());
        let line = |offset: u32| self.text.byte_to_line(offset as usize);
        let holder = ir.parent(op).filter(|_| ir.next(op).is_none() || ir.has(op, Traits::TERMINATOR));
        let terminators = ir.blocks_in(op).filter_map(|block| ir.last_op(block));
        let ops = [op].into_iter().chain(holder).chain(terminators).filter(|&op| unit.is_written(op));
        let own_text = ops.flat_map(|op| self.own_spans(op)).map(|span| line(span.start)..=line(span.end));
        let places = found.related.iter().map(|(range, _)| range).chain([&found.range]);
        // After a missing token, upstream may blame the line of the next one.
        let next = (found.code == ir::Code::Syntax).then(|| line(unit.span(op).end) + 1);
        let marked = places.map(|range| line((range.start - self.start) as u32)).chain(next);
        own_text.chain(marked.map(|line| line..=line)).collect()
    }

    /// The lines, counted within the chunk, on which the text expects an error that we do not find.
    pub(crate) fn unmet_expectations(&self) -> Vec<usize> {
        let mut unmet = expectations(&self.text.lines().map(String::from).collect::<Vec<_>>()).lines;
        for (op, found) in self.findings().iter().filter(|(_, found)| found.code.severity() == Severity::Error) {
            for lines in self.blamable_lines(*op, found) {
                let met: Vec<usize> = unmet.range(lines).copied().collect();
                for line in met {
                    unmet.remove(&line);
                }
            }
        }
        unmet.into_iter().collect()
    }

    /// Turns the errors that the text expects into hints.
    pub(crate) fn soften_expected(&self, findings: &mut [(Op, Diagnostic)]) {
        let mut errors = findings.iter_mut().filter(|(_, found)| found.severity == Severity::Error).peekable();
        if errors.peek().is_none() {
            return;
        }
        let expected = expectations(&self.text.lines().map(String::from).collect::<Vec<_>>());
        for (op, found) in errors {
            if expected.anywhere
                || self.blamable_lines(*op, found).into_iter().any(|lines| expected.lines.range(lines).next().is_some())
            {
                found.severity = Severity::Hint;
                found.message.insert_str(0, "as expected: ");
            }
        }
    }
}
