//! The range and the mean of a constant's elements, and how many are zeros, NaNs and infinities.

use ir::{Dense, Scalar, Type};
use std::cmp::Ordering;

/// Elements of up to so many bytes have so few values that each is decoded only once.
const TABULATED_BYTES: usize = 2;

#[derive(Default)]
pub struct Spread {
    /// The indices of the least and the greatest element. NaNs are left out.
    pub least: Option<usize>,
    pub greatest: Option<usize>,
    /// Of the finite elements.
    pub mean: Option<f64>,
    pub zeros: usize,
    pub nans: usize,
    pub infinities: usize,
}

fn is_unsigned(element: Type) -> bool {
    element.is_unsigned_int() || element == Type::i1()
}

/// The element, rounded if it is a wide integer or float.
fn approximate(dense: &Dense, index: usize) -> Option<f64> {
    match dense.get(index)? {
        Scalar::Float(float) => Some(float.to_f64()),
        Scalar::Int(int) if is_unsigned(dense.ty().element()) => {
            int.to_u64().map(|small| small as f64).or_else(|| int.unsigned().to_string().parse().ok())
        }
        Scalar::Int(int) => int.to_i64().map(|small| small as f64).or_else(|| int.signed().to_string().parse().ok()),
        Scalar::Complex(_) | Scalar::String(_) => None,
    }
}

/// For two elements that are rounded to the same number.
fn compare_exactly(dense: &Dense, left: usize, right: usize) -> Option<Ordering> {
    match (dense.get(left)?, dense.get(right)?) {
        (Scalar::Int(left), Scalar::Int(right)) if is_unsigned(dense.ty().element()) => Some(left.cmp_unsigned(&right)),
        (Scalar::Int(left), Scalar::Int(right)) => Some(left.cmp_signed(&right)),
        (left, right) => left.as_float()?.compare(right.as_float()?),
    }
}

impl Spread {
    /// `None` for a splat, and for elements that have no order.
    pub fn of(dense: &Dense) -> Option<Spread> {
        let element = dense.ty().element();
        let size = Dense::element_bytes(element)?;
        let bytes = dense.bytes()?;

        if element == Type::f32() {
            let numbers = bytes.as_chunks().0.iter().map(|&bytes| Some(f32::from_le_bytes(bytes).into()));
            return Spread::of_numbers(dense, numbers);
        }
        if size > TABULATED_BYTES {
            return Spread::of_numbers(dense, (0..dense.len()).map(|index| approximate(dense, index)));
        }

        let mut decoded = vec![None; 1 << (8 * size)];
        let numbers = bytes.chunks_exact(size).enumerate().map(|(index, bytes)| {
            let bits = bytes.iter().fold(0, |bits, &byte| bits << 8 | usize::from(byte));
            *decoded[bits].get_or_insert_with(|| approximate(dense, index))
        });
        Spread::of_numbers(dense, numbers)
    }

    fn of_numbers(dense: &Dense, numbers: impl Iterator<Item = Option<f64>>) -> Option<Spread> {
        let may_be_rounded = dense.ty().element().width()? > f64::MANTISSA_DIGITS;
        let mut extremes: [(Ordering, Option<(f64, usize)>); 2] = [(Ordering::Less, None), (Ordering::Greater, None)];
        let mut spread = Spread::default();

        // Each term is divided first, so that large elements do not overflow the sum.
        let share = 1.0 / dense.len() as f64;
        let mut shares = 0.0;

        for (index, number) in numbers.enumerate() {
            let number = number?;
            spread.zeros += usize::from(number == 0.0);
            spread.nans += usize::from(number.is_nan());
            spread.infinities += usize::from(number.is_infinite());
            shares += if number.is_finite() { number * share } else { 0.0 };

            for (wanted, extreme) in &mut extremes {
                let order = match *extreme {
                    None => (!number.is_nan()).then_some(*wanted),
                    Some((held, at)) if may_be_rounded && held == number => compare_exactly(dense, index, at),
                    Some((held, _)) => number.partial_cmp(&held),
                };
                if order == Some(*wanted) {
                    *extreme = Some((number, index));
                }
            }
        }

        let finite = dense.len() - spread.nans - spread.infinities;
        spread.mean = (finite > 0).then(|| shares * (dense.len() as f64 / finite as f64));
        [spread.least, spread.greatest] = extremes.map(|(_, extreme)| extreme.map(|(_, index)| index));
        Some(spread)
    }
}
