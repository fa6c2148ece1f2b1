//! The values of matrix products and convolutions. The operands are unpacked once, and reached by offsets.

use super::conversion::convert_freely;
use super::elements::{PRODUCT, SUM, apply};
use super::windows::Window;
use crate::hlo::records::{PairedDims, Record};
use crate::support::rewriting::ensure;
use analysis::fold::{Coordinates, Fold, FoldTable, Folder};
use ir::{Attr, Dense, FloatFormat, Op, Scalar, Type, Value};
use ods::{Defined, TypedOp};
use ops::stablehlo::{Convolution, Dot, DotGeneral, DynamicConv};

pub fn register(evaluators: &mut FoldTable) {
    evaluators.add_typed(dot);
    evaluators.add_typed(dot_general);
    evaluators.add([Convolution::NAMES, DynamicConv::NAMES], convolution);
}

/// An operand, with its elements in the type that the op sums in.
struct Factor {
    elements: Vec<Scalar>,
    dims: &'static [i64],
    strides: Vec<i64>,
}

impl Factor {
    fn of(folder: &Folder, value: Value, sum_type: Type) -> Option<Factor> {
        let dense = folder.dense(value)?;
        let dims = dense.ty().dims()?;

        let element = |offset: usize| convert_freely(&dense.get(offset)?, dense.ty().element(), sum_type);
        let elements = (0..folder.affordable(dense.ty())?).map(element).collect::<Option<_>>()?;
        let strides = if dims.contains(&0) { vec![0; dims.len()] } else { Type::contiguous_strides(dims) };
        Some(Factor { elements, dims, strides })
    }

    fn sizes(&self, dims: &[i64]) -> Option<Vec<i64>> {
        dims.iter().map(|&dim| self.dims.get(dim as usize).copied()).collect()
    }

    /// The offset of each position along those dims, in row-major order.
    fn offsets(&self, dims: &[i64]) -> Option<Vec<usize>> {
        let offset =
            |at: &[i64]| at.iter().zip(dims).map(|(index, &dim)| index * self.strides[dim as usize]).sum::<i64>();
        Some(Coordinates::new(&self.sizes(dims)?).map(|at| offset(&at) as usize).collect())
    }

    fn other_dims(&self, paired: &PairedDims) -> Vec<i64> {
        let paired = paired.all();
        (0..self.dims.len() as i64).filter(|dim| !paired.contains(dim)).collect()
    }
}

/// The two operands of an op, and the arithmetic on their elements.
struct Products {
    left: Factor,
    right: Factor,
    sum_type: Type,
    result_type: Type,
    zero: Scalar,
}

impl Products {
    fn of(folder: &Folder, op: Op) -> Option<Products> {
        let result_type = folder.result_type(op);
        let element = result_type.element();
        ensure(result_type.has_static_shape())?;
        folder.dense(folder.operand(op, 1))?;

        // Narrow floats are summed in `f32`, as XLA sums them.
        let is_narrow = element.float_format().is_some_and(|format| FloatFormat::F32.holds(format));
        let sum_type = if is_narrow { Type::f32() } else { element };

        Some(Products {
            zero: convert_freely(&Scalar::of(Type::i32(), 0)?, Type::i32(), sum_type)?,
            left: Factor::of(folder, folder.operand(op, 0), sum_type)?,
            right: Factor::of(folder, folder.operand(op, 1), sum_type)?,
            sum_type,
            result_type,
        })
    }

    /// An element of the result, from the offsets of each pair of factors.
    fn sum(&self, mut terms: impl Iterator<Item = (usize, usize)>) -> Option<Scalar> {
        let total = terms.try_fold(self.zero.clone(), |total, (left, right)| {
            let product =
                apply(PRODUCT, self.sum_type, self.left.elements.get(left)?, self.right.elements.get(right)?)?;
            apply(SUM, self.sum_type, &total, &product)
        });
        convert_freely(&total?, self.sum_type, self.result_type.element())
    }
}

fn dot(folder: &Folder, dot: Dot) -> Option<Fold> {
    let along = |dim: i64| PairedDims { batching: Vec::new(), contracting: vec![dim] };
    contract(folder, dot.op, [along(dot.lhs_type(folder).rank()? as i64 - 1), along(0)])
}

fn dot_general(folder: &Folder, dot: DotGeneral) -> Option<Fold> {
    if dot.algorithm(folder).is_some() {
        folder.choose("names an algorithm, whose rounding depends on the hardware")?;
    }
    contract(folder, dot.op, Record::new(dot.dot_dimension_numbers(folder)?)?.paired_dims())
}

/// The result has the batch, then the other dims of each operand.
fn contract(folder: &Folder, op: Op, [of_left, of_right]: [PairedDims; 2]) -> Option<Fold> {
    let left_dims = folder.dense(folder.operand(op, 0))?.ty().dims()?;
    let depth: Option<Vec<i64>> = of_left.contracting.iter().map(|&dim| left_dims.get(dim as usize).copied()).collect();
    folder.afford_steps(&[folder.result_type(op).dims()?, &depth?].concat())?;

    let products = Products::of(folder, op)?;
    let Products { left, right, result_type, .. } = &products;
    ensure(left.sizes(&of_left.all())? == right.sizes(&of_right.all())?)?;

    let batches = left.offsets(&of_left.batching)?.into_iter().zip(right.offsets(&of_right.batching)?);
    let rows = left.offsets(&left.other_dims(&of_left))?;
    let columns = right.offsets(&right.other_dims(&of_right))?;
    let terms: Vec<_> =
        left.offsets(&of_left.contracting)?.into_iter().zip(right.offsets(&of_right.contracting)?).collect();
    ensure(folder.affordable(*result_type)? == batches.len() * rows.len() * columns.len())?;

    let mut bytes = Vec::new();
    for (left_batch, right_batch) in batches {
        for row in &rows {
            for column in &columns {
                let offsets = terms.iter().map(|(left, right)| (left_batch + row + left, right_batch + column + right));
                products.sum(offsets)?.write(&mut bytes);
            }
        }
    }
    Some(Fold::computed(Attr::dense(Dense::from_bytes(*result_type, bytes))))
}

fn convolution(folder: &Folder, op: Op) -> Option<Fold> {
    let [input_layout, kernel_layout, output_layout] =
        Record::of(folder, op, Convolution::DIMENSION_NUMBERS)?.layouts();
    let kernel_dims = folder.dense(folder.operand(op, 1))?.ty().dims()?;
    let depth: Option<Vec<i64>> =
        kernel_layout[1..].iter().map(|&dim| kernel_dims.get(dim as usize).copied()).collect();
    folder.afford_steps(&[folder.result_type(op).dims()?, &depth?].concat())?;

    let products = Products::of(folder, op)?;
    let Products { left: input, right: kernel, result_type, .. } = &products;

    let mut window = Window::of(folder, op);
    if let Some(padding) = folder.named(op, DynamicConv::DYNAMIC_PADDING) {
        window.padding = folder.ints(padding)?;
    }
    let reversals = folder.ints_attr(op, Convolution::WINDOW_REVERSAL).unwrap_or_default();

    // Each layout lists the batch or the output features, then the other features, then the spatial dims.
    let input_sizes = input.sizes(&input_layout)?;
    let kernel_sizes = kernel.sizes(&kernel_layout)?;
    let input_stride = |role: usize| input.strides[input_layout[role] as usize];
    let kernel_stride = |role: usize| kernel.strides[kernel_layout[role] as usize];
    let feature_groups = folder.int_attr(op, Convolution::FEATURE_GROUP_COUNT)?;
    let batch_groups = folder.int_attr(op, Convolution::BATCH_GROUP_COUNT)?;

    let value = folder.generate(*result_type, |position| {
        let index = |role: usize| position[output_layout[role] as usize];
        let group = |count: i64| index(1).checked_div(kernel_sizes[0].checked_div(count)?);

        let batch = group(batch_groups)? * (input_sizes[0] / batch_groups) + index(0);
        let first_feature = group(feature_groups)? * kernel_sizes[1];
        let starts = (batch * input_stride(0) + first_feature * input_stride(1), index(1) * kernel_stride(0));

        // The offsets in the input and the kernel at the first feature. `None` in the padding.
        let place = |offsets: &[i64]| {
            offsets.iter().enumerate().try_fold(starts, |(in_input, in_kernel), (axis, &offset)| {
                let role = axis + 2;
                let is_reversed = reversals.get(axis).is_some_and(|&flag| flag != 0);
                let tap = if is_reversed { kernel_sizes[role] - 1 - offset } else { offset };

                let origin = window.origin(axis, index(role), offset, input_sizes[role])?;
                Some((in_input + origin * input_stride(role), in_kernel + tap * kernel_stride(role)))
            })
        };

        let places = Coordinates::new(&kernel_sizes[2..]).filter_map(|offsets| place(&offsets));
        products.sum(places.flat_map(|(in_input, in_kernel)| {
            let term = move |feature| (in_input + feature * input_stride(1), in_kernel + feature * kernel_stride(1));
            (0..kernel_sizes[1]).map(term).map(|(left, right)| (left as usize, right as usize))
        }))
    });
    value.map(Fold::computed)
}
