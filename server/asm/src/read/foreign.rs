//! Reads an op of another project, whose definition may be of another version or may leave its syntax to C++.

use crate::syntax::Shape;
use crate::{Error, Parser, Problem, Result, TokenKind};
use ir::{Code, Traits};
use ods::OpDef;

impl Parser<'_> {
    /// Reads what follows the op's name, which is `written`.
    pub(super) fn foreign_form(&mut self, written: &str) -> Result<()> {
        let first = self.op.state.kind;
        let start = self.previous_end;

        let outcome = self.whole_form(written);
        let is_settled = !first.traits.contains(Traits::RIVALLED) || outcome.is_ok() && self.fits_definition();
        if is_settled || self.has_read_region() {
            return self.weigh(outcome);
        }

        for rival in self.dialects().rivals(&first.name).skip(1) {
            self.start_again(start, rival);

            let outcome = self.whole_form(written);
            if outcome.is_ok() && self.fits_definition() || self.has_read_region() {
                return self.weigh(outcome);
            }
        }

        // No definition fits, so the complaint is that of the first.
        self.start_again(start, first);
        let outcome = self.whole_form(written);
        self.weigh(outcome)
    }

    /// A region is never read twice, or nested misfits would take exponential time.
    fn has_read_region(&self) -> bool {
        !self.op.state.regions.is_empty()
    }

    fn fits_definition(&self) -> bool {
        self.op_def().is_some_and(|definition| self.fits(definition))
    }

    /// Where the definition is in doubt, text that it leaves over belongs to this op and is no op of its own.
    fn whole_form(&mut self, written: &str) -> Result<()> {
        self.op.is_guessed = false;
        self.any_form(written)?;

        let is_in_doubt = self.op.state.kind.traits.intersects(Traits::UNCERTAIN | Traits::RIVALLED);
        if self.op.generic || !(is_in_doubt || self.op.is_guessed) {
            return Ok(());
        }
        self.expect_op_end()
    }

    pub(super) fn expect_op_end(&mut self) -> Result<()> {
        if !self.at_op_end() {
            return Err(self.expected("the end of the op"));
        }
        self.check_result_count()
    }

    /// Turns an error into a warning or into nothing, as far as what we cannot see may explain it.
    fn weigh(&mut self, outcome: Result<()>) -> Result<()> {
        let Err(Error::Invalid(problem)) = outcome else { return outcome };
        let traits = self.op.state.kind.traits;

        if self.op.generic || problem.is_certain() {
            return Err(Error::Invalid(problem));
        }
        if self.op.is_guessed {
            return Err(Error::Unsupported);
        }

        // Up to the first part that C++ reads, a user's format is all there is to the syntax.
        let is_certain = !traits.contains(Traits::UNCERTAIN) || traits.contains(Traits::NOVEL);
        let Some(definition) = self.op_def().filter(|_| !is_certain) else { return Err(Error::Invalid(problem)) };

        // A token that starts its line may be the next op's.
        let (_, starts_line) = self.indentation(problem.span.start);
        let span = if starts_line { self.op.name } else { problem.span };

        let message = definition.with_caveat(&problem.message);
        self.op.problems.push(Problem { span, code: Code::Misfit, message, related: None });
        Err(Error::Unsupported)
    }

    /// Reads an op that has only a C++ parser by the first common shape that accounts for all its text and parts.
    pub(super) fn guessed_form(&mut self, definition: &'static OpDef) -> Result<()> {
        let kind = self.op.state.kind;
        let start = self.previous_end;

        for (applies, shape) in &self.input.syntax.shapes {
            if self.has_read_region() {
                break;
            }
            if !applies(definition) {
                continue;
            }

            self.start_again(start, kind);
            self.op.is_guessed = true;

            let outcome = match shape {
                Shape::Format(format) => self.by_format(format),
                Shape::Parser(parse) => parse(self),
            };
            if outcome.and_then(|()| self.expect_op_end()).is_ok() && self.fits(definition) {
                return Ok(());
            }
        }
        Err(Error::Unsupported)
    }

    /// Whether the current token starts a line that is indented no further than the op's.
    pub fn is_outdented(&self) -> bool {
        let (indent, starts_line) = self.indentation(self.offset());
        starts_line && indent <= self.indentation(self.op.start).0
    }

    /// Whether the current token is one that may follow an op.
    pub fn at_op_end(&mut self) -> bool {
        match self.token.kind {
            TokenKind::End | TokenKind::Block => true,
            TokenKind::Punctuation => self.at("}") || self.at("{-#"),
            TokenKind::Hash | TokenKind::Bang => self.at_top_level_text(),
            TokenKind::Value => self.is_outdented() || self.is_before_result_names(),
            TokenKind::String => self.is_outdented() || self.token.text.contains('.') && self.peek().text == "(",
            TokenKind::Word if self.at("loc") || self.token.text.contains('.') => true,
            TokenKind::Word => self.is_outdented() || self.kind_of(self.token.text).definition.is_some(),
            _ => false,
        }
    }

    /// Whether the tokens after the current one are the rest of `%a, %b:2 =`.
    fn is_before_result_names(&mut self) -> bool {
        let mut lexer = self.lexer.clone();
        loop {
            let token = lexer.token();
            self.reach = self.reach.max(token.end());

            if !matches!(token.kind, TokenKind::Value | TokenKind::Integer) && !matches!(token.text, "," | ":") {
                return token.text == "=";
            }
        }
    }

    /// Whether the current token is the `{` of a region and not of a dictionary. `{}` counts as a region.
    pub fn at_region(&mut self) -> bool {
        if !self.at("{") {
            return false;
        }

        let mut lexer = self.lexer.clone();
        let [first, second, third] = [(); 3].map(|()| lexer.token());
        self.reach = self.reach.max(third.end());

        match (first.kind, second.text) {
            (TokenKind::Word | TokenKind::String, "=" | ",") => false,
            (TokenKind::Word | TokenKind::String, "}") => third.text != "{" && self.indentation(first.start).1,
            // `{%a, %b}` is a list of operands.
            (TokenKind::Value, _) => self.is_before_result_names(),
            (TokenKind::Punctuation, _) => first.text == "}" && second.text != "{",
            _ => true,
        }
    }
}
