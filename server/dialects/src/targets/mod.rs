//! The dialects of processors and of their pointers, which need little beyond the table.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use crate::support::index_list;
use crate::support::view::View;
use analysis::verify::Check;
use asm::{Error, Parser, Parts, Printer, Result};
use ir::{Attr, Attrs, Code, DYNAMIC, DialectItem, Op, Type};
use ops::arm_neon::Op2dSdot;
use ops::arm_sve::{ConvertFromSvbool, ConvertToSvbool};
use ops::ptr::{FromPtr, GetMetadata, PtrAdd};
use ops::x86vector::{Avx512MaskCompress, Avx512MaskRndscale, Avx512MaskScalef, Avx512Vp2intersect};

/// The lanes of SVE's widest predicate, per unit of `vscale`.
const PREDICATE_LANES: i64 = 16;
/// The lanes of AVX-512's widest mask register.
const MASK_LANES: i64 = 64;
/// How many bytes Neon's dot product sums into each lane.
const DOT_BYTES: i64 = 4;

pub(crate) fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.directive("amdgpu.MNKDimensionList", parse_product_size, print_product_size);
    syntax.directive("xegpu.OptionalDynamicIndexList", parse_optional_list, print_optional_list);

    syntax.infer(ConvertToSvbool::NAME, |_, parts| {
        parts.set_type(ConvertToSvbool::RESULT, widest_predicate(parts.ty(ConvertToSvbool::SOURCE)?)?)
    });
    syntax.infer(ConvertFromSvbool::NAME, |_, parts| {
        parts.set_type(ConvertFromSvbool::SOURCE, widest_predicate(parts.ty(ConvertFromSvbool::RESULT)?)?)
    });

    syntax.infer(Avx512MaskRndscale::NAME, |_, parts| {
        parts.set_type(Avx512MaskRndscale::IMM, integer_mask(parts.ty(Avx512MaskRndscale::DST)?)?)
    });
    syntax.infer(Avx512MaskScalef::NAME, |_, parts| {
        parts.set_type(Avx512MaskScalef::K, integer_mask(parts.ty(Avx512MaskScalef::DST)?)?)
    });
    syntax.infer(Avx512MaskCompress::NAME, |_, parts| {
        parts.set_type(Avx512MaskCompress::K, parts.ty(Avx512MaskCompress::DST)?.with_element(Type::i1()))
    });
    syntax.infer(Avx512Vp2intersect::NAME, infer_intersection_masks);
    syntax.infer(PtrAdd::NAME, infer_advanced_pointer);
    syntax.infer(GetMetadata::NAME, |_, parts| {
        parts.set_type(GetMetadata::RESULT, metadata_of(parts.ty(GetMetadata::PTR)?))
    });
    syntax.infer(FromPtr::NAME, |_, parts| parts.set_type(FromPtr::METADATA, metadata_of(parts.ty(FromPtr::RESULT)?)));

    registry.verifier(Op2dSdot::NAME, verify_dot_product);
}

fn widest_predicate(predicate: Type) -> Result<Type> {
    let (_, leading) = predicate.dims().and_then(<[i64]>::split_last).ok_or(Error::Unsupported)?;
    Ok(predicate.with_dims(&[leading, &[PREDICATE_LANES]].concat()))
}

/// An integer with a bit for each lane.
fn integer_mask(vector: Type) -> Result<Type> {
    match vector.element_count() {
        Some(lanes) if lanes <= MASK_LANES => Ok(Type::int(lanes as u32)),
        _ => Err(Error::Unsupported),
    }
}

fn infer_intersection_masks(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let mask = parts.ty(Avx512Vp2intersect::A)?.with_element(Type::i1());
    parts.set_type(Avx512Vp2intersect::K1, mask)?;
    parts.set_type(Avx512Vp2intersect::K2, mask)
}

/// One pointer and many offsets give many pointers.
fn infer_advanced_pointer(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let base = parts.ty(PtrAdd::BASE)?;
    let offset = parts.ty(PtrAdd::OFFSET)?;
    parts.set_type(PtrAdd::RESULT, if base.shaped().is_some() { base } else { offset.with_element(base) })
}

fn metadata_of(pointer: Type) -> Type {
    let parameters = Attrs::from_iter([("type", Attr::of_type(pointer))]);
    DialectItem::bracketed("ptr.ptr_metadata", pointer, parameters).into_type()
}

fn verify_dot_product(view: View) -> Check {
    view.has_shape(Op2dSdot::A, &[DYNAMIC])?;
    view.has_shape(Op2dSdot::B, &[view.dim(Op2dSdot::A, 0), DOT_BYTES])
}

fn parse_optional_list(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    if parser.at("[") { index_list::parse_directive(parser, parts, arguments) } else { Ok(()) }
}

fn print_optional_list(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [_, numbers] = names(arguments);
    if printer.ir.attr(op, numbers).is_some() { index_list::print_directive(printer, op, arguments) } else { Some(()) }
}

/// `16x16x4`.
fn parse_product_size(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    // Until MLIR 22 the sizes stood in the dictionary.
    if !parser.at_integer() {
        return Err(Error::Unsupported);
    }

    let attrs: [&str; 3] = names(arguments);
    let sizes = parser.separated_dims()?;
    if sizes.len() != attrs.len() {
        return Err(parser.op_error(Code::Syntax, "expected three sizes, as in `4x4x1`"));
    }

    for (name, size) in attrs.into_iter().zip(sizes) {
        parser.set_attr(name, Attr::int(Type::i32(), size));
    }
    Ok(())
}

fn print_product_size(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [rows, columns, depth] = names(arguments).map(|name| printer.ir.int_attr(op, name));
    printer.text(format_args!("{}x{}x{}", rows?, columns?, depth?));
    Some(())
}
