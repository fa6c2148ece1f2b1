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

impl ChunkView<'_> {
    /// An opaque op may define each name in its text. Where a value of that name is in scope, it only uses that.
    pub fn outermost(&self, value: Value) -> Value {
        let unit = self.unit();
        let outer = |&inner: &Value| {
            let op = unit.naming_op(inner).filter(|_| unit.ir.owner(inner).is_none())?;
            unit.lookup(op, unit.ir.value_name(inner)?.name).filter(|&outer| unit.ir.defining_op(outer) != Some(op))
        };
        std::iter::successors(Some(value), outer).last().unwrap_or(value)
    }

    fn value_at(&self, op: Op, name: &Piece, member: u32) -> Option<Value> {
        let (unit, ir) = (self.unit(), self.ir());
        let is_named = |&value: &Value| ir.value_name(value).is_some_and(|own| own.name == &name.text[1..]);
        let defined = unit
            .defined_values(op)
            .map(|(value, _)| value)
            .find(|&value| unit.definition_span(value) == Some(name.span));
        let first = defined
            .or_else(|| unit.lookup(op, Name::new(&name.text[1..])))
            .or_else(|| unit.header_values(op).iter().copied().find(is_named))?;
        let first = self.outermost(first);
        Some(self.group_of(first).get(member as usize).copied().unwrap_or(first))
    }

    /// The values that share the value's name, as `%r#0` and `%r#1` do.
    pub fn group_of(&self, value: Value) -> Vec<Value> {
        let (ir, name) = (self.ir(), |value: Value| self.ir().value_name(value).map(|name| name.name));
        ir.defining_op(value).map_or(vec![value], |op| {
            ir.results(op).iter().copied().filter(|&result| name(result) == name(value)).collect()
        })
    }

    fn block_at(&self, op: Op, label: &Piece) -> Option<Block> {
        let (unit, ir) = (self.unit(), self.ir());
        let defined =
            ir.blocks_in(op).find(|&block| unit.label_span(block).is_some_and(|span| span.start == label.span.start));
        defined.or_else(|| {
            ir.blocks(ir.region_of(op)?)
                .iter()
                .copied()
                .find(|&block| ir.block_name(block).is_some_and(|name| name == &label.text[1..]))
        })
    }

    /// The `@name`, or in generic form the string, that gives the op its name.
    pub fn symbol_span(&self, op: Op) -> Option<Span> {
        let (name, pieces) = (self.ir().symbol_name(op)?, self.own_pieces(op));
        let keyed = pieces.windows(3).find(|three| three[0].text == "sym_name" && three[2].kind == TokenKind::String);
        let named =
            || pieces.iter().find(|piece| piece.kind == TokenKind::Symbol && symbol_name(&piece.text) == Some(name));
        keyed.map(|three| &three[2]).or_else(named).map(|piece| piece.span)
    }

    /// The op that a reference in `from` means. Some ops refer to symbols further out than their nearest table.
    pub fn symbol_from(&self, from: Op, path: &[Name]) -> Option<Op> {
        let tables =
            self.ir().ancestors(from).skip(1).chain([from]).chain(self.ir().children(self.unit().root).take(1));
        tables.into_iter().find_map(|table| self.chunk.checks.symbols.resolve_in(table, path))
    }

    /// What the last of the tokens names.
    pub fn target_of(&self, pieces: &[Piece], following: &str) -> Option<(Target, Span)> {
        let (unit, (last, earlier)) = (self.unit(), pieces.split_last()?);
        let op = unit.op_at(last.span.start + 1);
        let member = |hash: &str| hash.strip_prefix('#')?.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
        let group = earlier.last().filter(|group| group.kind == TokenKind::Value && group.span.end == last.span.start);
        let target = match (last.kind, group) {
            (TokenKind::Hash, Some(group)) => {
                return Some((Target::Value(self.value_at(op?, group, member(&last.text)?)?), group.span));
            }
            (TokenKind::Value, _) => Target::Value(self.value_at(op?, last, member(following).unwrap_or(0))?),
            (TokenKind::Block, _) => Target::Block(self.block_at(op?, last)?),
            (TokenKind::Hash | TokenKind::Bang, _) => {
                Target::Alias(*unit.aliases.get_key_value(&Name::new(&last.text))?.0)
            }
            (TokenKind::Word | TokenKind::String, _) if op.is_some_and(|op| unit.name_span(op) == last.span) => {
                Target::Op(op?)
            }
            (TokenKind::Symbol | TokenKind::String, _)
                if op.is_some_and(|op| self.symbol_span(op) == Some(last.span)) =>
            {
                Target::Symbol(op?)
            }
            (TokenKind::Symbol, _) => Target::Symbol(self.symbol_from(op.unwrap_or(unit.root), &symbol_path(pieces)?)?),
            _ => return None,
        };
        Some((target, last.span))
    }

    /// With the span of the name.
    pub fn target_at(&self, offset: u32) -> Option<(Target, Span)> {
        let pieces = self.pieces_through(offset);
        let after = self.text.byte_slice(pieces.last()?.span.end as usize..);
        self.target_of(&pieces, &after.chars().take(12).collect::<String>())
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
