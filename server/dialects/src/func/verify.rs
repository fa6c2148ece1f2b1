//! Functions, and what calls, returns and references must share with their signatures.

use crate::Registry;
use crate::support::function;
use analysis::require;
use analysis::verify::{Anchor, Check, Verifier};
use ir::Type;
use ops::TypedOp;
use ops::func::{Call, Constant, Func, Return};

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers;
    verifiers.traits.push(("FunctionOpInterface", function::verify_function));

    verifiers.ops.add_typed(verify_declaration);
    verifiers.ops.add(Return::NAME, function::verify_return);
    verifiers.ops.add_typed(verify_call);
    verifiers.ops.add_typed(verify_constant);
}

fn verify_declaration(verifier: &Verifier, func: Func) -> Check {
    let has_body = verifier.entry(func.body(verifier)).is_some();
    let is_public = matches!(func.sym_visibility(verifier), None | Some("public"));

    require!(
        has_body || !is_public,
        func.op => Anchor::Attr(Func::SYM_NAME),
        InvalidOp,
        "a function without a body must be `private` or `nested`"
    );
    Ok(())
}

fn verify_call(verifier: &Verifier, call: Call) -> Check {
    function::verify_call(verifier, call.op, Func::NAME)
}

fn verify_constant(verifier: &Verifier, constant: Constant) -> Check {
    let Some(target) = verifier.referenced(constant.op, Constant::VALUE)? else { return Ok(()) };
    let is_function = verifier.is(target, Func::NAME);
    require!(is_function, constant.op => Anchor::Attr(Constant::VALUE), UndefinedSymbol, "the symbol is no function");

    let wanted = Func::cast(verifier, target).and_then(|func| func.function_type(verifier)).unwrap_or(Type::unknown());
    let found = constant.result_type(verifier);
    require!(wanted.may_equal(found), constant.op, Signature, "the function has type `{wanted}`, not `{found}`");
    Ok(())
}
