//! Runs the casts of uniformly quantized values, which a run holds as the integers that are stored.

use super::syntax::{AXES, AXIS, BLOCKS, GREATEST, LEAST, SCALES, SHAPE, SIGNED, ZERO_POINTS, param, storage_type};
use crate::Registry;
use crate::support::execution::{generate, pass_on};
use analysis::execution::{Datum, Machine, Run, Supported};
use analysis::fold::offset_of;
use ir::{Float, Int, Op, Rounding, Scalar, Type};
use ops::TypedOp;
use ops::quant::{Dcast, Qcast, Scast};
use ops::stablehlo::{UniformDequantize, UniformQuantize};

pub fn register(registry: &mut Registry) {
    let executors = &mut registry.hooks.semantics.executors;

    executors.add([Qcast::NAMES, UniformQuantize::NAMES], |machine, op| {
        convert(machine, op, machine.ir.result_type(op), quantize)
    });
    executors.add([Dcast::NAMES, UniformDequantize::NAMES], |machine, op| {
        convert(machine, op, machine.ir.operand_type(op, 0), dequantize)
    });
    executors.add(Scast::NAME, |machine, op| machine.choose(ROUNDING).and_then(|()| pass_on(machine, op)));
}

const ROUNDING: &str = "works on quantized values, whose rounding depends on the target";

/// The scale and the zero point of one element of a quantized type.
struct Grid {
    ty: Type,
    scale: Float,
    zero_point: i64,
}

impl Grid {
    fn at(ty: Type, position: &[i64]) -> Option<Grid> {
        let index = if let Some(axis) = param(ty, AXIS) {
            *position.get(axis.as_i64()? as usize)? as usize
        } else if let Some(axes) = param(ty, AXES) {
            let mut block = vec![0; position.len()];
            for (axis, size) in axes.to_ints()?.into_iter().zip(param(ty, BLOCKS)?.to_ints()?) {
                *block.get_mut(axis as usize)? = position.get(axis as usize)? / size;
            }
            offset_of(param(ty, SHAPE)?.as_dense_array()?, &block)
        } else {
            0
        };

        let scale = param(ty, SCALES)?.as_array()?.get(index)?.as_float()?;
        Some(Grid { ty, scale, zero_point: *param(ty, ZERO_POINTS)?.as_dense_array()?.get(index)? })
    }
}

type Conversion = fn(&Grid, &Scalar, Type) -> Option<Scalar>;

fn convert(machine: &mut Machine, op: Op, quantized: Type, conversion: Conversion) -> Run<Vec<Datum>> {
    machine.choose(ROUNDING)?;

    // Quantizing a quantized value again is not covered.
    let types = [machine.ir.operand_type(op, 0), machine.ir.result_type(op)];
    types.iter().any(|ty| ty.element().is_float()).then_some(()).supported()?;

    let input = machine.datum(machine.ir.operand(op, 0));
    let ty = machine.ir.result_type(op);
    let target = storage_type(ty.element());

    let converted = |position: &[i64]| {
        let grid = Grid::at(quantized.element(), position).supported()?;
        Ok(input.element(position)?.and_then(|element| conversion(&grid, &element, target)))
    };
    if ty.shaped().is_none() {
        return Ok(vec![Datum::from_element(target, converted(&[])?)]);
    }
    Ok(vec![generate(machine, Type::tensor(input.dims()?, target), |_, position| converted(position))?])
}

/// Rounds halves to even, and clamps to the range of the storage.
fn quantize(grid: &Grid, value: &Scalar, storage: Type) -> Option<Scalar> {
    let value = value.as_float().filter(|value| !value.is_nan())?;
    let steps = value.divided_by(grid.scale.convert(value.format(), Rounding::NearestEven)?)?.to_f64();

    let [least, greatest] = [LEAST, GREATEST].map(|end| param(grid.ty, end)?.as_i64());
    let stored = (steps.round_ties_even() as i64).saturating_add(grid.zero_point).clamp(least?, greatest?);
    Some(Scalar::Int(Int::new(storage.width()?, stored)))
}

fn dequantize(grid: &Grid, stored: &Scalar, expressed: Type) -> Option<Scalar> {
    let stored = stored.as_int()?;
    let number = if param(grid.ty, SIGNED)?.as_bool()? { stored.signed() } else { stored.unsigned() };

    let format = expressed.float_format()?;
    let steps = Float::from_integer(format, &(number - grid.zero_point))?;
    steps.times(grid.scale.convert(format, Rounding::NearestEven)?).map(Scalar::Float)
}
