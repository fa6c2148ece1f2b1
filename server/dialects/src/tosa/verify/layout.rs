//! The ops that move elements without changing them.

use super::{constant_extents, same_stored_type};
use crate::Registry;
use crate::support::view::{View, derived, shape_text};
use crate::tosa::OPEN_SIZE;
use crate::tosa::shape_type::shape_rank;
use analysis::require;
use analysis::verify::Check;
use ir::{DYNAMIC, counted};
use ops::tosa::{Concat, Gather, Pad, Reshape, Reverse, Scatter, Slice, Tile, Transpose};

const KEEP_RANK: [&str; 4] = [Slice::NAME, Tile::NAME, Pad::NAME, Reverse::NAME];

pub fn register(registry: &mut Registry) {
    registry.verifier([&KEEP_RANK[..], &[Reshape::NAME, Transpose::NAME]], verify_same_elements);
    registry.verifier(KEEP_RANK, verify_same_rank);

    registry.typed_verifier(verify_concat);
    registry.typed_verifier(verify_gather);
    registry.typed_verifier(verify_pad);
    registry.typed_verifier(verify_reshape);
    registry.typed_verifier(verify_reverse);
    registry.typed_verifier(verify_scatter);
    registry.typed_verifier(verify_slice);
    registry.typed_verifier(verify_tile);
    registry.typed_verifier(verify_transpose);
}

fn verify_same_elements(view: View) -> Check {
    same_stored_type(view, Slice::INPUT1, Slice::OUTPUT)
}

fn verify_same_rank(view: View) -> Check {
    view.same_rank(Slice::INPUT1, Slice::OUTPUT)
}

fn verify_concat(view: View, concat: Concat) -> Check {
    let inputs = view.types(Concat::INPUT1);
    require!(!inputs.is_empty(), view.op, Arity, "`tosa.concat` needs at least one input");

    let output = concat.output_type(view.ir());
    for input in &inputs {
        let fits = input.element().may_equal(output.element());
        require!(fits, view.op, TypeMismatch, "`{input}` and `{output}` must have the same element type");
    }

    view.concatenates(Concat::AXIS, &inputs, Concat::OUTPUT)
}

fn verify_gather(view: View, _: Gather) -> Check {
    same_stored_type(view, Gather::VALUES, Gather::OUTPUT)?;
    view.dims_agree(&[(Gather::VALUES, "NKC"), (Gather::INDICES, "NW"), (Gather::OUTPUT, "NWC")])
}

fn verify_scatter(view: View, _: Scatter) -> Check {
    same_stored_type(view, Scatter::VALUES_IN, Scatter::VALUES_OUT)?;
    same_stored_type(view, Scatter::INPUT, Scatter::VALUES_OUT)?;
    view.dims_agree(&[
        (Scatter::VALUES_IN, "NKC"),
        (Scatter::INDICES, "NW"),
        (Scatter::INPUT, "NWC"),
        (Scatter::VALUES_OUT, "NKC"),
    ])?;

    // `DYNAMIC` is below every size, so a maximum prefers the static one.
    let places = view.dim(Scatter::VALUES_IN, 1).max(view.dim(Scatter::VALUES_OUT, 1));
    let updates = view.dim(Scatter::INDICES, 1).max(view.dim(Scatter::INPUT, 1));

    let fits = places == DYNAMIC || updates <= places;
    require!(fits, view.op, ShapeMismatch, "{updates} updates do not fit {places} places");
    Ok(())
}

fn verify_pad(view: View, _: Pad) -> Check {
    same_stored_type(view, Pad::PAD_CONST, Pad::OUTPUT)?;
    check_extents_per_dim(view, Pad::PADDING, 2)?;

    let Some(padding) = constant_extents(view, Pad::PADDING) else { return Ok(()) };
    view.at_least(Pad::PADDING, &padding, OPEN_SIZE)?;

    for (dim, amounts) in padding.chunks_exact(2).enumerate() {
        if !amounts.contains(&OPEN_SIZE) {
            let size = derived([view.dim(Pad::INPUT1, dim), amounts[0], amounts[1]], |sizes| sizes.iter().sum());
            view.has_dim(Pad::OUTPUT, dim, size)?;
        }
    }
    Ok(())
}

fn verify_reshape(view: View, reshape: Reshape) -> Check {
    let Some(shape) = constant_extents(view, Reshape::SHAPE) else { return Ok(()) };

    let open_count = shape.iter().filter(|&&size| size == OPEN_SIZE).count();
    let anchor = view.anchor(Reshape::SHAPE);
    require!(open_count <= 1, view.op => anchor, ShapeMismatch, "only one extent of the new shape can be -1");

    let output = reshape.output_type(view.ir());
    if output.is_unranked() {
        return Ok(());
    }

    // Some importers write an open size as `DYNAMIC`.
    let extents: Vec<i64> = shape.iter().map(|&size| if size == DYNAMIC { OPEN_SIZE } else { size }).collect();
    view.at_least(Reshape::SHAPE, &extents, OPEN_SIZE)?;

    let dims: Vec<i64> = shape.iter().map(|&size| if size == OPEN_SIZE { DYNAMIC } else { size }).collect();
    view.has_shape(Reshape::OUTPUT, &dims)?;

    let input = reshape.input1_type(view.ir());
    let Some(count) = input.element_count() else { return Ok(()) };

    let stated_count = shape.iter().filter(|&&size| size > 0).fold(1i64, |product, &size| product.saturating_mul(size));
    let is_fully_stated = shape.iter().all(|&size| size > 0);
    let fills_shape = if is_fully_stated { stated_count == count } else { stated_count <= count };
    require!(
        fills_shape,
        view.op,
        ShapeMismatch,
        "the {count} elements of `{input}` do not fill the shape {}",
        shape_text(&dims)
    );

    let fills_output = output.element_count().is_none_or(|found| found == count);
    require!(fills_output, view.op, ShapeMismatch, "the {count} elements of `{input}` do not fill `{output}`");
    Ok(())
}

fn verify_reverse(view: View, _: Reverse) -> Check {
    view.axis(Reverse::AXIS, Reverse::INPUT1)?;
    view.axis(Reverse::AXIS, Reverse::OUTPUT)?;
    Ok(())
}

fn verify_slice(view: View, _: Slice) -> Check {
    check_extents_per_dim(view, Slice::START, 1)?;
    check_extents_per_dim(view, Slice::SIZE, 1)
}

fn verify_tile(view: View, _: Tile) -> Check {
    check_extents_per_dim(view, Tile::MULTIPLES, 1)?;

    let multiples = constant_extents(view, Tile::MULTIPLES).unwrap_or_default();
    require!(
        multiples.iter().all(|&multiple| multiple > 0 || multiple == OPEN_SIZE),
        view.op => view.anchor(Tile::MULTIPLES),
        InvalidOp,
        "each multiple must be positive, or -1 if it is not known"
    );
    Ok(())
}

fn verify_transpose(view: View, _: Transpose) -> Check {
    view.transposes(Transpose::PERMS, Transpose::INPUT1, Transpose::OUTPUT)
}

/// The shape operand has `count` extents for each dim of the input.
fn check_extents_per_dim(view: View, name: &'static str, count: usize) -> Check {
    let Some(rank) = view.ty(Slice::INPUT1).rank() else { return Ok(()) };
    let Some(found) = shape_rank(view.ty(name)) else { return Ok(()) };

    let wanted = rank * count;
    require!(
        found == wanted as i64,
        view.op => view.anchor(name),
        ShapeMismatch,
        "`{name}` needs {} for an input of rank {rank}, but has {found}",
        counted(wanted, "extent")
    );
    Ok(())
}
