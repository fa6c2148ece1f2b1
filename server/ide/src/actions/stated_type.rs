//! Makes the type that a use states the one that the value has.

use super::Offers;
use crate::Diagnostic;
use crate::document::ChunkView;
use crate::markdown::shortened;
use asm::{Lexer, Span};
use ir::{Code, Op, Type};

/// Where the op's own text spells the type, outside other types and attributes.
fn spellings(view: &ChunkView, op: Op, ty: Type) -> Vec<Span> {
    let aliases = view.unit().aliases.iter().filter(|(_, alias)| alias.value.as_type() == Some(ty));
    let spellings: Vec<String> = aliases.map(|(name, _)| name.to_string()).chain([ty.to_string()]).collect();
    let (pieces, mut depth, mut spans) = (view.own_pieces(op), 0, Vec::new());
    for (index, piece) in pieces.iter().enumerate() {
        for spelling in spellings.iter().filter(|_| depth == 0) {
            let wanted: Vec<&str> = Lexer::new(spelling, 0).map(|token| token.text).collect();
            let run = pieces
                .get(index..index + wanted.len())
                .filter(|run| run.iter().map(|piece| piece.text.as_str()).eq(wanted));
            spans.extend(run.and_then(<[_]>::last).map(|last| Span { start: piece.span.start, end: last.span.end }));
        }
        depth +=
            i32::from(matches!(piece.text.as_str(), "<" | "{")) - i32::from(matches!(piece.text.as_str(), ">" | "}"));
    }
    spans
}

pub fn offer(offers: &mut Offers, op: Op, found: &Diagnostic) -> Option<()> {
    let (view, ir) = (offers.view, offers.view.ir());
    let is_blamed =
        |&index: &usize| view.unit().operand_span(op, index).is_some_and(|span| view.range(span) == found.range);
    let index = (0..ir.operands(op).len()).find(is_blamed).filter(|_| found.code == Code::TypeMismatch)?;
    let (stated, actual) = (ir.operand_type(op, index), ir.ty(ir.origin(ir.operand(op, index))));
    let alike: Vec<usize> = (0..ir.operands(op).len()).filter(|&other| ir.operand_type(op, other) == stated).collect();
    let span = match &spellings(&view, op, stated)[..] {
        _ if stated == actual => return None,
        // One type for several operands has to suit them all.
        [only] if alike.iter().all(|&other| ir.ty(ir.origin(ir.operand(op, other))) == actual) => *only,
        each if each.len() >= alike.len() => each[alike.iter().position(|&other| other == index)?],
        _ => return None,
    };
    offers.quick_fix(
        found,
        format!("Change the type to {}", shortened(&actual.to_string(), 60)),
        vec![(span, actual.to_string())],
    );
    Some(())
}
