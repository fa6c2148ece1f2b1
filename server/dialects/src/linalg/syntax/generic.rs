//! `linalg.generic` and `linalg.yield`.

use super::operands::{parse_operands, print_operands};
use asm::{Parser, Printer, Result, Syntax};
use ir::{Attr, Attrs, Code, Op};
use ops::TypedOp;
use ops::linalg::{Generic, Yield};

/// The attributes that stand in a dictionary before the operands.
const TRAITS: [&str; 4] = [Generic::DOC, Generic::INDEXING_MAPS, Generic::ITERATOR_TYPES, Generic::LIBRARY_CALL];

pub fn register(syntax: &mut Syntax) {
    syntax.op(Generic::NAME, parse_generic, print_generic);
    syntax.op(Yield::NAME, parse_yield, print_yield);
}

/// `{traits} ins(…) outs(…) attrs = {…} { body } -> types`
fn parse_generic(parser: &mut Parser) -> Result<()> {
    parse_traits(parser)?;
    parse_operands(parser)?;

    if parser.eat("attrs") {
        parser.expect("=")?;
        parser.attr_dict()?;
    }
    parser.region(&[])?;

    let result_types = parser.optional_arrow_types()?;
    parser.add_results(&result_types);
    Ok(())
}

fn parse_traits(parser: &mut Parser) -> Result<()> {
    let start = parser.offset();
    let Some(traits) = parser.attr()?.as_dictionary().cloned() else {
        return Err(parser.error_from(start, Code::Syntax, "expected a dictionary"));
    };

    let iterators = iterator_types(&traits);
    *parser.attrs() = traits;

    let Some(iterators) = iterators else {
        let message = "`iterator_types` must be a list of \"parallel\" and \"reduction\"";
        return Err(parser.error_from(start, Code::InvalidAttribute, message));
    };
    parser.set_attr(Generic::ITERATOR_TYPES, Attr::array(iterators));
    Ok(())
}

/// They are written as strings, and stored as enum attributes.
fn iterator_types(traits: &Attrs) -> Option<Vec<Attr>> {
    let as_enum = |item: &Attr| match item.as_str() {
        Some(case) => ods::built_in().enum_attr("linalg.iterator_type", case),
        None => Some(item.clone()),
    };
    traits.get(Generic::ITERATOR_TYPES)?.as_array()?.iter().map(as_enum).collect()
}

fn print_generic(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let generic = Generic::cast(ir, op)?;

    let iterators = generic.iterator_types(ir)?.iter().map(|item| item.as_enum().map(Attr::string));
    let iterators: Vec<Attr> = iterators.collect::<Option<_>>()?;
    let mut traits: Attrs = TRAITS.iter().filter_map(|&name| Some((name, ir.attr(op, name)?.clone()))).collect();
    traits.set(Generic::ITERATOR_TYPES, Attr::array(iterators));

    printer.text(format_args!(" {traits}"));
    print_operands(printer, op)?;
    printer.prefixed_attr_dict(" attrs =", op, &TRAITS);

    printer.text(" ");
    printer.region(generic.region(ir), true, None);
    printer.optional_arrow_types(&ir.result_types(op));
    Some(())
}

/// `%a, %b {attrs} : A, B`
fn parse_yield(parser: &mut Parser) -> Result<()> {
    let operands = parser.operands()?;
    parser.attr_dict()?;
    if operands.is_empty() {
        return Ok(());
    }

    parser.expect(":")?;
    let types = parser.types()?;
    parser.resolve_each(&operands, &types)
}

fn print_yield(printer: &mut Printer, op: Op) -> Option<()> {
    let operands = printer.ir.operands(op);
    if operands.is_empty() {
        printer.attr_dict(op, &[]);
        return Some(());
    }

    printer.text(format!(" {}", printer.value_list(operands)));
    printer.attr_dict(op, &[]);
    printer.text(format!(" : {}", printer.type_list(operands)));
    Some(())
}
