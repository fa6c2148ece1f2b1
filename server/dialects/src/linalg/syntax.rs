//! The hand-written syntax of structured ops.

mod body;
mod named;
mod primitive;

use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    registry.syntax.op("linalg.generic", parse_generic, print_generic);
    registry.syntax.op("linalg.yield", parse_yield, print_yield);
    named::register(registry);
    primitive::register(registry);
}

/// An optional `keyword(%a, %b : A, B)`. Gives the types.
fn parse_group(p: &mut Parser, keyword: &str) -> Result<Vec<Type>> {
    let (operands, types) = if p.eat(keyword) { p.within("()", Parser::typed_operands)? } else { Default::default() };
    p.resolve_each(&operands, &types).map(|()| types)
}

/// `<{properties}> {attrs} ins(…) outs(…)`. Gives the types of the inputs and of the inits.
fn parse_operands(p: &mut Parser) -> Result<(Vec<Type>, Vec<Type>)> {
    if p.at("<") {
        for (name, value) in p.within("<>", Parser::dictionary)?.iter() {
            p.set_attr(&name, value.clone());
        }
    }
    p.attr_dict()?;
    let (inputs, inits) = (parse_group(p, "ins")?, parse_group(p, "outs")?);
    if p.op_def().is_some_and(|def| def.is_property(ods::OPERAND_SEGMENTS)) {
        p.set_operand_segments(&[inputs.len(), inits.len()]);
    }
    Ok((inputs, inits))
}

fn print_operands(p: &mut Printer, op: Op) -> Option<()> {
    for (keyword, range) in ["ins", "outs"].into_iter().zip(p.ir.operand_ranges(op)?) {
        if !range.is_empty() {
            p.text(format_args!(" {keyword}("));
            p.typed_values(&p.ir.operands(op)[range]);
            p.text(")");
        }
    }
    Some(())
}

fn parse_generic(p: &mut Parser) -> Result<()> {
    let start = p.offset();
    let attr = p.attr()?;
    let entries = attr.as_dictionary().ok_or_else(|| p.error_from(start, Code::Syntax, "expected a dictionary"))?;
    *p.attrs() = entries.clone();
    let iterator = |kind: &Attr| {
        kind.as_str().map_or(Some(kind.clone()), |kind| ods::built_in().enum_attr("linalg.iterator_type", kind))
    };
    let kinds = entries.get("iterator_types").and_then(|kinds| kinds.as_array()?.iter().map(iterator).collect());
    let complaint = "`iterator_types` must be a list of \"parallel\" and \"reduction\"";
    let kinds: Vec<Attr> = Option::ok_or_else(kinds, || p.error_from(start, Code::InvalidAttribute, complaint))?;
    p.set_attr("iterator_types", Attr::array(kinds));
    parse_operands(p)?;
    if p.eat("attrs") {
        p.expect("=")?;
        p.attr_dict()?;
    }
    p.region(&[])?;
    p.optional_arrow_types().map(|types| p.add_results(&types))
}

fn print_generic(p: &mut Printer, op: Op) -> Option<()> {
    const LEADING: [&str; 4] = ["doc", "indexing_maps", "iterator_types", "library_call"];
    let ir = p.ir;
    let mut leading: Attrs = LEADING.iter().filter_map(|&name| Some((name, ir.attr(op, name)?.clone()))).collect();
    let kinds = ir.attr(op, "iterator_types")?.as_array()?.iter().map(|kind| kind.as_enum().map(Attr::string));
    leading.set("iterator_types", Attr::array(kinds.collect::<Option<Vec<_>>>()?));
    p.text(format_args!(" {leading}"));
    print_operands(p, op)?;
    p.prefixed_attr_dict(" attrs =", op, &LEADING);
    p.text(" ");
    p.region(*ir.regions(op).first()?, true, None);
    p.optional_arrow_types(&ir.result_types(op));
    Some(())
}

fn parse_yield(p: &mut Parser) -> Result<()> {
    let operands = p.operands()?;
    p.attr_dict()?;
    let types = if operands.is_empty() { Vec::new() } else { p.expect(":").and_then(|()| p.types())? };
    p.resolve_each(&operands, &types)
}

fn print_yield(p: &mut Printer, op: Op) -> Option<()> {
    let operands = p.ir.operands(op);
    if !operands.is_empty() {
        p.text(format!(" {}", p.value_list(operands)));
    }
    p.attr_dict(op, &[]);
    if !operands.is_empty() {
        p.text(format!(" : {}", p.type_list(operands)));
    }
    Some(())
}

/// Whether leaving the op's body out of the text loses no attribute.
fn can_imply_body(ir: &Ir, op: Op) -> bool {
    !ir.children(op).any(|inner| asm::has_discardable_attrs(ir, inner))
}
