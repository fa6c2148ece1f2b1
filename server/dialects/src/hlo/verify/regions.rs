//! Control flow, maps and sorts: what each region takes and returns.

use super::Rules;
use super::subject::Subject;
use crate::hlo::types::{dims, rank, scalar, size};
use analysis::require;
use analysis::verify::{Anchor, Check};
use ir::{Type, compatible_dim};
use ods::TypedOp;
use ops::chlo::Scan;
use ops::stablehlo::{Case, If, Map, Sort, While};

pub fn register(rules: &mut Rules) {
    rules.add_typed(verify_map);
    rules.add_typed(verify_sort);
    rules.add([If::NAMES, Case::NAMES], verify_branches);
    rules.add_typed(verify_while);
    rules.add_typed(verify_scan);
}

fn verify_map(subject: Subject, map: Map) -> Check {
    let inputs = subject.alike_inputs(map.inputs(subject.ir()))?;

    let mapped_dims = map.dimensions(subject.ir()).unwrap_or_default();
    require!(
        mapped_dims.into_iter().eq(0..rank(inputs[0]) as i64),
        subject.op => Anchor::Attr(Map::DIMENSIONS),
        InvalidAttribute,
        "`dimensions` must list all dims of `{}` in order",
        inputs[0]
    );

    let elements: Vec<Type> = inputs.into_iter().map(scalar).collect();
    subject.region_maps(0, &elements, &[scalar(subject.output())])
}

fn verify_sort(subject: Subject, sort: Sort) -> Check {
    let inputs = subject.alike_inputs(sort.inputs(subject.ir()))?;

    // A negative dim counts from the end.
    let rank = rank(inputs[0]) as i64;
    let axis = sort.dimension(subject.ir()).unwrap_or(-1);
    let is_dim = (-rank..rank).contains(&axis);
    require!(is_dim, subject.op, ShapeMismatch, "`dimension` is {axis}, which is no dim at rank {rank}");

    let compared: Vec<Type> = inputs.iter().flat_map(|&input| [scalar(input); 2]).collect();
    subject.region_maps(0, &compared, &[scalar(Type::i1())])?;
    subject.has_results(&inputs)
}

fn verify_branches(subject: Subject) -> Check {
    let ir = subject.ir();
    let branch_count = ir.regions(subject.op).len();
    require!(branch_count > 0, subject.op, Region, "`{}` needs a branch", ir.name(subject.op));

    let selector = subject.input();
    subject.has_type(selector, scalar(selector), "the operand")?;

    let results = subject.result_types();
    for branch in 0..branch_count {
        subject.region_maps(branch, &[], &results)?;
    }
    Ok(())
}

fn verify_while(subject: Subject, _: While) -> Check {
    let carried = subject.operand_types();

    subject.region_maps(0, &carried, &[scalar(Type::i1())])?;
    subject.region_maps(1, &carried, &carried)?;
    subject.has_results(&carried)
}

/// The body takes one slice of each input, and then what is carried.
fn verify_scan(subject: Subject, scan: Scan) -> Check {
    let ir = subject.ir();
    let inputs = subject.types(scan.inputs(ir));

    let mut arguments = Vec::new();
    for &input in &inputs {
        let axis = subject.axis(Scan::DIMENSION, input)?;
        let length = scan.scan_dim_size(ir).unwrap_or(size(inputs[0], axis));
        let fits = compatible_dim(size(input, axis), length);
        require!(fits, subject.op, ShapeMismatch, "dim {axis} of `{input}` must have size {length}");

        let mut slice = dims(input).to_vec();
        slice.remove(axis as usize);
        arguments.push(input.with_dims(&slice));
    }

    arguments.extend(subject.types(scan.inits(ir)));
    subject.region_takes(0, &arguments)
}
