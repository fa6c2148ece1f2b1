//! Reads ops as the releases after MLIR 22 spell them.
//!
//! Most differences are of one kind, which `spelt_out` reads for any op: an attribute has left the dictionary and
//! stands before it. The others are listed in `Differences`.

mod differences;
mod enums;
mod spelt_out;

pub use differences::{AddedAttr, Differences, Style};
pub(crate) use enums::with_newer_enums;

use crate::{Error, Parser, Problem, Result, Syntax, Unit};
use ir::{Attr, Attrs, Code, Op, PROPERTIES, Traits};

const HINT: &str = "this is written for a release after MLIR 22, and rewrites in this chunk will be too";

impl<'a> Parser<'a> {
    pub(crate) fn differences(&self) -> &'a Differences {
        &self.input.syntax.newer
    }

    /// Records that only a later release accepts what has been read of the op.
    pub fn note_newer(&mut self) {
        self.op.is_newer = true;
    }

    /// Sets an attribute that the op has gained since MLIR 22, unless the value is its default.
    pub fn set_added_attr(&mut self, name: &str, value: Attr) {
        self.note_newer();

        let added = self.differences().added_attrs(self.op.state.kind).iter().find(|added| added.name == name);
        if added.and_then(|added| added.default).is_some_and(|default| value.to_string() == default) {
            return;
        }

        self.op.has_newer_meaning |= added.is_some_and(|added| added.changes_meaning);
        self.set_attr(name, value);
    }

    /// Reads what follows the op's name by the format that it has after MLIR 22, once today's has failed.
    pub(super) fn newer_form(&mut self, start: u32, failure: Error) -> Result<()> {
        let kind = self.op.state.kind;
        let format = if self.op.generic { None } else { self.differences().format_of(kind) };

        // A region is never read twice, or nested errors would take exponential time.
        let Some(format) = format.filter(|_| self.op.state.regions.is_empty()) else { return Err(failure) };

        self.start_again(start, kind);
        match (self.by_format(format), failure) {
            (Ok(()), _) => {
                self.note_newer();
                Ok(())
            }
            // The form that got further is the one that was meant.
            (Err(Error::Invalid(newer)), Error::Invalid(today)) if today.span.start >= newer.span.start => {
                Err(Error::Invalid(today))
            }
            (newer, _) => newer,
        }
    }

    /// Decides what becomes of an op that a later release may explain.
    pub(super) fn allow_for_newer(&mut self, outcome: Result<()>) -> Result<()> {
        let outcome = match outcome {
            Err(Error::Invalid(problem)) if self.is_newer_word(problem.span.start) => {
                self.note_newer();
                Err(Error::Unsupported)
            }
            outcome if self.is_reworked() => self.excuse_reworked(outcome),
            outcome => outcome,
        };

        if outcome.is_ok() && (self.op.has_newer_meaning || self.has_newer_types()) {
            self.note_newer();
            self.forget_definition();
        }

        if self.op.is_newer {
            let hint = Problem { span: self.op.name, code: Code::NewerSpelling, message: HINT.into(), related: None };
            self.op.problems.push(hint);
        }
        outcome
    }

    /// Whether the token at `offset` is one that only a later release has in this op.
    pub(crate) fn is_newer_word(&self, offset: u32) -> bool {
        let mut lexer = self.lexer.clone();
        lexer.seek(offset);
        self.differences().is_newer_word(self.op_name(), lexer.token().text)
    }

    fn is_reworked(&self) -> bool {
        self.differences().is_reworked(self.op_name()) && self.differences().concern(self.op.state.kind)
    }

    fn has_newer_types(&mut self) -> bool {
        self.differences().widening(self.op.state.kind).is_some_and(|applies| applies(self))
    }

    /// We cannot tell a typo from the newer form of such an op, so neither is an error.
    fn excuse_reworked(&mut self, outcome: Result<()>) -> Result<()> {
        let name = self.op_name();
        let outcome = outcome.and_then(|()| self.expect_op_end());

        let (reason, outcome) = match outcome {
            Ok(()) if self.op_def().is_none_or(|definition| self.fits(definition)) => return Ok(()),
            Ok(()) => {
                self.forget_definition();
                (String::new(), Ok(()))
            }
            Err(Error::Invalid(problem)) if !problem.is_certain() => {
                (format!(": {}", problem.message), Err(Error::Unsupported))
            }
            other => return other,
        };

        let message = format!("this is not MLIR 22's `{name}`, but the op has changed since{reason}");
        self.op.problems.push(Problem { span: self.op.name, code: Code::Misfit, message, related: None });
        outcome
    }

    /// Makes the op an unknown one with the same parts, so that none of MLIR 22's rules or folds applies to it.
    fn forget_definition(&mut self) {
        let kind = self.op.state.kind;
        let Some(definition) = self.op_def() else { return };
        let added = self.differences().added_attrs(kind);

        // An unknown op holds its properties in one attribute. Symbols are looked for outside it.
        let is_property = |name: &str| definition.is_property(name) || added.iter().any(|added| added.name == name);
        let all = std::mem::take(self.attrs());
        let mut properties = Attrs::default();
        for (name, value) in all.iter() {
            let is_hidden = is_property(&name) && !kind.traits.contains(Traits::SYMBOL);
            let target = if is_hidden { &mut properties } else { self.attrs() };
            target.set(name, value.clone());
        }

        if !properties.is_empty() {
            self.set_attr(PROPERTIES, Attr::dictionary(properties));
        }
        self.op.state.kind = ods::undefined_kind(&kind.name, Traits::UNKNOWN);
    }
}

impl Unit {
    /// Whether any op is written as only a release after MLIR 22 accepts.
    pub fn is_newer(&self) -> bool {
        self.newer_ops > 0
    }

    /// Whether the problem only says that a reworked op is not MLIR 22's, which is to be expected in a newer chunk.
    pub fn explains(&self, syntax: &Syntax, op: Op, problem: &Problem) -> bool {
        problem.code == Code::Misfit && self.is_newer() && syntax.newer.is_reworked(self.ir.name(op))
    }
}
