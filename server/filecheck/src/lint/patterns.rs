//! Faults in the patterns of directives.

use super::Lint;
use crate::lines::range_in;
use crate::{Capture, Directive, Kind, Test, regex};
use ir::Code;

/// A misspelt capture is compared with so many of the captures before it.
const NEAR_CAPTURES: usize = 200;

pub fn lint(test: &Test, lints: &mut Vec<Lint>) {
    let certain = || test.readers().filter(|invocation| invocation.is_certain);

    for directive in &test.directives {
        if certain().any(|invocation| invocation.has_prefix(test.prefix_of(directive))) {
            lints.extend(pattern_fault(test, directive));
        }
    }

    for invocation in certain() {
        let mut own = test.directives.iter().filter(|directive| invocation.has_prefix(test.prefix_of(directive)));
        let first = own.find(|directive| !matches!(directive.kind, Kind::Not | Kind::Dag));

        if let Some(first) = first.filter(|first| matches!(first.kind, Kind::Next | Kind::Same | Kind::Empty))
            && lints.iter().all(|lint| lint.range != first.name)
        {
            lints.push(Lint::new(first.name.clone(), Code::BadPattern, "no match comes before this one to follow"));
        }
    }

    let undefined = test.captures.iter().enumerate().filter(|(_, capture)| capture.undefined_in.is_some());
    lints.extend(undefined.map(|(index, capture)| undefined_capture(test, index, capture)));
}

fn pattern_fault(test: &Test, directive: &Directive) -> Option<Lint> {
    let pattern = &directive.pattern;
    let bad = |range: &crate::TextRange, message: &str| Some(Lint::new(range.clone(), Code::BadPattern, message));

    if let Some((range, reason)) = &pattern.fault {
        return bad(range, reason);
    }

    match directive.kind {
        Kind::Empty if !pattern.range.is_empty() => bad(&pattern.range, "a check for an empty line takes no pattern"),
        Kind::Empty => None,
        _ if pattern.range.is_empty() => bad(&directive.name, "the pattern is empty"),
        Kind::Label => bad(&pattern.variables.first()?.block, "a label can neither define nor use a capture"),
        // Elsewhere a regex that does not match fails the test, and so shows itself.
        Kind::Not => {
            let class = pattern.regexes.iter().find_map(|range| regex::perl_class(&test.text[range.clone()]))?;
            let message =
                format!("FileCheck reads `{class}` as the letter `{}`; use a set such as `[0-9]`", &class[1..]);
            bad(&range_in(&test.text, class), &message)
        }
        _ => None,
    }
}

fn undefined_capture(test: &Test, index: usize, capture: &Capture) -> Lint {
    let name = &test.text[capture.name.clone()];
    let earlier = test.captures[..index].iter().rev().take(NEAR_CAPTURES).filter(|other| other.is_definition);
    let name_of = |other: &Capture| &test.text[other.name.clone()];

    if let Some(namesake) = earlier.clone().find(|other| name_of(other) == name) {
        return Lint::new(capture.name.clone(), Code::UndefinedCapture, why_out_of_reach(test, capture, namesake));
    }

    let near = earlier.filter_map(|other| Some((asm::typo_distance(name, name_of(other))?, name_of(other))));
    let correction = near.min_by_key(|(distance, _)| *distance).map(|(_, near)| near.to_owned());
    let question = correction.as_ref().map_or(String::new(), |near| format!("; did you mean `{near}`?"));

    let message = format!("no check above defines `{name}`{question}");
    Lint { correction, ..Lint::new(capture.name.clone(), Code::UndefinedCapture, message) }
}

fn why_out_of_reach(test: &Test, capture: &Capture, namesake: &Capture) -> String {
    let name = &test.text[capture.name.clone()];
    let line = test.lines.line_of(namesake.name.start);
    let invocation = &test.invocations[capture.undefined_in.unwrap_or_default()];
    let is_read = test.directive_on(line).is_some_and(|directive| invocation.has_prefix(test.prefix_of(directive)));

    let reason = if namesake.is_numeric != capture.is_numeric {
        "but only one of the two is numeric, with `#`".to_owned()
    } else if !is_read {
        let command = &test.script.commands[invocation.command];
        format!("which the `RUN` line on line {} does not read", command.lines[0] + 1)
    } else if namesake.is_numeric && line == test.lines.line_of(capture.name.start) {
        "and a number can be used only from the next line on".to_owned()
    } else {
        format!("but with `--enable-var-scope` a label ends it; `${name}` would last")
    };
    format!("`{name}` is defined on line {}, {reason}", line + 1)
}
