//! Ops as Rust types, and lists of op names. The `ops` crate generates the types.

use crate::{Defined, Ir, OpState};
use ir::{Attr, Op, Type, Value};

/// An op that is known to be of one kind, and to have the operands, results and regions of its definition.
pub trait TypedOp: Copy + 'static {
    /// The op's name, then those of its twins in other dialects.
    const NAMES: &'static [&'static str];

    /// For generated code only, since it checks nothing.
    #[doc(hidden)]
    fn wrap(op: Op) -> Self;

    /// `None` for an op of another kind, or one whose parts do not fit its definition.
    fn cast(ir: &Ir, op: Op) -> Option<Self> {
        has_kind_and_parts(ir, op, Self::NAMES).then(|| Self::wrap(op))
    }

    /// The op whose result the value is, if it is of this kind.
    fn defining(ir: &Ir, value: Value) -> Option<Self> {
        Self::cast(ir, ir.defining_op(value)?)
    }
}

fn has_kind_and_parts(ir: &Ir, op: Op, names: &[&str]) -> bool {
    if !names.iter().any(|name| ir.is(op, name)) {
        return false;
    }
    let Some(definition) = ir.def(op) else { return false };

    let least_regions = definition.regions.iter().filter(|region| !region.variadic).count();
    let least_successors = definition.successors.iter().filter(|successor| !successor.variadic).count();

    ir.regions(op).len() >= least_regions
        && ir.successors(op).len() >= least_successors
        && ir.operand_ranges(op).is_some()
        && ir.result_ranges(op).is_some()
}

/// An op of a built-in dialect, without regions or successors.
/// Each slice of `operands` and `result_types` is one group of the op's definition.
pub fn build(name: &str, operands: &[&[Value]], result_types: &[&[Type]], attrs: &[(&str, Attr)]) -> OpState {
    let kind = crate::built_in().op_kind(name);

    let mut state = OpState::new(kind);
    state.operands = operands.concat().into();
    state.result_types = result_types.concat().into();
    state.attrs = attrs.iter().cloned().collect();

    let has_segments =
        kind.definition.as_ref().is_some_and(|definition| definition.is_property(crate::OPERAND_SEGMENTS));
    if has_segments {
        let lengths: Vec<i64> = operands.iter().map(|group| group.len() as i64).collect();
        state.attrs.set(crate::OPERAND_SEGMENTS, Attr::i32_array(&lengths));
    }

    state
}

/// The ops for which something is registered: a string of names parted by white space, or a list of such.
pub trait OpNames {
    fn for_each_name(&self, visit: &mut dyn FnMut(&str));
}

impl OpNames for str {
    fn for_each_name(&self, visit: &mut dyn FnMut(&str)) {
        self.split_whitespace().for_each(visit);
    }
}

impl OpNames for String {
    fn for_each_name(&self, visit: &mut dyn FnMut(&str)) {
        self.as_str().for_each_name(visit);
    }
}

impl<T: OpNames> OpNames for [T] {
    fn for_each_name(&self, visit: &mut dyn FnMut(&str)) {
        for names in self {
            names.for_each_name(visit);
        }
    }
}

impl<T: OpNames, const N: usize> OpNames for [T; N] {
    fn for_each_name(&self, visit: &mut dyn FnMut(&str)) {
        self.as_slice().for_each_name(visit);
    }
}

impl<T: OpNames + ?Sized> OpNames for &T {
    fn for_each_name(&self, visit: &mut dyn FnMut(&str)) {
        T::for_each_name(self, visit);
    }
}
