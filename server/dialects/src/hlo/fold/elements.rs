//! What HLO's elementwise ops compute. Where the specification leaves a result open, a run takes XLA's.

use super::conversion::{convert, reduce_precision};
use crate::hlo::records::case;
use crate::hlo::warnings::check_comparison_type;
use crate::support::rewriting::{boolean, elementwise, ensure};
use crate::support::scalar::{self, binary, bits, exact, from_bits, holds};
use crate::{complex, math};
use analysis::fold::{Fold, Folder, Folders};
use ir::{Int, Op, Scalar, Type};
use ods::{Ir, TypedOp};
use ops::chlo;
use ops::stablehlo::{self, Abs, BitcastConvert, Clamp, Compare, Convert, Negate, Not, Select, Sign};
use std::cmp::Ordering;

/// For `Folder::choose`.
pub const OPEN: &str = "has a result that the specification leaves to the implementation";

/// The ops of `arith` that compute an op on signed integers, unsigned integers, booleans and floats.
pub type InArith = [&'static str; 4];

pub const SUM: InArith = ["addi", "addi", "ori", "addf"];
pub const PRODUCT: InArith = ["muli", "muli", "andi", "mulf"];
const MAXIMUM: InArith = ["maxsi", "maxui", "ori", "maximumf"];
const MINIMUM: InArith = ["minsi", "minui", "andi", "minimumf"];

const BINARY: &[(&[&str], InArith)] = &[
    (stablehlo::Add::NAMES, SUM),
    (stablehlo::Subtract::NAMES, ["subi", "subi", "", "subf"]),
    (stablehlo::Multiply::NAMES, PRODUCT),
    (stablehlo::Divide::NAMES, ["divsi", "divui", "", "divf"]),
    (stablehlo::Remainder::NAMES, ["remsi", "remui", "", "remf"]),
    (stablehlo::Maximum::NAMES, MAXIMUM),
    (stablehlo::Minimum::NAMES, MINIMUM),
    (stablehlo::And::NAMES, ["andi"; 4]),
    (stablehlo::Or::NAMES, ["ori"; 4]),
    (stablehlo::Xor::NAMES, ["xori"; 4]),
    (stablehlo::ShiftLeft::NAMES, ["shli"; 4]),
    (stablehlo::ShiftRightArithmetic::NAMES, ["shrsi"; 4]),
    (stablehlo::ShiftRightLogical::NAMES, ["shrui"; 4]),
];

/// Each op with the op of `math` that computes it exactly.
const EXACT: &[(&[&str], &str)] = &[
    (stablehlo::Ceil::NAMES, "ceil"),
    (stablehlo::Floor::NAMES, "floor"),
    (stablehlo::RoundNearestAfz::NAMES, "round"),
    (stablehlo::RoundNearestEven::NAMES, "roundeven"),
    (stablehlo::IsFinite::NAMES, "isfinite"),
    (stablehlo::Sqrt::NAMES, "sqrt"),
    (stablehlo::CountLeadingZeros::NAMES, "ctlz"),
    (stablehlo::Popcnt::NAMES, "ctpop"),
];

/// Their last digits differ between implementations, so no pass folds them.
const APPROXIMATE: &[(&[&str], &str)] = &[
    (stablehlo::Atan2::NAMES, "atan2"),
    (stablehlo::Cbrt::NAMES, "cbrt"),
    (stablehlo::Cosine::NAMES, "cos"),
    (stablehlo::Exponential::NAMES, "exp"),
    (stablehlo::ExponentialMinusOne::NAMES, "expm1"),
    (stablehlo::Log::NAMES, "log"),
    (stablehlo::LogPlusOne::NAMES, "log1p"),
    (stablehlo::Logistic::NAMES, "sigmoid"),
    (stablehlo::Power::NAMES, "powf"),
    (stablehlo::Rsqrt::NAMES, "rsqrt"),
    (stablehlo::Sine::NAMES, "sin"),
    (stablehlo::Tan::NAMES, "tan"),
    (stablehlo::Tanh::NAMES, "tanh"),
    (chlo::Acos::NAMES, "acos"),
    (chlo::Acosh::NAMES, "acosh"),
    (chlo::Asin::NAMES, "asin"),
    (chlo::Asinh::NAMES, "asinh"),
    (chlo::Atan::NAMES, "atan"),
    (chlo::Atanh::NAMES, "atanh"),
    (chlo::Cosh::NAMES, "cosh"),
    (chlo::Erf::NAMES, "erf"),
    (chlo::Erfc::NAMES, "erfc"),
    (chlo::IsInf::NAMES, "isinf"),
    (chlo::Lgamma::NAMES, "lgamma"),
    (chlo::Sinh::NAMES, "sinh"),
    (chlo::Tan::NAMES, "tan"),
];

/// An op, with the element types of its last operand and of its result.
#[derive(Clone, Copy)]
pub struct Elements<'a> {
    pub folder: &'a Folder<'a>,
    pub op: Op,
    pub from: Type,
    pub to: Type,
}

/// Takes one element of each operand.
type Function = fn(Elements, &[Scalar]) -> Option<Scalar>;
type Kernel<'a> = Box<dyn Fn(&[Scalar]) -> Option<Scalar> + 'a>;

const OTHERS: &[(&[&str], Function)] = &[
    (Abs::NAMES, absolute),
    (Negate::NAMES, negate),
    (Not::NAMES, invert),
    (Sign::NAMES, sign),
    (Select::NAMES, |_, operands| scalar::select(operands)),
    (Clamp::NAMES, clamp),
    (Convert::NAMES, convert),
    (BitcastConvert::NAMES, bitcast),
];

/// No pass folds these.
const EVALUATED: &[(&[&str], Function)] = &[
    (stablehlo::Complex::NAMES, |_, operands| complex::evaluate::compute("create", operands)),
    (stablehlo::Real::NAMES, |_, operands| complex::evaluate::compute("re", operands).or(Some(operands[0].clone()))),
    (stablehlo::Imag::NAMES, |elements, operands| {
        complex::evaluate::compute("im", operands).or(Scalar::of(elements.to, 0))
    }),
    (stablehlo::ReducePrecision::NAMES, reduce_precision),
    (chlo::Conj::NAMES, |_, operands| complex::evaluate::compute("conj", operands).or(Some(operands[0].clone()))),
    (chlo::Square::NAMES, |elements, operands| apply(PRODUCT, elements.from, &operands[0], &operands[0])),
];

fn names_in<T>(table: &[(&'static [&'static str], T)]) -> Vec<&'static [&'static str]> {
    table.iter().map(|(names, _)| *names).collect()
}

fn entry_of<T: Copy>(tables: &[&[(&[&str], T)]], name: &str) -> Option<T> {
    tables.iter().copied().flatten().find(|(names, _)| names.contains(&name)).map(|(_, entry)| *entry)
}

pub fn register(folders: &mut Folders) {
    let folded = [names_in(BINARY), names_in(EXACT), names_in(OTHERS), vec![Compare::NAMES]];
    folders.ops.add(folded.concat().as_slice(), fold_elements);
    folders.evaluators.add([names_in(APPROXIMATE), names_in(EVALUATED)].concat().as_slice(), fold_elements);
}

fn fold_elements(folder: &Folder, op: Op) -> Option<Fold> {
    folder.constant(*folder.operands(op).first()?)?;
    elementwise(folder, op, kernel(folder, op, folder.name(op))?)
}

/// What the op of that name computes, with the types and attributes of `op`.
pub fn kernel<'a>(folder: &'a Folder, op: Op, name: &str) -> Option<Kernel<'a>> {
    let operand_types = folder.operand_types(op);
    let from = operand_types.last()?.element();
    let to = folder.result_type(op).element();
    let elements = Elements { folder, op, from, to };

    // Quantized elements have no width.
    let is_number = |ty: Type| ty.width().is_some() || ty.complex_element().is_some() && folder.is_evaluating();
    ensure(operand_types.iter().chain([&to]).all(|ty| is_number(ty.element())))?;

    if let Some(in_arith) = entry_of(&[BINARY], name) {
        return Some(Box::new(move |operands| as_in_arith(elements, in_arith, operands)));
    }
    if let Some(function) = entry_of(&[OTHERS, EVALUATED], name) {
        return Some(Box::new(move |operands| function(elements, operands)));
    }
    let Some(mnemonic) = entry_of(&[EXACT, APPROXIMATE], name) else { return comparison(elements, name) };

    Some(match mnemonic {
        _ if from.complex_element().is_some() => {
            Box::new(move |operands| complex::evaluate::compute(mnemonic, operands))
        }
        "powf" if from.is_int() => Box::new(move |operands| integer_power(from, operands)),
        _ => Box::new(math::fold::function(mnemonic)?),
    })
}

/// The ops of `arith` that compute a binary op.
pub fn in_arith(ir: &Ir, op: Op) -> Option<InArith> {
    entry_of(&[BINARY], ir.name(op))
}

fn comparison<'a>(Elements { folder, op, from, .. }: Elements<'a>, name: &str) -> Option<Kernel<'a>> {
    let is_total = case(folder, op, Compare::COMPARE_TYPE) == Some("TOTALORDER");
    ensure(Compare::NAMES.contains(&name) && (!is_total || folder.is_evaluating()))?;
    check_comparison_type(folder, op).ok()?;

    let direction = case(folder, op, Compare::COMPARISON_DIRECTION)?.to_lowercase();
    Some(Box::new(move |operands| {
        let order =
            if is_total { total_order(&operands[0], &operands[1]) } else { order(from, &operands[0], &operands[1]) };

        // A NaN differs from everything.
        Some(boolean(order.map_or(direction == "ne", |order| holds(&direction, order))))
    }))
}

/// `None` if either is a NaN. Complex numbers are ordered by their real parts first.
pub fn order(element: Type, left: &Scalar, right: &Scalar) -> Option<Ordering> {
    match (left, right) {
        (Scalar::Int(left), Scalar::Int(right)) if is_unsigned(element) => Some(left.cmp_unsigned(right)),
        (Scalar::Int(left), Scalar::Int(right)) => Some(left.cmp_signed(right)),
        (Scalar::Complex(left), Scalar::Complex(right)) => {
            Some(order(element, &left[0], &right[0])?.then(order(element, &left[1], &right[1])?))
        }
        _ => left.as_float()?.compare(right.as_float()?),
    }
}

/// IEEE 754's order of all floats, with the NaNs at both ends and `-0 < +0`.
pub fn total_order(left: &Scalar, right: &Scalar) -> Option<Ordering> {
    let (left, right) = (left.as_float()?, right.as_float()?);
    let by_bits = left.bits().cmp(&right.bits());

    let by_sign = right.is_negative().cmp(&left.is_negative());
    Some(by_sign.then(if left.is_negative() { by_bits.reverse() } else { by_bits }))
}

fn is_unsigned(element: Type) -> bool {
    element.is_unsigned_int() || element == Type::i1()
}

fn mnemonic_for([on_signed, on_unsigned, on_booleans, on_floats]: InArith, element: Type) -> &'static str {
    if !element.is_int_or_index() {
        on_floats
    } else if element == Type::i1() {
        on_booleans
    } else if element.is_unsigned_int() {
        on_unsigned
    } else {
        on_signed
    }
}

/// `None` where the result is open.
pub fn apply(in_arith: InArith, element: Type, left: &Scalar, right: &Scalar) -> Option<Scalar> {
    let mnemonic = mnemonic_for(in_arith, element);
    let Scalar::Complex(_) = left else { return binary(mnemonic, left, right) };

    match mnemonic {
        "maximumf" => Some(if order(element, left, right)?.is_ge() { left } else { right }.clone()),
        "minimumf" => Some(if order(element, left, right)?.is_le() { left } else { right }.clone()),
        _ => complex::evaluate::compute(mnemonic.strip_suffix('f')?, &[left.clone(), right.clone()]),
    }
}

fn as_in_arith(elements: Elements, in_arith: InArith, operands: &[Scalar]) -> Option<Scalar> {
    if let Some(result) = apply(in_arith, elements.from, &operands[0], &operands[1]) {
        return Some(result);
    }

    // A division by zero or with an overflow, or a shift by the width or more.
    let [Scalar::Int(left), Scalar::Int(right)] = operands else { return None };
    let number = match mnemonic_for(in_arith, elements.from) {
        "divsi" | "divui" if right.is_zero() => Int::new(left.width(), -1),
        "divsi" | "remsi" | "remui" => left.clone(),
        "shrsi" => Int::new(left.width(), -i64::from(left.is_negative())),
        "shli" | "shrui" => Int::new(left.width(), 0),
        _ => return None,
    };
    elements.folder.choose(OPEN).map(|()| Scalar::Int(number))
}

fn integer_power(element: Type, operands: &[Scalar]) -> Option<Scalar> {
    let [Scalar::Int(base), Scalar::Int(exponent)] = operands else { return None };

    // With a further bit, an unsigned number is not read as a negative one.
    let widen = if element.is_unsigned_int() { Int::resize_unsigned } else { Int::resize_signed };
    let wide = [base, exponent].map(|int| Scalar::Int(widen(int, int.width() + 1)));

    // Only a negative power of zero has no value.
    let power = math::fold::compute("ipowi", &wide).unwrap_or_else(|| operands[0].clone());
    Some(Scalar::Int(power.as_int()?.resize_signed(base.width())))
}

fn absolute(elements: Elements, operands: &[Scalar]) -> Option<Scalar> {
    match &operands[0] {
        Scalar::Int(int) => exact(elements.to, int.signed().magnitude().clone().into())
            .or_else(|| elements.folder.choose(OPEN).map(|()| operands[0].clone())),
        Scalar::Complex(_) => complex::evaluate::compute("abs", operands),
        _ => math::fold::compute("absf", operands),
    }
}

fn negate(_: Elements, operands: &[Scalar]) -> Option<Scalar> {
    match &operands[0] {
        Scalar::Int(int) => Some(Scalar::Int(int.neg())),
        Scalar::Complex(_) => complex::evaluate::compute("neg", operands),
        other => other.as_float()?.negated().map(Scalar::Float),
    }
}

fn invert(_: Elements, operands: &[Scalar]) -> Option<Scalar> {
    Some(Scalar::Int(operands[0].as_int()?.not()))
}

fn sign(elements: Elements, operands: &[Scalar]) -> Option<Scalar> {
    let (is_own_sign, is_negative) = match &operands[0] {
        Scalar::Int(int) => (int.is_zero(), int.is_negative()),
        Scalar::Float(float) => (float.is_zero() || float.is_nan(), float.is_negative()),
        _ => return complex::evaluate::compute("sign", operands),
    };

    if is_own_sign { Some(operands[0].clone()) } else { Scalar::of(elements.to, if is_negative { -1 } else { 1 }) }
}

fn clamp(elements: Elements, operands: &[Scalar]) -> Option<Scalar> {
    let [low, value, high] = operands else { return None };
    let raised = apply(MAXIMUM, elements.from, value, low)?;
    apply(MINIMUM, elements.from, &raised, high)
}

fn bitcast(Elements { from, to, .. }: Elements, operands: &[Scalar]) -> Option<Scalar> {
    ensure(from.width()? == to.width()?)?;
    from_bits(to, bits(&operands[0])?)
}
