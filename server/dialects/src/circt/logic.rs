//! Gates with inverted inputs, compressors, and temporal logic.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use asm::{Error, Parser, Parts, Result};
use ir::{Attr, Type};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.directive_parser("synth.VariadicInvertibleOperands", parse_invertible_operands);
    syntax.directive_parser("datapath.CompressFormat", parse_compression);

    syntax.infer("ltl.and ltl.or ltl.intersect", |_, parts| parts.set_type("result", widest(parts.types("inputs"))));
    syntax.infer("ltl.clock", infer_clocked);
}

/// `%a, not %b {attrs} : T`.
fn parse_invertible_operands(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [inputs, result, inverted_attr] = names(arguments);

    let entries = parser.separated(|parser| Ok((parser.eat("not"), parser.operand()?)))?;
    let (inverted, operands): (Vec<bool>, Vec<_>) = entries.into_iter().unzip();
    parser.set_attr(inverted_attr, Attr::bool_array(&inverted));
    parser.attr_dict()?;

    let ty = parser.colon_type()?;
    parts.add_operands(inputs, &operands)?;
    parts.set_type(inputs, ty)?;
    parts.set_type(result, ty)
}

/// `T [3 -> 2]`: how many values go in, and how many come out.
fn parse_compression(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [inputs, results] = names(arguments);
    let ty = parser.ty()?;

    parser.expect("[")?;
    for (group, closer) in [(inputs, "->"), (results, "]")] {
        // Neither can be more than the operands that the text has.
        let count = usize::try_from(parser.integer()?).ok().filter(|&count| count <= parts.operand_count());
        parts.add_types(group, &vec![ty; count.ok_or(Error::Unsupported)?])?;
        parser.expect(closer)?;
    }
    Ok(())
}

/// A boolean is a sequence, and a sequence is a property.
fn widest(types: &[Type]) -> Type {
    let find = |name| types.iter().copied().find(|ty| ty.is(name));
    find("ltl.property").or_else(|| find("ltl.sequence")).unwrap_or(Type::i1())
}

fn infer_clocked(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    parts.set_type("result", widest(&[parts.ty("input")?, Type::dialect("ltl.sequence")]))
}
