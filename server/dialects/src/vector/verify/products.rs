//! Reductions, scans, contractions and outer products.

use crate::Registry;
use crate::support::view::View;
use crate::vector::dims::{Dim, dims_of, outer_product_type, vector_of, vector_or_scalar};
use analysis::require;
use analysis::verify::{Check, Finding};
use ir::{Attr, Code, Type};
use ods::{Defined, Ir};
use ops::vector::{Contract, MultiReduction, Outerproduct, Reduction, Scan};

pub fn register(registry: &mut Registry) {
    registry.typed_verifier(verify_reduction);
    registry.typed_verifier(verify_multi_reduction);
    registry.verifier(Scan::NAME, verify_scan);
    registry.typed_verifier(verify_contract);
    registry.typed_verifier(verify_outer_product);
    registry.verifier([Reduction::NAME, Scan::NAME, Contract::NAME, Outerproduct::NAME], verify_combining_kind);
}

fn verify_combining_kind(view: View) -> Check {
    let Some(kind) = view.ir().enum_keywords(view.op, Reduction::KIND) else { return Ok(()) };
    let element = view.ir().result_type(view.op).element();

    let fits = match kind.as_str() {
        "add" | "mul" => element.width().is_some(),
        "minnumf" | "maxnumf" | "minimumf" | "maximumf" => element.is_float(),
        _ => element.is_int_or_index(),
    };
    require!(fits, view.op, TypeConstraint, "`{kind}` cannot combine elements of type `{element}`");
    Ok(())
}

fn verify_reduction(view: View, reduction: Reduction) -> Check {
    let vector = reduction.vector_type(view.ir());
    let is_flat = dims_of(vector).len() <= 1;
    require!(is_flat, view.op, ShapeMismatch, "only a vector of rank 0 or 1 can be reduced, not `{vector}`");

    view.same_type(Reduction::DEST, Reduction::ACC)
}

fn verify_multi_reduction(view: View, reduction: MultiReduction) -> Check {
    let source = reduction.source_type(view.ir());
    let reduced = reduction.reduction_dims(view.ir()).unwrap_or_default();

    let numbered = (0..).zip(dims_of(source));
    let kept: Vec<Dim> = numbered.filter(|(index, _)| !reduced.contains(index)).map(|(_, dim)| dim).collect();
    view.has_type(MultiReduction::DEST, vector_or_scalar(&kept, source.element()))
}

fn verify_scan(view: View) -> Check {
    let axis = view.axis(Scan::REDUCTION_DIM, Scan::SOURCE)?;

    let mut kept = view.dims(Scan::SOURCE).to_vec();
    if axis < kept.len() {
        kept.remove(axis);
    }
    view.has_shape(Scan::INITIAL_VALUE, &kept)
}

/// The dim that each iterator of a contraction runs along.
pub fn iteration_space(ir: &Ir, contract: Contract) -> Option<Vec<Dim>> {
    let maps = contract.indexing_maps(ir)?;
    let mut space = vec![None; maps.first()?.as_map()?.dims];

    for (map, ty) in maps.iter().zip([contract.lhs_type(ir), contract.rhs_type(ir)]) {
        for (iterator, dim) in map.as_map()?.projected_dims()?.into_iter().zip(dims_of(ty)) {
            space.get_mut(iterator)?.get_or_insert(dim);
        }
    }

    space.into_iter().collect()
}

/// For each operand of a contraction, the iterator that each of its dims runs along.
fn verify_maps(view: View, contract: Contract, iterator_count: usize) -> Result<Vec<Vec<usize>>, Finding> {
    let maps = contract.indexing_maps(view.ir()).unwrap_or_default();
    let operand_types = view.ir().operand_types(view.op);
    view.has_length(Contract::INDEXING_MAPS, maps, operand_types.len())?;

    let mut all = Vec::new();
    for (map, ty) in maps.iter().filter_map(Attr::as_map).zip(operand_types) {
        let rank = ty.rank().unwrap_or(0);
        let has_form = map.symbols == 0 && map.dims == iterator_count && map.results.len() == rank;

        match map.projected_dims() {
            Some(iterators) if has_form => all.push(iterators),
            _ => {
                let wanted = format!("pick {rank} different dims out of {iterator_count}");
                let message = format!("the map of `{ty}` must {wanted}, but is `{map}`");
                return Err(Finding::new(view.op, Code::ShapeMismatch, message));
            }
        }
    }
    Ok(all)
}

fn verify_contract(view: View, contract: Contract) -> Check {
    let ir = view.ir();
    let lhs = contract.lhs_type(ir);
    let has_sign = lhs.element().is_int() && !lhs.element().is_signless_int();
    require!(!has_sign, view.op, TypeConstraint, "integers must be signless, unlike those of `{lhs}`");

    let iterator_types = contract.iterator_types(ir).unwrap_or_default();
    let iterators = verify_maps(view, contract, iterator_types.len())?;
    let [of_lhs, of_rhs, of_result] = &iterators[..] else { return Ok(()) };

    let mut contracted = 0;
    for (lhs_dim, &iterator) in of_lhs.iter().enumerate() {
        let Some(rhs_dim) = of_rhs.iter().position(|&other| other == iterator) else { continue };
        view.has_dim(Contract::RHS, rhs_dim, view.dim(Contract::LHS, lhs_dim))?;

        if iterator_types[iterator].as_enum() == Some("reduction") {
            contracted += 1;
        }
    }
    require!(contracted > 0, view.op, InvalidOp, "`lhs` and `rhs` must share a `reduction` iterator");

    let result = contract.result_type(ir);
    let contracts_all = of_lhs.len() == contracted && of_rhs.len() == contracted;
    let wanted = if contracts_all { result.element() } else { contracted_type(view, contract, of_result)? };
    require!(result.may_equal(wanted), view.op, ShapeMismatch, "the contraction gives `{wanted}`, not `{result}`");

    view.has_type(Contract::ACC, wanted)
}

/// The vector whose dims run along `iterators`. Which of them are scalable is taken from the result.
fn contracted_type(view: View, contract: Contract, iterators: &[usize]) -> Result<Type, Finding> {
    let Some(space) = iteration_space(view.ir(), contract) else {
        return Err(Finding::new(view.op, Code::InvalidOp, "each iterator must run along a dim of `lhs` or `rhs`"));
    };

    let result = contract.result_type(view.ir());
    let resized = |(&iterator, own): (&usize, Dim)| Dim { size: space[iterator].size, ..own };
    let dims: Vec<Dim> = iterators.iter().zip(dims_of(result)).map(resized).collect();
    Ok(vector_of(&dims, result.element()))
}

fn verify_outer_product(view: View, product: Outerproduct) -> Check {
    let ir = view.ir();
    let lhs = product.lhs_type(ir);
    let rhs = product.rhs_type(ir);
    let result = product.result_type(ir);

    let are_flat = lhs.rank() == Some(1) && rhs.rank().is_none_or(|rank| rank == 1);
    require!(are_flat, view.op, ShapeMismatch, "an outer product takes vectors of rank 1, not `{lhs}` and `{rhs}`");

    let only_lhs_scales = lhs.is_scalable() && rhs.is_vector() && !rhs.is_scalable();
    require!(!only_lhs_scales, view.op, ShapeMismatch, "if `lhs` is scalable, `rhs` must be too");

    let wanted = outer_product_type(lhs, rhs);
    require!(result.dims() == wanted.dims(), view.op, ShapeMismatch, "the product is `{wanted}`, not `{result}`");

    view.has_type(Outerproduct::ACC, result)
}
