//! Builds the body that the text of a named op leaves out.

use crate::linalg::formula::{ADD, Binary, Formula, MUL, SUB, Unary};
use crate::linalg::operands::argument_type;
use asm::Parser;
use ir::{Attr, Block, Code, Float, FloatFormat, Op, Position, Scalar, Type, Value};
use ods::{Ir, OpState};
use ops::linalg::{Index, Matmul, Yield};
use ops::{arith, complex};
use std::cmp::Ordering;

/// The linear congruential generator of `linalg.fill_rng_2d`.
const RANDOM_MULTIPLIER: i64 = 1_103_515_245;
const RANDOM_INCREMENT: i64 = 12_345;
/// With these two, an `i32` comes to lie between 0 and 1.
const RANDOM_SHIFT: i64 = i32::MAX as i64;
const RANDOM_SCALE: f64 = 2.328_306_4e-10;

/// The error is a complaint about the element types, which follows the op's name.
type Built<T> = Result<T, String>;

/// Whether leaving the op's body out of the text loses no attribute.
pub fn can_be_implied(ir: &Ir, op: Op) -> bool {
    !ir.children(op).any(|inner| asm::has_discardable_attrs(ir, inner))
}

/// Gives the op being read the body that computes `formula`.
pub fn build(parser: &mut Parser, formula: Formula) -> asm::Result<()> {
    let name = parser.op_name();
    let is_unsigned = parser.attrs().get(Matmul::CAST).and_then(Attr::as_enum) == Some("cast_unsigned");

    let built = Body::new(parser).complete(formula, is_unsigned);
    built.map_err(|complaint| parser.op_error(Code::TypeMismatch, format!("`{name}` {complaint}")))
}

/// A block under construction, with an argument for each of the op's operands.
pub struct Body<'a> {
    ir: &'a mut Ir,
    block: Block,
}

impl<'a> Body<'a> {
    pub fn new(parser: &'a mut Parser) -> Body<'a> {
        let types: Vec<Type> = parser.operand_types().into_iter().map(argument_type).collect();
        let region = parser.empty_region();

        let ir = parser.ir();
        let block = ir.new_block(&types);
        ir.append_block(region, block);
        Body { ir, block }
    }

    pub fn arguments(&self) -> Vec<Value> {
        self.ir.args(self.block).to_vec()
    }

    /// Appends an op with one result, and gives that.
    pub fn append(&mut self, state: OpState) -> Value {
        let op = self.ir.create(state);
        self.ir.insert(op, Position::End(self.block));
        self.ir.result(op)
    }

    pub fn finish(&mut self, result: Value) {
        let terminator = self.ir.create(Yield::build(&[result]));
        self.ir.insert(terminator, Position::End(self.block));
    }

    fn append_named(&mut self, name: &str, operands: &[Value], ty: Type) -> Value {
        let mut state = OpState::new(ods::built_in().op_kind(name));
        state.operands = operands.into();
        state.result_types.push(ty);
        self.append(state)
    }

    fn complete(&mut self, formula: Formula, is_unsigned: bool) -> Built<()> {
        let arguments = self.arguments();
        let output_type = self.ir.ty(*arguments.last().ok_or("needs an output")?);

        let result = self.compute(formula, &arguments, output_type, is_unsigned)?;
        self.finish(result);

        let ty = self.ir.ty(result);
        if !ty.may_equal(output_type) {
            return Err(format!("gives elements of type `{ty}`, but its output holds `{output_type}`"));
        }
        Ok(())
    }

    /// `ty` is the element type of the output.
    fn compute(&mut self, formula: Formula, arguments: &[Value], ty: Type, is_unsigned: bool) -> Built<Value> {
        match (formula, arguments) {
            (Formula::Identity, &[input, ..]) => Ok(input),
            (Formula::Cast, &[input, _]) => Ok(self.convert(input, ty, is_unsigned)),
            (Formula::Unary(function), &[input, _]) => self.unary(function, input),
            (Formula::Binary(function), &[lhs, rhs, _]) => self.binary(function, lhs, rhs),
            (Formula::Select, &[condition, if_true, if_false, _]) => self.select(condition, if_true, if_false),
            (Formula::MultiplyAdd, &[lhs, rhs, output]) => {
                let lhs = self.convert(lhs, ty, is_unsigned);
                let rhs = self.convert(rhs, ty, is_unsigned);
                self.multiply_add(lhs, rhs, output)
            }
            (Formula::MultiplyAddWithZeroPoints, &[lhs, rhs, lhs_zero_point, rhs_zero_point, output]) => {
                let lhs = self.centered(lhs, lhs_zero_point, ty)?;
                let rhs = self.centered(rhs, rhs_zero_point, ty)?;
                self.multiply_add(lhs, rhs, output)
            }
            (Formula::Pool(function), &[input, _, output]) => {
                let input = self.convert(input, ty, function.is_unsigned);
                self.binary(function, output, input)
            }
            (Formula::Random, &[least, greatest, seed, _]) => {
                let number = self.random(least, greatest, seed)?;
                Ok(self.convert(number, ty, false))
            }
            _ => Err("lacks an operand".into()),
        }
    }

    fn multiply_add(&mut self, lhs: Value, rhs: Value, sum: Value) -> Built<Value> {
        let product = self.binary(&MUL, lhs, rhs)?;
        self.binary(&ADD, sum, product)
    }

    fn centered(&mut self, value: Value, zero_point: Value, ty: Type) -> Built<Value> {
        let value = self.convert(value, ty, false);
        let zero_point = self.convert(zero_point, ty, false);
        self.binary(&SUB, value, zero_point)
    }

    /// One round of the generator for each index, scaled to the range. The ops come in the order that MLIR makes them.
    fn random(&mut self, least: Value, greatest: Value, seed: Value) -> Built<Value> {
        let shift = self.converted_constant(RANDOM_SHIFT, Type::f64())?;
        let column = self.loop_index(1);
        let row = self.loop_index(0);

        let mut state = seed;
        for index in [row, column] {
            state = self.binary(&ADD, index, state)?;
            let multiplier = self.converted_constant(RANDOM_MULTIPLIER, Type::i32())?;
            state = self.binary(&MUL, state, multiplier)?;
            let increment = self.converted_constant(RANDOM_INCREMENT, Type::i32())?;
            state = self.binary(&ADD, state, increment)?;
        }

        let number = self.convert(state, Type::f64(), false);
        let shifted = self.binary(&ADD, shift, number)?;

        let range = self.binary(&SUB, greatest, least)?;
        let scale = self.constant(Type::f64(), Float::from_f64(FloatFormat::F64, RANDOM_SCALE).map(Scalar::Float))?;
        let step = self.binary(&MUL, range, scale)?;

        let scaled = self.binary(&MUL, shifted, step)?;
        self.binary(&ADD, scaled, least)
    }

    /// The counter of a loop, as an `i32`.
    fn loop_index(&mut self, dim: i64) -> Value {
        let index = self.append(Index::build(Type::index(), Attr::int(Type::i64(), dim)));
        self.convert(index, Type::i32(), false)
    }

    fn constant(&mut self, ty: Type, value: Option<Scalar>) -> Built<Value> {
        let value = value.ok_or_else(|| format!("has no constant of type `{ty}`"))?;
        Ok(self.append(arith::Constant::build(ty, Attr::constant(ty, value))))
    }

    /// MLIR makes each integer constant as an `i64` first.
    fn converted_constant(&mut self, number: i64, ty: Type) -> Built<Value> {
        let constant = self.constant(Type::i64(), Scalar::of(Type::i64(), number))?;
        Ok(self.convert(constant, ty, false))
    }

    fn common_type(&self, lhs: Value, rhs: Value) -> Built<Type> {
        let lhs = self.ir.ty(lhs);
        let rhs = self.ir.ty(rhs);
        if lhs.may_equal(rhs) { Ok(lhs) } else { Err(format!("cannot combine elements of types `{lhs}` and `{rhs}`")) }
    }

    fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Built<Value> {
        let ty = self.common_type(if_true, if_false)?;

        let condition_type = self.ir.ty(condition);
        if condition_type.element() != Type::i1() {
            return Err(format!("needs conditions of type `i1`, not `{condition_type}`"));
        }
        Ok(self.append(arith::Select::build(condition, if_true, if_false, ty)))
    }

    fn binary(&mut self, function: &Binary, lhs: Value, rhs: Value) -> Built<Value> {
        let ty = self.common_type(lhs, rhs)?;

        let name = match ty {
            _ if ty.is_float() => function.float,
            _ if ty == Type::i1() => function.boolean,
            _ if ty.is_signless_int() => function.integer,
            _ if ty.complex_element().is_some() => function.complex,
            _ => None,
        };
        let name = name.ok_or_else(|| format!("cannot compute `{}` on elements of type `{ty}`", function.name))?;
        Ok(self.append_named(name, &[lhs, rhs], ty))
    }

    fn unary(&mut self, function: Unary, input: Value) -> Built<Value> {
        let ty = self.ir.ty(input);
        if !ty.is_float() {
            return Err(format!("needs floats, but the elements have type `{ty}`"));
        }

        Ok(match function {
            Unary::Op(name) => self.append_named(name, &[input], ty),
            Unary::Square => self.append(arith::Mulf::build(input, input, ty)),
            Unary::Reciprocal => {
                let one = self.constant(ty, Scalar::of(ty, 1))?;
                self.append(arith::Divf::build(one, input, ty))
            }
        })
    }

    /// Where there is no conversion the value stays as it is, and its user objects.
    fn convert(&mut self, value: Value, to: Type, is_unsigned: bool) -> Value {
        let from = self.ir.ty(value);
        if from != to && to.complex_element().is_some() {
            return self.convert_to_complex(value, to, is_unsigned).unwrap_or(value);
        }

        match conversion(from, to, is_unsigned) {
            Some(name) => self.append_named(name, &[value], to),
            None => value,
        }
    }

    fn convert_to_complex(&mut self, value: Value, to: Type, is_unsigned: bool) -> Option<Value> {
        let part_type = to.complex_element()?;

        let [real, imaginary] = match self.ir.ty(value).complex_element() {
            Some(from) => {
                let parts =
                    [self.append(complex::Re::build(value, from)), self.append(complex::Im::build(value, from))];
                parts.map(|part| self.convert(part, part_type, is_unsigned))
            }
            None => {
                let real = self.convert(value, part_type, is_unsigned);
                [real, self.constant(part_type, Scalar::of(part_type, 0)).ok()?]
            }
        };
        Some(self.append(complex::Create::build(real, imaginary, to)))
    }
}

/// The name of the op that converts between two types of numbers.
fn conversion(from: Type, to: Type, is_unsigned: bool) -> Option<&'static str> {
    let by_sign = |signed, unsigned| Some(if is_unsigned { unsigned } else { signed });

    if from.is_index() && to.is_int() {
        return Some(arith::IndexCast::NAME);
    }
    if from.is_float() && to.is_int() {
        return by_sign(arith::Fptosi::NAME, arith::Fptoui::NAME);
    }
    if from.is_int() && to.is_float() {
        return by_sign(arith::Sitofp::NAME, arith::Uitofp::NAME);
    }

    let are_floats = from.is_float() && to.is_float();
    let are_integers = from.is_int() && to.is_int();
    match from.width().cmp(&to.width()) {
        Ordering::Less if are_floats => Some(arith::Extf::NAME),
        Ordering::Greater if are_floats => Some(arith::Truncf::NAME),
        Ordering::Less if are_integers => by_sign(arith::Extsi::NAME, arith::Extui::NAME),
        Ordering::Greater if are_integers => Some(arith::Trunci::NAME),
        _ => None,
    }
}
