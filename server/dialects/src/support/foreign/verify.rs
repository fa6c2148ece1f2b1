//! What the traits of a foreign op say of the symbols that it names and of the values that it returns.

use crate::Registry;
use crate::support::function;
use analysis::verify::{Check, Finding, Verifier};
use ir::{Op, Traits};
use ods::Defined;

pub fn register(registry: &mut Registry) {
    let traits = &mut registry.hooks.verifiers.foreign_traits;

    traits.push(("CallOpInterface", verify_callee));
    traits.push(("GlobalLoadOpInterface", verify_global));
    traits.push(("GlobalStoreOpInterface", verify_global));
    traits.push(("ReturnLike", verify_returned));
}

/// Without this interface, an op does not promise that its symbols exist.
fn checks_symbols(verifier: &Verifier, op: Op) -> bool {
    verifier.def(op).is_some_and(|op| op.has_trait("SymbolUserOpInterface"))
}

/// A project may look for a symbol further out than upstream does, so it only counts as missing if no table around
/// the op has it.
fn resolve(verifier: &Verifier, op: Op, attr: &'static str) -> Result<Option<Op>, Finding> {
    let Some(path) = verifier.attr(op, attr).and_then(ir::Attr::as_symbol) else { return Ok(None) };

    match verifier.referenced(op, attr) {
        Err(_) if verifier.ancestors(op).any(|around| verifier.symbol(around, path).is_some()) => Ok(None),
        outcome => outcome,
    }
}

fn verify_callee(verifier: &Verifier, op: Op) -> Check {
    if !checks_symbols(verifier, op) {
        return Ok(());
    }
    let Some(callee) = resolve(verifier, op, "callee")? else { return Ok(()) };

    // With several groups, only C++ knows which operands are the arguments.
    let has_only_arguments = verifier.def(op).is_some_and(|op| op.operands.len() == 1 && op.results.len() <= 1);
    if !has_only_arguments || !verifier.has(callee, Traits::FUNCTION) {
        return Ok(());
    }
    function::verify_call(verifier, op, verifier.name(callee))
}

fn verify_global(verifier: &Verifier, op: Op) -> Check {
    if checks_symbols(verifier, op) {
        resolve(verifier, op, "global")?;
    }
    Ok(())
}

fn verify_returned(verifier: &Verifier, op: Op) -> Check {
    // An op that names its parents is their return, and no yield that happens to stand in a function.
    let is_return = verifier.def(op).is_some_and(|op| op.operands.len() == 1 && !op.parents.is_empty());

    if is_return { function::verify_return(verifier, op) } else { Ok(()) }
}
