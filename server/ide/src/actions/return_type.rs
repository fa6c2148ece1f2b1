//! Makes a function's result types those of what it returns.

use super::{Offers, TITLE_TYPE_BYTES, subject};
use crate::Diagnostic;
use crate::document::ChunkView;
use crate::markdown::shortened;
use crate::tokens::closing_bracket;
use asm::{Span, TokenKind};
use ir::{Code, Op, Traits, Type};
use ods::{Defined, Ir};

const ID: &str = "return-type";

/// The function that `op` returns from.
fn function_of(ir: &Ir, op: Op) -> Option<Op> {
    ir.parent(op).filter(|&parent| ir.has(parent, Traits::FUNCTION) && ir.has_trait(op, "ReturnLike"))
}

/// The edit that makes the function around `op` return `types`, and what it does in words that follow "make".
pub fn edit(view: &ChunkView, op: Op, types: &[Type]) -> Option<(String, (Span, String))> {
    let function = function_of(view.ir(), op)?;

    let header = view.pieces(*view.own_spans(function).first()?);
    let opening = header.iter().position(|piece| piece.kind == TokenKind::Symbol)? + 1;
    if header.get(opening)?.text != "(" {
        return None;
    }

    let closing = closing_bracket(&header, opening)?;
    let start = header[closing].span.end;
    let old: Vec<_> = header[closing + 1..].iter().take_while(|piece| piece.text != "attributes").collect();

    // Comments and attributes among the results would be lost.
    let are_results = old.first().is_none_or(|arrow| arrow.text == "->");
    if !are_results || old.iter().any(|piece| piece.kind == TokenKind::Comment || piece.text == "{") {
        return None;
    }

    let name = subject(view, function);
    let span = Span { start, end: old.last().map_or(start, |last| last.span.end) };
    if types.is_empty() {
        return Some((format!("{name} return nothing"), (span, String::new())));
    }

    let results = Type::results(types);
    Some((format!("{name} return {}", shortened(&results, TITLE_TYPE_BYTES)), (span, format!(" -> {results}"))))
}

pub fn offer(offers: &mut Offers, op: Op, found: &Diagnostic) -> Option<()> {
    if found.code != Code::Signature {
        return None;
    }

    let view = offers.view;
    let (effect, edit) = edit(&view, op, &view.ir().operand_types(op))?;
    offers.quick_fix(ID, found, format!("Make {effect}"), vec![edit]);
    Some(())
}
