//! The ops that move vectors to and from memory.

use crate::Registry;
use crate::support::view::View;
use crate::vector::transfer::{TRANSFERS, mask_type, transferred_type};
use analysis::require;
use analysis::verify::{Anchor, Check};
use ir::{AffineMap, Attr, Type, counted};
use ops::vector::{
    Compressstore, Expandload, Gather, Load, Maskedload, Maskedstore, Scatter, Store, TransferRead, TypeCast,
};

pub fn register(registry: &mut Registry) {
    registry.verifier(Load::NAME, |view| verify_contiguous(view, Load::RESULT));
    registry.verifier(Store::NAME, |view| verify_contiguous(view, Store::VALUE_TO_STORE));
    registry.verifier(Maskedload::NAME, |view| verify_masked(view, Maskedload::RESULT));
    registry.verifier(Maskedstore::NAME, |view| verify_masked(view, Maskedstore::VALUE_TO_STORE));
    registry.verifier(Expandload::NAME, |view| verify_compressed(view, Expandload::RESULT));
    registry.verifier(Compressstore::NAME, |view| verify_compressed(view, Compressstore::VALUE_TO_STORE));
    registry.verifier(Gather::NAME, |view| verify_scattered(view, Gather::RESULT));
    registry.verifier(Scatter::NAME, |view| verify_scattered(view, Scatter::VALUE_TO_STORE));
    registry.verifier(TRANSFERS, verify_transfer);
    registry.typed_verifier(verify_type_cast);
}

/// The operands `indices` are one for each dim of the base.
fn verify_base(view: View, indices: &'static str) -> Check {
    let base = view.ty(Load::BASE);
    let is_ranked = base.rank().is_some() && !base.is_vector();
    require!(is_ranked, view.op, TypeConstraint, "`base` must be a ranked memref or tensor, not `{base}`");

    view.has_length(indices, &view.types(indices), view.dims(Load::BASE).len())
}

/// Here and below, `moved` names the vector that is loaded or stored.
fn verify_contiguous(view: View, moved: &'static str) -> Check {
    let base = view.ty(Load::BASE);
    let vector = view.ty(moved);

    let is_single = !vector.is_scalable() && vector.element_count() == Some(1);
    let has_unit_stride = match base.strides_and_offset() {
        Some((strides, _)) => strides.last().is_none_or(|&last| last == 1),
        None => !base.is_exact(),
    };
    require!(is_single || has_unit_stride, view.op, TypeConstraint, "the last dim of `{base}` must have a stride of 1");

    if base.element().is_vector() {
        view.has_type(moved, base.element())?;
    } else {
        view.same_element(Load::BASE, moved)?;
        require!(vector.rank() <= base.rank(), view.op, ShapeMismatch, "`{vector}` has more dims than `{base}`");
    }

    verify_base(view, Load::INDICES)
}

fn verify_masked(view: View, moved: &'static str) -> Check {
    verify_base(view, Maskedload::INDICES)?;
    verify_lanes(view, moved)?;
    view.same_shape(moved, Maskedload::MASK)
}

fn verify_compressed(view: View, moved: &'static str) -> Check {
    verify_base(view, Expandload::INDICES)?;
    verify_lanes(view, moved)?;
    view.has_dim(Expandload::MASK, 0, view.dim(moved, 0))
}

fn verify_scattered(view: View, moved: &'static str) -> Check {
    verify_base(view, Gather::OFFSETS)?;
    verify_lanes(view, moved)?;
    view.same_shape(moved, Gather::MASK)?;
    view.same_shape(moved, Gather::INDICES)
}

/// Each lane is an element of the base, or of the vector that a load passes through.
fn verify_lanes(view: View, moved: &'static str) -> Check {
    view.same_element(Maskedload::BASE, moved)?;
    view.same_type(moved, Maskedload::PASS_THRU)
}

fn verify_transfer(view: View) -> Check {
    let ir = view.ir();
    verify_base(view, TransferRead::INDICES)?;

    let Some(vector) = transferred_type(ir, view.op) else { return Ok(()) };
    let Some(map) = ir.attr(view.op, TransferRead::PERMUTATION_MAP).and_then(Attr::as_map) else { return Ok(()) };
    let element = view.ty(TransferRead::BASE).element();

    if let (Some(row), Some(unit @ 1..)) = (row_bits(vector), row_bits(element)) {
        require!(row % unit == 0, view.op, TypeMismatch, "a row of `{vector}` must be a whole number of `{element}`");
    }

    let vector_rank = vector.rank().unwrap_or(0);
    let element_rank = element.rank().unwrap_or(0);
    let fits = vector_rank >= element_rank;
    require!(fits, view.op, ShapeMismatch, "`{vector}` has fewer dims than the element `{element}`");

    let moved_rank = vector_rank - element_rank;
    verify_permutation(view, map, moved_rank)?;
    view.has_length(TransferRead::IN_BOUNDS, &view.ints(TransferRead::IN_BOUNDS), moved_rank)?;

    let masks_vectors = view.count(TransferRead::MASK) > 0 && element.is_vector();
    require!(!masks_vectors, view.op, InvalidOp, "a transfer of vector elements cannot have a mask");

    view.has_type(TransferRead::MASK, mask_type(vector, map))?;
    view.has_type(TransferRead::PADDING, element)
}

/// The bits in the last dim of a vector, or in a scalar.
fn row_bits(ty: Type) -> Option<i128> {
    let length = ty.dims().unwrap_or_default().last().copied().unwrap_or(1);
    Some(i128::from(ty.element().width()?) * i128::from(length))
}

fn verify_permutation(view: View, map: &AffineMap, moved_rank: usize) -> Check {
    let anchor = Anchor::Attr(TransferRead::PERMUTATION_MAP);
    let base_rank = view.dims(TransferRead::BASE).len();
    require!(
        map.symbols == 0 && map.dims == base_rank && map.results.len() == moved_rank,
        view.op => anchor,
        ShapeMismatch,
        "the map must go from {} to {moved_rank}, without symbols, but is `{map}`",
        counted(base_rank, "dim")
    );

    // A 0 broadcasts, which only a read can do.
    let may_broadcast = view.name() == TransferRead::NAME;
    let or_zero = if may_broadcast { ", or 0" } else { "" };

    for (index, result) in map.results.iter().enumerate() {
        let is_new_dim = result.as_dim().is_some() && !map.results[..index].contains(result);
        let fits = is_new_dim || may_broadcast && result.as_constant() == Some(0);
        require!(fits, view.op => anchor, InvalidAttribute, "each result of the map must be a different dim{or_zero}");
    }
    Ok(())
}

fn verify_type_cast(view: View, cast: TypeCast) -> Check {
    let source = cast.memref_type(view.ir());
    let result = cast.result_type(view.ir());

    for ty in [source, result] {
        let is_identity = ty.strides_and_offset() == ty.dims().map(|dims| (Type::contiguous_strides(dims), 0));
        require!(is_identity || !ty.is_exact(), view.op, TypeConstraint, "`{ty}` must have the identity layout");
    }

    let all_dims = |ty: Type| [ty.dims(), ty.element().dims()].map(Option::unwrap_or_default).concat();
    let hold_the_same = all_dims(source) == all_dims(result)
        && source.element().element() == result.element().element()
        && source.memory_space() == result.memory_space();
    require!(
        hold_the_same || !source.is_exact(),
        view.op,
        TypeMismatch,
        "`{source}` and `{result}` must have the same scalars, memory space and dims in all"
    );
    Ok(())
}
