//! Reductions, scans, contractions and outer products.

use super::{Dim, dims_of, vector_of, vector_or_scalar};
use crate::prelude::*;
use crate::support::view::{View, rules};
use crate::vector::syntax::outer_product_type;

pub fn register(registry: &mut Registry) {
    rules!(registry,
        "vector.reduction" => reduction,
        "vector.multi_reduction" => multi_reduction,
        "vector.scan" => scan,
        "vector.contract" => contract,
        "vector.outerproduct" => outer_product,
        "vector.reduction vector.scan vector.contract vector.outerproduct" => combining_kind,
    );
}

fn combining_kind(o: View) -> Check {
    let (element, Some(kind)) = (o.verifier.result_type(o.op).element(), o.verifier.enum_keywords(o.op, "kind")) else {
        return Ok(());
    };
    let fits = match kind.as_str() {
        "add" | "mul" => element.width().is_some(),
        _ if kind.ends_with('f') => element.is_float(),
        _ => element.is_int_or_index(),
    };
    require!(fits, o.op, TypeConstraint, "`{kind}` cannot combine elements of type `{element}`");
    Ok(())
}

fn reduction(o: View) -> Check {
    require!(
        o.dims("vector").len() <= 1,
        o.op,
        ShapeMismatch,
        "only a vector of rank 0 or 1 can be reduced, not `{}`",
        o.ty("vector")
    );
    o.same_type("dest", "acc")
}

/// The dims of a vector whose positions are not listed.
fn remaining(ty: Type, reduced: &[i64]) -> Vec<Dim> {
    (0..).zip(dims_of(ty)).filter(|(index, _)| !reduced.contains(index)).map(|(_, dim)| dim).collect()
}

fn multi_reduction(o: View) -> Check {
    let source = o.ty("source");
    o.has_type("dest", vector_or_scalar(&remaining(source, &o.ints("reduction_dims")), source.element()))
}

fn scan(o: View) -> Check {
    let axis = o.axis("reduction_dim", "source")?;
    o.has_shape("initial_value", &remaining(o.ty("source"), &[axis as i64]).iter().map(|dim| dim.0).collect::<Vec<_>>())
}

/// For each operand of a contraction, the iterator that each of its dims runs along.
fn iterated_dims(o: View, iterators: usize) -> std::result::Result<Vec<Vec<usize>>, Finding> {
    let maps = o.verifier.attr(o.op, "indexing_maps").and_then(Attr::as_array).unwrap_or_default();
    o.has_length("indexing_maps", maps, 3)?;
    let mut all = Vec::new();
    for (map, ty) in maps.iter().filter_map(Attr::as_map).zip(o.verifier.operand_types(o.op)) {
        let rank = ty.rank().unwrap_or(0);
        let dims = map.projected_dims().filter(|dims| map.symbols == 0 && map.dims == iterators && dims.len() == rank);
        require!(
            dims.is_some(),
            o.op,
            ShapeMismatch,
            "the map of `{ty}` must pick {rank} different dims out of {iterators}, but is `{map}`"
        );
        all.extend(dims);
    }
    Ok(all)
}

/// The dim that each iterator of a contraction runs along.
pub fn iteration_space(ir: &Ir, op: Op) -> Option<Vec<Dim>> {
    let maps = ir.attr(op, "indexing_maps")?.as_array()?;
    let mut space = vec![None; maps.first()?.as_map()?.dims];
    for (map, ty) in maps.iter().zip(ir.operand_types(op)).take(2) {
        for (iterator, dim) in map.as_map()?.projected_dims()?.into_iter().zip(dims_of(ty)) {
            space.get_mut(iterator)?.get_or_insert(dim);
        }
    }
    space.into_iter().collect()
}

fn contract(o: View) -> Check {
    let (lhs, result) = (o.ty("lhs"), o.verifier.result_type(o.op));
    require!(
        !lhs.element().is_int() || lhs.element().is_signless_int(),
        o.op,
        TypeConstraint,
        "integers must be signless, unlike those of `{lhs}`"
    );
    let iterators = o.verifier.attr(o.op, "iterator_types").and_then(Attr::as_array).unwrap_or_default();
    let [left, right, out] = &iterated_dims(o, iterators.len())?[..] else { return Ok(()) };
    let mut contracted = 0;
    for (at, &iterator) in left.iter().enumerate() {
        if let Some(other) = right.iter().position(|&own| own == iterator) {
            contracted += usize::from(iterators[iterator].as_enum() == Some("reduction"));
            o.has_dim("rhs", other, o.dim("lhs", at))?;
        }
    }
    require!(contracted > 0, o.op, InvalidOp, "`lhs` and `rhs` must share a `reduction` iterator");
    let is_scalar = left.len() == contracted && right.len() == contracted;
    let space = iteration_space(o.verifier, o.op);
    require!(is_scalar || space.is_some(), o.op, InvalidOp, "each iterator must run along a dim of `lhs` or `rhs`");
    let dims = space
        .iter()
        .flat_map(|space| out.iter().zip(dims_of(result)).map(|(&iterator, own)| (space[iterator].0, own.1)));
    let wanted = if is_scalar { result.element() } else { vector_of(dims, result.element()) };
    require!(result.may_equal(wanted), o.op, ShapeMismatch, "the contraction gives `{wanted}`, not `{result}`");
    o.has_type("acc", wanted)
}

fn outer_product(o: View) -> Check {
    let (lhs, rhs, result) = (o.ty("lhs"), o.ty("rhs"), o.verifier.result_type(o.op));
    let fits = lhs.rank() == Some(1) && rhs.rank().is_none_or(|rank| rank == 1);
    require!(fits, o.op, ShapeMismatch, "an outer product takes vectors of rank 1, not `{lhs}` and `{rhs}`");
    let fits = !lhs.is_scalable() || !rhs.is_vector() || rhs.is_scalable();
    require!(fits, o.op, ShapeMismatch, "if `lhs` is scalable, `rhs` must be too");
    let wanted = outer_product_type(lhs, rhs);
    require!(result.dims() == wanted.dims(), o.op, ShapeMismatch, "the product is `{wanted}`, not `{result}`");
    o.has_type("acc", result)
}
