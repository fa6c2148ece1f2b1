//! Replaces a misspelt name by the nearest one that exists.

use super::Offers;
use crate::Diagnostic;
use crate::document::ChunkView;
use asm::Span;
use ir::{Code, Identifier, Op};

/// The most values that are compared with a misspelt one.
const NEAREST_VALUES: usize = 5000;

fn candidates(view: &ChunkView, op: Op, code: Code, written: &str) -> Option<Vec<String>> {
    let (unit, ir) = (view.unit(), view.ir());
    Some(match code {
        Code::UndefinedValue => unit
            .visible_values(op)
            .take(NEAREST_VALUES)
            .filter_map(|value| Some(format!("%{}", ir.value_name(value)?.name)))
            .collect(),
        Code::UndefinedBlock => ir
            .blocks(ir.region_of(op)?)
            .iter()
            .filter_map(|&block| Some(format!("^{}", ir.block_name(block)?)))
            .collect(),
        Code::UndefinedSymbol => ir
            .children(ir.symbol_scope(op)?)
            .filter_map(|op| Some(format!("@{}", Identifier(&ir.symbol_name(op)?))))
            .collect(),
        Code::UndefinedAlias => unit.aliases.keys().map(ToString::to_string).collect(),
        Code::UnknownOp => {
            let (dialect, prefix) = match written.split_once('.') {
                Some((dialect, _)) => (dialect, String::new()),
                None => {
                    (unit.default_dialect(ir.region_of(op)?), format!("{}.", unit.default_dialect(ir.region_of(op)?)))
                }
            };
            ods::dialect(dialect)?.op_names().filter_map(|name| Some(name.strip_prefix(&prefix)?.to_owned())).collect()
        }
        _ => return None,
    })
}

pub fn offer(offers: &mut Offers, op: Op, found: &Diagnostic) -> Option<()> {
    let view = offers.view;
    let mut span = Span::at((found.range.start - view.start) as u32, found.range.len());
    if found.code == Code::UnknownOp && view.slice(span).starts_with('"') {
        span = Span { start: span.start + 1, end: span.end - 1 };
    }
    let written = view.slice(span);
    let candidates = candidates(&view, op, found.code, &written)?;
    let same_sigil = candidates
        .iter()
        .map(String::as_str)
        .filter(|name| found.code == Code::UnknownOp || name.get(..1) == written.get(..1));
    let nearest = asm::closest(&written, same_sigil).filter(|nearest| *nearest != written)?;
    offers.quick_fix(found, format!("Change to {nearest}"), vec![(span, nearest.to_owned())]);
    Some(())
}
