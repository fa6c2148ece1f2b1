//! Constants, composites and memory.

use super::types::{POINTER, member, pointee, pointer_item, storage_class};
use crate::Registry;
use crate::support::directives::{Arguments, names, read_case};
use asm::{Error, Parser, Parts, Printer, Result};
use ir::{Attr, Op, Type};
use ods::Defined;
use ops::TypedOp;
use ops::spirv::{
    CompositeExtract, CompositeInsert, Constant, GLFClamp, GLFma, GLSClamp, GLUClamp, IAddCarry, ISubBorrow, Image,
    Load, SMulExtended, Store, UMulExtended, Variable,
};

/// Holds the class that a load or store names until the type that it points to has been read.
const PENDING_CLASS: &str = "<storage class>";

/// These give a struct of two values of their operands' type.
const EXTENDED: [&str; 4] = [IAddCarry::NAME, ISubBorrow::NAME, SMulExtended::NAME, UMulExtended::NAME];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.format(Constant::NAME, "custom<Constant>($value)");
    syntax.directive("spirv.Constant", parse_constant, print_constant);

    syntax.format(Variable::NAME, "(`init` `(` $initializer^ `)`)? custom<Variable>($storage_class)");
    syntax.directive("spirv.Variable", parse_variable, print_variable);

    syntax.format(Load::NAME, "custom<Access>($memory_access, $alignment) attr-dict `:` type($value)");
    syntax.format(Store::NAME, "custom<Access>($memory_access, $alignment) `:` type($value) attr-dict");
    syntax.without_dictionary(Store::NAME);
    syntax.directive("spirv.Access", parse_access, print_access);
    syntax.infer([Load::NAME, Store::NAME], infer_pointer);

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

fn infer_pointer(parser: &mut Parser, parts: &mut Parts) -> Result<()> {
    let class = parser.attrs().remove(PENDING_CLASS).ok_or(Error::Unsupported)?;
    let pointer = pointer_item(parts.ty(Load::VALUE)?, class.as_str().unwrap_or_default());
    parts.set_type(Load::PTR, pointer.into_type())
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

/// `{attrs} : pointer type`, from which the class and the type of the initializer follow.
fn parse_variable(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    if parser.at("bind") || parser.at("built_in") {
        return Err(Error::Unsupported);
    }

    parser.attr_dict()?;
    parser.expect(":")?;
    let pointer = parser.type_where("a `!spirv.ptr`", |ty| ty.is(POINTER))?;

    let class = storage_class(pointer).and_then(|class| ods::built_in().enum_attr("spirv.storage_class", class));
    parser.set_attr(Variable::STORAGE_CLASS, class.ok_or(Error::Unsupported)?);
    parts.set_type(Variable::INITIALIZER, pointee(pointer).ok_or(Error::Unsupported)?)?;
    parts.set_type(Variable::POINTER, pointer)
}

fn print_variable(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let pointer = Variable::cast(printer.ir, op)?.pointer_type(printer.ir);

    printer.attr_dict(op, &[Variable::STORAGE_CLASS]);
    printer.text(format_args!(": {pointer}"));
    Some(())
}

/// `"Class" %pointer, %value ["Aligned", 4]`.
fn parse_access(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let class = parser.string()?;
    parser.set_attr(PENDING_CLASS, Attr::string(&class));

    parts.add_operands(Load::PTR, &[parser.operand()?])?;
    if parser.op_name() == Store::NAME {
        parser.expect(",")?;
        parts.add_operands(Store::VALUE, &[parser.operand()?])?;
    }

    if parser.eat("[") {
        read_case(parser, Load::MEMORY_ACCESS)?;
        if parser.eat(",") {
            let alignment = parser.attr_of(Some(Type::i32()))?;
            parser.set_attr(Load::ALIGNMENT, alignment);
        }
        parser.expect("]")?;
    }
    Ok(())
}

fn print_access(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let class = storage_class(ir.named_type(op, Load::PTR)?)?;
    printer.text(format!("\"{class}\" {}", printer.value_list(ir.operands(op))));

    if let Some(access) = ir.enum_keywords(op, Load::MEMORY_ACCESS) {
        let alignment = ir.int_attr(op, Load::ALIGNMENT).map_or(String::new(), |bytes| format!(", {bytes}"));
        printer.text(format_args!(" [\"{access}\"{alignment}]"));
    }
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
