//! Iteration over the levels of sparse tensors.

use crate::prelude::*;
use crate::support::directives::Arguments;
use crate::support::regions::{self, Carried};
use crate::support::view::rules;
use asm::{Argument, Error, Operand, Parts};

const SPACE: &str = "sparse_tensor.iter_space";
const ITERATOR: &str = "sparse_tensor.iterator";
/// A bit set of levels or of spaces is one `i64`.
const MOST_PLACES: usize = 64;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.item("!sparse_tensor.iter_space", |p| p.within("<>", |p| parse_type(p, SPACE)));
    syntax.item("!sparse_tensor.iterator", |p| p.within("<>", |p| parse_type(p, ITERATOR)));
    syntax.directive("sparse_tensor.LevelRange", parse_level_range, print_level_range);
    syntax.without_dictionary("sparse_tensor.yield");
    syntax.op("sparse_tensor.iterate", parse_iterate, print_iterate);
    syntax.op("sparse_tensor.coiterate", parse_coiterate, print_coiterate);
    rules!(registry,
        "sparse_tensor.convert" => |op| op.same_rank("source", "dest").and_then(|()| op.same_shape("source", "dest")),
        "sparse_tensor.iterate sparse_tensor.coiterate" => |op| regions::verify_results(op.verifier, op.op, "sparse_tensor.yield"),
    );
}

/// `0`, or `0 to 2`, which excludes its end.
fn parse_levels(p: &mut Parser) -> Result<[i64; 2]> {
    let (start, low) = (p.offset(), p.integer()?);
    let high = if p.eat("to") { p.integer()? } else { low.saturating_add(1) };
    let complaint = || p.error_from(start, Code::InvalidAttribute, "the levels must be a range that is not empty");
    (0..high).contains(&low).then_some([low, high]).ok_or_else(complaint)
}

fn levels_text([low, high]: [i64; 2]) -> String {
    if high.checked_sub(low) == Some(1) { low.to_string() } else { format!("{low} to {high}") }
}

fn levels_item(name: &str, encoding: Attr, levels: [i64; 2]) -> DialectItem {
    let body = format!("{encoding}, lvls = {}", levels_text(levels));
    let exact = encoding.is_exact();
    let params = Attrs::from_iter([("encoding", encoding), ("levels", Attr::i64_array(&levels))]);
    DialectItem { exact, ..DialectItem::bracketed(name, body, params) }
}

fn parse_type(p: &mut Parser, name: &str) -> Result<DialectItem> {
    let encoding = p.attr_named("sparse_tensor.encoding")?;
    [",", "lvls", "="].into_iter().try_for_each(|token| p.expect(token))?;
    Ok(levels_item(name, encoding, parse_levels(p)?))
}

fn levels_of(space: Type) -> Option<[i64; 2]> {
    space.param("levels")?.as_dense_array()?.try_into().ok()
}

fn iterator_over(space: Type) -> Result<Type> {
    let (encoding, levels) = space.param("encoding").zip(levels_of(space)).ok_or(Error::Unsupported)?;
    Ok(levels_item(ITERATOR, encoding.clone(), levels).into_type())
}

fn parse_level_range(p: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let [low, high] = parse_levels(p)?;
    p.set_attr("loLvl", Attr::index(low));
    p.set_attr("hiLvl", Attr::index(high));
    Ok(())
}

fn print_level_range(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    p.text(levels_text([p.ir.int_attr(op, "loLvl")?, p.ir.int_attr(op, "hiLvl")?]));
    Some(())
}

/// `%a, _, %c`: a name for each place that is used.
fn parse_places(p: &mut Parser) -> Result<Vec<Option<Operand>>> {
    let places = p.separated(|p| if p.eat("_") { Ok(None) } else { p.argument_name().map(Some) })?;
    (places.len() <= MOST_PLACES).then_some(places).ok_or(Error::Unsupported)
}

fn bit_set(places: &[Option<Operand>]) -> Attr {
    Attr::int(Type::i64(), places.iter().rev().fold(0, |bits, place| bits << 1 | i64::from(place.is_some())))
}

/// Takes the values that it names from the front of `values`.
fn places_text(p: &Printer, bits: i64, count: usize, values: &mut &[Value]) -> Option<String> {
    let place = |index| match bits >> index & 1 {
        0 => Some("_".to_owned()),
        _ => values.split_off_first().map(|&value| p.value_name(value)),
    };
    Some((0..count.min(MOST_PLACES)).map(place).collect::<Option<Vec<_>>>()?.join(", "))
}

/// From the coordinates through the result types. Gives the types of the spaces, and the arguments that all bodies have.
fn parse_header(p: &mut Parser, spaces: &[Operand], are_listed: bool) -> Result<(Vec<Type>, Vec<Argument>)> {
    let coordinates = if p.eat("at") { p.within("()", parse_places)? } else { Vec::new() };
    p.set_attr("crdUsedLvls", bit_set(&coordinates));
    let (names, inits) = if p.eat("iter_args") { p.assignments()? } else { Default::default() };
    p.expect(":")?;
    let space = |p: &mut Parser| p.type_where("an iteration space", |ty| ty.is(SPACE));
    let space_types = if are_listed { p.list("()", space)? } else { vec![space(p)?] };
    p.resolve_each(spaces, &space_types)?;
    let mut arguments = Carried { names, inits, types: regions::parse_results(p)? }.resolve(p)?;
    arguments.extend(coordinates.into_iter().flatten().map(|name| Argument { name, ty: Type::index() }));
    Ok((space_types, arguments))
}

/// Gives the body's arguments that are left, which are its iterators.
fn print_header<'a>(p: &mut Printer<'a>, op: Op, space_types: &str) -> Option<&'a [Value]> {
    let ir = p.ir;
    let (inits, used) = (ir.group(op, "initArgs"), ir.int_attr(op, "crdUsedLvls")?);
    let (carried, mut rest) = ir.args(ir.body(op, 0)?).split_at_checked(inits.len())?;
    let [low, high] = levels_of(ir.ty(*ir.operands(op).first()?))?;
    if used != 0 {
        p.text(format!(" at({})", places_text(p, used, (high - low) as usize, &mut rest)?));
    }
    if !inits.is_empty() {
        p.text(" iter_args");
        p.assignments(carried, inits);
    }
    p.text(format_args!(" : {space_types}"));
    p.optional_arrow_types(&ir.result_types(op));
    Some(rest)
}

fn parse_iterate(p: &mut Parser) -> Result<()> {
    let name = p.argument_name()?;
    let space = p.expect("in").and_then(|()| p.operand())?;
    let (types, mut arguments) = parse_header(p, &[space], false)?;
    arguments.push(Argument { name, ty: iterator_over(types[0])? });
    regions::parse_body(p, &arguments)?;
    p.attr_dict()
}

fn print_iterate(p: &mut Printer, op: Op) -> Option<()> {
    let (space, iterator) = (p.ir.named(op, "iterSpace")?, *p.ir.args(p.ir.body(op, 0)?).last()?);
    p.text(format!(" {} in {}", p.value_name(iterator), p.value_name(space)));
    print_header(p, op, &p.ir.ty(space).to_string())?;
    regions::print_body(p, op, 0)?;
    p.attr_dict(op, &["crdUsedLvls"]);
    Some(())
}

fn parse_coiterate(p: &mut Parser) -> Result<()> {
    let spaces = p.operands_in("()")?;
    let (types, shared) = parse_header(p, &spaces, true)?;
    p.set_operand_segments(&[spaces.len(), p.operand_types().len() - spaces.len()]);
    let mut cases = Vec::new();
    while p.eat("case") {
        let (places, mut arguments) = (parse_places(p)?, shared.clone());
        for (&place, &space) in places.iter().zip(&types) {
            let ty = iterator_over(space)?;
            arguments.extend(place.map(|name| Argument { name, ty }));
        }
        cases.push(bit_set(&places));
        regions::parse_body(p, &arguments)?;
    }
    p.set_attr("cases", Attr::array(cases));
    p.attr_dict()
}

/// The header names the arguments of every case at once, which the printer's names allow for one case only.
fn print_coiterate(p: &mut Printer, op: Op) -> Option<()> {
    let (spaces, &[case]) = (p.ir.group(op, "iterSpaces"), &p.ir.ints_attr(op, "cases")?[..]) else { return None };
    p.text(format!(" ({})", p.value_list(spaces)));
    let mut iterators = print_header(p, op, &format!("({})", p.type_list(spaces)))?;
    p.newline();
    p.text(format!("case {}", places_text(p, case, spaces.len(), &mut iterators)?));
    regions::print_body(p, op, 0)?;
    p.attr_dict(op, &["crdUsedLvls", "cases"]);
    Some(())
}
