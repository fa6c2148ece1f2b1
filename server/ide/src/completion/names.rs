//! Completes blocks, symbols and aliases.

use super::{Completion, CompletionKind, DETAIL_BYTES, MAX_ITEMS, Site};
use crate::cursor::symbol_path;
use crate::template::Snippet;
use asm::TokenKind;
use ir::{Identifier, Op, Traits, Type};

impl Site<'_> {
    pub(super) fn blocks(&self) -> Vec<Completion> {
        let ir = self.view.ir();
        let item = |&block| {
            let types = ir::join(ir.types(ir.args(block)), ", ");
            Some(Completion::new(CompletionKind::Block, format!("^{}", ir.block_name(block)?), types))
        };

        // Nothing may branch to the entry block.
        ir.blocks(self.view.region_at(self.word.start)).iter().skip(1).filter_map(item).collect()
    }

    /// The symbol table that the reference at the cursor looks in.
    fn symbol_table(&self) -> Option<Op> {
        let ir = self.view.ir();
        let owner = ir.region_op(self.view.region_at(self.word.start))?;

        match &self.before[..] {
            [path @ .., first, second] if first.text == ":" && second.text == ":" => {
                path.last().filter(|outer| outer.kind == TokenKind::Symbol)?;
                let from = self.op.as_ref().map_or(owner, |typed| typed.op);
                self.view.symbol_from(from, &symbol_path(path)?)
            }
            _ => ir.ancestors(owner).find(|&around| ir.has(around, Traits::SYMBOL_TABLE)),
        }
    }

    pub(super) fn symbols(&self) -> Option<Vec<Completion>> {
        let ir = self.view.ir();
        let item = |op: Op| {
            let label = format!("@{}", Identifier(&ir.symbol_name(op)?));
            let signature = ir.attr(op, "function_type").and_then(ir::Attr::as_type);
            let detail = signature.map_or(ir.name(op).to_owned(), |signature| signature.to_string());

            let mut item = Completion::new(CompletionKind::Symbol, &label, detail);
            item.snippet = signature.and_then(|signature| self.call_snippet(&label, signature));
            Some(item)
        };

        let mut symbols: Vec<Op> = ir.children(self.symbol_table()?).collect();
        symbols.sort_by_cached_key(|&op| !ir.symbol_name(op).is_some_and(|name| name.starts_with(&self.typed[1..])));
        Some(symbols.into_iter().filter_map(item).take(MAX_ITEMS).collect())
    }

    /// The rest of a call that ends at its callee.
    fn call_snippet(&self, callee: &str, signature: Type) -> Option<String> {
        let typed = self.op.as_ref()?;
        let is_call = typed.definition?.has_trait("CallOpInterface") && typed.template.is_some();
        if !is_call || !self.ends_line() {
            return None;
        }

        let (inputs, _) = signature.as_function()?;
        let values = self.view.likely_values(self.visible_values(), inputs);
        let names: Vec<String> = values.into_iter().map(|value| self.view.name_or_placeholder(value)).collect();

        let mut snippet = Snippet::new(callee);
        snippet.text("(");
        snippet.stops(names.iter().map(String::as_str));
        snippet.text(&format!(") : {signature}"));
        Some(snippet.finish())
    }

    pub(super) fn aliases(&self) -> Vec<Completion> {
        let all = self.view.unit().aliases.iter();
        let mut aliases: Vec<_> = all.filter(|(name, _)| name[..1] == self.typed[..1]).collect();

        let wanted = self.wanted().and_then(|wanted| wanted.at_cursor());
        aliases.sort_by_key(|(name, alias)| {
            let misfits = wanted.is_some() && alias.value.as_type() != wanted;
            (!name.starts_with(&self.typed), misfits, alias.name)
        });

        let item = |(name, alias): (_, &asm::Alias)| {
            let definition = self.view.text.byte_slice(alias.name.end as usize..alias.end.max(alias.name.end) as usize);
            let value = definition.chars().skip_while(|c| matches!(c, ' ' | '='));
            Completion::new(CompletionKind::Alias, name, value.take(DETAIL_BYTES + 1).collect::<String>())
        };
        aliases.into_iter().take(MAX_ITEMS).map(item).collect()
    }
}
