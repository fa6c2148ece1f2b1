//! The comments that `-verify-diagnostics` reads, such as `expected-error @+1 {{message}}`.

use crate::lines::{comment_start, range_in};
use crate::{Lines, TextRange};

const KINDS: [&str; 4] = ["error", "warning", "remark", "note"];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Target {
    Line(usize),
    /// A diagnostic without a location, or a line that the file does not have.
    Nowhere,
}

pub struct Expectation {
    pub line: usize,
    /// `expected-error`, with any `-re`.
    pub name: TextRange,
    /// `error`, `warning`, `remark` or `note`.
    pub kind: &'static str,
    pub is_regex: bool,
    /// The `+1` of `@+1`.
    pub(crate) distance: Option<TextRange>,
    pub target: Target,
    /// Without its braces.
    pub message: TextRange,
}

/// The expectation in the line's comment, and its place: empty, `below`, `+1` and so on.
fn parse<'a>(text: &str, line: usize, line_text: &'a str) -> Option<(Expectation, &'a str)> {
    line_text.contains("expected-").then_some(())?;
    let comment = &line_text[comment_start(line_text)?..];
    let from_name = &comment[comment.find("expected-")?..];

    let after_dash = &from_name["expected-".len()..];
    let kind = KINDS.into_iter().find(|kind| after_dash.starts_with(kind))?;
    let after_kind = &after_dash[kind.len()..];
    let after_name = after_kind.strip_prefix("-re").unwrap_or(after_kind);

    let (place, after_opening) = after_name.split_once("{{")?;
    let (message, _) = after_opening.rsplit_once("}}")?;
    let place = place.trim();
    let place = if place.is_empty() { place } else { place.strip_prefix('@').filter(|place| !place.contains(' '))? };

    let expectation = Expectation {
        line,
        name: range_in(text, from_name).start..range_in(text, after_name).start,
        kind,
        is_regex: after_name.len() < after_kind.len(),
        distance: place.starts_with(['+', '-']).then(|| range_in(text, place)),
        target: Target::Nowhere,
        message: range_in(text, message),
    };
    Some((expectation, place))
}

impl Expectation {
    pub fn all_in(text: &str, lines: &Lines) -> Vec<Expectation> {
        let found: Vec<_> = lines.texts(text).filter_map(|(line, line_text)| parse(text, line, line_text)).collect();
        let mut all = Vec::new();

        // `@below` and `@above` look past other expectations.
        let mut rest = found.into_iter().peekable();
        while let Some(first) = rest.next() {
            let mut run = vec![first];
            while let Some(next) = rest.next_if(|(next, _)| next.line == run[0].0.line + run.len()) {
                run.push(next);
            }

            let above = run[0].0.line.checked_sub(1);
            let below = run[0].0.line + run.len();
            for (mut expectation, place) in run {
                let target = match place {
                    "" => Some(expectation.line),
                    "below" => Some(below),
                    "above" => above,
                    _ => place.parse().ok().and_then(|distance| expectation.line.checked_add_signed(distance)),
                };
                expectation.target = target.filter(|&line| line < lines.count()).map_or(Target::Nowhere, Target::Line);
                all.push(expectation);
            }
        }
        all
    }

    /// Whether a diagnostic with this message meets it. A regex is taken to match.
    pub fn admits(&self, text: &str, message: &str) -> bool {
        self.is_regex || message.contains(&text[self.message.clone()])
    }
}
