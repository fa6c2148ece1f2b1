//! The one folder. A fold looks at an op and says what its results are, without changing anything, so hover, hints
//! and the rewrite engine all share it.

mod evaluation;

pub use evaluation::{Evaluation, Known};

use crate::{Hooks, OpTable};
use ir::{Attr, Float, Int, Ir, Op, OpState, SymbolIndex, Traits, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

#[derive(Clone, PartialEq, Debug)]
pub enum Outcome {
    Constant(Attr),
    /// A value that is already there.
    Value(Value),
}

#[derive(Clone, PartialEq, Debug)]
pub struct Fold {
    /// One per result.
    pub outcomes: SmallVec<[Outcome; 1]>,
    /// The rule that applied, for users, such as `x + 0 = x`.
    pub rule: &'static str,
}

impl Fold {
    /// The result of computing the op on known operands.
    pub fn computed(value: Attr) -> Fold {
        Fold::constant(value, "its operands are known")
    }

    pub fn constant(value: Attr, rule: &'static str) -> Fold {
        Fold { outcomes: smallvec![Outcome::Constant(value)], rule }
    }

    pub fn value(value: Value, rule: &'static str) -> Fold {
        Fold { outcomes: smallvec![Outcome::Value(value)], rule }
    }
}

/// Runs only on a valid op.
pub type FoldHook = fn(&Folder, Op) -> Option<Fold>;
/// The op that makes a constant of a type, if the dialect has one.
pub type Materialize = fn(&Attr, Type) -> Option<OpState>;

#[derive(Default)]
pub struct Folders {
    /// The first that gives a fold wins.
    pub ops: OpTable<FoldHook>,
    /// Tried after `ops`, only for showing values: passes leave these ops as they are.
    pub evaluators: OpTable<FoldHook>,
    /// By the dialect of the op that was folded. The one named `""` serves the rest.
    pub materializers: FxHashMap<&'static str, Materialize>,
}

/// The attribute of the constant op that defines the value.
pub fn literal(ir: &Ir, value: Value) -> Option<Attr> {
    let op = ir.defining_op(value).filter(|&op| ir.has(op, Traits::CONSTANT))?;
    ods::Defined::attr_or_default(ir, op, &ods::Defined::def(ir, op)?.attrs.first()?.name)
}

pub struct Folder<'a> {
    pub ir: &'a Ir,
    pub hooks: &'a Hooks,
    pub symbols: &'a SymbolIndex,
    /// What is known beyond the constant ops.
    known: Option<&'a Evaluation>,
}

impl std::ops::Deref for Folder<'_> {
    type Target = Ir;
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl<'a> Folder<'a> {
    pub fn new(ir: &'a Ir, hooks: &'a Hooks, symbols: &'a SymbolIndex) -> Folder<'a> {
        Folder { ir, hooks, symbols, known: None }
    }

    /// The value, if it is a constant.
    pub fn constant(&self, value: Value) -> Option<Attr> {
        literal(self, value).or_else(|| self.known?.constant(value))
    }

    /// The value, if it is a constant integer or a splat of one.
    pub fn int(&self, value: Value) -> Option<Int> {
        self.constant(value)?.as_uniform()?.as_int().cloned()
    }

    /// The value, if it is a constant float or a splat of one.
    pub fn float(&self, value: Value) -> Option<Float> {
        self.constant(value)?.as_uniform()?.as_float()
    }

    /// The value, if it is a constant scalar integer or index.
    pub fn index(&self, value: Value) -> Option<i64> {
        self.constant(value)?.as_int()?.to_i64()
    }

    pub fn fold(&self, op: Op) -> Option<Fold> {
        let folders = &self.hooks.folders;
        let evaluators = if self.known.is_some() { folders.evaluators.get(self, op) } else { &[] };
        let fits = |fold: &Fold| {
            let fits = |(outcome, &result): (&Outcome, &Value)| match *outcome {
                Outcome::Value(value) => self.ty(value) == self.ty(result) && self.defining_op(value) != Some(op),
                Outcome::Constant(_) => true,
            };
            fold.outcomes.len() == self.results(op).len() && fold.outcomes.iter().zip(self.results(op)).all(fits)
        };
        folders.ops.get(self, op).iter().chain(evaluators).find_map(|fold| fold(self, op).filter(fits))
    }
}
