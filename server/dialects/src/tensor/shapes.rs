//! The sizes of tensors at run time, the numbers that small ones hold, and what ops demand of sizes.

use crate::Registry;
use crate::support::accesses;
use crate::support::demands;
use crate::support::shape_rules::{self, from_dynamic_sizes, known, listed};
use analysis::shapes::{Shapes, Sizes};
use analysis::verify::Check;
use ops::tensor::{
    Bitcast, Cast, CollapseShape, Concat, Dim, Empty, ExpandShape, Extract, ExtractSlice, FromElements, Generate,
    Insert, InsertSlice, Pad, ParallelInsertSlice, Rank, Reshape, Scatter, Splat,
};

pub fn register(registry: &mut Registry) {
    let dims = &mut registry.hooks.shapes.dims;
    dims.add([Empty::NAME, Splat::NAME], |shapes, op, _| from_dynamic_sizes(shapes, op, Empty::DYNAMIC_SIZES));
    dims.add(Generate::NAME, |shapes, op, _| from_dynamic_sizes(shapes, op, Generate::DYNAMIC_EXTENTS));
    dims.add([Cast::NAME, Bitcast::NAME], shape_rules::like_first_operand);
    dims.add(ExtractSlice::NAME, shape_rules::of_slice);
    dims.add(CollapseShape::NAME, shape_rules::collapsed);
    dims.add(ExpandShape::NAME, shape_rules::expanded);
    dims.add_typed(scatter_dims);
    dims.add_typed(pad_dims);
    dims.add_typed(concat_dims);
    dims.add_typed(reshape_dims);

    let contents = &mut registry.hooks.shapes.contents;
    contents.add(Dim::NAME, shape_rules::dim_of);
    contents.add(Rank::NAME, shape_rules::rank_of);
    contents.add(Cast::NAME, shape_rules::same_contents);
    contents.add(FromElements::NAME, shape_rules::from_elements);
    contents.add(Concat::NAME, shape_rules::joined_contents);
    contents.add_typed(extracted_number);

    let checks = &mut registry.hooks.shapes.demands;
    checks.add(Cast::NAME, demands::same_shapes);
    checks.add_typed(inputs_agree_off_the_axis);
    checks.add(ExpandShape::NAME, demands::output_shape_fits_type);
    checks.add([Reshape::NAME, ExpandShape::NAME, CollapseShape::NAME], demands::same_count);
    checks.add([Extract::NAME, Insert::NAME], accesses::indices_within);
    checks.add([ExtractSlice::NAME, InsertSlice::NAME, ParallelInsertSlice::NAME], demands::slice_within);
}

fn scatter_dims(shapes: &Shapes, scatter: Scatter) -> Option<Sizes> {
    shapes.same_as(scatter.dest(shapes))
}

fn pad_dims(shapes: &Shapes, pad: Pad) -> Option<Sizes> {
    let low = listed(shapes, pad.op, Pad::STATIC_LOW, Pad::LOW)?;
    let high = listed(shapes, pad.op, Pad::STATIC_HIGH, Pad::HIGH)?;
    let sizes = shapes.dims(pad.source(shapes))?;

    Some(sizes.iter().zip(low).zip(high).map(|((size, low), high)| size.plus(&low)?.plus(&high)).collect())
}

fn concat_dims(shapes: &Shapes, concat: Concat) -> Option<Sizes> {
    let axis = concat.dim(shapes)?.try_into().ok()?;
    shape_rules::concatenated(shapes, concat.inputs(shapes), axis)
}

fn reshape_dims(shapes: &Shapes, reshape: Reshape) -> Option<Sizes> {
    known(shapes.contents(reshape.shape(shapes))?.iter().cloned())
}

fn extracted_number(shapes: &Shapes, extract: Extract) -> Option<Sizes> {
    let &[index] = extract.indices(shapes) else { return None };
    let list = shapes.contents(extract.tensor(shapes))?;

    let index = usize::try_from(shapes.index(index).as_constant()?).ok()?;
    known([list.get(index)?.clone()])
}

fn inputs_agree_off_the_axis(shapes: &Shapes, concat: Concat) -> Check {
    let axis = concat.dim(shapes);
    demands::agree_in(shapes, concat.op, concat.inputs(shapes), |dim| Some(dim as i64) != axis)
}
