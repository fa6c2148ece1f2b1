use crate::prelude::*;
use crate::support::function;

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers;
    verifiers.traits.push(("FunctionOpInterface", function::verify_function));
    verifiers.ops.add("func.func", declaration);
    verifiers.ops.add("func.return", function::verify_return);
    verifiers.ops.add("func.call", |v, op| function::verify_call(v, op, "func.func"));
    verifiers.ops.add("func.constant", constant);
}

fn declaration(v: &Verifier, op: Op) -> Check {
    let is_public = v.attr(op, "sym_visibility").and_then(Attr::as_str).is_none_or(|visibility| visibility == "public");
    let fits = v.body(op, 0).is_some() || !is_public;
    require!(fits, op => Anchor::Attr("sym_name"), InvalidOp, "a function without a body must be `private` or `nested`");
    Ok(())
}

fn constant(v: &Verifier, op: Op) -> Check {
    let Some(target) = v.referenced(op, "value")? else { return Ok(()) };
    require!(v.is(target, "func.func"), op => Anchor::Attr("value"), UndefinedSymbol, "the symbol is no function");
    let (wanted, found) =
        (v.attr(target, "function_type").and_then(Attr::as_type).unwrap_or(Type::unknown()), v.result_type(op));
    require!(wanted.may_equal(found), op, Signature, "the function has type `{wanted}`, not `{found}`");
    Ok(())
}
