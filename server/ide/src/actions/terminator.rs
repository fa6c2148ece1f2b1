//! Ends a block that lacks its terminator.

use super::Offers;
use crate::Diagnostic;
use crate::document::ChunkView;
use crate::likely::SEARCHED_VALUES;
use asm::Span;
use ir::{Block, Code, Op, Traits, Type, Value, join};
use ods::{Defined, Ir};

const ID: &str = "add-terminator";

/// The op that ends the owner's blocks: the one that its definition names, or else its dialect's `return` or `yield`.
fn terminator_of(ir: &Ir, owner: Op) -> Option<String> {
    if let Some(named) = &ir.def(owner)?.terminator {
        return Some(named.clone());
    }

    let mnemonic = if ir.has(owner, Traits::FUNCTION) { "return" } else { "yield" };
    let usual = format!("{}.{mnemonic}", ir.kind(owner).dialect());
    ir.dialects().lookup(&usual).is_some().then_some(usual)
}

/// ` %a, %b : A, B`, from the latest values of the wanted types.
fn operands(view: &ChunkView, block: Block, wanted: &[Type]) -> Option<String> {
    let ir = view.ir();
    let nearest: Vec<Value> = match last_written(view, block) {
        Some(last) => {
            ir.results(last).iter().copied().chain(view.unit().visible_values(last)).take(SEARCHED_VALUES).collect()
        }
        None => ir.args(block).to_vec(),
    };

    let values = view.likely_values(nearest.into_iter(), wanted);
    let names = values.into_iter().map(|value| ir.value_name(value?)).collect::<Option<Vec<_>>>()?;
    Some(if wanted.is_empty() { String::new() } else { format!(" {} : {}", join(names, ", "), join(wanted, ", ")) })
}

/// The block that the diagnostic finds without a terminator, or with an implied one that hands on too little.
fn open_block(view: &ChunkView, owner: Op, found: &Diagnostic) -> Option<Block> {
    let ir = view.ir();
    let may_end_block = |op: Op| ir.has(op, Traits::TERMINATOR) || ir.has(op, Traits::UNKNOWN) && ir.next(op).is_none();

    match found.code {
        Code::Terminator if !ir.has(owner, Traits::NO_TERMINATOR) => {
            ir.blocks_in(owner).find(|&block| !ir.ops(block).any(may_end_block))
        }
        Code::Signature if !ir.results(owner).is_empty() => {
            ir.blocks_in(owner).find(|&block| ir.last_op(block).is_some_and(|last| !view.unit().is_written(last)))
        }
        _ => None,
    }
}

fn last_written(view: &ChunkView, block: Block) -> Option<Op> {
    let ir = view.ir();
    std::iter::successors(ir.last_op(block), |&op| ir.previous(op)).find(|&op| view.unit().is_written(op))
}

pub fn offer(offers: &mut Offers, owner: Op, found: &Diagnostic) -> Option<()> {
    let view = offers.view;
    let unit = view.unit();
    let ir = view.ir();

    let block = open_block(&view, owner, found)?;
    let region = ir.block_region(block)?;
    let wanted = dialects::manual::yielded_types(ir, region)?;

    let name = terminator_of(ir, owner)?;
    let name = name.strip_prefix(&format!("{}.", unit.default_dialect(region))).unwrap_or(&name);

    let last = last_written(&view, block).map(|last| unit.span(last));
    let after = last.or(unit.label_span(block)).map_or(unit.region_span(region)?.start + 1, |span| span.end);
    let indent = last.map_or_else(|| view.indent_at(unit.span(owner).start) + "  ", |last| view.indent_at(last.start));

    // After a comment that ends the line, but before anything else on it.
    let line_end = view.lines(Span::at(after, 0)).end;
    let rest = view.slice(Span { start: after, end: line_end });
    let at = if rest.trim().is_empty() || rest.trim().starts_with("//") { line_end } else { after };

    let text = format!("{}{indent}{name}{}", view.newline(), operands(&view, block, &wanted)?);
    offers.quick_fix(ID, found, format!("Add {name}"), vec![(Span::at(at, 0), text)]);
    Some(())
}
