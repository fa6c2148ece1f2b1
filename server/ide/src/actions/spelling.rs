//! Replaces a misspelt name by each near one that exists. Those that fit the types come first.

use super::Offers;
use crate::Diagnostic;
use crate::document::ChunkView;
use crate::spelling::{NearOps, near_names};
use asm::Span;
use ir::{Code, Identifier, Op, Type};
use std::collections::BTreeSet;

const ID: &str = "spelling";

/// The most values that are compared with a misspelt one.
const NEAREST_VALUES: usize = 5000;
/// In numbered IR dozens of names are one digit away. A longer menu than this helps nobody.
const MAX_FIXES: usize = 12;

/// A name, and whether it fits the types of its place.
type Candidate = (String, bool);

fn values(view: &ChunkView, op: Op, span: Span) -> Vec<Candidate> {
    let unit = view.unit();
    let ir = view.ir();

    let index = (0..ir.operands(op).len()).find(|&index| unit.operand_span(op, index) == Some(span));
    let stated = index.map(|index| ir.operand_type(op, index));

    let candidate = |value| {
        let name = ir.value_name(value).filter(|name| name.member.is_none_or(|member| member == 0))?;
        Some((format!("%{}", name.name), stated.is_none_or(|stated| stated.may_equal(ir.ty(value)))))
    };
    unit.visible_values(op).take(NEAREST_VALUES).filter_map(candidate).collect()
}

fn blocks(view: &ChunkView, op: Op) -> Option<Vec<Candidate>> {
    let ir = view.ir();
    let operands = ir.operand_types(op);

    let candidate = |&block| {
        let arguments = ir.types(ir.args(block));
        let fits = arguments.is_empty() || operands.windows(arguments.len()).any(|run| *run == arguments[..]);
        Some((format!("^{}", ir.block_name(block)?), fits))
    };
    // Nothing may branch to the entry block.
    Some(ir.blocks(ir.region_of(op)?).iter().skip(1).filter_map(candidate).collect())
}

fn symbols(view: &ChunkView, op: Op) -> Option<Vec<Candidate>> {
    let ir = view.ir();
    let called = Type::function(&ir.operand_types(op), &ir.result_types(op));

    let candidate = |symbol: Op| {
        let signature = ir.attr(symbol, "function_type").and_then(ir::Attr::as_type);
        Some((format!("@{}", Identifier(&ir.symbol_name(symbol)?)), signature == Some(called)))
    };
    Some(ir.children(ir.symbol_scope(op)?).filter_map(candidate).collect())
}

fn aliases(view: &ChunkView, written: &str) -> Vec<Candidate> {
    let names = view.unit().aliases.keys().filter(|name| name.get(..1) == written.get(..1));

    let mut candidates: Vec<Candidate> = names.map(|name| (name.to_string(), true)).collect();
    candidates.sort();
    candidates
}

fn corrections(view: &ChunkView, op: Op, code: Code, span: Span) -> Option<Vec<String>> {
    let written = view.slice(span);
    let candidates = match code {
        Code::UndefinedValue => values(view, op, span),
        Code::UndefinedBlock => blocks(view, op)?,
        Code::UndefinedSymbol => symbols(view, op)?,
        Code::UndefinedAlias => aliases(view, &written),
        Code::UnknownOp => {
            return Some(view.op_corrections(op, &mut NearOps::default()).into_iter().map(String::from).collect());
        }
        _ => return None,
    };

    let mut near = near_names(&written, candidates.into_iter());
    near.sort_by_key(|(_, fits)| !fits);
    Some(near.into_iter().map(|(name, _)| name).collect())
}

pub fn offer(offers: &mut Offers, op: Op, found: &Diagnostic) -> Option<()> {
    let view = offers.view;
    let mut span = Span::at((found.range.start - view.start) as u32, found.range.len());
    if found.code == Code::UnknownOp && view.slice(span).starts_with('"') {
        span = Span { start: span.start + 1, end: span.end - 1 };
    }

    // An op that repeats the mistake has one diagnostic for all of it.
    let written = view.slice(span);
    let uses = (0..view.unit().use_sites(op).len()).filter_map(|index| view.unit().operand_span(op, index));
    let spans: BTreeSet<Span> = uses.filter(|&other| view.slice(other) == written).chain([span]).collect();

    // An inner scope may hold the same name as an outer one.
    let names: indexmap::IndexSet<String> = corrections(&view, op, found.code, span)?.into_iter().collect();
    for name in names.into_iter().take(MAX_FIXES) {
        let edits = spans.iter().map(|&span| (span, name.clone())).collect();
        offers.quick_fix(&format!("{ID}/{name}"), found, format!("Change to {name}"), edits);
    }
    Some(())
}
