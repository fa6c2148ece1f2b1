//! What a `tensor.pad` adds.

use crate::support::index_list::{self, Mixed, numbers};
use crate::support::rewriting::ensure;
use crate::support::view::derived;
use ir::Value;
use ods::Ir;
use ops::TypedOp;
use ops::tensor::{Pad, Yield};

/// The number of elements that are added before and after each dim.
pub struct Padding {
    pub low: Vec<Mixed>,
    pub high: Vec<Mixed>,
}

impl Padding {
    pub fn of(ir: &Ir, pad: Pad) -> Option<Padding> {
        let low = Mixed::merge(pad.static_low(ir)?, pad.low(ir))?;
        let high = Mixed::merge(pad.static_high(ir)?, pad.high(ir))?;
        Some(Padding { low, high })
    }

    pub fn store(&self, ir: &mut Ir, pad: ir::Op) {
        index_list::store(ir, pad, (Pad::STATIC_LOW, Pad::LOW), &self.low);
        index_list::store(ir, pad, (Pad::STATIC_HIGH, Pad::HIGH), &self.high);
    }

    pub fn amounts(&self) -> impl Iterator<Item = Mixed> {
        self.low.iter().chain(&self.high).copied()
    }

    /// Whether some amount is known to be negative, and so takes elements away.
    pub fn crops(&self, ir: &Ir) -> bool {
        self.amounts().any(|amount| matches!(amount.known(ir), Mixed::Static(..0)))
    }

    pub fn padded_dims(&self, dims: &[i64]) -> Vec<i64> {
        let amounts = numbers(&self.low).into_iter().zip(numbers(&self.high));
        let padded = |(&size, (low, high))| derived([size, low, high], |parts| parts.iter().sum());
        dims.iter().zip(amounts).map(padded).collect()
    }
}

/// The value that the op pads with, if that is the same at every index.
pub fn padding_value(ir: &Ir, pad: Pad) -> Option<Value> {
    let terminator = ir.last_op(ir.entry(pad.region(ir))?)?;
    let value = Yield::cast(ir, terminator)?.value(ir);

    ensure(!ir.is_defined_inside(value, pad.op))?;
    Some(value)
}
