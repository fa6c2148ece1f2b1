//! What HLO's elementwise ops compute.

use crate::hlo::records::case;
use crate::hlo::warnings::check_comparison_type;
use crate::math;
use crate::support::rewriting::{boolean, elementwise, ensure};
use crate::support::scalar::{binary, bits, exact, from_bits, holds, read};
use analysis::fold::{Fold, Folder, Folders};
use ir::{Float, Int, Op, Rounding, Scalar, Type};
use ods::TypedOp;
use ops::stablehlo::{self, Abs, BitcastConvert, Clamp, Compare, Convert, Iota, Negate, Not, Select, Sign};

/// The ops of `arith` that compute an op on signed integers, unsigned integers, booleans and floats.
type InArith = [&'static str; 4];

const MAXIMUM: InArith = ["maxsi", "maxui", "ori", "maximumf"];
const MINIMUM: InArith = ["minsi", "minui", "andi", "minimumf"];

const BINARY: &[(&[&str], InArith)] = &[
    (stablehlo::Add::NAMES, ["addi", "addi", "ori", "addf"]),
    (stablehlo::Subtract::NAMES, ["subi", "subi", "", "subf"]),
    (stablehlo::Multiply::NAMES, ["muli", "muli", "andi", "mulf"]),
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

/// Their last digits differ between implementations, so they are only shown.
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
];

/// The element types of an op's last operand and of its result.
#[derive(Clone, Copy)]
struct Elements {
    from: Type,
    to: Type,
}

/// Takes one element of each operand.
type Function = fn(Elements, &[Scalar]) -> Option<Scalar>;

const OTHERS: &[(&[&str], Function)] = &[
    (Abs::NAMES, absolute),
    (Negate::NAMES, negate),
    (Not::NAMES, invert),
    (Sign::NAMES, sign),
    (Select::NAMES, select),
    (Clamp::NAMES, clamp),
    (Convert::NAMES, convert),
    (BitcastConvert::NAMES, bitcast),
];

pub fn register(folders: &mut Folders) {
    for &(names, in_arith) in BINARY {
        folders.ops.add(names, move |folder, op| fold_as_in_arith(folder, op, in_arith));
    }
    for &(names, in_math) in EXACT {
        folders.ops.add(names, move |folder, op| fold_as_in_math(folder, op, in_math));
    }
    for &(names, function) in OTHERS {
        folders.ops.add(names, move |folder, op| fold_elements(folder, op, function));
    }
    folders.ops.add_typed(fold_comparison);

    for &(names, in_math) in APPROXIMATE {
        folders.evaluators.add(names, move |folder, op| fold_as_in_math(folder, op, in_math));
    }
    folders.evaluators.add_typed(evaluate_iota);
}

fn fold_elements(folder: &Folder, op: Op, function: impl Fn(Elements, &[Scalar]) -> Option<Scalar>) -> Option<Fold> {
    let operand_types = folder.operand_types(op);
    let from = operand_types.last()?.element();
    let to = folder.result_type(op).element();

    // Quantized and complex elements have no width.
    ensure(operand_types.iter().chain([&to]).all(|ty| ty.element().width().is_some()))?;

    elementwise(folder, op, |operands| function(Elements { from, to }, operands))
}

fn fold_as_in_arith(folder: &Folder, op: Op, in_arith: InArith) -> Option<Fold> {
    fold_elements(folder, op, |elements, operands| apply(in_arith, elements.from, &operands[0], &operands[1]))
}

fn fold_as_in_math(folder: &Folder, op: Op, mnemonic: &str) -> Option<Fold> {
    fold_elements(folder, op, |_, operands| math::fold::compute(mnemonic, operands))
}

fn fold_comparison(folder: &Folder, compare: Compare) -> Option<Fold> {
    let op = compare.op;
    ensure(case(folder, op, Compare::COMPARE_TYPE) != Some("TOTALORDER"))?;
    check_comparison_type(folder, op).ok()?;

    let direction = case(folder, op, Compare::COMPARISON_DIRECTION)?.to_lowercase();
    fold_elements(folder, op, |Elements { from, .. }, operands| {
        let order = match operands {
            [Scalar::Int(left), Scalar::Int(right)] => Some(read(left, from).cmp(&read(right, from))),
            [Scalar::Float(left), Scalar::Float(right)] => left.compare(*right),
            _ => return None,
        };

        // A NaN differs from everything.
        Some(boolean(order.map_or(direction == "ne", |order| holds(&direction, order))))
    })
}

fn evaluate_iota(folder: &Folder, iota: Iota) -> Option<Fold> {
    let ty = iota.output_type(folder);
    let axis = iota.iota_dimension(folder)? as usize;
    let elements = Elements { from: Type::i64(), to: ty.element() };

    let value =
        folder.generate(ty, |position| convert(elements, &[Scalar::Int(Int::new(64, *position.get(axis)?))]))?;
    Some(Fold::computed(value))
}

fn apply(in_arith: InArith, element: Type, left: &Scalar, right: &Scalar) -> Option<Scalar> {
    let [on_signed, on_unsigned, on_booleans, on_floats] = in_arith;

    let mnemonic = if element.is_float() {
        on_floats
    } else if element == Type::i1() {
        on_booleans
    } else if element.is_unsigned_int() {
        on_unsigned
    } else {
        on_signed
    };
    binary(mnemonic, left, right)
}

fn absolute(elements: Elements, operands: &[Scalar]) -> Option<Scalar> {
    match &operands[0] {
        Scalar::Int(int) => exact(elements.to, int.signed().magnitude().clone().into()),
        _ => math::fold::compute("absf", operands),
    }
}

fn negate(_: Elements, operands: &[Scalar]) -> Option<Scalar> {
    match &operands[0] {
        Scalar::Int(int) => Some(Scalar::Int(int.neg())),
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
        _ => return None,
    };

    if is_own_sign { Some(operands[0].clone()) } else { Scalar::of(elements.to, if is_negative { -1 } else { 1 }) }
}

fn select(_: Elements, operands: &[Scalar]) -> Option<Scalar> {
    let [condition, on_true, on_false] = operands else { return None };
    let chosen = if condition.as_int()?.is_zero() { on_false } else { on_true };
    Some(chosen.clone())
}

fn clamp(elements: Elements, operands: &[Scalar]) -> Option<Scalar> {
    let [low, value, high] = operands else { return None };
    let raised = apply(MAXIMUM, elements.from, value, low)?;
    apply(MINIMUM, elements.from, &raised, high)
}

/// The specification leaves the result open where the target type lacks the number. A float first loses its fraction
/// on the way to an integer.
fn convert(Elements { from, to }: Elements, operands: &[Scalar]) -> Option<Scalar> {
    match (&operands[0], to.float_format()) {
        (Scalar::Int(int), Some(format)) => {
            let number = read(int, from);
            let float = Float::from_integer(format, &number)?;
            let is_exact = float.to_integer(Rounding::TowardZero)? == number;
            is_exact.then_some(Scalar::Float(float))
        }
        (Scalar::Float(float), Some(format)) => float.convert_exactly(format).map(Scalar::Float),
        (Scalar::Int(int), None) if to == Type::i1() => Some(boolean(!int.is_zero())),
        (Scalar::Float(float), None) if to == Type::i1() => Some(boolean(!float.is_zero())),
        (Scalar::Int(int), None) => exact(to, read(int, from)),
        (Scalar::Float(float), None) => exact(to, float.to_integer(Rounding::TowardZero)?),
        _ => None,
    }
}

fn bitcast(Elements { from, to }: Elements, operands: &[Scalar]) -> Option<Scalar> {
    ensure(from.width() == to.width())?;
    from_bits(to, bits(&operands[0])?)
}
