//! Which functions are converted, and which of them can take and give buffers.

use super::{Legalizer, buffer_type, is_hlo};
use dialects::prelude::*;
use dialects::support::function::signature;
use rustc_hash::FxHashSet;
use transforms::Rewriter;

/// Those with HLO in them, and those that only hand tensors on. Bridges would be all that the others gain.
pub fn functions(r: &Rewriter, root: Op) -> Vec<Op> {
    let hands_on = |op: Op| {
        let has_tensor = r.operands(op).iter().chain(r.results(op)).any(|&value| r.ty(value).is_tensor());
        !has_tensor || matches!(r.kind(op).dialect(), "func" | "cf")
    };
    let gains = |&function: &Op| r.walk(function).any(|op| is_hlo(r, op)) || r.walk(function).all(hands_on);
    r.walk(root).filter(|&op| r.is(op, "func.func") && r.may_rewrite(op)).filter(gains).collect()
}

pub fn callee(r: &Rewriter, call: Op) -> Option<Op> {
    r.symbols.resolve(r, call, r.callee_path(call)?)
}

/// The functions that nothing refers to but calls which are converted with them.
pub fn retypable(r: &Rewriter, root: Op, functions: &[Op]) -> FxHashSet<Op> {
    let b = r.buffers();
    let converted: FxHashSet<Op> = functions.iter().copied().collect();
    let is_reached = |op: Op| {
        let outermost = r.ancestors(op).skip(1).find(|&around| b.control(around).is_none());
        outermost.is_some_and(|function| converted.contains(&function))
    };
    let mut pinned = FxHashSet::default();
    for op in r.walk(root).filter(|&op| !(r.is(op, "func.call") && is_reached(op))) {
        r.for_each_mention(op, |name| _ = pinned.insert(name));
    }
    if let Some(source) = r.source {
        let is_outside = |op: Op| !source.ir.ancestors(op).any(|around| around == source.scope);
        let names = functions.iter().filter_map(|&function| r.symbol_name(function));
        pinned.extend(names.filter(|&name| source.mentions(name).any(is_outside)));
    }
    // The text of an op that we cannot read may name any function.
    let is_all_read = !r.walk(root).any(|op| r.has(op, Traits::OPAQUE));
    let is_free = |&function: &Op| is_all_read && r.symbol_name(function).is_some_and(|name| !pinned.contains(&name));
    converted.into_iter().filter(is_free).collect()
}

impl Legalizer<'_, '_> {
    pub(super) fn retype_signature(&mut self, function: Op) {
        let Some((inputs, results)) = signature(self.r, function) else { return };
        let converted = |types: &[Type]| types.iter().map(|&ty| buffer_type(ty).unwrap_or(ty)).collect::<Vec<_>>();
        let ty = Type::function(&converted(inputs), &converted(results));
        if ty != Type::function(inputs, results) {
            self.r.set_attr(function, "function_type", Attr::of_type(ty));
        }
        let arguments = self.r.body(function, 0).map_or(Vec::new(), |body| self.r.args(body).to_vec());
        arguments.into_iter().for_each(|argument| self.retype(argument));
    }
}
