//! Variables, and the ops that access memory. Their text names a pointer's storage class in the place of its type.

use super::types::{POINTER, pointee, pointer_item, storage_class};
use crate::Registry;
use crate::support::directives::{Arguments, read_case};
use asm::{Error, Operand, Parser, Parts, Printer, Result};
use ir::{Op, Type, Value};
use ods::Defined;
use ops::TypedOp;
use ops::spirv::{CopyMemory, GlobalVariable, INTELSubgroupBlockWrite, Load, Store, Variable};

/// The attributes that say how memory is accessed, and with what alignment.
type AccessAttrs = [&'static str; 2];

const ACCESS: AccessAttrs = [Load::MEMORY_ACCESS, Load::ALIGNMENT];
const SOURCE_ACCESS: AccessAttrs = [CopyMemory::SOURCE_MEMORY_ACCESS, CopyMemory::SOURCE_ALIGNMENT];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.format(Variable::NAME, "(`init` `(` $initializer^ `)`)? custom<Variable>($storage_class)");
    syntax.directive("spirv.Variable", parse_variable, print_variable);

    syntax.op(Load::NAME, parse_load, print_load);
    syntax.op([Store::NAME, INTELSubgroupBlockWrite::NAME], parse_store, print_store);
    syntax.op(CopyMemory::NAME, parse_copy, print_copy);
    syntax.without_dictionary([Store::NAME, INTELSubgroupBlockWrite::NAME, CopyMemory::NAME]);
}

/// `{attrs} : pointer type`, from which the class and the type of the initializer follow.
fn parse_variable(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    parse_decoration(parser)?;
    parser.attr_dict()?;
    parser.expect(":")?;
    let pointer = parser.type_where("a `!spirv.ptr`", |ty| ty.is(POINTER))?;

    let class = storage_class(pointer).and_then(|class| ods::built_in().enum_attr("spirv.storage_class", class));
    parser.set_attr(Variable::STORAGE_CLASS, class.ok_or(Error::Unsupported)?);
    parts.set_type(Variable::INITIALIZER, pointee(pointer).ok_or(Error::Unsupported)?)?;
    parts.set_type(Variable::POINTER, pointer)
}

/// An optional `bind(set, binding)` or `built_in("name")`.
fn parse_decoration(parser: &mut Parser) -> Result<()> {
    if parser.eat("built_in") {
        let name = parser.within("()", Parser::attr)?;
        parser.set_attr(GlobalVariable::BUILT_IN, name);
    } else if parser.eat("bind") {
        for (opener, name) in [("(", GlobalVariable::DESCRIPTOR_SET), (",", GlobalVariable::BINDING)] {
            parser.expect(opener)?;
            let number = parser.attr_of(Some(Type::i32()))?;
            parser.set_attr(name, number);
        }
        parser.expect(")")?;
    }
    Ok(())
}

fn print_variable(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let pointer = Variable::cast(printer.ir, op)?.pointer_type(printer.ir);

    printer.attr_dict(op, &[Variable::STORAGE_CLASS]);
    printer.text(format_args!(": {pointer}"));
    Some(())
}

/// `"Class" %pointer`, before the type that it points to is known.
struct ParsedPointer {
    class: String,
    operand: Operand,
}

impl ParsedPointer {
    fn parse(parser: &mut Parser) -> Result<ParsedPointer> {
        let class = parser.string()?;
        let operand = parser.operand()?;
        Ok(ParsedPointer { class, operand })
    }

    fn resolve(&self, parser: &mut Parser, pointee: Type) {
        parser.resolve(self.operand, pointer_item(pointee, &self.class).into_type());
    }
}

fn print_pointer(printer: &mut Printer, pointer: Value) -> Option<()> {
    let class = storage_class(printer.ir.ty(pointer))?;
    printer.text(format!(" \"{class}\" {}", printer.value_name(pointer)));
    Some(())
}

/// An optional `["Aligned", 4]`.
fn parse_access(parser: &mut Parser, [access, alignment]: AccessAttrs) -> Result<()> {
    if !parser.eat("[") {
        return Ok(());
    }

    read_case(parser, access)?;
    if parser.eat(",") {
        let bytes = parser.attr_of(Some(Type::i32()))?;
        parser.set_attr(alignment, bytes);
    }
    parser.expect("]")
}

fn print_access(printer: &mut Printer, op: Op, [access, alignment]: AccessAttrs) {
    if let Some(access) = printer.ir.enum_keywords(op, access) {
        let alignment = printer.ir.int_attr(op, alignment).map_or(String::new(), |bytes| format!(", {bytes}"));
        printer.text(format_args!(" [\"{access}\"{alignment}]"));
    }
}

/// `"Class" %pointer [access] {attrs} : type`.
fn parse_load(parser: &mut Parser) -> Result<()> {
    let pointer = ParsedPointer::parse(parser)?;
    parse_access(parser, ACCESS)?;
    parser.attr_dict()?;

    let ty = parser.colon_type()?;
    pointer.resolve(parser, ty);
    parser.add_results(&[ty]);
    Ok(())
}

fn print_load(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let load = Load::cast(ir, op)?;

    print_pointer(printer, load.ptr(ir))?;
    print_access(printer, op, ACCESS);
    printer.attr_dict(op, &ACCESS);
    printer.text(format_args!(" : {}", load.value_type(ir)));
    Some(())
}

/// `"Class" %pointer, %value [access] : type`.
fn parse_store(parser: &mut Parser) -> Result<()> {
    let pointer = ParsedPointer::parse(parser)?;
    parser.expect(",")?;
    let value = parser.operand()?;
    parse_access(parser, ACCESS)?;

    let ty = parser.colon_type()?;
    pointer.resolve(parser, ty);
    parser.resolve(value, ty);
    parser.attr_dict()
}

fn print_store(printer: &mut Printer, op: Op) -> Option<()> {
    let &[pointer, value] = printer.ir.operands(op) else { return None };

    print_pointer(printer, pointer)?;
    printer.text(format!(", {}", printer.value_name(value)));
    print_access(printer, op, ACCESS);
    printer.text(format_args!(" : {}", printer.ir.ty(value)));
    Some(())
}

/// `"Class" %target, "Class" %source [access], [access of the source] : type`.
fn parse_copy(parser: &mut Parser) -> Result<()> {
    let target = ParsedPointer::parse(parser)?;
    parser.expect(",")?;
    let source = ParsedPointer::parse(parser)?;

    parse_access(parser, ACCESS)?;
    if parser.eat(",") {
        parse_access(parser, SOURCE_ACCESS)?;
    }

    let ty = parser.colon_type()?;
    target.resolve(parser, ty);
    source.resolve(parser, ty);
    parser.attr_dict()
}

fn print_copy(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let copy = CopyMemory::cast(ir, op)?;

    print_pointer(printer, copy.target(ir))?;
    printer.text(",");
    print_pointer(printer, copy.source(ir))?;

    print_access(printer, op, ACCESS);
    if ir.attr(op, CopyMemory::SOURCE_MEMORY_ACCESS).is_some() {
        printer.text(",");
        print_access(printer, op, SOURCE_ACCESS);
    }
    printer.text(format_args!(" : {}", pointee(copy.target_type(ir))?));
    Some(())
}
