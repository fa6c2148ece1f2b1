//! Constants, composites and images.

use super::types::member;
use crate::Registry;
use crate::support::directives::{Arguments, names, read_case};
use asm::{Error, Parser, Parts, Printer, Result};
use ir::{Attr, Op};
use ods::Defined;
use ops::TypedOp;
use ops::spirv::{
    CompositeExtract, CompositeInsert, Constant, GLFClamp, GLFma, GLSClamp, GLUClamp, IAddCarry, ISubBorrow, Image,
    SMulExtended, UMulExtended,
};

/// These give a struct of two values of their operands' type.
const EXTENDED: [&str; 4] = [IAddCarry::NAME, ISubBorrow::NAME, SMulExtended::NAME, UMulExtended::NAME];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.format(Constant::NAME, "custom<Constant>($value)");
    syntax.directive("spirv.Constant", parse_constant, print_constant);

    syntax.format(CompositeExtract::NAME, "$composite `` $indices `:` type($composite)");
    syntax.infer(CompositeExtract::NAME, infer_component);
    syntax.format(
        CompositeInsert::NAME,
        "$object `,` $composite `` $indices `:` type($object)
         `into` custom<SameTypes>(type($composite), type($result))",
    );

    syntax.format(
        [GLFClamp::NAME, GLSClamp::NAME, GLUClamp::NAME, GLFma::NAME],
        "$x `,` $y `,` $z attr-dict `:` custom<SameTypes>(type($x), type($y), type($z), type($result))",
    );
    syntax.format(EXTENDED, "attr-dict operands `:` type($result)");
    syntax.infer(EXTENDED, infer_extended_operands);

    syntax.infer(Image::NAME, infer_image);
    syntax.directive("spirv.ImageOperands", parse_image_operands, print_image_operands);
}

fn infer_component(parser: &mut Parser, parts: &mut Parts) -> Result<()> {
    let indices = parser.attrs().get(CompositeExtract::INDICES).and_then(Attr::to_ints).ok_or(Error::Unsupported)?;
    let composite = parts.ty(CompositeExtract::COMPOSITE)?;

    let component = indices.into_iter().try_fold(composite, member).ok_or(Error::Unsupported)?;
    parts.set_type(CompositeExtract::COMPONENT, component)
}

fn infer_extended_operands(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let ty = member(parts.ty(IAddCarry::RESULT)?, 0).ok_or(Error::Unsupported)?;
    parts.set_type(IAddCarry::OPERAND1, ty)?;
    parts.set_type(IAddCarry::OPERAND2, ty)
}

fn infer_image(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let image = member(parts.ty(Image::SAMPLED_IMAGE)?, 0).ok_or(Error::Unsupported)?;
    parts.set_type(Image::RESULT, image)
}

/// The type follows if the value has none, or is a tensor that stands for an array.
fn parse_constant(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let value = parser.attr()?;
    let ty = match value.ty() {
        Some(ty) if !ty.is_tensor() => ty,
        _ => parser.colon_type()?,
    };

    parser.set_attr(Constant::VALUE, value);
    parts.set_type(Constant::CONSTANT, ty)
}

fn print_constant(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let constant = Constant::cast(ir, op)?;
    let value = constant.value(ir)?;
    let ty = constant.constant_type(ir);

    printer.text(if value.ty() == Some(ty) { value.to_string() } else { format!("{value} : {ty}") });
    Some(())
}

/// `["Bias"]`, or nothing.
fn parse_image_operands(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    if !parser.at("[") {
        return Ok(());
    }

    let [name] = names(arguments);
    parser.within("[]", |parser| read_case(parser, name))
}

fn print_image_operands(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [name] = names(arguments);
    if let Some(flags) = printer.ir.enum_keywords(op, name) {
        printer.text(format_args!("[\"{flags}\"]"));
    }
    Some(())
}
