//! Sizes as they are shown: in the file's own names, and with what a function's callers and assertions say of its
//! arguments. No warning rests on this, so an edit only drops it, and it is computed again when it is asked for.

use super::{Atom, Shapes, Size, Sizes, Solutions};
use ir::{Op, Traits, Value, ValueDef, limits};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

pub(super) type Contexts = FxHashMap<Op, Arc<Context>>;

/// What holds whenever a function runs.
#[derive(Default)]
pub(super) struct Context {
    known: Solutions,
    /// Whether it is called from a recursion, or is part of one. Nothing is then learnt from its callers.
    is_under_recursion: bool,
}

/// A step of the walk that visits callers before their callees.
enum Visit {
    Enter(Op),
    Finish(Op, Vec<Op>),
}

impl Shapes<'_> {
    /// The dims of a tensor or a buffer, or those that the file declares for a value of another type.
    pub fn shown_dims(&self, value: Value) -> Option<Vec<Size>> {
        if self.ty(value).shaped().is_none() {
            return self.declared_dims(value)?.into_iter().collect();
        }
        Some(self.dims(value)?.iter().map(|size| self.shown(size)).collect())
    }

    pub fn shown(&self, size: &Size) -> Size {
        let function = size.leaves().iter().find_map(|leaf| self.function_of(self.owner(leaf.value()?)?));
        let context = function.map(|function| self.context(function)).unwrap_or_default();

        self.shown_with(size, &context.known)
    }

    fn shown_with(&self, size: &Size, known: &Solutions) -> Size {
        self.settled(size, known, limits::SHOWN_FLOW).replacing(|leaf| match *leaf {
            Atom::Dim(value, index) => self.declared_dims(value)?.get(index as usize)?.clone(),
            Atom::Index(value) => self.by_name(value),
            _ => None,
        })
    }

    /// The number that the value holds, by the name that the file gives it.
    pub fn by_name(&self, value: Value) -> Option<Size> {
        let owner = self.owner(value).filter(|&owner| (self.is_valid)(owner))?;
        self.folder.hooks.shapes.names.get(self, owner).first()?(self, owner, value)
    }

    /// What the first op of the value's block to declare its dims says.
    pub fn declared_dims(&self, value: Value) -> Option<Sizes> {
        let declarations = &self.folder.hooks.shapes.declarations;
        let declares = |&op: &Op| {
            !declarations.get(self, op).is_empty()
                && self.block_of(op) == self.value_block(value)
                && (self.is_valid)(op)
        };

        let mut ops: Vec<Op> = self.defining_op(value).into_iter().filter(declares).collect();
        // The dims of builtin types are declared only where they are made. Such a value may have very many users.
        if self.ty(value).param("shape").is_some() {
            ops.extend(self.users(value).filter(declares));
        }

        ops.sort_by_key(|&op| self.order(op));
        ops.into_iter().find_map(|op| declarations.get(self, op)[0](self, op, value))
    }

    /// The sizes of a function's arguments, once the `given` ones are numbers. Those that are equal to them follow.
    pub fn implied(&self, function: Op, given: &[(Atom, i64)]) -> Solutions {
        let mut numbers = Solutions::default();
        let rank = |leaf: &Atom| match leaf {
            Atom::Applied(..) | Atom::Select(_) => None,
            leaf => Some(leaf.clone()),
        };
        for (leaf, number) in given {
            numbers.equate(&self.shown(&leaf.clone().into()), &Size::from(*number), &rank);
        }

        let mut implied = Solutions::default();
        for leaf in self.parameter_leaves(function) {
            if let Some(number) = numbers.apply(&self.shown(&leaf.clone().into())).as_constant() {
                implied.insert(leaf, number.into());
            }
        }
        for (leaf, number) in given {
            implied.insert(leaf.clone(), Size::from(*number));
        }
        implied
    }

    /// The op itself, or the nearest around it, that is a function.
    pub fn function_of(&self, op: Op) -> Option<Op> {
        self.ancestors(op).find(|&around| self.has(around, Traits::FUNCTION))
    }

    pub fn parameter_leaves(&self, function: Op) -> Vec<Atom> {
        let parameters = self.parameters(function).unwrap_or_default();
        parameters.iter().flat_map(|&parameter| self.open_leaves(parameter)).collect()
    }

    fn known_context(&self, function: Op) -> Option<Arc<Context>> {
        self.cache.borrow().contexts.get(&function).cloned()
    }

    fn context(&self, wanted: Op) -> Arc<Context> {
        let mut entered = FxHashSet::default();
        let mut worklist = vec![Visit::Enter(wanted)];

        while let Some(visit) = worklist.pop() {
            match visit {
                Visit::Enter(function) if self.known_context(function).is_none() && entered.insert(function) => {
                    let calls = self.callers(function).unwrap_or_default();
                    let callers: Vec<Op> = calls.iter().filter_map(|&call| self.function_of(call)).collect();

                    worklist.push(Visit::Finish(function, calls));
                    worklist.extend(callers.into_iter().map(Visit::Enter));
                }
                Visit::Enter(_) => {}
                Visit::Finish(function, calls) => {
                    let context = self.new_context(function, &calls);
                    self.cache.borrow_mut().contexts.insert(function, Arc::new(context));
                }
            }
        }

        self.known_context(wanted).unwrap_or_default()
    }

    /// A caller that has no context yet is one that the function calls in turn.
    fn new_context(&self, function: Op, calls: &[Op]) -> Context {
        let with_context = |&call: &Op| match self.function_of(call) {
            Some(caller) => Some((call, self.known_context(caller).filter(|context| !context.is_under_recursion)?)),
            None => Some((call, Arc::default())),
        };
        let calls: Option<Vec<(Op, Arc<Context>)>> = calls.iter().map(with_context).collect();

        let mut known = Solutions::default();
        if let Some(calls) = calls.as_deref().filter(|calls| !calls.is_empty()) {
            self.learn_from_calls(function, calls, &mut known);
        }

        let named = |&parameter: &Value| Some((self.index(parameter), self.by_name(parameter)?));
        let names = self.parameters(function).unwrap_or_default().iter().filter_map(named);
        let prologue = self.body(function, 0).into_iter().flat_map(|entry| self.ops(entry)).take(limits::PROLOGUE_OPS);

        for (left, right) in names.chain(prologue.filter_map(|op| self.equalities(op)).flatten()) {
            known.equate(&left, &right, &|leaf| self.lateness(leaf));
        }
        Context { known, is_under_recursion: calls.is_none() }
    }

    /// A size of an argument is what all calls pass, or else an earlier one for which each call passes the same.
    fn learn_from_calls(&self, function: Op, calls: &[(Op, Arc<Context>)], known: &mut Solutions) {
        let mut earlier: FxHashMap<Vec<Size>, Atom> = FxHashMap::default();

        for leaf in self.parameter_leaves(function) {
            let passed = |(call, context): &(Op, Arc<Context>)| {
                Some(self.shown_with(&self.passed(*call, &leaf)?, &context.known))
            };
            let Some(sizes) = calls.iter().map(passed).collect::<Option<Vec<Size>>>() else { continue };

            let means_same_here = sizes[0].leaves().iter().all(|leaf| leaf.value().is_none());
            if means_same_here && sizes.iter().all(|size| *size == sizes[0]) {
                known.insert(leaf, sizes[0].clone());
            } else if let Some(equal) = earlier.get(&sizes) {
                known.insert(leaf, equal.clone().into());
            } else {
                earlier.insert(sizes, leaf);
            }
        }
    }

    /// What the op asserts, or says of its operands by passing them to arguments with names.
    fn equalities(&self, op: Op) -> Option<super::Equalities> {
        if let Some(asserted) = self.folder.hooks.shapes.assertions.get(self, op).first() {
            return if (self.is_valid)(op) { asserted(self, op) } else { None };
        }

        let parameters = self.parameters(self.callee(op).filter(|_| (self.is_valid)(op))?)?;
        let named = |(&operand, &parameter): (&Value, &Value)| {
            let name = self.by_name(parameter)?;
            Some((self.index(operand), name))
        };
        Some(self.operands(op).iter().zip(parameters).filter_map(named).collect())
    }

    /// Sorts the leaves of a function's entry block as its text does. Of equal sizes, the earliest is shown.
    fn lateness(&self, leaf: &Atom) -> Option<(Option<u64>, u32, u32)> {
        let part = match *leaf {
            Atom::Dim(_, index) | Atom::Element(_, index) => index,
            _ => 0,
        };

        match self.value_def(leaf.value()?) {
            ValueDef::Argument(_, position) => Some((None, position, part)),
            ValueDef::Result(op, position) => Some((Some(self.order(op)), position, part)),
            ValueDef::StandIn(_) | ValueDef::Erased => None,
        }
    }
}
