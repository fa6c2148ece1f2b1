//! What a capture matches, and what a directive asks for.

use crate::markdown::{code, code_block, shortened};
use crate::{Document, Hover};
use filecheck::{Capture, Directive, Test, touches};

/// The most lines that a hover quotes, and the most of each.
const QUOTED_LINES: usize = 6;
const QUOTED_BYTES: usize = 400;

fn quoted_lines<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    code_block(&ir::join(lines.take(QUOTED_LINES).map(|line| shortened(line.trim(), QUOTED_BYTES)), "\n"))
}

fn capture_hover(test: &Test, index: usize) -> Vec<String> {
    let capture = &test.captures[index];
    let name = code(&test.text[capture.name.clone()]);
    let kind = if capture.is_numeric { "Numeric capture" } else { "Capture" };
    let line_of = |capture: &Capture| test.lines.line_of(capture.name.start);

    if capture.is_definition {
        let uses = test.captures.iter().filter(|other| other.definitions.contains(&index)).count();
        return vec![format!("{kind} {name}, with {}", ir::counted(uses, "use"))];
    }
    if capture.definitions.is_empty() {
        return vec![format!("{kind} {name}, which no check above defines")];
    }

    let lines = || capture.definitions.iter().map(|&definition| line_of(&test.captures[definition]));
    let numbers = ir::join(lines().take(QUOTED_LINES).map(|line| line + 1), " or ");
    vec![quoted_lines(lines().map(|line| test.line_text(line))), format!("{kind} {name}, from line {numbers}")]
}

fn directive_hover(test: &Test, directive: &Directive) -> Vec<String> {
    let mut paragraphs = vec![format!("{} {}.", code(&test.text[directive.name.clone()]), directive.kind.meaning())];

    let readers = test.invocations.iter().filter(|invocation| invocation.has_prefix(test.prefix_of(directive)));
    let mut commands = readers.map(|invocation| test.script.commands[invocation.command].text.as_str()).peekable();
    if commands.peek().is_some() {
        paragraphs.push(format!("It checks the output of:\n{}", quoted_lines(commands)));
    }
    paragraphs
}

impl Document {
    pub(crate) fn test_hover(&self, offset: usize) -> Option<Hover> {
        let test = self.test_at(offset)?;

        let (range, paragraphs) = match test.capture_at(offset) {
            Some(index) => (&test.captures[index].name, capture_hover(test, index)),
            None => {
                let directive =
                    test.directive_on(test.lines.line_of(offset)).filter(|own| touches(&own.name, offset))?;
                (&directive.name, directive_hover(test, directive))
            }
        };
        Some(Hover { range: range.clone(), markdown: paragraphs.join("\n\n") })
    }
}
