//! The hand-written syntax of vector ops.

mod products;
mod transfers;

use crate::Registry;
use asm::{Parser, Parts, Printer, Result};
use ir::{Attr, Op};
use ops::TypedOp;
use ops::vector::{Mask, Shuffle, Vscale, Yield};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    products::register(syntax);
    transfers::register(syntax);
    syntax.op(Mask::NAME, parse_mask, print_mask);
    syntax.infer(Shuffle::NAME, infer_shuffle);
    syntax.result_name(Vscale::NAME, |_, _| Some("vscale".into()));
}

/// The result has a row for each item of the mask.
fn infer_shuffle(parser: &mut Parser, parts: &mut Parts) -> Result<()> {
    let mask = parser.attrs().get(Shuffle::MASK).and_then(Attr::as_dense_array).unwrap_or_default();
    let first = parts.ty(Shuffle::V1)?;

    let mut sizes = vec![mask.len() as i64];
    sizes.extend(first.dims().unwrap_or_default().iter().skip(1));
    parts.set_type(Shuffle::VECTOR, first.with_dims(&sizes))
}

/// `%mask, %passthru { op } : vector<4xi1> -> vector<4xf32>`
fn parse_mask(parser: &mut Parser) -> Result<()> {
    let operands = parser.operands()?;
    parse_masked_region(parser)?;
    parser.attr_dict()?;

    let mut operand_types = vec![parser.colon_type()?];
    let result_types = parser.optional_arrow_types()?;
    parser.add_results(&result_types);

    let has_passthru = operands.len() > 1;
    if has_passthru {
        operand_types.extend(result_types.first());
    }
    parser.resolve_each(&operands, &operand_types)
}

/// The terminator that is left out passes on the masked op's results.
fn parse_masked_region(parser: &mut Parser) -> Result<()> {
    let region = parser.region(&[])?;
    let block = parser.ensure_block(region);
    let last_written = parser.ir().last_op(block);
    parser.ensure_terminator(region, Yield::NAME);

    let ir = parser.ir();
    if let Some(masked) = last_written
        && let Some(implied) = ir.next(masked)
    {
        let results = ir.results(masked).to_vec();
        ir.set_operands(implied, &results);
    }
    Ok(())
}

fn print_mask(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let mask = Mask::cast(ir, op)?;
    let body = ir.entry(mask.mask_region(ir))?;
    let masked = ir.first_op(body)?;
    let terminator = ir.last_op(body)?;

    printer.text(format!(" {} ", printer.value_list(ir.operands(op))));

    let is_yield_implied = ir.results(masked) == ir.operands(terminator) && ir.attrs(terminator).is_empty();
    if ir.next(masked) == Some(terminator) && is_yield_implied && printer.delegate.is_none() {
        printer.text("{ ");
        printer.op_without_results(masked);
        printer.text(" }");
    } else {
        printer.region(mask.mask_region(ir), true, None);
    }

    printer.attr_dict(op, &[]);
    printer.text(format_args!(" : {}", mask.mask_type(ir)));
    printer.optional_arrow_types(&ir.result_types(op));
    Some(())
}
