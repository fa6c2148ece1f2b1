//! The hand-written syntax of ops on buffers.

use crate::prelude::*;
use crate::support::regions;
use asm::{DirectiveArgument, Operand, Parts};

/// Each flag of a prefetch, with the keywords for false and true.
const PREFETCH_FLAGS: [(&str, [&str; 2]); 2] = [("isWrite", ["read", "write"]), ("isDataCache", ["instr", "data"])];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.op("memref.alloca_scope", parse_alloca_scope, print_alloca_scope);
    syntax.op("memref.dma_start", parse_dma_start, print_dma_start);
    syntax.op("memref.generic_atomic_rmw", parse_atomic, print_atomic);
    syntax.op("memref.prefetch", parse_prefetch, print_prefetch);
    syntax.without_dictionary("memref.dma_start memref.prefetch");
    syntax.op("memref.transpose", parse_transpose, print_transpose);
    syntax.directive("GlobalMemrefOpTypeAndInitialValue", parse_global, print_global);
    syntax.infer("memref.distinct_objects", |_, parts| {
        let types = parts.types("operands").to_vec();
        parts.add_types("results", &types)
    });
    let names = "memref.alloc memref.alloca memref.cast memref.collapse_shape memref.dim memref.expand_shape
        memref.reinterpret_cast memref.reshape memref.subview memref.transpose memref.view tensor.cast tensor.concat
        tensor.dim tensor.from_elements tensor.gather tensor.rank tensor.reshape tensor.scatter tensor.splat";
    syntax.result_name(names, |ir, op| Some(ir.name(op).split_once('.')?.1.to_owned()));
}

pub fn memref_type(p: &mut Parser) -> Result<Type> {
    p.type_where("a ranked memref type", |ty| ty.is_memref() && !ty.is_unranked())
}

fn parse_alloca_scope(p: &mut Parser) -> Result<()> {
    regions::parse_results(p)?;
    regions::parse_body(p, &[])?;
    p.attr_dict()
}

fn print_alloca_scope(p: &mut Printer, op: Op) -> Option<()> {
    regions::print_branches(p, op, &[])
}

/// `%buffer[%i, %j]`.
fn parse_access(p: &mut Parser) -> Result<(Operand, Vec<Operand>)> {
    Ok((p.operand()?, p.operands_in("[]")?))
}

fn resolve_access(p: &mut Parser, (buffer, indices): &(Operand, Vec<Operand>), ty: Type) {
    p.resolve(*buffer, ty);
    p.resolve_all(indices, Type::index());
}

fn access(p: &Printer, values: &[Value]) -> Option<String> {
    let (&buffer, indices) = values.split_first()?;
    Some(format!("{}[{}]", p.value_name(buffer), p.value_list(indices)))
}

fn parse_dma_start(p: &mut Parser) -> Result<()> {
    let source = parse_access(p)?;
    let target = p.expect(",").and_then(|()| parse_access(p))?;
    let count = p.expect(",").and_then(|()| p.operand())?;
    let tag = p.expect(",").and_then(|()| parse_access(p))?;
    let stride = parse_dma_stride(p)?;
    p.attr_dict()?;
    let [source_type, target_type, tag_type] = parse_dma_types(p)?;
    resolve_access(p, &source, source_type);
    resolve_access(p, &target, target_type);
    p.resolve(count, Type::index());
    resolve_access(p, &tag, tag_type);
    p.resolve_all(&stride, Type::index());
    Ok(())
}

/// An optional `, %stride, %elements_per_stride`.
pub fn parse_dma_stride(p: &mut Parser) -> Result<Vec<Operand>> {
    if !p.eat(",") {
        return Ok(Vec::new());
    }
    Ok(vec![p.operand()?, p.expect(",").and_then(|()| p.operand())?])
}

/// `: source, target, tag`.
pub fn parse_dma_types(p: &mut Parser) -> Result<[Type; 3]> {
    let mut after = |separator| p.expect(separator).and_then(|()| memref_type(p));
    Ok([after(":")?, after(",")?, after(",")?])
}

/// The operands of a `memref.dma_start`: source, target, count, tag and stride. Each buffer has its indices after it.
pub fn dma_operands(ir: &Ir, op: Op) -> Option<[&[Value]; 5]> {
    let indexed = |values: &[Value]| Some(Some(ir.ty(*values.first()?)).filter(|ty| ty.is_memref())?.rank()? + 1);
    let (source, rest) = ir.operands(op).split_at_checked(indexed(ir.operands(op))?)?;
    let (target, rest) = rest.split_at_checked(indexed(rest)?)?;
    let (count, rest) = rest.split_at_checked(1)?;
    let (tag, stride) = rest.split_at_checked(indexed(rest)?)?;
    matches!(stride.len(), 0 | 2).then_some([source, target, count, tag, stride])
}

fn print_dma_start(p: &mut Printer, op: Op) -> Option<()> {
    let [source, target, count, tag, stride] = dma_operands(p.ir, op)?;
    p.text(format!(" {}, {}, {}, {}", access(p, source)?, access(p, target)?, p.value_list(count), access(p, tag)?));
    stride.iter().for_each(|&value| p.text(format!(", {}", p.value_name(value))));
    p.attr_dict(op, &[]);
    p.text(format!(" : {}", p.type_list(&[source[0], target[0], tag[0]])));
    Some(())
}

fn parse_atomic(p: &mut Parser) -> Result<()> {
    let access = parse_access(p)?;
    let ty = p.expect(":").and_then(|()| memref_type(p))?;
    resolve_access(p, &access, ty);
    p.add_results(&[ty.element()]);
    p.region(&[])?;
    p.attr_dict()
}

fn print_atomic(p: &mut Printer, op: Op) -> Option<()> {
    p.text(format!(" {} : {} ", access(p, p.ir.operands(op))?, p.ir.operand_type(op, 0)));
    p.region(*p.ir.regions(op).first()?, true, None);
    p.attr_dict(op, &[]);
    Some(())
}

/// `, read, locality<3>, data {attrs} : type`. Gives the type.
pub fn parse_prefetch_hints(p: &mut Parser) -> Result<Type> {
    let flag = |p: &mut Parser, (name, [no, yes]): (&str, [&'static str; 2])| {
        p.expect(",")?;
        let keyword = p.eat_any(&[no, yes]).ok_or_else(|| p.expected(&format!("`{no}` or `{yes}`")))?;
        p.set_attr(name, Attr::bool(keyword == yes));
        Ok(())
    };
    flag(p, PREFETCH_FLAGS[0])?;
    p.expect(",")?;
    p.expect("locality")?;
    let locality = p.within("<>", |p| p.attr_of(Some(Type::i32())))?;
    p.set_attr("localityHint", locality);
    flag(p, PREFETCH_FLAGS[1])?;
    p.attr_dict()?;
    p.expect(":").and_then(|()| memref_type(p))
}

pub fn print_prefetch_hints(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    let [mode, cache] = PREFETCH_FLAGS.map(|(name, words)| Some(words[usize::from(ir.attr(op, name)?.as_bool()?)]));
    p.text(format_args!(", {}, locality<{}>, {}", mode?, ir.int_attr(op, "localityHint")?, cache?));
    p.attr_dict(op, &["isWrite", "localityHint", "isDataCache", "map"]);
    p.text(format_args!(" : {}", ir.named_type(op, "memref")?));
    Some(())
}

fn parse_prefetch(p: &mut Parser) -> Result<()> {
    let access = parse_access(p)?;
    parse_prefetch_hints(p).map(|ty| resolve_access(p, &access, ty))
}

fn print_prefetch(p: &mut Printer, op: Op) -> Option<()> {
    p.text(format!(" {}", access(p, p.ir.operands(op))?));
    print_prefetch_hints(p, op)
}

fn parse_transpose(p: &mut Parser) -> Result<()> {
    let source = p.operand()?;
    let permutation = p.affine_map()?;
    p.set_attr("permutation", Attr::map(permutation));
    p.attr_dict()?;
    let ty = p.colon_type()?;
    p.resolve(source, ty);
    p.expect("to")?;
    p.ty().map(|result| p.add_results(&[result]))
}

fn print_transpose(p: &mut Printer, op: Op) -> Option<()> {
    let (ir, source) = (p.ir, p.ir.named(op, "in")?);
    p.text(format!(" {} {}", p.value_name(source), ir.attr(op, "permutation")?.as_map()?));
    p.attr_dict(op, &["permutation"]);
    p.text(format!(" : {} to {}", ir.ty(source), p.type_list(ir.results(op))));
    Some(())
}

fn parse_global(p: &mut Parser, _: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let ty = p.type_where("a memref type with a static shape", |ty| ty.is_memref() && ty.has_static_shape())?;
    p.set_attr("type", Attr::of_type(ty));
    if p.eat("=") {
        let contents = Type::tensor(ty.dims().unwrap_or_default(), ty.element());
        let value = if p.eat("uninitialized") { Attr::unit() } else { p.attr_of(Some(contents))? };
        p.set_attr("initial_value", value);
    }
    Ok(())
}

fn print_global(p: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    p.text(p.ir.attr(op, "type")?);
    match p.ir.attr(op, "initial_value") {
        Some(value) if *value == Attr::unit() => p.text(" = uninitialized"),
        Some(value) => p.text(format_args!(" = {}", value.untyped())),
        None => {}
    }
    Some(())
}
