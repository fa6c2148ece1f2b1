//! Makes a function's result types those of what it returns.

use super::{Offers, subject};
use crate::Diagnostic;
use crate::markdown::shortened;
use asm::{Span, TokenKind};
use ir::{Code, Op, Traits, Type};
use ods::Defined;

pub fn offer(offers: &mut Offers, op: Op, found: &Diagnostic) -> Option<()> {
    let (view, ir) = (offers.view, offers.view.ir());
    let function = ir.parent(op).filter(|&parent| {
        found.code == Code::Signature && ir.has(parent, Traits::FUNCTION) && ir.has_trait(op, "ReturnLike")
    })?;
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
    let (types, name) = (ir.operand_types(op), subject(&view, function));
    let (title, text) = match Type::results(&types) {
        _ if types.is_empty() => (format!("Make {name} return nothing"), String::new()),
        results => (format!("Make {name} return {}", shortened(&results, 60)), format!(" -> {results}")),
    };
    offers.quick_fix(found, title, vec![(Span { start, end: old.last().map_or(start, |last| last.span.end) }, text)]);
    Some(())
}
