//! The combining kinds of reductions, as ops of `arith`.

use super::dims::dims_of;
use crate::support::rewriting::ensure;
use ir::{Op, Type, Value};
use ods::Ir;
use ops::vector::{MultiReduction, Reduction};
use ops::{TypedOp, arith};

const INTEGER_COMBINERS: [(&str, &str); 9] = [
    ("add", arith::Addi::NAME),
    ("mul", arith::Muli::NAME),
    ("and", arith::Andi::NAME),
    ("or", arith::Ori::NAME),
    ("xor", arith::Xori::NAME),
    ("minsi", arith::Minsi::NAME),
    ("minui", arith::Minui::NAME),
    ("maxsi", arith::Maxsi::NAME),
    ("maxui", arith::Maxui::NAME),
];

const FLOAT_COMBINERS: [(&str, &str); 6] = [
    ("add", arith::Addf::NAME),
    ("mul", arith::Mulf::NAME),
    ("minnumf", arith::Minnumf::NAME),
    ("maxnumf", arith::Maxnumf::NAME),
    ("minimumf", arith::Minimumf::NAME),
    ("maximumf", arith::Maximumf::NAME),
];

/// The name of the op that combines two elements.
pub fn combiner(kind: &str, element: Type) -> Option<&'static str> {
    // `arith` has no signed or unsigned integers.
    ensure(!element.is_int() || element.is_signless_int())?;

    let combiners: &[_] = if element.is_float() { &FLOAT_COMBINERS } else { &INTEGER_COMBINERS };
    combiners.iter().find(|(own, _)| *own == kind).map(|&(_, name)| name)
}

/// A `vector.reduction` or a `vector.multi_reduction`.
pub struct AnyReduction {
    pub source: Value,
    pub accumulator: Option<Value>,
    /// For each dim of the source.
    pub is_reduced: Vec<bool>,
    pub combiner: &'static str,
}

impl AnyReduction {
    pub fn of(ir: &Ir, op: Op) -> Option<AnyReduction> {
        if let Some(reduction) = Reduction::cast(ir, op) {
            return Some(AnyReduction {
                source: reduction.vector(ir),
                accumulator: reduction.acc(ir),
                is_reduced: vec![true; reduction.vector_type(ir).rank()?],
                combiner: combiner(&reduction.kind(ir)?, reduction.dest_type(ir))?,
            });
        }

        let reduction = MultiReduction::cast(ir, op)?;
        let reduced = reduction.reduction_dims(ir)?;
        let rank = dims_of(reduction.source_type(ir)).len() as i64;
        Some(AnyReduction {
            source: reduction.source(ir),
            accumulator: Some(reduction.acc(ir)),
            is_reduced: (0..rank).map(|dim| reduced.contains(&dim)).collect(),
            combiner: combiner(&reduction.kind(ir)?, reduction.dest_type(ir).element())?,
        })
    }
}
