//! Matrix products, and the precisions that they share with convolutions.

use super::Rules;
use super::subject::Subject;
use crate::hlo::records::Record;
use crate::hlo::types::{rank, size};
use analysis::require;
use analysis::verify::{Anchor, Check};
use ir::{Attr, DYNAMIC, Type};
use ods::TypedOp;
use ops::chlo::RaggedDot;
use ops::mhlo;
use ops::stablehlo::{Convolution, Dot, DotGeneral, DynamicConv};

const WITH_PRECISIONS: [&[&str]; 6] =
    [Dot::NAMES, DotGeneral::NAMES, Convolution::NAMES, DynamicConv::NAMES, RaggedDot::NAMES, mhlo::RaggedDot::NAMES];

/// The fields that a ragged product adds to the dimension numbers.
const RAGGED_DIMS: &str = "lhs_ragged_dimensions";
const GROUP_DIMS: &str = "rhs_group_dimensions";

pub fn register(rules: &mut Rules) {
    rules.add(WITH_PRECISIONS, verify_precisions);
    rules.add_typed(verify_dot);
    rules.add_typed(verify_dot_general);
    rules.add_typed(verify_algorithm);
    rules.add_typed(verify_ragged_dot);
}

fn precisions(subject: Subject<'_>) -> &[Attr] {
    subject.attr(Dot::PRECISION_CONFIG).and_then(Attr::as_array).unwrap_or_default()
}

fn verify_precisions(subject: Subject) -> Check {
    let is_precision = |case: &Attr| match case.as_dialect() {
        Some(item) => item.name.ends_with(".precision"),
        // Older MHLO has strings.
        None => subject.is_mhlo(),
    };

    let cases = precisions(subject);
    require!(
        cases.len() <= 2 && cases.iter().all(is_precision),
        subject.op => Anchor::Attr(Dot::PRECISION_CONFIG),
        InvalidAttribute,
        "`precision_config` must have at most one precision for each operand"
    );
    Ok(())
}

fn verify_dot(subject: Subject, dot: Dot) -> Check {
    let left = dot.lhs_type(subject.ir());
    let right = dot.rhs_type(subject.ir());

    let are_vectors_or_matrices = matches!((rank(left), rank(right)), (1 | 2, 1 | 2));
    require!(are_vectors_or_matrices, subject.op, ShapeMismatch, "both operands must have rank 1 or 2");

    subject.same_size((left, rank(left) as i64 - 1), (right, 0))
}

fn verify_dot_general(subject: Subject, dot: DotGeneral) -> Check {
    let ir = subject.ir();
    let Some(numbers) = dot.dot_dimension_numbers(ir).and_then(Record::new) else { return Ok(()) };
    check_paired_dims(subject, numbers, dot.lhs_type(ir), dot.rhs_type(ir))
}

fn check_paired_dims(subject: Subject, numbers: Record, left: Type, right: Type) -> Check {
    let [left_dims, right_dims] = numbers.paired_dims();

    for (role, left_count, right_count) in [
        ("batching", left_dims.batching.len(), right_dims.batching.len()),
        ("contracting", left_dims.contracting.len(), right_dims.contracting.len()),
    ] {
        require!(
            left_count == right_count,
            subject.op,
            ShapeMismatch,
            "the operands must have as many {role} dims as each other, not {left_count} and {right_count}"
        );
    }

    let with_groups = [right_dims.all(), numbers.list(GROUP_DIMS)].concat();
    subject.distinct_dims(&left_dims.all(), rank(left), "the list of the left operand's dims")?;
    subject.distinct_dims(&with_groups, rank(right), "the list of the right operand's dims")?;

    for (left_dim, right_dim) in left_dims.all().into_iter().zip(right_dims.all()) {
        subject.same_size((left, left_dim), (right, right_dim))?;
    }
    Ok(())
}

fn verify_algorithm(subject: Subject, dot: DotGeneral) -> Check {
    let Some(algorithm) = dot.algorithm(subject.ir()).and_then(Record::new) else { return Ok(()) };

    for field in ["lhs_component_count", "rhs_component_count", "num_primitive_operations"] {
        let anchor = Anchor::Attr(DotGeneral::ALGORITHM);
        require!(algorithm.number(field) > 0, subject.op => anchor, InvalidAttribute, "`{field}` must be positive");
    }

    let are_default = precisions(subject).iter().all(|case| case.as_enum() == Some("DEFAULT"));
    require!(are_default, subject.op, InvalidAttribute, "with an algorithm, each precision must be `DEFAULT`");
    Ok(())
}

fn verify_ragged_dot(subject: Subject, dot: RaggedDot) -> Check {
    let ir = subject.ir();
    let Some(numbers) = dot.ragged_dot_dimension_numbers(ir).and_then(Record::new) else { return Ok(()) };
    let left = dot.lhs_type(ir);
    let right = dot.rhs_type(ir);
    check_paired_dims(subject, numbers, left, right)?;

    let ragged_dims = numbers.list(RAGGED_DIMS);
    subject.has_length(ragged_dims.len(), 1, &format!("`{RAGGED_DIMS}`"))?;
    subject.distinct_dims(&ragged_dims, rank(left), &format!("`{RAGGED_DIMS}`"))?;
    let ragged_dim = ragged_dims[0];

    // The right operand has a dim for the groups only if the ragged dim has no partner there.
    let [left_dims, _] = numbers.paired_dims();
    let paired = left_dims.all();
    let is_unpaired = !paired.contains(&ragged_dim);
    let group_dims = numbers.list(GROUP_DIMS);
    subject.has_length(group_dims.len(), is_unpaired.into(), &format!("`{GROUP_DIMS}`"))?;

    // Unless one list of sizes serves all, there is one for each position in the dims before the ragged one.
    let group_sizes = dot.group_sizes_type(ir);
    if rank(group_sizes) != 1 {
        let unpaired = (0..rank(left) as i64).filter(|dim| !paired.contains(dim));
        let order = if is_unpaired { left_dims.batching.into_iter().chain(unpaired).collect() } else { paired.clone() };

        let leading = order.into_iter().take_while(|&dim| dim != ragged_dim);
        let wanted: Vec<i64> = leading.map(|dim| size(left, dim)).chain([DYNAMIC]).collect();
        subject.has_shape(group_sizes, &wanted, "`group_sizes`")?;
    }

    for dim in group_dims {
        subject.same_size((right, dim), (group_sizes, rank(group_sizes) as i64 - 1))?;
    }
    Ok(())
}
