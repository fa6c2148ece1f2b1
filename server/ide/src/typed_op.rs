//! The op that is being typed at the cursor, as far as the tokens before the cursor tell.

use crate::document::ChunkView;
use crate::template::{Part, Template};
use crate::tokens::{Piece, list_items, open_brackets};
use asm::{Span, TokenKind};
use ir::{Op, Region, Traits};
use ods::OpDef;

pub struct TypedOp {
    pub op: Op,
    pub name: &'static str,
    /// Also known where the text is too broken for the op itself to have one.
    pub definition: Option<&'static OpDef>,
    /// `None` in generic form.
    pub template: Option<Template>,
    /// From after the op's name to the cursor. A region that is closed is reduced to its braces.
    pub tokens: Vec<Piece>,
}

/// The entry of an attribute dictionary that the cursor is in.
pub struct DictionaryEntry<'a> {
    /// The entry's tokens before the cursor: none at its name, and `name =` at its value.
    pub tokens: &'a [Piece],
    /// The names of the entries before it.
    pub earlier_names: Vec<&'a str>,
}

impl TypedOp {
    /// `None` unless the cursor is in the op's own attribute or property dictionary.
    pub fn dictionary_entry(&self) -> Option<DictionaryEntry<'_>> {
        let open = open_brackets(&self.tokens);
        let texts: Vec<&str> = open.iter().map(|&index| self.tokens[index].text.as_str()).collect();
        let brace = match texts[..] {
            ["{", ..] => open[0],
            ["<", "{", ..] if open[1] == open[0] + 1 => open[1],
            _ => return None,
        };
        if self.opens_region(brace) {
            return None;
        }

        let mut entries = list_items(&self.tokens[brace + 1..]);
        let tokens = entries.pop()?;
        let earlier_names = entries.into_iter().filter_map(|entry| Some(entry.first()?.text.as_str())).collect();
        Some(DictionaryEntry { tokens, earlier_names })
    }

    fn opens_region(&self, brace: usize) -> bool {
        let Some(template) = &self.template else { return false };
        let matched = template.matched(&self.tokens[..=brace]);
        let mut inside = matched.expected.iter().filter(|expected| expected.is_inside);

        inside.next().is_some_and(|first| matches!(first.part, Part::Region { .. }))
    }
}

impl ChunkView<'_> {
    fn region_around(&self, op: Op, offset: u32) -> Option<(Region, Span)> {
        let regions = self.ir().regions(op).iter();
        let mut spans = regions.filter_map(|&region| Some((region, self.unit().region_span(region)?)));

        spans.find(|(_, span)| span.start < offset && (offset < span.end || !self.ends_in_brace(*span)))
    }

    /// A region that is still being typed has no `}`, and takes in what follows it.
    fn ends_in_brace(&self, region: Span) -> bool {
        self.text.byte(region.end as usize - 1) == b'}'
    }

    /// The innermost region whose braces hold the offset.
    pub(crate) fn region_at(&self, offset: u32) -> Region {
        let mut around = self.unit().op_before(offset).into_iter().flat_map(|op| self.ir().ancestors(op));
        let found = around.find_map(|op| self.region_around(op, offset));

        found.map_or(self.ir().regions(self.unit().root)[0], |(region, _)| region)
    }

    /// The op whose text holds the offset, or ends before it on its line.
    fn op_being_typed(&self, offset: u32) -> Option<Op> {
        let unit = self.unit();
        let ir = self.ir();
        let line_start = self.lines(Span::at(offset, 0)).start;
        let reaches_line = |&op: &Op| unit.is_written(op) && unit.span(op).end > line_start;

        // The grammar may take the dictionary of a broken op for a region.
        let region = self.region_at(offset);
        let owner = ir.region_op(region)?;
        let opens_on_line = unit.region_span(region).is_some_and(|span| span.start >= line_start);
        let broken_owner = Some(owner).filter(|&owner| opens_on_line && ir.has(owner, Traits::OPAQUE));

        let last = ir.ancestors(unit.op_before(offset)?).find(|&op| ir.region_of(op) == Some(region));
        let on_line = std::iter::successors(last, |&op| ir.previous(op)).take_while(reaches_line);

        // A half-typed word after a complete op is read as an op of its own, which has no definition.
        let mut candidates = on_line.chain(broken_owner);
        let nearest = candidates.clone().next();
        candidates.find(|&op| self.dialects().definition(ir.name(op)).is_some()).or(nearest)
    }

    /// The op whose name stands before the token that starts at `offset`.
    pub(crate) fn typed_op(&self, offset: u32) -> Option<TypedOp> {
        let unit = self.unit();
        let op = self.op_being_typed(offset)?;
        let name_span = unit.name_span(op);
        if offset < name_span.end {
            return None;
        }

        let name = self.ir().name(op);
        let is_generic = self.text.get_byte(name_span.start as usize) == Some(b'"');
        let template = if is_generic { None } else { Template::new(self.dialects(), name) };
        let tokens = self.tokens_outside_regions(op, Span { start: name_span.end, end: offset });
        Some(TypedOp { op, name, definition: self.dialects().definition(name), template, tokens })
    }

    fn tokens_outside_regions(&self, op: Op, span: Span) -> Vec<Piece> {
        let regions = self.ir().regions(op).iter().filter_map(|&region| self.unit().region_span(region));
        let mut closed: Vec<Span> =
            regions.filter(|&region| region.end <= span.end && self.ends_in_brace(region)).collect();
        closed.sort();

        let mut tokens = Vec::new();
        let mut start = span.start;
        for region in closed.into_iter().filter(|region| region.start >= span.start) {
            tokens.extend(self.pieces(Span { start, end: region.start + 1 }));
            start = region.end - 1;
        }
        tokens.extend(self.pieces(Span { start, end: span.end }));

        tokens.retain(|token| token.kind != TokenKind::Comment);
        tokens
    }
}
