//! Loads, stores, prefetches and transfers, which index a buffer with affine expressions.

use crate::memref::syntax::{self as memref, memref_type};
use crate::prelude::*;
use asm::Operand;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.op("affine.load affine.vector_load affine.store affine.vector_store", parse_transfer, print_transfer);
    syntax.op("affine.prefetch", parse_prefetch, print_prefetch);
    syntax.op("affine.dma_start", parse_dma_start, print_dma);
    syntax.op("affine.dma_wait", parse_dma_wait, print_dma);
}

/// `%buffer[%i + 1]`.
struct Access {
    buffer: Operand,
    indices: Vec<Operand>,
}

impl Access {
    fn parse(p: &mut Parser, map_name: &str) -> Result<Access> {
        let buffer = p.operand()?;
        let (map, indices) = p.affine_map_of_values("[]")?;
        p.set_attr(map_name, Attr::map(map));
        Ok(Access { buffer, indices })
    }

    fn resolve(&self, p: &mut Parser, ty: Type) {
        p.resolve(self.buffer, ty);
        p.resolve_all(&self.indices, Type::index());
    }

    /// Prints the access at the start of `operands`, and gives the operands after it.
    fn print<'a>(p: &mut Printer, op: Op, map_name: &str, operands: &'a [Value]) -> Option<&'a [Value]> {
        let map = p.ir.attr(op, map_name)?.as_map()?;
        let (own, rest) = operands.split_at_checked(map.inputs() + 1)?;
        p.text(format!(" {}[", p.value_name(own[0])));
        p.affine_map_of_values(map, &own[1..]);
        p.text("]");
        Some(rest)
    }
}

fn parse_transfer(p: &mut Parser) -> Result<()> {
    let stored = if p.op_name().ends_with("store") { Some(p.operand()?) } else { None };
    if stored.is_some() {
        p.expect(",")?;
    }
    let access = Access::parse(p, "map")?;
    p.attr_dict()?;
    let buffer = p.expect(":").and_then(|()| memref_type(p))?;
    let ty = if p.op_name().contains("vector") { p.expect(",").and_then(|()| p.ty())? } else { buffer.element() };
    match stored {
        Some(value) => p.resolve(value, ty),
        None => p.add_results(&[ty]),
    }
    access.resolve(p, buffer);
    Ok(())
}

fn print_transfer(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    let stored = ir.named(op, "value");
    if let Some(value) = stored {
        p.text(format!(" {},", p.value_name(value)));
    }
    Access::print(p, op, "map", &ir.operands(op)[usize::from(stored.is_some())..])?;
    p.attr_dict(op, &["map"]);
    p.text(format_args!(" : {}", ir.named_type(op, "memref")?));
    if ir.name(op).contains("vector") {
        p.text(format_args!(", {}", ir.ty(stored.or(ir.named(op, "result"))?)));
    }
    Some(())
}

fn parse_prefetch(p: &mut Parser) -> Result<()> {
    let access = Access::parse(p, "map")?;
    memref::parse_prefetch_hints(p).map(|ty| access.resolve(p, ty))
}

fn print_prefetch(p: &mut Printer, op: Op) -> Option<()> {
    Access::print(p, op, "map", p.ir.operands(op))?;
    memref::print_prefetch_hints(p, op)
}

fn parse_dma_start(p: &mut Parser) -> Result<()> {
    let mut before_comma = |name| Access::parse(p, name).and_then(|access| p.expect(",").map(|()| access));
    let accesses = [before_comma("src_map")?, before_comma("dst_map")?, before_comma("tag_map")?];
    let count = p.operand()?;
    // Upstream lets a comma stand before the types.
    if p.at(",") && p.peek().text == ":" {
        p.bump();
    }
    let stride = memref::parse_dma_stride(p)?;
    for (access, ty) in accesses.iter().zip(memref::parse_dma_types(p)?) {
        access.resolve(p, ty);
    }
    p.resolve(count, Type::index());
    p.resolve_all(&stride, Type::index());
    Ok(())
}

fn parse_dma_wait(p: &mut Parser) -> Result<()> {
    let tag = Access::parse(p, "tag_map")?;
    let count = p.expect(",").and_then(|()| p.operand())?;
    let ty = p.expect(":").and_then(|()| memref_type(p))?;
    tag.resolve(p, ty);
    p.resolve(count, Type::index());
    Ok(())
}

fn print_dma(p: &mut Printer, op: Op) -> Option<()> {
    let (mut rest, mut buffers) = (p.ir.operands(op), Vec::new());
    let maps = dma_maps(p.ir, op);
    for name in maps {
        buffers.push(*rest.first()?);
        rest = Access::print(p, op, name, rest)?;
        p.text(",");
    }
    p.text(format!(" {} : {}", p.value_list(rest), p.type_list(&buffers)));
    // The syntax has no place for further attributes.
    (p.ir.attrs(op).iter().count() == maps.len()).then_some(())
}

/// The attributes that index the buffers of a transfer, in the order of its operands.
pub fn dma_maps(ir: &Ir, op: Op) -> &'static [&'static str] {
    if ir.is(op, "affine.dma_wait") { &["tag_map"] } else { &["src_map", "dst_map", "tag_map"] }
}
