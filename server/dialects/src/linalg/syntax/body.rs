//! Builds the body that the text of a named op leaves out.

use crate::linalg::structured;
use crate::prelude::*;
use std::cmp::Ordering;

/// Each function of two values, with its op for floats, integers, `i1` and complex numbers; empty where it has none.
const BINARY: &[(&str, [&str; 4])] = &[
    ("add", ["arith.addf", "arith.addi", "arith.ori", "complex.add"]),
    ("sub", ["arith.subf", "arith.subi", "", "complex.sub"]),
    ("mul", ["arith.mulf", "arith.muli", "arith.andi", "complex.mul"]),
    ("div", ["arith.divf", "arith.divsi", "", "complex.div"]),
    ("div_unsigned", ["", "arith.divui", "", ""]),
    ("max_signed", ["arith.maximumf", "arith.maxsi", "arith.maxsi", ""]),
    ("min_signed", ["arith.minimumf", "arith.minsi", "arith.minsi", ""]),
    ("max_unsigned", ["", "arith.maxui", "", ""]),
    ("min_unsigned", ["", "arith.minui", "", ""]),
    ("powf", ["math.powf", "", "", ""]),
];

/// A block under construction, with an argument for each of the op's operands.
pub struct Body<'a> {
    ir: &'a mut Ir,
    block: Block,
}

/// The text of a complaint about the element types.
type Built<T> = std::result::Result<T, String>;

/// Gives the op being read the body that `formula` describes.
///
/// A formula is postfix. A digit is an argument, `@n` the counter of a loop and `=n` a constant. `cast` converts to
/// the output's element type, and `i32` and `f64` to those types. Any other word is a function.
pub fn build(p: &mut Parser, formula: &str) -> Result<()> {
    let is_unsigned = p.attrs().get("cast").and_then(Attr::as_enum) == Some("cast_unsigned");
    let name = p.op_name();
    let built = Body::new(p).evaluate(formula, is_unsigned);
    built.map_err(|why| p.op_error(Code::TypeMismatch, format!("`{name}` {why}")))
}

impl<'a> Body<'a> {
    pub fn new(p: &'a mut Parser) -> Body<'a> {
        let types: Vec<Type> = p.operand_types().into_iter().map(structured::element).collect();
        let region = p.empty_region();
        let ir = p.ir();
        let block = ir.new_block(&types);
        ir.append_block(region, block);
        Body { ir, block }
    }

    pub fn arguments(&self) -> Vec<Value> {
        self.ir.args(self.block).to_vec()
    }

    fn append(&mut self, name: &str, operands: &[Value], results: &[Type], attrs: Attrs) -> Op {
        let mut state = OpState::new(ods::built_in().op_kind(name));
        (state.operands, state.result_types, state.attrs) = (operands.into(), results.into(), attrs);
        let op = self.ir.create(state);
        self.ir.insert(op, Position::End(self.block));
        op
    }

    pub fn with_attrs(&mut self, name: &str, operands: &[Value], ty: Type, attrs: Attrs) -> Value {
        let op = self.append(name, operands, &[ty], attrs);
        self.ir.result(op)
    }

    fn value(&mut self, name: &str, operands: &[Value], ty: Type) -> Value {
        self.with_attrs(name, operands, ty, Attrs::default())
    }

    pub fn finish(&mut self, value: Value) {
        self.append("linalg.yield", &[value], &[], Attrs::default());
    }

    fn constant(&mut self, ty: Type, value: Option<Scalar>) -> Built<Value> {
        let value = Attr::constant(ty, value.ok_or_else(|| format!("has no constant of type `{ty}`"))?);
        Ok(self.with_attrs("arith.constant", &[], ty, Attrs::from_iter([("value", value)])))
    }

    fn evaluate(&mut self, formula: &str, is_unsigned: bool) -> Built<()> {
        let arguments = self.arguments();
        let output = self.ir.ty(*arguments.last().ok_or("needs an output")?);
        let mut stack: Vec<Value> = Vec::new();
        for word in formula.split_whitespace() {
            let mut pop = || stack.pop().ok_or("lacks an operand");
            let value = match (word.split_at(1), word.parse::<usize>()) {
                (_, Ok(index)) => *arguments.get(index).ok_or("lacks an operand")?,
                (("@", dim), _) => {
                    let dim = Attr::int(Type::i64(), dim.parse().unwrap_or(0));
                    self.with_attrs("linalg.index", &[], Type::index(), Attrs::from_iter([("dim", dim)]))
                }
                (("=", number), _) => match number.parse() {
                    Ok(whole) => self.constant(Type::i64(), Scalar::of(Type::i64(), whole))?,
                    Err(_) => {
                        let float = number.parse().ok().and_then(|float| Float::from_f64(FloatFormat::F64, float));
                        self.constant(Type::f64(), float.map(Scalar::Float))?
                    }
                },
                _ => match (word, pop()?) {
                    ("cast", last) => self.convert(last, output, is_unsigned),
                    ("cast_unsigned", last) => self.convert(last, output, true),
                    ("i32", last) => self.convert(last, Type::i32(), false),
                    ("f64", last) => self.convert(last, Type::f64(), false),
                    ("select", last) => self.select([pop()?, pop()?], last)?,
                    (_, last) => match BINARY.iter().find(|(name, _)| *name == word) {
                        Some((_, ops)) => self.binary(word, ops, pop()?, last)?,
                        None => self.unary(word, last)?,
                    },
                },
            };
            stack.push(value);
        }
        let result = stack.pop().ok_or("computes nothing")?;
        self.finish(result);
        match self.ir.ty(result) {
            ty if ty.may_equal(output) => Ok(()),
            ty => Err(format!("gives elements of type `{ty}`, but its output holds `{output}`")),
        }
    }

    fn same_type(&self, a: Value, b: Value) -> Built<Type> {
        let (a, b) = (self.ir.ty(a), self.ir.ty(b));
        if a.may_equal(b) { Ok(a) } else { Err(format!("cannot combine elements of types `{a}` and `{b}`")) }
    }

    fn select(&mut self, [first, condition]: [Value; 2], second: Value) -> Built<Value> {
        let (ty, condition_type) = (self.same_type(first, second)?, self.ir.ty(condition));
        if condition_type.element() != Type::i1() {
            return Err(format!("needs conditions of type `i1`, not `{condition_type}`"));
        }
        Ok(self.value("arith.select", &[condition, first, second], ty))
    }

    fn binary(&mut self, function: &str, ops: &[&str; 4], a: Value, b: Value) -> Built<Value> {
        let ty = self.same_type(a, b)?;
        let classes =
            [ty.is_float(), ty.is_signless_int() && ty != Type::i1(), ty == Type::i1(), ty.complex_element().is_some()];
        let name = classes.iter().zip(ops).find(|(fits, name)| **fits && !name.is_empty());
        let (_, name) = name.ok_or_else(|| format!("cannot compute `{function}` on elements of type `{ty}`"))?;
        Ok(self.value(name, &[a, b], ty))
    }

    fn unary(&mut self, function: &str, x: Value) -> Built<Value> {
        let ty = self.ir.ty(x);
        Ok(match function {
            _ if !ty.is_float() => return Err(format!("needs floats, but the elements have type `{ty}`")),
            "reciprocal" => {
                let one = self.constant(ty, Scalar::of(ty, 1))?;
                self.value("arith.divf", &[one, x], ty)
            }
            "square" => self.value("arith.mulf", &[x, x], ty),
            "negf" => self.value("arith.negf", &[x], ty),
            "abs" => self.value("math.absf", &[x], ty),
            _ => self.value(&format!("math.{function}"), &[x], ty),
        })
    }

    /// Where there is no conversion the value stays as it is, and its user objects.
    fn convert(&mut self, x: Value, to: Type, is_unsigned: bool) -> Value {
        let from = self.ir.ty(x);
        if let Some(part) = to.complex_element().filter(|_| from != to) {
            return self.convert_to_complex(x, to, part, is_unsigned).unwrap_or(x);
        }
        let by_sign = |signed, unsigned| if is_unsigned { unsigned } else { signed };
        let name = match (from.width().cmp(&to.width()), from.is_float(), to.is_float()) {
            _ if from.is_index() && to.is_int() => "arith.index_cast",
            _ if ![from, to].iter().all(|ty| ty.is_int() || ty.is_float()) => return x,
            (_, true, false) => by_sign("arith.fptosi", "arith.fptoui"),
            (_, false, true) => by_sign("arith.sitofp", "arith.uitofp"),
            (Ordering::Equal, ..) => return x,
            (Ordering::Less, true, _) => "arith.extf",
            (Ordering::Less, false, _) => by_sign("arith.extsi", "arith.extui"),
            (Ordering::Greater, true, _) => "arith.truncf",
            (Ordering::Greater, false, _) => "arith.trunci",
        };
        self.value(name, &[x], to)
    }

    fn convert_to_complex(&mut self, x: Value, to: Type, part: Type, is_unsigned: bool) -> Option<Value> {
        let parts = match self.ir.ty(x).complex_element() {
            Some(from) => ["complex.re", "complex.im"]
                .map(|name| self.value(name, &[x], from))
                .map(|value| self.convert(value, part, is_unsigned)),
            None => [self.convert(x, part, is_unsigned), self.constant(part, Scalar::of(part, 0)).ok()?],
        };
        Some(self.value("complex.create", &parts, to))
    }
}
