//! IR as lines that can be compared: with aliases written out, and without comments, locations and large constants.
//! The names of values and blocks are kept apart from the text, each with what it refers to.

use crate::document::ChunkView;
use crate::weights::{LARGE_BYTES, take_elements};
use crate::{Document, stats};
use asm::{CallStack, Lexer, Span, Token, TokenKind};
use db::log::without_implied_name;
use ir::{AttrKind, Name, Op};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

/// Aliases of debug information can double in size at each level. A longer one is shown as a checksum.
const ALIAS_BYTES: usize = 1024;

/// A value or a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variable {
    dump: usize,
    /// Of its definition, or for an undefined name of its first use.
    offset: usize,
}

pub struct Mention {
    /// Where in the line's text the name belongs.
    pub position: usize,
    /// With its `%` or `^`.
    pub name: Name,
    pub variable: Variable,
    pub is_definition: bool,
}

#[derive(Default)]
pub struct Line {
    pub dump: usize,
    /// In the dump or the file, counted from 0.
    pub number: usize,
    pub indent: usize,
    /// Without the indentation and the names.
    pub text: String,
    pub mentions: Vec<Mention>,
    /// A hash of the tokens other than names.
    pub key: u64,
    /// The name of the op that starts on the line.
    pub op: Option<&'static str>,
    pub call_stacks: Rc<[CallStack]>,
    /// The symbols that the line is a part of.
    pub symbols: Rc<[Name]>,
}

impl Line {
    /// The text, with a name for each of its mentions.
    pub fn spelt<'n>(&self, names: impl Iterator<Item = &'n str>) -> String {
        let mut spelt = String::new();
        let mut copied = 0;

        for (mention, name) in self.mentions.iter().zip(names) {
            spelt += &self.text[copied..mention.position];
            spelt += name;
            copied = mention.position;
        }
        spelt + &self.text[copied..]
    }

    pub fn as_written(&self) -> String {
        self.spelt(self.mentions.iter().map(|mention| mention.name.as_str()))
    }
}

/// `dump` tells the document's variables from those of others.
pub fn listing(document: &Document, dump: usize) -> Vec<Line> {
    document.views().flat_map(|view| Lister::new(view, dump).lines()).collect()
}

/// Stands for text that is too long to show, and differs where that does.
fn checksum(text: &str) -> String {
    let hash = FxBuildHasher.hash_one(text) as u32;
    format!("…{} of text, checksum {hash:08x}…", stats::rounded_bytes(text.len() as i64))
}

/// If `keyword` starts a `loc(…)`, takes the rest of that from `tokens` and gives its end.
fn take_location(keyword: &Token, tokens: &mut Lexer) -> Option<u32> {
    let mut rest = tokens.clone();
    if keyword.text != "loc" || rest.token().text != "(" {
        return None;
    }

    let mut depth = 1;
    let closing = rest.find(|token| {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        depth == 0
    })?;

    *tokens = rest;
    Some(closing.end())
}

struct Lister<'a> {
    view: ChunkView<'a>,
    dump: usize,
    /// The offset of the definition, by the offset of each name that the parser has bound.
    definitions: FxHashMap<u32, u32>,
    /// The definition that each name last meant. It serves the mentions that are no operands of their own.
    recent: FxHashMap<Name, u32>,
    /// What each alias stands for.
    aliases: FxHashMap<Name, String>,
    ops: FxHashMap<u32, Op>,
    /// The ops around the current line.
    open_ops: Vec<Op>,
    /// The symbols around the current line: the end of each, and the names up to it.
    open_symbols: Vec<(u32, Rc<[Name]>)>,
    stacks_by_location: FxHashMap<String, Rc<[CallStack]>>,
}

impl<'a> Lister<'a> {
    fn new(view: ChunkView<'a>, dump: usize) -> Lister<'a> {
        let mut lister = Lister {
            view,
            dump,
            definitions: FxHashMap::default(),
            recent: FxHashMap::default(),
            aliases: FxHashMap::default(),
            ops: FxHashMap::default(),
            open_ops: Vec::new(),
            open_symbols: Vec::new(),
            stacks_by_location: FxHashMap::default(),
        };

        let unit = view.unit();
        view.ir().walk(unit.root).filter(|&op| unit.is_written(op)).for_each(|op| lister.bind_names(op));
        lister
    }

    fn bind_names(&mut self, op: Op) {
        let unit = self.view.unit();
        let ir = self.view.ir();
        self.ops.insert(unit.span(op).start, op);

        let definition = |value| unit.definition_span(self.view.outermost(ir.origin(value)));
        let label = |block| unit.label_span(block);

        let defined = unit.defined_values(op).map(|(value, _)| (unit.definition_span(value), definition(value)));
        let operands = ir.operands(op).iter().enumerate();
        let used = operands.map(|(index, &operand)| (unit.operand_span(op, index), definition(operand)));
        let labels = ir.blocks_in(op).map(|block| (label(block), label(block)));
        let targets = unit.successor_targets(op).map(|(site, block)| (Some(site), label(block)));

        let bindings = used.chain(defined).chain(labels).chain(targets);
        self.definitions.extend(bindings.filter_map(|(name, definition)| Some((name?.start, definition?.start))));
    }

    fn lines(mut self) -> Vec<Line> {
        let text = String::from(self.view.text);
        let unit = self.view.unit();

        let mut aliases: Vec<_> = unit.aliases.iter().collect();
        aliases.sort_by_key(|(_, alias)| alias.name);
        for &(&name, alias) in &aliases {
            let definition = Span { start: alias.name.end, end: alias.end.max(alias.name.end) };
            if !matches!(alias.value.kind(), AttrKind::Location(_)) {
                self.define_alias(name, &text[definition.range()], definition.start);
            }
        }

        let mut lines = Vec::new();
        let mut start = 0;
        for (number, line) in (self.view.file.byte_to_line(self.view.start)..).zip(text.split_inclusive('\n')) {
            let first_token = start + (line.len() - line.trim_start_matches([' ', '\t', '\u{feff}']).len()) as u32;
            let above = &aliases[..aliases.partition_point(|(_, alias)| alias.name.start <= first_token)];

            if above.last().is_none_or(|(_, alias)| alias.end <= first_token) {
                let mut line = self.line(line, start);
                line.number = number;
                line.indent = (first_token - start) as usize;
                self.describe_op(&mut line, first_token);
                lines.extend(Some(line).filter(|line| !line.text.is_empty() || !line.mentions.is_empty()));
            }
            start += line.len() as u32;
        }
        lines
    }

    fn define_alias(&mut self, name: Name, definition: &str, start: u32) {
        let expanded = self.line(definition, start).as_written().replace(['\r', '\n'], " ");
        let value = expanded.trim_start_matches(['=', ' ']);

        self.aliases.insert(name, if value.len() > ALIAS_BYTES { checksum(value) } else { value.to_owned() });
    }

    fn line(&mut self, source: &str, start: u32) -> Line {
        let mut line = Line { dump: self.dump, ..Line::default() };
        let mut tokens = Lexer::new(source, start);
        let mut previous_end = None;

        while let Some(token) = tokens.next().filter(|token| token.kind != TokenKind::Comment) {
            let gap = tokens.slice(Span { start: previous_end.unwrap_or(token.start), end: token.start });

            // A location that is the value of an attribute stays.
            if !line.text.ends_with('=')
                && let Some(end) = take_location(&token, &mut tokens)
            {
                previous_end = Some(end);
                continue;
            }

            line.text += gap;
            previous_end = Some(self.add_token(&mut line, &token, &mut tokens));
        }

        let mut hasher = FxHasher::default();
        line.text.split_ascii_whitespace().for_each(|word| word.bytes().for_each(|byte| hasher.write_u8(byte)));
        line.mentions.len().hash(&mut hasher);
        line.key = hasher.finish();
        line
    }

    /// Gives the end of what it has taken.
    fn add_token(&mut self, line: &mut Line, token: &Token, rest: &mut Lexer) -> u32 {
        if let Some(elements) = take_elements(token, rest) {
            match rest.slice(elements) {
                text if text.len() > LARGE_BYTES => line.text += &format!("{}<{}>", token.text, checksum(text)),
                text => line.text += text,
            }
            return elements.end;
        }

        match token.kind {
            TokenKind::Value | TokenKind::Block => line.mentions.push(self.mention(token, line.text.len())),
            TokenKind::Hash | TokenKind::Bang => self.add_named_item(line, token, rest),
            TokenKind::Word if token.text == "builtin.module" => line.text += "module",
            TokenKind::String if token.text.len() > LARGE_BYTES && token.text.starts_with("\"0x") => {
                line.text += &format!("\"{}\"", checksum(token.text));
            }
            _ => line.text += token.text,
        }
        token.end()
    }

    /// Adds what an alias stands for, or the name of a dialect's type or attribute.
    fn add_named_item(&self, line: &mut Line, name: &Token, rest: &Lexer) {
        let alias = self.aliases.get(&Name::new(name.text));
        let opening = if alias.is_none() && rest.clone().token().text == "<" { "<" } else { "" };
        let item = format!("{}{opening}", alias.map_or(name.text, String::as_str));

        let shown = if self.view.unit().is_dump { without_implied_name(&line.text, &item) } else { &item };
        line.text += &shown[..shown.len() - opening.len()];
    }

    fn mention(&mut self, token: &Token, position: usize) -> Mention {
        let name = Name::new(token.text);
        let definition = self.definitions.get(&token.start).or(self.recent.get(&name)).copied().unwrap_or(token.start);
        self.recent.insert(name, definition);

        let variable = Variable { dump: self.dump, offset: self.view.start + definition as usize };
        Mention { position, name, variable, is_definition: definition == token.start }
    }

    /// Notes the op that starts at the offset, and the symbols that it is in.
    fn describe_op(&mut self, line: &mut Line, offset: u32) {
        let unit = self.view.unit();
        self.open_symbols.retain(|&(end, _)| end > offset);
        line.symbols = self.open_symbols.last().map(|(_, names)| names.clone()).unwrap_or_default();

        while self.open_ops.pop_if(|&mut open| unit.span(open).end <= offset).is_some() {}
        let Some(&op) = self.ops.get(&offset) else {
            // Closing braces look alike, but only those of the same kind of op belong together.
            line.key = FxBuildHasher.hash_one((line.key, self.open_ops.last().map(|&open| unit.ir.name(open))));
            return;
        };
        line.op = Some(unit.ir.name(op));
        self.open_ops.push(op);

        if let Some(symbol) = unit.ir.symbol_name(op) {
            line.symbols = line.symbols.iter().copied().chain([symbol]).collect();
            self.open_symbols.push((unit.span(op).end, line.symbols.clone()));
        }
        if let Some(location) = self.view.location_text(op) {
            let stacks = self.stacks_by_location.entry(location);
            line.call_stacks = stacks.or_insert_with_key(|location| unit.call_stacks(location).into()).clone();
        }
    }
}
