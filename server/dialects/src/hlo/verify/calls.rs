//! Tuples, custom calls and composites.

use super::Rules;
use super::subject::Subject;
use crate::hlo::records::Record;
use crate::hlo::types::{members, rank};
use analysis::require;
use analysis::verify::{Anchor, Check, Finding};
use ir::{Attr, Code, Type, TypeKind, counted};
use ops::func::Func;
use ops::stablehlo::{Composite, CustomCall, GetTupleElement, OptimizationBarrier, Tuple};

/// The version of a custom call's interface whose configuration is a dictionary.
const TYPED_FFI: i64 = 4;

pub fn register(rules: &mut Rules) {
    rules.add_typed(verify_tuple);
    rules.add_typed(verify_get_tuple_element);
    rules.add_typed(verify_barrier);

    rules.add_typed(verify_configuration);
    rules.add_typed(verify_layouts);
    rules.add_typed(verify_aliases);
    rules.add_typed(verify_composite);
}

fn verify_tuple(subject: Subject, _: Tuple) -> Check {
    let members = members(subject.output()).unwrap_or_default();
    subject.have_types(members, &subject.operand_types(), "the tuple's members")
}

fn verify_get_tuple_element(subject: Subject, get: GetTupleElement) -> Check {
    let index = get.index(subject.ir()).unwrap_or(0);
    let member = member_at(subject, subject.input(), &[index])?;
    subject.has_type(subject.output(), member, "the result")
}

fn verify_barrier(subject: Subject, _: OptimizationBarrier) -> Check {
    subject.has_results(&subject.operand_types())
}

/// `path` has an index for each level of nested tuples.
fn member_at(subject: Subject, whole: Type, path: &[i64]) -> Result<Type, Finding> {
    let mut ty = whole;

    for &index in path {
        match members(ty).and_then(|members| members.get(index as usize)) {
            Some(&member) => ty = member,
            None => return Err(Finding::new(subject.op, Code::ShapeMismatch, format!("`{ty}` has no member {index}"))),
        }
    }
    Ok(ty)
}

fn verify_configuration(subject: Subject, _: CustomCall) -> Check {
    let configuration = subject.attr(CustomCall::BACKEND_CONFIG);
    let Some(configuration) = configuration.filter(|attr| attr.as_str() != Some("")) else { return Ok(()) };

    let is_typed = subject.ir().int_attr(subject.op, CustomCall::API_VERSION) == Some(TYPED_FFI);
    require!(
        configuration.as_dictionary().is_some() == is_typed,
        subject.op => Anchor::Attr(CustomCall::BACKEND_CONFIG),
        InvalidAttribute,
        "`backend_config` is a dictionary if `api_version` is {TYPED_FFI}, and otherwise a string"
    );
    Ok(())
}

fn verify_layouts(subject: Subject, _: CustomCall) -> Check {
    let of_operands = subject.attr(CustomCall::OPERAND_LAYOUTS).and_then(Attr::as_array);
    let of_results = subject.attr(CustomCall::RESULT_LAYOUTS).and_then(Attr::as_array);
    require!(
        of_operands.is_some() == of_results.is_some(),
        subject.op,
        InvalidAttribute,
        "`operand_layouts` and `result_layouts` must be given together"
    );
    let Some((of_operands, of_results)) = of_operands.zip(of_results) else { return Ok(()) };

    // The members of a lone tuple count as the results.
    let results = subject.result_types();
    let results = if let [only] = results[..] { members(only).unwrap_or(&results) } else { &results };

    check_layouts(subject, of_operands, &subject.operand_types())?;
    check_layouts(subject, of_results, results)
}

/// Each layout is a permutation of the dims of its type.
fn check_layouts(subject: Subject, layouts: &[Attr], types: &[Type]) -> Check {
    subject.has_length(layouts.len(), types.len(), "a list of layouts")?;

    for (layout, &ty) in layouts.iter().filter_map(Attr::to_ints).zip(types) {
        require!(members(ty).is_none(), subject.op, TypeConstraint, "`{ty}` cannot have a layout");
        subject.has_length(layout.len(), rank(ty), &format!("the layout of `{ty}`"))?;
        subject.distinct_dims(&layout, layout.len(), "a layout")?;
    }
    Ok(())
}

fn verify_aliases(subject: Subject, _: CustomCall) -> Check {
    let Some(aliases) = subject.attr(CustomCall::OUTPUT_OPERAND_ALIASES).and_then(Attr::as_array) else {
        return Ok(());
    };

    // Several results are addressed as the members of one tuple.
    let operands = subject.operand_types();
    let results = subject.result_types();
    let output = if let [only] = results[..] { only } else { Type::new(&TypeKind::Tuple(results)) };

    for alias in aliases.iter().filter_map(Attr::as_dialect) {
        let alias = Record(&alias.params);
        let index = alias.number("operand_index");
        require!(
            (index as usize) < operands.len(),
            subject.op,
            InvalidAttribute,
            "an alias names operand {index}, but the op has {}",
            counted(operands.len(), "operand")
        );

        let operand = member_at(subject, operands[index as usize], &alias.list("operand_tuple_indices"))?;
        let result = member_at(subject, output, &alias.list("output_tuple_indices"))?;
        subject.has_type(result, operand, "an aliased result")?;
    }
    Ok(())
}

fn verify_composite(subject: Subject, composite: Composite) -> Check {
    let Subject { verifier, op } = subject;

    let name = composite.name(verifier).unwrap_or_default();
    require!(is_qualified_name(name), op, InvalidAttribute, "a composite's name must be like `namespace.op`");

    let Some(decomposition) = verifier.referenced(op, Composite::DECOMPOSITION)? else { return Ok(()) };
    let signature = verifier.attr(decomposition, Func::FUNCTION_TYPE).and_then(Attr::as_type);
    let Some((takes, returns)) = signature.and_then(Type::as_function) else { return Ok(()) };

    verifier.passes(op, 0..composite.inputs(verifier).len(), takes, "the decomposition takes")?;
    subject.has_results(returns)
}

fn is_qualified_name(name: &str) -> bool {
    let is_name_letter = |letter: char| letter.is_ascii_alphanumeric() || "_$".contains(letter);
    let is_part = |part: &str| !part.is_empty() && part.chars().all(is_name_letter);

    name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.contains('.') && name.split('.').all(is_part)
}
