//! The discrete Fourier transform, summed term by term in `f64`.

use std::f64::consts::TAU;

/// The real and the imaginary part.
pub type Parts = (f64, f64);

/// Transforms each lane along the axis of a row-major tensor. The inverse is not divided by the length.
pub fn transform(values: &[Parts], dims: &[i64], axis: usize, is_inverse: bool) -> Vec<Parts> {
    let length = dims[axis] as usize;
    let stride = dims[axis + 1..].iter().product::<i64>() as usize;

    let turn = if is_inverse { TAU } else { -TAU };
    let roots: Vec<Parts> = (0..length).map(|step| libm::sincos(turn * step as f64 / length as f64)).collect();

    let sum_at = |offset: usize| {
        let frequency = offset / stride % length;
        let start = offset - frequency * stride;

        (0..length).fold((0.0, 0.0), |(real_sum, imaginary_sum), index| {
            let (real, imaginary) = values[start + index * stride];
            let (sine, cosine) = roots[index * frequency % length];
            (real_sum + real * cosine - imaginary * sine, imaginary_sum + real * sine + imaginary * cosine)
        })
    };
    (0..values.len()).map(sum_at).collect()
}
