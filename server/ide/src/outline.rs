//! The chunks, aliases and symbols of a file, as a tree.

use crate::cursor::Target;
use crate::document::ChunkView;
use crate::markdown::shortened;
use crate::{Document, TextRange};
use asm::Span;
use ir::{Identifier, Op, Traits};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ItemKind {
    Chunk,
    Module,
    Function,
    Global,
    Alias,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Item {
    pub name: String,
    pub detail: String,
    pub kind: ItemKind,
    pub range: TextRange,
    pub name_range: TextRange,
    pub children: Vec<Item>,
}

const DETAIL_BYTES: usize = 120;
/// JSON parsers refuse deep nesting, so deeper symbols are listed at this depth.
const MAX_DEPTH: usize = 24;

impl ChunkView<'_> {
    /// Without its children.
    pub(crate) fn item(&self, op: Op) -> Option<Item> {
        let (unit, ir) = (self.unit(), self.ir());
        let name = ir.symbol_name(op).map(|name| format!("@{}", Identifier(&name)));
        let name = name
            .or_else(|| ir.has(op, Traits::SYMBOL_TABLE).then(|| ir.name(op).into()))
            .filter(|_| unit.is_written(op))?;
        let kind = match ir.name(op) {
            name if ir.has(op, Traits::SYMBOL_TABLE) || name.ends_with("module") => ItemKind::Module,
            name if ir.has(op, Traits::FUNCTION) || name.ends_with("func") || !ir.regions(op).is_empty() => {
                ItemKind::Function
            }
            _ => ItemKind::Global,
        };
        let ty = ["function_type", "type", "global_type"].iter().find_map(|name| ir.attr(op, name)?.as_type());
        let detail = shortened(&ty.map_or(ir.name(op).to_owned(), |ty| ty.to_string()), DETAIL_BYTES);
        let name_range = self.range(self.definition_of(Target::Symbol(op)).unwrap_or(unit.name_span(op)));
        Some(Item { name, detail, kind, range: self.range(unit.span(op)), name_range, children: Vec::new() })
    }

    fn items_in(&self, op: Op, depth: usize) -> Vec<Item> {
        let ir = self.ir();
        if depth == MAX_DEPTH {
            return ir.walk(op).skip(1).filter_map(|inner| self.item(inner)).collect();
        }
        let nested = |inner: Op| match self.item(inner) {
            Some(item) => vec![Item { children: self.items_in(inner, depth + 1), ..item }],
            None => self.items_in(inner, depth),
        };
        ir.children(op).flat_map(nested).collect()
    }

    fn outline(&self) -> Vec<Item> {
        // A dump has a location alias for nearly every op.
        let aliases =
            self.unit().aliases.iter().filter(|(_, alias)| !matches!(alias.value.kind(), ir::AttrKind::Location(_)));
        let alias_items = aliases.map(|(name, alias)| {
            let whole = Span { start: alias.name.start, end: alias.end.max(alias.name.end) };
            let value = self
                .text
                .byte_slice(alias.name.end as usize..whole.end as usize)
                .chars()
                .take(DETAIL_BYTES + 8)
                .collect::<String>();
            let detail = shortened(value.trim_start_matches([' ', '\t', '=']), DETAIL_BYTES);
            Item {
                name: name.to_string(),
                detail,
                kind: ItemKind::Alias,
                range: self.range(whole),
                name_range: self.range(alias.name),
                children: Vec::new(),
            }
        });
        let mut items: Vec<Item> = alias_items.chain(self.items_in(self.unit().root, 0)).collect();
        items.sort_by_key(|item| item.range.start);
        items
    }

    fn chunk_item(&self, number: usize) -> Item {
        let (children, first_line) = (self.outline(), self.lines(Span::default()));
        let header = self.text.line(0).chars().take(400).collect::<String>();
        let pass = header.split_once("// IR Dump ").and_then(|(_, rest)| rest.split("//").next()).map(str::trim);
        let function =
            flattened(&children).into_iter().find(|item| item.kind == ItemKind::Function).map(|item| item.name.clone());
        let name = pass
            .filter(|pass| !pass.is_empty())
            .map(str::to_owned)
            .or(function)
            .unwrap_or_else(|| format!("chunk {number}"));
        let range = self.range(Span::at(0, self.text.len_bytes()));
        Item { name, detail: String::new(), kind: ItemKind::Chunk, range, name_range: self.range(first_line), children }
    }
}

fn flattened(items: &[Item]) -> Vec<&Item> {
    items.iter().flat_map(|item| [vec![item], flattened(&item.children)].concat()).collect()
}

/// Whether the name holds the letters of the query in that order, in either case.
pub fn matches_query(name: &str, query: &str) -> bool {
    let mut letters = name.chars().flat_map(char::to_lowercase);
    query.chars().flat_map(char::to_lowercase).all(|wanted| letters.any(|letter| letter == wanted))
}

impl Document {
    pub fn outline(&self) -> Vec<Item> {
        if self.file.chunk_count() == 1 {
            return self.view(0).outline();
        }
        let chunks = self.views().zip(1..).map(|(view, number)| view.chunk_item(number));
        chunks.filter(|chunk| !chunk.children.is_empty()).collect()
    }

    /// The symbols and aliases that match the query, without their children.
    pub fn symbols(&self, query: &str) -> Vec<Item> {
        let matches = |item: &&Item| item.kind != ItemKind::Chunk && matches_query(&item.name, query);
        let alone = |item: &Item| Item { children: Vec::new(), ..item.clone() };
        flattened(&self.outline()).into_iter().filter(matches).map(alone).collect()
    }
}
