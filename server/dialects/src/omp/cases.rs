//! Enums whose attribute has its case in parentheses, as `#omp<reduction_modifier(task)>`, while a clause has it bare.

use asm::{Error, Parser, Result};
use ir::{Attr, Attrs, DialectItem};

/// A case of the enum attribute `name`.
pub fn parse_bare_case(parser: &mut Parser, name: &str) -> Result<Attr> {
    let definition = parser.dialects().item('#', name);
    let cases = definition.and_then(|item| item.params.first()?.cases.as_ref()).ok_or(Error::Unsupported)?;
    let case = cases.keywords(parser.enum_value(cases)?).ok_or(Error::Unsupported)?;

    let text = format!("{}({case})>", name.replacen('.', "<", 1));
    let parameters = Attrs::from_iter([("value", Attr::string(&case))]);
    Ok(Attr::dialect(DialectItem::exact(name, text, parameters)))
}
