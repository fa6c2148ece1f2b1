//! Reductions over one element, and contractions that start from zero.

use super::extract_at;
use crate::support::rewriting::{ensure, kept_attrs, sides};
use crate::vector::combining::AnyReduction;
use crate::vector::dims::{Dim, dims_of};
use analysis::fold::{Folder, uniform};
use ir::{Op, Type, Value};
use ods::Defined;
use ops::vector::{Contract, Mask, MultiReduction, Reduction, ShapeCast};
use ops::{TypedOp, arith};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add([Reduction::NAME, MultiReduction::NAME], "Combine the one element directly", reduce_one_element);
    patterns.add_typed("Combine the one element directly", reduce_one_masked_element);
    patterns.add([arith::Addi::NAME, arith::Addf::NAME], "Start the contraction from the other term", add_to_contract);
}

/// `reduction <add>, v : vector<1xT>, acc` → `extract v[0] + acc`
fn reduce_one_element(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let reduction = AnyReduction::of(rewriter, op)?;

    let combined = combine_directly(rewriter, op, &reduction)?;
    rewriter.replace(op, &[combined]);
    Some(())
}

/// `mask m { reduction <add>, v : vector<1xT>, acc }` → `select m[0], v[0] + acc, acc`
fn reduce_one_masked_element(rewriter: &mut Rewriter, masking: Mask) -> Option<()> {
    let op = rewriter.first_op(rewriter.entry(masking.mask_region(rewriter))?)?;
    let reduction = AnyReduction::of(rewriter, op)?;
    ensure(masking.passthru(rewriter).is_none())?;

    // Without an accumulator, a lane that is masked off gives the neutral element.
    let accumulator = reduction.accumulator?;
    let combined = combine_directly(rewriter, op, &reduction)?;

    let ty = rewriter.ty(combined);
    let mask = masking.mask(rewriter);
    let mask = drop_unit_dims(rewriter, mask, ty.with_element(Type::i1()));
    rewriter.replace_with(masking.op, arith::Select::build(mask, combined, accumulator, ty));
    Some(())
}

/// Computes what the reduction gives, if it reduces only dims of size one.
fn combine_directly(rewriter: &mut Rewriter, op: Op, reduction: &AnyReduction) -> Option<Value> {
    let dims = dims_of(rewriter.ty(reduction.source));
    ensure(dims.iter().zip(&reduction.is_reduced).all(|(&dim, &is_reduced)| !is_reduced || dim == Dim::UNIT))?;

    let ty = rewriter.result_type(op);
    let element = drop_unit_dims(rewriter, reduction.source, ty);
    let Some(accumulator) = reduction.accumulator else { return Some(element) };

    // The operands come in the order that MLIR gives them.
    let operands = if rewriter.is(op, Reduction::NAME) { [element, accumulator] } else { [accumulator, element] };
    let flags = if ty.element().is_float() { kept_attrs(rewriter, op, &[Reduction::FASTMATH]) } else { Vec::new() };
    Some(rewriter.value(reduction.combiner, &operands, ty, &flags))
}

/// `ty` is a vector with fewer unit dims, or the one element.
fn drop_unit_dims(rewriter: &mut Rewriter, vector: Value, ty: Type) -> Value {
    if ty.is_vector() {
        return rewriter.insert_value(ShapeCast::build(vector, ty));
    }

    let origin = vec![0; dims_of(rewriter.ty(vector)).len()];
    extract_at(rewriter, vector, &origin, ty)
}

/// `contract(a, b, 0) + c` → `contract(a, b, c)`
fn add_to_contract(rewriter: &mut Rewriter, add: Op) -> Option<()> {
    let (lhs, rhs) = sides(rewriter, add);
    let (contract, term) = [(lhs, rhs), (rhs, lhs)]
        .into_iter()
        .find_map(|(product, term)| Some((sum_from_zero(&rewriter.folder(), product)?, term)))?;

    let mut merged = rewriter.state(contract.op);
    merged.operands[rewriter.operand_range(contract.op, Contract::ACC).start] = term;
    rewriter.replace_with(add, merged);
    Some(())
}

/// The contraction that gives the value, if it adds its products to zero.
fn sum_from_zero(folder: &Folder, value: Value) -> Option<Contract> {
    let contract = Contract::defining(folder, value)?;
    ensure(contract.kind(folder)? == "add")?;

    ensure(folder.constant(contract.acc(folder))? == uniform(folder.ty(value), 0)?)?;
    Some(contract)
}
