//! Renames a value, block, symbol or alias, or what a test's comments name.

use crate::cursor::{Target, symbol_name};
use crate::document::ChunkView;
use crate::{Document, TextEdit, TextRange};
use asm::{Lexer, Span, TokenKind};
use ir::{Block, Identifier, Name, Op, Quoted, Value};

const NOTHING_TO_RENAME: &str = "only values, blocks, symbols, aliases, captures and check prefixes can be renamed";

impl ChunkView<'_> {
    /// Whether `name` is in scope where the value is, or is defined or used anywhere in the value's scope.
    fn is_value_name_taken(&self, value: Value, name: Name) -> bool {
        let unit = self.unit();
        let ir = self.ir();
        let Some(namer) = unit.naming_op(value) else { return false };
        if unit.lookup(namer, name).is_some() {
            return true;
        }

        // A value that an opaque op may define is in scope in all of that op's regions.
        let scope: Vec<Block> = match ir.value_block(value).and_then(|block| ir.block_region(block)) {
            Some(region) => ir.blocks(region).to_vec(),
            None => ir.blocks_in(namer).collect(),
        };

        let mut arguments = scope.iter().flat_map(|&block| ir.args(block)).chain(unit.header_values(namer));
        if arguments.any(|&argument| ir.value_name(argument).is_some_and(|own| own.name == name)) {
            return true;
        }

        let defines = |op: Op| unit.defined_values(op).any(|(_, own)| own.name == name);
        let uses = |op: Op| unit.use_sites(op).iter().any(|site| site.name == name);
        scope.iter().flat_map(|&block| ir.ops(block)).flat_map(|op| ir.walk(op)).any(|op| defines(op) || uses(op))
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

/// The new name without its sigil, and as it is written with it.
fn spell(target: Target, old: &str, typed: &str) -> Result<(String, String), String> {
    let sigil = match target {
        Target::Op(_) => return Err(NOTHING_TO_RENAME.into()),
        Target::Symbol(_) => "@",
        _ => &old[..1],
    };

    let mut name = typed.strip_prefix(sigil).unwrap_or(typed);
    if sigil == "@" && name.starts_with('"') {
        name = symbol_name(name).ok_or("the name has a bad escape")?.as_str();
    }
    let spelt = if sigil == "@" { format!("@{}", Identifier(name)) } else { format!("{sigil}{name}") };

    let token = Lexer::new(&spelt, 0).token();
    if name.is_empty() || token.text != spelt || token.kind == TokenKind::Invalid {
        let rule = "use digits alone, or letters, digits and `_$.-` that start with no digit";
        return Err(format!("`{spelt}` is no valid name: {rule}"));
    }
    if matches!(target, Target::Alias(_)) && name.contains('.') {
        return Err(format!("`{spelt}` has a dot, which only a dialect's names may have"));
    }

    Ok((name.to_owned(), spelt))
}

impl Document {
    /// The name at the cursor, without its sigil.
    pub fn renamable(&self, offset: usize) -> Result<TextRange, String> {
        if let Some(name) = self.test_name_at(offset) {
            return Ok(name.range);
        }

        let (view, offset) = self.view_at(offset);
        let (target, span) = view.target_at(offset).ok_or(NOTHING_TO_RENAME)?;
        view.definition_of(target).ok_or(NOTHING_TO_RENAME)?;

        // In generic form a symbol's name is a string.
        let has_sigil = !view.slice(span).starts_with('"');
        Ok(view.range(if has_sigil { Span { start: span.start + 1, ..span } } else { span }))
    }

    /// `name` may have its sigil or not. The error says why it is refused.
    pub fn rename(&self, offset: usize, name: &str) -> Result<Vec<TextEdit>, String> {
        if let Some(old) = self.test_name_at(offset) {
            return old.rename(name);
        }

        let (view, offset) = self.view_at(offset);
        let (target, span) = view.target_at(offset).ok_or(NOTHING_TO_RENAME)?;

        let old = view.slice(span);
        let (name, spelt) = spell(target, &old, name)?;
        if spelt != old && view.is_taken(target, &name, &spelt) {
            return Err(format!("`{spelt}` is already in use here"));
        }

        let edit = |span| {
            let is_string = view.slice(span).starts_with('"');
            let text = if is_string { Quoted(name.as_bytes()).to_string() } else { spelt.clone() };
            TextEdit { range: view.range(span), text }
        };
        let mut edits: Vec<TextEdit> = view.mentions(target).into_iter().map(edit).collect();

        if let Target::Symbol(op) = target {
            edits.extend(self.rename_in_checks(&view, op, &name));
            edits.sort_by_key(|edit| edit.range.start);
        }
        Ok(edits)
    }
}
