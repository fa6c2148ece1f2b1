//! The values of the LLVM dialect's ops on numbers and vectors. Each computes what an op of `arith` or `math` does.

use crate::arith::fold::holds_for_floats;
use crate::support::rewriting::{boolean, constant_op, elementwise, ensure};
use crate::support::{hazards, scalar};
use crate::{Registry, math};
use analysis::execution::{Hazard, PoisonRule};
use analysis::fold::{Fold, Folder};
use ir::{Attr, Int, Op, Rounding, Scalar, Type};
use num_bigint::BigInt;
use ods::{Defined, Ir, OpState};
use ops::llvm::{self, Extractelement, Icmp, Insertelement, MlirConstant, Shufflevector};

/// Each op with the op of `arith` that computes it.
const IN_ARITH: &[(&str, &str)] = &[
    (llvm::Add::NAME, "addi"),
    (llvm::Sub::NAME, "subi"),
    (llvm::Mul::NAME, "muli"),
    (llvm::Sdiv::NAME, "divsi"),
    (llvm::Udiv::NAME, "divui"),
    (llvm::Srem::NAME, "remsi"),
    (llvm::Urem::NAME, "remui"),
    (llvm::And::NAME, "andi"),
    (llvm::Or::NAME, "ori"),
    (llvm::Xor::NAME, "xori"),
    (llvm::Shl::NAME, "shli"),
    (llvm::Ashr::NAME, "shrsi"),
    (llvm::Lshr::NAME, "shrui"),
    (llvm::Fadd::NAME, "addf"),
    (llvm::Fsub::NAME, "subf"),
    (llvm::Fmul::NAME, "mulf"),
    (llvm::Fdiv::NAME, "divf"),
    (llvm::Frem::NAME, "remf"),
    (llvm::IntrSmax::NAME, "maxsi"),
    (llvm::IntrSmin::NAME, "minsi"),
    (llvm::IntrUmax::NAME, "maxui"),
    (llvm::IntrUmin::NAME, "minui"),
    (llvm::IntrMaximum::NAME, "maximumf"),
    (llvm::IntrMinimum::NAME, "minimumf"),
    (llvm::IntrMaxnum::NAME, "maxnumf"),
    (llvm::IntrMinnum::NAME, "minnumf"),
    (llvm::Sext::NAME, "extsi"),
    (llvm::Zext::NAME, "extui"),
    (llvm::Trunc::NAME, "trunci"),
    (llvm::Sitofp::NAME, "sitofp"),
    (llvm::Uitofp::NAME, "uitofp"),
    (llvm::Fptosi::NAME, "fptosi"),
    (llvm::Fptoui::NAME, "fptoui"),
    (llvm::Fpext::NAME, "extf"),
    (llvm::Fptrunc::NAME, "truncf"),
];

/// Each op with the op of `math` that computes it.
const IN_MATH: &[(&str, &str)] = &[
    (llvm::IntrAbs::NAME, "absi"),
    (llvm::IntrCtlz::NAME, "ctlz"),
    (llvm::IntrCttz::NAME, "cttz"),
    (llvm::IntrCtpop::NAME, "ctpop"),
    (llvm::IntrFabs::NAME, "absf"),
    (llvm::IntrCopysign::NAME, "copysign"),
    (llvm::IntrCeil::NAME, "ceil"),
    (llvm::IntrFloor::NAME, "floor"),
    (llvm::IntrRound::NAME, "round"),
    (llvm::IntrRoundeven::NAME, "roundeven"),
    (llvm::IntrTrunc::NAME, "trunc"),
    (llvm::IntrSqrt::NAME, "sqrt"),
    (llvm::IntrFma::NAME, "fma"),
    (llvm::IntrExp::NAME, "exp"),
    (llvm::IntrExp2::NAME, "exp2"),
    (llvm::IntrLog::NAME, "log"),
    (llvm::IntrLog2::NAME, "log2"),
    (llvm::IntrLog10::NAME, "log10"),
    (llvm::IntrPow::NAME, "powf"),
    (llvm::IntrPowi::NAME, "fpowi"),
    (llvm::IntrSin::NAME, "sin"),
    (llvm::IntrCos::NAME, "cos"),
    (llvm::IntrTan::NAME, "tan"),
    (llvm::IntrTanh::NAME, "tanh"),
];

/// Takes one element of each operand.
type Function = fn(&Folder, Op, &[Scalar]) -> Option<Scalar>;

const OTHERS: &[(&str, Function)] = &[
    (Icmp::NAME, compare),
    (llvm::Fcmp::NAME, compare),
    (llvm::Fneg::NAME, |_, _, operands| operands[0].as_float()?.negated().map(Scalar::Float)),
    (llvm::Select::NAME, |_, _, operands| scalar::select(operands)),
    (llvm::IntrFmuladd::NAME, multiply_add),
    (llvm::IntrBitreverse::NAME, |_, _, operands| reversed(&operands[0], 1)),
    (llvm::IntrBswap::NAME, |_, _, operands| reversed(&operands[0], 8)),
    (llvm::IntrFshl::NAME, |_, _, operands| funnel_shift(operands, true)),
    (llvm::IntrFshr::NAME, |_, _, operands| funnel_shift(operands, false)),
];

pub fn register(registry: &mut Registry) {
    let analysis::Hooks { folders, semantics, .. } = &mut registry.hooks;
    folders.materializers.insert("llvm", materialize);

    let evaluators = &mut folders.evaluators;
    for &(name, mnemonic) in IN_ARITH {
        evaluators
            .add(name, move |folder, op| evaluate(folder, op, |operands| as_in_arith(folder, op, mnemonic, operands)));
    }
    for &(name, mnemonic) in IN_MATH {
        evaluators.add(name, move |folder, op| evaluate(folder, op, math::fold::function(mnemonic)?));
    }
    for &(name, function) in OTHERS {
        evaluators.add(name, move |folder, op| evaluate(folder, op, |operands| function(folder, op, operands)));
    }

    let names = IN_ARITH.iter().chain(IN_MATH).map(|(name, _)| *name).chain(OTHERS.iter().map(|(name, _)| *name));
    semantics.hazards.add(names.collect::<Vec<_>>().as_slice(), find_hazard);

    evaluators.add_typed(bitcast);
    evaluators.add_typed(extract_element);
    evaluators.add_typed(insert_element);
    evaluators.add_typed(shuffle);

    let moving = [llvm::Bitcast::NAME, Extractelement::NAME, Insertelement::NAME, Shufflevector::NAME];
    semantics.poison_rules.add([&moving[..], &[llvm::Select::NAME]], PoisonRule::Moves);
}

fn materialize(value: &Attr, ty: Type) -> Option<OpState> {
    ensure(value.ty() == Some(ty) && !ty.is_tensor() && !ty.element().is_index())?;
    Some(constant_op(MlirConstant::NAME, MlirConstant::VALUE, value, ty))
}

fn find_hazard(ir: &Ir, op: Op, operands: &[Scalar]) -> Option<Hazard> {
    let is_set = |flag: &str| ir.int_attr(op, flag).is_some_and(|flag| flag != 0);
    let is_ruled_out = |int: &Int| {
        is_set(llvm::IntrCtlz::IS_ZERO_POISON) && int.is_zero()
            || is_set(llvm::IntrAbs::IS_INT_MIN_POISON) && *int == Int::signed_min(int.width())
    };
    if operands.first()?.as_int().is_some_and(is_ruled_out) {
        return Some(Hazard::Poison);
    }

    let in_arith = IN_ARITH.iter().find(|(name, _)| ir.is(op, name));
    hazards::find(ir, op, in_arith.map_or("", |(_, mnemonic)| mnemonic), operands)
}

fn evaluate(folder: &Folder, op: Op, function: impl Fn(&[Scalar]) -> Option<Scalar>) -> Option<Fold> {
    elementwise(folder, op, |operands| find_hazard(folder, op, operands).map_or_else(|| function(operands), |_| None))
}

fn as_in_arith(ir: &Ir, op: Op, mnemonic: &str, operands: &[Scalar]) -> Option<Scalar> {
    match operands {
        [operand] => scalar::cast(mnemonic, operand, ir.result_type(op).element(), Some(Rounding::NearestEven)),
        _ => scalar::binary(mnemonic, &operands[0], &operands[1]),
    }
}

fn compare(folder: &Folder, op: Op, operands: &[Scalar]) -> Option<Scalar> {
    let predicate = folder.enum_keywords(op, Icmp::PREDICATE)?;

    Some(boolean(match operands {
        [Scalar::Int(left), Scalar::Int(right)] => scalar::holds_for_ints(&predicate, left, right),
        _ => holds_for_floats(
            predicate.trim_start_matches('_'),
            operands[0].as_float()?.compare(operands[1].as_float()?),
        ),
    }))
}

/// The target may round once or twice.
fn multiply_add(folder: &Folder, _: Op, operands: &[Scalar]) -> Option<Scalar> {
    let fused = math::fold::compute("fma", operands)?;
    let unfused = scalar::binary("addf", &scalar::binary("mulf", &operands[0], &operands[1])?, &operands[2])?;

    if fused != unfused {
        folder.choose("may or may not round its product before it adds")?;
    }
    Some(unfused)
}

/// The groups of so many bits in the opposite order.
fn reversed(operand: &Scalar, group_width: u32) -> Option<Scalar> {
    let int = operand.as_int()?;
    let bits = int.unsigned();

    let group = |index: u32| (&bits >> (index * group_width)) & BigInt::from((1u32 << group_width) - 1);
    let result = (0..int.width() / group_width).fold(BigInt::ZERO, |high, index| high << group_width | group(index));
    Some(Scalar::Int(Int::from_big(int.width(), result)))
}

fn funnel_shift(operands: &[Scalar], is_left: bool) -> Option<Scalar> {
    let [Scalar::Int(high), Scalar::Int(low), Scalar::Int(amount)] = operands else { return None };
    let width = high.width();
    ensure(width > 0)?;

    let amount = u32::try_from(amount.unsigned() % width).ok()?;
    let both = high.unsigned() << width | low.unsigned();
    Some(Scalar::Int(Int::from_big(width, both >> if is_left { width - amount } else { amount })))
}

fn bitcast(folder: &Folder, cast: llvm::Bitcast) -> Option<Fold> {
    scalar::reinterpreted(folder, &folder.constant(cast.arg(folder))?, cast.res_type(folder)).map(Fold::computed)
}

/// A position outside the vector gives poison.
fn lane(folder: &Folder, op: Op, length: usize) -> Option<i64> {
    let position = folder.int(folder.named(op, Extractelement::POSITION)?)?.to_u64();
    position
        .filter(|&position| position < length as u64)
        .map_or_else(|| folder.poison(), |position| Some(position as i64))
}

fn extract_element(folder: &Folder, extract: Extractelement) -> Option<Fold> {
    let vector = folder.dense(extract.vector(folder)).filter(|vector| !vector.ty().is_scalable())?;
    let element = vector.at(&[lane(folder, extract.op, vector.len())?])?;
    Some(Fold::computed(Attr::constant(extract.res_type(folder), element)))
}

fn insert_element(folder: &Folder, insert: Insertelement) -> Option<Fold> {
    let vector = folder.dense(insert.vector(folder)).filter(|vector| !vector.ty().is_scalable())?;
    let element = folder.constant(insert.value(folder))?.as_uniform()?;
    let position = [lane(folder, insert.op, vector.len())?];

    let value = folder
        .generate(insert.res_type(folder), |at| if at == position { Some(element.clone()) } else { vector.at(at) });
    value.map(Fold::computed)
}

fn shuffle(folder: &Folder, shuffle: Shufflevector) -> Option<Fold> {
    let sources = [folder.dense(shuffle.v1(folder))?, folder.dense(shuffle.v2(folder))?];
    let mask = shuffle.mask(folder)?;
    let ty = shuffle.res_type(folder);
    let length = sources[0].len();

    let value = folder.generate(ty, |at| match usize::try_from(*mask.get(at[0] as usize)?) {
        Ok(picked) => sources.get(picked.checked_div(length)?)?.get(picked % length),
        Err(_) => folder.poison_element(ty.element()),
    });
    value.map(Fold::computed)
}
