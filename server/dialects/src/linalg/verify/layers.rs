//! `linalg.softmax` and the Winograd transforms.

use crate::Registry;
use crate::linalg::operands::inits;
use crate::support::rules;
use crate::support::view::{View, derived};
use analysis::require;
use analysis::verify::Check;
use ir::{DYNAMIC, Type};
use ops::linalg::{Softmax, WinogradFilterTransform, WinogradInputTransform, WinogradOutputTransform};

pub fn register(registry: &mut Registry) {
    registry.verifier(
        [Softmax::NAME, WinogradFilterTransform::NAME, WinogradInputTransform::NAME, WinogradOutputTransform::NAME],
        |view| rules::destinations(view.verifier, view.op, inits(view.ir(), view.op)),
    );
    registry.typed_verifier(verify_softmax);
    registry.typed_verifier(verify_filter_transform);
    registry.typed_verifier(verify_input_transform);
    registry.typed_verifier(verify_output_transform);
}

fn verify_softmax(view: View, softmax: Softmax) -> Check {
    let input = softmax.input_type(view.ir());
    let output = softmax.output_type(view.ir());
    let fits = input.has_compatible_shape(output);
    require!(fits, view.op, ShapeMismatch, "`{input}` and `{output}` cannot have the same shape");

    let dim = softmax.dimension(view.ir()).unwrap_or(0);
    let exists = input.rank().is_none_or(|rank| (0..rank as i64).contains(&dim));
    require!(exists, view.op, ShapeMismatch, "`{input}` has no dim {dim}");
    Ok(())
}

/// F(m, r): a tile of `m + r - 1` inputs and a filter of size `r` give `m` outputs. A side of size 1 is left alone.
struct Winograd {
    outputs: i64,
    filter: i64,
    tile: i64,
}

impl Winograd {
    /// From a keyword such as `F_4_3`.
    fn of(keyword: Option<String>) -> Option<Winograd> {
        let (outputs, filter) = keyword.as_deref()?.strip_prefix("F_")?.split_once('_')?;
        let outputs: i64 = outputs.parse().ok()?;
        let filter: i64 = filter.parse().ok()?;
        Some(Winograd { outputs, filter, tile: outputs + filter - 1 })
    }
}

fn verify_filter_transform(view: View, transform: WinogradFilterTransform) -> Check {
    let source = transform.filter_type(view.ir());
    let Some(Winograd { filter, tile, .. }) = Winograd::of(transform.fmr(view.ir())) else { return Ok(()) };
    let Some(&[features, height, width, channels]) = source.dims() else { return Ok(()) };

    require!(
        [[filter, filter], [filter, 1], [1, filter]].contains(&[height, width]),
        view.op,
        ShapeMismatch,
        "the filter's height and width must be {filter}, or one of them 1, unlike in `{source}`"
    );

    let side = |size: i64| if size == filter { tile } else { 1 };
    verify_transformed(view, transform.output_type(view.ir()), &[side(height), side(width), channels, features])
}

fn verify_input_transform(view: View, transform: WinogradInputTransform) -> Check {
    let output = transform.output_type(view.ir());
    let Some(Winograd { outputs, filter, tile }) = Winograd::of(transform.fmr(view.ir())) else { return Ok(()) };
    let Some(&[batch, height, width, channels]) = transform.input_type(view.ir()).dims() else { return Ok(()) };
    let Some(&[tile_height, tile_width, ..]) = output.dims() else { return Ok(()) };

    // The output tells which sides are left alone. Each side gives the size of a tile, and their number.
    let side = |size: i64, stated_tile: i64| match size {
        DYNAMIC => (tile, DYNAMIC),
        _ if stated_tile == 1 => (1, size),
        _ => (tile, (size - (filter - 1)) / outputs),
    };
    let (tile_height, rows) = side(height, tile_height);
    let (tile_width, columns) = side(width, tile_width);
    verify_transformed(view, output, &[tile_height, tile_width, rows, columns, batch, channels])
}

fn verify_output_transform(view: View, transform: WinogradOutputTransform) -> Check {
    let source = transform.value_type(view.ir());
    let Some(Winograd { outputs, tile, .. }) = Winograd::of(transform.fmr(view.ir())) else { return Ok(()) };
    let Some(&[tile_height, tile_width, rows, columns, batch, features]) = source.dims() else { return Ok(()) };

    let fits = [tile_height, tile_width].iter().all(|size| [1, tile, DYNAMIC].contains(size));
    require!(fits, view.op, ShapeMismatch, "the tiles' height and width must be {tile} or 1, unlike in `{source}`");

    let side = |tile_size: i64, count: i64| match tile_size {
        DYNAMIC => DYNAMIC,
        1 => count,
        _ => derived([count, outputs], |[count, outputs]| count * outputs),
    };
    let wanted = [batch, side(tile_height, rows), side(tile_width, columns), features];
    verify_transformed(view, transform.output_type(view.ir()), &wanted)
}

fn verify_transformed(view: View, output: Type, wanted_dims: &[i64]) -> Check {
    let wanted = output.with_dims(wanted_dims);

    let fits = wanted.has_compatible_shape(output);
    require!(fits, view.op, ShapeMismatch, "the transform gives `{wanted}`, not `{output}`");
    Ok(())
}
