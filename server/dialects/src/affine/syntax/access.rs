//! Loads, stores, prefetches and transfers, which index a buffer with affine expressions.

use crate::affine::{DMA_START_MAPS, DMA_WAIT_MAPS, TAG_MAP};
use crate::memref::syntax::{
    memref_type, parse_dma_stride, parse_dma_types, parse_prefetch_hints, print_prefetch_hints,
};
use crate::support::rewriting::ensure;
use asm::{Operand, Parser, Printer, Result, Syntax};
use ir::{Attr, Op, Type, Value};
use ods::Defined;
use ops::affine::{DmaStart, DmaWait, Load, Prefetch, Store, VectorLoad, VectorStore};

pub fn register(syntax: &mut Syntax) {
    syntax.op([Load::NAME, VectorLoad::NAME], parse_load, print_load);
    syntax.op([Store::NAME, VectorStore::NAME], parse_store, print_store);
    syntax.op(Prefetch::NAME, parse_prefetch, print_prefetch);
    syntax.op(DmaStart::NAME, parse_dma_start, |printer, op| print_dma(printer, op, DMA_START_MAPS));
    syntax.op(DmaWait::NAME, parse_dma_wait, |printer, op| print_dma(printer, op, DMA_WAIT_MAPS));
}

/// `%buffer[%i + 1]`
struct Access {
    buffer: Operand,
    indices: Vec<Operand>,
}

impl Access {
    /// Sets the attribute `map_name`.
    fn parse(parser: &mut Parser, map_name: &str) -> Result<Access> {
        let buffer = parser.operand()?;
        let (map, indices) = parser.affine_map_of_values("[]")?;

        parser.set_attr(map_name, Attr::map(map));
        Ok(Access { buffer, indices })
    }

    fn resolve(&self, parser: &mut Parser, buffer_type: Type) {
        parser.resolve(self.buffer, buffer_type);
        parser.resolve_all(&self.indices, Type::index());
    }

    /// Prints the access at the start of `operands`, and gives the operands after it.
    fn print<'a>(printer: &mut Printer, op: Op, map_name: &str, operands: &'a [Value]) -> Option<&'a [Value]> {
        let map = printer.ir.attr(op, map_name)?.as_map()?;
        let (&buffer, after_buffer) = operands.split_first()?;
        let (indices, rest) = after_buffer.split_at_checked(map.inputs())?;

        printer.text(format!(" {}[", printer.value_name(buffer)));
        printer.affine_map_of_values(map, indices);
        printer.text("]");
        Some(rest)
    }
}

/// The types after a load or a store.
struct Types {
    buffer: Type,
    moved: Type,
}

impl Types {
    /// `{attrs} : memref<…>`, and for a vector `, vector<…>`
    fn parse(parser: &mut Parser) -> Result<Types> {
        parser.attr_dict()?;
        parser.expect(":")?;
        let buffer = memref_type(parser)?;
        if !moves_vector(parser.op_name()) {
            return Ok(Types { buffer, moved: buffer.element() });
        }

        parser.expect(",")?;
        Ok(Types { buffer, moved: parser.ty()? })
    }

    fn print(printer: &mut Printer, op: Op, moved: Value) -> Option<()> {
        let ir = printer.ir;

        printer.attr_dict(op, &[Load::MAP]);
        printer.text(format_args!(" : {}", ir.named_type(op, Load::MEMREF)?));
        if moves_vector(ir.name(op)) {
            printer.text(format_args!(", {}", ir.ty(moved)));
        }
        Some(())
    }
}

fn moves_vector(op_name: &str) -> bool {
    matches!(op_name, VectorLoad::NAME | VectorStore::NAME)
}

fn parse_load(parser: &mut Parser) -> Result<()> {
    let access = Access::parse(parser, Load::MAP)?;
    let types = Types::parse(parser)?;

    parser.add_results(&[types.moved]);
    access.resolve(parser, types.buffer);
    Ok(())
}

fn print_load(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;

    Access::print(printer, op, Load::MAP, ir.operands(op))?;
    Types::print(printer, op, ir.named(op, Load::RESULT)?)
}

fn parse_store(parser: &mut Parser) -> Result<()> {
    let value = parser.operand()?;
    parser.expect(",")?;
    let access = Access::parse(parser, Store::MAP)?;
    let types = Types::parse(parser)?;

    parser.resolve(value, types.moved);
    access.resolve(parser, types.buffer);
    Ok(())
}

fn print_store(printer: &mut Printer, op: Op) -> Option<()> {
    let (&value, access) = printer.ir.operands(op).split_first()?;

    printer.text(format!(" {},", printer.value_name(value)));
    Access::print(printer, op, Store::MAP, access)?;
    Types::print(printer, op, value)
}

fn parse_prefetch(parser: &mut Parser) -> Result<()> {
    let access = Access::parse(parser, Prefetch::MAP)?;
    let buffer_type = parse_prefetch_hints(parser)?;

    access.resolve(parser, buffer_type);
    Ok(())
}

fn print_prefetch(printer: &mut Printer, op: Op) -> Option<()> {
    Access::print(printer, op, Prefetch::MAP, printer.ir.operands(op))?;
    print_prefetch_hints(printer, op)
}

/// `%source[…], %destination[…], %tag[…], %count, %stride, %per_stride : types`
fn parse_dma_start(parser: &mut Parser) -> Result<()> {
    let mut accesses = Vec::new();
    for map_name in DMA_START_MAPS {
        accesses.push(Access::parse(parser, map_name)?);
        parser.expect(",")?;
    }

    let count = parser.operand()?;
    // Upstream lets a comma stand before the types.
    if parser.at(",") && parser.peek().text == ":" {
        parser.bump();
    }
    let stride = parse_dma_stride(parser)?;

    for (access, ty) in accesses.iter().zip(parse_dma_types(parser)?) {
        access.resolve(parser, ty);
    }
    parser.resolve(count, Type::index());
    parser.resolve_all(&stride, Type::index());
    Ok(())
}

/// `%tag[…], %count : type`
fn parse_dma_wait(parser: &mut Parser) -> Result<()> {
    let tag = Access::parse(parser, TAG_MAP)?;
    parser.expect(",")?;
    let count = parser.operand()?;
    parser.expect(":")?;
    let ty = memref_type(parser)?;

    tag.resolve(parser, ty);
    parser.resolve(count, Type::index());
    Ok(())
}

fn print_dma(printer: &mut Printer, op: Op, maps: &[&str]) -> Option<()> {
    // The syntax has no place for further attributes.
    ensure(printer.ir.attrs(op).iter().count() == maps.len())?;

    let mut rest = printer.ir.operands(op);
    let mut buffers = Vec::new();
    for map_name in maps {
        buffers.push(*rest.first()?);
        rest = Access::print(printer, op, map_name, rest)?;
        printer.text(",");
    }

    printer.text(format!(" {}", printer.value_list(rest)));
    // This prints nothing, but tells the printer that the maps, which the definition lacks, have been spelt.
    printer.attr_dict(op, maps);
    printer.text(format!(" : {}", printer.type_list(&buffers)));
    Some(())
}
