//! The syntax and rules of function-like ops, their calls and their returns.

use crate::prelude::*;
use asm::{Argument, Error};

/// The attributes that a signature spells.
pub const SIGNATURE_ATTRS: &[&str] = &["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

#[derive(Default)]
pub struct Signature {
    /// Empty if the text gives only types.
    pub arguments: Vec<Argument>,
    pub inputs: Vec<Type>,
    pub results: Vec<Type>,
    /// Whether the inputs end with `...`.
    pub variadic: bool,
}

fn optional_dictionary(p: &mut Parser) -> Result<Attrs> {
    if p.at("{") { p.dictionary() } else { Ok(Attrs::default()) }
}

fn set_dictionaries(p: &mut Parser, name: &str, dictionaries: Vec<Attrs>) {
    if dictionaries.iter().any(|entries| !entries.is_empty()) {
        p.set_attr(name, Attr::array(dictionaries.into_iter().map(Attr::dictionary)));
    }
}

/// `private @name`.
pub fn parse_symbol(p: &mut Parser) -> Result<()> {
    if let Some(visibility) = p.eat_any(&["public", "private", "nested"]) {
        p.set_attr("sym_visibility", Attr::string(visibility));
    }
    p.symbol_name().map(|name| p.set_attr("sym_name", Attr::string(&name)))
}

/// `(%a: A {attrs}) -> (R {attrs})`. Sets `arg_attrs` and `res_attrs`.
pub fn parse_signature(p: &mut Parser, allow_variadic: bool) -> Result<Signature> {
    let (mut signature, mut dictionaries) = (Signature::default(), Vec::new());
    p.list("()", |p| {
        if allow_variadic && p.eat("...") {
            signature.variadic = true;
            return if p.at(")") { Ok(()) } else { Err(p.expected("`)` after `...`")) };
        }
        let named = if signature.inputs.is_empty() { p.at_operand() } else { !signature.arguments.is_empty() };
        let name = if named { Some(p.argument_name()?) } else { None };
        let ty = if named { p.colon_type()? } else { p.ty()? };
        signature.inputs.push(ty);
        signature.arguments.extend(name.map(|name| Argument { name, ty }));
        dictionaries.push(optional_dictionary(p)?);
        p.trailing_location()
    })?;
    set_dictionaries(p, "arg_attrs", dictionaries);
    if p.eat("->") {
        let results = match p.at("(") {
            true => p.list("()", |p| Ok((p.ty()?, optional_dictionary(p)?)))?,
            false => vec![(p.ty()?, Attrs::default())],
        };
        (signature.results, dictionaries) = results.into_iter().unzip();
        set_dictionaries(p, "res_attrs", dictionaries);
    }
    Ok(signature)
}

/// The optional body.
pub fn parse_body(p: &mut Parser, arguments: &[Argument]) -> Result<()> {
    let open = p.token().span();
    if !p.at("{") {
        p.empty_region();
        return Ok(());
    }
    let region = p.region(arguments)?;
    if p.ir().entry(region).is_none() {
        Err(Error::new(open, Code::Region, "a function's body cannot be empty"))
    } else {
        Ok(())
    }
}

pub fn parse(p: &mut Parser) -> Result<()> {
    parse_symbol(p)?;
    let signature = parse_signature(p, false)?;
    p.set_attr("function_type", Attr::of_type(Type::function(&signature.inputs, &signature.results)));
    p.attr_dict_with_keyword()?;
    parse_body(p, &signature.arguments)
}

pub fn print_symbol(p: &mut Printer, op: Op) -> Option<()> {
    if let Some(visibility) = p.ir.attr(op, "sym_visibility") {
        p.text(format_args!(" {}", visibility.as_str()?));
    }
    p.text(format_args!(" @{}", Identifier(&p.ir.symbol_name(op)?)));
    Some(())
}

pub fn print_signature(p: &mut Printer, op: Op, inputs: &[Type], results: &[Type], variadic: bool) {
    let ir = p.ir;
    let with_attrs = |name: &str, index: usize, ty: Type| {
        let entries = ir.attr(op, name).and_then(|all| all.as_array()?.get(index)?.as_dictionary());
        entries.filter(|entries| !entries.is_empty()).map_or(ty.to_string(), |entries| format!("{ty} {entries}"))
    };
    let arguments = ir.body(op, 0).map_or(&[][..], |entry| ir.args(entry));
    let inputs = inputs.iter().enumerate().map(|(index, &ty)| {
        let ty = with_attrs("arg_attrs", index, ty);
        match arguments.get(index) {
            Some(&argument) => format!("{}: {ty}{}", p.value_name(argument), p.argument_location(argument)),
            None => ty,
        }
    });
    let inputs = join(inputs.chain(variadic.then(|| "...".to_owned())), ", ");
    p.text(format_args!("({inputs})"));
    if ir.attr(op, "res_attrs").is_some() && !results.is_empty() {
        let results = results.iter().enumerate().map(|(index, &ty)| with_attrs("res_attrs", index, ty));
        p.text(format_args!(" -> ({})", join(results, ", ")));
    } else {
        p.optional_arrow_types(results);
    }
}

pub fn print_body(p: &mut Printer, op: Op) {
    if p.ir.body(op, 0).is_some() {
        p.text(" ");
        p.region(p.ir.regions(op)[0], false, None);
    }
}

pub fn print(p: &mut Printer, op: Op) -> Option<()> {
    let (inputs, results) = signature(p.ir, op)?;
    print_symbol(p, op)?;
    print_signature(p, op, inputs, results, false);
    p.prefixed_attr_dict(" attributes", op, SIGNATURE_ATTRS);
    print_body(p, op);
    Some(())
}

/// The inputs and results of a function whose type is a builtin function type.
pub fn signature(ir: &Ir, function: Op) -> Option<(&'static [Type], &'static [Type])> {
    ir.attr(function, "function_type")?.as_type()?.as_function()
}

pub fn verify_function(v: &Verifier, op: Op) -> Check {
    let Some((inputs, results)) = signature(v, op) else { return Ok(()) };
    for (name, count) in [("arg_attrs", inputs.len()), ("res_attrs", results.len())] {
        let Some(all) = v.attr(op, name).and_then(Attr::as_array) else { continue };
        require!(all.len() == count, op => Anchor::Attr(name), InvalidAttribute, "`{name}` needs {}", counted(count, "item"));
        for (key, _) in all.iter().filter_map(Attr::as_dictionary).flat_map(Attrs::iter) {
            require!(key.contains('.'), op => Anchor::Attr(key.as_str()), InvalidAttribute, "`{key}` needs a dialect's prefix here");
        }
    }
    let Some(entry) = v.body(op, 0) else { return Ok(()) };
    // Some functions take further arguments after those of their type.
    let found = v.types(v.args(entry));
    let found = if v.is(op, "gpu.func") { &found[..inputs.len().min(found.len())] } else { &found };
    let fits = Type::all_may_equal(found, inputs);
    require!(
        fits,
        op,
        Region,
        "the function takes ({}), but its entry block takes ({})",
        join(inputs, ", "),
        join(found, ", ")
    );
    Ok(())
}

pub fn verify_return(v: &Verifier, op: Op) -> Check {
    let Some(function) = v.parent(op).filter(|&parent| v.has(parent, Traits::FUNCTION)) else { return Ok(()) };
    let Some(((_, results), name)) = signature(v, function).zip(v.symbol_name(function)) else { return Ok(()) };
    v.passes(op, 0..v.operands(op).len(), results, &format!("`@{name}` returns"))
        .map_err(|finding| finding.note(function, Anchor::Attr("sym_name"), "the signature"))
}

/// For a call whose `callee` must be an op named `function`, and whose operands are the arguments.
pub fn verify_call(v: &Verifier, op: Op, function: &str) -> Check {
    let Some(callee) = v.referenced(op, "callee")? else { return Ok(()) };
    let name = v.symbol_name(callee).map_or("", Name::as_str);
    require!(v.is(callee, function), op => Anchor::Attr("callee"), UndefinedSymbol, "`@{name}` is no `{function}`");
    let Some((inputs, results)) = signature(v, callee) else { return Ok(()) };
    let check = || {
        v.passes(op, 0..v.operands(op).len(), inputs, &format!("`@{name}` takes"))?;
        let (wanted, found) = (Type::results(results), Type::results(&v.result_types(op)));
        require!(
            Type::all_may_equal(results, &v.result_types(op)),
            op,
            Signature,
            "`@{name}` returns `{wanted}`, not `{found}`"
        );
        Ok(())
    };
    check().map_err(|finding| finding.note(callee, Anchor::Attr("sym_name"), "the signature"))
}
