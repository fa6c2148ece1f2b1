//! The types whose parsers are hand-written.

use crate::Registry;
use asm::{Error, Parser, Result};
use ir::{Attr, Attrs, DialectItem};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.item("!iree_tensor_ext.dispatch.tensor", parse_dispatch_tensor);
    syntax.item("!stream.resource", parse_resource);
}

/// `<readonly:tensor<4xf32>>`.
fn parse_dispatch_tensor(parser: &mut Parser) -> Result<DialectItem> {
    let (access, bound) = parser.within("<>", |parser| Ok((parser.keyword()?, parser.colon_type()?)))?;

    let params = Attrs::from_iter([("access", Attr::string(access)), ("boundType", Attr::of_type(bound))]);
    Ok(DialectItem::bracketed("iree_tensor_ext.dispatch.tensor", format_args!("{access}:{bound}"), params))
}

/// `<transient>`, or `<*>` while the lifetime is open.
fn parse_resource(parser: &mut Parser) -> Result<DialectItem> {
    const LIFETIMES: &[&str] = &["*", "external", "staging", "transient", "variable", "constant"];
    let lifetime = parser.within("<>", |parser| parser.eat_any(LIFETIMES).ok_or(Error::Unsupported))?;

    let params = Attrs::from_iter([("lifetime", Attr::string(lifetime))]);
    Ok(DialectItem::bracketed("stream.resource", lifetime, params))
}
