//! Types that carry their dynamic dims, as in `tensor<?xf32>{%n}`, and results that are tied to operands, as in
//! `-> %input{%n}`. They come from IREE.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use asm::{Error, Operand, Parser, Parts, Result, TokenKind};
use ir::{Attr, Code, Type, counted};

/// In `tied_operands`, for a result that is tied to none.
const UNTIED: i64 = -1;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.common_directive("ShapedFunctionType", parse_function_type);
    syntax.common_directive("ShapedTypeList SizeAwareType", parse_type_list);
    syntax.common_directive("ShapedTiedResult", parse_tied_result);
    syntax.common_directive("OperandTypeList", parse_operand_types);
    syntax.common_directive("TiedFunctionResultList", parse_tied_results);
}

/// Types, and the operands that give their dims.
#[derive(Default)]
pub struct ShapedTypes {
    pub types: Vec<Type>,
    pub dims: Vec<Operand>,
}

impl ShapedTypes {
    pub fn read(&mut self, parser: &mut Parser) -> Result<()> {
        let start = parser.offset();
        let ty = parser.ty()?;
        self.read_dims(parser, ty, start)
    }

    /// `start` is where the type's text starts.
    fn read_dims(&mut self, parser: &mut Parser, ty: Type, start: u32) -> Result<()> {
        let has_dims = parser.at("{") && parser.peek().kind == TokenKind::Value && !parser.at_region();
        let dims = if has_dims { parser.operands_in("{}")? } else { Vec::new() };

        if ty.rank().is_some() && dims.len() != ty.dynamic_dim_count() {
            let message = format!("`{ty}` needs {} in braces", counted(ty.dynamic_dim_count(), "dim"));
            return Err(parser.error_from(start, Code::Arity, message));
        }

        self.types.push(ty);
        self.dims.extend(dims);
        Ok(())
    }

    pub fn store(&self, parts: &mut Parts, types: &str, dims: &str) -> Result<()> {
        parts.add_types(types, &self.types)?;
        parts.add_operands(dims, &self.dims)
    }
}

/// `%input`, `%input as T` or `T`. Gives the index of the input that the result is tied to, and its type.
pub fn read_tie(parser: &mut Parser, inputs: &[Operand], input_types: &[Type]) -> Result<(i64, Type)> {
    if !parser.at_operand() {
        return Ok((UNTIED, parser.ty()?));
    }

    let tie = parser.operand()?;
    let index = inputs.iter().position(|input| (input.name, input.member) == (tie.name, tie.member));
    let Some((index, &input_type)) = index.and_then(|index| Some((index, input_types.get(index)?))) else {
        return Err(Error::new(tie.span, Code::Syntax, "a result can only be tied to one of the op's operands"));
    };

    Ok((index as i64, if parser.eat("as") { parser.ty()? } else { input_type }))
}

/// One item, or any number in parentheses.
pub fn one_or_list<T>(parser: &mut Parser, mut item: impl FnMut(&mut Parser) -> Result<T>) -> Result<Vec<T>> {
    if parser.at("(") { parser.list("()", item) } else { Ok(vec![item(parser)?]) }
}

pub fn set_ties(parser: &mut Parser, attr: &str, ties: &[i64]) {
    if !ties.is_empty() {
        parser.set_attr(attr, Attr::array(ties.iter().map(|&tie| Attr::index(tie))));
    }
}

/// What follows the `->`.
pub fn read_results(
    parser: &mut Parser,
    inputs: &[Operand],
    input_types: &[Type],
    ties_attr: &str,
) -> Result<ShapedTypes> {
    let mut results = ShapedTypes::default();

    let ties = one_or_list(parser, |parser| {
        let start = parser.offset();
        let (tie, ty) = read_tie(parser, inputs, input_types)?;
        results.read_dims(parser, ty, start).map(|()| tie)
    })?;

    set_ties(parser, ties_attr, &ties);
    Ok(results)
}

/// `(A{%a}, B) -> (%x{%a}, R)`.
fn parse_function_type(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [operands, operand_types, operand_dims, result_types, result_dims, ties] = names(arguments);

    let mut inputs = ShapedTypes::default();
    parser.list("()", |parser| inputs.read(parser))?;
    parser.expect("->")?;
    let results = read_results(parser, parts.operands(operands), &inputs.types, ties)?;

    inputs.store(parts, operand_types, operand_dims)?;
    results.store(parts, result_types, result_dims)
}

/// `A{%a}, B{%b}`. The dims are the last argument, and each of the others gets the types.
fn parse_type_list(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let (dims, groups) = arguments.split_last().ok_or(Error::Unsupported)?;

    // The dims have been read before, and are only repeated here.
    if !parts.operands(dims.name()).is_empty() {
        return Err(Error::Unsupported);
    }

    let mut list = ShapedTypes::default();
    parser.separated(|parser| list.read(parser))?;

    for group in groups {
        parts.add_types(group.name(), &list.types)?;
    }
    parts.add_operands(dims.name(), &list.dims)
}

/// `%target as T{%n}` or `T{%n}`.
fn parse_tied_result(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [types, dims, ties] = names(arguments);

    let is_tied = parser.at_operand();
    if is_tied {
        parser.operand()?;
        parser.expect("as")?;
    }

    let mut result = ShapedTypes::default();
    result.read(parser)?;

    if !ties.is_empty() {
        set_ties(parser, ties, &[if is_tied { 0 } else { UNTIED }]);
    }
    result.store(parts, types, dims)
}

fn parse_operand_types(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group] = names(arguments);
    parts.add_types(group, &parser.list("()", Parser::ty)?)
}

/// `(%x, R)`, without dims.
fn parse_tied_results(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [operands, operand_types, result_types, ties_attr] = names(arguments);

    let results = one_or_list(parser, |parser| read_tie(parser, parts.operands(operands), parts.types(operand_types)))?;
    let (ties, types): (Vec<i64>, Vec<Type>) = results.into_iter().unzip();

    set_ties(parser, ties_attr, &ties);
    parts.add_types(result_types, &types)
}
