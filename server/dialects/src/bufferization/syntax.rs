//! The hand-written syntax of the ops between tensors and buffers.

use crate::Registry;
use asm::{Parser, Parts, Printer, Result};
use ir::{Op, Type};
use ops::TypedOp;
use ops::bufferization::{AllocTensor, Dealloc};

pub fn register(registry: &mut Registry) {
    registry.syntax.op(AllocTensor::NAME, parse_alloc_tensor, print_alloc_tensor);
    registry.syntax.infer(Dealloc::NAME, infer_dealloc);
}

fn infer_dealloc(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let retained_count = parts.operands(Dealloc::RETAINED).len();
    parts.add_types(Dealloc::UPDATED_CONDITIONS, &vec![Type::i1(); retained_count])
}

/// `(%sizes) copy(%tensor) size_hint=%n : type`
fn parse_alloc_tensor(parser: &mut Parser) -> Result<()> {
    let sizes = parser.operands_in("()")?;

    let mut copied = Vec::new();
    if parser.eat("copy") {
        copied.push(parser.within("()", Parser::operand)?);
    }

    let mut size_hint = Vec::new();
    if parser.eat("size_hint") {
        parser.expect("=")?;
        size_hint.push(parser.operand()?);
    }

    parser.spelt_out_attrs(&[])?;
    parser.attr_dict()?;
    let ty = parser.colon_type()?;

    parser.resolve_all(&sizes, Type::index());
    parser.resolve_all(&copied, ty);
    parser.resolve_all(&size_hint, Type::index());
    parser.set_operand_segments(&[sizes.len(), copied.len(), size_hint.len()]);
    parser.add_results(&[ty]);
    Ok(())
}

fn print_alloc_tensor(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let allocation = AllocTensor::cast(ir, op)?;

    printer.text(format!("({})", printer.value_list(allocation.dynamic_sizes(ir))));
    if let Some(copied) = allocation.copy(ir) {
        printer.text(format!(" copy({})", printer.value_name(copied)));
    }
    if let Some(size_hint) = allocation.size_hint(ir) {
        printer.text(format!(" size_hint={}", printer.value_name(size_hint)));
    }

    let mut placed = Vec::new();
    printer.spelt_out_attrs(op, &mut placed)?;
    printer.attr_dict(op, &placed);
    printer.text(format_args!(" : {}", allocation.result_type(ir)));
    Some(())
}
