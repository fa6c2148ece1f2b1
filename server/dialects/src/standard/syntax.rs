//! Ops whose syntax has changed.

use crate::prelude::*;
use crate::support::index_list::{self, Mixed};
use crate::support::slice::Slice;
use asm::{Error, Month, OlderForm};

fn form(name: &'static str, today: &'static str, until: Month) -> OlderForm {
    OlderForm { name, today, until, ..OlderForm::default() }
}

fn takes_memref(p: &mut Parser) -> bool {
    p.operand_types().first().is_some_and(|ty| ty.is_memref())
}

pub fn register(registry: &mut Registry) {
    let older = &mut registry.syntax.older;
    for name in ["func", "builtin.func"] {
        older.add(OlderForm { applies: Some(hide_declaration), ..form(name, "func.func", 2203) });
    }
    for (name, memref, tensor, until) in
        [("dim", "memref.dim", "tensor.dim", 2103), ("rank", "memref.rank", "tensor.rank", 2112)]
    {
        older.add(OlderForm { applies: Some(takes_memref), ..form(name, memref, until) });
        older.add(form(name, tensor, until));
    }
    older.add(OlderForm {
        applies: Some(|p| p.is_in_older_function() && !takes_memref(p)),
        ..form("memref.dim", "tensor.dim", 2107)
    });
    let ends_parallel = |p: &mut Parser| p.parent_name() == "scf.parallel" && p.operand_types().is_empty();
    older.add(OlderForm { applies: Some(ends_parallel), ..form("scf.yield", "scf.reduce", 2312) });
    older.add(OlderForm { parse: Some(parse_single_reduction), ..form("scf.reduce", "scf.reduce", 2312) });
    let mut add =
        |name, today, until, parse: fn(&mut Parser) -> Result<()>, print: fn(&mut Printer, Op) -> Option<()>| {
            let change = if name == today { "its text now says more about its types" } else { "" };
            older.add(OlderForm { parse: Some(parse), print: Some(print), change, ..form(name, today, until) });
        };
    add("cmpi", "arith.cmpi", 2101, parse_quoted_comparison, print_quoted_comparison);
    add("cmpf", "arith.cmpf", 2101, parse_quoted_comparison, print_quoted_comparison);
    for (name, until) in [("tensor_load", 2103), ("memref.tensor_load", 2111), ("bufferization.to_tensor", 2411)] {
        add(name, "bufferization.to_tensor", until, parse_to_tensor, |p, op| {
            print_with_type(p, op, p.ir.operand_type(op, 0))
        });
    }
    for (name, until) in [("tensor_to_memref", 2103), ("memref.buffer_cast", 2111), ("bufferization.to_memref", 2411)] {
        add(name, "bufferization.to_buffer", until, parse_to_buffer, |p, op| {
            print_with_type(p, op, p.ir.result_type(op))
        });
    }
    for (name, until) in [("tensor_store", 2103), ("memref.tensor_store", 2311)] {
        add(name, "bufferization.materialize_in_destination", until, parse_store, |p, op| {
            p.ir.results(op).is_empty().then(|| print_with_type(p, op, p.ir.operand_type(op, 1)))?
        });
    }
    add("splat", "tensor.splat", 2202, |p| parse_splat(p, Type::is_tensor), print_splat);
    for (name, until) in [("splat", 2202), ("vector.splat", 2507)] {
        add(name, "vector.broadcast", until, |p| parse_splat(p, Type::is_vector), print_splat);
    }
    add("memref_reinterpret_cast", "memref.reinterpret_cast", 2103, |p| p.current_form(), print_reinterpret_cast);
    add("linalg.init_tensor", "tensor.empty", 2210, parse_init_tensor, print_init_tensor);
    add("vector.extract", "vector.extract", 2309, parse_extract, |p, op| {
        (p.ir.operands(op).len() == 1).then_some(())?;
        let (source, position) = (p.ir.operand(op, 0), join(p.ir.ints_attr(op, "static_position")?, ", "));
        p.text(format!(" {}[{position}]", p.value_name(source)));
        p.attr_dict(op, &["static_position"]);
        p.text(format_args!(" : {}", p.ir.ty(source)));
        Some(())
    });
    let expansions = [
        ("linalg.tensor_expand_shape", "tensor.expand_shape", 2112),
        ("tensor.expand_shape", "tensor.expand_shape", 2404),
        ("memref.expand_shape", "memref.expand_shape", 2404),
    ];
    for (name, today, until) in expansions {
        let applies = |p: &mut Parser| !p.op_text().contains("output_shape");
        let change = "it needs `output_shape`";
        older.add(OlderForm {
            applies: Some(applies),
            print: Some(print_expansion),
            change,
            ..form(name, today, until)
        });
    }
}

/// Until late 2020, a function without a body did not have to say that it is private.
fn hide_declaration(p: &mut Parser) -> bool {
    let body = p.regions_mut().first().copied();
    if body.is_some_and(|body| p.ir().entry(body).is_none()) && p.attrs().get("sym_visibility").is_none() {
        p.set_attr("sym_visibility", Attr::string("private"));
    }
    true
}

/// `scf.reduce(%x) : f32 {…}` was no terminator, so it has no counterpart today.
fn parse_single_reduction(p: &mut Parser) -> Result<()> {
    p.within("()", Parser::operand)?;
    p.colon_type().and(Err(Error::Unsupported))
}

fn tensor_like(memref: Type) -> Type {
    Shaped::new(Container::Tensor, memref.dims(), memref.element()).finish()
}

/// `{…} : memref<…>`.
fn memref_suffix(p: &mut Parser) -> Result<Type> {
    p.attr_dict()?;
    p.expect(":")?;
    let ty = p.type_where("a memref type", Type::is_memref)?;
    // With a second type, this is a slip in today's form.
    if p.at("to") { Err(p.expected("the end of the op")) } else { Ok(ty) }
}

fn flags(p: &mut Parser, names: &[&'static str]) {
    while let Some(flag) = p.eat_any(names) {
        p.set_attr(flag, Attr::unit());
    }
}

fn parse_to_tensor(p: &mut Parser) -> Result<()> {
    let buffer = p.operand()?;
    flags(p, &["restrict", "writable"]);
    let ty = memref_suffix(p)?;
    p.resolve(buffer, ty);
    p.add_results(&[tensor_like(ty)]);
    Ok(())
}

fn parse_to_buffer(p: &mut Parser) -> Result<()> {
    let tensor = p.operand()?;
    flags(p, &["read_only"]);
    let ty = memref_suffix(p)?;
    p.resolve(tensor, tensor_like(ty));
    p.add_results(&[ty]);
    Ok(())
}

fn parse_store(p: &mut Parser) -> Result<()> {
    let (operands, ty) = (p.operands()?, memref_suffix(p)?);
    p.set_attr("writable", Attr::unit());
    p.resolve_each(&operands, &[tensor_like(ty), ty])
}

fn print_with_type(p: &mut Printer, op: Op, ty: Type) -> Option<()> {
    p.text(format!(" {}", p.value_list(p.ir.operands(op))));
    p.attr_dict(op, if p.ir.results(op).is_empty() { &["writable"] } else { &[] });
    p.text(format_args!(" : {ty}"));
    Some(())
}

fn parse_splat(p: &mut Parser, is_container: fn(Type) -> bool) -> Result<()> {
    let scalar = p.operand()?;
    p.attr_dict()?;
    p.expect(":")?;
    let ty = p.type_where("a vector or tensor type", is_container)?;
    p.resolve(scalar, ty.element());
    p.add_results(&[ty]);
    Ok(())
}

fn print_splat(p: &mut Printer, op: Op) -> Option<()> {
    let ty = p.ir.result_type(op);
    (p.ir.operand_types(op)[..] == [ty.element()]).then(|| print_with_type(p, op, ty))?
}

fn parse_quoted_comparison(p: &mut Parser) -> Result<()> {
    if p.at_kind(asm::TokenKind::String) { p.current_form() } else { Err(p.expected("a predicate")) }
}

fn print_quoted_comparison(p: &mut Printer, op: Op) -> Option<()> {
    p.text(format!(" \"{}\", {}", p.ir.enum_keywords(op, "predicate")?, p.value_list(p.ir.operands(op))));
    p.attr_dict(op, &["predicate"]);
    p.text(format_args!(" : {}", p.ir.operand_type(op, 0)));
    Some(())
}

/// It had no space before the colon.
fn print_reinterpret_cast(p: &mut Printer, op: Op) -> Option<()> {
    let slice = Slice::of(p.ir, op)?;
    p.text(format!(" {}", p.value_name(p.ir.operand(op, 0))));
    for (label, list) in [(" to offset: ", slice.offsets), (", sizes: ", slice.sizes), (", strides: ", slice.strides)] {
        p.text(label);
        index_list::print(p, "[]", &list);
    }
    p.attr_dict(op, &["static_offsets", "static_sizes", "static_strides", ods::OPERAND_SEGMENTS]);
    p.text(format_args!(": {} to {}", p.ir.operand_type(op, 0), p.ir.result_type(op)));
    Some(())
}

fn parse_init_tensor(p: &mut Parser) -> Result<()> {
    let (dynamic, sizes) = index_list::parse(p, "[]")?;
    p.attr_dict()?;
    let ty = p.colon_type()?;
    if ty.dims() != sizes.as_dense_array() {
        return Err(p.op_error(Code::ShapeMismatch, format!("the sizes are not those of `{ty}`")));
    }
    p.resolve_all(&dynamic, Type::index());
    p.add_results(&[ty]);
    Ok(())
}

fn print_init_tensor(p: &mut Printer, op: Op) -> Option<()> {
    let ty = p.ir.result_type(op);
    p.text(" ");
    index_list::print(p, "[]", &Mixed::merge(ty.dims()?, p.ir.operands(op))?);
    p.attr_dict(op, &[]);
    p.text(format_args!(" : {ty}"));
    Some(())
}

fn parse_extract(p: &mut Parser) -> Result<()> {
    let (source, position) = (p.operand()?, p.list("[]", Parser::integer)?);
    p.attr_dict()?;
    let ty = p.colon_type()?;
    let rest = ty.dims().filter(|_| ty.is_vector() && !p.at("from")).and_then(|dims| dims.get(position.len()..));
    let result = match rest.ok_or_else(|| p.expected("`from`"))? {
        [] => ty.element(),
        dims => Type::vector(dims, &ty.scalable_dims()[position.len()..], ty.element()),
    };
    p.set_attr("static_position", Attr::i64_array(&position));
    p.resolve(source, ty);
    p.add_results(&[result]);
    Ok(())
}

fn print_expansion(p: &mut Printer, op: Op) -> Option<()> {
    let &[source] = p.ir.operands(op) else { return None };
    p.text(format!(" {} {}", p.value_name(source), p.ir.attr(op, "reassociation")?));
    p.attr_dict(op, &["reassociation", "static_output_shape"]);
    p.text(format_args!(" : {} into {}", p.ir.ty(source), p.ir.result_type(op)));
    Some(())
}
