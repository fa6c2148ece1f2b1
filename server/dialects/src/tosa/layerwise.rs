//! `--tosa-layerwise-constant-fold`: computes whole layers on constants, where that does not add to the weights.

use super::fold::evaluate::evaluate;
use crate::support::rewriting::*;

pub fn register(registry: &mut Registry) {
    let summary = "Compute TOSA transposes, reductions and reciprocals of constants";
    registry.rewrites.passes.add("tosa-layerwise-constant-fold", summary, |r, root| {
        transforms::simplify(r, root, &|r, op| {
            ensure(r.kind(op).dialect() == "tosa")?;
            fold_layer(r, op).or_else(|| transforms::apply_any_pattern(r, op))
        });
    });
}

fn fold_layer(r: &mut Rewriter, op: Op) -> Option<()> {
    let name = mnemonic(r, op);
    // The order of a sum of floats is the target's to choose.
    ensure(
        matches!(name, "transpose" | "reciprocal")
            || name.starts_with("reduce_") && r.result_type(op).element().is_int(),
    )?;
    ensure(r.uses(r.operand(op, 0)).len() == 1)?;
    let fold = evaluate(&r.folder(), op)?;
    r.apply_fold(op, &fold)
}
