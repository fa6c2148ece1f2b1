//! The folds of `math`, which all compute an op on constants.

use super::functions::{ANY_FORMAT, C_LIBRARY, Function, SHOWN_ONLY, approximate};
use crate::support::rewriting::{elementwise, ensure};
use crate::{Registry, ub};
use analysis::fold::{Fold, Folder};
use ir::{Float, Op, Scalar, Type};
use ops::math::{Log, Log1p, Log2, Log10, Sincos, Sqrt};

pub(super) fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;

    for &(name, function) in ANY_FORMAT {
        folders.ops.add(name, move |folder, op| elementwise(folder, op, function));
    }
    for &(name, function) in C_LIBRARY {
        folders.ops.add(name, move |folder, op| fold_library_function(folder, op, function));
    }
    for &(name, _) in ANY_FORMAT.iter().chain(C_LIBRARY) {
        folders.ops.add(name, ub::fold::propagate);
    }

    for &(name, function) in C_LIBRARY.iter().chain(SHOWN_ONLY) {
        folders.evaluators.add(name, move |folder, op| elementwise(folder, op, function));
    }
    folders.evaluators.add_typed(evaluate_sincos);

    registry.hooks.semantics.specialized_dialects.push("math");
}

/// What the op of `math` with that mnemonic gives for one element.
pub fn compute(mnemonic: &str, operands: &[Scalar]) -> Option<Scalar> {
    function(mnemonic)?(operands)
}

/// The function of the op with that mnemonic. Other dialects also ask for `sigmoid` and `lgamma`.
pub fn function(mnemonic: &str) -> Option<Function> {
    match mnemonic {
        "sigmoid" => return Some(|operands| approximate(operands, |number| (1.0 + libm::exp(-number)).recip())),
        "lgamma" => return Some(|operands| approximate(operands, libm::lgamma)),
        _ => {}
    }

    let mut functions = ANY_FORMAT.iter().chain(C_LIBRARY).chain(SHOWN_ONLY);
    let (_, function) = functions.find(|(name, _)| name.strip_prefix("math.") == Some(mnemonic))?;
    Some(*function)
}

/// `log2(8.0)` → `3.0`, in the formats that the C library has
fn fold_library_function(folder: &Folder, op: Op, function: Function) -> Option<Fold> {
    ensure([Type::f32(), Type::f64()].contains(&folder.result_type(op).element()))?;

    let name = folder.name(op);
    elementwise(folder, op, |operands| {
        ensure(!is_left_to_run_time(name, operands[0].as_float()?))?;
        function(operands)
    })
}

/// Passes do not fold a root or a logarithm outside its domain, as MLIR's do not.
fn is_left_to_run_time(name: &str, operand: Float) -> bool {
    match name {
        Log::NAME | Log2::NAME | Log10::NAME | Sqrt::NAME => operand.is_negative(),
        Log1p::NAME => operand.to_f64() < -1.0,
        _ => false,
    }
}

/// `sincos(0.0)` → `0.0, 1.0`
fn evaluate_sincos(folder: &Folder, sincos: Sincos) -> Option<Fold> {
    let operand = [sincos.operand(folder)];
    let sine = folder.map(&operand, sincos.sin_type(folder), |operands| approximate(operands, libm::sin))?;
    let cosine = folder.map(&operand, sincos.cos_type(folder), |operands| approximate(operands, libm::cos))?;

    Some(Fold::all_computed([sine, cosine]))
}
