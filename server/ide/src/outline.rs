//! The chunks, aliases and symbols of a file, as a tree.

use crate::cursor::Target;
use crate::document::ChunkView;
use crate::markdown::shortened;
use crate::{Document, TextRange, logs};
use asm::Span;
use db::Content;
use db::log::Dump;
use ir::{AttrKind, Identifier, Op, Traits};
use ods::Ir;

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

/// For an unknown op, its name and its regions have to tell.
fn kind_of(ir: &Ir, op: Op) -> ItemKind {
    let name = ir.name(op);

    if ir.has(op, Traits::SYMBOL_TABLE) || name.ends_with("module") {
        ItemKind::Module
    } else if ir.has(op, Traits::FUNCTION) || name.ends_with("func") || !ir.regions(op).is_empty() {
        ItemKind::Function
    } else {
        ItemKind::Global
    }
}

impl ChunkView<'_> {
    /// Without its children.
    pub(crate) fn item(&self, op: Op) -> Option<Item> {
        let unit = self.unit();
        let ir = self.ir();
        if !unit.is_written(op) {
            return None;
        }

        let name = match ir.symbol_name(op) {
            Some(symbol) => format!("@{}", Identifier(&symbol)),
            None if ir.has(op, Traits::SYMBOL_TABLE) => ir.name(op).to_owned(),
            None => return None,
        };
        let ty = ["function_type", "type", "global_type"].iter().find_map(|name| ir.attr(op, name)?.as_type());

        Some(Item {
            name,
            detail: shortened(&ty.map_or(ir.name(op).to_owned(), |ty| ty.to_string()), DETAIL_BYTES),
            kind: kind_of(ir, op),
            range: self.range(unit.span(op)),
            name_range: self.range(self.definition_of(Target::Symbol(op)).unwrap_or(unit.name_span(op))),
            children: Vec::new(),
        })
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

    fn alias_item(&self, name: Span, end: u32) -> Item {
        let end = end.max(name.end);
        let definition = self.prefix(Span { start: name.end, end }, 2 * DETAIL_BYTES);

        Item {
            name: self.slice(name),
            detail: shortened(definition.trim_start_matches([' ', '\t', '=']), DETAIL_BYTES),
            kind: ItemKind::Alias,
            range: self.range(Span { start: name.start, end }),
            name_range: self.range(name),
            children: Vec::new(),
        }
    }

    fn outline(&self) -> Vec<Item> {
        let mut items = self.items_in(self.unit().root, 0);

        // A dump has a location alias for nearly every op.
        let aliases = self.unit().aliases.values().filter(|alias| !matches!(alias.value.kind(), AttrKind::Location(_)));
        items.extend(aliases.map(|alias| self.alias_item(alias.name, alias.end)));

        items.sort_by_key(|item| item.range.start);
        items
    }

    fn chunk_item(&self, number: usize) -> Item {
        let children = self.outline();
        let first_function = flattened(&children).into_iter().find(|item| item.kind == ItemKind::Function);
        let name = first_function.map(|function| function.name.clone());

        Item {
            name: name.unwrap_or_else(|| format!("chunk {number}")),
            detail: String::new(),
            kind: ItemKind::Chunk,
            range: self.range(self.whole()),
            name_range: self.range(self.lines(Span::default())),
            children,
        }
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

        let plain = (0..self.file.chunk_count()).filter(|&index| self.file.content(index) == Content::Ir);
        let analysed = plain.filter(|&index| self.file.is_analysed(index));
        let mut items: Vec<Item> = analysed.map(|index| self.view(index).chunk_item(index + 1)).collect();
        items.retain(|chunk| !chunk.children.is_empty());

        items.extend(self.dumps().map(|(index, dump)| self.dump_item(index, dump)));
        items.sort_by_key(|item| item.range.start);
        items
    }

    /// A dump that has not been looked at yet is listed without its symbols.
    fn dump_item(&self, index: usize, dump: &Dump) -> Item {
        let range = self.file.chunk_range(index);

        Item {
            name: dump.header.title.clone(),
            detail: logs::summary(dump),
            kind: ItemKind::Chunk,
            name_range: self.first_line(index),
            range,
            children: if self.file.is_analysed(index) { self.view(index).outline() } else { Vec::new() },
        }
    }

    /// The symbols and aliases that match the query, without their children.
    pub fn symbols(&self, query: &str) -> Vec<Item> {
        let matches = |item: &&Item| item.kind != ItemKind::Chunk && matches_query(&item.name, query);
        let alone = |item: &Item| Item { children: Vec::new(), ..item.clone() };
        flattened(&self.outline()).into_iter().filter(matches).map(alone).collect()
    }
}
