//! LLVM's types. Inside one another they drop the `!llvm.` prefix.

use crate::prelude::*;
use asm::{Error, TokenKind};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.item("!llvm.ptr", pointer);
    syntax.item("!llvm.array", |p| p.within("<>", array));
    syntax.item("!llvm.func", |p| p.within("<>", function));
    syntax.item("!llvm.struct", |p| p.within("<>", structure));
}

fn inner_type(p: &mut Parser) -> Result<Type> {
    if p.at_type() {
        return p.ty();
    }
    let name = format!("llvm.{}", p.expect_kind(TokenKind::Word, "a type")?.text);
    match name.as_str() {
        "llvm.ptr" => pointer(p).map(DialectItem::into_type),
        _ if p.at("<") => p.nested(|p| p.type_named(&name)),
        _ => Ok(Type::dialect(&name)),
    }
}

fn inner_text(ty: Type) -> String {
    let text = ty.to_string();
    text.strip_prefix("!llvm.").map(str::to_owned).unwrap_or(text)
}

fn type_list(types: &[Type]) -> Attr {
    Attr::array(types.iter().map(|&ty| Attr::of_type(ty)))
}

fn listed(ty: Type, name: &str) -> Option<Vec<Type>> {
    ty.param(name)?.as_array()?.iter().map(Attr::as_type).collect()
}

fn pointer(p: &mut Parser) -> Result<DialectItem> {
    // Until MLIR 18 a pointer could name what it points to.
    let space = |p: &mut Parser| if p.at_integer() { p.integer() } else { Err(Error::Unsupported) };
    Ok(match if p.at("<") { p.within("<>", space)? } else { 0 } {
        0 => DialectItem::exact("llvm.ptr", "llvm.ptr".into(), Attrs::default()),
        space => DialectItem::bracketed("llvm.ptr", space, Attrs::default()),
    })
}

pub fn array_item(length: i64, element: Type) -> DialectItem {
    let params = Attrs::from_iter([("length", Attr::int(Type::i64(), length)), ("element", Attr::of_type(element))]);
    DialectItem::bracketed("llvm.array", format!("{length} x {}", inner_text(element)), params)
}

fn array(p: &mut Parser) -> Result<DialectItem> {
    match p.dims()?[..] {
        [length] if length >= 0 => Ok(array_item(length, inner_type(p)?)),
        // Upstream reads a negative length as a huge one.
        [] if p.at("-") => Err(Error::Unsupported),
        _ => Err(p.expected("one length and an `x` before the element type")),
    }
}

pub struct Signature {
    pub inputs: Vec<Type>,
    /// Empty for `void`.
    pub results: Vec<Type>,
    pub variadic: bool,
}

impl Signature {
    pub fn of(ty: Type) -> Option<Signature> {
        Some(Signature {
            inputs: listed(ty, "inputs")?,
            results: listed(ty, "results")?,
            variadic: ty.param("variadic")?.as_bool()?,
        })
    }

    pub fn of_function(ir: &Ir, function: Op) -> Option<Signature> {
        Signature::of(ir.attr(function, "function_type")?.as_type()?)
    }

    pub fn item(&self) -> DialectItem {
        let inputs = self.inputs.iter().map(|&ty| inner_text(ty)).chain(self.variadic.then(|| "...".into()));
        let text =
            format!("{} ({})", self.results.first().map_or("void".into(), |&ty| inner_text(ty)), join(inputs, ", "));
        let params = [
            ("inputs", type_list(&self.inputs)),
            ("results", type_list(&self.results)),
            ("variadic", Attr::bool(self.variadic)),
        ];
        DialectItem::bracketed("llvm.func", text, params.into_iter().collect())
    }
}

fn function(p: &mut Parser) -> Result<DialectItem> {
    let results = Some(inner_type(p)?).filter(|ty| !ty.is("llvm.void")).into_iter().collect();
    let inputs = p.list("()", |p| if p.eat("...") { Ok(None) } else { inner_type(p).map(Some) })?;
    Ok(Signature { results, variadic: inputs.contains(&None), inputs: inputs.into_iter().flatten().collect() }.item())
}

fn structure(p: &mut Parser) -> Result<DialectItem> {
    let mut text = String::new();
    if p.at_kind(TokenKind::String) {
        text = format!("{}, ", Quoted(p.string()?.as_bytes()));
        // A struct that is opaque, or that refers to itself, shows no members.
        if !p.eat(",") || p.at("opaque") {
            return Err(Error::Unsupported);
        }
    }
    text += if p.eat("packed") { "packed " } else { "" };
    Ok(struct_item(&text, &p.list("()", inner_type)?))
}

/// `prefix` is the text before the members.
pub fn struct_item(prefix: &str, members: &[Type]) -> DialectItem {
    let text = format!("{prefix}({})", join(members.iter().map(|&ty| inner_text(ty)), ", "));
    DialectItem::bracketed("llvm.struct", text, Attrs::from_iter([("members", type_list(members))]))
}

/// The member of a struct or array at a position. `Some(None)` if there is none, `None` if we cannot tell.
pub fn member(ty: Type, position: i64) -> Option<Option<Type>> {
    match (ty.param("members").and_then(Attr::as_array), ty.param("length").and_then(Attr::as_i64)) {
        (Some(members), _) => Some(members.get(position as usize).and_then(Attr::as_type)),
        (_, Some(length)) => Some(ty.type_param("element").filter(|_| (0..length).contains(&position))),
        _ => ty.is_exact().then_some(None),
    }
}
