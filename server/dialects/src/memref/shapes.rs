//! The sizes of buffers at run time, and what ops demand of them.

use crate::Registry;
use crate::support::accesses;
use crate::support::demands;
use crate::support::shape_rules::{self, from_dynamic_sizes, known, listed};
use analysis::flow::from_every_region;
use analysis::shapes::{Shapes, Sizes};
use ir::Op;
use ops::TypedOp;
use ops::memref::{
    Alloc, Alloca, AllocaScope, AtomicRmw, CollapseShape, Copy, Dim, DistinctObjects, ExpandShape,
    ExtractStridedMetadata, GenericAtomicRmw, Load, Rank, Realloc, ReinterpretCast, Store, Subview, Transpose, View,
};

pub fn register(registry: &mut Registry) {
    let dims = &mut registry.hooks.shapes.dims;
    dims.add([Alloc::NAME, Alloca::NAME], |shapes, op, _| from_dynamic_sizes(shapes, op, Alloc::DYNAMIC_SIZES));
    dims.add(Realloc::NAME, |shapes, op, _| from_dynamic_sizes(shapes, op, Realloc::DYNAMIC_RESULT_SIZE));
    dims.add(View::NAME, |shapes, op, _| from_dynamic_sizes(shapes, op, View::SIZES));
    dims.add(Subview::NAME, shape_rules::of_slice);
    dims.add(CollapseShape::NAME, shape_rules::collapsed);
    dims.add(ExpandShape::NAME, shape_rules::expanded);
    dims.add(DistinctObjects::NAME, distinct_object_dims);
    dims.add_typed(reinterpreted_dims);
    dims.add_typed(transposed_dims);

    let contents = &mut registry.hooks.shapes.contents;
    contents.add(Dim::NAME, shape_rules::dim_of);
    contents.add(Rank::NAME, shape_rules::rank_of);
    contents.add(ExtractStridedMetadata::NAME, extracted_size);

    let checks = &mut registry.hooks.shapes.demands;
    checks.add(Copy::NAME, demands::same_shapes);
    checks.add([ExpandShape::NAME, CollapseShape::NAME], demands::same_count);
    checks.add([Load::NAME, Store::NAME, AtomicRmw::NAME, GenericAtomicRmw::NAME], accesses::indices_within);
    checks.add(Subview::NAME, demands::slice_within);

    registry.hooks.flows.add(AllocaScope::NAME, from_every_region);
}

fn distinct_object_dims(shapes: &Shapes, op: Op, result: usize) -> Option<Sizes> {
    shapes.same_as(*shapes.operands(op).get(result)?)
}

fn reinterpreted_dims(shapes: &Shapes, cast: ReinterpretCast) -> Option<Sizes> {
    known(listed(shapes, cast.op, ReinterpretCast::STATIC_SIZES, ReinterpretCast::SIZES)?)
}

fn transposed_dims(shapes: &Shapes, transpose: Transpose) -> Option<Sizes> {
    let permutation = transpose.permutation(shapes)?.projected_dims()?;
    Some(permutation.into_iter().map(|dim| shapes.dim(transpose.r#in(shapes), dim)).collect())
}

fn extracted_size(shapes: &Shapes, op: Op, result: usize) -> Option<Sizes> {
    let metadata = ExtractStridedMetadata::cast(shapes, op)?;
    let result = *shapes.results(op).get(result)?;

    let dim = metadata.sizes(shapes).iter().position(|&size| size == result)?;
    known([shapes.dim(metadata.source(shapes), dim)?])
}
