//! `expand_shape`, which has an older spelling, and the names that results are printed with.

use crate::Registry;
use crate::support::index_list;
use crate::support::rewriting::mnemonic;
use asm::{Parser, Printer, Result};
use ir::{Attr, Op, Type, TypeKind};
use ods::{Defined, Ir};
use ops::tensor::{
    Cast, CollapseShape, Concat, Dim, ExpandShape, Extract, ExtractSlice, FromElements, Gather, Generate, Insert,
    InsertSlice, Pad, Rank, Reshape, Scatter, Splat,
};

const NAMED_BY_MNEMONIC: [&str; 9] = [
    Cast::NAME,
    Concat::NAME,
    Dim::NAME,
    FromElements::NAME,
    Gather::NAME,
    Rank::NAME,
    Reshape::NAME,
    Scatter::NAME,
    Splat::NAME,
];

const RESULT_NAMES: [(&str, &str); 8] = [
    (CollapseShape::NAME, "collapsed"),
    (ExpandShape::NAME, "expanded"),
    (Extract::NAME, "extracted"),
    (ExtractSlice::NAME, "extracted_slice"),
    (Generate::NAME, "generated"),
    (Insert::NAME, "inserted"),
    (InsertSlice::NAME, "inserted_slice"),
    (Pad::NAME, "padded"),
];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op(ExpandShape::NAME, parse_expand_shape, print_expand_shape);
    syntax.result_name(NAMED_BY_MNEMONIC, name_by_mnemonic);
    syntax.result_name(RESULT_NAMES.map(|(op, _)| op), listed_name);
}

pub fn name_by_mnemonic(ir: &Ir, op: Op) -> Option<String> {
    Some(mnemonic(ir, op).to_owned())
}

fn listed_name(ir: &Ir, op: Op) -> Option<String> {
    let (_, name) = RESULT_NAMES.into_iter().find(|(own, _)| ir.is(op, own))?;
    Some(name.to_owned())
}

/// `%source [[0, 1]] output_shape [%n, 4] : A into B`, on a tensor or a memref.
pub fn parse_expand_shape(parser: &mut Parser) -> Result<()> {
    let source = parser.operand()?;

    // With a type given, the attribute does not take the colon that follows for its own.
    let groups = parser.attr_of(Some(Type::new(&TypeKind::None)))?;
    parser.set_attr(ExpandShape::REASSOCIATION, groups);

    let output_shape = if parser.eat("output_shape") { Some(index_list::parse(parser, "[]")?) } else { None };
    parser.attr_dict()?;

    let source_type = parser.colon_type()?;
    parser.resolve(source, source_type);
    parser.expect("into")?;
    let result_type = parser.ty()?;

    // Before 2024 there was no `output_shape`. It is then the result's shape, with no operands for its dynamic dims.
    let (dynamic_sizes, static_sizes) = match output_shape {
        Some(list) => list,
        None => (Vec::new(), Attr::i64_array(result_type.dims().unwrap_or_default())),
    };
    parser.resolve_all(&dynamic_sizes, Type::index());
    parser.set_attr(ExpandShape::STATIC_OUTPUT_SHAPE, static_sizes);
    parser.add_results(&[result_type]);
    Ok(())
}

pub fn print_expand_shape(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let source = ir.named(op, ExpandShape::SRC)?;
    printer.text(format!(" {} {}", printer.value_name(source), ir.attr(op, ExpandShape::REASSOCIATION)?));

    if let Some(sizes) = index_list::mixed(ir, op, ExpandShape::STATIC_OUTPUT_SHAPE, ExpandShape::OUTPUT_SHAPE) {
        printer.text(" output_shape ");
        index_list::print(printer, "[]", &sizes);
    }

    printer.attr_dict(op, &[ExpandShape::REASSOCIATION, ExpandShape::STATIC_OUTPUT_SHAPE]);
    printer.text(format_args!(" : {} into {}", ir.ty(source), ir.named_type(op, ExpandShape::RESULT)?));
    Some(())
}
