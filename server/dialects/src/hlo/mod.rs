//! StableHLO, MHLO and CHLO.

crate::registered! { older }

/// A struct attribute of the op's dialect, with its fields in the order of its definition.
pub(crate) fn record(name: &str, fields: ir::Attrs) -> Option<ir::Attr> {
    let text = |param: &ods::ParamDef| {
        let value = fields.get(&param.name)?;
        Some(match value.as_array() {
            Some([]) => return None,
            Some(items) => format!("{} = [{}]", param.name, ir::join(items.iter().map(ir::Attr::untyped), ", ")),
            None => format!("{} = {}", param.name, value.untyped()),
        })
    };
    let body = ir::join(ods::item('#', name)?.params.iter().filter_map(text), ", ");
    Some(ir::Attr::dialect(ir::DialectItem { exact: false, ..ir::DialectItem::bracketed(name, body, fields) }))
}
