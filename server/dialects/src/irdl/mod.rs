//! The dialect that defines dialects.

use crate::prelude::*;
use crate::support::directives::{Arguments, names};
use asm::Parts;

pub fn register(registry: &mut Registry) {
    registry.syntax.directive("irdl.NamedValueList irdl.NamedValueListWithVariadicity", parse_list, print_list);
}

/// `(name: optional %constraint, …)`.
fn parse_list(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [values, keys, arities] = names(arguments);
    let entries = p.list("()", |p| {
        let key = Attr::string(p.keyword()?);
        p.expect(":")?;
        let arity = p.eat_any(&["single", "optional", "variadic"]).unwrap_or("single");
        parts.add_operands(values, &[p.operand()?]).map(|()| (key, arity))
    })?;
    let (all_keys, all_arities): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    p.set_attr(keys, Attr::array(all_keys));
    if !arities.is_empty() {
        let text = format!("irdl<variadicity_array[{}]>", all_arities.join(", "));
        let params = Attrs::from_iter([("cases", Attr::array(all_arities.into_iter().map(Attr::string)))]);
        p.set_attr(
            arities,
            Attr::dialect(DialectItem { exact: false, ..DialectItem::exact("irdl.variadicity_array", text, params) }),
        );
    }
    Ok(())
}

fn print_list(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [values, keys, arities] = names(arguments);
    let arities = match p.ir.attr(op, arities) {
        Some(arities) => arities.as_dialect()?.params.get("cases")?.as_array()?,
        None => &[],
    };
    let entries = p.ir.attr(op, keys)?.as_array()?.iter().zip(p.ir.group(op, values)).enumerate().map(
        |(index, (key, &value))| {
            let arity = arities.get(index).and_then(Attr::as_str).filter(|&arity| arity != "single");
            format!(
                "{}: {}{}",
                key.as_str().unwrap_or_default(),
                arity.map_or(String::new(), |arity| format!("{arity} ")),
                p.value_name(value)
            )
        },
    );
    p.text(format!("({})", join(entries, ", ")));
    Some(())
}
