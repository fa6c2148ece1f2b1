//! Findings as the workflow commands that GitHub Actions turns into annotations.

use crate::cli::report::{Finding, Point};
use ir::Severity;

/// A line break would let the text that a message quotes start a command of its own.
fn escaped_message(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn escaped_property(text: &str) -> String {
    escaped_message(text).replace(':', "%3A").replace(',', "%2C")
}

pub fn annotation(finding: &Finding) -> String {
    let command = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info | Severity::Hint => "notice",
    };

    let file = finding.portable_path();
    let Point { line, column } = finding.start;
    let mut place = format!("file={},line={line},endLine={}", escaped_property(&file), finding.end.line);

    // GitHub takes columns only within one line.
    if finding.end.line == line {
        place += &format!(",col={column},endColumn={}", finding.end.column);
    }

    // The job's log shows only the message, so that names the place too.
    let message = escaped_message(&format!("{file}:{line}:{column}: {}", finding.message));
    format!("::{command} title=mlir-analyzer ({}),{place}::{message}", finding.code.name())
}
