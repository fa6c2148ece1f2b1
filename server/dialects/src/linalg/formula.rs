//! What the body of a named op computes.

use ops::{arith, complex, math};

#[derive(Clone, Copy)]
pub enum Formula {
    Identity,
    /// The input, converted to the output's element type.
    Cast,
    Unary(Unary),
    Binary(&'static Binary),
    Select,
    /// `output + lhs * rhs`
    MultiplyAdd,
    /// `output + (lhs - lhs_zero_point) * (rhs - rhs_zero_point)`
    MultiplyAddWithZeroPoints,
    /// `function(output, input)`. The second input only gives the window its shape.
    Pool(&'static Binary),
    /// A random number between the first two inputs, seeded by the third.
    Random,
}

/// A function of one float.
#[derive(Clone, Copy)]
pub enum Unary {
    Op(&'static str),
    Reciprocal,
    Square,
}

/// A function of two values, with the op that computes it for each class of types.
pub struct Binary {
    pub name: &'static str,
    pub float: Option<&'static str>,
    pub integer: Option<&'static str>,
    pub boolean: Option<&'static str>,
    pub complex: Option<&'static str>,
    /// Whether a pooling extends its integers with zeros.
    pub is_unsigned: bool,
}

const NO_OPS: Binary =
    Binary { name: "", float: None, integer: None, boolean: None, complex: None, is_unsigned: false };

pub const ADD: Binary = Binary {
    name: "add",
    float: Some(arith::Addf::NAME),
    integer: Some(arith::Addi::NAME),
    boolean: Some(arith::Ori::NAME),
    complex: Some(complex::Add::NAME),
    ..NO_OPS
};

pub const SUB: Binary = Binary {
    name: "sub",
    float: Some(arith::Subf::NAME),
    integer: Some(arith::Subi::NAME),
    complex: Some(complex::Sub::NAME),
    ..NO_OPS
};

pub const MUL: Binary = Binary {
    name: "mul",
    float: Some(arith::Mulf::NAME),
    integer: Some(arith::Muli::NAME),
    boolean: Some(arith::Andi::NAME),
    complex: Some(complex::Mul::NAME),
    ..NO_OPS
};

const DIV: Binary = Binary {
    name: "div",
    float: Some(arith::Divf::NAME),
    integer: Some(arith::Divsi::NAME),
    complex: Some(complex::Div::NAME),
    ..NO_OPS
};

pub const MAX_SIGNED: Binary = Binary {
    name: "max_signed",
    float: Some(arith::Maximumf::NAME),
    integer: Some(arith::Maxsi::NAME),
    boolean: Some(arith::Maxsi::NAME),
    ..NO_OPS
};

pub const MIN_SIGNED: Binary = Binary {
    name: "min_signed",
    float: Some(arith::Minimumf::NAME),
    integer: Some(arith::Minsi::NAME),
    boolean: Some(arith::Minsi::NAME),
    ..NO_OPS
};

const DIV_UNSIGNED: Binary = unsigned("div_unsigned", arith::Divui::NAME);
pub const MAX_UNSIGNED: Binary = unsigned("max_unsigned", arith::Maxui::NAME);
pub const MIN_UNSIGNED: Binary = unsigned("min_unsigned", arith::Minui::NAME);
const POWF: Binary = Binary { name: "powf", float: Some(math::Powf::NAME), ..NO_OPS };

const fn unsigned(name: &'static str, op: &'static str) -> Binary {
    Binary { name, integer: Some(op), is_unsigned: true, ..NO_OPS }
}

const BINARY: [&Binary; 10] =
    [&ADD, &SUB, &MUL, &DIV, &DIV_UNSIGNED, &MAX_SIGNED, &MIN_SIGNED, &MAX_UNSIGNED, &MIN_UNSIGNED, &POWF];

const UNARY: [(&str, Unary); 13] = [
    ("abs", Unary::Op(math::Absf::NAME)),
    ("ceil", Unary::Op(math::Ceil::NAME)),
    ("erf", Unary::Op(math::Erf::NAME)),
    ("exp", Unary::Op(math::Exp::NAME)),
    ("floor", Unary::Op(math::Floor::NAME)),
    ("log", Unary::Op(math::Log::NAME)),
    ("negf", Unary::Op(arith::Negf::NAME)),
    ("reciprocal", Unary::Reciprocal),
    ("round", Unary::Op(math::Round::NAME)),
    ("rsqrt", Unary::Op(math::Rsqrt::NAME)),
    ("sqrt", Unary::Op(math::Sqrt::NAME)),
    ("square", Unary::Square),
    ("tanh", Unary::Op(math::Tanh::NAME)),
];

impl Formula {
    /// For a `kind` of `linalg.elementwise`.
    pub fn of_kind(kind: &str) -> Option<Formula> {
        if kind == "select" {
            return Some(Formula::Select);
        }
        if let Some(&(_, function)) = UNARY.iter().find(|(name, _)| *name == kind) {
            return Some(Formula::Unary(function));
        }

        BINARY.into_iter().find(|function| function.name == kind).map(Formula::Binary)
    }

    pub fn input_count(self) -> usize {
        match self {
            Formula::Identity | Formula::Cast | Formula::Unary(_) => 1,
            Formula::Binary(_) | Formula::MultiplyAdd | Formula::Pool(_) => 2,
            Formula::Select | Formula::Random => 3,
            Formula::MultiplyAddWithZeroPoints => 4,
        }
    }
}
