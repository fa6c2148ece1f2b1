//! The folds of `complex`. Identities that rounding, infinities or signed zeros break need fast-math flags.

use super::number::{Number, float_attr};
use crate::Registry;
use crate::support::rewriting::{ensure, has_flags, involution, same_type, sides};
use analysis::fold::{Fold, Folder};
use ir::{Attr, Op, Type, Value};
use ods::OpState;
use ops::TypedOp;
use ops::complex::{Add, Bitcast, Conj, Constant, Create, Div, Exp, Im, Log, Mul, Neg, Re, Sub};

type Operation = fn(Number, Number) -> Option<Number>;

pub fn register(registry: &mut Registry) {
    let folds = &mut registry.hooks.folders.ops;

    folds.add(Bitcast::NAME, same_type);
    folds.add([Neg::NAME, Conj::NAME], involution);
    folds.add_typed(fold_create_of_parts);
    folds.add_typed(fold_real_part);
    folds.add_typed(fold_imaginary_part);

    folds.add_typed(fold_add_zero);
    folds.add_typed(fold_sub_zero);
    folds.add([Mul::NAME, Div::NAME], fold_scale_by_one);
    folds.add_typed(fold_add_of_sub);
    folds.add_typed(fold_sub_of_add);

    folds.add_typed(fold_exp_of_log);
    folds.add_typed(fold_log_of_exp);
}

pub fn materialize(value: &Attr, ty: Type) -> Option<OpState> {
    let [real, imaginary] = value.as_array()? else { return None };
    let part_type = ty.complex_element()?;

    ensure(real.ty()? == part_type && imaginary.ty()? == part_type)?;
    Some(Constant::build(ty, value.clone()))
}

fn allows(folder: &Folder, op: Op, flags: &[&str]) -> bool {
    has_flags(folder, op, Add::FASTMATH, flags)
}

/// `create(re(z), im(z))` → `z`
fn fold_create_of_parts(folder: &Folder, create: Create) -> Option<Fold> {
    let whole = Re::defining(folder, create.real(folder))?.complex(folder);
    let other = Im::defining(folder, create.imaginary(folder))?.complex(folder);

    ensure(whole == other)?;
    Some(Fold::value(whole, "both parts come from one number"))
}

/// `re(create(a, b))` → `a`
fn fold_real_part(folder: &Folder, re: Re) -> Option<Fold> {
    let whole = re.complex(folder);
    match Create::defining(folder, whole) {
        Some(create) => Some(Fold::value(create.real(folder), "the number was made from this part")),
        None => Some(Fold::computed(float_attr(Number::known(folder, whole)?.real))),
    }
}

/// `im(create(a, b))` → `b`
fn fold_imaginary_part(folder: &Folder, im: Im) -> Option<Fold> {
    let whole = im.complex(folder);
    match Create::defining(folder, whole) {
        Some(create) => Some(Fold::value(create.imaginary(folder), "the number was made from this part")),
        None => Some(Fold::computed(float_attr(Number::known(folder, whole)?.imaginary))),
    }
}

/// `z + (-0.0, -0.0)` → `z`
fn fold_add_zero(folder: &Folder, add: Add) -> Option<Fold> {
    ensure_neutral_zero(folder, add.op, -0.0, Number::plus)?;
    Some(Fold::value(add.lhs(folder), "adding this zero changes nothing"))
}

/// `z - (0.0, 0.0)` → `z`
fn fold_sub_zero(folder: &Folder, sub: Sub) -> Option<Fold> {
    ensure_neutral_zero(folder, sub.op, 0.0, Number::minus)?;
    Some(Fold::value(sub.lhs(folder), "subtracting this zero changes nothing"))
}

/// A zero of the other sign than `neutral` flips the sign of a zero in the left operand.
fn ensure_neutral_zero(folder: &Folder, op: Op, neutral: f64, operation: Operation) -> Option<()> {
    let (left, right) = sides(folder, op);
    let zero = Number::known(folder, right)?;
    ensure(zero.real.is_zero() && zero.imaginary.is_zero())?;

    let is_neutral = zero.real.is(neutral) && zero.imaginary.is(neutral);
    let keeps_constant = Number::known(folder, left).is_some_and(|left| operation(left, zero) == Some(left));
    ensure(is_neutral || keeps_constant || allows(folder, op, &["nsz"]))
}

/// `z * 1` → `z` and `z / 1` → `z`. Without the flags, an infinite part times the zero part of 1 gives NaN.
fn fold_scale_by_one(folder: &Folder, op: Op) -> Option<Fold> {
    let (left, right) = sides(folder, op);
    let factor = Number::known(folder, right)?;

    ensure(factor.real.is(1.0) && factor.imaginary.is_zero())?;
    ensure(allows(folder, op, &["nnan", "nsz"]))?;
    Some(Fold::value(left, "1.0 is neutral, with `nnan` and `nsz`"))
}

/// `(a - b) + b` → `a` and `b + (a - b)` → `a`
fn fold_add_of_sub(folder: &Folder, add: Add) -> Option<Fold> {
    let (left, right) = sides(folder, add.op);

    [(left, right), (right, left)].into_iter().find_map(|(difference, term)| {
        let sub = Sub::defining(folder, difference)?;
        ensure(sub.rhs(folder) == term)?;
        fold_round_trip(folder, add.op, sub.op, [Number::minus, Number::plus])
    })
}

/// `(a + b) - b` → `a`
fn fold_sub_of_add(folder: &Folder, sub: Sub) -> Option<Fold> {
    let add = Add::defining(folder, sub.lhs(folder))?;
    ensure(add.rhs(folder) == sub.rhs(folder))?;
    fold_round_trip(folder, sub.op, add.op, [Number::plus, Number::minus])
}

/// Rounding may lose the inner op's left operand, unless flags or known values rule that out.
fn fold_round_trip(folder: &Folder, outer: Op, inner: Op, [there, back]: [Operation; 2]) -> Option<Fold> {
    let (start, term) = sides(folder, inner);

    if !allows(folder, outer, &["reassoc", "nsz"]) {
        let start = Number::known(folder, start)?;
        let term = Number::known(folder, term)?;
        ensure(back(there(start, term)?, term)? == start)?;
    }

    Some(Fold::value(start, "adding and subtracting cancel"))
}

/// `exp(log(z))` → `z`
fn fold_exp_of_log(folder: &Folder, exp: Exp) -> Option<Fold> {
    let source = Log::defining(folder, exp.complex(folder))?.complex(folder);

    ensure(allows(folder, exp.op, &["reassoc", "afn"]) || is_real_near_one(folder, source))?;
    Some(Fold::value(source, "exp(log(x)) = x"))
}

/// `log(exp(z))` → `z`, which no flag allows in general: the imaginary part comes back modulo 2π.
fn fold_log_of_exp(folder: &Folder, log: Log) -> Option<Fold> {
    let source = Exp::defining(folder, log.complex(folder))?.complex(folder);

    ensure(is_real_near_one(folder, source))?;
    Some(Fold::value(source, "log(exp(x)) = x, since the imaginary part is small"))
}

/// There, `exp` and `log` undo each other but for their own rounding.
fn is_real_near_one(folder: &Folder, value: Value) -> bool {
    let Some(number) = Number::known(folder, value) else { return false };
    (0.5..=2.0).contains(&number.real.to_f64()) && number.imaginary.is(0.0)
}
