//! `private @name(%a: A {attrs}) -> (R {attrs}) attributes {…} {…}`.

use asm::{Argument, Error, Parser, Printer, Result};
use ir::{Attr, Attrs, Code, Identifier, Op, Type, join};
use ods::Ir;
use ops::func::Func;

/// The attributes that a signature spells.
pub const SIGNATURE_ATTRS: &[&str] =
    &[Func::SYM_NAME, Func::SYM_VISIBILITY, Func::FUNCTION_TYPE, Func::ARG_ATTRS, Func::RES_ATTRS];

#[derive(Default)]
pub struct Signature {
    /// Empty if the text gives only types.
    pub arguments: Vec<Argument>,
    pub inputs: Vec<Type>,
    pub results: Vec<Type>,
    /// Whether the inputs end with `...`.
    pub variadic: bool,
}

pub fn parse(parser: &mut Parser) -> Result<()> {
    parse_symbol(parser)?;

    let signature = parse_signature(parser, false)?;
    let ty = Type::function(&signature.inputs, &signature.results);
    parser.set_attr(Func::FUNCTION_TYPE, Attr::of_type(ty));

    parser.attr_dict_with_keyword()?;
    parse_body(parser, &signature.arguments)
}

/// `private @name`.
pub fn parse_symbol(parser: &mut Parser) -> Result<()> {
    if let Some(visibility) = parser.eat_any(&["public", "private", "nested"]) {
        parser.set_attr(Func::SYM_VISIBILITY, Attr::string(visibility));
    }

    let name = parser.symbol_name()?;
    parser.set_attr(Func::SYM_NAME, Attr::string(&name));
    Ok(())
}

/// `(%a: A {attrs}) -> (R {attrs})`. Sets `arg_attrs` and `res_attrs`.
pub fn parse_signature(parser: &mut Parser, allow_variadic: bool) -> Result<Signature> {
    let mut signature = parse_inputs(parser, allow_variadic)?;

    if parser.eat("->") {
        signature.results = parse_results(parser)?;
    }
    Ok(signature)
}

/// `(%a: A {attrs})`. Sets `arg_attrs`.
pub fn parse_inputs(parser: &mut Parser, allow_variadic: bool) -> Result<Signature> {
    let mut signature = Signature::default();
    let mut dictionaries = Vec::new();

    parser.list("()", |parser| {
        if allow_variadic && parser.eat("...") {
            signature.variadic = true;
            return if parser.at(")") { Ok(()) } else { Err(parser.expected("`)` after `...`")) };
        }

        parse_input(parser, &mut signature)?;
        dictionaries.push(optional_dictionary(parser)?);
        parser.trailing_location()
    })?;
    set_dictionaries(parser, Func::ARG_ATTRS, dictionaries);
    Ok(signature)
}

fn parse_input(parser: &mut Parser, signature: &mut Signature) -> Result<()> {
    // The first input decides whether all have names.
    let is_named = if signature.inputs.is_empty() { parser.at_operand() } else { !signature.arguments.is_empty() };
    if !is_named {
        signature.inputs.push(parser.ty()?);
        return Ok(());
    }

    let name = parser.argument_name()?;
    let ty = parser.colon_type()?;
    signature.inputs.push(ty);
    signature.arguments.push(Argument { name, ty });
    Ok(())
}

fn parse_results(parser: &mut Parser) -> Result<Vec<Type>> {
    if !parser.at("(") {
        return Ok(vec![parser.ty()?]);
    }

    let results = parser.list("()", |parser| Ok((parser.ty()?, optional_dictionary(parser)?)))?;
    let (types, dictionaries) = results.into_iter().unzip();
    set_dictionaries(parser, Func::RES_ATTRS, dictionaries);
    Ok(types)
}

pub fn optional_dictionary(parser: &mut Parser) -> Result<Attrs> {
    if parser.at("{") { parser.dictionary() } else { Ok(Attrs::default()) }
}

/// Sets the attribute `name` to the list of dictionaries, unless all are empty.
pub fn set_dictionaries(parser: &mut Parser, name: &str, dictionaries: Vec<Attrs>) {
    if dictionaries.iter().any(|entries| !entries.is_empty()) {
        parser.set_attr(name, Attr::array(dictionaries.into_iter().map(Attr::dictionary)));
    }
}

/// The optional body.
pub fn parse_body(parser: &mut Parser, arguments: &[Argument]) -> Result<()> {
    if !parser.at("{") {
        parser.empty_region();
        return Ok(());
    }

    let brace = parser.token().span();
    let region = parser.region(arguments)?;
    if parser.ir().entry(region).is_none() {
        return Err(Error::new(brace, Code::Region, "a function's body cannot be empty"));
    }
    Ok(())
}

pub fn print(printer: &mut Printer, op: Op) -> Option<()> {
    let (inputs, results) = super::signature(printer.ir, op)?;

    print_symbol(printer, op)?;
    print_signature(printer, op, inputs, results, false);
    printer.prefixed_attr_dict(" attributes", op, SIGNATURE_ATTRS);
    print_body(printer, op);
    Some(())
}

pub fn print_symbol(printer: &mut Printer, op: Op) -> Option<()> {
    if let Some(visibility) = printer.ir.attr(op, Func::SYM_VISIBILITY) {
        printer.text(format_args!(" {}", visibility.as_str()?));
    }

    printer.text(format_args!(" @{}", Identifier(&printer.ir.symbol_name(op)?)));
    Some(())
}

pub fn print_signature(printer: &mut Printer, op: Op, inputs: &[Type], results: &[Type], variadic: bool) {
    let ir = printer.ir;

    let mut inputs = with_dictionaries(ir, op, Func::ARG_ATTRS, inputs);
    let arguments = ir.body(op, 0).map_or(&[][..], |entry| ir.args(entry));
    for (input, &argument) in inputs.iter_mut().zip(arguments) {
        *input = format!("{}: {input}{}", printer.value_name(argument), printer.argument_location(argument));
    }
    if variadic {
        inputs.push("...".into());
    }
    printer.text(format_args!("({})", join(inputs, ", ")));

    if ir.attr(op, Func::RES_ATTRS).is_some() && !results.is_empty() {
        let results = with_dictionaries(ir, op, Func::RES_ATTRS, results);
        printer.text(format_args!(" -> ({})", join(results, ", ")));
    } else {
        printer.optional_arrow_types(results);
    }
}

/// Each type, followed by its dictionary in the attribute `name` if that holds anything.
fn with_dictionaries(ir: &Ir, op: Op, name: &str, types: &[Type]) -> Vec<String> {
    let dictionaries = ir.attr(op, name).and_then(Attr::as_array).unwrap_or_default();

    let text = |(index, ty): (usize, &Type)| match dictionaries.get(index).and_then(Attr::as_dictionary) {
        Some(entries) if !entries.is_empty() => format!("{ty} {entries}"),
        _ => ty.to_string(),
    };
    types.iter().enumerate().map(text).collect()
}

pub fn print_body(printer: &mut Printer, op: Op) {
    if printer.ir.body(op, 0).is_some() {
        printer.text(" ");
        printer.region(printer.ir.regions(op)[0], false, None);
    }
}
