//! The older forms of the ops on scalars, tensors and vectors.

use super::{form, print_with_type, with_own_syntax};
use crate::support::index_list::{self, Mixed};
use crate::support::rewriting::ensure;
use asm::{OlderForm, OlderForms, Parser, Printer, Result, TokenKind};
use ir::{Attr, Code, Op, Type, join};
use ods::Defined;
use ops::arith::{Cmpf, Cmpi};
use ops::tensor::{Empty, ExpandShape, Splat};
use ops::vector::{Broadcast, Extract};
use ops::{TypedOp, memref};

pub fn register(older: &mut OlderForms) {
    for (name, today) in [("cmpi", Cmpi::NAME), ("cmpf", Cmpf::NAME)] {
        older.add(with_own_syntax(form(name, today, 2101), parse_quoted_comparison, print_quoted_comparison));
    }

    let tensor_splat = form("splat", Splat::NAME, 2202);
    older.add(with_own_syntax(tensor_splat, |parser| parse_splat(parser, Type::is_tensor), print_splat));
    for vector_splat in [form("splat", Broadcast::NAME, 2202), form("vector.splat", Broadcast::NAME, 2507)] {
        older.add(with_own_syntax(vector_splat, |parser| parse_splat(parser, Type::is_vector), print_splat));
    }

    older.add(with_own_syntax(form("linalg.init_tensor", Empty::NAME, 2210), parse_init_tensor, print_init_tensor));
    older.add(with_own_syntax(form(Extract::NAME, Extract::NAME, 2309), parse_extract, print_extract));

    for expansion in [
        form("linalg.tensor_expand_shape", ExpandShape::NAME, 2112),
        form(ExpandShape::NAME, ExpandShape::NAME, 2404),
        form(memref::ExpandShape::NAME, memref::ExpandShape::NAME, 2404),
    ] {
        older.add(OlderForm {
            applies: Some(|parser| !parser.op_text().contains("output_shape")),
            print: Some(print_expansion),
            change: "it needs `output_shape`",
            ..expansion
        });
    }
}

/// `"slt", %a, %b : i32`
fn parse_quoted_comparison(parser: &mut Parser) -> Result<()> {
    if parser.at_kind(TokenKind::String) { parser.current_form() } else { Err(parser.expected("a predicate")) }
}

fn print_quoted_comparison(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    printer.text(format_args!(" \"{}\",", ir.enum_keywords(op, Cmpi::PREDICATE)?));
    print_with_type(printer, op, &[Cmpi::PREDICATE], ir.operand_type(op, 0))
}

/// `%scalar : vector<4xf32>`
fn parse_splat(parser: &mut Parser, is_container: fn(Type) -> bool) -> Result<()> {
    let scalar = parser.operand()?;
    parser.attr_dict()?;
    parser.expect(":")?;
    let ty = parser.type_where("a vector or tensor type", is_container)?;

    parser.resolve(scalar, ty.element());
    parser.add_results(&[ty]);
    Ok(())
}

fn print_splat(printer: &mut Printer, op: Op) -> Option<()> {
    let ty = printer.ir.result_type(op);
    ensure(printer.ir.operand_types(op)[..] == [ty.element()])?;
    print_with_type(printer, op, &[], ty)
}

/// `[%rows, 4] : tensor<?x4xf32>`
fn parse_init_tensor(parser: &mut Parser) -> Result<()> {
    let (dynamic_sizes, sizes) = index_list::parse(parser, "[]")?;
    parser.attr_dict()?;

    let ty = parser.colon_type()?;
    if ty.dims() != sizes.as_dense_array() {
        return Err(parser.op_error(Code::ShapeMismatch, format!("the sizes are not those of `{ty}`")));
    }

    parser.resolve_all(&dynamic_sizes, Type::index());
    parser.add_results(&[ty]);
    Ok(())
}

fn print_init_tensor(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let empty = Empty::cast(ir, op)?;
    let ty = empty.result_type(ir);

    printer.text(" ");
    index_list::print(printer, "[]", &Mixed::merge(ty.dims()?, empty.dynamic_sizes(ir))?);
    printer.attr_dict(op, &[]);
    printer.text(format_args!(" : {ty}"));
    Some(())
}

/// `%source[1] : vector<2x4xf32>`, without the type of the result.
fn parse_extract(parser: &mut Parser) -> Result<()> {
    let source = parser.operand()?;
    let position = parser.list("[]", Parser::integer)?;
    parser.attr_dict()?;
    let ty = parser.colon_type()?;

    let is_older_form = ty.is_vector() && !parser.at("from");
    let result = match ty.dims().and_then(|dims| dims.get(position.len()..)) {
        Some([]) if is_older_form => ty.element(),
        Some(dims) if is_older_form => Type::vector(dims, &ty.scalable_dims()[position.len()..], ty.element()),
        _ => return Err(parser.expected("`from`")),
    };

    parser.set_attr(Extract::STATIC_POSITION, Attr::i64_array(&position));
    parser.resolve(source, ty);
    parser.add_results(&[result]);
    Ok(())
}

fn print_extract(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let extract = Extract::cast(ir, op)?;
    ensure(extract.dynamic_position(ir).is_empty())?;

    let position = join(extract.static_position(ir)?, ", ");
    printer.text(format!(" {}[{position}]", printer.value_name(extract.source(ir))));
    printer.attr_dict(op, &[Extract::STATIC_POSITION]);
    printer.text(format_args!(" : {}", extract.source_type(ir)));
    Some(())
}

/// `%source [[0, 1]] : tensor<6xf32> into tensor<2x3xf32>`
fn print_expansion(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let &[source] = ir.operands(op) else { return None };

    printer.text(format!(" {} {}", printer.value_name(source), ir.attr(op, ExpandShape::REASSOCIATION)?));
    printer.attr_dict(op, &[ExpandShape::REASSOCIATION, ExpandShape::STATIC_OUTPUT_SHAPE]);
    printer.text(format_args!(" : {} into {}", ir.ty(source), ir.result_type(op)));
    Some(())
}
