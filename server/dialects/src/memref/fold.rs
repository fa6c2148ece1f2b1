//! Views that are their source, and loads from constant globals.

use crate::support::index_list::Mixed;
use crate::support::rewriting::*;
use crate::support::slice::Slice;

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.evaluators.add("memref.load", |f, op| {
        load_of_global(f, op, || f.group(op, "indices").iter().map(|&index| f.index(index)).collect())
    });
    let ops = &mut folders.ops;
    ops.add("memref.cast memref.memory_space_cast", same_type);
    ops.add("memref.assume_alignment", |f, op| {
        let earlier = f.defined_by(f.operand(op, 0), f.name(op))?;
        (f.attr(earlier, "alignment") == f.attr(op, "alignment"))
            .then(|| Fold::value(f.operand(op, 0), "this is assumed already"))
    });
    ops.add("memref.subview", subview);
    ops.add("memref.reinterpret_cast", |f, op| {
        let (ty, slice) = (f.result_type(op), Slice::of(f, op)?);
        same_type(f, op).filter(|_| is_static(ty) && slice.offsets[0].is(f, 0))
    });
    ops.add("memref.transpose", |f, op| {
        same_type(f, op)
            .filter(|_| f.attr(op, "permutation").and_then(Attr::as_map).is_some_and(AffineMap::is_identity))
    });
    ops.add("memref.view", |f, op| {
        same_type(f, op).filter(|_| f.result_type(op).has_static_shape() && f.index(f.operand(op, 1)) == Some(0))
    });
}

/// Whether the type tells where each element lies.
fn is_static(ty: Type) -> bool {
    ty.has_static_shape()
        && ty.strides_and_offset().is_some_and(|(strides, offset)| offset != DYNAMIC && !strides.contains(&DYNAMIC))
}

fn subview(f: &Folder, op: Op) -> Option<Fold> {
    let (source, slice) = (f.operand(op, 0), Slice::of(f, op)?);
    let repeats = |earlier: Slice| slice.starts_densely(f) && Mixed::same(f, &earlier.sizes, &slice.sizes);
    let is_whole = is_static(f.ty(source))
        || f.defined_by(source, "memref.subview").and_then(|earlier| Slice::of(f, earlier)).is_some_and(repeats);
    is_whole.then(|| Fold::value(source, "the view is the whole buffer"))
}

/// For a load whose first operand is the buffer.
pub fn load_of_global(f: &Folder, op: Op, indices: impl FnOnce() -> Option<Vec<i64>>) -> Option<Fold> {
    let getter = f.defined_by(f.operand(op, 0), "memref.get_global")?;
    let global = f.symbols.resolve(f, getter, f.attr(getter, "name")?.as_symbol()?)?;
    let dense = f.attr(global, "constant").and(f.attr(global, "initial_value"))?.as_dense()?;
    let element =
        dense.splat_value().or_else(|| dense.get(crate::tensor::fold::position(dense.ty().dims()?, &indices()?)?))?;
    Some(Fold::constant(Attr::constant(f.result_type(op), element), "the global is constant"))
}
