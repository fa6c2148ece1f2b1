//! The syntax of `iterate` and `coiterate`.

use super::levels::{SPACE, iterator_over, levels_of};
use crate::Registry;
use crate::support::regions::{self, Carried};
use asm::{Argument, Error, Operand, Parser, Printer, Result};
use ir::{Attr, Op, Type, Value};
use ods::Defined;
use ops::TypedOp;
use ops::sparse_tensor::{Coiterate, Iterate};

/// A bit set of levels or of spaces is one `i64`.
const MOST_PLACES: usize = 64;

/// What stands between the spaces and the body.
struct Header {
    space_types: Vec<Type>,
    /// The arguments that all bodies have: the carried values, then the coordinates.
    arguments: Vec<Argument>,
}

pub fn register(registry: &mut Registry) {
    registry.syntax.op(Iterate::NAME, parse_iterate, print_iterate);
    registry.syntax.op(Coiterate::NAME, parse_coiterate, print_coiterate);
}

/// `%a, _, %c`: a name for each place that is used.
fn parse_places(parser: &mut Parser) -> Result<Vec<Option<Operand>>> {
    let places =
        parser.separated(|parser| if parser.eat("_") { Ok(None) } else { parser.argument_name().map(Some) })?;
    if places.len() > MOST_PLACES {
        return Err(Error::Unsupported);
    }
    Ok(places)
}

fn bit_set(places: &[Option<Operand>]) -> Attr {
    let bits = places.iter().rev().fold(0, |bits, place| bits << 1 | i64::from(place.is_some()));
    Attr::int(Type::i64(), bits)
}

/// Takes the values that it names from the front of `values`.
fn places_text(printer: &Printer, bits: i64, count: usize, values: &mut &[Value]) -> Option<String> {
    let mut places = Vec::new();

    for index in 0..count.min(MOST_PLACES) {
        let is_used = bits >> index & 1 == 1;
        places.push(if is_used { printer.value_name(*values.split_off_first()?) } else { "_".to_owned() });
    }
    Some(places.join(", "))
}

fn parse_space_type(parser: &mut Parser) -> Result<Type> {
    parser.type_where("an iteration space", |ty| ty.is(SPACE))
}

/// `at(%coordinate) iter_args(%carried = %init) : space types -> result types`.
fn parse_header(
    parser: &mut Parser,
    spaces: &[Operand],
    parse_space_types: fn(&mut Parser) -> Result<Vec<Type>>,
) -> Result<Header> {
    let coordinates = if parser.eat("at") { parser.within("()", parse_places)? } else { Vec::new() };
    parser.set_attr(Iterate::CRD_USED_LVLS, bit_set(&coordinates));
    let (names, inits) = if parser.eat("iter_args") { parser.assignments()? } else { Default::default() };

    parser.expect(":")?;
    let space_types = parse_space_types(parser)?;
    parser.resolve_each(spaces, &space_types)?;
    let types = regions::parse_results(parser)?;

    let mut arguments = Carried { names, inits, types }.resolve(parser)?;
    arguments.extend(coordinates.into_iter().flatten().map(|name| Argument { name, ty: Type::index() }));
    Ok(Header { space_types, arguments })
}

/// Gives the body's arguments that are left, which are its iterators.
fn print_header<'a>(printer: &mut Printer<'a>, op: Op, space_types: &str) -> Option<&'a [Value]> {
    let ir = printer.ir;
    let inits = ir.group(op, Iterate::INIT_ARGS);
    let (carried, mut rest) = ir.args(ir.body(op, 0)?).split_at_checked(inits.len())?;

    let [low, high] = levels_of(ir.ty(*ir.operands(op).first()?))?;
    let used_levels = ir.int_attr(op, Iterate::CRD_USED_LVLS)?;
    if used_levels != 0 {
        let coordinates = places_text(printer, used_levels, (high - low) as usize, &mut rest)?;
        printer.text(format_args!(" at({coordinates})"));
    }

    if !inits.is_empty() {
        printer.text(" iter_args");
        printer.assignments(carried, inits);
    }

    printer.text(format_args!(" : {space_types}"));
    printer.optional_arrow_types(&ir.result_types(op));
    Some(rest)
}

/// `%iterator in %space HEADER {…}`.
fn parse_iterate(parser: &mut Parser) -> Result<()> {
    let name = parser.argument_name()?;
    parser.expect("in")?;
    let space = parser.operand()?;

    let Header { space_types, mut arguments } =
        parse_header(parser, &[space], |parser| Ok(vec![parse_space_type(parser)?]))?;
    arguments.push(Argument { name, ty: iterator_over(space_types[0])? });

    regions::parse_body(parser, &arguments)?;
    parser.attr_dict()
}

fn print_iterate(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let space = Iterate::cast(ir, op)?.iter_space(ir);
    let iterator = *ir.args(ir.body(op, 0)?).last()?;

    printer.text(format!(" {} in {}", printer.value_name(iterator), printer.value_name(space)));
    print_header(printer, op, &ir.ty(space).to_string())?;

    regions::print_body(printer, op, 0)?;
    printer.attr_dict(op, &[Iterate::CRD_USED_LVLS]);
    Some(())
}

/// `(%a, %b) HEADER case %iterator, _ {…} case …`.
fn parse_coiterate(parser: &mut Parser) -> Result<()> {
    let spaces = parser.operands_in("()")?;
    let header = parse_header(parser, &spaces, |parser| parser.list("()", parse_space_type))?;

    let init_count = parser.operand_types().len() - spaces.len();
    parser.set_operand_segments(&[spaces.len(), init_count]);

    let mut cases = Vec::new();
    while parser.eat("case") {
        cases.push(parse_case(parser, &header)?);
    }
    parser.set_attr(Coiterate::CASES, Attr::array(cases));

    parser.attr_dict()
}

/// Gives the set of the spaces that the case iterates over.
fn parse_case(parser: &mut Parser, header: &Header) -> Result<Attr> {
    let places = parse_places(parser)?;

    let mut arguments = header.arguments.clone();
    for (&place, &space) in places.iter().zip(&header.space_types) {
        let ty = iterator_over(space)?;
        arguments.extend(place.map(|name| Argument { name, ty }));
    }

    regions::parse_body(parser, &arguments)?;
    Ok(bit_set(&places))
}

fn print_coiterate(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let coiterate = Coiterate::cast(ir, op)?;
    // The header names the arguments of every case at once, which the printer's names allow for one case only.
    let [case] = coiterate.cases(ir)?[..] else { return None };

    let spaces = coiterate.iter_spaces(ir);
    printer.text(format!(" ({})", printer.value_list(spaces)));
    let mut iterators = print_header(printer, op, &format!("({})", printer.type_list(spaces)))?;

    printer.newline();
    printer.text(format!("case {}", places_text(printer, case, spaces.len(), &mut iterators)?));
    regions::print_body(printer, op, 0)?;

    printer.attr_dict(op, &[Coiterate::CRD_USED_LVLS, Coiterate::CASES]);
    Some(())
}
