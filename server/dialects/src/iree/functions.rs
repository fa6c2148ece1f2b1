//! Functions whose results may be tied to their arguments, and the VM's imports and exports.

use crate::Registry;
use crate::support::foreign::directives::read_symbol_alias;
use crate::support::foreign::shaped::{one_or_list, read_tie, set_ties};
use crate::support::function::{self, Signature};
use asm::{Operand, Parser, Result};
use ir::{Attr, Attrs, Type};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op_parser("util.func", parse_function);
    syntax.op("vm.func", function::parse, function::print);
    syntax.op_parser("vm.import", parse_import);
    syntax.op_parser("vm.export", parse_export);

    registry.hooks.verifiers.ops.add("util.return vm.return", function::verify_return);
}

/// `private @name(%a: A) -> (%a, R) attributes {…} {…}`.
fn parse_function(parser: &mut Parser) -> Result<()> {
    function::parse_symbol(parser)?;
    let Signature { arguments, inputs, .. } = function::parse_inputs(parser, false)?;

    let names: Vec<Operand> = arguments.iter().map(|argument| argument.name).collect();
    let results = if parser.eat("->") { parse_results(parser, &names, &inputs)? } else { Vec::new() };
    parser.set_attr("function_type", Attr::of_type(Type::function(&inputs, &results)));

    parser.attr_dict_with_keyword()?;
    function::parse_body(parser, &arguments)
}

fn parse_results(parser: &mut Parser, names: &[Operand], inputs: &[Type]) -> Result<Vec<Type>> {
    // Without parentheses, a `{` opens the body.
    let has_dictionaries = parser.at("(");
    let mut dictionaries = Vec::new();

    let results = one_or_list(parser, |parser| {
        let result = read_tie(parser, names, inputs)?;
        if has_dictionaries {
            dictionaries.push(function::optional_dictionary(parser)?);
        }
        Ok(result)
    })?;
    let (ties, types): (Vec<i64>, Vec<Type>) = results.into_iter().unzip();

    set_ties(parser, "tied_operands", &ties);
    function::set_dictionaries(parser, "res_attrs", dictionaries);
    Ok(types)
}

/// `private optional @name(%a : A, %rest : B ...) -> R attributes {…}`.
fn parse_import(parser: &mut Parser) -> Result<()> {
    if let Some(visibility) = parser.eat_any(&["public", "private", "nested"]) {
        parser.set_attr("sym_visibility", Attr::string(visibility));
    }
    if parser.eat("optional") {
        parser.set_attr("is_optional", Attr::unit());
    }
    function::parse_symbol(parser)?;

    // A comma may follow the last parameter.
    let parameters =
        parser.list("()", |parser| if parser.at(")") { Ok(None) } else { parse_parameter(parser).map(Some) })?;
    let (inputs, dictionaries): (Vec<Type>, Vec<Attrs>) = parameters.into_iter().flatten().unzip();
    function::set_dictionaries(parser, "arg_attrs", dictionaries);

    let results = parser.optional_arrow_types()?;
    parser.set_attr("function_type", Attr::of_type(Type::function(&inputs, &results)));

    parser.empty_region();
    parser.attr_dict_with_keyword()
}

/// An import has no body, so its parameters' names are attributes.
fn parse_parameter(parser: &mut Parser) -> Result<(Type, Attrs)> {
    let mut attrs = Attrs::default();
    if parser.at_operand() {
        attrs.set("vm.name", Attr::string(&parser.argument_name()?.name));
        parser.expect(":")?;
    }

    let ty = parser.ty()?;
    if parser.eat("...") {
        attrs.set("vm.variadic", Attr::unit());
    }
    Ok((ty, attrs))
}

/// `@function as("name") attributes {…}`.
fn parse_export(parser: &mut Parser) -> Result<()> {
    read_symbol_alias(parser, "export_name", "function_ref")?;
    parser.attr_dict_with_keyword()
}
