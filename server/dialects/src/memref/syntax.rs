//! The hand-written syntax of ops on buffers.

mod accesses;

pub use accesses::{memref_type, parse_dma_stride, parse_dma_types, parse_prefetch_hints, print_prefetch_hints};

use crate::Registry;
use crate::support::regions;
use crate::tensor::syntax::{name_by_mnemonic, parse_expand_shape, print_expand_shape};
use asm::{DirectiveArgument, Parser, Parts, Printer, Result};
use ir::{Attr, Op, Type};
use ops::TypedOp;
use ops::memref::{
    Alloc, Alloca, AllocaScope, Cast, CollapseShape, Dim, DistinctObjects, ExpandShape, Global, ReinterpretCast,
    Reshape, Subview, Transpose, View,
};

const NAMED_BY_MNEMONIC: [&str; 11] = [
    Alloc::NAME,
    Alloca::NAME,
    Cast::NAME,
    CollapseShape::NAME,
    Dim::NAME,
    ExpandShape::NAME,
    ReinterpretCast::NAME,
    Reshape::NAME,
    Subview::NAME,
    Transpose::NAME,
    View::NAME,
];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    accesses::register(syntax);
    syntax.op(AllocaScope::NAME, parse_alloca_scope, print_alloca_scope);
    syntax.op(ExpandShape::NAME, parse_expand_shape, print_expand_shape);
    syntax.op(Transpose::NAME, parse_transpose, print_transpose);
    syntax.directive("GlobalMemrefOpTypeAndInitialValue", parse_global, print_global);
    syntax.infer(DistinctObjects::NAME, infer_distinct_objects);
    syntax.result_name(NAMED_BY_MNEMONIC, name_by_mnemonic);
}

fn infer_distinct_objects(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let types = parts.types(DistinctObjects::OPERANDS).to_vec();
    parts.add_types(DistinctObjects::RESULTS, &types)
}

/// `-> (types) { … }`
fn parse_alloca_scope(parser: &mut Parser) -> Result<()> {
    regions::parse_results(parser)?;
    regions::parse_body(parser, &[])?;
    parser.attr_dict()
}

fn print_alloca_scope(printer: &mut Printer, op: Op) -> Option<()> {
    regions::print_branches(printer, op, &[])
}

/// `%source (i, j) -> (j, i) : A to B`
fn parse_transpose(parser: &mut Parser) -> Result<()> {
    let source = parser.operand()?;
    let permutation = parser.affine_map()?;
    parser.set_attr(Transpose::PERMUTATION, Attr::map(permutation));
    parser.attr_dict()?;

    let source_type = parser.colon_type()?;
    parser.resolve(source, source_type);

    parser.expect("to")?;
    let result_type = parser.ty()?;
    parser.add_results(&[result_type]);
    Ok(())
}

fn print_transpose(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let transpose = Transpose::cast(ir, op)?;

    printer.text(format!(" {} {}", printer.value_name(transpose.r#in(ir)), transpose.permutation(ir)?));
    printer.attr_dict(op, &[Transpose::PERMUTATION]);
    printer.text(format_args!(" : {} to {}", transpose.in_type(ir), transpose.result_type(ir)));
    Some(())
}

/// `memref<2xi8> = dense<[1, 2]>`, where the value may also be `uninitialized` or absent.
fn parse_global(parser: &mut Parser, _: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let ty = parser.type_where("a memref type with a static shape", |ty| ty.is_memref() && ty.has_static_shape())?;
    parser.set_attr(Global::TYPE, Attr::of_type(ty));

    if parser.eat("=") {
        let contents = Type::tensor(ty.dims().unwrap_or_default(), ty.element());
        let value = if parser.eat("uninitialized") { Attr::unit() } else { parser.attr_of(Some(contents))? };
        parser.set_attr(Global::INITIAL_VALUE, value);
    }
    Ok(())
}

fn print_global(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let ir = printer.ir;
    printer.text(ir.attr(op, Global::TYPE)?);

    match ir.attr(op, Global::INITIAL_VALUE) {
        Some(value) if *value == Attr::unit() => printer.text(" = uninitialized"),
        Some(value) => printer.text(format_args!(" = {}", value.untyped())),
        None => {}
    }
    Some(())
}
