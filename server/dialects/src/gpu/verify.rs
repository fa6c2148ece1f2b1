//! The rules of the GPU dialect's launches, memory, reductions and warps.

use crate::Registry;
use crate::support::view::View;
use crate::support::{function, regions, rules};
use analysis::require;
use analysis::verify::Check;
use ir::{Type, counted};
use ods::Defined;
use ops::gpu::{AllReduce, Alloc, Func, LaunchFunc, Memcpy, Return, SubgroupReduce, WarpExecuteOnLane0, Yield};

pub fn register(registry: &mut Registry) {
    registry.hooks.verifiers.ops.add(Return::NAME, function::verify_return);
    registry.typed_verifier(verify_launch);

    registry.verifier(Alloc::NAME, |view| rules::dynamic_sizes(view.verifier, view.op, Alloc::DYNAMIC_SIZES));
    registry.verifier(Memcpy::NAME, verify_memcpy);

    registry.typed_verifier(verify_all_reduce);
    registry.verifier([AllReduce::NAME, SubgroupReduce::NAME], verify_reduction_kind);
    registry.verifier(SubgroupReduce::NAME, verify_cluster);
    registry.verifier(WarpExecuteOnLane0::NAME, verify_warp);
}

/// Says nothing of a kernel that is compiled already, or not in the file.
fn verify_launch(view: View, launch: LaunchFunc) -> Check {
    let verifier = view.verifier;
    let target = launch.kernel(verifier).and_then(|path| verifier.symbol(launch.op, path.as_symbol()?));
    let Some(kernel) = target.filter(|&target| verifier.is(target, Func::NAME)) else { return Ok(()) };
    let Some((inputs, _)) = function::signature(verifier, kernel) else { return Ok(()) };

    let arguments = verifier.operand_range(launch.op, LaunchFunc::KERNEL_OPERANDS);
    let check = verifier.passes(launch.op, arguments, inputs, "the kernel takes");
    check.map_err(|finding| function::with_signature_note(finding, kernel))
}

fn verify_memcpy(view: View) -> Check {
    view.same_element(Memcpy::SRC, Memcpy::DST)?;
    view.same_shape(Memcpy::SRC, Memcpy::DST)
}

fn verify_all_reduce(view: View, reduce: AllReduce) -> Check {
    let ir = view.ir();
    let has_body = ir.body(view.op, 0).is_some();
    let has_kind = ir.attr(view.op, AllReduce::OP).is_some();
    require!(has_body != has_kind, view.op, InvalidOp, "expected either a kind of reduction or a body");

    if has_body {
        regions::verify_arguments(view.verifier, view.op, 0, &[reduce.result_type(ir); 2])?;
    }
    regions::verify_results(view.verifier, view.op, Yield::NAME)
}

fn verify_reduction_kind(view: View) -> Check {
    let Some(kind) = view.ir().enum_keywords(view.op, AllReduce::OP) else { return Ok(()) };
    let element = view.ty(AllReduce::VALUE).element();

    let serves_any_number = matches!(kind.as_str(), "add" | "mul");
    let is_for_floats = kind.ends_with('f');
    let fits = serves_any_number || is_for_floats == element.is_float() || element.is_unknown();
    require!(fits, view.op, TypeConstraint, "a reduction of kind `{kind}` does not work on `{element}`");
    Ok(())
}

fn verify_cluster(view: View) -> Check {
    for name in [SubgroupReduce::CLUSTER_SIZE, SubgroupReduce::CLUSTER_STRIDE] {
        let lanes = view.ir().int_attr(view.op, name).unwrap_or(1) as u32;
        require!(lanes.is_power_of_two(), view.op, InvalidAttribute, "`{name}` must be a power of two, not {lanes}");
    }
    Ok(())
}

fn verify_warp(view: View) -> Check {
    let Some((arguments, yielded)) = view.region_types(0) else { return Ok(()) };

    verify_distribution(view, &arguments, &view.types(WarpExecuteOnLane0::ARGS), "block argument")?;
    verify_distribution(view, &yielded, &view.types(WarpExecuteOnLane0::RESULTS), "yielded value")
}

/// Each value inside the body is either that of every lane, or the lanes' vectors put together.
fn verify_distribution(view: View, inside: &[Type], per_lane: &[Type], noun: &str) -> Check {
    let wanted = counted(per_lane.len(), noun);
    require!(inside.len() == per_lane.len(), view.op, Signature, "expected {wanted}, found {}", inside.len());

    let lanes = view.int(WarpExecuteOnLane0::WARP_SIZE);
    for (&whole, &part) in inside.iter().zip(per_lane) {
        let fits = whole.may_equal(part) || tile_count(whole, part) == Some(lanes);
        require!(fits, view.op, ShapeMismatch, "`{whole}` does not divide into `{part}` for each of {lanes} lanes");
    }
    Ok(())
}

/// How many vectors of type `part` tile one of type `whole`.
fn tile_count(whole: Type, part: Type) -> Option<i64> {
    let are_vectors = whole.is_vector() && part.is_vector();
    if !are_vectors || whole.rank() != part.rank() || !whole.element().may_equal(part.element()) {
        return None;
    }

    let mut count: i64 = 1;
    for (&whole_size, &part_size) in whole.dims()?.iter().zip(part.dims()?) {
        if whole_size.checked_rem(part_size)? != 0 {
            return None;
        }
        count = count.checked_mul(whole_size / part_size)?;
    }
    Some(count)
}
