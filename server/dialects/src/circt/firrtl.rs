//! FIRRTL's circuits, modules, instances and declarations.

use super::modules::{parse_inner_symbol, parse_parameters};
use crate::Registry;
use crate::support::directives::{Arguments, names};
use crate::support::foreign::directives::{name_after_result, parse_implicit_name};
use crate::support::{function, regions};
use asm::{Argument, Error, Operand, Parser, Parts, Result};
use ir::{Attr, Attrs, DialectItem, Type};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op_parser("firrtl.module firrtl.extmodule", parse_module);
    syntax.op_parser("firrtl.instance", parse_instance);
    syntax.op_parser("firrtl.constant", parse_constant);

    syntax.directive_parser("firrtl.CircuitOpAttrs", |parser, _, _| parser.attr_dict_with_keyword());
    syntax.directive_parser("firrtl.NameKind chirrtl.NameKind", parse_name_kind);
    syntax.directive_parser("firrtl.FIRRTLImplicitSSAName", parse_declaration_attrs);
    syntax.directive_parser("firrtl.VerifAttrs", parse_verification_attrs);
}

struct Port {
    is_output: bool,
    name: String,
    value: Option<Operand>,
    ty: Type,
    annotations: Attr,
}

/// `in %name: T [annotations]`, or with a bare name where no body uses it.
fn parse_port(parser: &mut Parser) -> Result<Port> {
    let is_output = parser.eat("out");
    if !is_output {
        parser.expect("in")?;
    }

    let value = if parser.at_operand() { Some(parser.argument_name()?) } else { None };
    let name = match value {
        Some(value) => value.name.to_string(),
        None => parser.keyword_or_string()?,
    };
    let ty = parser.colon_type()?;

    if parser.at("sym") || parser.at("domains") || parser.at("of") {
        return Err(Error::Unsupported);
    }
    let annotations = if parser.at("[") { parser.attr()? } else { Attr::array([]) };
    parser.trailing_location()?;

    Ok(Port { is_output, name, value, ty, annotations })
}

/// Sets the attributes that modules and instances have in common.
fn parse_ports(parser: &mut Parser) -> Result<Vec<Port>> {
    let ports = parser.list("()", parse_port)?;

    let directions: Vec<bool> = ports.iter().map(|port| port.is_output).collect();
    parser.set_attr("portDirections", Attr::bool_array(&directions));
    parser.set_attr("portNames", Attr::array(ports.iter().map(|port| Attr::string(&port.name))));
    parser.set_attr("portAnnotations", Attr::array(ports.iter().map(|port| port.annotations.clone())));
    parser.set_attr("domainInfo", Attr::array(ports.iter().map(|_| Attr::array([]))));
    Ok(ports)
}

/// Gives each of these attributes that the op has, and that its text has left out, an empty list.
fn default_to_empty(parser: &mut Parser, attrs: &[&str]) {
    for &name in attrs {
        if parser.op_def().is_some_and(|op| op.attr(name).is_some()) && parser.attrs().get(name).is_none() {
            parser.set_attr(name, Attr::array([]));
        }
    }
}

fn case(mnemonic: &str, keyword: &str) -> Attr {
    let params = Attrs::from_iter([("value", Attr::string(keyword))]);
    Attr::dialect(DialectItem::exact(&format!("firrtl.{mnemonic}"), format!("firrtl<{mnemonic} {keyword}>"), params))
}

/// `private @name(ports) attributes {…} {…}`. An external module has no body.
fn parse_module(parser: &mut Parser) -> Result<()> {
    function::parse_symbol(parser)?;
    parse_parameters(parser, "firrtl.param.decl")?;

    let ports = parse_ports(parser)?;
    parser.set_attr("portTypes", Attr::array(ports.iter().map(|port| Attr::of_type(port.ty))));
    parser.set_attr(
        "portLocations",
        Attr::array(ports.iter().map(|_| Attr::new(ir::AttrKind::Location("unknown".into())))),
    );
    parser.attr_dict_with_keyword()?;

    default_to_empty(parser, &["portSymbols", "annotations", "layers", "knownLayers"]);
    if parser.attrs().get("convention").is_none() {
        parser.set_attr("convention", case("convention", "internal"));
    }

    if parser.op_name() == "firrtl.extmodule" {
        parser.empty_region();
        return Ok(());
    }
    let arguments: Vec<Argument> =
        ports.iter().filter_map(|port| Some(Argument { name: port.value?, ty: port.ty })).collect();
    let region = regions::parse_body(parser, &arguments)?;
    parser.ensure_block(region);
    Ok(())
}

fn read_name_kind(parser: &mut Parser, attr: &str) {
    let kind = parser.eat_any(&["interesting_name", "droppable_name"]).unwrap_or("droppable_name");
    parser.set_attr(attr, case("name_kind", kind));
}

fn parse_name_kind(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [attr] = names(arguments);
    read_name_kind(parser, attr);
    Ok(())
}

/// `name sym @s interesting_name {attrs} @Module(ports)`. Each port is a result.
fn parse_instance(parser: &mut Parser) -> Result<()> {
    let name = parser.keyword_or_string()?;
    parser.set_attr("name", Attr::string(&name));
    parse_inner_symbol(parser)?;
    read_name_kind(parser, "nameKind");
    parser.attr_dict()?;

    let module = parser.symbol_name()?;
    parser.set_attr("moduleName", Attr::symbol(&module));

    let types: Vec<Type> = parse_ports(parser)?.iter().map(|port| port.ty).collect();
    parser.add_results(&types);
    default_to_empty(parser, &["annotations", "layers"]);
    Ok(())
}

/// `7 : !firrtl.uint<8>`. The attribute has the builtin type of that width and sign.
fn parse_constant(parser: &mut Parser) -> Result<()> {
    let value = parser.integer().map_err(Error::doubted)?;
    let ty = parser.colon_type()?;
    parser.attr_dict()?;

    let text = &ty.as_dialect().ok_or(Error::Unsupported)?.text;
    let (sign, width) = match (text.strip_prefix("firrtl.uint<"), text.strip_prefix("firrtl.sint<")) {
        (Some(width), _) => (ir::Signedness::Unsigned, width),
        (_, Some(width)) => (ir::Signedness::Signed, width),
        _ => return Err(Error::Unsupported),
    };
    let width =
        width.trim_end_matches('>').parse().ok().filter(|width| (1..=ir::limits::INTEGER_WIDTH).contains(width));
    let width: u32 = width.ok_or(Error::Unsupported)?;

    // A number that does not fit is for CIRCT to judge.
    let magnitude_bits = i64::BITS - if value < 0 { value.leading_ones() } else { value.leading_zeros() };
    let is_signed = sign == ir::Signedness::Signed;
    if magnitude_bits + u32::from(is_signed) > width || value < 0 && !is_signed {
        return Err(Error::Unsupported);
    }

    parser.set_attr("value", Attr::int(Type::new(&ir::TypeKind::Int(width, sign)), value));
    parser.add_results(&[ty]);
    Ok(())
}

fn parse_declaration_attrs(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    parse_implicit_name(parser, parts, arguments)?;
    default_to_empty(parser, &["annotations"]);
    Ok(())
}

fn parse_verification_attrs(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    parser.attr_dict()?;
    name_after_result(parser, "name");
    Ok(())
}
