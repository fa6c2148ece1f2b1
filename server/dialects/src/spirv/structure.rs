//! Modules, functions, globals and control flow.

use crate::prelude::*;
use crate::support::directives::{Arguments, lists, parse_target, print_target, read_case};
use crate::support::function;
use asm::Parts;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.op("spirv.func", parse_function, print_function);
    syntax.format(
        "spirv.module",
        "custom<Symbol>($sym_name) custom<Keyword>($addressing_model) custom<Keyword>($memory_model)
         (`requires` $vce_triple^)? attr-dict-with-keyword regions",
    );
    syntax.format(
        "spirv.GlobalVariable",
        "custom<Symbol>($sym_name) (`initializer` `(` $initializer^ `)`)?
         (`bind` `(` $descriptor_set^ `,` $binding `)`)? (`built_in` `(` $built_in^ `)`)? attr-dict `:` $type",
    );
    syntax.format("spirv.SpecConstant", "custom<Symbol>($sym_name) custom<SpecId>() `=` $default_value");
    syntax.format(
        "spirv.SpecConstantComposite",
        "custom<Symbol>($sym_name) `(` custom<List>($constituents) `)` `:` $type",
    );
    syntax
        .format("spirv.EXT.SpecConstantCompositeReplicate", "custom<Symbol>($sym_name) `(` $constituent `)` `:` $type");
    syntax.format("spirv.EntryPoint", "custom<Quoted>($execution_model) $fn `` custom<Rest>($interface)");
    syntax.format("spirv.ExecutionMode", "$fn custom<Quoted>($execution_mode) `` custom<Rest>($values)");
    syntax.format(
        "spirv.BranchConditional",
        "$condition (`[` custom<List>($branch_weights)^ `]`)?
         `,` $trueTarget (`(` $trueTargetOperands^ `:` type($trueTargetOperands) `)`)?
         `,` $falseTarget (`(` $falseTargetOperands^ `:` type($falseTargetOperands) `)`)?",
    );
    syntax.format("spirv.mlir.selection", "custom<Control>($selection_control) (`->` type($results)^)? $body");
    syntax.format("spirv.mlir.loop", "custom<Control>($loop_control) (`->` type($results)^)? $body");
    syntax.directive(
        "spirv.List",
        |p, _, arguments| parse_list(p, arguments, true),
        |p, op, arguments| print_list(p, op, arguments, ""),
    );
    syntax.directive(
        "spirv.Rest",
        |p, _, arguments| parse_list(p, arguments, false),
        |p, op, arguments| print_list(p, op, arguments, ", "),
    );
    syntax.directive("spirv.SwitchOpCases", parse_cases, print_cases);
    syntax.plain_operands("spirv.Switch", "defaultOperands");
    syntax.directive("spirv.SpecId", parse_spec_id, print_spec_id);
    syntax.directive("spirv.Control", parse_control, print_control);
}

fn parse_function(p: &mut Parser) -> Result<()> {
    function::parse_symbol(p)?;
    let signature = function::parse_signature(p, false)?;
    p.set_attr("function_type", Attr::of_type(Type::function(&signature.inputs, &signature.results)));
    read_case(p, "function_control")?;
    p.attr_dict_with_keyword()?;
    function::parse_body(p, &signature.arguments)
}

fn print_function(p: &mut Printer, op: Op) -> Option<()> {
    let (inputs, results) = function::signature(p.ir, op)?;
    p.text(format_args!(" {}", Attr::symbol(&p.ir.symbol_name(op)?)));
    function::print_signature(p, op, inputs, results, false);
    p.text(format_args!(" \"{}\"", p.ir.enum_keywords(op, "function_control")?));
    p.prefixed_attr_dict(
        " attributes",
        op,
        &["sym_name", "function_type", "arg_attrs", "res_attrs", "function_control"],
    );
    function::print_body(p, op);
    Some(())
}

/// Symbols or 32-bit integers, with a comma before each, unless it `leads` the list.
fn parse_list(p: &mut Parser, arguments: Arguments, leads: bool) -> Result<()> {
    let items = if leads || p.eat(",") { p.separated(|p| p.attr_of(Some(Type::i32())))? } else { Vec::new() };
    p.set_attr(arguments[0].name(), Attr::array(items));
    Ok(())
}

fn print_list(p: &mut Printer, op: Op, arguments: Arguments, lead: &str) -> Option<()> {
    let items = p.ir.attr(op, arguments[0].name())?.as_array()?;
    p.text(format_args!("{}{}", if items.is_empty() { "" } else { lead }, join(items.iter().map(Attr::untyped), ", ")));
    Some(())
}

fn parse_spec_id(p: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    if p.eat("spec_id") {
        p.within("()", Parser::attr).map(|id| p.set_attr("spec_id", id))?;
    }
    Ok(())
}

fn print_spec_id(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    p.ir.attr(op, "spec_id").into_iter().for_each(|id| p.text(format_args!("spec_id({})", id.nested())));
    Some(())
}

fn parse_control(p: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let name = arguments[0].name();
    if p.eat("control") {
        return p.within("()", |p| read_case(p, name));
    }
    ods::built_in()
        .enum_attr(&format!("spirv.{name}"), "None")
        .map(|none| p.set_attr(name, none))
        .ok_or(asm::Error::Unsupported)
}

fn print_control(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let control = p.ir.enum_keywords(op, arguments[0].name())?;
    if control != "None" {
        p.text(format_args!("control({control})"));
    }
    Some(())
}

fn parse_cases(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let selector = Some(parts.ty("selector")?).filter(|ty| ty.is_int()).ok_or(asm::Error::Unsupported)?;
    p.expect("default").and_then(|()| p.expect(":"))?;
    parse_target(p, parts, "defaultOperands")?;
    let (mut values, mut sizes) = (Vec::new(), Vec::new());
    while p.eat(",") {
        values.push(p.integer()?);
        sizes.push(p.expect(":").and_then(|()| parse_target(p, parts, "targetOperands"))?);
    }
    if !values.is_empty() {
        let ty = Type::vector(&[values.len() as i64], &[], selector);
        p.set_attr("literals", Attr::dense(Dense::from_ints(ty, &values)));
    }
    p.set_attr("case_operand_segments", Attr::i32_array(&sizes));
    Ok(())
}

fn print_cases(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = p.ir;
    let (&default, others) = ir.successors(op).split_first()?;
    p.text("default: ");
    print_target(p, default, ir.group(op, "defaultOperands"));
    let targets = others.iter().zip(lists(ir, op, "targetOperands", "case_operand_segments")?);
    for (value, (&block, operands)) in ir.ints_attr(op, "literals").unwrap_or_default().into_iter().zip(targets) {
        p.text(format_args!(", {value}: "));
        print_target(p, block, operands);
    }
    Some(())
}
