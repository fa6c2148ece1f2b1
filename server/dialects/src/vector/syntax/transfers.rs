//! `vector.transfer_read` and `vector.transfer_write`, whose text may leave out the map and `in_bounds`.

use crate::vector::transfer::{mask_type, transferred_type};
use asm::{DirectiveArgument, Error, Parser, Parts, Printer, Result, Syntax};
use ir::{AffineExpr, AffineMap, Attr, Code, Op, Type};
use ods::Defined;
use ops::vector::{TransferRead, TransferWrite};

pub fn register(syntax: &mut Syntax) {
    syntax.format(
        TransferRead::NAME,
        "$base `[` $indices `]` `,` $padding (`,` $mask^)? custom<TransferAttrs>() `:` type($base) `,` type($vector)",
    );
    syntax.format(
        TransferWrite::NAME,
        "$valueToStore `,` $base `[` $indices `]` (`,` $mask^)? custom<TransferAttrs>()
         `:` type($valueToStore) `,` type($base)",
    );

    syntax.directive("vector.TransferAttrs", |parser, _, _| parser.attr_dict(), print_attrs);
    syntax.infer(TransferRead::NAME, infer_read);
    syntax.infer(TransferWrite::NAME, infer_write);
}

/// The map of a transfer that states none: the vector runs along the innermost dims of the base.
fn default_permutation(base: Type, vector: Type) -> Option<AffineMap> {
    let base_rank = base.rank()?;
    if base_rank == 0 && vector.dims()? == [1] {
        return Some(AffineMap::new(0, 0, [AffineExpr::Constant(0)]));
    }

    let element_rank = if base.element().is_vector() { base.element().rank()? } else { 0 };
    let moved = vector.rank()?.checked_sub(element_rank)?;
    Some(AffineMap::projection(base_rank, base_rank.checked_sub(moved)?..base_rank))
}

fn infer_read(parser: &mut Parser, parts: &mut Parts) -> Result<()> {
    let base = parts.ty(TransferRead::BASE)?;
    let vector = parts.ty(TransferRead::VECTOR)?;

    complete(parser, parts, base, vector)?;
    parts.set_type(TransferRead::PADDING, base.element())
}

fn infer_write(parser: &mut Parser, parts: &mut Parts) -> Result<()> {
    let base = parts.ty(TransferWrite::BASE)?;
    let vector = parts.ty(TransferWrite::VALUE_TO_STORE)?;

    complete(parser, parts, base, vector)?;
    parts.add_types(TransferWrite::RESULT, base.is_tensor().then_some(base).as_slice())
}

/// Adds the attributes that are left out, and the type of the mask.
fn complete(parser: &mut Parser, parts: &mut Parts, base: Type, vector: Type) -> Result<()> {
    if base.rank().is_none() || base.is_vector() || !vector.is_vector() {
        let message =
            format!("a transfer goes between a ranked memref or tensor and a vector, not `{base}` and `{vector}`");
        return Err(parser.op_error(Code::TypeConstraint, message));
    }

    if parser.attrs().get(TransferRead::PERMUTATION_MAP).is_none() {
        let Some(map) = default_permutation(base, vector) else {
            let message = format!("`{base}` and `{vector}` need a `permutation_map`");
            return Err(parser.op_error(Code::ShapeMismatch, message));
        };
        parser.set_attr(TransferRead::PERMUTATION_MAP, Attr::map(map));
    }

    let map = parser.attrs().get(TransferRead::PERMUTATION_MAP).and_then(Attr::as_map);
    let map = map.cloned().ok_or(Error::Unsupported)?;
    if parser.attrs().get(TransferRead::IN_BOUNDS).is_none() {
        parser.set_attr(TransferRead::IN_BOUNDS, Attr::array(map.results.iter().map(|_| Attr::bool(false))));
    }

    parts.set_type(TransferRead::MASK, mask_type(vector, &map))
}

fn print_attrs(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let ir = printer.ir;
    let mut attrs = ir.attrs(op).clone();
    attrs.remove(ods::OPERAND_SEGMENTS);

    // MLIR spells out the map that broadcasts a base without dims, though it would infer it.
    let map = ir.attr(op, TransferRead::PERMUTATION_MAP)?.as_map()?;
    let default = default_permutation(ir.named_type(op, TransferRead::BASE)?, transferred_type(ir, op)?);
    if default.as_ref() == Some(map) && map.results.len() <= map.inputs() {
        attrs.remove(TransferRead::PERMUTATION_MAP);
    }

    if !ir.ints_attr(op, TransferRead::IN_BOUNDS)?.contains(&1) {
        attrs.remove(TransferRead::IN_BOUNDS);
    }

    if !attrs.is_empty() {
        printer.text(attrs);
    }
    Some(())
}
