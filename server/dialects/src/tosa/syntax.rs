//! The hand-written syntax of TOSA: enums as bare keywords, variables and control flow.

use crate::prelude::*;
use crate::scf::syntax::{parse_while, print_while};
use crate::support::regions;
use asm::{DirectiveArgument, Parts, TokenKind};
use ods::{AttrForm, OpDef};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.format(
        "tosa.apply_scale tosa.argmax tosa.cast_from_block_scaled tosa.cast_to_block_scaled tosa.clamp
         tosa.matmul_t_block_scaled tosa.max_pool2d tosa.maximum tosa.minimum tosa.reduce_max tosa.reduce_min
         tosa.rescale tosa.resize",
        "operands custom<KeywordDictionary>(attr-dict) `:` functional-type(operands, results)",
    );
    syntax.directive("tosa.KeywordDictionary", parse_dictionary, print_dictionary);
    syntax.directive("tosa.VariableOpTypeOrInitialValue", parse_variable, print_variable);
    syntax.op("tosa.cond_if", parse_if, print_if);
    syntax.op("tosa.while_loop", parse_while, print_while);
}

fn enum_name(def: Option<&'static OpDef>, key: &str) -> Option<&'static str> {
    if let AttrForm::Item(name) = &def?.attr(key)?.form { Some(name) } else { None }
}

fn parse_dictionary(p: &mut Parser, _: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    if !p.at("{") {
        return Ok(());
    }
    let entry = |p: &mut Parser| {
        let key = p.keyword_or_string()?;
        let has_value = p.eat("=");
        // Until MLIR 22 the cases were strings.
        let is_case = p.at_kind(TokenKind::Word) || p.at_kind(TokenKind::String);
        let value = match enum_name(p.op_def(), &key) {
            _ if !has_value => Attr::unit(),
            Some(name) if is_case => {
                let case = p.dialects().enum_attr(name, p.token().text.trim_matches('"'));
                let case = case.ok_or_else(|| p.expected(&format!("a case of `{name}`")))?;
                p.bump();
                case
            }
            _ => p.attr()?,
        };
        p.set_attr(&key, value);
        Ok(())
    };
    p.list("{}", entry).map(drop)
}

fn print_dictionary(p: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let def = p.ir.def(op);
    let entries = p.ir.attrs(op).iter().filter_map(|(key, value)| match enum_name(def, &key).and(value.as_enum()) {
        Some("PROPAGATE") => None,
        Some(case) => Some(format!("{key} = {case}")),
        None => Some(format!("{} = {value}", Identifier(&key))),
    });
    let entries = join(entries, ", ");
    if !entries.is_empty() {
        p.text(format_args!("{{{entries}}}"));
    }
    Some(())
}

/// The type that a `tosa.variable` holds.
pub fn variable_type(ir: &Ir, op: Op) -> Option<Type> {
    let dims: Vec<i64> =
        ir.ints_attr(op, "var_shape")?.iter().map(|&dim| if dim < 0 { DYNAMIC } else { dim }).collect();
    Some(Type::tensor(&dims, ir.attr(op, "type")?.as_type()?))
}

fn parse_variable(p: &mut Parser, _: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let start = p.offset();
    let value = if p.eat("=") { Some(p.attr()?) } else { None };
    let ty = value.as_ref().map_or_else(|| p.colon_type().map(Some), |value| Ok(value.ty()))?;
    let complaint = || p.error_from(start, Code::InvalidType, "a variable needs a ranked type");
    let (dims, element) = ty.and_then(|ty| Some((ty.dims()?, ty.element()))).ok_or_else(complaint)?;
    let dims: Vec<i64> = dims.iter().map(|&dim| dim.max(-1)).collect();
    p.set_attr("var_shape", Attr::dense(Dense::from_ints(Type::tensor(&[dims.len() as i64], Type::index()), &dims)));
    p.set_attr("type", Attr::of_type(element));
    value.into_iter().for_each(|value| p.set_attr("initial_value", value));
    Ok(())
}

fn print_variable(p: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    match p.ir.attr(op, "initial_value") {
        Some(value) => p.text(format_args!("= {value}")),
        None => p.text(format_args!(": {}", variable_type(p.ir, op)?)),
    }
    Some(())
}

fn parse_if(p: &mut Parser) -> Result<()> {
    let condition = p.operand()?;
    let inputs = if p.at("(") { Some(p.assignments()?.1) } else { None };
    // Until MLIR 21 the condition's type went without saying.
    let ty = if p.at(":") { p.colon_type()? } else { Type::unknown() };
    p.resolve(condition, ty);
    if let Some(inputs) = inputs {
        let (input_types, results) = p.function_type()?;
        p.resolve_each(&inputs, input_types)?;
        p.add_results(results);
    }
    regions::parse_branches(p)
}

fn print_if(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    let (&condition, inputs) = ir.operands(op).split_first()?;
    p.text(format!(" {}", p.value_name(condition)));
    if !inputs.is_empty() {
        p.text(" ");
        p.assignments(ir.args(ir.body(op, 0)?), inputs);
    }
    p.text(format_args!(" : {}", ir.ty(condition)));
    match inputs {
        [] => p.optional_arrow_types(&ir.result_types(op)),
        _ => p.text(format_args!(" {}", Type::function(&ir.types(inputs), &ir.result_types(op)))),
    }
    for (&region, keyword) in ir.regions(op).iter().zip([" ", " else "]) {
        p.text(keyword);
        p.region(region, true, None);
    }
    p.attr_dict(op, &[]);
    Some(())
}
