//! Buffers: where each comes from, what each use does to it, and how long it lives.
//!
//! A caller owns what it passes and what is returned to it. Whatever we cannot follow counts as an escape, and nothing
//! is said or done about a buffer that escapes.

mod check;
pub mod ports;
mod step;
mod trace;

pub use check::Lifetime;
pub use step::{Origin, Step};
pub use trace::Trace;

use crate::{Hooks, OpTable};
use ir::{Op, Traits, Value};
use ods::{Defined, Ir};

/// How an op treats its buffers, where its effects do not tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Its result is a new buffer that has to be freed.
    Allocates,
    AllocatesOnStack,
    /// Its result is the global that its `name` attribute names.
    NamesGlobal,
    /// Each result is the whole of the operand at its position.
    Casts,
    /// Its buffer result is a part or another arrangement of its first operand.
    Views,
    /// Its result is one of its operands.
    Selects,
    /// It looks at sizes only.
    Inspects,
    /// It copies its first operand to its second.
    Copies,
    /// It frees its operands on conditions of its own.
    MayFree,
    /// It may use a buffer after it has run, or let others do so.
    Retains,
    /// It calls the function that its `callee` attribute names.
    Calls,
    Returns,
}

/// How an op runs its regions. It is done with them when the next op starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Control {
    /// Exactly one region runs, once, and yields the results. An empty region does nothing.
    Chooses,
    /// The body takes a variable, then values that start as the operand group of this name.
    Loops(&'static str),
    /// The first region decides whether the second runs.
    LoopsWhile,
    /// Any number of times, with no buffer handed in or out.
    Repeats,
}

#[derive(Default)]
pub struct Rules {
    pub roles: OpTable<Role>,
    pub controls: OpTable<Control>,
    /// Whether a loop's bounds are constants with which its body runs more than once.
    pub repeats_certainly: OpTable<fn(&Ir, Op) -> Option<bool>>,
}

/// The IR, with the questions that every buffer analysis asks of it.
#[derive(Clone, Copy)]
pub struct Buffers<'a> {
    pub ir: &'a Ir,
    pub hooks: &'a Hooks,
}

impl std::ops::Deref for Buffers<'_> {
    type Target = Ir;
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl Buffers<'_> {
    pub fn role(&self, op: Op) -> Option<Role> {
        let listed = self.hooks.buffers.roles.get(self, op).first().copied();
        listed.or_else(|| self.has_trait(op, "ViewLikeOpInterface").then_some(Role::Views))
    }

    /// `None` if the op may run its regions later, or in ways that we do not know.
    pub fn control(&self, op: Op) -> Option<Control> {
        let listed = self.hooks.buffers.controls.get(self, op).first().copied();
        let control = listed.or_else(|| self.has_trait(op, "LinalgOp").then_some(Control::Repeats))?;

        let is_asynchronous = control == Control::Repeats && self.gives_token(op);
        (!is_asynchronous).then_some(control)
    }

    /// A result of a dialect's own type may stand for work that is still going on.
    fn gives_token(&self, op: Op) -> bool {
        self.results(op).iter().any(|&result| self.ty(result).as_dialect().is_some())
    }

    pub fn is_buffer(&self, value: Value) -> bool {
        self.ty(value).is_memref()
    }

    pub fn function_of(&self, op: Op) -> Option<Op> {
        self.enclosing(op, Traits::FUNCTION)
    }

    /// The ops in a function, in text order, without those of the functions in it.
    pub fn ops_of(&self, function: Op) -> impl Iterator<Item = Op> {
        let first_ops = |op: Op| self.blocks_in(op).rev().filter_map(|block| self.first_op(block));
        let mut worklist: Vec<Op> = first_ops(function).collect();

        std::iter::from_fn(move || {
            let op = worklist.pop()?;
            worklist.extend(self.next(op));
            if !self.has(op, Traits::FUNCTION) {
                worklist.extend(first_ops(op));
            }
            Some(op)
        })
    }

    /// The value of the condition of an op that chooses between two regions, if it is a constant.
    pub fn fixed_choice(&self, op: Op) -> Option<bool> {
        let &[condition] = self.operands(op) else { return None };
        if self.control(op) != Some(Control::Chooses) || self.regions(op).len() != 2 {
            return None;
        }

        crate::fold::literal(self, condition)?.as_bool()
    }

    /// How a message names the buffer.
    pub fn spelt(&self, value: Value) -> String {
        self.value_name(value).map_or("the buffer".into(), |name| format!("`{name}`"))
    }
}
