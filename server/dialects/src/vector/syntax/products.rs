//! `vector.contract` and `vector.outerproduct`.

use crate::vector::dims::outer_product_type;
use asm::{Parser, Printer, Result, Syntax};
use ir::{Attr, Attrs, Code, Op, Type};
use ods::Defined;
use ops::TypedOp;
use ops::vector::{Contract, Outerproduct};

/// The attributes that stand in a dictionary before the operands.
const CONTRACTION_TRAITS: [&str; 3] = [Contract::INDEXING_MAPS, Contract::ITERATOR_TYPES, Contract::KIND];

pub fn register(syntax: &mut Syntax) {
    syntax.op(Contract::NAME, parse_contract, print_contract);
    syntax.op(Outerproduct::NAME, parse_outer_product, print_outer_product);
}

/// `{traits} %lhs, %rhs, %acc : A, B into C`
fn parse_contract(parser: &mut Parser) -> Result<()> {
    parse_contraction_traits(parser)?;
    let operands = parser.operands()?;
    parser.attr_dict()?;

    if parser.attrs().get(Contract::KIND).is_none()
        && let Some(add) = ods::built_in().enum_attr("vector.kind", "add")
    {
        parser.set_attr(Contract::KIND, add);
    }

    parser.expect(":")?;
    let mut types = parser.types()?;
    types.truncate(2);

    parser.expect("into")?;
    let result_type = parser.ty()?;
    parser.add_results(&[result_type]);

    types.push(result_type);
    parser.resolve_each(&operands, &types)
}

fn parse_contraction_traits(parser: &mut Parser) -> Result<()> {
    let start = parser.offset();
    let traits = parser.attr()?.as_dictionary().cloned().unwrap_or_default();

    let Some(iterators) = iterator_types(&traits) else {
        let message = "expected a dictionary whose `iterator_types` are \"parallel\" or \"reduction\"";
        return Err(parser.error_from(start, Code::InvalidAttribute, message));
    };

    *parser.attrs() = traits;
    parser.set_attr(Contract::ITERATOR_TYPES, Attr::array(iterators));
    Ok(())
}

/// They are written as strings, and stored as enum attributes.
fn iterator_types(traits: &Attrs) -> Option<Vec<Attr>> {
    let as_enum = |item: &Attr| match item.as_str() {
        Some(case) => ods::built_in().enum_attr("vector.iterator_type", case),
        None => Some(item.clone()),
    };
    traits.get(Contract::ITERATOR_TYPES)?.as_array()?.iter().map(as_enum).collect()
}

fn print_contract(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let contract = Contract::cast(ir, op)?;

    let iterators = contract.iterator_types(ir)?.iter().map(|item| item.as_enum().map(Attr::string));
    let iterators: Vec<Attr> = iterators.collect::<Option<_>>()?;
    let mut traits: Attrs =
        CONTRACTION_TRAITS.iter().filter_map(|&name| Some((name, ir.attr_or_default(op, name)?))).collect();
    traits.set(Contract::ITERATOR_TYPES, Attr::array(iterators));

    printer.text(format!(" {traits} {}", printer.value_list(ir.operands(op))));
    printer.attr_dict(op, &CONTRACTION_TRAITS);
    printer.text(format_args!(" : {}, {}", contract.lhs_type(ir), contract.rhs_type(ir)));
    printer.text(format_args!(" into {}", contract.result_type(ir)));
    Some(())
}

/// `%lhs, %rhs, %acc : A, B`, where the accumulator is optional.
fn parse_outer_product(parser: &mut Parser) -> Result<()> {
    let operands = parser.operands()?;
    parser.attr_dict()?;

    parser.expect(":")?;
    let lhs = parser.type_where("a vector type", Type::is_vector)?;
    parser.expect(",")?;
    let rhs = parser.ty()?;

    let result_type = outer_product_type(lhs, rhs);
    parser.add_results(&[result_type]);

    let mut types = vec![lhs, rhs];
    if operands.len() > types.len() {
        types.push(result_type);
    }
    parser.resolve_each(&operands, &types)
}

fn print_outer_product(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let product = Outerproduct::cast(ir, op)?;
    printer.text(format!(" {}", printer.value_list(ir.operands(op))));

    // With an accumulator, even the default kind is spelt out.
    if product.acc(ir).is_some() {
        let mut attrs = ir.attrs(op).clone();
        attrs.set(Outerproduct::KIND, ir.attr_or_default(op, Outerproduct::KIND)?);
        printer.text(format_args!(" {attrs}"));
    } else {
        printer.attr_dict(op, &[]);
    }

    printer.text(format_args!(" : {}, {}", product.lhs_type(ir), product.rhs_type(ir)));
    Some(())
}
