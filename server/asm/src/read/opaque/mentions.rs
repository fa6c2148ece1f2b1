//! Tells which of the values that an opaque op mentions are certainly uses. Any other may be an argument of a region,
//! or a parameter of a declaration.

use crate::{Operand, Token, TokenKind};

/// A value's name in opaque text, and what stands around it.
pub struct Mention {
    pub operand: Operand,
    is_in_braces: bool,
    is_in_parentheses: bool,
    /// As `%b` in `%a = %b`.
    is_assigned: bool,
    is_before_equals: bool,
    is_before_colon: bool,
    /// How many of the op's regions stand before it.
    regions_before: usize,
}

/// What else is known of the op, once all its text has been passed.
pub struct Surroundings {
    pub has_results: bool,
    /// `None` if the op has no definition.
    pub takes_operands: Option<bool>,
    /// For each region: whether text before it may name its arguments.
    pub open_regions: Vec<bool>,
}

#[derive(Default)]
pub struct Mentions {
    pub all: Vec<Mention>,
    parentheses: u32,
    /// The end of an `=` that follows a value.
    assignment_end: Option<u32>,
}

impl Mentions {
    /// For a token that is no value.
    pub fn pass(&mut self, token: Token) {
        match token.text {
            "(" => self.parentheses += 1,
            ")" => self.parentheses = self.parentheses.saturating_sub(1),
            _ => {}
        }
    }

    /// `previous_end` is the end of the token before the value, and `next` is the token after it.
    pub fn add(&mut self, operand: Operand, previous_end: u32, next: Token, braces: u32, regions_before: usize) {
        let is_before = |text: &str| next.kind == TokenKind::Punctuation && next.text == text;

        self.all.push(Mention {
            operand,
            is_in_braces: braces > 0,
            is_in_parentheses: self.parentheses > 0,
            is_assigned: self.assignment_end == Some(previous_end),
            is_before_equals: is_before("="),
            is_before_colon: is_before(":"),
            regions_before,
        });
        self.assignment_end = is_before("=").then(|| next.end());
    }
}

impl Surroundings {
    pub fn is_certain_use(&self, mention: &Mention) -> bool {
        // Braces that we took for a dictionary may be a region after all.
        if mention.is_in_braces || mention.is_before_equals || self.takes_operands == Some(false) {
            return false;
        }

        if self.open_regions.iter().skip(mention.regions_before).any(|&is_open| is_open) {
            return mention.is_assigned && mention.is_in_parentheses && !mention.is_before_colon;
        }

        // A declaration names its parameters, though it has no region for them. And a region may be optional.
        let may_declare = !self.has_results && self.takes_operands.is_none();
        !(may_declare && mention.is_in_parentheses)
    }
}
