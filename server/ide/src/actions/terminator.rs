//! Ends a block that lacks its terminator.

use super::Offers;
use crate::Diagnostic;
use crate::document::ChunkView;
use asm::Span;
use ir::{Block, Code, Ir, Op, Traits, Type, join};
use ods::Defined;

/// The op that ends the owner's blocks: the one that its definition names, or else its dialect's `return` or `yield`.
fn terminator_of(ir: &Ir, owner: Op) -> Option<String> {
    let usual =
        format!("{}.{}", ir.kind(owner).dialect(), if ir.has(owner, Traits::FUNCTION) { "return" } else { "yield" });
    ir.def(owner)?.terminator.clone().or_else(|| ods::lookup(&usual).map(|_| usual))
}

/// ` %a, %b : A, B`, from the latest values of the wanted types.
fn operands(view: &ChunkView, block: Block, wanted: &[Type]) -> Option<String> {
    let ir = view.ir();
    let earlier = ir
        .last_op(block)
        .into_iter()
        .flat_map(|last| ir.results(last).iter().copied().chain(view.unit().visible_values(last)));
    let mut values: Vec<_> = earlier.take(1000).chain(ir.args(block).iter().copied()).collect();
    let mut names = Vec::new();
    for &ty in wanted.iter().rev() {
        let value = values.remove(values.iter().position(|&value| ir.ty(value) == ty)?);
        values.push(value);
        names.insert(0, ir.value_name(value)?);
    }
    Some(if wanted.is_empty() { String::new() } else { format!(" {} : {}", join(names, ", "), join(wanted, ", ")) })
}

pub fn offer(offers: &mut Offers, owner: Op, found: &Diagnostic) -> Option<()> {
    let (view, unit, ir) = (offers.view, offers.view.unit(), offers.view.ir());
    let is_open = |&block: &Block| {
        !ir.ops(block).any(|op| ir.has(op, Traits::TERMINATOR) || ir.has(op, Traits::UNKNOWN) && ir.next(op).is_none())
    };
    let block = ir
        .blocks_in(owner)
        .find(is_open)
        .filter(|_| found.code == Code::Terminator && !ir.has(owner, Traits::NO_TERMINATOR))?;
    let (name, region) = (terminator_of(ir, owner)?, ir.block_region(block)?);
    let signature = ir.attr(owner, "function_type").and_then(|attr| attr.as_type()?.as_function());
    let wanted = signature.map_or_else(|| ir.result_types(owner).to_vec(), |(_, results)| results.to_vec());
    let name = name.strip_prefix(&format!("{}.", unit.default_dialect(region))).unwrap_or(&name);
    let last = ir.last_op(block).map(|last| unit.span(last));
    let after = last.or(unit.label_span(block)).map_or(unit.region_span(region)?.start + 1, |span| span.end);
    let indent = last.map_or_else(|| view.indent_at(unit.span(owner).start) + "  ", |last| view.indent_at(last.start));
    // After a comment that ends the line, but before anything else on it.
    let line_end = view.lines(Span::at(after, 0)).end;
    let rest = view.slice(Span { start: after, end: line_end });
    let at = if rest.trim().is_empty() || rest.trim().starts_with("//") { line_end } else { after };
    let text = format!("{}{indent}{name}{}", view.newline(), operands(&view, block, &wanted)?);
    offers.quick_fix(found, format!("Add {name}"), vec![(Span::at(at, 0), text)]);
    Some(())
}
