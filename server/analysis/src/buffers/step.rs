//! One step along a buffer's way: back from a value to its origin, or on from one of its uses.

use super::ports::{Port, Sender};
use super::{Buffers, Role};
use crate::effects;
use ir::{Op, Traits, Use, Value};
use ods::{Defined, Effect};
use smallvec::{SmallVec, smallvec};

/// Marks an allocation that its author frees.
const MANUAL: &str = "bufferization.manual_deallocation";

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Origin {
    Heap,
    Stack,
    Global,
    /// An argument of a function.
    Argument,
    /// A result of a call.
    Call,
    /// Always the same memory as this value.
    View(Value),
    /// One of several values, by a selection or by control flow.
    Merge,
    Unknown,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Step {
    /// It does not touch the elements.
    Inspects,
    Accesses,
    /// This value is always the same memory.
    Views(Value),
    /// These values may be the same memory.
    Merges(SmallVec<[Value; 2]>),
    /// It is an argument of a call.
    Passes,
    Returns,
    Frees,
    MayFree,
    /// Through this op, which is the user or one around it.
    Escapes(Op),
}

impl Step {
    /// Whether the function may no longer answer for the buffer after this.
    pub fn gives_up(&self) -> bool {
        matches!(self, Step::Frees | Step::MayFree | Step::Returns | Step::Escapes(_))
    }
}

impl Buffers<'_> {
    pub fn origin_of(&self, value: Value) -> Origin {
        let Some(owner) = self.owner(value) else { return Origin::Unknown };

        match self.defining_op(value).and_then(|op| self.role(op)) {
            Some(Role::Allocates) if self.attr(owner, MANUAL).is_none() => Origin::Heap,
            Some(Role::AllocatesOnStack) => Origin::Stack,
            Some(Role::NamesGlobal) => Origin::Global,
            Some(Role::Calls) => Origin::Call,
            Some(Role::Selects) => Origin::Merge,
            Some(Role::Casts | Role::Views) => {
                let position = self.results(owner).iter().position(|&result| result == value);
                let source = position.and_then(|position| self.operands(owner).get(position).copied());
                source.filter(|&source| self.is_buffer(source)).map_or(Origin::Unknown, Origin::View)
            }
            _ if self.receiver_of(value).is_some() => Origin::Merge,
            _ if self.has(owner, Traits::FUNCTION) && self.value_block(value) == self.body(owner, 0) => {
                Origin::Argument
            }
            _ => Origin::Unknown,
        }
    }

    /// The values that a `Merge` is one of.
    pub fn merged(&self, value: Value) -> Vec<Value> {
        let Some((receiver, position)) = self.receiver_of(value) else {
            let operands = self.defining_op(value).into_iter().flat_map(|op| self.operands(op));
            return operands.copied().filter(|&operand| self.is_buffer(operand)).collect();
        };

        let sent =
            |(sender, port): (Sender, Port)| self.operands(sender.op).get(port.operands.start + position).copied();
        self.senders(receiver).into_iter().filter_map(sent).collect()
    }

    /// What the use does to the buffer.
    pub fn step(&self, used: Use) -> Step {
        let Use { op, index } = used;
        let value = self.operand(op, index as usize);
        if let Some(around) = self.unfollowed_around(op, value) {
            return Step::Escapes(around);
        }

        let viewed = || self.results(op).get(index as usize).copied().filter(|&result| self.is_buffer(result));
        match self.role(op) {
            Some(Role::Views) if index > 0 => Step::Accesses,
            Some(Role::Casts | Role::Views) => viewed().map_or(Step::Escapes(op), Step::Views),
            Some(Role::Selects) => {
                self.results(op).first().map_or(Step::Escapes(op), |&one| Step::Merges(smallvec![one]))
            }
            Some(Role::Inspects) => Step::Inspects,
            Some(Role::MayFree) => Step::MayFree,
            Some(Role::Retains) => Step::Escapes(op),
            Some(Role::Calls) if !self.gives_token(op) => Step::Passes,
            Some(Role::Returns) if self.parent(op).is_some_and(|parent| self.has(parent, Traits::FUNCTION)) => {
                Step::Returns
            }
            _ => self.handed_to(used).map_or_else(|| self.step_by_effects(op, value), Step::Merges),
        }
    }

    /// An op between the value's definition and the user that may run the user later.
    fn unfollowed_around(&self, user: Op, value: Value) -> Option<Op> {
        let home = self.value_block(self.origin(value)).and_then(|block| self.block_op(block));
        let mut between = self.ancestors(user).skip(1).take_while(|&around| Some(around) != home);
        between.find(|&around| self.control(around).is_none())
    }

    fn step_by_effects(&self, op: Op, value: Value) -> Step {
        let effects = effects::own_effects(self, self.hooks, op).unwrap_or_default();
        let has = |effect| effects.contains(&(effect, Some(value)));

        // A buffer, a tensor or a token among the results may lead back to the operand.
        let is_plain = |&result: &Value| {
            let ty = self.ty(result);
            ty.is_vector() || ty.width().is_some() || ty.complex_element().is_some()
        };
        let lets_go = self.role(op) == Some(Role::Allocates) || self.results(op).iter().all(is_plain);

        if has(Effect::Free) {
            if lets_go { Step::Frees } else { Step::MayFree }
        } else if !lets_go {
            Step::Escapes(op)
        } else if (has(Effect::Read) || has(Effect::Write)) && !self.has(op, Traits::TERMINATOR) {
            Step::Accesses
        } else if self.has_trait(op, "LinalgOp") {
            // A structured op lists no effect on an input whose elements its body ignores.
            Step::Inspects
        } else {
            Step::Escapes(op)
        }
    }

    /// Whether the op is certain to free a buffer, or there to free one on a condition.
    pub fn is_free(&self, op: Op) -> bool {
        let frees = |(index, &operand): (u32, &Value)| {
            self.is_buffer(operand) && matches!(self.step(Use { op, index }), Step::Frees | Step::MayFree)
        };
        (0..).zip(self.operands(op)).any(frees)
    }
}
