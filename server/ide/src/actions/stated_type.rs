//! Makes the type that a use states the one that the value has.

use super::{Offers, TITLE_TYPE_BYTES, return_type};
use crate::Diagnostic;
use crate::document::ChunkView;
use crate::markdown::shortened;
use crate::tokens::Piece;
use asm::{Lexer, Span};
use ir::{Code, Op, Type};
use ods::{Defined, Ir};

const ID: &str = "stated-type";

/// Where the op's own text spells the type, outside other types and attributes.
fn spellings(view: &ChunkView, op: Op, ty: Type) -> Vec<Span> {
    let aliases = view.unit().aliases.iter().filter(|(_, alias)| alias.value.as_type() == Some(ty));
    let spellings: Vec<String> = aliases.map(|(name, _)| name.to_string()).chain([ty.to_string()]).collect();
    let pieces = view.own_pieces(op);

    let mut spans = Vec::new();
    let mut depth = 0;
    for (index, piece) in pieces.iter().enumerate() {
        if depth == 0 {
            spans.extend(spellings.iter().filter_map(|spelling| span_if_spelt(&pieces[index..], spelling)));
        }

        match piece.text.as_str() {
            "<" | "{" => depth += 1,
            ">" | "}" => depth -= 1,
            _ => {}
        }
    }
    spans
}

/// The span of the first pieces, if they are the tokens of `spelling`.
fn span_if_spelt(pieces: &[Piece], spelling: &str) -> Option<Span> {
    let wanted: Vec<&str> = Lexer::new(spelling, 0).map(|token| token.text).collect();
    let run = pieces.get(..wanted.len())?;

    let span = Span { start: run.first()?.span.start, end: run.last()?.span.end };
    run.iter().map(|piece| piece.text.as_str()).eq(wanted).then_some(span)
}

/// Where the text states the type of the operand at `index`, if changing it there changes no other operand wrongly.
fn stated_at(view: &ChunkView, op: Op, index: usize, actual: &[Type]) -> Option<Span> {
    let stated = view.ir().operand_types(op);
    let alike: Vec<usize> = (0..stated.len()).filter(|&other| stated[other] == stated[index]).collect();

    match &spellings(view, op, stated[index])[..] {
        // One type for several operands has to suit them all.
        [only] if alike.iter().all(|&other| actual[other] == actual[index]) => Some(*only),
        each if each.len() >= alike.len() => {
            let own = each[alike.iter().position(|&other| other == index)?];
            (!follows_arrow(view, op, own)).then_some(own)
        }
        _ => None,
    }
}

/// Then the span is a result's type, as in `%a, %b : i32 -> i32`.
fn follows_arrow(view: &ChunkView, op: Op, span: Span) -> bool {
    let pieces = view.own_pieces(op);
    pieces.iter().rfind(|piece| piece.span.end <= span.start).is_some_and(|piece| piece.text == "->")
}

/// The types that the op's callee or the op around it demands of its operands.
fn demanded(view: &ChunkView, op: Op) -> Option<Vec<Type>> {
    let ir = view.ir();

    if let Some(path) = ir.callee_path(op) {
        let (inputs, _) = dialects::support::function::signature(ir, view.symbol_from(op, path)?)?;
        return Some(inputs.to_vec());
    }

    let region = ir.region_of(op).filter(|_| ir.has_trait(op, "ReturnLike"))?;
    dialects::manual::yielded_types(ir, region)
}

fn is_rejected(ir: &Ir, op: Op, index: usize, ty: Type) -> bool {
    let groups = ir.def(op).into_iter().flat_map(|definition| &definition.operands);
    let mut groups = groups.zip(ir.operand_ranges(op).unwrap_or_default());

    groups.any(|(group, range)| range.contains(&index) && group.constraint.rejects_type(ty))
}

pub fn offer(offers: &mut Offers, op: Op, found: &Diagnostic) -> Option<()> {
    if found.code != Code::TypeMismatch {
        return None;
    }

    let view = offers.view;
    let ir = view.ir();
    let is_blamed =
        |&index: &usize| view.unit().operand_span(op, index).is_some_and(|span| view.range(span) == found.range);
    let index = (0..ir.operands(op).len()).find(is_blamed)?;

    let actual: Vec<Type> = ir.operands(op).iter().map(|&operand| ir.ty(ir.origin(operand))).collect();
    let ty = actual[index];
    if ty == ir.operand_type(op, index) || is_rejected(ir, op, index, ty) {
        return None;
    }

    let mut title = format!("Change the type to {}", shortened(&ty.to_string(), TITLE_TYPE_BYTES));
    let mut edits = vec![(stated_at(&view, op, index, &actual)?, ty.to_string())];

    // The right annotation would only trade this error for another, unless what takes the value can change too.
    if demanded(&view, op).is_some_and(|demanded| demanded.get(index) != Some(&ty)) {
        let mut types = ir.operand_types(op);
        types[index] = ty;

        let (effect, edit) = return_type::edit(&view, op, &types)?;
        title += &format!(", and make {effect}");
        edits.insert(0, edit);
    }

    offers.quick_fix(ID, found, title, edits);
    Some(())
}
