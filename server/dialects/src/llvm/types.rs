//! LLVM's types. Inside one another they drop the `!llvm.` prefix.

use crate::Registry;
use asm::{Error, Parser, Result, TokenKind};
use ir::{Attr, AttrKind, Attrs, DialectItem, Op, Quoted, Type, join};
use ods::Ir;
use ops::llvm::Func;

pub const ARRAY: &str = "llvm.array";
pub const STRUCT: &str = "llvm.struct";
pub const VOID: &str = "llvm.void";
const POINTER: &str = "llvm.ptr";

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.item("!llvm.ptr", parse_pointer);
    syntax.item("!llvm.array", |parser| parser.within("<>", parse_array));
    syntax.item("!llvm.func", |parser| parser.within("<>", parse_function));
    syntax.item("!llvm.struct", |parser| parser.within("<>", parse_struct));
}

fn parse_inner_type(parser: &mut Parser) -> Result<Type> {
    if parser.at_type() {
        return parser.ty();
    }

    let name = format!("llvm.{}", parser.expect_kind(TokenKind::Word, "a type")?.text);
    if name == POINTER {
        parse_pointer(parser).map(DialectItem::into_type)
    } else if parser.at("<") {
        parser.nested(|parser| parser.type_named(&name))
    } else {
        Ok(Type::dialect(&name))
    }
}

fn inner_text(ty: Type) -> String {
    let text = ty.to_string();
    text.strip_prefix("!llvm.").map(str::to_owned).unwrap_or(text)
}

fn type_list(types: &[Type]) -> Attr {
    Attr::array(types.iter().map(|&ty| Attr::of_type(ty)))
}

fn listed_types(ty: Type, parameter: &str) -> Option<Vec<Type>> {
    ty.param(parameter)?.as_array()?.iter().map(Attr::as_type).collect()
}

fn parse_pointer(parser: &mut Parser) -> Result<DialectItem> {
    let address_space = if parser.at("<") { parser.within("<>", parse_address_space)? } else { 0 };

    Ok(match address_space {
        0 => DialectItem::exact(POINTER, POINTER.into(), Attrs::default()),
        _ => DialectItem::bracketed(POINTER, address_space, Attrs::default()),
    })
}

fn parse_address_space(parser: &mut Parser) -> Result<i64> {
    // Until MLIR 18 a pointer could name what it points to.
    if parser.at_integer() { parser.integer() } else { Err(Error::Unsupported) }
}

fn array_item(length: i64, element: Type) -> DialectItem {
    let parameters =
        Attrs::from_iter([("length", Attr::int(Type::i64(), length)), ("element", Attr::of_type(element))]);
    DialectItem::bracketed(ARRAY, format!("{length} x {}", inner_text(element)), parameters)
}

pub fn array_element(ty: Type) -> Option<Type> {
    if ty.is(ARRAY) { ty.type_param("element") } else { None }
}

/// The array of bytes that a global with this value has, if the value is a string.
pub fn string_type(value: &Attr) -> Option<Type> {
    let AttrKind::String(bytes, _) = value.kind() else { return None };
    Some(array_item(bytes.len() as i64, Type::int(8)).into_type())
}

fn parse_array(parser: &mut Parser) -> Result<DialectItem> {
    match parser.dims()?[..] {
        [length] if length >= 0 => Ok(array_item(length, parse_inner_type(parser)?)),
        // Upstream reads a negative length as a huge one.
        [] if parser.at("-") => Err(Error::Unsupported),
        _ => Err(parser.expected("one length and an `x` before the element type")),
    }
}

pub struct Signature {
    pub inputs: Vec<Type>,
    /// Empty for `void`.
    pub results: Vec<Type>,
    pub variadic: bool,
}

impl Signature {
    pub fn of_function(ir: &Ir, function: Op) -> Option<Signature> {
        let ty = ir.attr(function, Func::FUNCTION_TYPE)?.as_type()?;

        Some(Signature {
            inputs: listed_types(ty, "inputs")?,
            results: listed_types(ty, "results")?,
            variadic: ty.param("variadic")?.as_bool()?,
        })
    }

    pub fn item(&self) -> DialectItem {
        let result = self.results.first().map_or("void".into(), |&ty| inner_text(ty));
        let mut inputs: Vec<String> = self.inputs.iter().map(|&ty| inner_text(ty)).collect();
        if self.variadic {
            inputs.push("...".into());
        }

        let parameters = Attrs::from_iter([
            ("inputs", type_list(&self.inputs)),
            ("results", type_list(&self.results)),
            ("variadic", Attr::bool(self.variadic)),
        ]);
        DialectItem::bracketed("llvm.func", format!("{result} ({})", inputs.join(", ")), parameters)
    }
}

/// `result (input, ...)`.
fn parse_function(parser: &mut Parser) -> Result<DialectItem> {
    let result = parse_inner_type(parser)?;
    let results = if result.is(VOID) { Vec::new() } else { vec![result] };
    let mut signature = Signature { inputs: Vec::new(), results, variadic: false };

    parser.list("()", |parser| {
        if parser.eat("...") {
            signature.variadic = true;
        } else {
            signature.inputs.push(parse_inner_type(parser)?);
        }
        Ok(())
    })?;
    Ok(signature.item())
}

/// `"name", packed (A, B)`, of which only the members are required.
fn parse_struct(parser: &mut Parser) -> Result<DialectItem> {
    let mut prefix = String::new();

    if parser.at_kind(TokenKind::String) {
        prefix = format!("{}, ", Quoted(parser.string()?.as_bytes()));
        // A struct that is opaque, or that refers to itself, shows no members.
        if !parser.eat(",") || parser.at("opaque") {
            return Err(Error::Unsupported);
        }
    }
    if parser.eat("packed") {
        prefix += "packed ";
    }

    Ok(struct_item(&prefix, &parser.list("()", parse_inner_type)?))
}

/// `prefix` is the text before the members.
pub fn struct_item(prefix: &str, members: &[Type]) -> DialectItem {
    let text = format!("{prefix}({})", join(members.iter().map(|&ty| inner_text(ty)), ", "));
    DialectItem::bracketed(STRUCT, text, Attrs::from_iter([("members", type_list(members))]))
}

pub enum Member {
    Of(Type),
    Absent,
    /// We cannot see into the type.
    Unknown,
}

/// The member of a struct or array at a position.
pub fn member(ty: Type, position: i64) -> Member {
    let found = if let Some(members) = ty.param("members").and_then(Attr::as_array) {
        members.get(position as usize).and_then(Attr::as_type)
    } else if let Some(length) = ty.param("length").and_then(Attr::as_i64) {
        if (0..length).contains(&position) { ty.type_param("element") } else { None }
    } else if ty.is_exact() {
        None
    } else {
        return Member::Unknown;
    };

    found.map_or(Member::Absent, Member::Of)
}
