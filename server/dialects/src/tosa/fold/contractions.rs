//! Matrix products, convolutions, pools and rescaling of known tensors. Sums run in the specification's order.

use super::elements::{self, Elements};
use crate::support::rewriting::*;
use crate::support::scalar::binary;
use analysis::fold::Coordinates;
use num_bigint::BigInt;
use std::cmp::Ordering;

type Point = Vec<i64>;

/// Numbers of the type in which an op sums.
struct Accumulator(Type);

impl Accumulator {
    fn widen(&self, value: &Scalar) -> Option<Scalar> {
        match value {
            Scalar::Float(float) => float.convert(self.0.float_format()?, Rounding::NearestEven).map(Scalar::Float),
            _ => elements::exact(self.0, value.as_int().filter(|_| self.0.is_int())?.signed()),
        }
    }

    fn apply(&self, name: &str, a: &Scalar, b: &Scalar) -> Option<Scalar> {
        let (a, b) = (self.widen(a)?, self.widen(b)?);
        let (Some(x), Some(y)) = (a.as_int(), b.as_int()) else { return binary(name, &a, &b) };
        let (x, y) = (x.signed(), y.signed());
        elements::exact(
            self.0,
            if name == "addf" {
                x + y
            } else if name == "subf" {
                x - y
            } else {
                x * y
            },
        )
    }
}

fn zero_point(f: &Folder, op: Op, name: &str) -> Option<Scalar> {
    f.constant(f.named(op, name)?)?.as_uniform()
}

/// Checks that the op, with a window of that shape for each element of its result, is small enough to compute.
fn afford(f: &Folder, op: Op, window: &[i64]) -> Option<()> {
    let ty = f.result_type(op);
    f.affordable(Type::tensor(&[ty.dims()?, window].concat(), Type::i32())).map(drop)
}

/// Where in the input, without its batch and channel, a position in the window of an output element lies.
fn window_origin(f: &Folder, op: Op) -> Option<impl Fn(&[i64], &[i64]) -> Option<Point>> {
    let (pad, stride, dilation) = (f.ints_attr(op, "pad")?, f.ints_attr(op, "stride")?, f.ints_attr(op, "dilation"));
    Some(move |at: &[i64], within: &[i64]| {
        let position = |dim: usize| {
            let spread =
                within.get(dim)?.checked_mul(dilation.as_ref().map_or(Some(&1), |all| all.get(dim)).copied()?)?;
            at.get(dim + 1)?.checked_mul(stride[dim])?.checked_add(spread)?.checked_sub(*pad.get(2 * dim)?)
        };
        (0..stride.len()).map(position).collect()
    })
}

pub fn products(f: &Folder, op: Op, input: &Dense) -> Option<Attr> {
    let (name, ty, weights) = (mnemonic(f, op), f.result_type(op), f.dense(f.operand(op, 1))?);
    let sum = Accumulator(f.attr(op, "acc_type").and_then(Attr::as_type).unwrap_or(ty.element()));
    let points = if name == "matmul" { ["a_zp", "b_zp"] } else { ["input_zp", "weight_zp"] };
    let (input_point, weight_point) = (zero_point(f, op, points[0])?, zero_point(f, op, points[1])?);
    let (dims, origin) =
        (weights.ty().dims().filter(|dims| dims.len() >= 3 && ty.rank() == Some(dims.len()))?, window_origin(f, op));
    let window = match name {
        "matmul" => &dims[1..2],
        "depthwise_conv2d" => &dims[..2],
        _ => &dims[1..],
    };
    afford(f, op, window)?;
    let bias = if name == "matmul" { None } else { Some(f.dense(f.operand(op, 2))?) };
    f.generate(ty, |at| {
        let (channel, mut total) = (*at.last()?, Scalar::of(sum.0, 0)?);
        for within in Coordinates::new(window) {
            let (from, weight) = match name {
                "matmul" => (vec![at[1], within[0]], vec![at[0], within[0], channel]),
                "depthwise_conv2d" => {
                    let (source, copy) = (channel.checked_div(*dims.last()?)?, channel % dims.last()?);
                    ([origin.as_ref()?(at, &within)?, vec![source]].concat(), vec![within[0], within[1], source, copy])
                }
                _ => (
                    [origin.as_ref()?(at, &within)?, vec![*within.last()?]].concat(),
                    [&[channel], &within[..]].concat(),
                ),
            };
            if let Some(value) = input.at(&[&at[..1], &from].concat()) {
                let (value, weight) = (
                    sum.apply("subf", &value, &input_point)?,
                    sum.apply("subf", &weights.at(&weight)?, &weight_point)?,
                );
                total = sum.apply("addf", &total, &sum.apply("mulf", &value, &weight)?)?;
            }
        }
        let output = Accumulator(ty.element());
        match &bias {
            Some(bias) => output.apply("addf", &total, &bias.splat_value().or_else(|| bias.at(&[channel]))?),
            None => output.widen(&total),
        }
    })
}

pub fn pool(f: &Folder, op: Op, input: &Dense, elements: &Elements) -> Option<Attr> {
    let (kernel, origin) = (f.ints_attr(op, "kernel")?, window_origin(f, op)?);
    afford(f, op, &kernel)?;
    f.generate(f.result_type(op), |at| {
        let element = |within: &[i64]| input.at(&[&at[..1], &origin(at, within)?, at.get(3..)?].concat());
        let window: Vec<Scalar> = Coordinates::new(&kernel).filter_map(|within| element(&within)).collect();
        if f.is(op, "tosa.max_pool2d") {
            return window.iter().try_fold(window.first()?.clone(), |a, b| elements.extreme(&a, b, Ordering::Greater));
        }
        let sum = Accumulator(f.attr(op, "acc_type")?.as_type().filter(|ty| ty.is_float())?);
        let total = window.iter().try_fold(Scalar::of(sum.0, 0)?, |total, next| sum.apply("addf", &total, next))?;
        Accumulator(elements.to).widen(&sum.apply("divf", &total, &Scalar::of(sum.0, window.len() as i64)?)?)
    })
}

pub fn rescale(f: &Folder, op: Op, input: &Dense) -> Option<Attr> {
    let (ty, flag) = (f.result_type(op), |name| f.attr(op, name).and_then(Attr::as_bool) == Some(true));
    let read = |value: Scalar, is_unsigned: bool| {
        value.as_int().map(|int| if is_unsigned { int.unsigned() } else { int.signed() })
    };
    let input_point = read(zero_point(f, op, "input_zp")?, flag("input_unsigned"))?;
    let output_point = read(zero_point(f, op, "output_zp")?, flag("output_unsigned"))?;
    let (multipliers, shifts) = (f.ints(f.operand(op, 1))?, f.ints(f.operand(op, 2))?);
    let rounds_twice =
        Some(f.enum_keywords(op, "rounding_mode")?).filter(|mode| mode != "INEXACT_ROUND")? == "DOUBLE_ROUND";
    let signedness = if flag("output_unsigned") { Signedness::Unsigned } else { Signedness::Signless };
    let output = Type::new(&TypeKind::Int(ty.element().width()?, signedness));
    f.generate(ty, |at| {
        let channel = if flag("per_channel") { *at.last()? as usize } else { 0 };
        let (value, shift) = (read(input.at(at)?, flag("input_unsigned"))? - &input_point, *shifts.get(channel)?);
        ensure((2..=62).contains(&shift))?;
        let nudge: i64 = if !rounds_twice || shift <= 31 {
            0
        } else if value >= BigInt::default() {
            1 << 30
        } else {
            -(1 << 30)
        };
        elements::saturated(
            output,
            elements::rounded_shift(value * multipliers.get(channel)? + nudge, shift as u64) + &output_point,
        )
    })
}
