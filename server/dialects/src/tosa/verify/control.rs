//! Control flow and variables.

use crate::Registry;
use crate::support::view::View;
use crate::tosa::syntax::variable_type;
use analysis::require;
use analysis::verify::{Anchor, Check, Finding};
use ir::{Code, Name, Traits, Type};
use ops::tosa::{CondIf, Variable, VariableRead, VariableWrite, WhileLoop};

pub fn register(registry: &mut Registry) {
    registry.typed_verifier(verify_if);
    registry.typed_verifier(verify_while);
    registry.typed_verifier(verify_read);
    registry.typed_verifier(verify_write);
}

fn verify_if(view: View, conditional: CondIf) -> Check {
    let inputs = view.types(CondIf::INPUT_LIST);
    let outputs = view.types(CondIf::OUTPUT_LIST);

    for (arguments, yielded) in (0..2).filter_map(|branch| view.region_types(branch)) {
        view.types_agree("a branch's arguments", &arguments, &inputs, are_compatible)?;
        view.types_agree("the values that a branch yields", &yielded, &outputs, are_compatible)?;
    }
    check_condition(view, conditional.condition_type(view.ir()))
}

fn verify_while(view: View, _: WhileLoop) -> Check {
    let inputs = view.types(WhileLoop::INPUT_LIST);
    view.types_agree("the results", &view.types(WhileLoop::OUTPUT_LIST), &inputs, are_compatible)?;

    let Some((condition_arguments, conditions)) = view.region_types(0) else { return Ok(()) };
    let Some((body_arguments, yielded)) = view.region_types(1) else { return Ok(()) };
    view.types_agree("the condition's arguments", &condition_arguments, &inputs, are_compatible)?;
    view.types_agree("the body's arguments", &body_arguments, &inputs, are_compatible)?;
    view.types_agree("the values that the body yields", &yielded, &inputs, are_compatible)?;

    let count = conditions.len();
    require!(count == 1, view.op, Signature, "the condition must yield one value, not {count}");
    check_condition(view, conditions[0])
}

fn verify_read(view: View, read: VariableRead) -> Check {
    check_access(view, read.name(view.ir()), read.output1_type(view.ir()))
}

fn verify_write(view: View, write: VariableWrite) -> Check {
    check_access(view, write.name(view.ir()), write.input1_type(view.ir()))
}

fn are_compatible(first: Type, second: Type) -> bool {
    first.element().may_equal(second.element()) && first.has_compatible_shape(second)
}

fn check_condition(view: View, ty: Type) -> Check {
    let fits = ty.element() == Type::i1() && ty.element_count().is_none_or(|count| count == 1);
    require!(fits, view.op, TypeConstraint, "a condition must be a tensor of one `i1`, not `{ty}`");
    Ok(())
}

/// The variable exists, and holds what is read or written.
fn check_access(view: View, name: Option<&str>, accessed: Type) -> Check {
    let View { verifier, op } = view;
    let Some(name) = name.map(Name::new) else { return Ok(()) };

    let Some(declaration) = verifier.symbol(op, &[name]) else {
        let may_exist = verifier.symbol_scope(op).is_none_or(|table| verifier.has(table, Traits::UNKNOWN));
        require!(may_exist, op, UndefinedSymbol, "no `tosa.variable` declares `@{name}`");
        return Ok(());
    };

    let Some(declared) = variable_type(verifier, declaration) else { return Ok(()) };
    if are_compatible(accessed, declared) {
        return Ok(());
    }

    let finding = Finding::new(op, Code::TypeMismatch, format!("`@{name}` holds `{declared}`, not `{accessed}`"));
    Err(finding.note(declaration, Anchor::Attr(Variable::SYM_NAME), "declared here"))
}
