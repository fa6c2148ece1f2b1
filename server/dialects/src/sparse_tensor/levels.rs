//! Ranges of levels, and the types of the spaces and iterators over them.

use crate::Registry;
use crate::support::directives::Arguments;
use asm::{Error, Parser, Parts, Printer, Result};
use ir::{Attr, Attrs, Code, DialectItem, Op, Type};
use ops::TypedOp;
use ops::sparse_tensor::ExtractIterationSpace;

pub const SPACE: &str = "sparse_tensor.iter_space";
const ITERATOR: &str = "sparse_tensor.iterator";

/// The first level, and the one past the last.
type Levels = [i64; 2];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.item("!sparse_tensor.iter_space", |parser| parser.within("<>", |parser| parse_type(parser, SPACE)));
    syntax.item("!sparse_tensor.iterator", |parser| parser.within("<>", |parser| parse_type(parser, ITERATOR)));
    syntax.directive("sparse_tensor.LevelRange", parse_level_range, print_level_range);
}

/// `0`, or `0 to 2`, which excludes its end.
fn parse_levels(parser: &mut Parser) -> Result<Levels> {
    let start = parser.offset();
    let low = parser.integer()?;
    let high = if parser.eat("to") { parser.integer()? } else { low.saturating_add(1) };

    if !(0..high).contains(&low) {
        return Err(parser.error_from(start, Code::InvalidAttribute, "the levels must be a range that is not empty"));
    }
    Ok([low, high])
}

fn levels_text([low, high]: Levels) -> String {
    if high.checked_sub(low) == Some(1) { low.to_string() } else { format!("{low} to {high}") }
}

fn levels_item(name: &str, encoding: Attr, levels: Levels) -> DialectItem {
    let body = format!("{encoding}, lvls = {}", levels_text(levels));
    let exact = encoding.is_exact();

    let parameters = Attrs::from_iter([("encoding", encoding), ("levels", Attr::i64_array(&levels))]);
    DialectItem { exact, ..DialectItem::bracketed(name, body, parameters) }
}

/// `#encoding, lvls = 0 to 2`.
fn parse_type(parser: &mut Parser, name: &str) -> Result<DialectItem> {
    let encoding = parser.attr_named("sparse_tensor.encoding")?;
    for token in [",", "lvls", "="] {
        parser.expect(token)?;
    }

    Ok(levels_item(name, encoding, parse_levels(parser)?))
}

pub fn levels_of(space: Type) -> Option<Levels> {
    space.param("levels")?.as_dense_array()?.try_into().ok()
}

pub fn iterator_over(space: Type) -> Result<Type> {
    let encoding = space.param("encoding").ok_or(Error::Unsupported)?;
    let levels = levels_of(space).ok_or(Error::Unsupported)?;
    Ok(levels_item(ITERATOR, encoding.clone(), levels).into_type())
}

fn parse_level_range(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let [low, high] = parse_levels(parser)?;

    parser.set_attr(ExtractIterationSpace::LO_LVL, Attr::index(low));
    parser.set_attr(ExtractIterationSpace::HI_LVL, Attr::index(high));
    Ok(())
}

fn print_level_range(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let extract = ExtractIterationSpace::cast(ir, op)?;

    printer.text(levels_text([extract.lo_lvl(ir)?, extract.hi_lvl(ir)?]));
    Some(())
}
