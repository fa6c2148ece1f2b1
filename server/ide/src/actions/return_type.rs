//! Makes a function's result types those of what it returns.

use super::{Offers, subject};
use crate::Diagnostic;
use crate::document::ChunkView;
use crate::markdown::shortened;
use asm::{Span, TokenKind};
use ir::{Code, Op, Traits, Type};
use ods::Defined;
use ods::Ir;

/// The function that `op` returns from.
fn function_of(ir: &Ir, op: Op) -> Option<Op> {
    ir.parent(op).filter(|&parent| ir.has(parent, Traits::FUNCTION) && ir.has_trait(op, "ReturnLike"))
}

/// The edit that makes the function around `op` return `types`, and what it does in words that follow "make".
pub fn edit(view: &ChunkView, op: Op, types: &[Type]) -> Option<(String, (Span, String))> {
    let function = function_of(view.ir(), op)?;

    let pieces = view.pieces(*view.own_spans(function).first()?);
    let after_name = pieces.iter().skip_while(|piece| piece.kind != TokenKind::Symbol).skip(1);
    let mut depth = 0;
    let mut rest = after_name.skip_while(|piece| {
        depth += i32::from(piece.text == "(") - i32::from(piece.text == ")");
        depth > 0
    });
    let start = rest.next().filter(|close| close.text == ")")?.span.end;
    let old: Vec<_> = rest.take_while(|piece| piece.text != "attributes").collect();
    // Comments and attributes among the results would be lost.
    if old.first().is_some_and(|arrow| arrow.text != "->")
        || old.iter().any(|piece| piece.kind == TokenKind::Comment || piece.text == "{")
    {
        return None;
    }

    let name = subject(view, function);
    let span = Span { start, end: old.last().map_or(start, |last| last.span.end) };
    if types.is_empty() {
        return Some((format!("{name} return nothing"), (span, String::new())));
    }

    let results = Type::results(types);
    Some((format!("{name} return {}", shortened(&results, 60)), (span, format!(" -> {results}"))))
}

pub fn offer(offers: &mut Offers, op: Op, found: &Diagnostic) -> Option<()> {
    if found.code != Code::Signature {
        return None;
    }

    let view = offers.view;
    let (effect, edit) = edit(&view, op, &view.ir().operand_types(op))?;
    offers.quick_fix(found, format!("Make {effect}"), vec![edit]);
    Some(())
}
