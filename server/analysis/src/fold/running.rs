//! Folding for the evaluator, which knows every operand and wants to hear why there is no result.
//!
//! Outside a run, each refusal here is a plain `None`.

use super::{COMPUTED, Context, Fold, Folder};
use crate::execution::{Operands, Reason, Refusal};
use ir::{Attr, Op, Scalar, Type, Value};

impl Folder<'_> {
    pub(crate) fn has_folds(&self, op: Op) -> bool {
        let folders = &self.hooks.folders;
        self.kind(op).is_kept() || !folders.ops.get(self, op).is_empty() || !folders.evaluators.get(self, op).is_empty()
    }

    /// An identity such as `x + 0 = x` is the last resort, so that a run can check it.
    pub(crate) fn compute(&self, op: Op, operands: &Operands) -> Option<Fold> {
        let folder = Folder { context: Context::Running(operands), ..*self };
        if self.kind(op).is_kept() {
            return folder.fold(op);
        }

        let folders = &self.hooks.folders;
        let mut identity = None;
        for &hook in folders.evaluators.get(self, op).iter().chain(folders.ops.get(self, op)) {
            match folder.try_hook(hook, op) {
                _ if operands.has_refused() => return None,
                Some(fold) if fold.rule == COMPUTED => return Some(fold),
                fold => identity = identity.or(fold),
            }
        }
        identity
    }

    fn running(&self) -> Option<&Operands<'_>> {
        if let Context::Running(operands) = self.context { Some(operands) } else { None }
    }

    /// A value that is no operand but bears on the result, as a mask around the op does. Only a run has it at hand.
    pub fn constant_around(&self, value: Value) -> Option<Attr> {
        (self.running()?.around)(value)
    }

    /// Whether one of several allowed results will do, as it does for `mlir-analyzer run`.
    pub fn may_choose(&self) -> bool {
        self.running().is_some_and(|operands| operands.may_choose)
    }

    /// To be called before picking one of several allowed results. `phrase` says what the op leaves open.
    pub fn choose(&self, phrase: &'static str) -> Option<()> {
        if self.may_choose() { Some(()) } else { self.running()?.refuse(Refusal::Stop(Reason::Open(phrase))) }
    }

    /// The op has undefined behaviour. `action` says what it does, as in "reads outside its tensor".
    pub fn undefined<T>(&self, action: impl Into<String>) -> Option<T> {
        self.running()?.refuse(Refusal::Stop(Reason::Undefined(action.into())))
    }

    /// The op's results are poison.
    pub fn poison<T>(&self) -> Option<T> {
        self.running()?.refuse(Refusal::Poison)
    }

    /// An element that the evaluator will take for poison, if the op is one that moves elements.
    pub fn poison_element(&self, ty: Type) -> Option<Scalar> {
        self.running()?.poison_element(ty)
    }
}
