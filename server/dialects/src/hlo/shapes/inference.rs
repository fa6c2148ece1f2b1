//! What a rule for dims may ask. The verifier answers from the operands' types, and the shape analysis from all that
//! it knows of them.

use crate::support::rewriting::ensure;
use crate::support::shape_rules::best;
use analysis::shapes::{Operation, Size, Sizes};
use ir::{DYNAMIC, Op, Value, limits};
use ods::{Defined, Ir, TypedOp};
use rustc_hash::FxHashSet;

/// Gives `None` if not even the rank is known.
pub type Rule = fn(&Inference) -> Option<Sizes>;

pub struct Inference<'a> {
    pub ir: &'a Ir,
    pub op: Op,
    /// The index of the result whose dims are asked for.
    pub result: usize,
    pub dims: &'a dyn Fn(Value) -> Option<Sizes>,
    /// The numbers in a list of indices.
    pub contents: &'a dyn Fn(Value) -> Option<Sizes>,
}

impl Inference<'_> {
    pub fn typed<T: TypedOp>(&self) -> Option<T> {
        T::cast(self.ir, self.op)
    }

    pub fn dims(&self, value: Value) -> Option<Sizes> {
        (self.dims)(value)
    }

    pub fn operand_dims(&self, index: usize) -> Option<Sizes> {
        self.dims(*self.ir.operands(self.op).get(index)?)
    }

    /// The dims of values that all have one shape at run time.
    pub fn common_dims(&self, values: &[Value]) -> Option<Sizes> {
        let ranked: Vec<Sizes> = values.iter().filter_map(|&value| self.dims(value)).collect();
        let rank = ranked.iter().map(Vec::len).max()?;

        Some((0..rank as i64).map(|dim| best(ranked.iter().filter_map(|sizes| at(sizes, dim)))).collect())
    }

    /// The numbers in an attribute, or in the operand that a dynamic op has in its place.
    pub fn list(&self, name: &str) -> Option<Sizes> {
        let Some(operand) = self.ir.named(self.op, name) else {
            return Some(fixed(&self.ir.ints_attr(self.op, name)?));
        };
        if let Some(contents) = (self.contents)(operand) {
            return Some(contents);
        }

        let length = usize::try_from(self.ir.ty(operand).element_count()?).ok()?;
        ensure(length <= limits::SHOWN_ELEMENTS)?;
        Some(vec![None; length])
    }
}

pub fn at(sizes: &[Option<Size>], index: i64) -> Option<Size> {
    sizes.get(usize::try_from(index).ok()?)?.clone()
}

pub fn except(sizes: &[Option<Size>], dropped: &[i64]) -> Sizes {
    let dropped: FxHashSet<i64> = dropped.iter().copied().collect();
    sizes.iter().zip(0..).filter(|(_, index)| !dropped.contains(index)).map(|(size, _)| size.clone()).collect()
}

/// The sizes that the dims of a type state.
pub fn fixed(dims: &[i64]) -> Sizes {
    dims.iter().map(|&dim| (dim != DYNAMIC).then(|| dim.into())).collect()
}

/// The size after `gap` elements are put between any two.
pub fn spread(size: &Size, gap: &Size) -> Option<Size> {
    let gap_count = match size.as_constant() {
        _ if gap.as_constant() == Some(0) => 0.into(),
        Some(number) => (number - 1).max(0).into(),
        None => size.minus(&1.into())?.apply(Operation::Max, &0.into())?,
    };

    size.plus(&gap_count.times(gap)?)
}
