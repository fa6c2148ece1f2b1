//! The values of batch normalization, Fourier transforms and the solvers, computed in `f64`.

use crate::hlo::records::case;
use crate::support::fourier::{Parts, transform};
use crate::support::rewriting::ensure;
use analysis::fold::{Coordinates, Fold, FoldTable, Folder, offset_of};
use ir::{Attr, Float, FloatFormat, Op, Scalar, Type, Value};
use ops::stablehlo::{BatchNormGrad, BatchNormInference, BatchNormTraining, Cholesky, Fft, TriangularSolve};

pub fn register(evaluators: &mut FoldTable) {
    evaluators.add_typed(normalize_with_statistics);
    evaluators.add_typed(normalize_batch);
    evaluators.add_typed(normalization_gradient);
    evaluators.add_typed(fourier_transform);
    evaluators.add_typed(cholesky);
    evaluators.add_typed(triangular_solve);
}

fn number(scalar: &Scalar) -> Option<f64> {
    scalar.as_float().filter(|float| FloatFormat::F64.holds(float.format())).map(Float::to_f64)
}

fn elements<T>(folder: &Folder, value: Value, read: fn(&Scalar) -> Option<T>) -> Option<Vec<T>> {
    let dense = folder.dense(value)?;
    (0..folder.affordable(dense.ty())?).map(|offset| read(&dense.get(offset)?)).collect()
}

fn rounded(ty: Type, number: f64) -> Option<Scalar> {
    Float::from_f64(ty.float_format()?, number).map(Scalar::Float)
}

fn tensor(folder: &Folder, ty: Type, numbers: &[f64]) -> Option<Attr> {
    folder.generate(ty, |at| rounded(ty.element(), *numbers.get(offset_of(ty.dims()?, at))?))
}

/// The op's operands start with the input, the scale and the offset.
fn normalized(folder: &Folder, op: Op, mean: &[f64], variance: &[f64]) -> Option<Attr> {
    let [input, scale, shift] = [0, 1, 2].map(|index| elements(folder, folder.operand(op, index), number));
    let (input, scale, shift) = (input?, scale?, shift?);
    let epsilon = folder.attr(op, BatchNormInference::EPSILON)?.as_float()?.to_f64();
    let axis = folder.int_attr(op, BatchNormInference::FEATURE_INDEX)? as usize;

    let ty = folder.result_type(op);
    folder.generate(ty, |at| {
        let feature = at[axis] as usize;
        let centered = input.get(offset_of(ty.dims()?, at))? - mean.get(feature)?;
        rounded(
            ty.element(),
            centered / (variance.get(feature)? + epsilon).sqrt() * scale.get(feature)? + shift.get(feature)?,
        )
    })
}

fn normalize_with_statistics(folder: &Folder, norm: BatchNormInference) -> Option<Fold> {
    let mean = elements(folder, norm.mean(folder), number)?;
    let variance = elements(folder, norm.variance(folder), number)?;
    normalized(folder, norm.op, &mean, &variance).map(Fold::computed)
}

fn normalize_batch(folder: &Folder, norm: BatchNormTraining) -> Option<Fold> {
    let input = elements(folder, norm.operand(folder), number)?;
    let dims = folder.known_dims(norm.operand(folder))?;
    let axis = norm.feature_index(folder)? as usize;
    let features = folder.affordable(norm.batch_mean_type(folder))?;

    let average = |term: &dyn Fn(f64, usize) -> f64| {
        let mut means = vec![0.0; features];
        for (at, &value) in Coordinates::new(dims).zip(&input) {
            *means.get_mut(at[axis] as usize)? += term(value, at[axis] as usize) * features as f64 / input.len() as f64;
        }
        Some(means)
    };
    let mean = average(&|value, _| value)?;
    let variance = average(&|value, feature| (value - mean[feature]).powi(2))?;

    Some(Fold::all_computed([
        normalized(folder, norm.op, &mean, &variance)?,
        tensor(folder, norm.batch_mean_type(folder), &mean)?,
        tensor(folder, norm.batch_var_type(folder), &variance)?,
    ]))
}

fn normalization_gradient(folder: &Folder, grad: BatchNormGrad) -> Option<Fold> {
    let operands = folder.operands(grad.op).iter().map(|&operand| elements(folder, operand, number));
    let [input, scale, mean, variance, gradient] = &operands.collect::<Option<Vec<_>>>()?[..] else { return None };
    let epsilon = grad.epsilon(folder)?.as_float()?.to_f64();
    let axis = grad.feature_index(folder)? as usize;

    let dims = folder.known_dims(grad.operand(folder))?;
    let features: Vec<usize> = Coordinates::new(dims).map(|at| at[axis] as usize).collect();
    let deviation = |feature: usize| (variance[feature] + epsilon).sqrt();
    let normalized = |offset: usize| (input[offset] - mean[features[offset]]) / deviation(features[offset]);

    let mut of_scale = vec![0.0; scale.len()];
    let mut of_offset = vec![0.0; scale.len()];
    for (offset, &feature) in features.iter().enumerate() {
        of_scale[feature] += gradient[offset] * normalized(offset);
        of_offset[feature] += gradient[offset];
    }

    let share = scale.len() as f64 / input.len() as f64;
    let of_element = |(offset, &feature): (usize, &usize)| {
        let through_statistics = (of_offset[feature] + normalized(offset) * of_scale[feature]) * share;
        scale[feature] / deviation(feature) * (gradient[offset] - through_statistics)
    };
    let of_input: Vec<f64> = features.iter().enumerate().map(of_element).collect();

    Some(Fold::all_computed([
        tensor(folder, grad.grad_operand_type(folder), &of_input)?,
        tensor(folder, grad.grad_scale_type(folder), &of_scale)?,
        tensor(folder, grad.grad_offset_type(folder), &of_offset)?,
    ]))
}

fn parts(scalar: &Scalar) -> Option<Parts> {
    match scalar {
        Scalar::Complex(parts) => number(&parts[0]).zip(number(&parts[1])),
        real => Some((number(real)?, 0.0)),
    }
}

fn fourier_transform(folder: &Folder, fft: Fft) -> Option<Fold> {
    let kind = case(folder, fft.op, Fft::FFT_TYPE)?;
    let is_inverse = kind.starts_with('I');
    let lengths = fft.fft_length(folder)?;
    let ty = fft.result_type(folder);

    let mut values = elements(folder, fft.operand(folder), parts)?;
    let mut dims = folder.known_dims(fft.operand(folder))?.to_vec();
    let last = dims.len().checked_sub(1)?;
    folder.afford_steps(&[&dims[..], &[2, lengths.iter().sum()]].concat())?;

    for axis in dims.len().checked_sub(lengths.len())?..dims.len() {
        if kind == "IRFFT" && axis == last {
            values = with_mirrored_half(&values, dims[last] as usize, *lengths.last()? as usize)?;
            dims[last] = *lengths.last()?;
        }
        values = transform(&values, &dims, axis, is_inverse);
    }

    let divisor = if is_inverse { lengths.iter().map(|&length| length as f64).product() } else { 1.0 };
    let value = folder.generate(ty, |at| {
        let (real, imaginary) = *values.get(offset_of(&dims, at))?;
        let Some(part) = ty.element().complex_element() else { return rounded(ty.element(), real / divisor) };
        Some(Scalar::Complex(Box::new([rounded(part, real / divisor)?, rounded(part, imaginary / divisor)?])))
    });
    value.map(Fold::computed)
}

/// The whole rows of the spectrum of real numbers, whose second half is the conjugate of the first.
fn with_mirrored_half(halves: &[Parts], half_length: usize, length: usize) -> Option<Vec<Parts>> {
    ensure(half_length == length / 2 + 1)?;

    let element = |half: &[Parts], index: usize| {
        half.get(index).copied().unwrap_or_else(|| (half[length - index].0, -half[length - index].1))
    };
    Some(halves.chunks(half_length).flat_map(|half| (0..length).map(move |index| element(half, index))).collect())
}

/// The number of rows of the square matrices in a batch, if the work on them is affordable.
fn matrix_size(folder: &Folder, matrices: Value, result: Type) -> Option<usize> {
    let size = *folder.known_dims(matrices)?.last()?;
    folder.afford_steps(&[result.element_count()?, size])?;
    usize::try_from(size).ok().filter(|&size| size > 0)
}

/// The other triangle of the result is zero.
fn cholesky(folder: &Folder, cholesky: Cholesky) -> Option<Fold> {
    let ty = cholesky.result_type(folder);
    let input = elements(folder, cholesky.a(folder), number)?;
    let size = matrix_size(folder, cholesky.a(folder), ty)?;
    folder.choose("leaves half of its result to the implementation")?;

    let is_lower = cholesky.lower(folder) == Some(true);
    let at = |row: usize, column: usize| if is_lower { row * size + column } else { column * size + row };

    let mut result = vec![0.0; input.len()];
    for (matrix, factor) in input.chunks(size * size).zip(result.chunks_mut(size * size)) {
        for (row, column) in (0..size).flat_map(|row| (0..=row).map(move |column| (row, column))) {
            let known: f64 = (0..column).map(|earlier| factor[at(row, earlier)] * factor[at(column, earlier)]).sum();
            let rest = matrix[at(row, column)] - known;
            factor[at(row, column)] = if row == column { rest.sqrt() } else { rest / factor[at(column, column)] };
        }
    }
    tensor(folder, ty, &result).map(Fold::computed)
}

fn triangular_solve(folder: &Folder, solve: TriangularSolve) -> Option<Fold> {
    let ty = solve.result_type(folder);
    let matrices = elements(folder, solve.a(folder), number)?;
    let mut solutions = elements(folder, solve.b(folder), number)?;
    let size = matrix_size(folder, solve.a(folder), ty)?;
    let count = (solutions.len() * size).checked_div(matrices.len()).filter(|&count| count > 0)?;

    // `x a = b` is solved as `aᵀ xᵀ = bᵀ`.
    let is_left = solve.left_side(folder)?;
    let is_transposed = (case(folder, solve.op, TriangularSolve::TRANSPOSE_A)? == "NO_TRANSPOSE") != is_left;
    let in_matrix = |row: usize, column: usize| if is_transposed { column * size + row } else { row * size + column };
    let in_solution = |row: usize, system: usize| if is_left { row * count + system } else { system * size + row };

    let mut rows: Vec<usize> = (0..size).collect();
    if solve.lower(folder)? == is_transposed {
        rows.reverse();
    }
    let has_unit_diagonal = solve.unit_diagonal(folder)?;

    for (matrix, solution) in matrices.chunks(size * size).zip(solutions.chunks_mut(size * count)) {
        for system in 0..count {
            for (solved, &row) in rows.iter().enumerate() {
                let term = |&column: &usize| matrix[in_matrix(row, column)] * solution[in_solution(column, system)];
                let rest = solution[in_solution(row, system)] - rows[..solved].iter().map(term).sum::<f64>();
                solution[in_solution(row, system)] =
                    if has_unit_diagonal { rest } else { rest / matrix[in_matrix(row, row)] };
            }
        }
    }
    tensor(folder, ty, &solutions).map(Fold::computed)
}
