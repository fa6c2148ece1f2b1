//! The pattern dialects, `pdl` and `pdl_interp`.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use crate::support::function;
use asm::{Parser, Parts, Printer, Result};
use ir::{Attr, Attrs, DialectItem, Op, Type, join};
use ods::Defined;
use ops::TypedOp;
use ops::pdl::{Operation, Range, Results};
use ops::pdl_interp::{CreateOperation, Extract, Foreach, Func, GetValueType};

const RANGE: &str = "pdl.range";

pub(crate) fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.item("!pdl.range", |parser| parser.within("<>", Parser::keyword).map(range_item));

    syntax.without_dictionary([Operation::NAME, CreateOperation::NAME]);
    syntax.op(Func::NAME, function::parse, function::print);
    syntax.op(Foreach::NAME, parse_foreach, print_foreach);
    syntax.infer(Extract::NAME, infer_extracted_range);
    syntax.infer(GetValueType::NAME, infer_queried_value);

    let named_values = "OperationOpAttributes CreateOperationOpAttributes AttributesOp";
    syntax.directive(named_values, parse_named_values, print_named_values);
    syntax.directive("RangeType", parse_range_type, print_range_type);
    syntax.directive("pdl.ResultsValueType", parse_results_type, print_results_type);
    syntax.directive("pdl_interp.CreateOperationOpResults", parse_created_types, print_created_types);
}

fn range_item(element: &str) -> DialectItem {
    DialectItem::bracketed(RANGE, element, Attrs::default())
}

/// The range of such values; a range itself.
fn range_of(ty: Type) -> Type {
    match ty.as_dialect().and_then(|item| item.name.as_str().strip_prefix("pdl.")) {
        Some(element) if !ty.is(RANGE) => range_item(element).into_type(),
        _ => ty,
    }
}

fn infer_extracted_range(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    parts.set_type(Extract::RANGE, range_of(parts.ty(Extract::RESULT)?))
}

/// A range of types is that of a range of values.
fn infer_queried_value(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let value = Type::dialect("pdl.value");
    let is_range = parts.ty(GetValueType::RESULT)?.is(RANGE);
    parts.set_type(GetValueType::VALUE, if is_range { range_of(value) } else { value })
}

/// `{"name" = %value, …}`, or nothing.
fn parse_named_values(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group, keys_attr] = names(arguments);
    let mut keys = Vec::new();

    if parser.at("{") {
        parser.list("{}", |parser| {
            keys.push(Attr::string(&parser.string()?));
            parser.expect("=")?;
            parts.add_operands(group, &[parser.operand()?])
        })?;
    }

    parser.set_attr(keys_attr, Attr::array(keys));
    Ok(())
}

fn print_named_values(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [group, keys_attr] = names(arguments);
    let keys = printer.ir.attr(op, keys_attr)?.as_array()?;
    let values = printer.ir.group(op, group);

    let entries = keys.iter().zip(values).map(|(key, &value)| format!("{key} = {}", printer.value_name(value)));
    let entries = join(entries, ", ");
    if !entries.is_empty() {
        printer.text(format_args!("{{{entries}}}"));
    }
    Some(())
}

/// Only a range without elements states its type.
fn parse_range_type(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let ty = match parts.ty(Range::ARGUMENTS) {
        Ok(element) => range_of(element),
        Err(_) => parser.colon_type()?,
    };
    parts.set_type(Range::RESULT, ty)
}

fn print_range_type(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    if printer.ir.operands(op).is_empty() {
        printer.text(format_args!(": {}", printer.ir.named_type(op, Range::RESULT)?));
    }
    Some(())
}

/// `-> type`. Without it, the op gives all results as a range.
fn parse_results_type(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let ty = if parser.eat("->") { parser.ty()? } else { range_item("value").into_type() };
    parts.set_type(Results::VAL, ty)
}

fn print_results_type(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let results = Results::cast(ir, op)?;

    if results.index(ir).is_some() {
        printer.text(format_args!("-> {}", results.val_type(ir)));
    }
    Some(())
}

/// `-> <inferred>`, `-> (%a : A)` or nothing.
fn parse_created_types(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    if !parser.eat("->") {
        return Ok(());
    }

    if parser.at("<") {
        parser.within("<>", |parser| parser.expect("inferred"))?;
        parser.set_attr(CreateOperation::INFERRED_RESULT_TYPES, Attr::unit());
        return Ok(());
    }

    let (operands, types) = parser.within("()", Parser::typed_operands)?;
    parts.add_operands(CreateOperation::INPUT_RESULT_TYPES, &operands)?;
    parts.add_types(CreateOperation::INPUT_RESULT_TYPES, &types)
}

fn print_created_types(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let create = CreateOperation::cast(ir, op)?;
    let types = create.input_result_types(ir);

    if create.inferred_result_types(ir) {
        printer.text("-> <inferred>");
    } else if !types.is_empty() {
        printer.text(format!("-> ({} : {})", printer.value_list(types), printer.type_list(types)));
    }
    Some(())
}

/// `%item : type in %range {…} -> ^next`.
fn parse_foreach(parser: &mut Parser) -> Result<()> {
    let item = parser.argument()?;
    parser.expect("in")?;
    let range = parser.operand()?;
    parser.resolve(range, range_of(item.ty));

    parser.region(&[item])?;
    parser.attr_dict()?;

    parser.expect("->")?;
    parser.successor()
}

fn print_foreach(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let foreach = Foreach::cast(ir, op)?;

    printer.text(" ");
    printer.typed_values(ir.args(ir.body(op, 0)?));
    printer.text(format!(" in {} ", printer.value_name(foreach.values(ir))));

    printer.region(foreach.region(ir), false, None);
    printer.attr_dict(op, &[]);

    printer.text(" -> ");
    printer.block(foreach.successor(ir));
    Some(())
}
