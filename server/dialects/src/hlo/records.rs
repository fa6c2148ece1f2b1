//! The attributes that hold dimension numbers. In MHLO they may also be dictionaries.

use crate::support::rewriting::ensure;
use ir::{Attr, Attrs, DialectItem, Op, join};
use ods::Ir;

/// The fields of a struct attribute. One that is left out is empty or 0.
#[derive(Clone, Copy)]
pub struct Record<'a>(pub &'a Attrs);

impl<'a> Record<'a> {
    pub fn new(attr: &'a Attr) -> Option<Record<'a>> {
        let fields = attr.as_dictionary().or_else(|| Some(&attr.as_dialect()?.params))?;
        Some(Record(fields))
    }

    pub fn of(ir: &'a Ir, op: Op, name: &str) -> Option<Record<'a>> {
        Record::new(ir.attr(op, name)?)
    }

    pub fn list(self, field: &str) -> Vec<i64> {
        self.0.get(field).and_then(Attr::to_ints).unwrap_or_default()
    }

    pub fn number(self, field: &str) -> i64 {
        self.0.get(field).and_then(Attr::as_i64).unwrap_or(0)
    }

    /// The dims that a product pairs, of its left and its right operand.
    pub fn paired_dims(self) -> [PairedDims; 2] {
        [0, 1].map(|operand| PairedDims {
            batching: self.list(BATCHING[operand]),
            contracting: self.list(CONTRACTING[operand]),
        })
    }

    /// The dims of a convolution's input, kernel and output: for each the two with a letter, then the spatial ones.
    pub fn layouts(self) -> [Vec<i64>; 3] {
        SIDES.each_ref().map(|side| {
            let lettered = side.lettered.iter().map(|(_, field)| self.number(field));
            lettered.chain(self.list(side.spatial)).collect()
        })
    }
}

/// The fields of a product's dimension numbers, for its left and its right operand.
pub const BATCHING: [&str; 2] = ["lhs_batching_dimensions", "rhs_batching_dimensions"];
pub const CONTRACTING: [&str; 2] = ["lhs_contracting_dimensions", "rhs_contracting_dimensions"];

/// The dims of one operand of a product that each have a partner in the other operand.
pub struct PairedDims {
    pub batching: Vec<i64>,
    pub contracting: Vec<i64>,
}

impl PairedDims {
    pub fn all(&self) -> Vec<i64> {
        [&self.batching[..], &self.contracting].concat()
    }
}

/// The fields of the dimension numbers of `gather` and `scatter`, which mirror each other.
pub struct IndexingFields {
    /// The dims of the result or the updates that run along a slice.
    pub window: &'static str,
    /// The operand's dims that a slice drops.
    pub dropped: &'static str,
    pub operand_batch: &'static str,
    pub index_batch: &'static str,
    /// The operand's dims that the indices address.
    pub addressed: &'static str,
}

pub const INDEX_VECTOR_DIM: &str = "index_vector_dim";

pub const GATHER: IndexingFields = IndexingFields {
    window: "offset_dims",
    dropped: "collapsed_slice_dims",
    operand_batch: "operand_batching_dims",
    index_batch: "start_indices_batching_dims",
    addressed: "start_index_map",
};

pub const SCATTER: IndexingFields = IndexingFields {
    window: "update_window_dims",
    dropped: "inserted_window_dims",
    operand_batch: "input_batching_dims",
    index_batch: "scatter_indices_batching_dims",
    addressed: "scatter_dims_to_operand_dims",
};

impl IndexingFields {
    /// The operand's dims that a slice does not have.
    pub fn lacking_dims(&self, numbers: Record) -> Vec<i64> {
        [numbers.list(self.dropped), numbers.list(self.operand_batch)].concat()
    }
}

/// The fields that describe one of a convolution's three tensors.
pub struct Side {
    /// Each letter, and the field that says which dim has it.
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

impl Side {
    /// `b, 0, 1, f`. `None` unless the layout names each dim once.
    fn letters(&self, layout: &[i64]) -> Option<String> {
        let mut roles = Vec::new();

        for dim in 0..layout.len() as i64 {
            let position = layout.iter().position(|&named| named == dim)?;
            roles.push(match self.lettered.get(position) {
                Some((letter, _)) => (*letter).to_owned(),
                None => (position - self.lettered.len()).to_string(),
            });
        }
        Some(roles.join(", "))
    }
}

/// `None` for a field that is absent or empty, and so is not printed.
fn field_text(fields: &Attrs, name: &str) -> Option<String> {
    let value = fields.get(name)?;

    match value.as_array() {
        Some([]) => None,
        Some(items) => Some(format!("{name} = [{}]", join(items.iter().map(Attr::untyped), ", "))),
        None => Some(format!("{name} = {}", value.untyped())),
    }
}

/// The struct attribute `name`, with its fields in the order of its definition.
pub fn record(name: &str, fields: Attrs) -> Option<Attr> {
    let params = &ods::built_in().item('#', name)?.params;
    ensure(fields.iter().all(|(field, _)| params.iter().any(|param| field == param.name.as_str())))?;

    let body = join(params.iter().filter_map(|param| field_text(&fields, &param.name)), ", ");
    Some(Attr::dialect(DialectItem { exact: false, ..DialectItem::bracketed(name, body, fields) }))
}

/// `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`. `None` unless each side names each of its dims once.
pub fn convolution_letters(numbers: Record) -> Option<String> {
    let layouts = numbers.layouts();
    let [input, kernel, output] = [0, 1, 2].map(|side| SIDES[side].letters(&layouts[side]));

    Some(format!("[{}]x[{}]->[{}]", input?, kernel?, output?))
}

/// The dimension numbers of a convolution, in letters if they can be written so.
pub fn convolution(dialect: &str, fields: Attrs) -> DialectItem {
    let body = convolution_letters(Record(&fields)).unwrap_or_else(|| {
        let entries = fields.iter().filter_map(|(name, _)| field_text(&fields, &name));
        format!("raw {}", join(entries, ", "))
    });

    DialectItem::bracketed(&format!("{dialect}.conv"), body, fields)
}

/// The case of an enum attribute, which older MHLO has as a string.
pub fn case<'a>(ir: &'a Ir, op: Op, name: &str) -> Option<&'a str> {
    let attr = ir.attr(op, name)?;
    attr.as_enum().or(attr.as_str())
}
