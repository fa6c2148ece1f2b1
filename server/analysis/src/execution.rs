//! The evaluator, which runs a function or one op.
//!
//! An op that only computes is run by its folds, so each has one definition. An op that branches, calls, holds a
//! region or touches memory has an executor, which its dialect adds to `Semantics`.

mod buffer;
mod compute;
mod datum;
mod machine;
mod memory;
mod operands;
mod specialize;
mod spelling;
mod stop;

pub use buffer::{Buffer, Storage};
pub use datum::{Datum, Element, Partial};
pub use machine::{Limits, Machine, Observer, Surroundings};
pub(crate) use operands::{Operands, Refusal};
pub use spelling::UNSET;
pub use stop::{Reason, Run, SCALABLE, Stop, Supported, negative_size, out_of_bounds};

use crate::{HookTable, OpTable};
use ir::{Attr, Op, Scalar};
use ods::{Ir, OpNames, TypedOp};

/// Runs only on a valid op, and gives its results.
pub type Execute = dyn Fn(&mut Machine, Op) -> Run<Vec<Datum>> + Sync;

impl HookTable<Execute> {
    #[track_caller]
    pub fn add(&mut self, names: impl OpNames, execute: impl Fn(&mut Machine, Op) -> Run<Vec<Datum>> + Sync + 'static) {
        self.add_boxed(&names, Box::new(execute));
    }

    #[track_caller]
    pub fn add_typed<T: TypedOp>(&mut self, execute: fn(&mut Machine, T) -> Run<Vec<Datum>>) {
        self.add(T::NAMES, move |machine, op| execute(machine, T::cast(machine.ir, op).supported()?));
    }
}

/// What a terminator does.
#[derive(Clone, Copy)]
pub enum Terminator {
    /// Hands its operands to the op around it.
    Yield,
    /// Goes to the successor at the index that the function gives.
    Branch(fn(&mut Machine, Op) -> Run<usize>),
}

/// Why an elementwise op has no value for one element of each operand. A fold may ignore it, but a run may not.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Hazard {
    Poison,
    /// What the op does, as in "divides by zero".
    Undefined(&'static str),
}

pub type FindHazard = fn(&Ir, Op, &[Scalar]) -> Option<Hazard>;

/// How an op treats poison. By default it spoils the results, or their elements if the op is elementwise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PoisonRule {
    /// The op only moves elements or reads sizes, so a poison element stays one wherever it goes.
    Moves,
    /// The op's fold takes poison as an attribute.
    Accepts,
}

#[derive(Default)]
pub struct Semantics {
    pub executors: HookTable<Execute>,
    pub terminators: OpTable<Terminator>,
    /// An op that has an entry counts as elementwise.
    pub hazards: OpTable<FindHazard>,
    pub poison_rules: OpTable<PoisonRule>,
    /// The attributes that stand for no definite value. The first is poison.
    pub indefinite: Vec<Attr>,
    /// The dialects whose folds read sizes from types, and whose ops stay valid when a `?` becomes a number.
    pub specialized_dialects: Vec<&'static str>,
}
