//! Conversions between a tensor and a buffer that undo each other.

use crate::Registry;
use crate::support::rewriting::ensure;
use analysis::fold::{Fold, Folder};
use ops::TypedOp;
use ops::bufferization::{ToBuffer, ToTensor};

pub fn register(registry: &mut Registry) {
    let folds = &mut registry.hooks.folders.ops;

    folds.add_typed(fold_buffer_of_tensor);
    folds.add_typed(fold_tensor_of_buffer);
}

/// `to_buffer(to_tensor m)` → `m`
fn fold_buffer_of_tensor(folder: &Folder, to_buffer: ToBuffer) -> Option<Fold> {
    let to_tensor = ToTensor::defining(folder, to_buffer.tensor(folder))?;
    Some(Fold::value(to_tensor.buffer(folder), "the tensor comes from this buffer"))
}

/// `to_tensor(to_buffer t)` → `t`
fn fold_tensor_of_buffer(folder: &Folder, to_tensor: ToTensor) -> Option<Fold> {
    let to_buffer = ToBuffer::defining(folder, to_tensor.buffer(folder))?;

    // Any op between the two might write to the buffer.
    ensure(folder.next(to_buffer.op) == Some(to_tensor.op))?;
    Some(Fold::value(to_buffer.tensor(folder), "the buffer comes from this tensor"))
}
