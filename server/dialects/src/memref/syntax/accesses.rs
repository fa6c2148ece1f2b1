//! The ops that index a buffer in hand-written syntax. `affine` shares parts of it.

use crate::memref::dma::{Access, DmaOperands};
use asm::{Operand, Parser, Printer, Result, Syntax};
use ir::{Attr, Op, Type};
use ods::{Defined, Ir};
use ops::memref::{DmaStart, GenericAtomicRmw, Prefetch};
use ops::{TypedOp, affine};

pub fn register(syntax: &mut Syntax) {
    syntax.op(DmaStart::NAME, parse_dma_start, print_dma_start);
    syntax.op(GenericAtomicRmw::NAME, parse_atomic_update, print_atomic_update);
    syntax.op(Prefetch::NAME, parse_prefetch, print_prefetch);
    syntax.without_dictionary([DmaStart::NAME, Prefetch::NAME]);
}

pub fn memref_type(parser: &mut Parser) -> Result<Type> {
    parser.type_where("a ranked memref type", |ty| ty.is_memref() && !ty.is_unranked())
}

/// `%buffer[%i, %j]`, before its type is known.
struct ParsedAccess {
    buffer: Operand,
    indices: Vec<Operand>,
}

impl ParsedAccess {
    fn parse(parser: &mut Parser) -> Result<ParsedAccess> {
        let buffer = parser.operand()?;
        let indices = parser.operands_in("[]")?;
        Ok(ParsedAccess { buffer, indices })
    }

    fn resolve(&self, parser: &mut Parser, ty: Type) {
        parser.resolve(self.buffer, ty);
        parser.resolve_all(&self.indices, Type::index());
    }
}

fn print_access(printer: &mut Printer, access: Access) {
    printer.text(format!(" {}[{}]", printer.value_name(access.buffer), printer.value_list(access.indices)));
}

/// `%source[%i], %target[%j], %count, %tag[%k], %stride, %per_stride : A, B, C`
fn parse_dma_start(parser: &mut Parser) -> Result<()> {
    let source = ParsedAccess::parse(parser)?;
    parser.expect(",")?;
    let target = ParsedAccess::parse(parser)?;
    parser.expect(",")?;
    let count = parser.operand()?;
    parser.expect(",")?;
    let tag = ParsedAccess::parse(parser)?;
    let stride = parse_dma_stride(parser)?;

    parser.attr_dict()?;
    let [source_type, target_type, tag_type] = parse_dma_types(parser)?;

    source.resolve(parser, source_type);
    target.resolve(parser, target_type);
    parser.resolve(count, Type::index());
    tag.resolve(parser, tag_type);
    parser.resolve_all(&stride, Type::index());
    Ok(())
}

/// An optional `, %stride, %elements_per_stride`.
pub fn parse_dma_stride(parser: &mut Parser) -> Result<Vec<Operand>> {
    if !parser.eat(",") {
        return Ok(Vec::new());
    }

    let stride = parser.operand()?;
    parser.expect(",")?;
    Ok(vec![stride, parser.operand()?])
}

/// `: source, target, tag`.
pub fn parse_dma_types(parser: &mut Parser) -> Result<[Type; 3]> {
    let mut type_after = |separator| {
        parser.expect(separator)?;
        memref_type(parser)
    };
    Ok([type_after(":")?, type_after(",")?, type_after(",")?])
}

fn print_dma_start(printer: &mut Printer, op: Op) -> Option<()> {
    let DmaOperands { source, target, count, tag, stride } = DmaOperands::of(printer.ir, op)?;

    print_access(printer, source);
    printer.text(",");
    print_access(printer, target);
    printer.text(format!(", {},", printer.value_name(count)));
    print_access(printer, tag);
    if !stride.is_empty() {
        printer.text(format!(", {}", printer.value_list(stride)));
    }

    printer.attr_dict(op, &[]);
    printer.text(format!(" : {}", printer.type_list(&[source.buffer, target.buffer, tag.buffer])));
    Some(())
}

/// `%buffer[%i] : type { ^bb0(%current: f32): … }`
fn parse_atomic_update(parser: &mut Parser) -> Result<()> {
    let access = ParsedAccess::parse(parser)?;
    parser.expect(":")?;
    let ty = memref_type(parser)?;

    access.resolve(parser, ty);
    parser.add_results(&[ty.element()]);

    parser.region(&[])?;
    parser.attr_dict()
}

fn print_atomic_update(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let update = GenericAtomicRmw::cast(ir, op)?;

    print_access(printer, Access { buffer: update.memref(ir), indices: update.indices(ir) });
    printer.text(format_args!(" : {} ", update.memref_type(ir)));
    printer.region(update.atomic_body(ir), true, None);
    printer.attr_dict(op, &[]);
    Some(())
}

/// A boolean attribute that is written as one of two keywords.
struct Flag {
    attr: &'static str,
    off: &'static str,
    on: &'static str,
}

const IS_WRITE: Flag = Flag { attr: Prefetch::IS_WRITE, off: "read", on: "write" };
const IS_DATA_CACHE: Flag = Flag { attr: Prefetch::IS_DATA_CACHE, off: "instr", on: "data" };

impl Flag {
    fn parse(&self, parser: &mut Parser) -> Result<()> {
        let Some(keyword) = parser.eat_any(&[self.off, self.on]) else {
            return Err(parser.expected(&format!("`{}` or `{}`", self.off, self.on)));
        };

        parser.set_attr(self.attr, Attr::bool(keyword == self.on));
        Ok(())
    }

    fn keyword(&self, ir: &Ir, op: Op) -> Option<&'static str> {
        let is_on = ir.attr(op, self.attr)?.as_bool()?;
        Some(if is_on { self.on } else { self.off })
    }
}

/// `%buffer[%i], read, locality<3>, data : type`
fn parse_prefetch(parser: &mut Parser) -> Result<()> {
    let access = ParsedAccess::parse(parser)?;
    let ty = parse_prefetch_hints(parser)?;

    access.resolve(parser, ty);
    Ok(())
}

fn print_prefetch(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let prefetch = Prefetch::cast(ir, op)?;

    print_access(printer, Access { buffer: prefetch.memref(ir), indices: prefetch.indices(ir) });
    print_prefetch_hints(printer, op)
}

/// `, read, locality<3>, data {attrs} : type`. Gives the type.
pub fn parse_prefetch_hints(parser: &mut Parser) -> Result<Type> {
    parser.expect(",")?;
    IS_WRITE.parse(parser)?;

    parser.expect(",")?;
    parser.expect("locality")?;
    let locality = parser.within("<>", |parser| parser.attr_of(Some(Type::i32())))?;
    parser.set_attr(Prefetch::LOCALITY_HINT, locality);

    parser.expect(",")?;
    IS_DATA_CACHE.parse(parser)?;

    parser.attr_dict()?;
    parser.expect(":")?;
    memref_type(parser)
}

pub fn print_prefetch_hints(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let mode = IS_WRITE.keyword(ir, op)?;
    let locality = ir.int_attr(op, Prefetch::LOCALITY_HINT)?;
    let cache = IS_DATA_CACHE.keyword(ir, op)?;

    printer.text(format_args!(", {mode}, locality<{locality}>, {cache}"));
    printer.attr_dict(op, &[IS_WRITE.attr, Prefetch::LOCALITY_HINT, IS_DATA_CACHE.attr, affine::Prefetch::MAP]);
    printer.text(format_args!(" : {}", ir.named_type(op, Prefetch::MEMREF)?));
    Some(())
}
