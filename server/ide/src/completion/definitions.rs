//! Tells where a name is being defined. A name that exists is the last thing wanted there.

use super::Site;
use crate::template::Role;
use crate::tokens::open_brackets;
use asm::{Span, TokenKind};
use ir::Traits;

impl Site<'_> {
    pub(super) fn defines_name(&self) -> bool {
        match self.typed.chars().next() {
            Some('%') => self.defines_value(),
            Some('@') => self.defines_symbol(),
            Some('^' | '#' | '!') => self.before.is_empty() && !self.continues_previous_line(),
            _ => false,
        }
    }

    /// Whether the line above ends in the middle of an op.
    pub(super) fn continues_previous_line(&self) -> bool {
        let line_start = self.view.lines(self.word).start;
        let line = self.view.text.byte_to_line(line_start as usize);
        let Some(previous) = line.checked_sub(1) else { return false };

        let previous_start = self.view.text.line_to_byte(previous) as u32;
        let tokens = self.view.pieces(Span { start: previous_start, end: line_start });
        let last = tokens.iter().rfind(|token| token.kind != TokenKind::Comment);
        last.is_some_and(|last| matches!(last.text.as_str(), "," | "(" | "[" | "<" | "=" | "->"))
    }

    fn is_in_defining_hole(&self) -> bool {
        let matched = self.matched();
        matched.holes().any(|(hole, _)| matches!(hole.role, Role::Definition | Role::Declarations))
    }

    fn defines_value(&self) -> bool {
        let is_result_list = self.before.iter().all(|token| {
            matches!(token.kind, TokenKind::Value | TokenKind::Integer) || matches!(token.text.as_str(), "," | ":")
        });
        let is_result = is_result_list && !self.continues_previous_line();
        let is_in_label =
            self.before.first().is_some_and(|first| first.kind == TokenKind::Block) && !self.continues_previous_line();
        let is_assigned = self.after.first().is_some_and(|next| next.text == "=");

        is_result || is_in_label || is_assigned || self.is_in_defining_hole() || self.is_function_argument()
    }

    /// Covers the functions whose syntax we have no template of.
    fn is_function_argument(&self) -> bool {
        let Some(typed) = &self.op else { return false };
        let kind = self.view.dialects().lookup(typed.name);
        let is_function = match kind {
            Some(kind) => kind.traits.contains(Traits::FUNCTION),
            None => self.view.ir().symbol_name(typed.op).is_some() && typed.name.ends_with("func"),
        };

        is_function && !open_brackets(&typed.tokens).is_empty()
    }

    fn defines_symbol(&self) -> bool {
        let Some(typed) = &self.op else { return false };
        let is_first_symbol = typed.tokens.iter().all(|token| token.kind != TokenKind::Symbol);
        let is_outside_brackets = open_brackets(&typed.tokens).is_empty();

        let is_symbol = match self.view.dialects().lookup(typed.name) {
            Some(kind) => kind.traits.contains(Traits::SYMBOL),
            None => self.view.ir().symbol_name(typed.op).is_some() || typed.name.ends_with("func"),
        };
        is_symbol && is_first_symbol && is_outside_brackets
    }
}
