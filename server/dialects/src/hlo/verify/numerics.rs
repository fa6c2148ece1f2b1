//! Linear algebra, Fourier transforms and batch normalization.

use super::Rules;
use super::subject::Subject;
use crate::hlo::records::case;
use crate::hlo::shapes::results::frequency_count;
use crate::hlo::types::{rank, real_part};
use analysis::require;
use analysis::verify::{Anchor, Check};
use ir::DYNAMIC;
use ods::{Defined, TypedOp};
use ops::stablehlo::{BatchNormGrad, BatchNormInference, BatchNormTraining, Cholesky, Fft, TriangularSolve};

pub fn register(rules: &mut Rules) {
    rules.add([Cholesky::NAMES, TriangularSolve::NAMES], verify_square_matrices);
    rules.add_typed(verify_triangular_solve);
    rules.add_typed(verify_fft);
    rules.add([BatchNormInference::NAMES, BatchNormTraining::NAMES, BatchNormGrad::NAMES], verify_batch_norm);
}

fn verify_square_matrices(subject: Subject) -> Check {
    let matrices = subject.input();
    let rank = rank(matrices) as i64;

    require!(rank >= 2, subject.op, ShapeMismatch, "`{matrices}` must have at least rank 2");
    subject.same_size((matrices, rank - 2), (matrices, rank - 1))
}

fn verify_triangular_solve(subject: Subject, solve: TriangularSolve) -> Check {
    let ir = subject.ir();
    let coefficients = solve.a_type(ir);
    let right_sides = solve.b_type(ir);
    subject.has_length(rank(right_sides), rank(coefficients), "the shape of `b`")?;

    let row_dim = rank(coefficients) as i64 - 2;
    let column_dim = row_dim + 1;
    for batch_dim in 0..row_dim {
        subject.same_size((coefficients, batch_dim), (right_sides, batch_dim))?;
    }

    let shared_dim = if subject.flag(TriangularSolve::LEFT_SIDE) { row_dim } else { column_dim };
    subject.same_size((coefficients, column_dim), (right_sides, shared_dim))?;

    require!(
        case(ir, subject.op, TriangularSolve::TRANSPOSE_A) != Some("TRANSPOSE_INVALID"),
        subject.op => Anchor::Attr(TriangularSolve::TRANSPOSE_A),
        InvalidAttribute,
        "`transpose_a` must say how to use `a`"
    );
    subject.same_elements(&[coefficients, right_sides, subject.output()])
}

fn verify_fft(subject: Subject, fft: Fft) -> Check {
    let Some(kind) = case(subject.ir(), subject.op, Fft::FFT_TYPE) else { return Ok(()) };
    let input = subject.input();
    let output = subject.output();

    let lengths = fft.fft_length(subject.ir()).unwrap_or_default();
    require!(
        (1..=rank(input).min(3)).contains(&lengths.len()),
        subject.op,
        ShapeMismatch,
        "`fft_length` must have from 1 to 3 elements, and no more than `{input}` has dims"
    );

    for (ty, is_real) in [(input, kind == "RFFT"), (output, kind == "IRFFT")] {
        let adjective = if is_real { "real" } else { "complex" };
        require!(
            ty.element().is_float() == is_real && matches!(real_part(ty).width(), Some(32 | 64)),
            subject.op,
            TypeConstraint,
            "`{kind}` needs {adjective} numbers of `f32` or `f64` in the place of `{ty}`"
        );
    }
    subject.same_elements(&[real_part(input), real_part(output)])?;

    let mut wanted = [vec![DYNAMIC; rank(input) - lengths.len()], lengths].concat();
    match (kind, wanted.last_mut()) {
        ("IRFFT", Some(last)) => *last = frequency_count(*last),
        ("RFFT", _) => {}
        _ => return Ok(()),
    }
    subject.has_shape(input, &wanted, "the operand")
}

/// Each operand after the first has one element per feature, but for a gradient, which is like the first.
fn verify_batch_norm(subject: Subject) -> Check {
    let ir = subject.ir();
    let input = subject.input();
    let feature_dim = subject.axis(BatchNormInference::FEATURE_INDEX, input)?;
    subject.same_elements(&[subject.operand_types(), subject.result_types()].concat())?;

    let gradient = ir.named(subject.op, BatchNormGrad::GRAD_OUTPUT);
    for &operand in &ir.operands(subject.op)[1..] {
        let ty = ir.ty(operand);
        if Some(operand) == gradient && rank(ty) != 1 {
            subject.same_shapes(&[input, ty])?;
        } else {
            subject.same_size((input, feature_dim), (ty, 0))?;
        }
    }
    Ok(())
}
