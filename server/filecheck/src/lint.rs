//! What makes a test check less than it seems to, or fail before it checks anything.

mod patterns;
mod spelling;

use crate::{Test, TextRange};
use ir::Code;

pub struct Lint {
    pub range: TextRange,
    pub code: Code,
    pub message: String,
    /// What to write in place of the range.
    pub correction: Option<String>,
}

impl Lint {
    fn new(range: TextRange, code: Code, message: impl Into<String>) -> Lint {
        Lint { range, code, message: message.into(), correction: None }
    }
}

impl Test {
    /// In text order. A file without `RUN` lines has none, since nothing tells how it is run.
    pub fn lints(&self) -> Vec<Lint> {
        let mut lints = Vec::new();
        if self.script.commands.is_empty() {
            return lints;
        }

        patterns::lint(self, &mut lints);
        if !self.script.hides_commands() {
            spelling::lint(self, &mut lints);
            self.lint_expectations(&mut lints);
        }

        lints.sort_by_key(|lint| lint.range.start);
        lints
    }

    fn lint_expectations(&self, lints: &mut Vec<Lint>) {
        if self.script.commands.iter().any(|command| command.text.contains("-verify-diagnostics")) {
            return;
        }

        for expectation in &self.expectations {
            let message = "no `RUN` line has `-verify-diagnostics`, so this is not checked";
            lints.push(Lint::new(expectation.name.clone(), Code::UnverifiedExpectation, message));
        }
    }
}
