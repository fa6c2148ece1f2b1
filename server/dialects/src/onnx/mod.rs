//! onnx-mlir's dialects: `onnx` and `krnl`.

use crate::Registry;
use asm::{Error, Parser, Result};
use ir::{Attr, Type, limits};

pub(crate) fn register(registry: &mut Registry) {
    registry.syntax.op_parser("onnx.Constant", parse_constant);
    registry.syntax.op_parser("krnl.define_loops", parse_loops);
}

/// `dense<…> : T`, `sparse<…> : T`, or `{attrs} : T`.
fn parse_constant(parser: &mut Parser) -> Result<()> {
    parser.attr_dict()?;

    let ty = if parser.at(":") {
        parser.colon_type()?
    } else {
        let name = if parser.at("sparse") { "sparse_value" } else { "value" };
        let value = parser.attr()?;
        let ty = value.ty().ok_or(Error::Unsupported)?;
        parser.set_attr(name, value);
        ty
    };

    parser.add_results(&[ty]);
    Ok(())
}

/// The number of loops.
fn parse_loops(parser: &mut Parser) -> Result<()> {
    let count = parser.integer()?;
    if !(0..=limits::RESULTS.into()).contains(&count) {
        return Err(Error::Unsupported);
    }

    parser.set_attr("num_loops", Attr::int(Type::i64(), count));
    parser.add_results(&vec![Type::dialect("krnl.loop"); count as usize]);
    Ok(())
}
