//! Reads an attribute that stands in no file, such as an argument on the command line.

use crate::{Error, Input, Parser, Syntax, TokenKind, Unit};
use ir::{Attr, Type};
use ods::DialectSet;

/// With `ty`, the text has no `: type` at its end. The error is a message.
pub fn read_attr(text: &str, ty: Option<Type>, syntax: &Syntax, dialects: DialectSet) -> Result<Attr, String> {
    let input = |text| Input { text, base: 0, syntax, marks: &|| &[], balanced: true, retain: None };
    let (mut unit, _) = Unit::read(&input(""), dialects);

    let input = input(text);
    let mut parser = Parser::new(&input, &mut unit);
    let attr = parser.attr_of(ty).and_then(|attr| match parser.at_kind(TokenKind::End) {
        true => Ok(attr),
        false => Err(parser.expected("nothing more")),
    });

    attr.map_err(|error| match error {
        Error::Invalid(problem) => problem.message,
        Error::Unsupported => "this kind of attribute cannot be read".into(),
    })
}
