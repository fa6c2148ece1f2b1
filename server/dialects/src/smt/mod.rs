//! The SMT dialect.

use crate::Registry;
use asm::{Error, Parser, Parts, Result};
use ir::{Attr, Type};
use ops::smt::{ArrayBroadcast, ArraySelect, ArrayStore, BvConstant, Distinct, Eq};

pub(crate) fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.format([Eq::NAME, Distinct::NAME], "$inputs attr-dict `:` custom<SameTypes>(type($inputs))");

    syntax.infer(ArrayBroadcast::NAME, infer_broadcast);
    syntax.infer(ArraySelect::NAME, infer_select);
    syntax.infer(ArrayStore::NAME, infer_store);
    syntax.infer(BvConstant::NAME, infer_constant);
}

fn index_type(array: Type) -> Result<Type> {
    array.type_param("domainType").ok_or(Error::Unsupported)
}

fn element_type(array: Type) -> Result<Type> {
    array.type_param("rangeType").ok_or(Error::Unsupported)
}

fn infer_broadcast(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let array = parts.ty(ArrayBroadcast::RESULT)?;
    parts.set_type(ArrayBroadcast::VALUE, element_type(array)?)
}

fn infer_select(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let array = parts.ty(ArraySelect::ARRAY)?;
    parts.set_type(ArraySelect::INDEX, index_type(array)?)?;
    parts.set_type(ArraySelect::RESULT, element_type(array)?)
}

fn infer_store(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let array = parts.ty(ArrayStore::ARRAY)?;
    parts.set_type(ArrayStore::INDEX, index_type(array)?)?;
    parts.set_type(ArrayStore::VALUE, element_type(array)?)
}

fn infer_constant(parser: &mut Parser, parts: &mut Parts) -> Result<()> {
    let ty = parser.attrs().get(BvConstant::VALUE).and_then(Attr::ty).ok_or(Error::Unsupported)?;
    parts.set_type(BvConstant::RESULT, ty)
}
