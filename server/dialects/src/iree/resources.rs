//! The operand lists of dispatches, and of the ops that capture, slice and pack resources.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use crate::support::foreign::shaped::{ShapedTypes, read_results};
use crate::support::regions;
use asm::{Argument, Operand, Parser, Parts, Result};
use ir::{Attr, Type};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.directive_parser("flow.DispatchEntryPoints stream.DispatchEntryPoints", parse_entry_points);
    syntax.directive_parser("stream.DispatchOperands", parse_dispatch_operands);
    syntax.directive_parser("stream.ResourceRegion", parse_resource_region);
    syntax.directive_parser("stream.ExplicitResourceRegion", parse_explicit_resource_region);
    syntax.directive_parser("stream.PackSliceRanges", parse_slice_ranges);
    syntax.directive_parser("hal.DeviceQueueAffinityList", parse_affinities);
}

/// `@executable::@entry`, or several in braces.
fn parse_entry_points(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [attr] = names(arguments);

    let entries = if parser.at("{") { parser.list("{}", Parser::attr)? } else { vec![parser.attr()?] };
    parser.set_attr(attr, Attr::array(entries));
    Ok(())
}

/// `(%resource[%offset to %end for %length], %scalar)`.
fn parse_dispatch_operands(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [operands, offsets, ends, lengths] = names(arguments);

    let read_operand = |parser: &mut Parser| {
        parts.add_operands(operands, &[parser.operand()?])?;
        if !parser.eat("[") {
            return Ok(());
        }

        for (group, closer) in [(offsets, "to"), (ends, "for"), (lengths, "]")] {
            parts.add_operands(group, &[parser.operand()?])?;
            parser.expect(closer)?;
        }
        Ok(())
    };
    parser.list("()", read_operand).map(drop)
}

/// `(%operand as %argument: T{%size}, …)`.
struct Captures {
    operands: Vec<Operand>,
    arguments: Vec<Argument>,
    shaped: ShapedTypes,
}

impl Captures {
    fn read(parser: &mut Parser) -> Result<Captures> {
        let mut shaped = ShapedTypes::default();

        let pairs = parser.list("()", |parser| {
            let operand = parser.operand()?;
            parser.expect("as")?;
            let name = parser.argument_name()?;
            parser.expect(":")?;
            shaped.read(parser).map(|()| (operand, name))
        })?;

        let arguments = pairs.iter().zip(&shaped.types).map(|(&(_, name), &ty)| Argument { name, ty }).collect();
        Ok(Captures { operands: pairs.into_iter().map(|(operand, _)| operand).collect(), arguments, shaped })
    }

    fn finish(self, parser: &mut Parser, parts: &mut Parts, [operands, sizes, region]: [&str; 3]) -> Result<()> {
        parts.add_operands(operands, &self.operands)?;
        self.shaped.store(parts, operands, sizes)?;
        parts.add_region(region, regions::parse_body(parser, &self.arguments)?)
    }
}

/// The captures, `-> (results)` and the region.
fn parse_resource_region(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [operands, _, sizes, result_types, result_sizes, ties, region] = names(arguments);
    let captures = Captures::read(parser)?;

    if parser.eat("->") {
        let results = read_results(parser, &captures.operands, &captures.shaped.types, ties)?;
        results.store(parts, result_types, result_sizes)?;
    }
    captures.finish(parser, parts, [operands, sizes, region])
}

fn parse_explicit_resource_region(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [operands, _, sizes, region] = names(arguments);
    Captures::read(parser)?.finish(parser, parts, [operands, sizes, region])
}

/// `[first, last] = %size, …`. Each slice has a result.
fn parse_slice_ranges(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [intervals_attr, sizes, offsets] = names(arguments);

    let mut bounds = Vec::new();
    while parser.at("[") {
        bounds.extend(parser.list("[]", Parser::integer)?);
        parser.expect("=")?;
        parts.add_operands(sizes, &[parser.operand()?])?;
        parts.add_types(offsets, &[Type::index()])?;

        if !parser.eat(",") {
            break;
        }
    }

    parser.set_attr(intervals_attr, Attr::array(bounds.into_iter().map(Attr::index)));
    Ok(())
}

/// `[(%device, %affinity : !hal.device, i64), …]`.
fn parse_affinities(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [devices, _, affinities] = names(arguments);

    for (operands, types) in parser.list("[]", |parser| parser.within("()", Parser::typed_operands))? {
        let ([device, affinity], [device_type, affinity_type]) = (&operands[..], &types[..]) else {
            return Err(asm::Error::Unsupported);
        };

        for (group, operand, ty) in [(devices, device, device_type), (affinities, affinity, affinity_type)] {
            parts.add_operands(group, &[*operand])?;
            parts.add_types(group, &[*ty])?;
        }
    }
    Ok(())
}
