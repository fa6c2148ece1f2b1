//! Modules, functions, globals and control flow.

use crate::Registry;
use crate::support::directives::{Arguments, case_values, lists, names, parse_target, print_target, read_case};
use crate::support::function;
use asm::{Error, Parser, Parts, Printer, Result};
use ir::{Attr, Op, Type, join};
use ods::Defined;
use ops::TypedOp;
use ops::spirv::{
    ARMGraph, ARMGraphEntryPoint, BranchConditional, EXTSpecConstantCompositeReplicate, EntryPoint, ExecutionMode,
    Func, GlobalVariable, MlirLoop, MlirSelection, Module, SpecConstant, SpecConstantComposite, Switch,
};

const FORMATS: &[(&str, &str)] = &[
    (
        Module::NAME,
        "custom<Symbol>($sym_name) custom<Keyword>($addressing_model) custom<Keyword>($memory_model)
         (`requires` $vce_triple^)? attr-dict-with-keyword regions",
    ),
    (
        GlobalVariable::NAME,
        "custom<Symbol>($sym_name) (`initializer` `(` $initializer^ `)`)?
         (`bind` `(` $descriptor_set^ `,` $binding `)`)? (`built_in` `(` $built_in^ `)`)? attr-dict `:` $type",
    ),
    (SpecConstant::NAME, "custom<Symbol>($sym_name) custom<SpecId>() `=` $default_value"),
    (SpecConstantComposite::NAME, "custom<Symbol>($sym_name) `(` custom<List>($constituents) `)` `:` $type"),
    (EXTSpecConstantCompositeReplicate::NAME, "custom<Symbol>($sym_name) `(` $constituent `)` `:` $type"),
    (EntryPoint::NAME, "custom<Quoted>($execution_model) $fn `` custom<Rest>($interface)"),
    (ARMGraphEntryPoint::NAME, "$fn `` custom<Rest>($interface)"),
    (ExecutionMode::NAME, "$fn custom<Quoted>($execution_mode) `` custom<Rest>($values)"),
    (
        BranchConditional::NAME,
        "$condition (`[` custom<List>($branch_weights)^ `]`)?
         `,` $trueTarget (`(` $trueTargetOperands^ `:` type($trueTargetOperands) `)`)?
         `,` $falseTarget (`(` $falseTargetOperands^ `:` type($falseTargetOperands) `)`)?",
    ),
    (MlirSelection::NAME, "custom<Control>($selection_control) (`->` type($results)^)? $body"),
    (MlirLoop::NAME, "custom<Control>($loop_control) (`->` type($results)^)? $body"),
];

/// The attribute, which no definition lists, by which a client sets a specialization constant.
const SPEC_ID: &str = "spec_id";

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    for (name, format) in FORMATS {
        syntax.format(name, format);
    }
    syntax.op(Func::NAME, parse_function, print_function);
    syntax.op(ARMGraph::NAME, function::parse, function::print);
    syntax.plain_operands(Switch::NAME, Switch::DEFAULT_OPERANDS);

    syntax.directive("spirv.List", parse_list, print_list);
    syntax.directive("spirv.Rest", parse_rest, print_rest);
    syntax.directive("spirv.SwitchOpCases", parse_cases, print_cases);
    syntax.directive("spirv.SpecId", parse_spec_id, print_spec_id);
    syntax.directive("spirv.Control", parse_control, print_control);
}

/// As other functions, with a control such as `"None"` after the signature.
fn parse_function(parser: &mut Parser) -> Result<()> {
    function::parse_symbol(parser)?;
    let signature = function::parse_signature(parser, false)?;
    parser.set_attr(Func::FUNCTION_TYPE, Attr::of_type(Type::function(&signature.inputs, &signature.results)));

    read_case(parser, Func::FUNCTION_CONTROL)?;
    parser.attr_dict_with_keyword()?;
    function::parse_body(parser, &signature.arguments)
}

fn print_function(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let (inputs, results) = function::signature(ir, op)?;
    let control = ir.enum_keywords(op, Func::FUNCTION_CONTROL)?;

    printer.text(format_args!(" {}", Attr::symbol(&ir.symbol_name(op)?)));
    function::print_signature(printer, op, inputs, results, false);
    printer.text(format_args!(" \"{control}\""));

    let placed = [Func::SYM_NAME, Func::FUNCTION_TYPE, Func::ARG_ATTRS, Func::RES_ATTRS, Func::FUNCTION_CONTROL];
    printer.prefixed_attr_dict(" attributes", op, &placed);
    function::print_body(printer, op);
    Some(())
}

/// Symbols or 32-bit integers, with commas between.
fn parse_list(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [name] = names(arguments);
    let items = parser.separated(|parser| parser.attr_of(Some(Type::i32())))?;

    parser.set_attr(name, Attr::array(items));
    Ok(())
}

fn print_list(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    printer.text(list_text(printer, op, arguments)?);
    Some(())
}

fn list_text(printer: &Printer, op: Op, arguments: Arguments) -> Option<String> {
    let [name] = names(arguments);
    let items = printer.ir.attr(op, name)?.as_array()?;
    Some(join(items.iter().map(Attr::untyped), ", "))
}

/// A comma and a list, or nothing.
fn parse_rest(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    if parser.eat(",") {
        return parse_list(parser, parts, arguments);
    }

    let [name] = names(arguments);
    parser.set_attr(name, Attr::array([]));
    Ok(())
}

fn print_rest(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let list = list_text(printer, op, arguments)?;
    let comma = if list.is_empty() { "" } else { ", " };

    printer.text(format_args!("{comma}{list}"));
    Some(())
}

fn parse_spec_id(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    if parser.eat(SPEC_ID) {
        let id = parser.within("()", Parser::attr)?;
        parser.set_attr(SPEC_ID, id);
    }
    Ok(())
}

fn print_spec_id(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    if let Some(id) = printer.ir.attr(op, SPEC_ID) {
        printer.text(format_args!("{SPEC_ID}({})", id.nested()));
    }
    Some(())
}

/// `control(Flatten)`, or nothing for `None`.
fn parse_control(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [name] = names(arguments);
    if parser.eat("control") {
        return parser.within("()", |parser| read_case(parser, name));
    }

    let none = ods::built_in().enum_attr(&format!("spirv.{name}"), "None").ok_or(Error::Unsupported)?;
    parser.set_attr(name, none);
    Ok(())
}

fn print_control(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [name] = names(arguments);
    let control = printer.ir.enum_keywords(op, name)?;

    if control != "None" {
        printer.text(format_args!("control({control})"));
    }
    Some(())
}

/// `default: ^other, 1: ^one(%a : A), …`.
fn parse_cases(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let selector = parts.ty(Switch::SELECTOR)?;
    if !selector.is_int() {
        return Err(Error::Unsupported);
    }

    parser.expect("default")?;
    parser.expect(":")?;
    parse_target(parser, parts, Switch::DEFAULT_OPERANDS)?;

    let mut values = Vec::new();
    let mut lengths = Vec::new();
    while parser.eat(",") {
        values.push(parser.integer()?);
        parser.expect(":")?;
        lengths.push(parse_target(parser, parts, Switch::TARGET_OPERANDS)?);
    }

    if !values.is_empty() {
        parser.set_attr(Switch::LITERALS, case_values(selector, &values));
    }
    parser.set_attr(Switch::CASE_OPERAND_SEGMENTS, Attr::i32_array(&lengths));
    Ok(())
}

fn print_cases(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let switch = Switch::cast(ir, op)?;

    printer.text("default: ");
    print_target(printer, switch.default_target(ir), switch.default_operands(ir));

    let operands = lists(ir, op, Switch::TARGET_OPERANDS, Switch::CASE_OPERAND_SEGMENTS)?;
    let targets = switch.targets(ir).iter().zip(operands);
    for (value, (&block, operands)) in switch.literals(ir).unwrap_or_default().into_iter().zip(targets) {
        printer.text(format_args!(", {value}: "));
        print_target(printer, block, operands);
    }
    Some(())
}
