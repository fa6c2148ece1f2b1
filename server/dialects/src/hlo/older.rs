//! HLO's older attributes: enums as strings, structs as dictionaries, and StableHLO's lists as `dense<…>`.
//!
//! They stay in the IR as they are written, so that a rewrite prints them back, and all rules read both forms.

use super::records;
use crate::prelude::*;
use asm::OlderForm;
use ods::AttrDef;
use transforms::Rewriter;

/// Each attribute's name, and the mnemonic of what it holds today.
const ITEMS: &[(&str, &str)] = &[
    ("comparison_direction", "comparison_direction"),
    ("compare_type", "comparison_type"),
    ("fft_type", "fft_type"),
    ("transpose_a", "transpose"),
    ("channel_handle", "channel_handle"),
    ("dot_dimension_numbers", "dot"),
    ("scatter_dimension_numbers", "scatter"),
    ("dimension_numbers", "gather"),
    ("precision_config", "precision"),
];

const WITH_ITEMS: &str =
    "compare fft triangular_solve dot dot_general convolution gather dynamic_gather scatter all_reduce all_gather";
const WITH_LISTS: &str =
    "broadcast broadcast_in_dim dynamic_broadcast_in_dim dynamic_slice slice pad reverse transpose reduce
    reduce_window select_and_scatter map gather convolution fft";

pub fn register(registry: &mut Registry) {
    let changes = [
        ("mhlo", WITH_ITEMS, 2206, "its enums and dimension numbers are now `#mhlo` attributes"),
        ("stablehlo", WITH_LISTS, 2401, "its lists are now `array<…>`"),
    ];
    for (dialect, mnemonics, until, change) in changes {
        for mnemonic in mnemonics.split_whitespace() {
            let name = Name::new(&format!("{dialect}.{mnemonic}")).as_str();
            let form = OlderForm { name, today: name, until, change, applies: Some(is_older), ..OlderForm::default() };
            registry.syntax.older.add(form);
        }
    }
}

fn is_older(p: &mut Parser) -> bool {
    let (name, attrs) = (p.op_name(), p.op_def().map_or(&[][..], |def| &def.attrs));
    attrs.iter().any(|attr| p.attrs().get(&attr.name).is_some_and(|value| today(name, attr, value).is_some()))
}

/// Today's form of the attribute, if it has an older one.
fn today(op_name: &str, attr: &AttrDef, value: &Attr) -> Option<Attr> {
    let (dialect, mnemonic) = op_name.split_once('.')?;
    if dialect == "stablehlo" {
        let list = value.as_dense().filter(|list| list.ty().rank() == Some(1))?;
        let numbers = value.to_ints()?;
        let array = match list.ty().element() == Type::i1() {
            true => Attr::bool_array(&numbers.iter().map(|&flag| flag != 0).collect::<Vec<_>>()),
            false => Attr::i64_array(&numbers),
        };
        return Some(array).filter(|array| attr.name != "replica_groups" && !attr.constraint.rejects_attr(array));
    }
    let item = format!("{dialect}.{}", ITEMS.iter().find(|(name, _)| *name == attr.name)?.1);
    if let Some(cases) = value.as_array().filter(|cases| !cases.is_empty()) {
        return cases
            .iter()
            .map(|case| ods::built_in().enum_attr(&item, case.as_str()?))
            .collect::<Option<Vec<_>>>()
            .map(Attr::array);
    }
    let Some(fields) = value.as_dictionary() else { return ods::built_in().enum_attr(&item, value.as_str()?) };
    let plain = |(name, field): (Name, &Attr)| match field.as_int() {
        Some(_) => Some((name, field.clone())),
        None => Some((name, Attr::int_list(&field.to_ints()?))),
    };
    let fields = fields.iter().map(plain).collect::<Option<_>>()?;
    if mnemonic == "convolution" {
        Some(Attr::dialect(records::convolution(dialect, fields)))
    } else {
        records::record(&item, fields)
    }
}

pub fn upgrade_attrs(r: &mut Rewriter, op: Op) {
    let Some(def) = r.def(op).filter(|_| matches!(r.kind(op).dialect(), "mhlo" | "stablehlo")) else { return };
    for attr in &def.attrs {
        if let Some(value) = r.attr(op, &attr.name).and_then(|value| today(r.name(op), attr, value)) {
            r.set_attr(op, &attr.name, value);
        }
    }
}
