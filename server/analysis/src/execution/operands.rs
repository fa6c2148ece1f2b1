//! What a fold sees of a running program, and what it can tell the machine besides its result.

use super::datum::Filling;
use super::{Limits, Reason};
use ir::{Attr, Scalar, Type, Value};
use std::cell::{Cell, OnceCell};

/// Why a fold gives nothing although its operands are known.
pub(crate) enum Refusal {
    Poison,
    Stop(Reason),
}

pub(crate) struct Operands<'a> {
    pub(super) values: &'a [Value],
    pub(super) constants: &'a [Attr],
    /// The other values of the running function.
    pub(crate) around: &'a dyn Fn(Value) -> Option<Attr>,
    pub(crate) may_choose: bool,
    pub(super) limits: Limits,
    /// The machine's steps, with those of the fold.
    pub(super) steps: Cell<u64>,
    pub(super) filling: Filling,
    pub(super) has_used_filling: Cell<bool>,
    pub(super) refusal: OnceCell<Refusal>,
}

impl Operands<'_> {
    pub(crate) fn constant(&self, value: Value) -> Option<Attr> {
        let position = self.values.iter().position(|&operand| operand == value)?;
        Some(self.constants[position].clone())
    }

    /// The first refusal counts.
    pub(crate) fn refuse<T>(&self, refusal: Refusal) -> Option<T> {
        self.refusal.set(refusal).ok();
        None
    }

    pub(crate) fn has_refused(&self) -> bool {
        self.refusal.get().is_some()
    }

    pub(crate) fn spend(&self, steps: u64) -> Option<()> {
        self.steps.set(self.steps.get().saturating_add(steps));
        if self.steps.get() <= self.limits.steps {
            Some(())
        } else {
            self.refuse(Refusal::Stop(self.limits.of_steps()))
        }
    }

    /// `words` is the size of one element.
    pub(crate) fn allocate(&self, count: usize, words: usize) -> Option<()> {
        if count > self.limits.elements / words {
            return self.refuse(Refusal::Stop(self.limits.of_elements()));
        }
        self.spend(count as u64)
    }

    pub(crate) fn poison_element(&self, ty: Type) -> Option<Scalar> {
        self.has_used_filling.set(true);
        self.filling.element(ty)
    }
}
