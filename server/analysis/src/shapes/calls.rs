//! Sizes across calls. A function's sizes are in terms of its own arguments, and each call puts its operands in.

use super::{Atom, Shapes, Size, Sizes};
use crate::flow;
use ir::{Attr, Name, Op, Traits, Value, ValueDef, limits};
use ods::Defined;

impl Shapes<'_> {
    fn path_of_callee(&self, call: Op) -> Option<&[Name]> {
        let attribute = self.folder.hooks.shapes.callees.get(self, call).first()?;
        self.attr(call, attribute)?.as_symbol()
    }

    /// The function that the op calls with its operands.
    pub fn callee(&self, call: Op) -> Option<Op> {
        let callee = self.folder.symbols.resolve(self, call, self.path_of_callee(call)?)?;
        self.has(callee, Traits::FUNCTION).then_some(callee)
    }

    /// The calls of a function, in no order. `None` unless it is certain that nothing else runs it.
    pub fn callers(&self, function: Op) -> Option<Vec<Op>> {
        let is_private = self.attr(function, "sym_visibility").and_then(Attr::as_str) == Some("private");
        if !is_private {
            return None;
        }

        let mentions = self.folder.symbols.mentions(self, function, self.symbol_name(function)?);
        let mut calls = Vec::new();
        for (count, mention) in mentions.enumerate() {
            if count >= limits::CALLERS || !(self.is_valid)(mention) {
                return None;
            }

            let mut references = 0;
            self.for_each_mention(mention, |_| references += 1);
            if references > 1 {
                return None;
            }

            // Otherwise it calls a namesake in another module.
            if self.callee(mention)? == function {
                calls.push(mention);
            }
        }
        Some(calls)
    }

    /// The arguments of a function that has a body.
    pub fn parameters(&self, function: Op) -> Option<&[Value]> {
        Some(self.args(self.body(function, 0)?))
    }

    /// The function whose argument the value is, and its position.
    pub fn as_parameter(&self, value: Value) -> Option<(Op, usize)> {
        let ValueDef::Argument(block, position) = self.value_def(value) else { return None };
        let function = self.block_op(block).filter(|&owner| self.has(owner, Traits::FUNCTION))?;

        (self.body(function, 0) == Some(block)).then_some((function, position as usize))
    }

    /// What the call passes for a leaf of one of its callee's arguments.
    pub fn passed(&self, call: Op, leaf: &Atom) -> Option<Size> {
        let (_, position) = self.as_parameter(leaf.value()?)?;
        self.component(*self.operands(call).get(position)?, leaf)
    }

    /// What each of the function's returns gives for its result at `index`.
    pub fn returned(&self, function: Op, index: usize) -> Option<Vec<Value>> {
        let at_exit = |exit: Op| {
            let is_return = self.has_trait(exit, "ReturnLike") && (self.is_valid)(exit);
            self.operands(exit).get(index).copied().filter(|_| is_return)
        };
        flow::exits(self, function).map(at_exit).collect()
    }

    pub fn dims_of_call(&self, call: Op, index: usize) -> Option<Sizes> {
        self.of_call(call, index, |value| self.dims(value))
    }

    pub fn contents_of_call(&self, call: Op, index: usize) -> Option<Sizes> {
        super::number_count(self.ty(self.results(call)[index]))?;
        self.of_call(call, index, |value| self.numbers(value))
    }

    /// The sizes on which all of the callee's returns agree.
    fn of_call<S: AsRef<[Size]>>(
        &self,
        call: Op,
        index: usize,
        sizes_of: impl Fn(Value) -> Option<S>,
    ) -> Option<Sizes> {
        let name = *self.path_of_callee(call)?.last()?;
        self.cache.borrow_mut().calls.entry(name).or_default().insert(self.results(call)[index]);

        // All are asked for before any is needed, so that the rule runs only twice.
        let answers: Vec<Option<S>> = self.returned(self.callee(call)?, index)?.into_iter().map(sizes_of).collect();
        let returned: Vec<S> = answers.into_iter().collect::<Option<_>>()?;

        let mut sizes = Sizes::new();
        for (position, size) in returned.first()?.as_ref().iter().enumerate() {
            let is_agreed = returned.iter().all(|other| other.as_ref().get(position) == Some(size));
            sizes.push(if is_agreed { size.substitute(&mut |leaf| self.passed(call, leaf)) } else { None });
        }
        Some(sizes)
    }
}
