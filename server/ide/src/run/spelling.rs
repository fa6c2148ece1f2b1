//! Spells what a run has computed: in full as an attribute, or briefly beside a name.

use crate::hover::constant;
use analysis::execution::{Datum, Element, Run};
use analysis::fold::Coordinates;
use ir::{Attr, Type, join};

/// How many elements stand beside a name.
const SHOWN_ELEMENTS: usize = 8;

/// Stands for an element that is poison or was never set.
const UNSET: &str = "?";

/// A buffer is spelt as the tensor that it holds.
pub fn as_attribute(datum: &Datum) -> Run<String> {
    Ok(match datum.known()? {
        Datum::Buffer(buffer) => as_attribute(&buffer.contents()?)?,
        Datum::Partial(partial) if partial.is_all_poison() => format!("dense<{UNSET}> : {}", partial.ty()),
        Datum::Partial(partial) => {
            let ty = partial.ty();
            let literal = |element: Element| element.map_or(UNSET.into(), |element| element.literal(ty.element()));

            let mut items: Vec<String> =
                (0..ty.element_count().unwrap_or(0)).map(|offset| literal(partial.get(offset as usize))).collect();
            for &size in datum.dims()?.iter().rev() {
                items = items.chunks(size as usize).map(|row| format!("[{}]", row.join(", "))).collect();
            }
            format!("dense<{}> : {ty}", items.concat())
        }
        Datum::Poison => "#ub.poison".into(),
        _ => datum.constant()?.to_string(),
    })
}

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
