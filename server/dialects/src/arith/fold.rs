//! The folds of `arith`: computing on constants first, then identities, then poison.

mod casts;
mod compare;
mod extended;
mod identities;
mod inverses;
mod select;

pub use compare::holds_for_floats;
pub use inverses::complemented;

use crate::support::rewriting::{elementwise, ensure, involution, mnemonic, sides};
use crate::support::{execution, hazards, scalar};
use crate::{Registry, complex, ub};
use analysis::execution::PoisonRule;
use analysis::fold::{Fold, Folder};
use ir::{Attr, Float, Op, Scalar, Traits, Type, Value};
use ods::{Ir, OpState};
use ops::arith;

/// The ops that give one value of the type of their two operands.
const BINARY: &[&str] = &[
    arith::Addi::NAME,
    arith::Subi::NAME,
    arith::Muli::NAME,
    arith::Divsi::NAME,
    arith::Divui::NAME,
    arith::Ceildivsi::NAME,
    arith::Ceildivui::NAME,
    arith::Floordivsi::NAME,
    arith::Remsi::NAME,
    arith::Remui::NAME,
    arith::Andi::NAME,
    arith::Ori::NAME,
    arith::Xori::NAME,
    arith::Shli::NAME,
    arith::Shrsi::NAME,
    arith::Shrui::NAME,
    arith::Maxsi::NAME,
    arith::Maxui::NAME,
    arith::Minsi::NAME,
    arith::Minui::NAME,
    arith::Addf::NAME,
    arith::Subf::NAME,
    arith::Mulf::NAME,
    arith::Divf::NAME,
    arith::Remf::NAME,
    arith::Maximumf::NAME,
    arith::Minimumf::NAME,
    arith::Maxnumf::NAME,
    arith::Minnumf::NAME,
];

/// The ops whose second result holds the bits that do not fit the first.
pub(super) const EXTENDED: &[&str] =
    &[arith::AdduiExtended::NAME, arith::MulsiExtended::NAME, arith::MuluiExtended::NAME];

pub(super) const CASTS: &[&str] = &[
    arith::Extsi::NAME,
    arith::Extui::NAME,
    arith::Trunci::NAME,
    arith::IndexCast::NAME,
    arith::IndexCastui::NAME,
    arith::Sitofp::NAME,
    arith::Uitofp::NAME,
    arith::Fptosi::NAME,
    arith::Fptoui::NAME,
    arith::Extf::NAME,
    arith::Truncf::NAME,
    arith::Bitcast::NAME,
];

pub(super) fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.materializers.insert("", materialize);

    let folds = &mut folders.ops;
    folds.add(BINARY, fold_binary_of_constants);
    folds.add_typed(fold_negation_of_constant);
    folds.add(arith::Negf::NAME, involution);

    extended::register(folds);
    casts::register(folds);
    compare::register(folds);
    select::register(folds);
    identities::register(folds);
    inverses::register(folds);

    folds.add([BINARY, EXTENDED, CASTS, &[arith::Negf::NAME, arith::Cmpi::NAME]], ub::fold::propagate);

    folders.evaluators.add([arith::ScalingExtf::NAME, arith::ScalingTruncf::NAME], casts::evaluate_scaling);

    let semantics = &mut registry.hooks.semantics;
    semantics.specialized_dialects.push("arith");
    semantics.executors.add(arith::Select::NAME, execution::select);
    semantics.poison_rules.add(arith::Select::NAME, PoisonRule::Moves);

    let flagged = [BINARY, CASTS, &[arith::Negf::NAME, arith::Cmpf::NAME]];
    semantics.hazards.add(flagged, |ir, op, operands| hazards::find(ir, op, mnemonic(ir, op), operands));
}

/// Makes the constants of every dialect that has no op of its own for them.
fn materialize(value: &Attr, ty: Type) -> Option<OpState> {
    let is_signless = !ty.element().is_int() || ty.element().is_signless_int();
    let holds_numbers = ty.shaped().is_some() || ty.width().is_some();
    if value.ty() == Some(ty) && is_signless && holds_numbers {
        return Some(arith::Constant::build(ty, value.clone()));
    }

    ub::fold::materialize(value, ty).or_else(|| complex::fold::materialize(value, ty))
}

/// `2 + 3` → `5`
fn fold_binary_of_constants(folder: &Folder, op: Op) -> Option<Fold> {
    // Either of two NaNs would be right. MLIR keeps the left one, as the identity `maxnum(x, NaN) = x` does.
    if folder.is(op, arith::Maxnumf::NAME) || folder.is(op, arith::Minnumf::NAME) {
        let (_, right) = sides(folder, op);
        ensure(!folder.float(right).is_some_and(Float::is_nan))?;
    }

    let name = mnemonic(folder, op);
    elementwise(folder, op, |operands| scalar::binary(name, &operands[0], &operands[1]))
}

/// `negf(2.0)` → `-2.0`
fn fold_negation_of_constant(folder: &Folder, negation: arith::Negf) -> Option<Fold> {
    elementwise(folder, negation.op, |operands| operands[0].as_float()?.negated().map(Scalar::Float))
}

/// The operands of a binary op as they stand, and then swapped if the op is commutative.
fn operand_orders(ir: &Ir, op: Op) -> impl Iterator<Item = (Value, Value)> {
    let (left, right) = sides(ir, op);
    let swapped = ir.has(op, Traits::COMMUTATIVE).then_some((right, left));
    std::iter::once((left, right)).chain(swapped)
}
