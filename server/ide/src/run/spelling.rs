//! Spells what a run has computed, briefly enough to stand beside a name.

use crate::hover::constant;
use analysis::execution::{Datum, Element, Run, UNSET};
use analysis::fold::Coordinates;
use ir::{Attr, Type, join};

/// How many elements stand beside a name.
const SHOWN_ELEMENTS: usize = 8;

/// Plain text for a hint. A struct, an array or a tuple lists its members.
pub fn brief_constant(constant: &Attr) -> String {
    match constant.as_array() {
        Some(members) => {
            let more = if members.len() > SHOWN_ELEMENTS { ", …" } else { "" };
            format!("({}{more})", join(members.iter().take(SHOWN_ELEMENTS).map(brief_constant), ", "))
        }
        None => constant::brief(constant),
    }
}

/// A buffer shows what it last held.
pub fn brief(datum: &Datum, ty: Type) -> String {
    let element = |position: &[i64]| match datum {
        Datum::Buffer(buffer) => buffer.last_written(position),
        _ => datum.element(position),
    };
    let number = |element: Run<Element>| match element {
        Ok(Some(scalar)) => brief_constant(&Attr::constant(ty.element(), scalar)),
        _ => UNSET.into(),
    };

    match (datum, datum.dims()) {
        (Datum::Constant(constant), Ok([])) => {
            constant.as_uniform().map_or_else(|| brief_constant(constant), |only| number(Ok(Some(only))))
        }
        (Datum::Constant(constant), _) => brief_constant(constant),
        (_, Ok(dims)) => {
            let mut shown: Vec<String> =
                Coordinates::new(dims).take(SHOWN_ELEMENTS + 1).map(|at| number(element(&at))).collect();
            if let Some(beyond) = shown.get_mut(SHOWN_ELEMENTS) {
                *beyond = "…".into();
            }
            format!("[{}]", shown.join(", "))
        }
        (_, Err(_)) => "poison".into(),
    }
}
