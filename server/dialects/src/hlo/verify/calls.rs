//! Tuples, custom calls and composites.

use super::*;
use crate::hlo::records::Record;

pub const RULES: &[(&str, Rule)] = &[
    ("tuple", |h| h.fit_each(members(h.output()).unwrap_or_default(), &h.group("val"), "the tuple's members")),
    ("get_tuple_element", |h| h.fit(h.output(), member_at(h, h.input(0), &[h.int("index")])?, "the result")),
    ("optimization_barrier", |h| h.fit_each(&h.outputs(), &h.group("operand"), "the results")),
    ("custom_call", configuration),
    ("custom_call", layouts),
    ("custom_call", aliases),
    ("composite", composite),
];

/// The version of the interface whose configuration is a dictionary.
const TYPED_FFI: i64 = 4;

fn member_at(h: &Hlo, whole: Type, path: &[i64]) -> Checked<Type> {
    path.iter().try_fold(whole, |ty, &index| {
        let member = members(ty).and_then(|members| members.get(index as usize).copied());
        member.ok_or_else(|| Finding::new(h.op, Code::ShapeMismatch, format!("`{ty}` has no member {index}")))
    })
}

fn configuration(h: &Hlo) -> Check {
    let Some(config) = h.v.attr(h.op, "backend_config").filter(|config| config.as_str() != Some("")) else {
        return Ok(());
    };
    let holds = config.as_dictionary().is_some() == (h.int("api_version") == TYPED_FFI);
    require!(holds, h.op => Anchor::Attr("backend_config"), InvalidAttribute, "`backend_config` is a dictionary if `api_version` is {TYPED_FFI}, and otherwise a string");
    Ok(())
}

fn layouts(h: &Hlo) -> Check {
    let lists = ["operand_layouts", "result_layouts"].map(|name| h.v.attr(h.op, name).and_then(Attr::as_array));
    require!(
        lists[0].is_some() == lists[1].is_some(),
        h.op,
        InvalidAttribute,
        "`operand_layouts` and `result_layouts` must be given together"
    );
    let results = h.outputs();
    let results = if let [only] = results[..] { members(only).unwrap_or(&results) } else { &results };
    for (layouts, types) in lists.into_iter().flatten().zip([&h.group("inputs")[..], results]) {
        h.count("a list of layouts", layouts.len(), types.len())?;
        for (layout, &ty) in layouts.iter().filter_map(Attr::to_ints).zip(types) {
            require!(members(ty).is_none(), h.op, TypeConstraint, "`{ty}` cannot have a layout");
            h.count(&format!("the layout of `{ty}`"), layout.len(), dims(ty).len())?;
            h.dims_below("a layout", &layout, layout.len())?;
        }
    }
    Ok(())
}

fn aliases(h: &Hlo) -> Check {
    let (inputs, outputs) = (h.group("inputs"), h.outputs());
    let output = if let [only] = outputs[..] { only } else { Type::new(&TypeKind::Tuple(outputs)) };
    for alias in h.v.attr(h.op, "output_operand_aliases").and_then(Attr::as_array).unwrap_or_default() {
        let Some(alias) = alias.as_dialect().map(|item| Record(&item.params)) else { continue };
        let index = alias.number("operand_index");
        require!(
            (index as usize) < inputs.len(),
            h.op,
            InvalidAttribute,
            "an alias names operand {index}, but the op has {}",
            counted(inputs.len(), "operand")
        );
        let input = member_at(h, inputs[index as usize], &alias.list("operand_tuple_indices"))?;
        h.fit(member_at(h, output, &alias.list("output_tuple_indices"))?, input, "an aliased result")?;
    }
    Ok(())
}

fn composite(h: &Hlo) -> Check {
    let name = h.v.attr(h.op, "name").and_then(Attr::as_str).unwrap_or_default();
    let is_part = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "_$".contains(c));
    let is_qualified =
        name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.contains('.') && name.split('.').all(is_part);
    require!(is_qualified, h.op, InvalidAttribute, "a composite's name must be like `namespace.op`");
    let target = h.v.referenced(h.op, "decomposition")?;
    let Some((takes, returns)) = target.and_then(|target| h.v.attr(target, "function_type")?.as_type()?.as_function())
    else {
        return Ok(());
    };
    h.v.passes(h.op, 0..h.v.operands(h.op).len(), takes, "the decomposition takes")?;
    h.fit_each(&h.outputs(), returns, "the results")
}
