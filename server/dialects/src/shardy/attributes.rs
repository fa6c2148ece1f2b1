//! Shardings and axes, as ops spell them.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use asm::{Parser, Parts, Result};
use ir::{Attr, Attrs, DialectItem, join};

pub fn register(registry: &mut Registry) {
    registry.syntax.directive_parser("sdy.StrippedTensorShardingPerValueAttr", parse_shardings);
    registry.syntax.item("#sdy.manual_axes", parse_manual_axes);
}

/// `[<@mesh, [{"x"}]>, …]`.
pub fn read_shardings(parser: &mut Parser) -> Result<Attr> {
    let shardings = parser.list("[]", Parser::bracketed_text)?;
    let text = format!("[{}]", join(shardings.iter().map(|sharding| format!("<{sharding}>")), ", "));

    let item = DialectItem::bracketed("sdy.sharding_per_value", text, Attrs::default());
    Ok(Attr::dialect(DialectItem { exact: false, ..item }))
}

fn parse_shardings(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [attr] = names(arguments);

    let shardings = read_shardings(parser)?;
    parser.set_attr(attr, shardings);
    Ok(())
}

/// `{"x", "y"}`.
fn parse_manual_axes(parser: &mut Parser) -> Result<DialectItem> {
    let axes = parser.list("{}", |parser| parser.string().map(|axis| Attr::string(&axis)))?;

    let text = format!("sdy<manual_axes{{{}}}>", join(&axes, ", "));
    Ok(DialectItem::exact("sdy.manual_axes", text, Attrs::from_iter([("value", Attr::array(axes))])))
}
