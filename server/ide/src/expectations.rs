//! The `expected-error` comments of test files. Our wording is not upstream's, so only their lines count.

use crate::document::ChunkView;
use crate::{Diagnostic, TextRange};
use asm::{Lexer, Span, TokenKind};
use ir::{Op, Severity, Traits};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

#[derive(Default)]
struct Expectations {
    lines: BTreeSet<usize>,
    /// Whether an error is expected at no known place.
    anywhere: bool,
}

/// What follows `expected-KIND` in the line's comment, if that is an expectation and not prose.
fn designator<'a>(line: &'a str, kind: &str) -> Option<&'a str> {
    let comment = Lexer::new(line, 0).last().filter(|last| last.kind == TokenKind::Comment)?;
    let (_, rest) = comment.text.split_once(&format!("expected-{kind}"))?;

    let (place, pattern) = rest.split_once("{{")?;
    let place = place.trim_start_matches("-re").trim();
    let is_place = place.is_empty() || place.starts_with('@') && !place.contains(' ');
    (is_place && pattern.contains("}}")).then_some(place)
}

fn is_designator(line: &str) -> bool {
    line.contains("expected-")
        && ["error", "note", "remark", "warning"].iter().any(|kind| designator(line, kind).is_some())
}

fn expectations(lines: &[String]) -> Expectations {
    let (designators, code): (Vec<usize>, Vec<usize>) =
        (0..lines.len()).partition(|&index| is_designator(&lines[index]));
    let mut found = Expectations::default();

    for index in designators {
        let Some(place) = designator(&lines[index], "error") else { continue };
        let (above, below) = code.split_at(code.partition_point(|&other| other < index));

        found.anywhere |= place == "@unknown";
        found.lines.extend(match place {
            "" => Some(index),
            "@below" => below.first().copied(),
            "@above" => above.last().copied(),
            _ => place[1..].parse().ok().and_then(|offset| index.checked_add_signed(offset)),
        });
    }

    found
}

impl ChunkView<'_> {
    /// The lines on which upstream may report what we report as `found`: it blames an op where we blame a token of
    /// it, and the op around a terminator where we blame the terminator, or the other way round.
    pub(crate) fn blamable_lines(&self, op: Op, found: &Diagnostic) -> Vec<RangeInclusive<usize>> {
        let unit = self.unit();
        let ir = self.ir();
        let line = |offset: u32| self.text.byte_to_line(offset as usize);
        let start_of = |range: &TextRange| (range.start - self.start) as u32;

        let holder = ir.parent(op).filter(|_| ir.next(op).is_none() || ir.has(op, Traits::TERMINATOR));
        let terminators = ir.blocks_in(op).filter_map(|block| ir.last_op(block));
        let ops = [op].into_iter().chain(holder).chain(terminators).filter(|&op| unit.is_written(op));
        let mut spans: Vec<Span> = ops.flat_map(|op| self.own_spans(op)).collect();

        let places = found.related.iter().map(|(range, _)| range).chain([&found.range]);
        spans.extend(places.map(|range| Span::at(start_of(range), 0)));

        // Where parsing fails, upstream may blame any token of the op or alias, or the next one.
        let unparsed = if op == unit.root {
            let alias = unit.top_level_spans().into_iter().find(|span| span.touches(start_of(&found.range)));
            spans.extend(alias);
            alias
        } else {
            (found.code == ir::Code::Syntax || ir.has(op, Traits::OPAQUE)).then(|| unit.span(op))
        };

        let mut lines: Vec<_> = spans.into_iter().map(|span| line(span.start)..=line(span.end)).collect();
        lines.extend(unparsed.map(|span| line(span.end)..=self.next_code_line(line(span.end))));
        lines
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

    /// The first line after `line` that holds a token, or else the chunk's last.
    fn next_code_line(&self, line: usize) -> usize {
        let has_token =
            |&line: &usize| Lexer::new(&String::from(self.text.line(line)), 0).token().kind != TokenKind::End;
        (line + 1..self.text.len_lines()).find(has_token).unwrap_or(self.text.len_lines() - 1)
    }

    /// Turns the errors that the text expects into hints. Once all are met, so is whatever else is wrong.
    ///
    /// MLIR stops at the first error in a chunk, so a test's author has no reason to keep the rest of it valid.
    pub(crate) fn soften_expected(&self, findings: &mut [(Op, Diagnostic)]) {
        if findings.iter().all(|(_, found)| found.severity > Severity::Warning) {
            return;
        }

        let expected = expectations(&self.text.lines().map(String::from).collect::<Vec<_>>());
        let mut met_lines = BTreeSet::new();
        let mut is_any_met = false;

        for (op, found) in findings.iter_mut() {
            // MLIR refuses an unknown op of a dialect that it knows.
            if found.code.severity() != Severity::Error && found.code != ir::Code::UnknownOp {
                continue;
            }

            let blamable = self.blamable_lines(*op, found);
            let lines: Vec<usize> =
                blamable.into_iter().flat_map(|lines| expected.lines.range(lines)).copied().collect();
            if expected.anywhere || !lines.is_empty() {
                soften(found, "as expected: ");
                met_lines.extend(lines);
                is_any_met = true;
            }
        }

        if is_any_met && met_lines == expected.lines {
            for (_, found) in findings.iter_mut().filter(|(_, found)| found.severity <= Severity::Warning) {
                soften(found, "beside an expected error: ");
            }
        }
    }
}

fn soften(found: &mut Diagnostic, reason: &str) {
    found.severity = Severity::Hint;
    found.message.insert_str(0, reason);
}
