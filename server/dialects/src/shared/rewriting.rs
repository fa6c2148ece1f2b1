//! What the folds and patterns of nearly every dialect use.

pub use crate::prelude::*;
pub use passes::fold::{Fold, Folder, Outcome, literal, uniform};
pub use passes::rewrite::Rewriter;

/// Lets a fold or a pattern give up with `?`.
pub fn ensure(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// An op that holds a constant in the attribute `attr`.
pub fn constant_op(name: &str, attr: &str, value: &Attr, ty: Type) -> OpState {
    let mut state = OpState::new(ods::op_kind(name));
    state.attrs.set(attr, value.clone());
    state.result_types.push(ty);
    state
}

/// The op's name without its dialect.
pub fn mnemonic(ir: &Ir, op: Op) -> &'static str {
    ir.name(op).split_once('.').map_or("", |(_, mnemonic)| mnemonic)
}

/// The operands of an op that has at least two.
pub fn sides(ir: &Ir, op: Op) -> (Value, Value) {
    (ir.operand(op, 0), ir.operand(op, 1))
}

/// The first operand of the op that defines the value, if that op has the name.
pub fn source_of(ir: &Ir, value: Value, name: &str) -> Option<Value> {
    ir.operands(ir.defined_by(value, name)?).first().copied()
}

/// Whether a set of flags, such as `fastmath`, holds all of `wanted`.
pub fn has_flags(ir: &Ir, op: Op, attr: &str, wanted: &[&str]) -> bool {
    let flags = ir.enum_keywords(op, attr).unwrap_or_default();
    wanted.iter().all(|wanted| flags.split(',').any(|flag| flag.trim() == *wanted || flag == "fast"))
}

/// Those of the named attributes that the op has, for a new op to take over.
pub fn kept_attrs(ir: &Ir, op: Op, names: &[&'static str]) -> Vec<(&'static str, Attr)> {
    names.iter().filter_map(|&name| Some((name, ir.attr(op, name)?.clone()))).collect()
}

/// Computes an op with one result from the elements of all its operands.
pub fn elementwise(f: &Folder, op: Op, compute: impl Fn(&[Scalar]) -> Option<Scalar>) -> Option<Fold> {
    f.map(f.operands(op), f.result_type(op), compute).map(Fold::computed)
}

pub fn boolean(value: bool) -> Scalar {
    Scalar::Int(Int::from_bool(value))
}

/// Folds an op to its first operand where that has the type of the result.
pub fn same_type(f: &Folder, op: Op) -> Option<Fold> {
    Some(Fold::value(f.operand(op, 0), "the operand already has this type"))
}

/// Folds `f(f(x))` to `x`.
pub fn involution(f: &Folder, op: Op) -> Option<Fold> {
    Some(Fold::value(source_of(f, f.operand(op, 0), f.name(op))?, "applying it twice changes nothing"))
}

/// Lets an op read from the source of the op of its own kind that feeds it.
#[allow(dead_code)]
pub fn skip_same_producer(r: &mut Rewriter, op: Op) -> Option<()> {
    let source = source_of(r, r.operand(op, 0), r.name(op)).filter(|&source| source != r.operand(op, 0))?;
    r.set_operand(op, 0, source);
    Some(())
}
