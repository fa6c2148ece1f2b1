//! Hardware modules with their ports and parameters, their instances, and paths through them.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use crate::support::{function, regions};
use analysis::verify::{Check, Verifier};
use asm::{Argument, Error, Operand, Parser, Parts, Result, TokenKind};
use ir::{Attr, Attrs, DialectItem, Identifier, Op, Quoted, Type, join};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.op_parser("hw.module hw.module.extern moore.module", parse_module);
    syntax.op_parser("hw.instance", parse_instance);
    syntax.op_parser("hw.hierpath", parse_path);
    syntax.op_parser("arc.sim.instantiate", parse_simulation);
    syntax.directive_parser("systemc.InputPortList", parse_input_ports);
    syntax.directive_parser("systemc.OutputPortList", parse_output_ports);

    let verifiers = &mut registry.hooks.verifiers.ops;
    verifiers.add("hw.output", verify_output);
    verifiers.add("hw.instance", verify_instance);
}

struct Port {
    /// As a module's type spells it.
    direction: &'static str,
    name: String,
    ty: Type,
    /// An output has none.
    argument: Option<Argument>,
    attrs: Attrs,
}

/// `in %a "name" : T {attrs}`, the same with `inout`, or `out name : T {attrs}`.
fn parse_port(parser: &mut Parser) -> Result<Port> {
    let direction = match parser.eat_any(&["in", "inout", "out"]) {
        Some("in") => "input",
        Some("out") => "output",
        Some(inout) => inout,
        None => return Err(parser.expected("`in`, `out` or `inout`")),
    };

    let value = if direction == "output" { None } else { Some(parser.argument_name()?) };
    let name = match value {
        Some(value) if !parser.at_kind(TokenKind::String) => value.name.to_string(),
        _ => parser.keyword_or_string()?,
    };

    let ty = parser.colon_type()?;
    let attrs = function::optional_dictionary(parser)?;
    parser.trailing_location()?;

    let inside = if direction == "inout" { super::aggregates::inout(ty).into_type() } else { ty };
    Ok(Port { direction, name, ty, argument: value.map(|name| Argument { name, ty: inside }), attrs })
}

fn module_type(ports: &[Port]) -> Type {
    let text =
        join(ports.iter().map(|port| format!("{} {} : {}", port.direction, Identifier(&port.name), port.ty)), ", ");

    let inputs: Vec<Type> = ports.iter().filter_map(|port| Some(port.argument?.ty)).collect();
    let outputs: Vec<Type> = ports.iter().filter(|port| port.argument.is_none()).map(|port| port.ty).collect();
    let params = Attrs::from_iter([("signature", Attr::of_type(Type::function(&inputs, &outputs)))]);

    DialectItem { exact: false, ..DialectItem::bracketed("hw.modty", text, params) }.into_type()
}

/// `name: T`, or `name: T = value`, as the attribute `item`.
fn parse_parameter(parser: &mut Parser, item: &str) -> Result<Attr> {
    let name = parser.keyword_or_string()?;
    let ty = parser.colon_type()?;
    let value = if parser.eat("=") { format!(" = {}", parser.attr_of(Some(ty))?.untyped()) } else { String::new() };

    let text = format!("{}: {ty}{value}", Quoted(name.as_bytes()));
    Ok(Attr::dialect(DialectItem { exact: false, ..DialectItem::bracketed(item, text, Attrs::default()) }))
}

/// An optional `<parameters>`.
pub fn parse_parameters(parser: &mut Parser, item: &str) -> Result<()> {
    let parameters =
        if parser.at("<") { parser.list("<>", |parser| parse_parameter(parser, item))? } else { Vec::new() };

    if parser.op_def().is_some_and(|op| op.attr("parameters").is_some()) {
        parser.set_attr("parameters", Attr::array(parameters));
    }
    Ok(())
}

/// `private @name<parameters>(ports) attributes {…} {…}`. An external module has no body.
fn parse_module(parser: &mut Parser) -> Result<()> {
    function::parse_symbol(parser)?;
    parse_parameters(parser, "hw.param.decl")?;

    let ports = parser.list("()", parse_port)?;
    parser.set_attr("module_type", Attr::of_type(module_type(&ports)));
    function::set_dictionaries(parser, "per_port_attrs", ports.iter().map(|port| port.attrs.clone()).collect());
    parser.attr_dict_with_keyword()?;

    if parser.op_name() == "hw.module.extern" {
        parser.empty_region();
        return Ok(());
    }
    let arguments: Vec<Argument> = ports.iter().filter_map(|port| port.argument).collect();
    regions::parse_body(parser, &arguments).map(drop)
}

/// An optional `sym @name`.
pub fn parse_inner_symbol(parser: &mut Parser) -> Result<()> {
    if parser.eat("sym") { parse_inner_name(parser) } else { Ok(()) }
}

pub fn parse_inner_name(parser: &mut Parser) -> Result<()> {
    let symbol = parser.attr_named("hw.innerSym")?;
    parser.set_attr("inner_sym", symbol);
    Ok(())
}

/// `"name" sym @s @Module<parameters>(a: %a: A) -> (r: R) {attrs}`.
fn parse_instance(parser: &mut Parser) -> Result<()> {
    let name = parser.string()?;
    parser.set_attr("instanceName", Attr::string(&name));
    parse_inner_symbol(parser)?;

    let module = parser.symbol_name()?;
    parser.set_attr("moduleName", Attr::symbol(&module));
    parse_parameters(parser, "hw.param.decl")?;

    let inputs = parse_connections(parser)?;
    parser.resolve_each(&inputs.operands, &inputs.types)?;
    parser.set_attr("argNames", Attr::array(inputs.names));

    parser.expect("->")?;
    let (output_names, types) = parse_fields(parser, "()")?;
    parser.set_attr("resultNames", Attr::array(output_names));
    parser.add_results(&types);

    parser.attr_dict()
}

#[derive(Default)]
struct Connections {
    names: Vec<Attr>,
    operands: Vec<Operand>,
    types: Vec<Type>,
}

/// `(port: %a: A, …)`.
fn parse_connections(parser: &mut Parser) -> Result<Connections> {
    let mut connections = Connections::default();

    parser.list("()", |parser| {
        connections.names.push(Attr::string(&parser.keyword_or_string()?));
        parser.expect(":")?;
        connections.operands.push(parser.operand()?);
        parser.colon_type().map(|ty| connections.types.push(ty))
    })?;
    Ok(connections)
}

fn parse_input_ports(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group, _, names_attr] = names(arguments);

    let inputs = parse_connections(parser)?;
    parser.set_attr(names_attr, Attr::array(inputs.names));
    parts.add_operands(group, &inputs.operands)?;
    parts.add_types(group, &inputs.types)
}

fn parse_output_ports(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group, names_attr] = names(arguments);

    let (names, types) = parse_fields(parser, "()")?;
    parser.set_attr(names_attr, Attr::array(names));
    parts.add_types(group, &types)
}

/// `@Module as %model attributes {…} {…}`.
fn parse_simulation(parser: &mut Parser) -> Result<()> {
    let module = Attr::symbol(&parser.symbol_name()?);
    parser.expect("as")?;
    let name = parser.argument_name()?;
    if parser.at("runtime") {
        return Err(Error::Unsupported);
    }
    parser.attr_dict_with_keyword()?;

    let ty = DialectItem::bracketed("arc.sim.instance", module, Attrs::default()).into_type();
    regions::parse_body(parser, &[Argument { name, ty }]).map(drop)
}

/// `name: T, …` in `brackets`.
pub fn parse_fields(parser: &mut Parser, brackets: &str) -> Result<(Vec<Attr>, Vec<Type>)> {
    let field = |parser: &mut Parser| Ok((Attr::string(&parser.keyword_or_string()?), parser.colon_type()?));
    Ok(parser.list(brackets, field)?.into_iter().unzip())
}

/// `private @name [@Module::@instance, @Leaf] {attrs}`.
fn parse_path(parser: &mut Parser) -> Result<()> {
    function::parse_symbol(parser)?;

    let steps = parser.list("[]", |parser| {
        let step = parser.attr()?;
        match step.as_symbol() {
            Some([_]) => Ok(step),
            Some([_, _]) => Ok(Attr::dialect(DialectItem::bracketed("hw.innerNameRef", &step, Attrs::default()))),
            _ => Err(Error::Unsupported),
        }
    })?;
    parser.set_attr("namepath", Attr::array(steps));

    parser.attr_dict()
}

fn signature(verifier: &Verifier, module: Op) -> Option<(&'static [Type], &'static [Type])> {
    verifier.attr(module, "module_type")?.as_type()?.type_param("signature")?.as_function()
}

fn verify_output(verifier: &Verifier, op: Op) -> Check {
    let Some((_, outputs)) = verifier.parent(op).and_then(|module| signature(verifier, module)) else { return Ok(()) };
    verifier.passes(op, 0..verifier.operands(op).len(), outputs, "the module puts out")
}

fn verify_instance(verifier: &Verifier, op: Op) -> Check {
    let Some(module) = verifier.referenced(op, "moduleName")? else { return Ok(()) };

    // The types of its ports may depend on its parameters.
    let has_parameters =
        verifier.attr(module, "parameters").and_then(Attr::as_array).is_some_and(|all| !all.is_empty());
    match signature(verifier, module) {
        Some((inputs, _)) if !has_parameters => {
            verifier.passes(op, 0..verifier.operands(op).len(), inputs, "the module takes")
        }
        _ => Ok(()),
    }
}
