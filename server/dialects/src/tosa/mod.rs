//! The `tosa` dialect.

mod canonicalize;
mod execute;
mod fold;
mod layerwise;
pub mod older;
mod shape_type;
mod shapes;
pub mod syntax;
mod verify;

use crate::Registry;
use ir::Op;
use ods::{Defined, Ir};
use ops::tosa;

const DIALECT: &str = "tosa";

const REDUCTIONS: [&str; 6] = [
    tosa::ReduceAll::NAME,
    tosa::ReduceAny::NAME,
    tosa::ReduceMax::NAME,
    tosa::ReduceMin::NAME,
    tosa::ReduceProduct::NAME,
    tosa::ReduceSum::NAME,
];

/// Stands in a `!tosa.shape` for a size that is not known, or that follows from the others.
const OPEN_SIZE: i64 = -1;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    fold::register(registry);
    canonicalize::register(registry);
    layerwise::register(registry);
    shapes::register(registry);
    older::register(registry);
    execute::register(registry);
}

/// The dim along which the op works, for any op that has an `axis`.
fn axis_of(ir: &Ir, op: Op) -> Option<usize> {
    ir.int_attr(op, tosa::Concat::AXIS)?.try_into().ok()
}

/// Whether the op prefers a number to a NaN when it takes a maximum or a minimum.
fn ignores_nan(ir: &Ir, op: Op) -> bool {
    ir.enum_keywords(op, tosa::Maximum::NAN_MODE).is_some_and(|mode| mode == "IGNORE")
}
