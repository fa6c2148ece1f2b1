//! The one folder. A fold looks at an op and says what its results are, without changing anything, so hover, hints,
//! the evaluator and the rewrite engine all share it.

mod elementwise;
mod evaluation;
mod resource;
mod running;

pub use elementwise::{Coordinates, offset_of, uniform};
pub use evaluation::{Budget, Evaluation, Known, Means};

use crate::execution::Operands;
use crate::{Hook, HookTable, Hooks, OpTable, coverage};
use ir::{Attr, Dense, DialectItem, Float, Int, Op, Scalar, SymbolIndex, Traits, Type, Value, limits};
use ods::{Ir, OpNames, OpState, TypedOp};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::panic::Location;

/// The rule of a fold that computes the op, where others apply an identity.
const COMPUTED: &str = "its operands are known";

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
        Fold::constant(value, COMPUTED)
    }

    /// As `computed`, for an op with any number of results.
    #[track_caller]
    pub fn all_computed(values: impl IntoIterator<Item = Attr>) -> Fold {
        Fold::new(values.into_iter().map(Outcome::Constant), COMPUTED)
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
    /// Tried after `ops`, only for showing values and for running: passes leave these ops as they are.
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

/// Who asks for a fold, and what they know beyond the constant ops.
#[derive(Clone, Copy)]
enum Context<'a> {
    Rewriting,
    Showing(&'a Evaluation),
    Running(&'a Operands<'a>),
}

#[derive(Clone, Copy)]
pub struct Folder<'a> {
    pub ir: &'a Ir,
    pub hooks: &'a Hooks,
    pub symbols: &'a SymbolIndex,
    context: Context<'a>,
}

impl std::ops::Deref for Folder<'_> {
    type Target = Ir;
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl<'a> Folder<'a> {
    pub fn new(ir: &'a Ir, hooks: &'a Hooks, symbols: &'a SymbolIndex) -> Folder<'a> {
        Folder { ir, hooks, symbols, context: Context::Rewriting }
    }

    /// The value, if it is a constant whose attribute holds the numbers that it stands for. That of a quantized
    /// constant does not: it has the elements as they are stored, in another type than the value's.
    pub fn constant(&self, value: Value) -> Option<Attr> {
        let constant = match self.context {
            Context::Rewriting => literal(self, value)?,
            Context::Showing(known) => literal(self, value).or_else(|| known.constant(value))?,
            Context::Running(operands) => operands.constant(value)?,
        };
        let constant = self.with_resource_decoded(constant);

        let ty = self.ty(value);
        match constant.ty() {
            Some(stored) if stored.element() == ty.element() => Some(constant),
            // The LLVM dialect lets an integer of any type stand for one of another.
            Some(_) if ty.is_int() => {
                let int = constant.as_int()?.resize_signed(ty.width()?);
                Some(Attr::constant(ty, Scalar::Int(int)))
            }
            Some(_) if ty.is_tensor() || ty.is_vector() || ty.is_float() => None,
            _ => Some(constant),
        }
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

    /// The dims of a value: those of its constant, or else those of its type.
    pub fn known_dims(&self, value: Value) -> Option<&'static [i64]> {
        self.dense(value).map_or(self.ty(value), |dense| dense.ty()).dims()
    }

    /// Whether the fold is only shown or run, so that it may go further than the passes do.
    pub fn is_evaluating(&self) -> bool {
        !matches!(self.context, Context::Rewriting)
    }

    /// Outside a run. `words` is the size of one element.
    fn afford(&self, count: u64, words: usize) -> Option<()> {
        let limit = if self.is_evaluating() { limits::SHOWN_ELEMENTS } else { limits::FOLD_ELEMENTS };
        if count > (limit / words) as u64 {
            return None;
        }

        if let Context::Showing(evaluation) = self.context {
            evaluation.computed.update(|computed| computed + count);
        }
        Some(())
    }

    /// The number of elements in a value of type `ty`, if a fold may compute that many one by one.
    pub fn affordable(&self, ty: Type) -> Option<usize> {
        let words = ty.element().width().map_or(1, |width| width.div_ceil(64).max(1) as usize);
        let count = usize::try_from(ty.element_count()?).ok()?;

        match self.context {
            Context::Running(operands) => operands.allocate(count, words).map(|()| count),
            _ => self.afford(count as u64, words).map(|()| count),
        }
    }

    /// Whether a fold may take a step for each point of a space with these sizes, as a matrix product does.
    pub fn afford_steps(&self, sizes: &[i64]) -> Option<()> {
        let steps = sizes.iter().fold(1u64, |steps, &size| steps.saturating_mul(size.max(1) as u64));

        match self.context {
            Context::Running(operands) => operands.spend(steps),
            _ => self.afford(steps, 1),
        }
    }

    /// Folds an op of other IR, going as far as this folder would.
    pub fn on_copy(&self, ir: &Ir, symbols: &SymbolIndex, op: Op) -> Option<Fold> {
        let nothing = Evaluation::default();
        let context = if self.is_evaluating() { Context::Showing(&nothing) } else { Context::Rewriting };
        Folder { ir, hooks: self.hooks, symbols, context }.fold(op)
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
