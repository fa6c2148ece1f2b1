//! What the folds and patterns of nearly every dialect use.

use super::index_list::{Mixed, mixed};
pub use crate::prelude::*;
pub use analysis::fold::{Fold, Folder, Outcome, literal, uniform};
pub use transforms::Rewriter;

/// Lets a fold or a pattern give up with `?`.
pub fn ensure(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// An op that holds a constant in the attribute `attr`.
pub fn constant_op(name: &str, attr: &str, value: &Attr, ty: Type) -> OpState {
    let mut state = OpState::new(ods::built_in().op_kind(name));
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
pub fn skip_same_producer(r: &mut Rewriter, op: Op) -> Option<()> {
    let source = source_of(r, r.operand(op, 0), r.name(op)).filter(|&source| source != r.operand(op, 0))?;
    r.set_operand(op, 0, source);
    Some(())
}

/// The source of a `tensor.cast` that only forgets sizes.
pub fn before_erasing_cast(ir: &Ir, value: Value) -> Option<Value> {
    let source = source_of(ir, value, "tensor.cast")?;
    let (from, to) = (ir.ty(source), ir.ty(value));
    let forgets = |(&from, &to): (&i64, &i64)| from == to || to == DYNAMIC;
    (from.layout() == to.layout() && from.dims()?.iter().zip(to.dims()?).all(forgets)).then_some(source)
}

/// Gives a value another type. Its users get a `cast` back to the old one, which is put at `position`.
pub fn retype(r: &mut Rewriter, value: Value, ty: Type, position: Position, cast: &str) {
    let (old, uses) = (r.ty(value), r.uses(value).to_vec());
    r.detached().set_type(value, ty);
    r.position = position;
    let back = r.value(cast, &[value], old, &[]);
    uses.into_iter().for_each(|used| r.set_operand(used.op, used.index as usize, back));
}

/// Replaces the list in the op's attribute `numbers` and operands `values`.
pub fn set_mixed(r: &mut Rewriter, op: Op, numbers: &str, values: &str, list: &[Mixed]) {
    let (sizes, operands) = split_mixed(list);
    r.modify(op, |ir| {
        ir.set_group(op, values, &operands);
        ir.set_attr(op, numbers, Attr::i64_array(&sizes));
    });
}

/// The numbers of a list, with `DYNAMIC` for each value, and the values.
pub fn split_mixed(list: &[Mixed]) -> (Vec<i64>, Vec<Value>) {
    let number = |entry: &Mixed| if let Mixed::Static(number) = *entry { number } else { DYNAMIC };
    let value = |entry: &Mixed| if let Mixed::Dynamic(value) = *entry { Some(value) } else { None };
    (list.iter().map(number).collect(), list.iter().filter_map(value).collect())
}

/// Turns the constant operands of a list into numbers, where `is_allowed` holds for position and number.
pub fn make_static(
    r: &mut Rewriter,
    op: Op,
    numbers: &str,
    values: &str,
    is_allowed: impl Fn((usize, i64)) -> bool,
) -> Option<()> {
    let old = mixed(r, op, numbers, values)?;
    let known = |(position, &entry): (usize, &Mixed)| {
        let Mixed::Dynamic(value) = entry else { return entry };
        r.folder()
            .index(value)
            .filter(|&number| number != DYNAMIC && is_allowed((position, number)))
            .map_or(entry, Mixed::Static)
    };
    let new: Vec<Mixed> = old.iter().enumerate().map(known).collect();
    (new != old).then(|| set_mixed(r, op, numbers, values, &new))
}

pub fn as_value(r: &mut Rewriter, entry: Mixed) -> Value {
    match entry {
        Mixed::Static(number) => r.index_constant(number),
        Mixed::Dynamic(value) => value,
    }
}

pub fn without<T: Copy>(items: &[T], is_dropped: &[bool]) -> Vec<T> {
    items.iter().zip(is_dropped).filter(|(_, dropped)| !**dropped).map(|(&item, _)| item).collect()
}

/// For a transpose of a transpose, whose permutations are in the attribute `attr`.
pub fn merge_transposes(r: &mut Rewriter, op: Op, attr: &str, array: fn(&[i64]) -> Attr) -> Option<()> {
    let inner = r.producer(op, 0, r.name(op)).filter(|&inner| inner != op)?;
    let (first, second) = (r.ints_attr(inner, attr)?, r.ints_attr(op, attr)?);
    let order: Vec<i64> = second.iter().map(|&dim| first.get(dim as usize).copied()).collect::<Option<_>>()?;
    r.set_operand(op, 0, r.operand(inner, 0));
    r.set_attr(op, attr, array(&order));
    Some(())
}
