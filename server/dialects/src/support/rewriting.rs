//! What the folds and patterns of nearly every dialect use.

use super::index_list::{Mixed, mixed};
use analysis::fold::{Fold, Folder};
use ir::{Attr, DYNAMIC, Int, Op, Scalar, Type, Value};
use ods::{Defined, Ir, OpState};
use transforms::Rewriter;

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
pub fn elementwise(folder: &Folder, op: Op, compute: impl Fn(&[Scalar]) -> Option<Scalar>) -> Option<Fold> {
    folder.map(folder.operands(op), folder.result_type(op), compute).map(Fold::computed)
}

pub fn boolean(value: bool) -> Scalar {
    Scalar::Int(Int::from_bool(value))
}

/// Folds an op to its first operand where that has the type of the result.
pub fn same_type(folder: &Folder, op: Op) -> Option<Fold> {
    Some(Fold::value(folder.operand(op, 0), "the operand already has this type"))
}

/// Folds `f(f(x))` to `x`.
pub fn involution(folder: &Folder, op: Op) -> Option<Fold> {
    Some(Fold::value(source_of(folder, folder.operand(op, 0), folder.name(op))?, "applying it twice changes nothing"))
}

/// `f(f(x))` → `f(x)`, for an op whose result does not depend on what the inner one does.
pub fn skip_same_producer(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let operand = rewriter.operand(op, 0);
    let source = source_of(rewriter, operand, rewriter.name(op))?;
    // In a graph region an op can feed itself.
    ensure(source != operand)?;

    rewriter.set_operand(op, 0, source);
    Some(())
}

/// The source of a `tensor.cast` that only forgets sizes.
pub fn before_erasing_cast(ir: &Ir, value: Value) -> Option<Value> {
    let source = source_of(ir, value, ops::tensor::Cast::NAME)?;
    let from = ir.ty(source);
    let to = ir.ty(value);

    let keeps_or_forgets = |(&from, &to): (&i64, &i64)| from == to || to == DYNAMIC;
    ensure(from.layout() == to.layout() && from.dims()?.iter().zip(to.dims()?).all(keeps_or_forgets))?;
    Some(source)
}

/// Replaces the list in the op's attribute `numbers` and operands `values`.
pub fn set_mixed(rewriter: &mut Rewriter, op: Op, numbers: &str, values: &str, list: &[Mixed]) {
    rewriter.modify(op, |ir| super::index_list::store(ir, op, (numbers, values), list));
}

/// Turns the constant operands of a list into numbers, where `is_allowed` holds for position and number.
pub fn make_static(
    rewriter: &mut Rewriter,
    op: Op,
    numbers: &str,
    values: &str,
    is_allowed: impl Fn((usize, i64)) -> bool,
) -> Option<()> {
    let old = mixed(rewriter, op, numbers, values)?;

    let made_static = |(position, &entry): (usize, &Mixed)| match entry.known(rewriter) {
        Mixed::Static(number) if entry.as_dynamic().is_some() && is_allowed((position, number)) => {
            Mixed::Static(number)
        }
        _ => entry,
    };
    let new: Vec<Mixed> = old.iter().enumerate().map(made_static).collect();
    ensure(new != old)?;

    set_mixed(rewriter, op, numbers, values, &new);
    Some(())
}

/// The items that are not dropped.
pub fn without<T: Copy>(items: &[T], is_dropped: &[bool]) -> Vec<T> {
    items.iter().zip(is_dropped).filter(|(_, is_dropped)| !**is_dropped).map(|(item, _)| *item).collect()
}

/// `transpose(transpose(x))` → `transpose(x)`. The permutations are in the attribute `attr`, which `array` makes.
pub fn merge_transposes(rewriter: &mut Rewriter, op: Op, attr: &str, array: fn(&[i64]) -> Attr) -> Option<()> {
    let inner = rewriter.producer(op, 0, rewriter.name(op))?;
    ensure(inner != op)?;

    let first = rewriter.ints_attr(inner, attr)?;
    let second = rewriter.ints_attr(op, attr)?;
    let order: Vec<i64> = second.iter().map(|&dim| first.get(dim as usize).copied()).collect::<Option<_>>()?;

    rewriter.set_operand(op, 0, rewriter.operand(inner, 0));
    rewriter.set_attr(op, attr, array(&order));
    Some(())
}
