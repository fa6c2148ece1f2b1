//! Renames a value, block, symbol or alias.

use crate::cursor::Target;
use crate::document::ChunkView;
use crate::{Document, TextEdit, TextRange};
use asm::{Lexer, TokenKind};
use ir::{Identifier, Name, Op, Quoted, Value};

const NOTHING_TO_RENAME: &str = "only values, blocks, symbols and aliases can be renamed";

impl ChunkView<'_> {
    /// Whether `name` is in scope where the value is, or is defined or used anywhere in the value's scope.
    fn is_value_name_taken(&self, value: Value, name: Name) -> bool {
        let (unit, ir) = (self.unit(), self.ir());
        let Some(namer) = unit.naming_op(value) else { return false };
        let region = ir.value_block(value).and_then(|block| ir.block_region(block));
        let blocks: Vec<_> = region.map_or_else(|| ir.blocks_in(namer).collect(), |region| ir.blocks(region).to_vec());
        let names_it = |op: Op| {
            unit.defined_values(op).any(|(_, own)| own.name == name)
                || unit.use_sites(op).iter().any(|site| site.name == name)
        };
        let mut arguments = blocks.iter().flat_map(|&block| ir.args(block)).chain(unit.header_values(namer));
        let mut inside = blocks.iter().flat_map(|&block| ir.ops(block)).flat_map(|op| ir.walk(op));
        unit.lookup(namer, name).is_some()
            || arguments.any(|&own| ir.value_name(own).is_some_and(|own| own.name == name))
            || inside.any(names_it)
    }

    fn is_taken(&self, target: Target, name: &str, spelt: &str) -> bool {
        let ir = self.ir();
        match target {
            Target::Value(value) => self.is_value_name_taken(value, name.into()),
            Target::Block(block) => {
                let blocks = ir.block_region(block).map_or(&[][..], |region| ir.blocks(region));
                blocks.iter().any(|&other| ir.block_name(other).is_some_and(|other| other == name))
            }
            Target::Symbol(op) => {
                ir.parent(op).is_some_and(|table| self.chunk.checks.symbols.get(table, name.into()).is_some())
            }
            Target::Alias(_) | Target::Op(_) => self.unit().aliases.contains_key(&Name::new(spelt)),
        }
    }
}

impl Document {
    /// The name at the cursor, without its sigil.
    pub fn renamable(&self, offset: usize) -> Result<TextRange, String> {
        let (view, offset) = self.view_at(offset);
        let (_, span) = view
            .target_at(offset)
            .filter(|&(target, _)| view.definition_of(target).is_some())
            .ok_or(NOTHING_TO_RENAME)?;
        let range = view.range(span);
        Ok(range.start + usize::from(!view.slice(span).starts_with('"'))..range.end)
    }

    /// `name` may have its sigil or not. The error says why it is refused.
    pub fn rename(&self, offset: usize, name: &str) -> Result<Vec<TextEdit>, String> {
        let (view, offset) = self.view_at(offset);
        let (target, span) = view.target_at(offset).ok_or(NOTHING_TO_RENAME)?;
        let old = view.slice(span);
        let sigil = match target {
            Target::Op(_) => return Err(NOTHING_TO_RENAME.into()),
            Target::Symbol(_) => "@",
            _ => &old[..1],
        };
        let mut name = name.strip_prefix(sigil).unwrap_or(name);
        if sigil == "@" && name.starts_with('"') {
            name = crate::cursor::symbol_name(name).ok_or("the name has a bad escape")?.as_str();
        }
        let spelt = if sigil == "@" { format!("@{}", Identifier(name)) } else { format!("{sigil}{name}") };
        let token = Lexer::new(&spelt, 0).token();
        if name.is_empty() || token.text != spelt || token.kind == TokenKind::Invalid {
            return Err(format!(
                "`{spelt}` is no valid name: use digits alone, or letters, digits and `_$.-` that start with no digit"
            ));
        }
        if matches!(target, Target::Alias(_)) && name.contains('.') {
            return Err(format!("`{spelt}` has a dot, which only a dialect's names may have"));
        }
        if spelt != old && view.is_taken(target, name, &spelt) {
            return Err(format!("`{spelt}` is already in use here"));
        }
        let text =
            |span| if view.slice(span).starts_with('"') { Quoted(name.as_bytes()).to_string() } else { spelt.clone() };
        Ok(view
            .mentions(target)
            .into_iter()
            .map(|span| TextEdit { range: view.range(span), text: text(span) })
            .collect())
    }
}
