//! The hand-written syntax of the ops between tensors and buffers.

use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    registry.syntax.op("bufferization.alloc_tensor", parse_alloc, print_alloc);
    registry.syntax.infer("bufferization.dealloc", |_, parts| {
        parts.add_types("updatedConditions", &vec![Type::i1(); parts.operands("retained").len()])
    });
}

fn parse_alloc(p: &mut Parser) -> Result<()> {
    let sizes = p.operands_in("()")?;
    let copy = if p.eat("copy") { vec![p.within("()", Parser::operand)?] } else { Vec::new() };
    let hint = if p.eat("size_hint") { vec![p.expect("=").and_then(|()| p.operand())?] } else { Vec::new() };
    p.attr_dict()?;
    let ty = p.colon_type()?;
    p.resolve_all(&sizes, Type::index());
    p.resolve_all(&copy, ty);
    p.resolve_all(&hint, Type::index());
    p.set_operand_segments(&[sizes.len(), copy.len(), hint.len()]);
    p.add_results(&[ty]);
    Ok(())
}

fn print_alloc(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    p.text(format!("({})", p.value_list(ir.group(op, "dynamic_sizes"))));
    if let Some(copy) = ir.named(op, "copy") {
        p.text(format!(" copy({})", p.value_name(copy)));
    }
    if let Some(hint) = ir.named(op, "size_hint") {
        p.text(format!(" size_hint={}", p.value_name(hint)));
    }
    p.attr_dict(op, &[]);
    p.text(format_args!(" : {}", ir.named_type(op, "result")?));
    Some(())
}
