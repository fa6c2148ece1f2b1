//! Ops that work element by element, constants and random numbers.

use super::Rules;
use super::subject::Subject;
use crate::hlo::types::{dims, rank, real_part};
use analysis::require;
use analysis::verify::{Anchor, Check, broadcast_dims};
use ir::{Attr, Type, join};
use ods::TypedOp;
use ops::chlo::{self, BroadcastAdd, BroadcastCompare, BroadcastComplex, BroadcastSelect, ConstantLike};
use ops::stablehlo::{self, Abs, BitcastConvert, Clamp, Compare, Complex, Constant, Imag, Real, Select};
use ops::stablehlo::{Rng, RngBitGenerator};

const WITH_ACCURACY: [&[&str]; 12] = [
    stablehlo::Cbrt::NAMES,
    stablehlo::Cosine::NAMES,
    stablehlo::Exponential::NAMES,
    stablehlo::ExponentialMinusOne::NAMES,
    stablehlo::Log::NAMES,
    stablehlo::LogPlusOne::NAMES,
    stablehlo::Logistic::NAMES,
    stablehlo::Rsqrt::NAMES,
    stablehlo::Sine::NAMES,
    stablehlo::Sqrt::NAMES,
    stablehlo::Tan::NAMES,
    stablehlo::Tanh::NAMES,
];

pub fn register(rules: &mut Rules) {
    rules.add([Constant::NAMES, chlo::Constant::NAMES], verify_constant);
    rules.add_typed(verify_constant_like);
    rules.add([Abs::NAMES, Real::NAMES, Imag::NAMES], verify_real_result);
    rules.add_typed(verify_complex);
    rules.add_typed(verify_compare);
    rules.add_typed(verify_select);
    rules.add_typed(verify_clamp);
    rules.add(BitcastConvert::NAMES, verify_bitcast);
    rules.add(WITH_ACCURACY, verify_accuracy);
    rules.add_typed(verify_rng);
    rules.add_typed(verify_bit_generator);
}

fn verify_constant(subject: Subject) -> Check {
    let Some(ty) = subject.attr(Constant::VALUE).and_then(Attr::ty) else { return Ok(()) };
    subject.has_type(subject.output(), ty, "the result")
}

fn verify_constant_like(subject: Subject, _: ConstantLike) -> Check {
    let Some(ty) = subject.attr(ConstantLike::VALUE).and_then(Attr::ty) else { return Ok(()) };
    subject.same_elements(&[ty, subject.output()])
}

fn verify_real_result(subject: Subject) -> Check {
    subject.same_elements(&[real_part(subject.input()), subject.output()])
}

fn verify_complex(subject: Subject, complex: Complex) -> Check {
    subject.same_elements(&[complex.lhs_type(subject.ir()), real_part(subject.output())])
}

fn verify_compare(subject: Subject, compare: Compare) -> Check {
    let ir = subject.ir();
    subject.same_elements(&[compare.lhs_type(ir), compare.rhs_type(ir)])
}

fn check_scalar_or_like(subject: Subject, operand: Type, whole: Type) -> Check {
    if rank(operand) == 0 { Ok(()) } else { subject.same_shapes(&[operand, whole]) }
}

fn verify_select(subject: Subject, select: Select) -> Check {
    let ir = subject.ir();
    subject.all_compatible(&[select.on_true(ir), select.on_false(ir), select.result(ir)])?;
    check_scalar_or_like(subject, select.pred_type(ir), select.on_true_type(ir))
}

fn verify_clamp(subject: Subject, clamp: Clamp) -> Check {
    let ir = subject.ir();
    let clamped = clamp.operand_type(ir);
    subject.same_elements(&[clamp.min_type(ir), clamped, clamp.max_type(ir), subject.output()])?;

    check_scalar_or_like(subject, clamp.min_type(ir), clamped)?;
    check_scalar_or_like(subject, clamp.max_type(ir), clamped)
}

/// The side with the narrower elements has one more dim, which counts the pieces of a wide element.
fn verify_bitcast(subject: Subject) -> Check {
    let is_complex = |ty: Type| ty.element().complex_element().is_some();
    let is_same_kind = is_complex(subject.input()) == is_complex(subject.output());
    require!(is_same_kind, subject.op, TypeMismatch, "complex and real numbers cannot be bitcast to each other");

    let mut sides = [subject.input(), subject.output()];
    sides.sort_by_key(|&ty| real_part(ty).width());
    let [narrow, wide] = sides;

    let [Some(narrow_bits @ 1..), Some(wide_bits)] = sides.map(|ty| real_part(ty).width()) else { return Ok(()) };
    require!(
        wide_bits % narrow_bits == 0,
        subject.op,
        TypeMismatch,
        "{wide_bits} bits cannot be divided into elements of {narrow_bits}"
    );

    let mut wanted = dims(wide).to_vec();
    if narrow_bits < wide_bits {
        wanted.push(i64::from(wide_bits / narrow_bits));
    }
    subject.has_shape(narrow, &wanted, &format!("what is bitcast to or from `{wide}`"))
}

fn verify_accuracy(subject: Subject) -> Check {
    let name = stablehlo::Sine::RESULT_ACCURACY;
    let Some(accuracy) = subject.attr(name).and_then(Attr::as_dialect) else { return Ok(()) };

    let mode = accuracy.params.get("mode").and_then(Attr::as_enum).unwrap_or("TOLERANCE");
    if mode == "TOLERANCE" {
        return Ok(());
    }

    let is_nonzero = |tolerance: &Attr| {
        tolerance.as_i64().is_some_and(|ulps| ulps != 0) || tolerance.as_float().is_some_and(|bound| !bound.is_zero())
    };
    let has_tolerance = ["atol", "rtol", "ulps"].iter().filter_map(|field| accuracy.params.get(field)).any(is_nonzero);
    require!(!has_tolerance, subject.op => Anchor::Attr(name), InvalidAttribute, "the mode `{mode}` takes no tolerances");
    Ok(())
}

fn verify_rng(subject: Subject, rng: Rng) -> Check {
    let ir = subject.ir();
    subject.same_elements(&[rng.a_type(ir), rng.b_type(ir), subject.output()])
}

fn verify_bit_generator(subject: Subject, generator: RngBitGenerator) -> Check {
    let ir = subject.ir();
    subject.same_shapes(&[generator.initial_state_type(ir), generator.output_state_type(ir)])
}

/// CHLO's ops that broadcast their operands.
pub fn verify_broadcasting(subject: Subject) -> Check {
    let name = subject.ir().name(subject.op);
    let operands = subject.operand_types();
    let output = subject.output();

    let without_condition = if name == BroadcastSelect::NAME { &operands[1..] } else { &operands };
    subject.same_elements(without_condition)?;
    subject.same_elements(&match name {
        BroadcastCompare::NAME => [Type::i1(), output],
        BroadcastComplex::NAME => [without_condition[0], real_part(output)],
        _ => [without_condition[0], output],
    })?;

    let aligns_last_dims = subject.attr(BroadcastAdd::BROADCAST_DIMENSIONS).is_none();
    if !subject.can_be_judged() || !aligns_last_dims {
        return Ok(());
    }

    let shape = operands.iter().try_fold(Vec::new(), |shape, &ty| broadcast_dims(&shape, dims(ty)));
    require!(shape.is_some(), subject.op, ShapeMismatch, "({}) do not broadcast to one shape", join(&operands, ", "));
    subject.has_shape(output, &shape.unwrap_or_default(), "the result")
}
