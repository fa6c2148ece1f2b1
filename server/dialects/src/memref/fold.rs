//! Views that are their source, and loads from constant globals.

use crate::Registry;
use crate::support::index_list::Mixed;
use crate::support::rewriting::{ensure, same_type};
use crate::support::slice::Slice;
use crate::tensor::dims::checked_offset;
use analysis::fold::{Fold, Folder};
use ir::{Attr, DYNAMIC, Op, Type};
use ods::Defined;
use ops::TypedOp;
use ops::memref::{
    AssumeAlignment, Cast, GetGlobal, Global, Load, MemorySpaceCast, ReinterpretCast, Subview, Transpose, View,
};

pub fn register(registry: &mut Registry) {
    let folds = &mut registry.hooks.folders.ops;
    folds.add([Cast::NAME, MemorySpaceCast::NAME], same_type);
    folds.add_typed(fold_repeated_alignment);
    folds.add_typed(fold_whole_subview);
    folds.add_typed(fold_reinterpret_as_own_type);
    folds.add_typed(fold_identity_transpose);
    folds.add_typed(fold_view_as_own_type);

    registry.hooks.folders.evaluators.add_typed(evaluate_load);
}

/// Whether the type tells where each element lies.
fn is_fully_static(ty: Type) -> bool {
    let Some((strides, offset)) = ty.strides_and_offset() else { return false };
    ty.has_static_shape() && offset != DYNAMIC && !strides.contains(&DYNAMIC)
}

/// `assume_alignment(assume_alignment m, 16), 16` → `assume_alignment m, 16`
fn fold_repeated_alignment(folder: &Folder, assume: AssumeAlignment) -> Option<Fold> {
    let earlier = AssumeAlignment::defining(folder, assume.memref(folder))?;

    ensure(earlier.alignment(folder) == assume.alignment(folder))?;
    Some(Fold::value(earlier.result(folder), "this is assumed already"))
}

/// `subview m` → `m`, if the type stays and is static, or if it takes all of another subview
fn fold_whole_subview(folder: &Folder, subview: Subview) -> Option<Fold> {
    let source = subview.source(folder);

    if !is_fully_static(folder.ty(source)) {
        let slice = Slice::of(folder, subview.op)?;
        let earlier = Slice::of(folder, Subview::defining(folder, source)?.op)?;
        ensure(slice.starts_densely(folder) && Mixed::same(folder, &earlier.sizes, &slice.sizes))?;
    }
    Some(Fold::value(source, "the view is the whole buffer"))
}

/// `reinterpret_cast m to offset: [0], …` → `m`, if the type stays and is static
fn fold_reinterpret_as_own_type(folder: &Folder, cast: ReinterpretCast) -> Option<Fold> {
    let offset = *Slice::of(folder, cast.op)?.offsets.first()?;

    ensure(is_fully_static(cast.result_type(folder)) && offset.is(folder, 0))?;
    same_type(folder, cast.op)
}

/// `transpose m (i, j) -> (i, j)` → `m`
fn fold_identity_transpose(folder: &Folder, transpose: Transpose) -> Option<Fold> {
    ensure(transpose.permutation(folder)?.is_identity())?;
    same_type(folder, transpose.op)
}

/// `view m[0][] : memref<8xi8> to memref<8xi8>` → `m`
fn fold_view_as_own_type(folder: &Folder, view: View) -> Option<Fold> {
    ensure(view.result_type(folder).has_static_shape() && folder.index(view.byte_shift(folder))? == 0)?;
    same_type(folder, view.op)
}

/// `load (get_global @table)[1]` → that element of the constant global
fn evaluate_load(folder: &Folder, load: Load) -> Option<Fold> {
    load_of_global(folder, load.op, || load.indices(folder).iter().map(|&index| folder.index(index)).collect())
}

/// For a load of any dialect. A splat needs no `indices`.
pub fn load_of_global(folder: &Folder, op: Op, indices: impl FnOnce() -> Option<Vec<i64>>) -> Option<Fold> {
    let getter = GetGlobal::defining(folder, folder.named(op, Load::MEMREF)?)?;
    let symbol = folder.symbols.resolve(folder, getter.op, getter.name(folder)?.as_symbol()?)?;
    let global = Global::cast(folder, symbol)?;
    ensure(global.constant(folder))?;

    let contents = global.initial_value(folder)?.as_dense()?;
    let element = match contents.splat_value() {
        Some(element) => element,
        None => contents.get(checked_offset(contents.ty().dims()?, &indices()?)?)?,
    };
    Some(Fold::constant(Attr::constant(folder.result_type(op), element), "the global is constant"))
}
