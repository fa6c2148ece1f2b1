//! The ops that make masks, and `vector.mask`.

use super::products::iteration_space;
use crate::Registry;
use crate::support::view::View;
use crate::vector::dims::{Dim, dims_of, vector_of};
use crate::vector::transfer::{TRANSFERS, Transfer, mask_type};
use analysis::require;
use analysis::verify::Check;
use ir::{Op, Traits, Type};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::vector::{
    ConstantMask, Contract, CreateMask, Gather, Mask, MultiReduction, Outerproduct, Reduction, TransferRead, Yield,
};

/// The ops whose mask has the shape of one of their parts.
const MASKED_PARTS: [(&str, &str); 4] = [
    (Reduction::NAME, Reduction::VECTOR),
    (MultiReduction::NAME, MultiReduction::SOURCE),
    (Outerproduct::NAME, Outerproduct::RESULT),
    (Gather::NAME, Gather::INDICES),
];

const TAKE_PASSTHRU: [&str; 2] = [Gather::NAME, TransferRead::NAME];

pub fn register(registry: &mut Registry) {
    registry.typed_verifier(verify_constant_mask);
    registry.typed_verifier(verify_create_mask);
    registry.typed_verifier(verify_mask);
}

/// A mask without dims has one bound all the same.
fn bounded_dims(mask: Type) -> Vec<Dim> {
    let dims = dims_of(mask);
    if dims.is_empty() { vec![Dim::UNIT] } else { dims }
}

fn verify_constant_mask(view: View, mask: ConstantMask) -> Check {
    let bounds = mask.mask_dim_sizes(view.ir()).unwrap_or_default();
    let dims = bounded_dims(mask.result_type(view.ir()));
    view.has_length(ConstantMask::MASK_DIM_SIZES, bounds, dims.len())?;

    for (&bound, Dim { size, is_scalable }) in bounds.iter().zip(dims) {
        require!((0..=size).contains(&bound), view.op, ShapeMismatch, "the mask sets {bound} of {size} elements");

        let is_partial = bound != 0 && bound != size;
        require!(!(is_scalable && is_partial), view.op, ShapeMismatch, "a mask sets none or all of a scalable dim");
    }

    let zeros_agree = !bounds.contains(&0) || bounds.iter().all(|&bound| bound == 0);
    require!(zeros_agree, view.op, InvalidAttribute, "if one size is 0, all must be");
    Ok(())
}

fn verify_create_mask(view: View, mask: CreateMask) -> Check {
    let dims = bounded_dims(mask.result_type(view.ir()));
    view.has_length(CreateMask::OPERANDS, mask.operands(view.ir()), dims.len())
}

fn verify_mask(view: View, mask: Mask) -> Check {
    let ir = view.ir();
    let Some(body) = ir.entry(mask.mask_region(ir)) else { return Ok(()) };
    require!(ir.ops(body).nth(2).is_none(), view.op, Region, "`vector.mask` masks one op only");

    let Some(terminator) = ir.last_op(body).and_then(|last| Yield::cast(ir, last)) else { return Ok(()) };
    let masked = ir.previous(terminator.op);
    if masked.is_some_and(|masked| ir.has(masked, Traits::UNKNOWN_OR_FOREIGN)) {
        return Ok(());
    }

    let yielded = terminator.operands(ir);
    view.types_agree("the results", &view.types(Mask::RESULTS), &ir.types(yielded), Type::may_equal)?;

    let Some(masked) = masked else { return Ok(()) };
    let name = ir.name(masked);
    require!(ir.has_trait(masked, "MaskableOpInterface"), view.op, InvalidOp, "`{name}` cannot be masked");
    require!(ir.results(masked) == yielded, view.op, Signature, "the region must yield the masked op's results");

    if mask.passthru(ir).is_some() {
        require!(TAKE_PASSTHRU.contains(&name), view.op, InvalidOp, "`{name}` takes no value to pass through");
        view.same_type(Mask::RESULTS, Mask::PASSTHRU)?;
    }

    match expected_mask(ir, masked) {
        Some(wanted) => view.has_type(Mask::MASK, wanted),
        None => Ok(()),
    }
}

/// The mask that an op calls for, if we know it.
fn expected_mask(ir: &Ir, op: Op) -> Option<Type> {
    if TRANSFERS.contains(&ir.name(op)) {
        let transfer = Transfer::of(ir, op)?;
        return Some(mask_type(transfer.vector, &transfer.map));
    }

    if let Some(contract) = Contract::cast(ir, op) {
        return Some(vector_of(&iteration_space(ir, contract)?, Type::i1()));
    }

    let (_, part) = MASKED_PARTS.iter().find(|(name, _)| ir.is(op, name))?;
    Some(vector_of(&dims_of(ir.named_type(op, part)?), Type::i1()))
}
