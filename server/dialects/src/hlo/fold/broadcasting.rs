//! The values of CHLO's ops that broadcast their operands, and then compute as an op of StableHLO does.

use super::elements::kernel;
use crate::hlo::STABLEHLO;
use crate::support::rewriting::mnemonic;
use analysis::fold::{Fold, FoldTable, Folder};
use ir::{Dense, Op, Scalar};
use ops::chlo::{self, BroadcastAdd};

const BROADCASTING: &[&str] = &[
    BroadcastAdd::NAME,
    chlo::BroadcastAnd::NAME,
    chlo::BroadcastAtan2::NAME,
    chlo::BroadcastCompare::NAME,
    chlo::BroadcastComplex::NAME,
    chlo::BroadcastDivide::NAME,
    chlo::BroadcastMaximum::NAME,
    chlo::BroadcastMinimum::NAME,
    chlo::BroadcastMultiply::NAME,
    chlo::BroadcastOr::NAME,
    chlo::BroadcastPower::NAME,
    chlo::BroadcastRemainder::NAME,
    chlo::BroadcastSelect::NAME,
    chlo::BroadcastShiftLeft::NAME,
    chlo::BroadcastShiftRightArithmetic::NAME,
    chlo::BroadcastShiftRightLogical::NAME,
    chlo::BroadcastSubtract::NAME,
    chlo::BroadcastXor::NAME,
];

pub fn register(evaluators: &mut FoldTable) {
    evaluators.add(BROADCASTING, evaluate);
}

fn evaluate(folder: &Folder, op: Op) -> Option<Fold> {
    let operands: Vec<Dense> =
        folder.operands(op).iter().map(|&operand| folder.dense(operand)).collect::<Option<_>>()?;
    let kernel = kernel(folder, op, &format!("{STABLEHLO}.{}", mnemonic(folder, op).strip_prefix("broadcast_")?))?;

    // The attribute places the dims of the operand of lower rank. Without it, they are the last ones.
    let listed = folder.ints_attr(op, BroadcastAdd::BROADCAST_DIMENSIONS);
    let element = |operand: &Dense, position: &[i64]| {
        let dims = operand.ty().dims()?;
        let first = position.len().checked_sub(dims.len())?;

        let index = |dim: usize| match &listed {
            _ if dims[dim] == 1 => Some(0),
            Some(places) if first > 0 => position.get(*places.get(dim)? as usize).copied(),
            _ => Some(position[first + dim]),
        };
        operand.at(&(0..dims.len()).map(index).collect::<Option<Vec<i64>>>()?)
    };

    let value = folder.generate(folder.result_type(op), |position| {
        kernel(&operands.iter().map(|operand| element(operand, position)).collect::<Option<Vec<Scalar>>>()?)
    });
    value.map(Fold::computed)
}
