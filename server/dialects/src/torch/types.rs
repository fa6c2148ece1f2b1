//! Tensors, and the types that hold other types.

use crate::Registry;
use asm::{Parser, Result};
use ir::{Attr, Attrs, DYNAMIC, DialectItem, Type, join};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.item("!torch.vtensor", |parser| parse_tensor(parser, "torch.vtensor"));
    syntax.item("!torch.tensor", |parser| parse_tensor(parser, "torch.tensor"));
    syntax.item("!torch.list", |parser| parse_container(parser, "torch.list"));
    syntax.item("!torch.optional", |parser| parse_container(parser, "torch.optional"));
    syntax.item("!torch.tuple", |parser| parse_container(parser, "torch.tuple"));
    syntax.item("!torch.dict", |parser| parse_container(parser, "torch.dict"));
}

/// PyTorch's integers have a sign, but for its booleans.
fn is_dtype(ty: Type) -> bool {
    let is_integer = ty.is_int() && (!ty.is_signless_int() || ty == Type::i1());
    is_integer || ty.is_float() || ty.complex_element().is_some() || ty.as_dialect().is_some()
}

fn parse_size(parser: &mut Parser) -> Result<i64> {
    if parser.eat("?") {
        return Ok(DYNAMIC);
    }

    // That is how the type stores a `?`.
    parser.integer().map(|size| if size == -1 { DYNAMIC } else { size })
}

/// `<[2,?],f32>`, with `*` for unknown sizes and `unk` for an unknown dtype. Without brackets, both are unknown.
fn parse_tensor(parser: &mut Parser, name: &str) -> Result<DialectItem> {
    let unknown = || DialectItem::exact(name, name.to_owned(), Attrs::default());
    if !parser.eat("<") {
        return Ok(unknown());
    }

    let sizes = if parser.eat("*") { None } else { Some(parser.list("[]", parse_size)?) };
    parser.expect(",")?;
    let dtype = if parser.eat("unk") { None } else { Some(parser.type_where("a dtype of PyTorch", is_dtype)?) };
    let sparsity = if parser.eat(",") { Some(parser.attr()?) } else { None };
    parser.expect(">")?;

    if sizes.is_none() && dtype.is_none() && sparsity.is_none() {
        return Ok(unknown());
    }

    let spelt = |&size: &i64| if size == DYNAMIC { "?".to_owned() } else { size.to_string() };
    let mut fields = vec![
        sizes.as_ref().map_or("*".to_owned(), |sizes| format!("[{}]", join(sizes.iter().map(spelt), ","))),
        dtype.map_or("unk".to_owned(), |dtype| dtype.to_string()),
    ];
    fields.extend(sparsity.as_ref().map(Attr::to_string));

    let params = [
        ("shape", sizes.map(|sizes| Attr::i64_array(&sizes))),
        ("elementType", dtype.map(Attr::of_type)),
        ("sparsity", sparsity),
    ];
    let params = params.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
    Ok(DialectItem::bracketed(name, fields.join(","), params))
}

/// A type of the dialect, without its `!torch.`.
fn parse_contained(parser: &mut Parser) -> Result<DialectItem> {
    let mnemonic = parser.keyword()?;
    parser.nested(|parser| parser.item_body('!', &format!("torch.{mnemonic}")))
}

/// `<int, vtensor<[2],f32>>`.
fn parse_container(parser: &mut Parser, name: &str) -> Result<DialectItem> {
    let items = parser.list("<>", parse_contained)?;
    let text = join(items.iter().map(|item| item.text.trim_start_matches("torch.")), ", ");

    let types = items.into_iter().map(|item| Attr::of_type(item.into_type()));
    Ok(DialectItem::bracketed(name, text, Attrs::from_iter([("contained", Attr::array(types))])))
}
