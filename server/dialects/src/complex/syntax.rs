//! `#complex.number<:f64 1.0, 0.0>`.

use crate::Registry;
use asm::{Parser, Result};
use ir::{Attrs, DialectItem, Type};
use ops::complex::Constant;

pub fn register(registry: &mut Registry) {
    registry.syntax.item("#complex.number", |parser| parser.within("<>", parse_number));
    registry.syntax.result_name(Constant::NAME, |_, _| Some("cst".into()));
}

fn parse_number(parser: &mut Parser) -> Result<DialectItem> {
    parser.expect(":")?;
    let ty = parser.type_where("a float type", Type::is_float)?;

    let real = parser.attr_of(Some(ty))?;
    parser.expect(",")?;
    let imaginary = parser.attr_of(Some(ty))?;

    let text = format!("complex.number<:{ty} {}, {}>", real.untyped(), imaginary.untyped());
    let parameters = Attrs::from_iter([("real", real), ("imag", imaginary)]);
    Ok(DialectItem::exact("complex.number", text, parameters))
}
