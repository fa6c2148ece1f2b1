//! The one folder. A fold looks at an op and says what its results are, without changing anything, so hover, hints
//! and the rewrite engine all share it.

mod elementwise;
mod evaluation;
mod resource;

pub use elementwise::{Coordinates, offset_of, uniform};
pub use evaluation::{Evaluation, Known};

use crate::{Hook, HookTable, Hooks, OpTable, coverage};
use ir::{Attr, Dense, DialectItem, Float, Int, Op, SymbolIndex, Traits, Type, Value, limits};
use ods::{Ir, OpNames, OpState, TypedOp};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::panic::Location;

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
    #[track_caller]
    pub fn new(outcomes: impl IntoIterator<Item = Outcome>, rule: &'static str) -> Fold {
        coverage::record(Location::caller());
        Fold { outcomes: outcomes.into_iter().collect(), rule }
    }

    /// The result of computing the op on known operands.
    #[track_caller]
    pub fn computed(value: Attr) -> Fold {
        Fold::constant(value, "its operands are known")
    }

    #[track_caller]
    pub fn constant(value: Attr, rule: &'static str) -> Fold {
        Fold::new([Outcome::Constant(value)], rule)
    }

    #[track_caller]
    pub fn values(values: &[Value], rule: &'static str) -> Fold {
        Fold::new(values.iter().copied().map(Outcome::Value), rule)
    }

    #[track_caller]
    pub fn value(value: Value, rule: &'static str) -> Fold {
        Fold::new([Outcome::Value(value)], rule)
    }
}

/// Runs only on a valid op.
pub type FoldOp = dyn Fn(&Folder, Op) -> Option<Fold> + Sync;
pub type FoldTable = HookTable<FoldOp>;

impl FoldTable {
    #[track_caller]
    pub fn add(&mut self, names: impl OpNames, fold: impl Fn(&Folder, Op) -> Option<Fold> + Sync + 'static) {
        self.add_boxed(&names, Box::new(fold));
    }

    #[track_caller]
    pub fn add_typed<T: TypedOp>(&mut self, fold: fn(&Folder, T) -> Option<Fold>) {
        self.add(T::NAMES, move |folder, op| fold(folder, T::cast(folder, op)?));
    }
}

/// The op that makes a constant of a type, or of a more exact one, if the dialect has one.
pub type Materialize = fn(&Attr, Type) -> Option<OpState>;

/// A fold that is wrong for some operands.
#[derive(Clone, Copy)]
pub struct AssumingFold {
    pub fold: fn(&Folder, Op) -> Option<Fold>,
    /// What must hold for it to be right, as a clause that follows "assuming that".
    pub assumption: &'static str,
}

#[derive(Default)]
pub struct Folders {
    /// The first that gives a fold wins.
    pub ops: FoldTable,
    /// Tried after `ops`, only for showing values: passes leave these ops as they are.
    pub evaluators: FoldTable,
    /// Tried last, and only where the user is told what they assume. Nothing else is derived from their results.
    pub assuming: OpTable<AssumingFold>,
    /// For the older forms of ops that are kept as they are written.
    pub kept: Option<&'static FoldOp>,
    /// By the dialect of the op that was folded. The one named `""` serves the rest.
    pub materializers: FxHashMap<&'static str, Materialize>,
    /// The op that gives a new constant the less exact type of the value that it replaces.
    pub constant_cast: &'static str,
}

/// The attribute of the constant op that defines the value. One that leaves it out, as `ub.poison` does, stands for
/// the dialect attribute of its own name.
pub fn literal(ir: &Ir, value: Value) -> Option<Attr> {
    let op = ir.defining_op(value).filter(|&op| ir.has(op, Traits::CONSTANT))?;

    // How another project's constant turns its attribute into a value of another type is up to its C++.
    if ir.has(op, Traits::FOREIGN) {
        return ir.attr(op, "value").filter(|attr| attr.ty() == Some(ir.ty(value))).cloned();
    }

    let def = ods::Defined::def(ir, op)?.attrs.first()?;
    let own_name = || Attr::dialect(DialectItem::exact(ir.name(op), ir.name(op).to_owned(), Default::default()));
    ods::Defined::attr_or_default(ir, op, &def.name).or_else(|| def.optional.then(own_name))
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

    /// The value, if it is a constant whose attribute holds the numbers that it stands for. That of a quantized
    /// constant does not: it has the elements as they are stored, in another type than the value's.
    pub fn constant(&self, value: Value) -> Option<Attr> {
        let constant = literal(self, value).or_else(|| self.known?.constant(value))?;
        let constant = self.with_resource_decoded(constant);

        let ty = self.ty(value);
        let is_encoded = ty.is_tensor() && constant.ty().is_some_and(|stored| stored.element() != ty.element());
        (!is_encoded).then_some(constant)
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

    /// The integers of a constant tensor or vector of moderate size.
    pub fn ints(&self, value: Value) -> Option<Vec<i64>> {
        self.constant(value)?.to_ints()
    }

    /// The value, if it is a constant tensor or vector whose elements are at hand.
    pub fn dense(&self, value: Value) -> Option<Dense> {
        self.constant(value)?.as_dense().cloned()
    }

    /// Whether the fold is only shown, so that it may go further than the passes do.
    pub fn is_evaluating(&self) -> bool {
        self.known.is_some()
    }

    /// The number of elements in a value of type `ty`, if a fold may compute that many one by one.
    pub fn affordable(&self, ty: Type) -> Option<usize> {
        let limit = if self.is_evaluating() { limits::SHOWN_ELEMENTS } else { limits::FOLD_ELEMENTS };
        let words = ty.element().width().map_or(1, |width| width.div_ceil(64).max(1) as usize);
        usize::try_from(ty.element_count()?).ok().filter(|&count| count <= limit / words)
    }

    /// Folds an op of other IR, going as far as this folder would.
    pub fn on_copy(&self, ir: &Ir, symbols: &SymbolIndex, op: Op) -> Option<Fold> {
        let nothing = Evaluation::default();
        Folder { ir, hooks: self.hooks, symbols, known: self.known.and(Some(&nothing)) }.fold(op)
    }

    pub fn fold(&self, op: Op) -> Option<Fold> {
        let folders = &self.hooks.folders;
        let evaluators = if self.is_evaluating() { folders.evaluators.get(self, op) } else { &[] };
        let mut hooks = folders.ops.get(self, op).iter().chain(evaluators);

        if self.kind(op).is_kept() {
            return self.try_fold(folders.kept?, op);
        }
        hooks.find_map(|&hook| self.try_hook(hook, op))
    }

    fn try_hook(&self, hook: Hook<FoldOp>, op: Op) -> Option<Fold> {
        let fold = self.try_fold(hook.run, op)?;

        coverage::record(hook.site);
        coverage::record_fold(self.name(op));
        Some(fold)
    }

    /// A fold that is not always right, and what it assumes.
    pub fn fold_assuming(&self, op: Op) -> Option<(Fold, &'static str)> {
        let mut candidates = self.hooks.folders.assuming.get(self, op).iter();
        candidates.find_map(|candidate| Some((self.try_fold(&candidate.fold, op)?, candidate.assumption)))
    }

    /// The function's fold, if its outcomes can replace the op's results.
    fn try_fold(&self, function: &FoldOp, op: Op) -> Option<Fold> {
        let fold = function(self, op)?;

        let results = self.results(op);
        let can_replace = |(outcome, &result): (&Outcome, &Value)| match *outcome {
            Outcome::Value(value) => self.ty(value) == self.ty(result) && self.defining_op(value) != Some(op),
            Outcome::Constant(_) => true,
        };
        let fits = fold.outcomes.len() == results.len() && fold.outcomes.iter().zip(results).all(can_replace);
        fits.then_some(fold)
    }
}
