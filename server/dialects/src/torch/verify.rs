//! The rules that tie torch's types to each other and to builtin tensors.

use crate::Registry;
use crate::support::regions;
use analysis::require;
use analysis::verify::{Anchor, Check, Verifier};
use ir::{Attr, Op, Type};

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers.ops;

    verifiers.add("torch.prim.If", |verifier, op| regions::verify_results(verifier, op, "torch.prim.If.yield"));
    verifiers.add("torch.prim.ListConstruct", verify_list);
    verifiers.add("torch.prim.TupleConstruct", verify_tuple);
    verifiers.add("torch.vtensor.literal", verify_literal);
    verifiers.add("torch_c.to_builtin_tensor torch_c.from_builtin_tensor", verify_builtin_conversion);
    verifiers.add("torch.copy.to_tensor torch.copy.to_vtensor", verify_copy);
}

fn contained(ty: Type) -> Vec<Type> {
    let types = ty.param("contained").and_then(Attr::as_array).unwrap_or_default();
    types.iter().filter_map(Attr::as_type).collect()
}

fn sizes(ty: Type) -> Option<&'static [i64]> {
    ty.dims().or_else(|| ty.param("shape")?.as_dense_array())
}

/// Whether a value of the first type certainly cannot stand for one of the second. Other types have subtypes.
fn is_no_subtype(ty: Type, wanted: Type) -> bool {
    let is_final = ["torch.int", "torch.float", "torch.bool", "torch.str"].iter().any(|name| wanted.is(name));
    is_final && !ty.may_equal(wanted)
}

fn verify_list(verifier: &Verifier, op: Op) -> Check {
    let [element] = contained(verifier.result_types(op)[0])[..] else { return Ok(()) };

    for (index, ty) in verifier.operand_types(op).into_iter().enumerate() {
        let fits = !is_no_subtype(ty, element);
        require!(fits, op => Anchor::Operand(index), TypeMismatch, "a list of `{element}` cannot hold a `{ty}`");
    }
    Ok(())
}

fn verify_tuple(verifier: &Verifier, op: Op) -> Check {
    let tuple = verifier.result_types(op)[0];
    let count = verifier.operands(op).len();

    let fits = tuple.param("contained").is_none() || contained(tuple).len() == count;
    require!(fits, op, Arity, "`{tuple}` does not have {}", ir::counted(count, "element"));
    Ok(())
}

fn verify_literal(verifier: &Verifier, op: Op) -> Check {
    let Some(literal) = verifier.attr(op, "value").and_then(Attr::ty) else { return Ok(()) };
    let result = verifier.result_types(op)[0];

    let has_dtype = result.type_param("elementType").is_some_and(|dtype| dtype.may_equal(literal.element()));
    let fits = !result.is_exact() || has_dtype && sizes(result) == sizes(literal);
    require!(fits, op, TypeMismatch, "a literal of type `{literal}` cannot give a `{result}`");
    Ok(())
}

fn verify_builtin_conversion(verifier: &Verifier, op: Op) -> Check {
    let (from, to) = (verifier.operand_type(op, 0), verifier.result_types(op)[0]);

    let differ = sizes(from).zip(sizes(to)).is_some_and(|(from, to)| from != to);
    require!(!differ, op, ShapeMismatch, "`{from}` and `{to}` must have the same sizes");
    Ok(())
}

fn verify_copy(verifier: &Verifier, op: Op) -> Check {
    let (from, to) = (verifier.operand_type(op, 0), verifier.result_types(op)[0]);

    let are_alike = ["shape", "elementType"].iter().all(|name| from.param(name) == to.param(name));
    let fits = are_alike || !from.is_exact() || !to.is_exact();
    require!(fits, op, TypeMismatch, "`{from}` and `{to}` must have the same sizes and dtype");
    Ok(())
}
