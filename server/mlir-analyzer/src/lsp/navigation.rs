//! Symbols, calls, ranges and links, in the protocol's terms.

use super::worker::Open;
use ide::{FoldableKind, Item, ItemKind};
use std::cmp::Reverse;
use tower_lsp_server::ls_types::{
    CallHierarchyItem, DocumentLink, DocumentSymbol, DocumentSymbolResponse, FoldingRange, FoldingRangeKind, Location,
    Position, Range, SelectionRange, SymbolInformation, SymbolKind, Uri,
};

/// JSON parsers refuse deep nesting.
const MAX_SELECTIONS: usize = 48;

fn symbol_kind(kind: ItemKind) -> SymbolKind {
    match kind {
        ItemKind::Chunk => SymbolKind::NAMESPACE,
        ItemKind::Module => SymbolKind::MODULE,
        ItemKind::Function => SymbolKind::FUNCTION,
        ItemKind::Global => SymbolKind::VARIABLE,
        ItemKind::Alias => SymbolKind::CONSTANT,
    }
}

#[expect(deprecated, reason = "the protocol's struct still has the field `deprecated`")]
pub fn symbol_information(item: Item, location: Location) -> SymbolInformation {
    let kind = symbol_kind(item.kind);
    SymbolInformation { name: item.name, kind, tags: None, deprecated: None, location, container_name: None }
}

#[expect(deprecated, reason = "the protocol's structs still have the field `deprecated`")]
impl Open {
    fn document_symbol(&self, item: Item) -> DocumentSymbol {
        DocumentSymbol {
            name: item.name,
            detail: Some(item.detail),
            kind: symbol_kind(item.kind),
            tags: None,
            deprecated: None,
            range: self.range(&item.range),
            selection_range: self.range(&item.name_range),
            children: Some(item.children.into_iter().map(|child| self.document_symbol(child)).collect()),
        }
    }

    pub fn symbols(&self, query: &str) -> Vec<SymbolInformation> {
        let symbol = |item: Item| {
            let location = self.location(&item.name_range);
            symbol_information(item, location)
        };
        self.document.symbols(query).into_iter().map(symbol).collect()
    }
}

impl Open {
    pub fn outline(&self) -> DocumentSymbolResponse {
        match self.session.abilities().nests_symbols {
            true => DocumentSymbolResponse::Nested(
                self.document.outline().into_iter().map(|item| self.document_symbol(item)).collect(),
            ),
            false => DocumentSymbolResponse::Flat(self.symbols("")),
        }
    }

    pub fn call_item(&self, item: Item) -> CallHierarchyItem {
        CallHierarchyItem {
            name: item.name,
            kind: symbol_kind(item.kind),
            tags: None,
            detail: Some(item.detail),
            uri: self.uri.clone(),
            range: self.range(&item.range),
            selection_range: self.range(&item.name_range),
            data: None,
        }
    }

    pub fn calls(&self, calls: Vec<ide::Calls>) -> impl Iterator<Item = (CallHierarchyItem, Vec<Range>)> {
        calls
            .into_iter()
            .map(|calls| (self.call_item(calls.item), calls.ranges.iter().map(|range| self.range(range)).collect()))
    }

    pub fn folding_ranges(&self) -> Vec<FoldingRange> {
        let range = |foldable: ide::Foldable| FoldingRange {
            start_line: *foldable.lines.start() as u32,
            end_line: *foldable.lines.end() as u32,
            kind: match foldable.kind {
                FoldableKind::Chunk => Some(FoldingRangeKind::Region),
                // This is the one kind that editors can be told to fold as a file opens.
                FoldableKind::UnchangedDump => Some(FoldingRangeKind::Imports),
                FoldableKind::Comment => Some(FoldingRangeKind::Comment),
                FoldableKind::Code => None,
            },
            ..Default::default()
        };

        let mut foldables = self.document.foldables();
        if let Some(limit) = self.session.abilities().folding_range_limit.filter(|&limit| limit < foldables.len()) {
            // The longest are the outermost, which are the most useful.
            foldables.sort_by_key(|foldable| Reverse(foldable.lines.end() - foldable.lines.start()));
            foldables.truncate(limit);
            foldables.sort_by_key(|foldable| *foldable.lines.start());
        }
        foldables.into_iter().map(range).collect()
    }

    pub fn selection_range(&self, position: Position) -> SelectionRange {
        let outermost_first = self.document.selections(self.offset(position)).into_iter().take(MAX_SELECTIONS).rev();
        let nested = outermost_first.fold(None, |parent: Option<_>, range| {
            Some(SelectionRange { range: self.range(&range), parent: parent.map(Box::new) })
        });
        nested.unwrap_or(SelectionRange { range: Range::new(position, position), parent: None })
    }

    /// A relative path is looked for beside the document and in each folder above it. A view of a file, such as one
    /// dump of a log, has the file's path under a scheme of its own.
    pub(super) fn linked_file(&self, path: &str) -> Option<Uri> {
        let own = self.uri.to_file_path().filter(|own| own.is_absolute());
        let folders = own.iter().flat_map(|own| own.ancestors().skip(1));
        let absolute = Some(std::path::PathBuf::from(path)).filter(|path| path.is_absolute());
        let file = absolute.into_iter().chain(folders.map(|folder| folder.join(path))).find(|file| file.is_file())?;
        Uri::from_file_path(dunce::canonicalize(file).ok()?)
    }

    pub fn links(&self) -> Vec<DocumentLink> {
        let mut files = std::collections::HashMap::new();
        let link = |link: ide::Link| {
            let file = files.entry(link.path).or_insert_with_key(|path| self.linked_file(path)).as_ref()?;
            let target = format!("{}#L{},{}", file.as_str(), link.line, link.column).parse().ok()?;
            Some(DocumentLink { range: self.range(&link.range), target: Some(target), tooltip: None, data: None })
        };
        self.document.links().into_iter().filter_map(link).collect()
    }
}
