//! The attributes that hold dimension numbers. In MHLO they may also be dictionaries.

use crate::prelude::*;

/// The fields of a struct attribute. One that is left out is empty or 0.
#[derive(Clone, Copy)]
pub struct Record<'a>(pub &'a Attrs);

impl<'a> Record<'a> {
    pub fn of(ir: &'a Ir, op: Op, name: &str) -> Option<Record<'a>> {
        let attr = ir.attr(op, name)?;
        attr.as_dictionary().or_else(|| Some(&attr.as_dialect()?.params)).map(Record)
    }

    pub fn list(self, field: &str) -> Vec<i64> {
        self.0.get(field).and_then(Attr::to_ints).unwrap_or_default()
    }

    pub fn number(self, field: &str) -> i64 {
        self.0.get(field).and_then(Attr::as_i64).unwrap_or(0)
    }

    /// The dims of a convolution's `input`, `kernel` or `output`: the two with a letter, then the spatial ones.
    pub fn layout(self, side: &Side) -> Vec<i64> {
        side.lettered.iter().map(|(_, field)| self.number(field)).chain(self.list(side.spatial)).collect()
    }
}

/// The fields that describe one of a convolution's three tensors.
pub struct Side {
    pub lettered: [(&'static str, &'static str); 2],
    pub spatial: &'static str,
}

pub const SIDES: [Side; 3] = [
    Side {
        lettered: [("b", "input_batch_dimension"), ("f", "input_feature_dimension")],
        spatial: "input_spatial_dimensions",
    },
    Side {
        lettered: [("o", "kernel_output_feature_dimension"), ("i", "kernel_input_feature_dimension")],
        spatial: "kernel_spatial_dimensions",
    },
    Side {
        lettered: [("b", "output_batch_dimension"), ("f", "output_feature_dimension")],
        spatial: "output_spatial_dimensions",
    },
];

fn field_text(fields: &Attrs, name: &str) -> Option<String> {
    let value = fields.get(name)?;
    Some(match value.as_array() {
        Some([]) => return None,
        Some(items) => format!("{name} = [{}]", join(items.iter().map(Attr::untyped), ", ")),
        None => format!("{name} = {}", value.untyped()),
    })
}

/// The struct attribute `name`, with its fields in the order of its definition.
pub fn record(name: &str, fields: Attrs) -> Option<Attr> {
    let params = &ods::built_in().item('#', name)?.params;
    fields.iter().all(|(field, _)| params.iter().any(|param| field == param.name.as_str())).then_some(())?;
    let body = join(params.iter().filter_map(|param| field_text(&fields, &param.name)), ", ");
    Some(Attr::dialect(DialectItem { exact: false, ..DialectItem::bracketed(name, body, fields) }))
}

/// `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`. `None` unless each side names each of its dims once.
pub fn convolution_letters(numbers: Record) -> Option<String> {
    let side = |side: &Side| {
        let layout = numbers.layout(side);
        let role = |dim: i64| {
            let index = layout.iter().position(|&named| named == dim)?;
            Some(side.lettered.get(index).map_or_else(|| (index - 2).to_string(), |(letter, _)| (*letter).to_owned()))
        };
        Some((0..layout.len() as i64).map(role).collect::<Option<Vec<_>>>()?.join(", "))
    };
    Some(format!("[{}]x[{}]->[{}]", side(&SIDES[0])?, side(&SIDES[1])?, side(&SIDES[2])?))
}

pub fn convolution(dialect: &str, fields: Attrs) -> DialectItem {
    let body = convolution_letters(Record(&fields)).unwrap_or_else(|| {
        format!("raw {}", join(fields.iter().filter_map(|(name, _)| field_text(&fields, &name)), ", "))
    });
    DialectItem::bracketed(&format!("{dialect}.conv"), body, fields)
}

/// The case of an enum attribute, which older MHLO has as a string.
pub fn case<'a>(ir: &'a Ir, op: Op, name: &str) -> Option<&'a str> {
    ir.attr(op, name).and_then(|attr| attr.as_enum().or(attr.as_str()))
}
