//! Constants, composites and memory.

use crate::prelude::*;
use crate::support::directives::{Arguments, names, read_case};
use asm::{Error, Parts};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.item("!spirv.ptr", |p| p.within("<>", pointer));
    syntax.item("!spirv.array", |p| p.loose_item("spirv.array", elements));
    syntax.item("!spirv.rtarray", |p| p.loose_item("spirv.rtarray", elements));
    syntax.item("!spirv.matrix", |p| p.loose_item("spirv.matrix", elements));
    syntax.item("!spirv.coopmatrix", |p| p.loose_item("spirv.coopmatrix", elements));
    syntax.item("!spirv.struct", |p| p.loose_item("spirv.struct", members));
    syntax.item("!spirv.sampled_image", |p| p.loose_item("spirv.sampled_image", elements));
    syntax.infer("spirv.Image", |_, parts| {
        parts.set_type("result", member(parts.ty("sampled_image")?, 0).ok_or(Error::Unsupported)?)
    });
    syntax.format("spirv.Constant", "custom<Constant>($value)");
    syntax.format("spirv.Variable", "(`init` `(` $initializer^ `)`)? custom<Variable>($storage_class)");
    syntax.format("spirv.Load", "custom<Access>($memory_access, $alignment) attr-dict `:` type($value)");
    syntax.format("spirv.Store", "custom<Access>($memory_access, $alignment) `:` type($value) attr-dict");
    syntax.without_dictionary("spirv.Store");
    syntax.format("spirv.CompositeExtract", "$composite `` $indices `:` type($composite)");
    syntax.format("spirv.CompositeInsert", "$object `,` $composite `` $indices `:` type($object) `into` custom<SameTypes>(type($composite), type($result))");
    syntax.format(
        "spirv.GL.FClamp spirv.GL.SClamp spirv.GL.UClamp spirv.GL.Fma",
        "$x `,` $y `,` $z attr-dict `:` custom<SameTypes>(type($x), type($y), type($z), type($result))",
    );
    syntax.format(
        "spirv.IAddCarry spirv.ISubBorrow spirv.SMulExtended spirv.UMulExtended",
        "attr-dict operands `:` type($result)",
    );
    syntax.directive("spirv.Constant", parse_constant, print_constant);
    syntax.directive("spirv.Variable", parse_variable, print_variable);
    syntax.directive("spirv.Access", parse_access, print_access);
    syntax.directive("spirv.ImageOperands", parse_image_operands, print_image_operands);
    syntax.infer("spirv.Load spirv.Store", |p, parts| {
        let class = p.attrs().remove(STORAGE_CLASS).ok_or(Error::Unsupported)?;
        parts.set_type("ptr", pointer_item(parts.ty("value")?, class.as_str().unwrap_or_default()).into_type())
    });
    syntax.infer("spirv.CompositeExtract", |p, parts| {
        let indices = p.attrs().get("indices").and_then(Attr::to_ints).ok_or(Error::Unsupported)?;
        parts.set_type(
            "component",
            indices.into_iter().try_fold(parts.ty("composite")?, member).ok_or(Error::Unsupported)?,
        )
    });
    syntax.infer("spirv.IAddCarry spirv.ISubBorrow spirv.SMulExtended spirv.UMulExtended", |_, parts| {
        parts.set_type("operand1", member(parts.ty("result")?, 0).ok_or(Error::Unsupported)?)?;
        parts.set_type("operand2", parts.ty("operand1")?)
    });
}

/// Holds the class that a load or store names until the type that it points to has been read.
const STORAGE_CLASS: &str = "<storage class>";

fn pointer_item(pointee: Type, class: &str) -> DialectItem {
    let params = Attrs::from_iter([("pointee", Attr::of_type(pointee)), ("class", Attr::string(class))]);
    DialectItem::bracketed("spirv.ptr", format!("{pointee}, {class}"), params)
}

fn pointer(p: &mut Parser) -> Result<DialectItem> {
    let pointee = p.ty()?;
    p.expect(",")?;
    Ok(pointer_item(pointee, p.keyword()?))
}

fn elements(p: &mut Parser) -> Result<Attrs> {
    p.dims()?;
    Ok(Attrs::from_iter([("element", Attr::of_type(p.ty()?))]))
}

fn members(p: &mut Parser) -> Result<Attrs> {
    if !p.at("(") {
        p.keyword()?;
        p.expect(",")?;
    }
    let members = p.list("()", |p| {
        let member = p.ty()?;
        if p.eat("[") {
            while !matches!(p.bump().text, "]" | "") {}
        }
        Ok(Attr::of_type(member))
    })?;
    Ok(Attrs::from_iter([("members", Attr::array(members))]))
}

fn member(ty: Type, index: i64) -> Option<Type> {
    match ty.param("members") {
        Some(members) => members.as_array()?.get(index as usize)?.as_type(),
        None => ty.type_param("element").or(ty.is_vector().then(|| ty.element())),
    }
}

/// The type follows if the value has none, or is a tensor that stands for an array.
fn parse_constant(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let value = p.attr()?;
    parts.set_type("constant", value.ty().filter(|ty| !ty.is_tensor()).map_or_else(|| p.colon_type(), Ok)?)?;
    p.set_attr("value", value);
    Ok(())
}

fn print_constant(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let (value, ty) = (p.ir.attr(op, "value")?, p.ir.named_type(op, "constant")?);
    p.text(if value.ty() == Some(ty) { value.to_string() } else { format!("{value} : {ty}") });
    Some(())
}

fn parse_variable(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    if p.at("bind") || p.at("built_in") {
        return Err(Error::Unsupported);
    }
    p.attr_dict()?;
    p.expect(":")?;
    let ty = p.type_where("a `!spirv.ptr`", |ty| ty.is("spirv.ptr"))?;
    let class = ty.param("class").and_then(|class| ods::built_in().enum_attr("spirv.storage_class", class.as_str()?));
    p.set_attr("storage_class", class.ok_or(Error::Unsupported)?);
    parts.set_type("initializer", ty.type_param("pointee").ok_or(Error::Unsupported)?)?;
    parts.set_type("pointer", ty)
}

fn print_variable(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    p.attr_dict(op, &["storage_class"]);
    p.ir.named_type(op, "pointer").map(|ty| p.text(format_args!(": {ty}")))
}

/// `"Class" %pointer, %value ["Aligned", 4]`.
fn parse_access(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    p.string().map(|class| p.set_attr(STORAGE_CLASS, Attr::string(&class)))?;
    parts.add_operands("ptr", &[p.operand()?])?;
    if p.op_name() == "spirv.Store" {
        p.expect(",")?;
        parts.add_operands("value", &[p.operand()?])?;
    }
    if p.eat("[") {
        read_case(p, "memory_access")?;
        if p.eat(",") {
            p.attr_of(Some(Type::i32())).map(|alignment| p.set_attr("alignment", alignment))?;
        }
        p.expect("]")?;
    }
    Ok(())
}

fn print_access(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = p.ir;
    p.text(format!("{} {}", ir.named_type(op, "ptr")?.param("class")?, p.value_list(ir.operands(op))));
    if let Some(access) = ir.enum_keywords(op, "memory_access") {
        let alignment = ir.int_attr(op, "alignment").map_or(String::new(), |bytes| format!(", {bytes}"));
        p.text(format_args!(" [\"{access}\"{alignment}]"));
    }
    Some(())
}

fn parse_image_operands(p: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    if p.at("[") { p.within("[]", |p| read_case(p, arguments[0].name())) } else { Ok(()) }
}

fn print_image_operands(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [name] = names(arguments);
    p.ir.enum_keywords(op, name).into_iter().for_each(|flags| p.text(format_args!("[\"{flags}\"]")));
    Some(())
}
