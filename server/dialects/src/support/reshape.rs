//! Reshapes that split or merge dims, on tensors and buffers alike.

use super::{index_list, rules};
use analysis::require;
use analysis::verify::{Check, Finding, Verifier};
use ir::{Code, DYNAMIC, Op, Type, counted};
use ods::Ir;
use ops::memref;
use ops::tensor::ExpandShape;
use std::ops::Range;

/// For each dim of the collapsed type, the dims of the expanded type that make it up.
pub type Groups = Vec<Range<usize>>;

/// `None` unless the op's `reassociation` counts up from zero in groups that are not empty.
pub fn groups(ir: &Ir, op: Op) -> Option<Groups> {
    let mut groups = Groups::new();

    for listed in ir.attr(op, ExpandShape::REASSOCIATION)?.as_array()? {
        let listed = listed.to_ints()?;
        let start = groups.last().map_or(0, |previous| previous.end);
        let end = start + listed.len();

        if listed.is_empty() || !listed.into_iter().eq(start as i64..end as i64) {
            return None;
        }
        groups.push(start..end);
    }

    Some(groups)
}

pub fn is_expansion(ir: &Ir, op: Op) -> bool {
    [ExpandShape::NAME, memref::ExpandShape::NAME].contains(&ir.name(op))
}

/// `DYNAMIC` if a factor is, or on overflow.
pub fn product(factors: &[i64]) -> i64 {
    if factors.contains(&DYNAMIC) {
        return DYNAMIC;
    }
    factors.iter().try_fold(1, |product: i64, &factor| product.checked_mul(factor)).unwrap_or(DYNAMIC)
}

/// What a reshape does wrong at run time if its shapes differ in their numbers of elements.
pub fn count_mismatch(from: &[i64], to: &[i64]) -> String {
    format!("reshapes [{}] to [{}]", ir::join(from, ", "), ir::join(to, ", "))
}

pub fn collapsed_dims(expanded: &[i64], groups: &[Range<usize>]) -> Vec<i64> {
    groups.iter().map(|group| product(&expanded[group.clone()])).collect()
}

/// Checks all but the layouts, and gives the groups.
pub fn verify(verifier: &Verifier, op: Op) -> Result<Groups, Finding> {
    let source = verifier.operand_type(op, 0);
    let result = verifier.result_type(op);
    let expands = is_expansion(verifier, op);

    let (wide, narrow) = if expands { (result, source) } else { (source, result) };
    let groups = verify_groups(verifier, op, wide, narrow)?;
    rules::same_element(op, source, result)?;

    if expands {
        verify_output_shape(verifier, op, wide, &groups)?;
    }
    Ok(groups)
}

fn verify_groups(verifier: &Verifier, op: Op, wide: Type, narrow: Type) -> Result<Groups, Finding> {
    let Some((wide_dims, narrow_dims)) = wide.dims().zip(narrow.dims()) else {
        return Err(Finding::new(op, Code::TypeConstraint, "both types must have a rank"));
    };
    let is_wider = wide_dims.len() >= narrow_dims.len();
    require!(is_wider, op, ShapeMismatch, "`{wide}` must have at least the rank of `{narrow}`");

    let covers_all_dims = |groups: &Groups| groups.last().is_none_or(|last| last.end == wide_dims.len());
    let Some(groups) = groups(verifier, op).filter(covers_all_dims) else {
        let message = format!("the groups must list each dim of `{wide}` once, in order");
        return Err(Finding::new(op, Code::ShapeMismatch, message));
    };
    require!(
        groups.len() == narrow_dims.len(),
        op,
        ShapeMismatch,
        "`{narrow}` calls for {}, not {}",
        counted(narrow_dims.len(), "group"),
        groups.len()
    );

    let merged = collapsed_dims(wide_dims, &groups);
    require!(
        merged == narrow_dims,
        op,
        ShapeMismatch,
        "merging the dims of `{wide}` gives the shape of `{}`, not that of `{narrow}`",
        Type::tensor(&merged, wide.element())
    );
    Ok(groups)
}

fn verify_output_shape(verifier: &Verifier, op: Op, wide: Type, groups: &[Range<usize>]) -> Check {
    let dims = wide.dims().unwrap_or_default();
    let sizes = verifier.ints_attr(op, ExpandShape::STATIC_OUTPUT_SHAPE).unwrap_or_default();
    require!(
        sizes.len() == dims.len(),
        op,
        ShapeMismatch,
        "`{wide}` calls for {} in `output_shape`, not {}",
        counted(dims.len(), "size"),
        sizes.len()
    );

    // The older spelling has no operands for the sizes, which works while each follows from the source.
    let dynamic_count = |group: &Range<usize>| sizes[group.clone()].iter().filter(|&&size| size == DYNAMIC).count();
    let follow_from_source = sizes == dims && groups.iter().all(|group| dynamic_count(group) <= 1);
    let has_size_operands = verifier.operands(op).len() > 1;
    if has_size_operands || !follow_from_source {
        index_list::verify(verifier, op, ExpandShape::STATIC_OUTPUT_SHAPE, ExpandShape::OUTPUT_SHAPE)?;
    }

    let repeats_static_dims = dims.iter().zip(&sizes).all(|(&dim, &size)| dim == DYNAMIC || dim == size);
    require!(
        wide.is_tensor() || repeats_static_dims,
        op,
        ShapeMismatch,
        "`output_shape` must repeat the static dims of `{wide}`"
    );
    Ok(())
}
