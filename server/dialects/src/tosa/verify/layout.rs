//! The ops that move elements without changing them.

use super::{same_stored, shape_operand, shape_rank};
use crate::prelude::*;
use crate::support::view::{View, derived, rules, shape_text};

pub fn register(registry: &mut Registry) {
    rules!(registry,
        "tosa.reshape tosa.slice tosa.tile tosa.pad tosa.reverse tosa.transpose" => |o| same_stored(o, "input1", "output"),
        "tosa.slice tosa.tile tosa.pad tosa.reverse" => |o| o.same_rank("input1", "output"),
        "tosa.concat" => concat,
        "tosa.gather" => gather,
        "tosa.pad" => pad,
        "tosa.reshape" => reshape,
        "tosa.reverse" => |o| o.axis("axis", "input1").and(o.axis("axis", "output")).map(drop),
        "tosa.scatter" => scatter,
        "tosa.slice" => |o| per_dim(o, "start", 1).and_then(|()| per_dim(o, "size", 1)),
        "tosa.tile" => tile,
        "tosa.transpose" => |o| o.transposes("perms", "input1", "output"),
    );
}

/// The shape operand has `count` extents for each dim of the input.
fn per_dim(o: View, name: &'static str, count: usize) -> Check {
    let Some((rank, found)) = o.ty("input1").rank().zip(shape_rank(o.ty(name))) else { return Ok(()) };
    let wanted = rank * count;
    require!(found == wanted as i64, o.op => o.anchor(name), ShapeMismatch, "`{name}` needs {} for an input of rank {rank}, but has {found}", counted(wanted, "extent"));
    Ok(())
}

fn concat(o: View) -> Check {
    let (inputs, output) = (o.types("input1"), o.ty("output"));
    require!(!inputs.is_empty(), o.op, Arity, "`tosa.concat` needs at least one input");
    for input in &inputs {
        require!(
            input.element().may_equal(output.element()),
            o.op,
            TypeMismatch,
            "`{input}` and `{output}` must have the same element type"
        );
    }
    o.concatenates("axis", &inputs, "output")
}

fn gather(o: View) -> Check {
    same_stored(o, "values", "output")?;
    o.dims_agree(&[("values", "NKC"), ("indices", "NW"), ("output", "NWC")])
}

fn scatter(o: View) -> Check {
    same_stored(o, "values_in", "values_out")?;
    same_stored(o, "input", "values_out")?;
    o.dims_agree(&[("values_in", "NKC"), ("indices", "NW"), ("input", "NWC"), ("values_out", "NKC")])?;
    let places = o.dim("values_in", 1).max(o.dim("values_out", 1));
    let updates = o.dim("indices", 1).max(o.dim("input", 1));
    require!(
        places == DYNAMIC || updates <= places,
        o.op,
        ShapeMismatch,
        "{updates} updates do not fit {places} places"
    );
    Ok(())
}

fn pad(o: View) -> Check {
    same_stored(o, "pad_const", "output")?;
    per_dim(o, "padding", 2)?;
    let Some(padding) = shape_operand(o, "padding") else { return Ok(()) };
    // -1 stands for an amount that is not known.
    o.at_least("padding", &padding, -1)?;
    let mut amounts = padding.chunks_exact(2).enumerate().filter(|(_, pair)| !pair.contains(&-1));
    amounts.try_for_each(|(index, pair)| {
        o.has_dim("output", index, derived([o.dim("input1", index), pair[0], pair[1]], |sizes| sizes.iter().sum()))
    })
}

fn reshape(o: View) -> Check {
    let Some(shape) = shape_operand(o, "shape") else { return Ok(()) };
    let unknown = shape.iter().filter(|&&size| size == -1).count();
    require!(unknown <= 1, o.op => o.anchor("shape"), ShapeMismatch, "only one extent of the new shape can be -1");
    let (input, output) = (o.ty("input1"), o.ty("output"));
    if output.is_unranked() {
        return Ok(());
    }
    let dims: Vec<i64> = shape.iter().map(|&size| if size == -1 { DYNAMIC } else { size }).collect();
    o.at_least("shape", &shape.iter().map(|&size| if size == DYNAMIC { -1 } else { size }).collect::<Vec<_>>(), -1)?;
    o.has_shape("output", &dims)?;
    let Some(count) = input.element_count() else { return Ok(()) };
    let known = shape.iter().filter(|&&size| size > 0).fold(1i64, |all, &size| all.saturating_mul(size));
    let fits = if shape.iter().all(|&size| size > 0) { known == count } else { known <= count };
    require!(
        fits,
        o.op,
        ShapeMismatch,
        "the {count} elements of `{input}` do not fill the shape {}",
        shape_text(&dims)
    );
    require!(
        output.element_count().is_none_or(|found| found == count),
        o.op,
        ShapeMismatch,
        "the {count} elements of `{input}` do not fill `{output}`"
    );
    Ok(())
}

fn tile(o: View) -> Check {
    per_dim(o, "multiples", 1)?;
    let fits = shape_operand(o, "multiples").is_none_or(|all| all.iter().all(|&times| times > 0 || times == -1));
    require!(fits, o.op => o.anchor("multiples"), InvalidOp, "each multiple must be positive, or -1 if it is not known");
    Ok(())
}
