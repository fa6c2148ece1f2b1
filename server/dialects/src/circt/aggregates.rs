//! Arrays, structs and unions of `hw`, and the ops that build them and take them apart.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use asm::{Error, Parser, Parts, Result, TokenKind};
use ir::{Attr, Attrs, Code, DialectItem, Identifier, Type, join, limits};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.item("!hw.array", parse_array);
    syntax.item("!hw.inout", |parser| parser.within("<>", parse_element).map(inout));
    syntax.item("!hw.struct", |parser| parse_record(parser, "hw.struct"));
    syntax.item("!hw.union", |parser| parse_record(parser, "hw.union"));
    syntax.item("!hw.typealias", parse_alias);
    syntax.item("#hw.innerSym", parse_inner_symbol);

    syntax.format("comb.concat", "$inputs attr-dict `:` type($inputs)");
    syntax.infer("comb.concat", infer_joined_bits);
    syntax.op_parser("hw.array_create", parse_array_create);
    syntax.infer("hw.array_get", |_, parts| parts.set_type("result", element(parts.ty("input")?)));
    syntax.infer("sv.read_inout", |_, parts| parts.set_type("result", element(parts.ty("input")?)));
    syntax.directive_parser("hw.ArrayConcatTypes", parse_joined_arrays);
    syntax.directive_parser("hw.SliceTypes", parse_sliced_array);

    syntax.op_parser("hw.struct_create", parse_create);
    syntax.op_parser("hw.struct_explode", parse_explode);
    syntax.op_parser("hw.struct_extract hw.union_extract", parse_extract);
    syntax.op_parser("hw.struct_inject", parse_inject);
}

/// Inside another of `hw`'s types, one may leave out its `!hw.`.
fn parse_element(parser: &mut Parser) -> Result<Type> {
    if parser.at_type() {
        return parser.ty();
    }

    let mnemonic = parser.keyword()?;
    parser.nested(|parser| parser.item_body('!', &format!("hw.{mnemonic}"))).map(DialectItem::into_type)
}

pub fn inout(element: Type) -> DialectItem {
    DialectItem::bracketed("hw.inout", element, Attrs::from_iter([("elementType", Attr::of_type(element))]))
}

pub fn array(size: i64, element: Type) -> DialectItem {
    let params = [("shape", Attr::i64_array(&[size])), ("elementType", Attr::of_type(element))];
    DialectItem::bracketed("hw.array", format_args!("{size}x{element}"), Attrs::from_iter(params))
}

fn parse_array(parser: &mut Parser) -> Result<DialectItem> {
    parser.within("<>", |parser| match parser.dims()?[..] {
        [size] if size >= 0 => Ok(array(size, parse_element(parser)?)),
        _ => Err(Error::Unsupported),
    })
}

/// `<@scope::@name, T>`.
fn parse_alias(parser: &mut Parser) -> Result<DialectItem> {
    parser.loose_item("hw.typealias", |parser| {
        let name = parser.attr()?;
        parser.expect(",")?;
        Ok(Attrs::from_iter([("name", name), ("aliased", Attr::of_type(parse_element(parser)?))]))
    })
}

/// The type that an alias stands for, or the type itself.
fn unaliased(ty: Type) -> Type {
    std::iter::successors(Some(ty), |alias| alias.type_param("aliased")).last().unwrap_or(ty)
}

/// Unknown for a container whose text we have not read.
pub fn element(ty: Type) -> Type {
    let container = unaliased(ty);
    let is_known = container.is("hw.array") || container.is("hw.inout");

    container.type_param("elementType").filter(|_| is_known).unwrap_or(Type::unknown())
}

fn size(array: Type) -> Option<i64> {
    unaliased(array).param("shape")?.as_dense_array()?.first().copied()
}

/// `<name: T, …>`.
fn parse_record(parser: &mut Parser, name: &str) -> Result<DialectItem> {
    let (names, types) = super::modules::parse_fields(parser, "<>")?;

    let field = |(name, ty): (&Attr, &Type)| format!("{}: {ty}", Identifier(name.as_str().unwrap_or_default()));
    let text = join(names.iter().zip(&types).map(field), ", ");

    let params = [("names", Attr::array(names)), ("types", Attr::array(types.into_iter().map(Attr::of_type)))];
    Ok(DialectItem::bracketed(name, text, Attrs::from_iter(params)))
}

/// `@name`, or `[<@name, field, visibility>, …]` for the fields of an aggregate.
fn parse_inner_symbol(parser: &mut Parser) -> Result<DialectItem> {
    let body = match parser.at_kind(TokenKind::Symbol) {
        true => Attr::symbol(&parser.symbol_name()?).to_string(),
        false => format!(
            "[{}]",
            join(parser.list("[]", Parser::bracketed_text)?.iter().map(|field| format!("<{field}>")), ", ")
        ),
    };
    Ok(DialectItem {
        exact: false,
        ..DialectItem::exact("hw.innerSym", format!("hw<innerSym{body}>"), Attrs::default())
    })
}

fn infer_joined_bits(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let add = |total: u32, ty: &Type| total.checked_add(ty.width()?);
    let width = parts.types("inputs").iter().try_fold(0, add).filter(|&width| width <= limits::INTEGER_WIDTH);

    parts.set_type("result", width.map_or(Type::unknown(), Type::int))
}

/// `%a, %b {attrs} : T`, with `-> A` if the result is an alias of the array.
fn parse_array_create(parser: &mut Parser) -> Result<()> {
    let elements = parser.separated(Parser::operand)?;
    parser.attr_dict()?;
    let element = parser.colon_type()?;

    let ty = if parser.eat("->") { parser.ty()? } else { array(elements.len() as i64, element).into_type() };
    parser.resolve_all(&elements, element);
    parser.add_results(&[ty]);
    Ok(())
}

fn parse_joined_arrays(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [inputs, result] = names(arguments);
    let types = parser.separated(parse_element)?;

    let total = types.iter().try_fold(0i64, |total, &ty| total.checked_add(size(ty)?));
    parts.add_types(inputs, &types)?;
    parts.set_type(result, total.map_or(Type::unknown(), |total| array(total, element(types[0])).into_type()))
}

/// The index has the type of its value.
fn parse_sliced_array(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [input] = names(arguments);
    parts.set_type(input, parser.ty()?)
}

fn field_types(record: Type) -> Result<Vec<Type>> {
    let types = unaliased(record).param("types").and_then(Attr::as_array).ok_or(Error::Unsupported)?;
    Ok(types.iter().filter_map(Attr::as_type).collect())
}

/// The field's index and type.
pub fn field_type(record: Type, name: &str) -> Option<(usize, Type)> {
    let index = unaliased(record).param("names")?.as_array()?.iter().position(|field| field.as_str() == Some(name))?;
    Some((index, *field_types(record).ok()?.get(index)?))
}

/// Sets `fieldIndex`, and gives the field's type.
fn select_field(parser: &mut Parser, record: Type, name: &str) -> Result<Type> {
    // A record whose text we have not read may have any field.
    field_types(record)?;

    let missing = || parser.op_error(Code::InvalidOp, format!("`{record}` has no field `{name}`"));
    let (index, ty) = field_type(record, name).ok_or_else(missing)?;

    parser.set_attr("fieldIndex", Attr::int(Type::i32(), index as i64));
    Ok(ty)
}

/// `{attrs} : T`.
fn parse_record_type(parser: &mut Parser) -> Result<Type> {
    parser.attr_dict()?;
    parser.colon_type()
}

/// `(%a, %b) : T`.
fn parse_create(parser: &mut Parser) -> Result<()> {
    let fields = parser.operands_in("()")?;
    let record = parse_record_type(parser)?;

    parser.add_results(&[record]);
    parser.resolve_each(&fields, &field_types(record)?)
}

/// `%record : T`.
fn parse_explode(parser: &mut Parser) -> Result<()> {
    let input = parser.operand()?;
    let record = parse_record_type(parser)?;

    parser.resolve(input, record);
    parser.add_results(&field_types(record)?);
    Ok(())
}

/// `%record["field"] : T`.
fn parse_extract(parser: &mut Parser) -> Result<()> {
    let input = parser.operand()?;
    let name = parser.within("[]", Parser::string)?;
    let record = parse_record_type(parser)?;

    let field = select_field(parser, record, &name)?;
    parser.resolve(input, record);
    parser.add_results(&[field]);
    Ok(())
}

/// `%record["field"], %value : T`.
fn parse_inject(parser: &mut Parser) -> Result<()> {
    let input = parser.operand()?;
    let name = parser.within("[]", Parser::string)?;
    parser.expect(",")?;
    let value = parser.operand()?;
    let record = parse_record_type(parser)?;

    let field = select_field(parser, record, &name)?;
    parser.resolve_each(&[input, value], &[record, field])?;
    parser.add_results(&[record]);
    Ok(())
}
