//! What the name at the cursor means.

use crate::document::ChunkView;
use crate::tokens::Piece;
use asm::{Span, TokenKind};
use ir::{Block, Name, Op, Value};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Target {
    Value(Value),
    Block(Block),
    /// The op that a symbol names.
    Symbol(Op),
    Alias(Name),
    /// The name of an op.
    Op(Op),
}

/// Enough of the text after a value's name to hold its `#member`.
const MEMBER_LENGTH: usize = 12;

/// The name that `@name`, `@"name"` or `"name"` spells.
pub fn symbol_name(text: &str) -> Option<Name> {
    let bytes = asm::unescape(text.strip_prefix('@').unwrap_or(text))?;
    Some(Name::new(str::from_utf8(&bytes).ok()?))
}

/// The `@a::@b` that ends the tokens.
pub fn symbol_path(mut pieces: &[Piece]) -> Option<Vec<Name>> {
    let mut path = vec![symbol_name(&pieces.last()?.text)?];
    while let [.., outer, first, second, _] = pieces
        && outer.kind == TokenKind::Symbol
        && first.text == ":"
        && second.text == ":"
    {
        path.insert(0, symbol_name(&outer.text)?);
        pieces = &pieces[..pieces.len() - 3];
    }
    Some(path)
}

/// The number in the `#1` that starts the text.
fn member_number(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#')?.split(|letter: char| !letter.is_ascii_digit()).next()?;
    digits.parse().ok()
}

impl ChunkView<'_> {
    /// An opaque op may define each name in its text. Where a value of that name is in scope, it only uses that.
    pub fn outermost(&self, mut value: Value) -> Value {
        let unit = self.unit();
        let ir = self.ir();

        while ir.owner(value).is_none()
            && let Some(opaque) = unit.naming_op(value)
            && let Some(outer) = ir.value_name(value).and_then(|name| unit.lookup(opaque, name.name))
            && ir.defining_op(outer) != Some(opaque)
        {
            value = outer;
        }
        value
    }

    fn value_at(&self, op: Op, token: &Piece, member: u32) -> Option<Value> {
        let unit = self.unit();
        let name = Name::new(&token.text[1..]);

        let is_defined_here = |&value: &Value| unit.definition_span(value) == Some(token.span);
        let has_name = |&value: &Value| self.ir().value_name(value).is_some_and(|own| own.name == name);

        let defined = unit.defined_values(op).map(|(value, _)| value).find(is_defined_here);
        let in_scope = defined.or_else(|| unit.lookup(op, name));
        let first = self.outermost(in_scope.or_else(|| unit.header_values(op).iter().copied().find(has_name))?);

        Some(self.group_of(first).get(member as usize).copied().unwrap_or(first))
    }

    /// The values that share the value's name, as `%r#0` and `%r#1` do.
    pub fn group_of(&self, value: Value) -> Vec<Value> {
        let ir = self.ir();
        let Some(op) = ir.defining_op(value) else { return vec![value] };

        let name_of = |value: Value| ir.value_name(value).map(|name| name.name);
        ir.results(op).iter().copied().filter(|&result| name_of(result) == name_of(value)).collect()
    }

    fn block_at(&self, op: Op, label: &Piece) -> Option<Block> {
        let ir = self.ir();

        let is_defined_here =
            |&block: &Block| self.unit().label_span(block).is_some_and(|span| span.start == label.span.start);
        if let Some(defined) = ir.blocks_in(op).find(is_defined_here) {
            return Some(defined);
        }

        let has_name = |&block: &Block| ir.block_name(block).is_some_and(|name| name == &label.text[1..]);
        ir.blocks(ir.region_of(op)?).iter().copied().find(has_name)
    }

    /// The `@name`, or in generic form the string, that gives the op its name.
    pub fn symbol_span(&self, op: Op) -> Option<Span> {
        let name = self.ir().symbol_name(op)?;
        let pieces = self.own_pieces(op);

        for entry in pieces.windows(3) {
            if let [key, _, value] = entry
                && key.text == "sym_name"
                && value.kind == TokenKind::String
            {
                return Some(value.span);
            }
        }

        let is_the_name = |piece: &&Piece| piece.kind == TokenKind::Symbol && symbol_name(&piece.text) == Some(name);
        pieces.iter().find(is_the_name).map(|piece| piece.span)
    }

    /// The op that a reference in `from` means. Some ops refer to symbols further out than their nearest table.
    pub fn symbol_from(&self, from: Op, path: &[Name]) -> Option<Op> {
        let ir = self.ir();
        let top_module = ir.children(self.unit().root).next();

        let mut tables = ir.ancestors(from).skip(1).chain([from]).chain(top_module);
        tables.find_map(|table| self.chunk.checks.symbols.resolve_in(table, path))
    }

    /// What the last of the tokens names.
    pub fn target_of(&self, pieces: &[Piece], following: &str) -> Option<(Target, Span)> {
        let unit = self.unit();
        let (last, earlier) = pieces.split_last()?;
        let op = unit.op_at(last.span.start + 1);

        // On the `#1` of `%r#1`.
        if let Some(group) = earlier.last()
            && (group.kind, last.kind) == (TokenKind::Value, TokenKind::Hash)
            && group.span.end == last.span.start
        {
            return Some((Target::Value(self.value_at(op?, group, member_number(&last.text)?)?), group.span));
        }

        let is_op_name = || op.is_some_and(|op| unit.name_span(op) == last.span);
        let is_symbol_name = || op.is_some_and(|op| self.symbol_span(op) == Some(last.span));

        let target = match last.kind {
            TokenKind::Value => Target::Value(self.value_at(op?, last, member_number(following).unwrap_or(0))?),
            TokenKind::Block => Target::Block(self.block_at(op?, last)?),
            TokenKind::Hash | TokenKind::Bang if unit.aliases.contains_key(&Name::new(&last.text)) => {
                Target::Alias(Name::new(&last.text))
            }
            TokenKind::Word | TokenKind::String if is_op_name() => Target::Op(op?),
            TokenKind::Symbol | TokenKind::String if is_symbol_name() => Target::Symbol(op?),
            TokenKind::Symbol => Target::Symbol(self.symbol_from(op.unwrap_or(unit.root), &symbol_path(pieces)?)?),
            _ => return None,
        };
        Some((target, last.span))
    }

    /// With the span of the name.
    pub fn target_at(&self, offset: u32) -> Option<(Target, Span)> {
        let pieces = self.pieces_through(offset);
        let rest = Span { start: pieces.last()?.span.end, end: self.whole().end };

        self.target_of(&pieces, &self.prefix(rest, MEMBER_LENGTH))
    }

    /// The name where the target is defined.
    pub fn definition_of(&self, target: Target) -> Option<Span> {
        let unit = self.unit();
        match target {
            Target::Value(value) => unit.definition_span(value),
            Target::Block(block) => Some(Span::at(unit.label_span(block)?.start, unit.ir.block_name(block)?.len() + 1)),
            Target::Symbol(op) => self.symbol_span(op),
            Target::Alias(name) => unit.aliases.get(&name).map(|alias| alias.name),
            Target::Op(_) => None,
        }
    }
}
