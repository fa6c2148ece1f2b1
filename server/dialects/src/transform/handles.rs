//! The handles that a transform takes and gives, and the symbols that it applies to them.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use asm::{DirectiveArgument, Parser, Parts, Printer, Result};
use ir::{Attr, Op, Type};
use ods::Defined;
use ops::TypedOp;
use ops::transform::{ForeachMatch, Sequence};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    let handle_types = "transform.SemiFunctionType transform.MultitileSizesTypes transform.ContinuousTileSizeTypes";
    syntax.directive(handle_types, parse_handle_types, print_handle_types);
    syntax.directive("transform.SequenceOpOperands", parse_roots, print_roots);
    syntax.directive("transform.ForeachMatchSymbols", parse_matchers, print_matchers);
}

/// `(T) -> R`, or `T` alone. Each further argument that names a result gets what follows the arrow.
fn parse_handle_types(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [input] = names(arguments);

    let results = if parser.at("(") {
        let (inputs, results) = parser.function_type()?;
        parts.add_types(input, inputs)?;
        results
    } else {
        parts.add_types(input, &[parser.ty()?])?;
        &[]
    };

    for argument in &arguments[1..] {
        if matches!(argument, DirectiveArgument::Types(..)) {
            parts.add_types(argument.name(), results)?;
        }
    }
    Ok(())
}

fn print_handle_types(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let ir = printer.ir;
    let [inputs, results] = names(arguments).map(|name| ir.types(ir.group(op, name)));

    printer.text(if results.is_empty() { *inputs.first()? } else { Type::function(&inputs, &results) });
    Some(())
}

/// `%root, %extra : A, B`, or nothing.
fn parse_roots(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let operands = parser.operands()?;
    let Some((root, extra)) = operands.split_at_checked(1) else { return Ok(()) };

    parser.expect(":")?;
    let types = if parser.at("(") { parser.within("()", Parser::types)? } else { parser.types()? };
    let (root_type, extra_types) = types.split_at(1);

    parts.add_operands(Sequence::ROOT, root)?;
    parts.add_operands(Sequence::EXTRA_BINDINGS, extra)?;
    parts.add_types(Sequence::ROOT, root_type)?;
    parts.add_types(Sequence::EXTRA_BINDINGS, extra_types)
}

fn print_roots(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    printer.typed_values(printer.ir.operands(op));
    Some(())
}

/// `@matcher -> @action, …`.
fn parse_matchers(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let mut matchers = Vec::new();
    let mut actions = Vec::new();

    parser.separated(|parser| {
        matchers.push(Attr::symbol(&parser.symbol_name()?));
        parser.expect("->")?;
        actions.push(Attr::symbol(&parser.symbol_name()?));
        Ok(())
    })?;

    parser.set_attr(ForeachMatch::MATCHERS, Attr::array(matchers));
    parser.set_attr(ForeachMatch::ACTIONS, Attr::array(actions));
    Ok(())
}

fn print_matchers(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let foreach = ForeachMatch::cast(ir, op)?;

    let pairs = foreach.matchers(ir)?.iter().zip(foreach.actions(ir)?);
    printer.separated(pairs, |printer, (matcher, action)| printer.text(format_args!("{matcher} -> {action}")));
    Some(())
}
