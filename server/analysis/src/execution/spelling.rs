//! Spells what a value holds as an attribute.

use super::{Datum, Element, Partial, Run};

/// Stands for an element that is poison or was never set.
pub const UNSET: &str = "?";

impl Datum {
    /// A buffer is spelt as the tensor that it holds.
    pub fn spelt(&self) -> Run<String> {
        Ok(match self {
            Datum::Buffer(buffer) => buffer.contents()?.spelt()?,
            Datum::Partial(partial) => format!("dense<{}> : {}", elements(partial, self.dims()?), partial.ty()),
            Datum::Poison => "#ub.poison".into(),
            Datum::Constant(_) | Datum::Unknown(_) => self.constant()?.to_string(),
        })
    }
}

fn elements(partial: &Partial, dims: &[i64]) -> String {
    if partial.is_all_poison() {
        return UNSET.into();
    }

    let literal = |element: Element| element.map_or(UNSET.into(), |element| element.literal(partial.ty().element()));
    let count = dims.iter().product::<i64>() as usize;

    let mut items: Vec<String> = (0..count).map(|offset| literal(partial.get(offset))).collect();
    for &size in dims.iter().rev() {
        items = items.chunks(size as usize).map(|row| format!("[{}]", row.join(", "))).collect();
    }
    items.concat()
}
