//! `linalg.softmax` and the Winograd transforms.

use crate::prelude::*;
use crate::support::rules;

pub fn register(registry: &mut Registry) {
    let ops = &mut registry.hooks.verifiers.ops;
    let winograd = "linalg.winograd_filter_transform linalg.winograd_input_transform linalg.winograd_output_transform";
    ops.add(&format!("linalg.softmax {winograd}"), |v, op| rules::destinations(v, op, &v.operands(op)[1..]));
    ops.add("linalg.softmax", softmax);
    ops.add(winograd, winograd_shapes);
}

fn softmax(v: &Verifier, op: Op) -> Check {
    let (input, output, dim) = (v.operand_type(op, 0), v.operand_type(op, 1), v.int_attr(op, "dimension").unwrap_or(0));
    require!(
        input.has_compatible_shape(output),
        op,
        ShapeMismatch,
        "`{input}` and `{output}` cannot have the same shape"
    );
    require!(
        input.rank().is_none_or(|rank| (0..rank as i64).contains(&dim)),
        op,
        ShapeMismatch,
        "`{input}` has no dim {dim}"
    );
    Ok(())
}

/// In F(m, r), tiles of `m + r - 1` inputs and a filter of size `r` give `m` outputs. A side of size 1 is left alone.
fn winograd_shapes(v: &Verifier, op: Op) -> Check {
    let (source, output) = (v.operand_type(op, 0), v.operand_type(op, 1));
    let kind = v.enum_keywords(op, "fmr").unwrap_or_default();
    let [m, r] = kind.split('_').filter_map(|number| number.parse::<i64>().ok()).collect::<Vec<_>>()[..] else {
        return Ok(());
    };
    let tile = m + r - 1;
    let side = |is_transformed: bool| if is_transformed { tile } else { 1 };
    let known = |size: i64, of: &dyn Fn(i64) -> i64| if size == DYNAMIC { DYNAMIC } else { of(size) };
    let wanted = match (v.name(op), source.dims().unwrap_or_default(), output.dims().unwrap_or_default()) {
        ("linalg.winograd_filter_transform", &[f, h, w, c], _) => {
            let fits = [h, w].iter().all(|&size| size == r || size == 1) && (h, w) != (1, 1);
            require!(
                fits,
                op,
                ShapeMismatch,
                "the filter's height and width must be {r}, or one of them 1, unlike in `{source}`"
            );
            vec![side(h == r), side(w == r), c, f]
        }
        ("linalg.winograd_input_transform", &[n, h, w, c], &[tile_height, tile_width, ..]) => {
            let tiles = |size, tile| known(size, &|size| if tile == 1 { size } else { (size - (r - 1)) / m });
            let extent = |size, found| if size == DYNAMIC { tile } else { side(found != 1) };
            vec![extent(h, tile_height), extent(w, tile_width), tiles(h, tile_height), tiles(w, tile_width), n, c]
        }
        ("linalg.winograd_output_transform", &[h, w, rows, columns, n, f], _) => {
            let fits = [h, w].iter().all(|size| [1, tile, DYNAMIC].contains(size));
            require!(fits, op, ShapeMismatch, "the tiles' height and width must be {tile} or 1, unlike in `{source}`");
            let size = |extent, tiles| {
                known(extent, &|extent| known(tiles, &|tiles| tiles.saturating_mul(if extent == 1 { 1 } else { m })))
            };
            vec![n, size(h, rows), size(w, columns), f]
        }
        _ => return Ok(()),
    };
    let wanted = output.with_dims(&wanted);
    require!(wanted.has_compatible_shape(output), op, ShapeMismatch, "the transform gives `{wanted}`, not `{output}`");
    Ok(())
}
