//! The rules of LLVM's functions and globals, and what its branches, calls and returns must pass.

use super::types::{Signature, string_type};
use crate::Registry;
use crate::support::function::with_signature_note;
use crate::support::regions;
use analysis::require;
use analysis::verify::{Anchor, Check, Finding, Verifier};
use ir::{Code, Op, Type};
use ods::Defined;
use ops::llvm::{Br, Call, CondBr, Func, Invoke, MlirAddressof, MlirAlias, MlirGlobal, MlirIfunc, Return, Switch};

const CALLABLE: [&str; 3] = [Func::NAME, MlirIfunc::NAME, MlirAlias::NAME];

pub fn register(registry: &mut Registry) {
    let successor_operands = &mut registry.hooks.verifiers.successor_operands;
    successor_operands.add(Br::NAME, |ir, op, _| Some(0..ir.operands(op).len()));
    successor_operands.add([CondBr::NAME, Switch::NAME], crate::cf::verify::successor_operands);

    let verifiers = &mut registry.hooks.verifiers.ops;
    verifiers.add(Return::NAME, verify_return);
    verifiers.add_typed(verify_direct_call);
    verifiers.add([Call::NAME, Invoke::NAME], verify_call_types);
    verifiers.add(MlirAddressof::NAME, verify_address);
    verifiers.add(Func::NAME, verify_function);
    verifiers.add_typed(verify_global);
}

fn verify_return(verifier: &Verifier, op: Op) -> Check {
    let Some(function) = verifier.parent(op) else { return Ok(()) };
    let Some(signature) = Signature::of_function(verifier, function) else { return Ok(()) };

    let operands = 0..verifier.operands(op).len();
    let check = verifier.passes(op, operands, &signature.results, "the function returns");
    check.map_err(|finding| with_signature_note(finding, function))
}

/// What upstream asks of a `call`, but not of an `invoke`.
fn verify_direct_call(verifier: &Verifier, call: Call) -> Check {
    let Some(callee) = verifier.referenced(call.op, Call::CALLEE)? else { return Ok(()) };
    require!(
        CALLABLE.iter().any(|name| verifier.is(callee, name)),
        call.op => Anchor::Attr(Call::CALLEE),
        UndefinedSymbol,
        "the callee must be an `llvm.func`, not a `{}`",
        verifier.name(callee)
    );

    let is_variadic = Signature::of_function(verifier, callee).is_some_and(|signature| signature.variadic);
    let states_type = call.var_callee_type(verifier).is_some();
    require!(!is_variadic || states_type, call.op, InvalidAttribute, "a call of a variadic function needs `vararg(…)`");
    Ok(())
}

fn verify_call_types(verifier: &Verifier, op: Op) -> Check {
    let Some(callee) = verifier.referenced(op, Call::CALLEE)? else { return Ok(()) };
    let Some(signature) = Signature::of_function(verifier, callee) else { return Ok(()) };

    fits_signature(verifier, op, &signature).map_err(|finding| with_signature_note(finding, callee))
}

fn fits_signature(verifier: &Verifier, op: Op, signature: &Signature) -> Check {
    let Signature { inputs, results, variadic } = signature;

    let given = verifier.group(op, Call::CALLEE_OPERANDS).len();
    let declared = if *variadic { given.min(inputs.len()) } else { given };
    verifier.passes(op, 0..declared, inputs, "the callee takes")?;

    let found = verifier.result_types(op);
    require!(
        Type::all_may_equal(results, &found),
        op,
        Signature,
        "the callee returns `{}`, not `{}`",
        Type::results(results),
        Type::results(&found)
    );
    Ok(())
}

fn verify_address(verifier: &Verifier, op: Op) -> Check {
    let Some(target) = verifier.referenced(op, MlirAddressof::GLOBAL_NAME)? else { return Ok(()) };
    let name = verifier.name(target);

    let has_address = name == MlirGlobal::NAME || CALLABLE.contains(&name);
    require!(has_address, op => Anchor::Attr(MlirAddressof::GLOBAL_NAME), UndefinedSymbol, "a `{name}` has no address");
    Ok(())
}

fn verify_function(verifier: &Verifier, op: Op) -> Check {
    let Some(Signature { inputs, results, .. }) = Signature::of_function(verifier, op) else { return Ok(()) };

    let is_foreign = |ty: &&Type| ty.is_tensor() || ty.is_memref() || ty.is_index() || ty.complex_element().is_some();
    if let Some(ty) = inputs.iter().chain(&results).find(is_foreign) {
        return Err(Finding::new(op, Code::TypeConstraint, format!("an LLVM function cannot take or return `{ty}`")));
    }

    if verifier.body(op, 0).is_some() {
        regions::verify_arguments(verifier, op, 0, &inputs)?;
    }
    Ok(())
}

fn verify_global(verifier: &Verifier, global: MlirGlobal) -> Check {
    let Some(ty) = global.global_type(verifier) else { return Ok(()) };
    let value = global.value(verifier);
    let body = verifier.body(global.op, 0);
    require!(value.is_none() || body.is_none(), global.op, InvalidOp, "a global has a value or a body, and not both");

    if let Some(wanted) = value.and_then(string_type) {
        require!(ty.may_equal(wanted), global.op, TypeMismatch, "the string has type `{wanted}`, not `{ty}`");
    }

    match body.and_then(|body| verifier.last_op(body)) {
        Some(last) if verifier.is(last, Return::NAME) => regions::verify_passed(verifier, global.op, last, 0, &[ty]),
        _ => Ok(()),
    }
}
