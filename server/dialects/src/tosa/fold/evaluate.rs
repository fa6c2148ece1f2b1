//! The value of a TOSA op whose operands are known.

use super::elements::{ELEMENTWISE, Elements};
use super::{contractions, extents, movement, reductions, resampling, rescale};
use crate::support::rewriting::ensure;
use crate::support::scalar::exact;
use crate::tosa::shape_type::{extents_attr, is_shape};
use analysis::fold::{Fold, FoldTable, Folder};
use ir::{Attr, Dense, Int, Op, Scalar, Type, Value};
use ods::TypedOp;
use ops::tosa::{self, Clamp, Table};

/// The low bits of an `i16` index interpolate between two entries of a table.
const FRACTION_BITS: i64 = 7;

/// An op that gives a tensor of static shape, and whose first operand is known.
pub struct Layer<'a> {
    pub folder: &'a Folder<'a>,
    pub op: Op,
    pub input: Dense,
    pub result_type: Type,
    pub elements: Elements,
}

type Evaluator = fn(&Layer) -> Option<Attr>;

/// The ops on tensors that do more than combine one element of each operand.
const EVALUATORS: &[(&str, Evaluator)] = &[
    (tosa::Identity::NAME, movement::reshape),
    (tosa::Reshape::NAME, movement::reshape),
    (tosa::Transpose::NAME, movement::transpose),
    (tosa::Reverse::NAME, movement::reverse),
    (tosa::Slice::NAME, movement::slice),
    (tosa::Tile::NAME, movement::tile),
    (tosa::Pad::NAME, movement::pad),
    (tosa::Concat::NAME, movement::concat),
    (tosa::Gather::NAME, movement::gather),
    (tosa::Scatter::NAME, movement::scatter),
    (tosa::Resize::NAME, resampling::resize),
    (tosa::Table::NAME, table),
    (tosa::Clamp::NAME, clamp),
    (tosa::Argmax::NAME, reductions::argmax),
    (tosa::ReduceAll::NAME, reductions::all),
    (tosa::ReduceAny::NAME, reductions::any),
    (tosa::ReduceMax::NAME, reductions::maximum),
    (tosa::ReduceMin::NAME, reductions::minimum),
    (tosa::ReduceProduct::NAME, reductions::product),
    (tosa::ReduceSum::NAME, reductions::sum),
    (tosa::Rescale::NAME, rescale::rescale),
    (tosa::Matmul::NAME, contractions::matmul),
    (tosa::Conv2d::NAME, contractions::convolution),
    (tosa::Conv3d::NAME, contractions::convolution),
    (tosa::DepthwiseConv2d::NAME, contractions::depthwise_convolution),
    (tosa::TransposeConv2d::NAME, contractions::transposed_convolution),
    (tosa::MaxPool2d::NAME, contractions::max_pool),
    (tosa::AvgPool2d::NAME, contractions::average_pool),
];

pub fn register(evaluators: &mut FoldTable) {
    let names: Vec<&str> = names_in(EVALUATORS).chain(names_in(ELEMENTWISE)).chain(names_in(extents::RULES)).collect();
    evaluators.add(names.as_slice(), evaluate);
    evaluators.add([tosa::Fft2d::NAME, tosa::Rfft2d::NAME], resampling::fourier_transform);
    evaluators.add_typed(rescale::evaluate_apply_scale);
}

fn names_in<T>(table: &'static [(&'static str, T)]) -> impl Iterator<Item = &'static str> {
    table.iter().map(|(name, _)| *name)
}

fn entry_of<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(listed, _)| *listed == name).map(|(_, entry)| *entry)
}

/// An op on constants → a constant
pub fn evaluate(folder: &Folder, op: Op) -> Option<Fold> {
    let name = folder.name(op);

    let value = if let Some(rule) = entry_of(extents::RULES, name) {
        rule(folder, op).map(|extents| extents_attr(&extents))
    } else if let Some(evaluator) = entry_of(EVALUATORS, name) {
        evaluator(&Layer::of(folder, op)?)
    } else {
        let function = entry_of(ELEMENTWISE, name)?;
        let layer = Layer::of(folder, op)?;
        folder.map(folder.operands(op), layer.result_type, |operands| function(&layer.elements, operands))
    };
    value
        .map(Fold::computed)
        .or_else(|| folder.undefined("overflows or breaks another requirement of the specification"))
}

impl<'a> Layer<'a> {
    fn of(folder: &'a Folder<'a>, op: Op) -> Option<Layer<'a>> {
        let result_type = folder.result_type(op);
        ensure(result_type.has_static_shape())?;

        // Quantized elements have no width.
        let is_plain =
            |&operand: &Value| is_shape(folder.ty(operand)) || folder.ty(operand).element().width().is_some();
        ensure(folder.operands(op).iter().all(is_plain))?;

        let input = folder.dense(*folder.operands(op).first()?)?;
        Some(Layer { folder, op, input, result_type, elements: Elements::of(folder, op)? })
    }

    pub fn typed<T: TypedOp>(&self) -> Option<T> {
        T::cast(self.folder, self.op)
    }

    /// The one number that a constant operand holds, such as a zero point.
    pub fn scalar(&self, operand: Value) -> Option<Scalar> {
        self.folder.constant(operand)?.as_uniform()
    }
}

fn clamp(layer: &Layer) -> Option<Attr> {
    let Layer { folder, elements, .. } = layer;
    let clamp: Clamp = layer.typed()?;
    let low = clamp.min_val(folder)?.as_uniform()?;
    let high = clamp.max_val(folder)?.as_uniform()?;

    folder.map(&[clamp.input(folder)], layer.result_type, |operands| {
        let raised = elements.maximum(&operands[0], &low)?;
        elements.minimum(&raised, &high)
    })
}

fn table(layer: &Layer) -> Option<Attr> {
    let folder = layer.folder;
    let table: Table = layer.typed()?;
    let entries = folder.dense(table.table(folder))?;

    folder.map(&[table.input1(folder)], layer.result_type, |operands| {
        let value = look_up(&entries, operands[0].as_int()?)?;
        exact(layer.elements.to, value.into())
    })
}

/// An `i8` picks an entry. The top nine bits of an `i16` do, and its other seven interpolate.
fn look_up(table: &Dense, index: &Int) -> Option<i64> {
    let entry = |position: i64| table.at(&[position])?.as_int()?.to_i64();

    // The first entry is for the most negative index.
    match (index.width(), index.to_i64()?) {
        (8, index) => entry(index - i64::from(i8::MIN)),
        (16, index) => {
            let position = (index - i64::from(i16::MIN)) >> FRACTION_BITS;
            let fraction = index & ((1 << FRACTION_BITS) - 1);

            let base = entry(position)?;
            let slope = entry(position + 1)?.checked_sub(base)?;
            base.checked_mul(1 << FRACTION_BITS)?.checked_add(slope.checked_mul(fraction)?)
        }
        _ => None,
    }
}
