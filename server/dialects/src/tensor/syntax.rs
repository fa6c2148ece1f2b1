//! The reshapes that have an older spelling, and the names that results are printed with.

use crate::prelude::*;
use crate::support::index_list;

const RESULT_NAMES: &[(&str, &str)] = &[
    ("tensor.collapse_shape", "collapsed"),
    ("tensor.expand_shape", "expanded"),
    ("tensor.extract", "extracted"),
    ("tensor.extract_slice", "extracted_slice"),
    ("tensor.generate", "generated"),
    ("tensor.insert", "inserted"),
    ("tensor.insert_slice", "inserted_slice"),
    ("tensor.pad", "padded"),
    ("linalg.pack", "pack"),
    ("linalg.unpack", "unpack"),
];

pub fn register(registry: &mut Registry) {
    registry.syntax.op("tensor.expand_shape memref.expand_shape", parse_expand, print_expand);
    for (name, _) in RESULT_NAMES {
        registry.syntax.result_name(name, |ir, op| {
            RESULT_NAMES.iter().find(|(name, _)| ir.is(op, name)).map(|(_, result)| (*result).to_owned())
        });
    }
}

/// Before 2024 there was no `output_shape`. It is then the result's shape, with no operands for its dynamic dims.
fn parse_expand(p: &mut Parser) -> Result<()> {
    let source = p.operand()?;
    p.attr_of(Some(Type::new(&TypeKind::None))).map(|groups| p.set_attr("reassociation", groups))?;
    let shape = if p.eat("output_shape") { Some(index_list::parse(p, "[]")?) } else { None };
    p.attr_dict()?;
    p.colon_type().map(|ty| p.resolve(source, ty))?;
    let result = p.expect("into").and_then(|()| p.ty())?;
    let (sizes, numbers) = shape.unwrap_or_else(|| (Vec::new(), Attr::i64_array(result.dims().unwrap_or_default())));
    p.resolve_all(&sizes, Type::index());
    p.set_attr("static_output_shape", numbers);
    p.add_results(&[result]);
    Ok(())
}

fn print_expand(p: &mut Printer, op: Op) -> Option<()> {
    let (ir, source) = (p.ir, p.ir.named(op, "src")?);
    p.text(format!(" {} {}", p.value_name(source), ir.attr(op, "reassociation")?));
    if let Some(shape) = index_list::mixed(ir, op, "static_output_shape", "output_shape") {
        p.text(" output_shape ");
        index_list::print(p, "[]", &shape);
    }
    p.attr_dict(op, &["reassociation", "static_output_shape"]);
    p.text(format_args!(" : {} into {}", ir.ty(source), ir.named_type(op, "result")?));
    Some(())
}
