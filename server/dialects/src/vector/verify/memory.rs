//! The ops that move vectors to and from memory, and masking.

use super::{dims_of, products, vector_of};
use crate::prelude::*;
use crate::support::view::{View, rules};
use crate::vector::syntax::transfer_mask_type;

pub fn register(registry: &mut Registry) {
    rules!(registry,
        "vector.load" => |o| contiguous(o, "result"),
        "vector.store" => |o| contiguous(o, "valueToStore"),
        "vector.maskedload vector.expandload" => |o| masked(o, "result", "indices"),
        "vector.maskedstore vector.compressstore" => |o| masked(o, "valueToStore", "indices"),
        "vector.gather" => |o| masked(o, "result", "offsets").and_then(|()| o.same_shape("result", "indices")),
        "vector.scatter" => |o| masked(o, "valueToStore", "offsets").and_then(|()| o.same_shape("valueToStore", "indices")),
        "vector.transfer_read" => |o| transfer(o, o.ty("vector")),
        "vector.transfer_write" => |o| transfer(o, o.ty("valueToStore")),
        "vector.type_cast" => type_cast,
        "vector.mask" => mask,
    );
}

fn indexed(o: View, indices: &'static str) -> Check {
    let base = o.ty("base");
    require!(
        base.rank().is_some() && !base.is_vector(),
        o.op,
        TypeConstraint,
        "`base` must be a ranked memref or tensor, not `{base}`"
    );
    o.has_length(indices, &o.types(indices), o.dims("base").len())
}

fn contiguous(o: View, name: &'static str) -> Check {
    let (base, vector) = (o.ty("base"), o.ty(name));
    let is_single = !vector.is_scalable() && vector.element_count() == Some(1);
    let is_dense =
        base.strides_and_offset().map_or(!base.is_exact(), |(strides, _)| strides.last().is_none_or(|&last| last == 1));
    require!(is_single || is_dense, o.op, TypeConstraint, "the last dim of `{base}` must have a stride of 1");
    if base.element().is_vector() {
        o.has_type(name, base.element())?;
    } else {
        o.same_element("base", name)?;
        require!(vector.rank() <= base.rank(), o.op, ShapeMismatch, "`{vector}` has more dims than `{base}`");
    }
    indexed(o, "indices")
}

fn masked(o: View, name: &'static str, indices: &'static str) -> Check {
    indexed(o, indices)?;
    o.same_element("base", name)?;
    o.same_type(name, "pass_thru")?;
    match o.name() {
        "vector.expandload" | "vector.compressstore" => o.has_dim("mask", 0, o.dim(name, 0)),
        _ => o.same_shape(name, "mask"),
    }
}

fn transfer(o: View, vector: Type) -> Check {
    indexed(o, "indices")?;
    let (base, Some(map)) = (o.ty("base"), o.verifier.attr(o.op, "permutation_map").and_then(Attr::as_map)) else {
        return Ok(());
    };
    let (element, anchor) = (base.element(), Anchor::Attr("permutation_map"));
    let row_bits = |ty: Type| {
        Some(i128::from(ty.element().width()?) * i128::from(*ty.dims().and_then(<[i64]>::last).unwrap_or(&1)))
    };
    let fits = row_bits(vector).zip(row_bits(element)).is_none_or(|(row, unit)| unit == 0 || row % unit == 0);
    require!(fits, o.op, TypeMismatch, "a row of `{vector}` must be a whole number of `{element}`");
    let moved = vector.rank().unwrap_or(0).checked_sub(element.rank().unwrap_or(0));
    require!(moved.is_some(), o.op, ShapeMismatch, "`{vector}` has fewer dims than the element `{element}`");
    let (inputs, results) = (o.dims("base").len(), moved.unwrap_or(0));
    let fits = map.symbols == 0 && map.dims == inputs && map.results.len() == results;
    require!(fits, o.op => anchor, ShapeMismatch, "the map must go from {} to {results}, without symbols, but is `{map}`", counted(inputs, "dim"));
    let (mut seen, reads) = (vec![false; inputs], o.name() == "vector.transfer_read");
    for result in &map.results {
        let fits = result
            .as_dim()
            .map_or(reads && result.as_constant() == Some(0), |dim| !std::mem::replace(&mut seen[dim], true));
        require!(fits, o.op => anchor, InvalidAttribute, "each result of the map must be a different dim{}", if reads { ", or 0" } else { "" });
    }
    o.has_length("in_bounds", &o.ints("in_bounds"), results)?;
    require!(
        o.count("mask") == 0 || !element.is_vector(),
        o.op,
        InvalidOp,
        "a transfer of vector elements cannot have a mask"
    );
    o.has_type("mask", transfer_mask_type(vector, map))?;
    o.has_type("padding", element)
}

fn type_cast(o: View) -> Check {
    let (source, result) = o.ends();
    for ty in [source, result] {
        let is_plain = ty.strides_and_offset() == ty.dims().map(|dims| (Type::contiguous_strides(dims), 0));
        require!(is_plain || !ty.is_exact(), o.op, TypeConstraint, "`{ty}` must have the identity layout");
    }
    let flat = |ty: Type| {
        (
            [ty.dims(), ty.element().dims()].map(Option::unwrap_or_default).concat(),
            ty.element().element(),
            ty.memory_space(),
        )
    };
    require!(
        flat(source) == flat(result) || !source.is_exact(),
        o.op,
        TypeMismatch,
        "`{source}` and `{result}` must have the same scalars, memory space and dims in all"
    );
    Ok(())
}

/// The mask that an op calls for, if we know it.
fn expected_mask(ir: &Ir, op: Op) -> Option<Type> {
    let vector = match ir.name(op) {
        "vector.transfer_read" | "vector.transfer_write" => {
            let vector = ir.named_type(op, "vector").or(ir.named_type(op, "valueToStore"))?;
            return Some(transfer_mask_type(vector, ir.attr(op, "permutation_map")?.as_map()?));
        }
        "vector.contract" => return Some(vector_of(products::iteration_space(ir, op)?, Type::i1())),
        "vector.reduction" | "vector.multi_reduction" => *ir.operand_types(op).first()?,
        "vector.outerproduct" => *ir.result_types(op).first()?,
        "vector.gather" => ir.named_type(op, "indices")?,
        _ => return None,
    };
    Some(vector_of(dims_of(vector), Type::i1()))
}

fn mask(o: View) -> Check {
    let (v, Some(body)) = (o.verifier, o.verifier.body(o.op, 0)) else { return Ok(()) };
    let ops: Vec<Op> = v.ops(body).take(3).collect();
    require!(ops.len() <= 2, o.op, Region, "`vector.mask` masks one op only");
    let Some(&last) = ops.last().filter(|&&last| v.is(last, "vector.yield")) else {
        return Err(Finding::new(o.op, Code::Terminator, "the region must end with `vector.yield`"));
    };
    let masked = ops[0];
    if v.has(masked, Traits::UNKNOWN) {
        return Ok(());
    }
    o.types_agree("the results", &o.types("results"), &v.operand_types(last), Type::may_equal)?;
    if masked == last {
        return Ok(());
    }
    require!(v.has_trait(masked, "MaskableOpInterface"), o.op, InvalidOp, "`{}` cannot be masked", v.name(masked));
    require!(v.results(masked) == v.operands(last), o.op, Signature, "the region must yield the masked op's results");
    if o.count("passthru") > 0 {
        require!(
            matches!(v.name(masked), "vector.gather" | "vector.transfer_read"),
            o.op,
            InvalidOp,
            "`{}` takes no value to pass through",
            v.name(masked)
        );
        o.same_type("results", "passthru")?;
    }
    expected_mask(v, masked).map_or(Ok(()), |wanted| o.has_type("mask", wanted))
}
