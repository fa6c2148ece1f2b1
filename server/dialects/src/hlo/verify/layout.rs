//! Ops that move elements without computing on them.

use super::*;

pub const RULES: &[(&str, Rule)] = &[
    (
        "broadcast broadcast_in_dim dynamic_broadcast_in_dim reshape dynamic_reshape transpose slice dynamic_slice real_dynamic_slice
         dynamic_update_slice pad dynamic_pad set_dimension_size top_k",
        |h| h.keeps_element(),
    ),
    ("broadcast", |h| h.sized_list("broadcast_sizes", h.list("broadcast_sizes").map_or(0, |sizes| sizes.len()), 0).map(drop)),
    ("broadcast_in_dim dynamic_broadcast_in_dim", broadcast_in_dim),
    ("reshape dynamic_reshape", reshape),
    ("transpose", |h| h.dims_below("`permutation`", &h.sized_list("permutation", rank(h), 0)?, rank(h))),
    ("reverse", |h| h.dims_below("`dimensions`", &h.list("dimensions").unwrap_or_default(), rank(h))),
    ("iota dynamic_iota", |h| h.axis("iota_dimension", h.output()).map(drop)),
    ("concatenate", concatenate),
    ("slice", slice),
    ("real_dynamic_slice", |h| ["start_indices", "limit_indices", "strides"].iter().try_for_each(|name| h.sized_list(name, rank(h), i64::MIN).map(drop))),
    ("dynamic_slice", |h| window_inside(h, &h.sized_list("slice_sizes", rank(h), 0)?)),
    ("dynamic_update_slice", update_slice),
    ("pad dynamic_pad", pad),
    ("get_dimension_size", |h| h.axis("dimension", h.input(0)).and_then(|_| h.fit(h.output(), scalar(Type::int(32)), "the result"))),
    ("set_dimension_size", set_size),
    ("top_k", top_k),
];

fn rank(h: &Hlo) -> usize {
    dims(h.input(0)).len()
}

fn broadcast_in_dim(h: &Hlo) -> Check {
    let (input, output, places) = (h.input(0), h.output(), h.sized_list("broadcast_dimensions", rank(h), 0)?);
    h.dims_below("`broadcast_dimensions`", &places, dims(output).len())?;
    let sizes = h.list("output_dimensions").unwrap_or_else(|| dims(output).to_vec());
    for (&own, place) in dims(input).iter().zip(places) {
        for target in [size(output, place), sizes.get(place as usize).copied().unwrap_or(DYNAMIC)] {
            require!(
                own == 1 || compatible_dim(own, target),
                h.op,
                ShapeMismatch,
                "a dim of size {own} cannot be broadcast to size {target}"
            );
        }
    }
    let hints =
        ["known_expanding_dimensions", "known_nonexpanding_dimensions"].map(|name| h.list(name).unwrap_or_default());
    h.dims_below("the list of known dims", &hints.concat(), rank(h))?;
    has_stated_shape(h, "output_dimensions")
}

/// Without an operand `shape`, a dim of StableHLO's result can only be dynamic if it is bounded.
fn has_stated_shape(h: &Hlo, shape: &str) -> Check {
    let (output, is_exempt) = (h.output(), h.v.named(h.op, shape).is_some() || h.v.kind(h.op).dialect() == "mhlo");
    require!(
        is_exempt || output.has_static_shape() || output.layout().is_some(),
        h.op,
        TypeConstraint,
        "the result needs a static shape, but is `{output}`"
    );
    Ok(())
}

fn reshape(h: &Hlo) -> Check {
    let wanted = h
        .list("output_shape")
        .filter(|sizes| sizes.iter().all(|&size| size >= 0))
        .map(|sizes| h.output().with_dims(&sizes));
    let counts = h.input(0).element_count().zip(wanted.unwrap_or(h.output()).element_count());
    if let Some((before, after)) = counts {
        require!(
            before == after,
            h.op,
            ShapeMismatch,
            "`{}` has {before} elements, but the new shape has {after}",
            h.input(0)
        );
    }
    has_stated_shape(h, "output_shape")
}

fn concatenate(h: &Hlo) -> Check {
    let inputs = h.group("inputs");
    require!(!inputs.is_empty(), h.op, Arity, "there is nothing to concatenate");
    let axis = h.axis("dimension", inputs[0])?;
    let across = |&ty: &Type| {
        ty.with_dims(
            &dims(ty).iter().zip(0..).map(|(&size, dim)| if dim == axis { DYNAMIC } else { size }).collect::<Vec<_>>(),
        )
    };
    h.same_shapes(&inputs.iter().map(across).collect::<Vec<_>>())?;
    h.same_elements(&[inputs, h.outputs()].concat())
}

fn slice(h: &Hlo) -> Check {
    let (starts, limits) = (h.sized_list("start_indices", rank(h), 0)?, h.sized_list("limit_indices", rank(h), 0)?);
    h.sized_list("strides", rank(h), 1)?;
    for (dim, (start, limit)) in starts.iter().zip(&limits).enumerate() {
        require!(start <= limit, h.op, ShapeMismatch, "in dim {dim} the start {start} lies after the limit {limit}");
    }
    h.within(&limits, h.input(0))
}

impl Hlo<'_> {
    /// No size may exceed its dim of `whole`.
    pub(super) fn within(&self, sizes: &[i64], whole: Type) -> Check {
        for (dim, (&part, &size)) in sizes.iter().zip(dims(whole)).enumerate() {
            require!(size == DYNAMIC || part <= size, self.op, ShapeMismatch, "{part} exceeds dim {dim} of `{whole}`");
        }
        Ok(())
    }
}

fn window_inside(h: &Hlo, sizes: &[i64]) -> Check {
    let starts = h.group("start_indices");
    h.count("the list of start indices", starts.len(), rank(h))?;
    h.same_elements(&starts)?;
    h.within(sizes, h.input(0))
}

fn update_slice(h: &Hlo) -> Check {
    h.same_elements(&[h.input(0), h.input(1)])?;
    h.count("the update's shape", dims(h.input(1)).len(), rank(h))?;
    window_inside(h, dims(h.input(1)))
}

fn pad(h: &Hlo) -> Check {
    h.fit(h.input(1), scalar(h.input(0)), "the padding value")?;
    for (name, least) in [("edge_padding_low", i64::MIN), ("edge_padding_high", i64::MIN), ("interior_padding", 0)] {
        h.sized_list(name, rank(h), least)?;
    }
    let sizes = h.infer(|shapes| shapes.result(0)).unwrap_or_default();
    let negative =
        sizes.iter().position(|size| size.as_ref().and_then(|size| size.as_constant()).is_some_and(|size| size < 0));
    require!(
        negative.is_none(),
        h.op,
        ShapeMismatch,
        "the padding takes more than all of dim {}",
        negative.unwrap_or(0)
    );
    Ok(())
}

fn set_size(h: &Hlo) -> Check {
    let mut sizes = fixed(dims(h.input(0)));
    sizes[h.axis("dimension", h.input(0))? as usize] = None;
    h.has_dims(h.output(), Some(sizes), "the result")
}

fn top_k(h: &Hlo) -> Check {
    let (last, k) = (dims(h.input(0)).last(), h.int("k"));
    require!(
        last.is_some_and(|&size| size == DYNAMIC || size >= k),
        h.op,
        ShapeMismatch,
        "`{}` needs a last dim of at least {k}",
        h.input(0)
    );
    h.same_elements(&[Type::int(32), h.outputs()[1]])
}
