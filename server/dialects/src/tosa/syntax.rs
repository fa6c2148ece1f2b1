//! The hand-written syntax of TOSA: enums as bare keywords, variables and control flow.

use super::OPEN_SIZE;
use super::shape_type::extents_attr;
use crate::Registry;
use crate::scf::syntax::{parse_while, print_while};
use crate::support::regions;
use asm::{DirectiveArgument, Parser, Parts, Printer, Result, TokenKind};
use ir::{Attr, Code, DYNAMIC, Identifier, Op, Type, join};
use ods::{AttrForm, Defined, Ir, OpDef, TypedOp};
use ops::tosa::{self, CondIf, Variable, WhileLoop};

/// The ops with an enum that has a name ending in `mode`.
pub const WITH_MODES: [&str; 10] = [
    tosa::Argmax::NAME,
    tosa::Clamp::NAME,
    tosa::MaxPool2d::NAME,
    tosa::Maximum::NAME,
    tosa::Minimum::NAME,
    tosa::ReduceMax::NAME,
    tosa::ReduceMin::NAME,
    tosa::Rescale::NAME,
    tosa::Resize::NAME,
    tosa::ApplyScale::NAME,
];

pub const WITH_BLOCK_SIZE: [&str; 3] =
    [tosa::CastFromBlockScaled::NAME, tosa::CastToBlockScaled::NAME, tosa::MatmulTBlockScaled::NAME];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    let with_keywords = "operands custom<KeywordDictionary>(attr-dict) `:` functional-type(operands, results)";
    syntax.format(WITH_MODES, with_keywords);
    syntax.format(WITH_BLOCK_SIZE, with_keywords);

    syntax.directive("tosa.KeywordDictionary", parse_dictionary, print_dictionary);
    syntax.directive("tosa.VariableOpTypeOrInitialValue", parse_variable, print_variable);
    syntax.op(CondIf::NAME, parse_if, print_if);
    syntax.op(WhileLoop::NAME, parse_while, print_while);
}

/// The name of the enum that the op's attribute `key` holds.
fn enum_name(definition: Option<&'static OpDef>, key: &str) -> Option<&'static str> {
    match &definition?.attr(key)?.form {
        AttrForm::Item(name) => Some(name),
        _ => None,
    }
}

/// `{axis = 0 : i32, nan_mode = IGNORE}`
fn parse_dictionary(parser: &mut Parser, _: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    if parser.at("{") {
        parser.list("{}", parse_entry)?;
    }
    Ok(())
}

fn parse_entry(parser: &mut Parser) -> Result<()> {
    let key = parser.keyword_or_string()?;
    let value = if parser.eat("=") { parse_value(parser, &key)? } else { Attr::unit() };

    parser.set_attr(&key, value);
    Ok(())
}

fn parse_value(parser: &mut Parser, key: &str) -> Result<Attr> {
    let Some(name) = enum_name(parser.op_def(), key) else { return parser.attr() };

    // Until MLIR 22 the cases were strings.
    if !parser.at_kind(TokenKind::Word) && !parser.at_kind(TokenKind::String) {
        return parser.attr();
    }

    let case = parser.dialects().enum_attr(name, parser.token().text.trim_matches('"'));
    let case = case.ok_or_else(|| parser.expected(&format!("a case of `{name}`")))?;
    parser.bump();
    Ok(case)
}

fn print_dictionary(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let definition = printer.ir.def(op);

    let mut entries = Vec::new();
    for (key, value) in printer.ir.attrs(op).iter() {
        match enum_name(definition, &key).and(value.as_enum()) {
            // The default of `nan_mode`.
            Some("PROPAGATE") => {}
            Some(case) => entries.push(format!("{key} = {case}")),
            None => entries.push(format!("{} = {value}", Identifier(&key))),
        }
    }

    if !entries.is_empty() {
        printer.text(format_args!("{{{}}}", join(entries, ", ")));
    }
    Some(())
}

/// The type that a `tosa.variable` holds.
pub fn variable_type(ir: &Ir, op: Op) -> Option<Type> {
    let variable = Variable::cast(ir, op)?;
    let dims: Vec<i64> = variable.var_shape(ir)?.iter().map(|&dim| if dim < 0 { DYNAMIC } else { dim }).collect();

    Some(Type::tensor(&dims, variable.r#type(ir)?))
}

/// `= dense<0> : tensor<2xi32>` or `: tensor<2xi32>`
fn parse_variable(parser: &mut Parser, _: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let start = parser.offset();

    let ty = if parser.eat("=") {
        let value = parser.attr()?;
        let ty = value.ty().unwrap_or(Type::unknown());
        parser.set_attr(Variable::INITIAL_VALUE, value);
        ty
    } else {
        parser.colon_type()?
    };

    let Some(dims) = ty.dims() else {
        return Err(parser.error_from(start, Code::InvalidType, "a variable needs a ranked type"));
    };
    let extents: Vec<i64> = dims.iter().map(|&dim| dim.max(OPEN_SIZE)).collect();

    parser.set_attr(Variable::VAR_SHAPE, extents_attr(&extents));
    parser.set_attr(Variable::TYPE, Attr::of_type(ty.element()));
    Ok(())
}

fn print_variable(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    match printer.ir.attr(op, Variable::INITIAL_VALUE) {
        Some(value) => printer.text(format_args!("= {value}")),
        None => printer.text(format_args!(": {}", variable_type(printer.ir, op)?)),
    }
    Some(())
}

/// `%condition (%argument = %input) : tensor<i1> (inputs) -> results {…} else {…}`
fn parse_if(parser: &mut Parser) -> Result<()> {
    let condition = parser.operand()?;
    let inputs = if parser.at("(") { Some(parser.assignments()?.1) } else { None };

    // Until MLIR 21 the condition's type went without saying.
    let condition_type = if parser.at(":") { parser.colon_type()? } else { Type::unknown() };
    parser.resolve(condition, condition_type);

    if let Some(inputs) = inputs {
        let (input_types, result_types) = parser.function_type()?;
        parser.resolve_each(&inputs, input_types)?;
        parser.add_results(result_types);
    }
    regions::parse_branches(parser)
}

fn print_if(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let (&condition, inputs) = ir.operands(op).split_first()?;
    let result_types = ir.result_types(op);

    printer.text(format!(" {}", printer.value_name(condition)));
    if inputs.is_empty() {
        printer.text(format_args!(" : {}", ir.ty(condition)));
        printer.optional_arrow_types(&result_types);
    } else {
        printer.text(" ");
        printer.assignments(ir.args(ir.body(op, 0)?), inputs);
        printer.text(format_args!(" : {} {}", ir.ty(condition), Type::function(&ir.types(inputs), &result_types)));
    }

    for (&region, keyword) in ir.regions(op).iter().zip([" ", " else "]) {
        printer.text(keyword);
        printer.region(region, true, None);
    }
    printer.attr_dict(op, &[]);
    Some(())
}
