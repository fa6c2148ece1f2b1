//! The rules of the ops between tensors and buffers.

use crate::Registry;
use crate::support::rules;
use crate::support::view::View;
use analysis::require;
use analysis::verify::Check;
use ir::counted;
use ops::bufferization::{AllocTensor, Dealloc, MaterializeInDestination, ToBuffer, ToTensor};

pub fn register(registry: &mut Registry) {
    registry.typed_verifier(verify_alloc_tensor);
    registry.verifier(Dealloc::NAME, verify_dealloc);
    registry.typed_verifier(verify_materialize);
    registry.verifier([ToBuffer::NAME, ToTensor::NAME], verify_conversion);
}

fn verify_alloc_tensor(view: View, allocation: AllocTensor) -> Check {
    let ir = view.ir();
    let Some(copied) = allocation.copy(ir) else {
        return rules::dynamic_sizes(view.verifier, view.op, AllocTensor::DYNAMIC_SIZES);
    };
    require!(allocation.dynamic_sizes(ir).is_empty(), view.op, Arity, "a copy takes its sizes from its source");

    let ty = ir.ty(copied);
    require!(ty.may_equal(allocation.result_type(ir)), view.op, TypeMismatch, "a copy of `{ty}` must have that type");
    Ok(())
}

fn verify_dealloc(view: View) -> Check {
    let buffers = view.count(Dealloc::MEMREFS);
    let conditions = view.count(Dealloc::CONDITIONS);
    require!(
        buffers == conditions,
        view.op,
        Arity,
        "found {} for {}",
        counted(conditions, "condition"),
        counted(buffers, "buffer")
    );

    let retained = view.count(Dealloc::RETAINED);
    let has_results = retained == view.count(Dealloc::UPDATED_CONDITIONS);
    require!(has_results, view.op, Arity, "expected a result for each of {}", counted(retained, "retained buffer"));
    Ok(())
}

fn verify_materialize(view: View, materialize: MaterializeInDestination) -> Check {
    let ir = view.ir();
    rules::destinations(view.verifier, view.op, &[materialize.dest(ir)])?;

    let dest = materialize.dest_type(ir);
    require!(dest.is_memref() || !materialize.restrict(ir), view.op, InvalidOp, "only a memref can be `restrict`");

    let is_writable = materialize.writable(ir);
    require!(
        dest.is_memref() == is_writable,
        view.op,
        InvalidOp,
        "a memref must be `writable`, and a tensor cannot be"
    );

    let source = materialize.source_type(ir);
    let fits = source.is_unranked() == dest.is_unranked() && source.has_compatible_shape(dest);
    require!(fits, view.op, ShapeMismatch, "`{source}` and `{dest}` cannot have the same shape");
    Ok(())
}

fn verify_conversion(view: View) -> Check {
    let (from, to) = view.ends();

    // Dialects may bring their own kinds of tensors and buffers.
    if from.shaped().is_none() || to.shaped().is_none() {
        return Ok(());
    }

    require!(from.dims() == to.dims(), view.op, ShapeMismatch, "`{from}` and `{to}` must have the same shape");
    Ok(())
}
