//! Control flow and variables.

use crate::prelude::*;
use crate::support::view::{View, rules};
use crate::tosa::syntax::variable_type;

pub fn register(registry: &mut Registry) {
    rules!(registry,
        "tosa.cond_if" => conditional,
        "tosa.while_loop" => repetition,
        "tosa.variable_read" => |o| variable(o, o.ty("output1")),
        "tosa.variable_write" => |o| variable(o, o.ty("input1")),
    );
}

fn compatible(a: Type, b: Type) -> bool {
    a.element().may_equal(b.element()) && a.has_compatible_shape(b)
}

fn is_condition(o: View, ty: Type) -> Check {
    let fits = ty.element() == Type::i1() && ty.element_count().is_none_or(|count| count == 1);
    require!(fits, o.op, TypeConstraint, "a condition must be a tensor of one `i1`, not `{ty}`");
    Ok(())
}

fn conditional(o: View) -> Check {
    for (arguments, yielded) in (0..2).filter_map(|index| o.region_types(index)) {
        o.types_agree("a branch's arguments", &arguments, &o.types("input_list"), compatible)?;
        o.types_agree("the values that a branch yields", &yielded, &o.types("output_list"), compatible)?;
    }
    is_condition(o, o.ty("condition"))
}

fn repetition(o: View) -> Check {
    let inputs = o.types("input_list");
    o.types_agree("the results", &o.types("output_list"), &inputs, compatible)?;
    let Some(((tested, verdict), (arguments, yielded))) = o.region_types(0).zip(o.region_types(1)) else {
        return Ok(());
    };
    o.types_agree("the condition's arguments", &tested, &inputs, compatible)?;
    o.types_agree("the body's arguments", &arguments, &inputs, compatible)?;
    o.types_agree("the values that the body yields", &yielded, &inputs, compatible)?;
    require!(verdict.len() == 1, o.op, Signature, "the condition must yield one value, not {}", verdict.len());
    is_condition(o, verdict[0])
}

fn variable(View { verifier: v, op }: View, ty: Type) -> Check {
    let Some(name) = v.attr(op, "name").and_then(Attr::as_str).map(Name::new) else { return Ok(()) };
    let declaration = v.symbol(op, &[name]);
    let may_exist = declaration.is_some() || v.symbol_scope(op).is_none_or(|table| v.has(table, Traits::UNKNOWN));
    require!(may_exist, op, UndefinedSymbol, "no `tosa.variable` declares `@{name}`");
    let Some((declaration, declared)) = declaration.and_then(|op| Some((op, variable_type(v, op)?))) else {
        return Ok(());
    };
    if compatible(ty, declared) {
        return Ok(());
    }
    let finding = Finding::new(op, Code::TypeMismatch, format!("`@{name}` holds `{declared}`, not `{ty}`"));
    Err(finding.note(declaration, Anchor::Attr("sym_name"), "declared here"))
}
