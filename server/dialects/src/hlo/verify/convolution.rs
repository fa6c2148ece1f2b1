//! The layouts, groups and window of a convolution.

use super::Rules;
use super::subject::Subject;
use crate::hlo::records::Record;
use crate::hlo::types::{rank, size};
use analysis::require;
use analysis::verify::Check;
use ir::{DYNAMIC, Type, compatible_dim, counted};
use ods::{Defined, TypedOp};
use ops::stablehlo::{Convolution, DynamicConv};

pub fn register(rules: &mut Rules) {
    rules.add([Convolution::NAMES, DynamicConv::NAMES], verify_convolution);
}

fn verify_convolution(subject: Subject) -> Check {
    let ir = subject.ir();
    let input = subject.input();
    let Some(kernel) = ir.named_type(subject.op, Convolution::RHS) else { return Ok(()) };
    subject.has_length(rank(kernel), rank(input), "the kernel's shape")?;

    // Two different floats of 8 bits or fewer may be mixed.
    let is_small_float = |ty: Type| ty.element().is_float() && ty.element().width().is_some_and(|width| width <= 8);
    if !is_small_float(input) || !is_small_float(kernel) {
        subject.same_elements(&[input, kernel])?;
    }

    let numbers = Record::of(ir, subject.op, Convolution::DIMENSION_NUMBERS);
    let Some(numbers) = numbers.filter(|numbers| !numbers.0.is_empty()) else { return Ok(()) };

    let layouts = numbers.layouts();
    for (layout, what) in layouts.iter().zip(["the input's layout", "the kernel's layout", "the output's layout"]) {
        subject.has_length(layout.len(), rank(input), what)?;
        subject.distinct_dims(layout, rank(input), what)?;
    }

    let [input_layout, kernel_layout, _] = &layouts;
    check_groups(subject, (input, input_layout), (kernel, kernel_layout))?;

    let spatial_dims = &kernel_layout[2..];
    let is_empty = spatial_dims.iter().any(|&dim| size(kernel, dim) == 0);
    require!(!is_empty, subject.op, ShapeMismatch, "a spatial dim of the kernel `{kernel}` is empty");

    subject.has_window(spatial_dims.len())
}

/// Each tensor comes with its layout.
fn check_groups(
    subject: Subject,
    (input, input_layout): (Type, &[i64]),
    (kernel, kernel_layout): (Type, &[i64]),
) -> Check {
    let &[batch_dim, feature_dim, ..] = input_layout else { return Ok(()) };
    let &[produced_dim, consumed_dim, ..] = kernel_layout else { return Ok(()) };

    let group_count = |name: &str| subject.ir().int_attr(subject.op, name).unwrap_or(1);
    let feature_groups = group_count(Convolution::FEATURE_GROUP_COUNT);
    let batch_groups = group_count(Convolution::BATCH_GROUP_COUNT);
    require!(
        feature_groups == 1 || batch_groups == 1,
        subject.op,
        InvalidAttribute,
        "only one of `feature_group_count` and `batch_group_count` may exceed 1"
    );

    for (ty, dim, groups) in [
        (input, batch_dim, batch_groups),
        (input, feature_dim, feature_groups),
        (kernel, produced_dim, feature_groups.max(batch_groups)),
    ] {
        let divides = size(ty, dim) == DYNAMIC || size(ty, dim) % groups == 0;
        require!(divides, subject.op, ShapeMismatch, "dim {dim} of `{ty}` cannot be divided into {groups} groups");
    }

    let features = size(input, feature_dim);
    let consumed = size(kernel, consumed_dim);
    require!(
        features == DYNAMIC || compatible_dim(features / feature_groups, consumed),
        subject.op,
        ShapeMismatch,
        "the input has {} in each group, but the kernel takes {consumed}",
        counted((features / feature_groups) as usize, "feature")
    );
    Ok(())
}
