//! The dimension numbers and precisions of `dot` and `dot_general`.

use super::{expect_key, parse_integers};
use crate::hlo::records::{self, BATCHING, CONTRACTING, Record};
use asm::{DirectiveArgument, Error, Parser, Parts, Printer, Result, Syntax};
use ir::{Attr, Attrs, Op, join};
use ops::stablehlo::DotGeneral;

const ALGORITHM_ITEM: &str = "stablehlo.dot_algorithm";

pub fn register(syntax: &mut Syntax) {
    syntax.directive("stablehlo.Precisions", parse_precisions, print_precisions);
    syntax.directive("stablehlo.DotDims", parse_paired_dims, print_paired_dims);
}

/// `, precision = [HIGH, HIGH], algorithm = <…>`, both optional. A second argument says that the op has an algorithm.
fn parse_precisions(parser: &mut Parser, _: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let takes_algorithm = arguments.len() > 1;
    let is_at_algorithm = takes_algorithm && parser.at(",") && parser.peek().text == "algorithm";

    if !is_at_algorithm && parser.eat(",") {
        expect_key(parser, "precision")?;
        let cases = parser.list("[]", |parser| parser.attr_named("stablehlo.precision"))?;
        parser.set_attr(DotGeneral::PRECISION_CONFIG, Attr::array(cases));
    }

    if takes_algorithm && parser.eat(",") {
        expect_key(parser, "algorithm")?;
        let algorithm = parser.attr_named(ALGORITHM_ITEM)?;
        parser.set_attr(DotGeneral::ALGORITHM, algorithm);
    }
    Ok(())
}

fn print_precisions(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    if let Some(cases) = printer.ir.attr(op, DotGeneral::PRECISION_CONFIG) {
        let cases: Vec<&str> = cases.as_array()?.iter().map(Attr::as_enum).collect::<Option<_>>()?;
        printer.text(format_args!(", precision = [{}]", cases.join(", ")));
    }

    if let Some(algorithm) = printer.ir.attr(op, DotGeneral::ALGORITHM) {
        let fields = algorithm.as_dialect()?.text.strip_prefix(ALGORITHM_ITEM)?;
        printer.text(format_args!(", algorithm = {fields}"));
    }
    Some(())
}

/// `batching_dims = [0] x [0], contracting_dims = [2] x [1]`
fn parse_paired_dims(parser: &mut Parser, _: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let mut fields = Attrs::default();

    if parser.at("batching_dims") {
        parse_pair(parser, "batching_dims", BATCHING, &mut fields)?;
        parser.expect(",")?;
    }
    parse_pair(parser, "contracting_dims", CONTRACTING, &mut fields)?;

    let numbers = records::record("stablehlo.dot", fields).ok_or(Error::Unsupported)?;
    parser.set_attr(arguments[0].name(), numbers);
    Ok(())
}

/// `key = [2] x [1]`, into the fields `left` and `right`.
fn parse_pair(parser: &mut Parser, key: &str, [left, right]: [&str; 2], fields: &mut Attrs) -> Result<()> {
    expect_key(parser, key)?;
    fields.set(left, Attr::int_list(&parse_integers(parser)?));

    parser.expect("x")?;
    fields.set(right, Attr::int_list(&parse_integers(parser)?));
    Ok(())
}

fn print_paired_dims(printer: &mut Printer, op: Op, arguments: &[DirectiveArgument]) -> Option<()> {
    let [left, right] = Record::of(printer.ir, op, arguments[0].name())?.paired_dims();
    let pair = |left: &[i64], right: &[i64]| format!("[{}] x [{}]", join(left, ", "), join(right, ", "));

    if !left.batching.is_empty() || !right.batching.is_empty() {
        printer.text(format_args!("batching_dims = {}, ", pair(&left.batching, &right.batching)));
    }
    printer.text(format_args!("contracting_dims = {}", pair(&left.contracting, &right.contracting)));
    Some(())
}
