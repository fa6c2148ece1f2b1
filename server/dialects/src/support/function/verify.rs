//! Checks that a function's body, its returns and its calls fit its signature.

use super::signature;
use analysis::require;
use analysis::verify::{Anchor, Check, Finding, Verifier};
use ir::{Attr, Attrs, Name, Op, Traits, Type, counted, join};
use ops::func::{Call, Func};
use ops::gpu;

pub fn verify_function(verifier: &Verifier, op: Op) -> Check {
    let Some((inputs, results)) = signature(verifier, op) else { return Ok(()) };
    verify_dictionaries(verifier, op, Func::ARG_ATTRS, inputs.len())?;
    verify_dictionaries(verifier, op, Func::RES_ATTRS, results.len())?;

    let Some(entry) = verifier.body(op, 0) else { return Ok(()) };
    let mut found = verifier.types(verifier.args(entry));
    if verifier.is(op, gpu::Func::NAME) {
        // Its workgroup and private memory follow the arguments of its type.
        found.truncate(inputs.len());
    }

    require!(
        Type::all_may_equal(&found, inputs),
        op,
        Region,
        "the function takes ({}), but its entry block takes ({})",
        join(inputs, ", "),
        join(&found, ", ")
    );
    Ok(())
}

/// The attribute `name` holds a dictionary for each of `count` arguments or results.
fn verify_dictionaries(verifier: &Verifier, op: Op, name: &'static str, count: usize) -> Check {
    let Some(dictionaries) = verifier.attr(op, name).and_then(Attr::as_array) else { return Ok(()) };

    let wanted = counted(count, "item");
    require!(dictionaries.len() == count, op => Anchor::Attr(name), InvalidAttribute, "`{name}` needs {wanted}");

    for (key, _) in dictionaries.iter().filter_map(Attr::as_dictionary).flat_map(Attrs::iter) {
        let anchor = Anchor::Attr(key.as_str());
        require!(key.contains('.'), op => anchor, InvalidAttribute, "`{key}` needs a dialect's prefix here");
    }
    Ok(())
}

pub fn verify_return(verifier: &Verifier, op: Op) -> Check {
    let function = verifier.parent(op).filter(|&parent| verifier.has(parent, Traits::FUNCTION));
    let Some(function) = function else { return Ok(()) };
    let Some((_, results)) = signature(verifier, function) else { return Ok(()) };
    let Some(name) = verifier.symbol_name(function) else { return Ok(()) };

    let operands = 0..verifier.operands(op).len();
    let check = verifier.passes(op, operands, results, &format!("`@{name}` returns"));
    check.map_err(|finding| with_signature_note(finding, function))
}

/// For a call whose `callee` must be an op named `function`, and whose operands are the arguments.
pub fn verify_call(verifier: &Verifier, op: Op, function: &str) -> Check {
    let Some(callee) = verifier.referenced(op, Call::CALLEE)? else { return Ok(()) };
    let name = verifier.symbol_name(callee).map_or("", Name::as_str);

    let is_function = verifier.is(callee, function);
    require!(is_function, op => Anchor::Attr(Call::CALLEE), UndefinedSymbol, "`@{name}` is no `{function}`");

    verify_call_types(verifier, op, callee, name).map_err(|finding| with_signature_note(finding, callee))
}

fn verify_call_types(verifier: &Verifier, op: Op, callee: Op, name: &str) -> Check {
    let Some((inputs, results)) = signature(verifier, callee) else { return Ok(()) };

    let operands = 0..verifier.operands(op).len();
    verifier.passes(op, operands, inputs, &format!("`@{name}` takes"))?;

    let found = verifier.result_types(op);
    require!(
        Type::all_may_equal(results, &found),
        op,
        Signature,
        "`@{name}` returns `{}`, not `{}`",
        Type::results(results),
        Type::results(&found)
    );
    Ok(())
}

pub fn with_signature_note(finding: Finding, function: Op) -> Finding {
    finding.note(function, Anchor::Attr(Func::SYM_NAME), "the signature")
}
