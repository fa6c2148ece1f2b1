//! The hand-written syntax of vector ops.

use crate::prelude::*;
use asm::{DirectiveArgument, Error, Parts};

const CONTRACTION_ATTRS: [&str; 3] = ["indexing_maps", "iterator_types", "kind"];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.op("vector.contract", parse_contract, print_contract);
    syntax.op("vector.mask", parse_mask, print_mask);
    syntax.op("vector.outerproduct", parse_outer_product, print_outer_product);
    syntax.format(
        "vector.transfer_read",
        "$base `[` $indices `]` `,` $padding (`,` $mask^)? custom<TransferAttrs>() `:` type($base) `,` type($vector)",
    );
    syntax.format(
        "vector.transfer_write",
        "$valueToStore `,` $base `[` $indices `]` (`,` $mask^)? custom<TransferAttrs>()
         `:` type($valueToStore) `,` type($base)",
    );
    syntax.directive("vector.TransferAttrs", |p, _, _| p.attr_dict(), print_transfer_attrs);
    syntax.infer("vector.transfer_read vector.transfer_write", complete_transfer);
    syntax.infer("vector.shuffle", |p, parts| {
        let length = p.attrs().get("mask").and_then(Attr::as_dense_array).map_or(0, <[i64]>::len);
        let first = parts.ty("v1")?;
        let inner = first.dims().and_then(|dims| dims.get(1..)).unwrap_or_default();
        parts.set_type("vector", first.with_dims(&[&[length as i64], inner].concat()))
    });
    syntax.result_name("vector.vscale", |_, _| Some("vscale".into()));
}

fn parse_contract(p: &mut Parser) -> Result<()> {
    let start = p.offset();
    let traits = p.attr()?;
    let iterators = traits.as_dictionary().and_then(|traits| traits.get("iterator_types")?.as_array());
    let case = |item: &Attr| {
        item.as_str().map_or(Some(item.clone()), |case| ods::built_in().enum_attr("vector.iterator_type", case))
    };
    let iterators = iterators.and_then(|items| items.iter().map(case).collect::<Option<Vec<_>>>());
    let message = "expected a dictionary whose `iterator_types` are \"parallel\" or \"reduction\"";
    let iterators = iterators.ok_or_else(|| p.error_from(start, Code::InvalidAttribute, message))?;
    *p.attrs() = traits.as_dictionary().cloned().unwrap_or_default();
    p.set_attr("iterator_types", Attr::array(iterators));
    let operands = p.operands()?;
    p.attr_dict()?;
    if let Some(add) = ods::built_in().enum_attr("vector.kind", "add").filter(|_| p.attrs().get("kind").is_none()) {
        p.set_attr("kind", add);
    }
    p.expect(":")?;
    let mut types = p.types()?;
    types.truncate(2);
    p.expect("into")?;
    types.push(p.ty()?);
    p.add_results(&types[types.len() - 1..]);
    p.resolve_each(&operands, &types)
}

fn print_contract(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    let mut traits: Attrs =
        CONTRACTION_ATTRS.iter().filter_map(|&name| Some((name, ir.attr_or_default(op, name)?))).collect();
    let iterators = ir.attr(op, "iterator_types")?.as_array()?.iter().map(|item| item.as_enum().map(Attr::string));
    traits.set("iterator_types", Attr::array(iterators.collect::<Option<Vec<_>>>()?));
    p.text(format!(" {traits} {}", p.value_list(ir.operands(op))));
    p.attr_dict(op, &CONTRACTION_ATTRS);
    p.text(format!(" : {} into {}", p.type_list(ir.operands(op).get(..2)?), p.type_list(ir.results(op))));
    Some(())
}

/// The outer product of a vector with another, or with a scalar.
pub fn outer_product_type(lhs: Type, rhs: Type) -> Type {
    let leading = |ty: Type| Some((*ty.dims()?.first()?, *ty.scalable_dims().first()?));
    let (dims, scalable): (Vec<_>, Vec<_>) = [lhs, rhs].into_iter().filter_map(leading).unzip();
    Type::vector(&dims, &scalable, lhs.element())
}

fn parse_outer_product(p: &mut Parser) -> Result<()> {
    let operands = p.operands()?;
    p.attr_dict()?;
    p.expect(":")?;
    let lhs = p.type_where("a vector type", Type::is_vector)?;
    p.expect(",")?;
    let rhs = p.ty()?;
    let types = [lhs, rhs, outer_product_type(lhs, rhs)];
    p.add_results(&types[2..]);
    p.resolve_each(&operands, &types[..operands.len().clamp(2, 3)])
}

fn print_outer_product(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    p.text(format!(" {}", p.value_list(ir.operands(op))));
    let mut attrs = ir.attrs(op).clone();
    if ir.named(op, "acc").is_some() {
        attrs.set("kind", ir.attr_or_default(op, "kind")?);
        p.text(format_args!(" {attrs}"));
    } else {
        p.attr_dict(op, &[]);
    }
    p.text(format!(" : {}", p.type_list(ir.operands(op).get(..2)?)));
    Some(())
}

/// The map of a transfer that states none: the vector runs along the innermost dims of the base.
fn default_permutation(base: Type, vector: Type) -> Option<AffineMap> {
    let rank = base.rank()?;
    if rank == 0 && vector.dims()? == [1] {
        return Some(AffineMap::new(0, 0, [AffineExpr::Constant(0)]));
    }
    let moved =
        vector.rank()?.checked_sub(base.element().rank().filter(|_| base.element().is_vector()).unwrap_or(0))?;
    Some(AffineMap::projection(rank, rank.checked_sub(moved)?..rank))
}

/// A transfer's mask has the dims that are not broadcast, in the order of the base.
pub fn transfer_mask_type(vector: Type, map: &AffineMap) -> Type {
    let sizes = vector.dims().unwrap_or_default().iter().zip(vector.scalable_dims());
    let mut moved: Vec<_> =
        map.results.iter().zip(sizes).filter_map(|(dim, size)| Some((dim.as_dim()?, size))).collect();
    moved.sort_by_key(|&(dim, _)| dim);
    let (dims, scalable): (Vec<i64>, Vec<bool>) = moved.into_iter().map(|(_, size)| size).unzip();
    Type::vector(if dims.is_empty() { &[1] } else { &dims }, &scalable, Type::i1())
}

fn complete_transfer(p: &mut Parser, parts: &mut Parts) -> Result<()> {
    let (base, reads) = (parts.ty("base")?, p.op_name() == "vector.transfer_read");
    let vector = parts.ty(if reads { "vector" } else { "valueToStore" })?;
    if base.rank().is_none() || base.is_vector() || !vector.is_vector() {
        let message =
            format!("a transfer goes between a ranked memref or tensor and a vector, not `{base}` and `{vector}`");
        return Err(p.op_error(Code::TypeConstraint, message));
    }
    if p.attrs().get("permutation_map").is_none() {
        let complaint = || p.op_error(Code::ShapeMismatch, format!("`{base}` and `{vector}` need a `permutation_map`"));
        let map = default_permutation(base, vector).ok_or_else(complaint)?;
        p.set_attr("permutation_map", Attr::map(map));
    }
    let map = p.attrs().get("permutation_map").and_then(Attr::as_map).cloned().ok_or(Error::Unsupported)?;
    if p.attrs().get("in_bounds").is_none() {
        p.set_attr("in_bounds", Attr::array(map.results.iter().map(|_| Attr::bool(false))));
    }
    parts.set_type("mask", transfer_mask_type(vector, &map))?;
    match reads {
        true => parts.set_type("padding", base.element()),
        false => parts.add_types("result", Some(base).filter(|base| base.is_tensor()).as_slice()),
    }
}

fn print_transfer_attrs(p: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let ir = p.ir;
    let vector = ir.named_type(op, "vector").or(ir.named_type(op, "valueToStore"))?;
    let mut attrs = ir.attrs(op).clone();
    attrs.remove(ods::OPERAND_SEGMENTS);
    let default =
        default_permutation(ir.named_type(op, "base")?, vector).filter(|map| map.results.len() <= map.inputs());
    if ir.attr(op, "permutation_map")?.as_map() == default.as_ref() {
        attrs.remove("permutation_map");
    }
    if !ir.ints_attr(op, "in_bounds")?.contains(&1) {
        attrs.remove("in_bounds");
    }
    if !attrs.is_empty() {
        p.text(attrs);
    }
    Some(())
}

fn parse_mask(p: &mut Parser) -> Result<()> {
    let operands = p.operands()?;
    let region = p.region(&[])?;
    let block = p.ensure_block(region);
    let written = p.ir().last_op(block);
    p.ensure_terminator(region, "vector.yield");
    let ir = p.ir();
    // The terminator that is left out passes on the masked op's results.
    if let Some((masked, implied)) = written.zip(ir.last_op(block)).filter(|(written, last)| written != last) {
        let results = ir.results(masked).to_vec();
        ir.set_operands(implied, &results);
    }
    p.attr_dict()?;
    let mask = p.colon_type()?;
    let results = p.optional_arrow_types()?;
    p.add_results(&results);
    let types: Vec<Type> = [mask].into_iter().chain(results).take(operands.len().clamp(1, 2)).collect();
    p.resolve_each(&operands, &types)
}

fn print_mask(p: &mut Printer, op: Op) -> Option<()> {
    let (ir, body) = (p.ir, p.ir.body(op, 0)?);
    p.text(format!(" {} ", p.value_list(ir.operands(op))));
    let (first, last) = (ir.first_op(body)?, ir.last_op(body)?);
    let is_yield_implied = ir.results(first) == ir.operands(last) && ir.attrs(last).is_empty();
    if ir.next(first) == Some(last) && is_yield_implied && p.delegate.is_none() {
        p.text("{ ");
        p.op_without_results(first);
        p.text(" }");
    } else {
        p.region(ir.regions(op)[0], true, None);
    }
    p.attr_dict(op, &[]);
    p.text(format_args!(" : {}", ir.named_type(op, "mask")?));
    p.optional_arrow_types(&ir.result_types(op));
    Some(())
}
