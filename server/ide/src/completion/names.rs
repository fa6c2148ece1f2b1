//! Completes values, blocks, symbols and aliases.

use super::{Completion, CompletionKind, MAX_ITEMS, Site};
use crate::cursor::symbol_path;
use crate::signature::definition;
use asm::TokenKind;
use ir::{Identifier, Op, Type, Value};

/// The most values that are looked at for names which start as typed.
const SEARCHED_VALUES: usize = 50_000;

impl Site<'_> {
    /// Whether a value of the type can stand at the cursor: by the type that the text states, or else by the op's
    /// constraint and by the operand before, which most ops want to match.
    fn fit(&self, op: Op, ty: Type) -> u8 {
        let (unit, ir) = (self.view.unit(), self.view.ir());
        let index = (0..ir.operands(op).len())
            .filter(|&index| unit.operand_span(op, index).is_some_and(|span| span.start < self.word.start))
            .count();
        let stated = unit.use_sites(op).get(index).map(|site| site.ty).filter(|stated| !stated.is_unknown());
        let group = definition(ir.name(op)).and_then(|def| def.operands.get(index).or(def.operands.last()));
        let previous = index.checked_sub(1).map(|index| ir.ty(ir.origin(ir.operand(op, index))));
        match stated {
            Some(stated) => 2 * u8::from(stated == ty),
            None if group.is_some_and(|group| group.constraint.rejects_type(ty)) => 0,
            None => 1 + u8::from(previous == Some(ty)),
        }
    }

    pub(super) fn values(&self) -> Option<Vec<Completion>> {
        let (ir, op) = (self.view.ir(), self.near_op()?);
        let starts_as_typed =
            |&value: &Value| ir.value_name(value).is_some_and(|name| name.name.starts_with(&self.typed[1..]));
        let visible =
            self.view.unit().visible_values(op).take(SEARCHED_VALUES).filter(|&value| ir.value_name(value).is_some());
        let near_or_likely =
            visible.enumerate().filter(|(distance, value)| *distance < MAX_ITEMS / 2 || starts_as_typed(value));
        let mut values: Vec<Value> = near_or_likely.map(|(_, value)| value).take(MAX_ITEMS).collect();
        values.sort_by_cached_key(|&value| std::cmp::Reverse(self.fit(op, ir.ty(value))));
        let detail = |ty: Type| if ty.is_unknown() { String::new() } else { ty.to_string() };
        values
            .into_iter()
            .map(|value| Some(Completion::new(CompletionKind::Value, ir.value_name(value)?, detail(ir.ty(value)))))
            .collect()
    }

    pub(super) fn blocks(&self) -> Option<Vec<Completion>> {
        let ir = self.view.ir();
        let item = |&block| {
            let types = ir::join(ir.types(ir.args(block)), ", ");
            Some(Completion::new(CompletionKind::Block, format!("^{}", ir.block_name(block)?), types))
        };
        Some(ir.blocks(ir.region_of(self.near_op()?)?).iter().skip(1).filter_map(item).collect())
    }

    pub(super) fn symbols(&self) -> Option<Vec<Completion>> {
        let (ir, op) = (self.view.ir(), self.near_op()?);
        let table = match &self.before[..] {
            [.., outer, first, second]
                if outer.kind == TokenKind::Symbol && first.text == ":" && second.text == ":" =>
            {
                self.view.symbol_from(op, &symbol_path(&self.before[..self.before.len() - 2])?)?
            }
            _ => ir.ancestors(op).skip(1).find(|&around| ir.has(around, ir::Traits::SYMBOL_TABLE))?,
        };
        let item = |op: Op| {
            let detail = ir.attr(op, "function_type").map_or(ir.name(op).to_owned(), ToString::to_string);
            Some(Completion::new(CompletionKind::Symbol, format!("@{}", Identifier(&ir.symbol_name(op)?)), detail))
        };
        let mut items: Vec<_> = ir.children(table).filter_map(item).collect();
        items.sort_by_key(|item| !item.label.starts_with(&self.typed));
        Some(items)
    }

    pub(super) fn aliases(&self) -> Vec<Completion> {
        let mut aliases: Vec<_> =
            self.view.unit().aliases.iter().filter(|(name, _)| name[..1] == self.typed[..1]).collect();
        aliases.sort_by_key(|(name, alias)| (!name.starts_with(&self.typed), alias.name));
        let item = |(name, alias): (_, &asm::Alias)| {
            let value = self
                .view
                .text
                .byte_slice(alias.name.end as usize..alias.end.max(alias.name.end) as usize)
                .chars()
                .take(130)
                .collect::<String>();
            Completion::new(CompletionKind::Alias, name, value.trim_start_matches([' ', '=']))
        };
        aliases.into_iter().take(MAX_ITEMS).map(item).collect()
    }
}
