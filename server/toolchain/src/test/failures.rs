//! Finds in the log of a failed test the lines of the file that are to blame.

use super::TestRun;
use crate::messages::{self, Message, STANDARD_INPUT};
use anyhow::{Result, bail};
use filecheck::{Command, Test, shell};
use ide::TextRange;

pub(super) const UNEXPECTED_PASS: &str = "the test passes, although it is marked `XFAIL`\n";

/// lit and we both announce each command in this way.
const ANNOUNCEMENT: &str = "RUN: at line ";

/// The most lines of a command's own output that stand in for a message.
const QUOTED_LINES: usize = 12;

/// Words that the shell knows without any program.
const BUILT_IN: [&str; 12] = ["cd", "export", "set", "unset", ":", "if", "then", "else", "fi", "for", "do", "done"];

pub struct Failure {
    pub range: TextRange,
    pub message: String,
    /// The pattern, if it is a check that has failed.
    pub expected: Option<String>,
    /// The line of the output that comes nearest to it.
    pub actual: Option<String>,
    /// Where FileCheck has looked, and what the captures held.
    pub notes: Vec<String>,
}

fn evened(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// The line of the test that the message is about. The compiler may have read the test from its standard input.
fn line_in_test(run: &TestRun, test: &Test, message: &Message) -> Option<usize> {
    let place = message.place.as_ref().filter(|place| place.line < test.lines.count())?;
    let quotes_test =
        message.quoted.as_ref().is_some_and(|quoted| evened(quoted) == evened(test.line_text(place.line)));

    (run.path == std::path::Path::new(&place.file) || place.file == STANDARD_INPUT && quotes_test).then_some(place.line)
}

fn note_text(note: &Message) -> String {
    let is_about_output = note.text.contains("here") || note.text.contains("match");
    match note.quoted.as_ref().filter(|_| is_about_output).zip(note.place.as_ref()) {
        Some((quoted, place)) => format!("{} (line {}): {}", note.text, place.line + 1, quoted.trim()),
        None => note.text.clone(),
    }
}

fn failure(test: &Test, line: usize, message: &Message) -> Failure {
    let notes =
        message.notes.iter().filter(|note| !note.text.starts_with("see current operation")).map(note_text).collect();
    let whole = test.lines.range(line);

    // FileCheck counts columns after it has evened out the spaces.
    let is_of_filecheck = |directive: &&filecheck::Directive| {
        message.quoted.is_none()
            || message.text.starts_with(test.prefix_of(directive))
            || test.line_text(line).trim_start().starts_with("//")
    };
    let Some(directive) = test.directive_on(line).filter(is_of_filecheck) else {
        let column = message.place.as_ref().map_or(0, |place| place.column);
        let start = test.text.floor_char_boundary((whole.start + column).min(whole.end));
        return Failure { range: start..whole.end, message: message.text.clone(), expected: None, actual: None, notes };
    };

    let quoted_by = |words: &str| message.notes.iter().find(|note| note.text.contains(words))?.quoted.as_deref();
    let nearest = ["intended match", "non-matching line", "found here", "match was here", "scanning from"]
        .into_iter()
        .find_map(quoted_by);
    Failure {
        range: directive.pattern.range.clone(),
        message: message.text.clone(),
        expected: Some(test.text[directive.pattern.range.clone()].to_owned()),
        actual: nearest.map(|line| line.trim().to_owned()),
        notes,
    }
}

/// The last command that the log announces, and what follows that.
fn last_command<'a>(test: &'a Test, log: &'a str) -> (&'a Command, &'a str) {
    let announced = log.rsplit_once(ANNOUNCEMENT).and_then(|(_, rest)| {
        let number: String = rest.chars().take_while(char::is_ascii_digit).collect();
        let line = number.parse::<usize>().ok()?.checked_sub(1)?;
        let command = test.script.commands.iter().find(|command| command.lines.contains(&line))?;

        Some((command, rest.split_once('\n').map_or("", |(_, printed)| printed)))
    });
    announced.unwrap_or((&test.script.commands[0], log))
}

/// The first program of the command that the log says is missing.
fn missing_program(run: &TestRun, command: &Command, printed: &str) -> Option<String> {
    let stages = shell::stages(&command.text);
    let names =
        stages.iter().flat_map(|stage| stage.words.first().into_iter().chain(stage.program())).map(|word| &word.text);

    let is_named = |name: &str| printed.contains(&format!("{name}: ")) || printed.contains(&format!("'{name}': "));
    let is_program = |name: &str| !BUILT_IN.contains(&name) && !name.contains(['/', '%', '=', '$']);
    names
        .into_iter()
        .find(|name| is_program(name) && is_named(name) && run.builds.find_program(name).is_none())
        .cloned()
}

/// The errors that the command has printed, less those that only follow from something else.
fn errors_of(command: &Command, printed: &str) -> Vec<Message> {
    let verifies = command.text.contains("-verify-diagnostics");
    let mut errors: Vec<Message> = Vec::new();

    for message in messages::parse(printed) {
        // FileCheck skips the checks from a failure to the next label, and with them their captures.
        let lacks_skipped_capture = !errors.is_empty() && message.text.starts_with("undefined variable");

        if message.kind == "error" && !lacks_skipped_capture && (verifies || !message.is_unmet_expectation()) {
            errors.push(message);
        }
    }
    errors
}

/// There is at least one. The error is for a test that could not run.
pub(super) fn in_log(run: &TestRun, test: &Test, log: &str) -> Result<Vec<Failure>> {
    let (command, printed) = last_command(test, log);

    let errors = errors_of(command, printed);
    let placed = errors.iter().filter_map(|error| Some(failure(test, line_in_test(run, test, error)?, error)));
    let failures: Vec<Failure> = placed.collect();
    if !failures.is_empty() && !log.ends_with(UNEXPECTED_PASS) {
        return Ok(failures);
    }

    if let Some(name) = missing_program(run, command, printed) {
        bail!("cannot find `{name}`, which line {} runs, on PATH or in a build of the project", command.lines[0] + 1);
    }

    let is_said = |line: &&str| !line.trim().is_empty() && !line.starts_with("# ") && *line != "--";
    let mut said: Vec<&str> = printed.lines().filter(is_said).collect();

    let message = if log.ends_with(UNEXPECTED_PASS) {
        UNEXPECTED_PASS.trim_end().to_owned()
    } else if printed.contains("Stack dump") {
        "this command has crashed".to_owned()
    } else if let Some(error) = errors.first() {
        error.text.clone()
    } else if said.is_empty() {
        "this command has failed".to_owned()
    } else {
        // Warnings may come before the cause.
        let cause = said
            .iter()
            .position(|line| !line.starts_with(' ') && !line.contains(": warning: ") && !line.contains(": note: "));
        said.remove(cause.unwrap_or(0)).trim_start_matches("error: ").to_owned()
    };

    let notes = said.into_iter().take(QUOTED_LINES).map(String::from).collect();
    Ok(vec![Failure { range: command.ranges[0].clone(), message, expected: None, actual: None, notes }])
}
