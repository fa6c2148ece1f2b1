//! The older forms of the ops that take or give a memref.

use super::{form, print_with_type, with_own_syntax};
use crate::support::index_list;
use crate::support::rewriting::ensure;
use crate::support::slice::Slice;
use asm::{OlderForm, OlderForms, Parser, Printer, Result};
use ir::{Attr, Container, Op, Shaped, Type};
use ops::bufferization::{MaterializeInDestination, ToBuffer, ToTensor};
use ops::memref::{self, ReinterpretCast};
use ops::{TypedOp, tensor};

pub fn register(older: &mut OlderForms) {
    // One op served both memrefs and tensors.
    for (name, on_memref, on_tensor, until) in
        [("dim", memref::Dim::NAME, tensor::Dim::NAME, 2103), ("rank", memref::Rank::NAME, tensor::Rank::NAME, 2112)]
    {
        older.add(OlderForm { applies: Some(takes_memref), ..form(name, on_memref, until) });
        older.add(form(name, on_tensor, until));
    }
    older.add(OlderForm { applies: Some(is_older_dim_of_tensor), ..form(memref::Dim::NAME, tensor::Dim::NAME, 2107) });

    for (name, until) in [("tensor_load", 2103), ("memref.tensor_load", 2111), (ToTensor::NAME, 2411)] {
        older.add(with_own_syntax(form(name, ToTensor::NAME, until), parse_to_tensor, print_to_tensor));
    }
    for (name, until) in [("tensor_to_memref", 2103), ("memref.buffer_cast", 2111), ("bufferization.to_memref", 2411)] {
        older.add(with_own_syntax(form(name, ToBuffer::NAME, until), parse_to_buffer, print_to_buffer));
    }
    for (name, until) in [("tensor_store", 2103), ("memref.tensor_store", 2311)] {
        older.add(with_own_syntax(form(name, MaterializeInDestination::NAME, until), parse_store, print_store));
    }

    let reinterpretation = form("memref_reinterpret_cast", ReinterpretCast::NAME, 2103);
    older.add(with_own_syntax(reinterpretation, |parser| parser.current_form(), print_reinterpret_cast));
}

fn takes_memref(parser: &mut Parser) -> bool {
    parser.operand_types().first().is_some_and(|ty| ty.is_memref())
}

fn is_older_dim_of_tensor(parser: &mut Parser) -> bool {
    parser.is_in_older_function() && !takes_memref(parser)
}

fn tensor_like(memref: Type) -> Type {
    Shaped::new(Container::Tensor, memref.dims(), memref.element()).finish()
}

/// `{…} : memref<…>`, which ends the op.
fn parse_memref_suffix(parser: &mut Parser) -> Result<Type> {
    parser.attr_dict()?;
    parser.expect(":")?;
    let ty = parser.type_where("a memref type", Type::is_memref)?;

    // With a second type, this is a typo in today's form.
    if parser.at("to") { Err(parser.expected("the end of the op")) } else { Ok(ty) }
}

fn parse_flags(parser: &mut Parser, names: &[&'static str]) {
    while let Some(flag) = parser.eat_any(names) {
        parser.set_attr(flag, Attr::unit());
    }
}

/// `%buffer restrict : memref<4xf32>`
fn parse_to_tensor(parser: &mut Parser) -> Result<()> {
    let buffer = parser.operand()?;
    parse_flags(parser, &[ToTensor::RESTRICT, ToTensor::WRITABLE]);
    let ty = parse_memref_suffix(parser)?;

    parser.resolve(buffer, ty);
    parser.add_results(&[tensor_like(ty)]);
    Ok(())
}

fn print_to_tensor(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    print_with_type(printer, op, &[], ToTensor::cast(ir, op)?.buffer_type(ir))
}

/// `%tensor read_only : memref<4xf32>`
fn parse_to_buffer(parser: &mut Parser) -> Result<()> {
    let tensor = parser.operand()?;
    parse_flags(parser, &[ToBuffer::READ_ONLY]);
    let ty = parse_memref_suffix(parser)?;

    parser.resolve(tensor, tensor_like(ty));
    parser.add_results(&[ty]);
    Ok(())
}

fn print_to_buffer(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    print_with_type(printer, op, &[], ToBuffer::cast(ir, op)?.buffer_type(ir))
}

/// `%tensor, %buffer : memref<4xf32>`
fn parse_store(parser: &mut Parser) -> Result<()> {
    let operands = parser.operands()?;
    let ty = parse_memref_suffix(parser)?;

    parser.set_attr(MaterializeInDestination::WRITABLE, Attr::unit());
    parser.resolve_each(&operands, &[tensor_like(ty), ty])
}

fn print_store(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let store = MaterializeInDestination::cast(ir, op)?;
    ensure(store.result(ir).is_none())?;

    print_with_type(printer, op, &[MaterializeInDestination::WRITABLE], store.dest_type(ir))
}

/// As today, but with no space before the colon.
fn print_reinterpret_cast(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let cast = ReinterpretCast::cast(ir, op)?;
    let slice = Slice::of(ir, op)?;

    printer.text(format!(" {}", printer.value_name(cast.source(ir))));
    for (label, list) in [(" to offset: ", slice.offsets), (", sizes: ", slice.sizes), (", strides: ", slice.strides)] {
        printer.text(label);
        index_list::print(printer, "[]", &list);
    }

    let lists = [ReinterpretCast::STATIC_OFFSETS, ReinterpretCast::STATIC_SIZES, ReinterpretCast::STATIC_STRIDES];
    printer.attr_dict(op, &[&lists[..], &[ods::OPERAND_SEGMENTS]].concat());
    printer.text(format_args!(": {} to {}", cast.source_type(ir), cast.result_type(ir)));
    Some(())
}
