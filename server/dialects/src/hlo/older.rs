//! HLO's older attributes: enums as strings, structs as dictionaries, and StableHLO's lists as `dense<…>`.
//!
//! They stay in the IR as they are written, so that a rewrite prints them back, and all rules read both forms.

use super::{MHLO, STABLEHLO, records};
use crate::Registry;
use crate::support::rewriting::ensure;
use asm::{Month, OlderForm, Parser};
use ir::{Attr, Attrs, Op, Type};
use ods::{AttrDef, Defined};
use ops::{mhlo, stablehlo};
use transforms::Rewriter;

/// When MHLO's enums and structs became attributes of its own.
const MHLO_ITEMS: Month = 2206;
const DENSE_ARRAYS: Month = 2401;

/// Each attribute's name, and the mnemonic of what it holds today.
const ITEMS: &[(&str, &str)] = &[
    (mhlo::Compare::COMPARISON_DIRECTION, "comparison_direction"),
    (mhlo::Compare::COMPARE_TYPE, "comparison_type"),
    (mhlo::Fft::FFT_TYPE, "fft_type"),
    (mhlo::TriangularSolve::TRANSPOSE_A, "transpose"),
    (mhlo::AllReduce::CHANNEL_HANDLE, "channel_handle"),
    (mhlo::DotGeneral::DOT_DIMENSION_NUMBERS, "dot"),
    (mhlo::Scatter::SCATTER_DIMENSION_NUMBERS, "scatter"),
    (mhlo::Gather::DIMENSION_NUMBERS, "gather"),
    (mhlo::Dot::PRECISION_CONFIG, "precision"),
];

const WITH_ITEMS: &[&str] = &[
    mhlo::Compare::NAME,
    mhlo::Fft::NAME,
    mhlo::TriangularSolve::NAME,
    mhlo::Dot::NAME,
    mhlo::DotGeneral::NAME,
    mhlo::Convolution::NAME,
    mhlo::Gather::NAME,
    mhlo::DynamicGather::NAME,
    mhlo::Scatter::NAME,
    mhlo::AllReduce::NAME,
    mhlo::AllGather::NAME,
];

const WITH_LISTS: &[&str] = &[
    stablehlo::Broadcast::NAME,
    stablehlo::BroadcastInDim::NAME,
    stablehlo::DynamicBroadcastInDim::NAME,
    stablehlo::DynamicSlice::NAME,
    stablehlo::Slice::NAME,
    stablehlo::Pad::NAME,
    stablehlo::Reverse::NAME,
    stablehlo::Transpose::NAME,
    stablehlo::Reduce::NAME,
    stablehlo::ReduceWindow::NAME,
    stablehlo::SelectAndScatter::NAME,
    stablehlo::Map::NAME,
    stablehlo::Gather::NAME,
    stablehlo::Convolution::NAME,
    stablehlo::Fft::NAME,
];

pub fn register(registry: &mut Registry) {
    let changes = [
        (WITH_ITEMS, MHLO_ITEMS, "its enums and dimension numbers are now `#mhlo` attributes"),
        (WITH_LISTS, DENSE_ARRAYS, "its lists are now `array<…>`"),
    ];

    for (names, until, change) in changes {
        for &name in names {
            let form = OlderForm { name, today: name, until, change, ..OlderForm::default() };
            registry.syntax.older.add(OlderForm { applies: Some(has_older_attr), ..form });
        }
    }
}

/// Gives each attribute of the op today's form.
pub fn upgrade_attrs(rewriter: &mut Rewriter, op: Op) {
    let Some(definition) = rewriter.def(op) else { return };
    let op_name = rewriter.name(op);

    for attr in &definition.attrs {
        if let Some(value) = rewriter.attr(op, &attr.name).and_then(|value| upgraded(op_name, attr, value)) {
            rewriter.set_attr(op, &attr.name, value);
        }
    }
}

fn has_older_attr(parser: &mut Parser) -> bool {
    let Some(definition) = parser.op_def() else { return false };
    let op_name = parser.op_name();
    let attrs = parser.attrs();

    let is_older = |attr: &AttrDef| attrs.get(&attr.name).is_some_and(|value| upgraded(op_name, attr, value).is_some());
    definition.attrs.iter().any(is_older)
}

/// Today's form of the attribute, if it has an older one.
fn upgraded(op_name: &str, attr: &AttrDef, value: &Attr) -> Option<Attr> {
    match op_name.split_once('.')? {
        (STABLEHLO, _) => upgraded_list(attr, value),
        (MHLO, _) => upgraded_item(op_name, attr, value),
        _ => None,
    }
}

/// `dense<[1, 0]> : tensor<2xi64>` → `array<i64: 1, 0>`
fn upgraded_list(attr: &AttrDef, value: &Attr) -> Option<Attr> {
    let ty = value.as_dense()?.ty();
    ensure(ty.rank() == Some(1) && attr.name != stablehlo::AllReduce::REPLICA_GROUPS)?;

    let numbers = value.to_ints()?;
    let array = if ty.element() == Type::i1() {
        let flags: Vec<bool> = numbers.iter().map(|&flag| flag != 0).collect();
        Attr::bool_array(&flags)
    } else {
        Attr::i64_array(&numbers)
    };

    ensure(!attr.constraint.rejects_attr(&array))?;
    Some(array)
}

/// `"LT"` → `#mhlo<comparison_direction LT>`, and a dictionary → a struct
fn upgraded_item(op_name: &str, attr: &AttrDef, value: &Attr) -> Option<Attr> {
    let (_, mnemonic) = ITEMS.iter().find(|(name, _)| *name == attr.name)?;
    let item = format!("{MHLO}.{mnemonic}");
    let as_enum = |case: &Attr| ods::built_in().enum_attr(&item, case.as_str()?);

    if let Some(cases) = value.as_array().filter(|cases| !cases.is_empty()) {
        let cases: Vec<Attr> = cases.iter().map(as_enum).collect::<Option<_>>()?;
        return Some(Attr::array(cases));
    }

    let Some(dictionary) = value.as_dictionary() else { return as_enum(value) };
    let fields: Attrs = dictionary.iter().map(|(name, field)| Some((name, plain(field)?))).collect::<Option<_>>()?;

    // Its dimension numbers have the same name as those of a gather.
    if op_name == mhlo::Convolution::NAME {
        return Some(Attr::dialect(records::convolution(MHLO, fields)));
    }
    records::record(&item, fields)
}

/// A number, or a list of them in brackets.
fn plain(field: &Attr) -> Option<Attr> {
    if field.as_int().is_some() { Some(field.clone()) } else { Some(Attr::int_list(&field.to_ints()?)) }
}
