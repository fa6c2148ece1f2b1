//! The types that a return, a yield, a call or a branch has to pass.

use super::Site;
use crate::cursor::symbol_path;
use crate::template::Role;
use crate::tokens::{Piece, list_items, open_brackets};
use crate::typed_op::TypedOp;
use asm::TokenKind;
use ir::{Traits, Type};

/// A list of types, and the position of the cursor in it.
pub(super) struct Wanted {
    pub types: Vec<Type>,
    pub index: usize,
}

impl Wanted {
    pub fn at_cursor(&self) -> Option<Type> {
        self.types.get(self.index).copied()
    }
}

/// The cursor's position in a list of values, or in the list of their types after the colon.
fn list_position(tokens: &[Piece]) -> usize {
    let items = list_items(tokens);
    let has_colon = |item: &&[Piece]| item.iter().take(3).any(|token| token.text == ":");

    items.len() - 1 - items.iter().rposition(has_colon).unwrap_or(0)
}

impl Site<'_> {
    pub(super) fn wanted(&self) -> Option<Wanted> {
        let typed = self.op.as_ref()?;

        self.passed_to_block(typed).or_else(|| self.passed_to_callee(typed)).or_else(|| self.handed_on(typed))
    }

    fn passed_to_block(&self, typed: &TypedOp) -> Option<Wanted> {
        let ir = self.view.ir();
        let parenthesis = open_brackets(&typed.tokens).pop()?;
        let label = typed.tokens[..parenthesis].last().filter(|token| token.kind == TokenKind::Block)?;

        let mut blocks = ir.blocks(ir.region_of(typed.op)?).iter();
        let &block = blocks.find(|&&block| ir.block_name(block).is_some_and(|name| name == &label.text[1..]))?;
        Some(Wanted {
            types: ir.types(ir.args(block)).to_vec(),
            index: list_position(&typed.tokens[parenthesis + 1..]),
        })
    }

    fn passed_to_callee(&self, typed: &TypedOp) -> Option<Wanted> {
        let tokens = &typed.tokens;
        let arguments = tokens.iter().position(|token| token.text == "(")?;
        let callee =
            tokens[..arguments].last().filter(|token| token.kind == TokenKind::Symbol).map(|_| &tokens[..arguments]);

        let function =
            self.view.symbol_from(typed.op, &symbol_path(callee?)?).filter(|&function| function != typed.op)?;
        let (inputs, results) = self.view.ir().attr(function, "function_type")?.as_type()?.as_function()?;

        let is_after_arrow = tokens.iter().any(|token| token.text == "->");
        let types = if is_after_arrow { results } else { inputs };
        let index = match open_brackets(tokens)[..] {
            [parenthesis] if tokens[parenthesis].text == "(" => list_position(&tokens[parenthesis + 1..]),
            [] if is_after_arrow && types.len() == 1 => 0,
            _ => return None,
        };
        Some(Wanted { types: types.to_vec(), index })
    }

    fn handed_on(&self, typed: &TypedOp) -> Option<Wanted> {
        let ir = self.view.ir();
        let definition = typed.definition?;
        let is_terminator = self.view.dialects().lookup(typed.name)?.traits.contains(Traits::TERMINATOR);
        if !is_terminator || !definition.successors.is_empty() {
            return None;
        }

        let last_operands = format!("%{}", definition.operands.last()?.name);
        let matched = self.matched();
        let (_, expected) = matched.holes().find(|(hole, _)| match &hole.role {
            Role::Operand(_) => hole.name == last_operands,
            Role::Type { of, .. } => of.as_ref() == Some(&last_operands),
            _ => false,
        })?;

        let types = dialects::manual::yielded_types(ir, ir.region_of(typed.op)?)?;
        (!expected.is_inside).then_some(Wanted { types, index: expected.index })
    }
}
