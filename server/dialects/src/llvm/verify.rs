//! The rules of LLVM's functions and globals, and what its branches, calls and returns must pass.

use super::types::{Signature, array_item};
use crate::prelude::*;
use crate::support::regions;

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers;
    verifiers.successor_operands.add("llvm.br", |ir, op, _| Some(0..ir.operands(op).len()));
    verifiers.successor_operands.add("llvm.cond_br llvm.switch", crate::cf::verify::successor_operands);
    verifiers.ops.add("llvm.return", returns);
    verifiers.ops.add("llvm.call llvm.invoke", call);
    verifiers.ops.add("llvm.mlir.addressof", address);
    verifiers.ops.add("llvm.func", function);
    verifiers.ops.add("llvm.mlir.global", global);
}

fn returns(v: &Verifier, op: Op) -> Check {
    let Some((function, signature)) =
        v.parent(op).and_then(|parent| Some((parent, Signature::of_function(v, parent)?)))
    else {
        return Ok(());
    };
    v.passes(op, 0..v.operands(op).len(), &signature.results, "the function returns")
        .map_err(|finding| finding.note(function, Anchor::Attr("sym_name"), "the signature"))
}

fn call(v: &Verifier, op: Op) -> Check {
    let Some(callee) = v.referenced(op, "callee")? else { return Ok(()) };
    let is_function = v.is(callee, "llvm.func") || v.is(callee, "llvm.mlir.ifunc") || v.is(callee, "llvm.mlir.alias");
    require!(is_function || v.is(op, "llvm.invoke"), op => Anchor::Attr("callee"), UndefinedSymbol, "the callee must be an `llvm.func`, not a `{}`", v.name(callee));
    let Some(Signature { inputs, results, variadic }) = Signature::of_function(v, callee) else { return Ok(()) };
    require!(
        !variadic || v.attr(op, "var_callee_type").is_some() || v.is(op, "llvm.invoke"),
        op,
        InvalidAttribute,
        "a call of a variadic function needs `vararg(…)`"
    );
    let count = v.group(op, "callee_operands").len();
    let check = || {
        v.passes(op, 0..if variadic { count.min(inputs.len()) } else { count }, &inputs, "the callee takes")?;
        let found = v.result_types(op);
        require!(
            Type::all_may_equal(&results, &found),
            op,
            Signature,
            "the callee returns `{}`, not `{}`",
            Type::results(&results),
            Type::results(&found)
        );
        Ok(())
    };
    check().map_err(|finding| finding.note(callee, Anchor::Attr("sym_name"), "the signature"))
}

fn address(v: &Verifier, op: Op) -> Check {
    let Some(target) = v.referenced(op, "global_name")? else { return Ok(()) };
    let has_address = ["llvm.func", "llvm.mlir.global", "llvm.mlir.alias", "llvm.mlir.ifunc"].contains(&v.name(target));
    require!(has_address, op => Anchor::Attr("global_name"), UndefinedSymbol, "a `{}` has no address", v.name(target));
    Ok(())
}

fn function(v: &Verifier, op: Op) -> Check {
    let Some(Signature { inputs, results, .. }) = Signature::of_function(v, op) else { return Ok(()) };
    let is_foreign = |ty: &&Type| ty.is_tensor() || ty.is_memref() || ty.is_index() || ty.complex_element().is_some();
    if let Some(ty) = inputs.iter().chain(&results).find(is_foreign) {
        return Err(Finding::new(op, Code::TypeConstraint, format!("an LLVM function cannot take or return `{ty}`")));
    }
    v.body(op, 0).map_or(Ok(()), |_| regions::verify_arguments(v, op, 0, &inputs))
}

fn global(v: &Verifier, op: Op) -> Check {
    let Some(ty) = v.attr(op, "global_type").and_then(Attr::as_type) else { return Ok(()) };
    let value = v.attr(op, "value");
    require!(value.is_none() || v.body(op, 0).is_none(), op, InvalidOp, "a global has a value or a body, and not both");
    if let Some(AttrKind::String(bytes, _)) = value.map(Attr::kind) {
        let wanted = array_item(bytes.len() as i64, Type::int(8)).into_type();
        require!(ty.may_equal(wanted), op, TypeMismatch, "the string has type `{wanted}`, not `{ty}`");
    }
    let end = v.body(op, 0).and_then(|body| v.last_op(body)).filter(|&end| v.is(end, "llvm.return"));
    end.map_or(Ok(()), |end| regions::verify_passed(v, op, end, 0, &[ty]))
}
