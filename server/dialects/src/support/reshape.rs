//! Reshapes that split or merge dims, on tensors and buffers alike.

use super::index_list;
use crate::prelude::*;
use std::ops::Range;

/// For each dim of the collapsed type, the dims of the expanded type that make it up.
pub type Groups = Vec<Range<usize>>;

/// `None` unless the op's `reassociation` counts up from zero in groups that are not empty.
pub fn groups(ir: &Ir, op: Op) -> Option<Groups> {
    let mut end = 0;
    let group = |listed: &Attr| {
        let (listed, start) = (listed.to_ints()?, end);
        end += listed.len();
        (start < end && listed.into_iter().eq(start as i64..end as i64)).then_some(start..end)
    };
    ir.attr(op, "reassociation")?.as_array()?.iter().map(group).collect()
}

pub fn is_expansion(ir: &Ir, op: Op) -> bool {
    ir.name(op).ends_with("expand_shape")
}

/// `DYNAMIC` if a factor is, or on overflow.
pub fn product(factors: &[i64]) -> i64 {
    let times = |product: i64, &factor: &i64| product.checked_mul(factor).filter(|_| factor != DYNAMIC);
    factors.iter().try_fold(1, times).unwrap_or(DYNAMIC)
}

pub fn collapsed_dims(expanded: &[i64], groups: &[Range<usize>]) -> Vec<i64> {
    groups.iter().map(|group| product(&expanded[group.clone()])).collect()
}

/// Checks all but the layouts, and gives the groups.
pub fn verify(v: &Verifier, op: Op) -> std::result::Result<Groups, Finding> {
    let (source, result) = (v.operand_type(op, 0), v.result_type(op));
    let (wide, narrow) = if is_expansion(v, op) { (result, source) } else { (source, result) };
    let unranked = || Finding::new(op, Code::TypeConstraint, "both types must have a rank");
    let (expanded, collapsed) = wide.dims().zip(narrow.dims()).ok_or_else(unranked)?;
    require!(
        expanded.len() >= collapsed.len(),
        op,
        ShapeMismatch,
        "`{wide}` must have at least the rank of `{narrow}`"
    );
    let covers = |groups: &Groups| groups.last().is_none_or(|last| last.end == expanded.len());
    let groups = groups(v, op).filter(covers).ok_or_else(|| {
        Finding::new(op, Code::ShapeMismatch, format!("the groups must list each dim of `{wide}` once, in order"))
    })?;
    let wanted = counted(collapsed.len(), "group");
    require!(groups.len() == collapsed.len(), op, ShapeMismatch, "`{narrow}` calls for {wanted}, not {}", groups.len());
    let merged = collapsed_dims(expanded, &groups);
    let wanted = || Type::tensor(&merged, wide.element());
    require!(
        merged == collapsed,
        op,
        ShapeMismatch,
        "merging the dims of `{wide}` gives the shape of `{}`, not that of `{narrow}`",
        wanted()
    );
    super::rules::same_element(op, source, result)?;
    if is_expansion(v, op) {
        let sizes = v.ints_attr(op, "static_output_shape").unwrap_or_default();
        require!(
            sizes.len() == expanded.len(),
            op,
            ShapeMismatch,
            "`{wide}` calls for {} in `output_shape`, not {}",
            counted(expanded.len(), "size"),
            sizes.len()
        );
        // The older spelling has no operands for the sizes, which works while each follows from the source.
        let dynamic = |group: &Range<usize>| sizes[group.clone()].iter().filter(|&&size| size == DYNAMIC).count();
        if v.operands(op).len() > 1 || sizes != expanded || groups.iter().any(|group| dynamic(group) > 1) {
            index_list::verify(v, op, "static_output_shape", "output_shape")?;
        }
        let fits = wide.is_tensor() || expanded.iter().zip(&sizes).all(|(&dim, &size)| dim == DYNAMIC || dim == size);
        require!(fits, op, ShapeMismatch, "`output_shape` must repeat the static dims of `{wide}`");
    }
    Ok(groups)
}
