//! The rules of the GPU dialect's memory, reductions and warps.

use crate::prelude::*;
use crate::support::view::{View, rules};
use crate::support::{regions, rules as shared};

pub fn register(registry: &mut Registry) {
    rules!(registry,
        "gpu.alloc" => |o| shared::dynamic_sizes(o.verifier, o.op, "dynamicSizes"),
        "gpu.memcpy" => |o| o.same_element("src", "dst").and_then(|()| o.same_shape("src", "dst")),
        "gpu.all_reduce" => all_reduce,
        "gpu.all_reduce gpu.subgroup_reduce" => kind_fits,
        "gpu.subgroup_reduce" => cluster,
        "gpu.warp_execute_on_lane_0" => warp,
    );
}

fn all_reduce(o: View) -> Check {
    let has_body = o.verifier.body(o.op, 0).is_some();
    require!(
        has_body != o.verifier.attr(o.op, "op").is_some(),
        o.op,
        InvalidOp,
        "expected either a kind of reduction or a body"
    );
    if has_body {
        regions::verify_arguments(o.verifier, o.op, 0, &[o.ty("result"); 2])?;
    }
    regions::verify_results(o.verifier, o.op, "gpu.yield")
}

fn kind_fits(o: View) -> Check {
    let (Some(kind), element) = (o.verifier.enum_keywords(o.op, "op"), o.ty("value").element()) else { return Ok(()) };
    let fits =
        matches!(kind.as_str(), "add" | "mul") || kind.ends_with('f') == element.is_float() || element.is_unknown();
    require!(fits, o.op, TypeConstraint, "a reduction of kind `{kind}` does not work on `{element}`");
    Ok(())
}

fn cluster(o: View) -> Check {
    for name in ["cluster_size", "cluster_stride"] {
        let lanes = o.verifier.int_attr(o.op, name).unwrap_or(1) as u32;
        require!(lanes.is_power_of_two(), o.op, InvalidAttribute, "`{name}` must be a power of two, not {lanes}");
    }
    Ok(())
}

fn warp(o: View) -> Check {
    let Some((arguments, yielded)) = o.region_types(0) else { return Ok(()) };
    for (whole, per_lane, noun) in
        [(arguments, o.types("args"), "block argument"), (yielded, o.types("results"), "yielded value")]
    {
        require!(
            whole.len() == per_lane.len(),
            o.op,
            Signature,
            "expected {}, found {}",
            counted(per_lane.len(), noun),
            whole.len()
        );
        for (whole, part) in whole.into_iter().zip(per_lane).filter(|(whole, part)| !whole.may_equal(*part)) {
            let lanes = o.int("warp_size");
            require!(
                lanes_sharing(whole, part) == Some(lanes),
                o.op,
                ShapeMismatch,
                "`{whole}` does not divide into `{part}` for each of {lanes} lanes"
            );
        }
    }
    Ok(())
}

/// How many vectors of type `part` tile one of type `whole`.
fn lanes_sharing(whole: Type, part: Type) -> Option<i64> {
    let are_alike = whole.is_vector()
        && part.is_vector()
        && whole.rank() == part.rank()
        && whole.element().may_equal(part.element());
    let mut dims = whole.dims().filter(|_| are_alike)?.iter().zip(part.dims()?);
    dims.try_fold(1i64, |lanes, (&whole, &part)| {
        lanes.checked_mul(whole.checked_div(part).filter(|times| times * part == whole)?)
    })
}
