//! Assumptions about integers.

use crate::Registry;
use asm::{Parser, Result};
use ir::Attr;

pub fn register(registry: &mut Registry) {
    registry.syntax.op_parser("util.assume.int", parse_assumptions);
}

/// `%a<umin = 1>, %b[<udiv = 2>, <udiv = 4>] : index, index {attrs}`.
fn parse_assumptions(parser: &mut Parser) -> Result<()> {
    let assumption = |parser: &mut Parser| parser.attr_named("util.int.assumption");

    let entries = parser.separated(|parser| {
        let operand = parser.operand()?;
        let rows = if parser.at("[") { parser.list("[]", assumption)? } else { vec![assumption(parser)?] };
        Ok((operand, Attr::array(rows)))
    })?;
    let (operands, assumptions): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    parser.set_attr("assumptions", Attr::array(assumptions));

    parser.expect(":")?;
    let types = parser.types()?;
    parser.resolve_each(&operands, &types)?;
    parser.add_results(&types);

    parser.attr_dict()
}
