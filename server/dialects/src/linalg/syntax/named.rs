//! Named ops, such as `linalg.matmul ins(…) outs(…) -> T`.

use super::{body, can_imply_body, parse_operands, print_operands};
use crate::linalg::{named, structured};
use crate::prelude::*;

/// MLIR caches a named op's maps in this attribute, which shows in its generic form.
const CACHED_MAPS: &str = "linalg.memoized_indexing_maps";

pub fn register(registry: &mut Registry) {
    for name in structured::names().filter(|name| named::is_named(name)) {
        registry.syntax.op(name, parse, print);
    }
}

fn parse(p: &mut Parser) -> Result<()> {
    let name = p.op_name();
    let has_maps = p.op_def().is_some_and(|def| def.attr("indexing_maps").is_some());
    if name == "linalg.elementwise" {
        parse_assigned(p, "kind", "an `#linalg.elementwise_kind`", |kind| {
            kind.as_dialect().is_some_and(|item| item.name == "linalg.elementwise_kind")
        })?;
    }
    if has_maps && (p.at("indexing_maps") || name == "linalg.contract") {
        parse_assigned(p, "indexing_maps", "a list of affine maps", |maps| structured::listed_maps(maps).is_some())?;
    }
    let (inputs, inits) = parse_operands(p)?;
    p.attr_dict()?;
    p.optional_arrow_types().map(|types| p.add_results(&types))?;
    let (wanted, formula) = named::formula(name, p.attrs()).ok_or(asm::Error::Unsupported)?;
    if (inputs.len(), inits.len()) != (wanted, 1) {
        let (wanted, inputs, inits) = (counted(wanted, "input"), inputs.len(), inits.len());
        return Err(p.op_error(Code::Arity, format!("`{name}` takes {wanted} and 1 output, not {inputs} and {inits}")));
    }
    if has_maps
        && p.attrs().get("indexing_maps").is_none()
        && let Some(maps) = named::default_maps(name, p.attrs(), &inits)
    {
        p.set_attr("indexing_maps", Attr::array(maps.into_iter().map(Attr::map)));
    }
    body::build(p, &formula)
}

/// `name = attribute`.
fn parse_assigned(p: &mut Parser, name: &str, what: &str, fits: fn(&Attr) -> bool) -> Result<()> {
    p.expect(name)?;
    p.expect("=")?;
    let start = p.offset();
    match p.attr()? {
        value if fits(&value) => p.set_attr(name, value),
        _ => return Err(p.error_from(start, Code::InvalidAttribute, format!("`{name}` must be {what}"))),
    }
    Ok(())
}

fn print(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    let def = ir.def(op)?;
    if !can_imply_body(ir, op) {
        return None;
    }

    let mut elided = vec![CACHED_MAPS];
    if let Some(kind) = def.attr("kind").and(ir.attr(op, "kind")) {
        p.text(format_args!(" kind={kind}"));
        elided.push("kind");
    }
    if let Some(maps) = def.attr("indexing_maps").and(ir.attr(op, "indexing_maps")) {
        if structured::listed_maps(maps) != named::default_maps(ir.name(op), ir.attrs(op), &ir.operand_types(op)) {
            p.text(format_args!(" indexing_maps = {maps}"));
        }
        elided.push("indexing_maps");
    }
    p.attr_dict(op, &elided);
    print_operands(p, op)?;
    p.optional_arrow_types(&ir.result_types(op));
    Some(())
}
