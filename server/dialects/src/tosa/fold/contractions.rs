//! Matrix products, convolutions and pools of known tensors. Sums run in the specification's order.

use super::elements::saturated;
use super::evaluate::Layer;
use super::reductions::combine_all;
use super::rescale::divided_by_count;
use crate::support::rewriting::ensure;
use crate::support::scalar::{binary, exact, read};
use analysis::fold::Coordinates;
use ir::{Attr, Dense, Rounding, Scalar, Type, Value};
use num_bigint::BigInt;
use ods::Defined;
use ops::tosa::{AvgPool2d, Conv2d, Matmul, TransposeConv2d};

/// Computes in the type in which an op sums. An integer overflow gives nothing.
#[derive(Clone, Copy)]
struct Accumulator(Type);

impl Accumulator {
    fn zero(self) -> Option<Scalar> {
        Scalar::of(self.0, 0)
    }

    fn convert(self, value: &Scalar) -> Option<Scalar> {
        if let Scalar::Float(float) = value {
            return float.convert(self.0.float_format()?, Rounding::NearestEven).map(Scalar::Float);
        }

        ensure(self.0.is_int())?;
        exact(self.0, value.as_int()?.signed())
    }

    fn add(self, left: &Scalar, right: &Scalar) -> Option<Scalar> {
        self.apply(left, right, "addf", |left, right| left + right)
    }

    fn subtract(self, left: &Scalar, right: &Scalar) -> Option<Scalar> {
        self.apply(left, right, "subf", |left, right| left - right)
    }

    fn multiply(self, left: &Scalar, right: &Scalar) -> Option<Scalar> {
        self.apply(left, right, "mulf", |left, right| left * right)
    }

    fn apply(self, left: &Scalar, right: &Scalar, on_floats: &str, on_ints: OnIntegers) -> Option<Scalar> {
        match (self.convert(left)?, self.convert(right)?) {
            (Scalar::Int(left), Scalar::Int(right)) => {
                exact(self.0, on_ints(read(&left, self.0), read(&right, self.0)))
            }
            (left, right) => binary(on_floats, &left, &right),
        }
    }
}

type OnIntegers = fn(BigInt, BigInt) -> BigInt;

/// How the window of a convolution or a pool moves over the spatial dims.
struct Window {
    padding: Vec<i64>,
    strides: Vec<i64>,
    dilations: Vec<i64>,
}

impl Window {
    fn of(layer: &Layer) -> Option<Window> {
        let list = |name| layer.folder.ints_attr(layer.op, name);

        let strides = list(Conv2d::STRIDE)?;
        let dilations = list(Conv2d::DILATION).unwrap_or_else(|| vec![1; strides.len()]);
        Some(Window { padding: list(Conv2d::PAD)?, strides, dilations })
    }

    /// The position in the input of an offset in the window of the result's element at `position`.
    fn input_position(&self, position: &[i64], offset: &[i64], channel: i64) -> Option<Vec<i64>> {
        let batch = *position.first()?;

        let mut origin = vec![batch];
        for (dim, &stride) in self.strides.iter().enumerate() {
            let start = position.get(dim + 1)?.checked_mul(stride)?.checked_sub(*self.padding.get(2 * dim)?)?;
            let distance = offset.get(dim)?.checked_mul(*self.dilations.get(dim)?)?;
            origin.push(start.checked_add(distance)?);
        }

        origin.push(channel);
        Some(origin)
    }
}

/// An op that sums products of its input and its weights, each less its zero point.
struct Contraction {
    weights: Dense,
    weight_dims: &'static [i64],
    input_zero_point: Scalar,
    weight_zero_point: Scalar,
    accumulator: Accumulator,
    bias: Option<Dense>,
}

/// The positions of the two elements that one term of a sum multiplies.
struct Term {
    input: Vec<i64>,
    weight: Vec<i64>,
}

impl Contraction {
    fn new(layer: &Layer, weights: Value, input_zero_point: Value, weight_zero_point: Value) -> Option<Contraction> {
        // The table lets each operand be unsigned, but the specification computes on signed numbers only.
        let weights = layer.folder.dense(weights)?;
        ensure(!layer.elements.from.is_unsigned_int() && !weights.ty().element().is_unsigned_int())?;

        let weight_dims = weights.ty().dims()?;
        ensure(weight_dims.len() >= 3 && layer.result_type.rank() == Some(weight_dims.len()))?;

        Some(Contraction {
            weights,
            weight_dims,
            input_zero_point: layer.scalar(input_zero_point)?,
            weight_zero_point: layer.scalar(weight_zero_point)?,
            accumulator: Accumulator(layer.elements.to),
            bias: None,
        })
    }

    fn of_convolution(layer: &Layer) -> Option<Contraction> {
        let operand = |name| layer.folder.named(layer.op, name);

        let weights = operand(Conv2d::WEIGHT)?;
        let contraction = Contraction::new(layer, weights, operand(Conv2d::INPUT_ZP)?, operand(Conv2d::WEIGHT_ZP)?)?;
        let accumulator = Accumulator(layer.folder.attr(layer.op, Conv2d::ACC_TYPE)?.as_type()?);
        let bias = layer.folder.dense(operand(Conv2d::BIAS)?)?;
        Some(Contraction { accumulator, bias: Some(bias), ..contraction })
    }

    /// Each element of the result has one term for each offset in `summed_dims`.
    fn compute(
        &self,
        layer: &Layer,
        summed_dims: &[i64],
        term_at: impl Fn(&[i64], &[i64]) -> Option<Term>,
    ) -> Option<Attr> {
        ensure_affordable(layer, summed_dims)?;
        let accumulator = self.accumulator;
        let output = Accumulator(layer.elements.to);

        layer.folder.generate(layer.result_type, |position| {
            let mut total = accumulator.zero()?;
            for offset in Coordinates::new(summed_dims) {
                let term = term_at(position, &offset)?;

                // The padding adds nothing.
                let Some(value) = layer.input.at(&term.input) else { continue };
                let value = accumulator.subtract(&value, &self.input_zero_point)?;
                let weight = accumulator.subtract(&self.weights.at(&term.weight)?, &self.weight_zero_point)?;
                total = accumulator.add(&total, &accumulator.multiply(&value, &weight)?)?;
            }

            let Some(bias) = &self.bias else { return output.convert(&total) };
            let channel = *position.last()?;
            output.add(&total, &bias.splat_value().or_else(|| bias.at(&[channel]))?)
        })
    }
}

/// Checks that the op, with a window of that shape for each element of its result, is small enough to compute.
fn ensure_affordable(layer: &Layer, window: &[i64]) -> Option<()> {
    layer.folder.afford_steps(&[layer.result_type.dims()?, window].concat())
}

pub fn matmul(layer: &Layer) -> Option<Attr> {
    let folder = layer.folder;
    let matmul: Matmul = layer.typed()?;
    let contraction = Contraction::new(layer, matmul.b(folder), matmul.a_zp(folder), matmul.b_zp(folder))?;

    // The verifier does not compare the shapes, and a matrix product has no padding.
    let &[batches, rows, depth] = layer.input.ty().dims()? else { return None };
    let &[_, _, columns] = contraction.weight_dims else { return None };
    ensure(contraction.weight_dims == [batches, depth, columns])?;
    ensure(layer.result_type.dims()? == [batches, rows, columns])?;

    contraction.compute(layer, &[depth], |position, offset| {
        let &[batch, row, column] = position else { return None };
        Some(Term { input: vec![batch, row, offset[0]], weight: vec![batch, offset[0], column] })
    })
}

/// The weights have the output channels first and the input channels last.
pub fn convolution(layer: &Layer) -> Option<Attr> {
    let contraction = Contraction::of_convolution(layer)?;
    let window = Window::of(layer)?;

    contraction.compute(layer, &contraction.weight_dims[1..], |position, offset| {
        let input = window.input_position(position, offset, *offset.last()?)?;
        Some(Term { input, weight: [&[*position.last()?], offset].concat() })
    })
}

/// Each input channel gives as many output channels as the last dim of the weights says.
pub fn depthwise_convolution(layer: &Layer) -> Option<Attr> {
    let contraction = Contraction::of_convolution(layer)?;
    let window = Window::of(layer)?;
    let &[height, width, _, multiplier] = contraction.weight_dims else { return None };

    contraction.compute(layer, &[height, width], |position, offset| {
        let output_channel = *position.last()?;
        let channel = output_channel.checked_div(multiplier)?;

        let input = window.input_position(position, offset, channel)?;
        Some(Term { input, weight: [offset, &[channel, output_channel % multiplier]].concat() })
    })
}

/// Each element of the input adds its products with the weights to a window of the result.
pub fn transposed_convolution(layer: &Layer) -> Option<Attr> {
    let contraction = Contraction::of_convolution(layer)?;
    let convolution: TransposeConv2d = layer.typed()?;
    let padding = convolution.out_pad(layer.folder)?;
    let strides = convolution.stride(layer.folder)?;

    contraction.compute(layer, &contraction.weight_dims[1..], |position, offset| {
        let &[batch, _, _, output_channel] = position else { return None };

        // Between two strides there is no element, as there is none at -1.
        let origin = |axis: usize| {
            let distance = position[axis + 1].checked_sub(*padding.get(2 * axis)?)?.checked_sub(offset[axis])?;
            let stride = *strides.get(axis)?;
            Some(if distance.checked_rem(stride)? == 0 { distance / stride } else { -1 })
        };
        Some(Term {
            input: vec![batch, origin(0)?, origin(1)?, offset[2]],
            weight: [&[output_channel], offset].concat(),
        })
    })
}

pub fn max_pool(layer: &Layer) -> Option<Attr> {
    pool(layer, |values| combine_all(values, |largest, next| layer.elements.maximum(largest, next)))
}

pub fn average_pool(layer: &Layer) -> Option<Attr> {
    let folder = layer.folder;
    let average: AvgPool2d = layer.typed()?;
    let accumulator = Accumulator(average.acc_type(folder)?);
    let sum =
        |values: &[Scalar]| values.iter().try_fold(accumulator.zero()?, |total, next| accumulator.add(&total, next));

    if accumulator.0.is_float() {
        return pool(layer, |values| {
            let count = Scalar::of(accumulator.0, values.len() as i64)?;
            Accumulator(layer.elements.to).convert(&binary("divf", &sum(values)?, &count)?)
        });
    }

    let zero_point = |operand: Value| Some(layer.scalar(operand)?.as_int()?.signed());
    let input_zero_point = zero_point(average.input_zp(folder))?;
    let output_zero_point = zero_point(average.output_zp(folder))?;
    ensure(!layer.elements.from.is_unsigned_int())?;

    pool(layer, |values| {
        let total = sum(values)?.as_int()?.signed() - &input_zero_point * values.len();
        saturated(layer.elements.to, divided_by_count(total, values.len() as u64)? + &output_zero_point)
    })
}

/// `combine` gets the elements of each window, without the padding.
fn pool(layer: &Layer, combine: impl Fn(&[Scalar]) -> Option<Scalar>) -> Option<Attr> {
    let kernel = layer.folder.ints_attr(layer.op, AvgPool2d::KERNEL)?;
    let window = Window::of(layer)?;
    ensure_affordable(layer, &kernel)?;

    layer.folder.generate(layer.result_type, |position| {
        let channel = *position.last()?;
        let element = |offset: &[i64]| layer.input.at(&window.input_position(position, offset, channel)?);

        let values: Vec<Scalar> = Coordinates::new(&kernel).filter_map(|offset| element(&offset)).collect();
        combine(&values)
    })
}
