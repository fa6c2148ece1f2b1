//! A `secret.generic` shows its body the plain values of its operands, and makes secrets of what that yields.

use crate::Registry;
use crate::support::regions;
use analysis::require;
use analysis::verify::{Check, Verifier};
use ir::{Op, Type};

pub fn register(registry: &mut Registry) {
    registry.hooks.verifiers.ops.add("secret.generic", verify_generic);
}

fn revealed(ty: Type) -> Type {
    if ty.is("secret.secret") { ty.type_param("valueType").unwrap_or(Type::unknown()) } else { ty }
}

fn verify_generic(verifier: &Verifier, op: Op) -> Check {
    let inputs: Vec<Type> = verifier.operand_types(op).into_iter().map(revealed).collect();
    regions::verify_arguments(verifier, op, 0, &inputs)?;

    let results = verifier.result_types(op);
    require!(results.iter().all(|ty| ty.is("secret.secret")), op, TypeConstraint, "each result must be a secret");

    let Some(terminator) = verifier.body(op, 0).and_then(|body| verifier.last_op(body)) else { return Ok(()) };
    let yielded: Vec<Type> = results.into_iter().map(revealed).collect();
    regions::verify_passed(verifier, op, terminator, 0, &yielded)
}
