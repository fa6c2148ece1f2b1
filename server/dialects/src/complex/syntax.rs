//! `#complex.number<:f64 1.0, 0.0>`.

use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    registry.syntax.item("#complex.number", |p| p.within("<>", number));
    registry.syntax.result_name("complex.constant", |_, _| Some("cst".into()));
}

fn number(p: &mut Parser) -> Result<DialectItem> {
    p.expect(":")?;
    let ty = p.type_where("a float type", Type::is_float)?;
    let real = p.attr_of(Some(ty))?;
    p.expect(",")?;
    let imaginary = p.attr_of(Some(ty))?;
    let text = format!("complex.number<:{ty} {}, {}>", real.untyped(), imaginary.untyped());
    Ok(DialectItem::exact("complex.number", text, Attrs::from_iter([("real", real), ("imag", imaginary)])))
}
