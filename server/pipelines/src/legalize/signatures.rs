//! Which functions are converted, and which of them can take and give buffers.

use super::{Legalizer, buffer_type, is_hlo};
use dialects::support::function::signature;
use ir::{Attr, Name, Op, Traits, Type};
use ods::Ir;
use ops::func::{Call, Func};
use rustc_hash::FxHashSet;
use transforms::Rewriter;

/// Those with HLO in them, and those that only hand tensors on. Bridges would be all that the others gain.
pub fn functions(rewriter: &Rewriter, root: Op) -> Vec<Op> {
    let gains = |&function: &Op| {
        rewriter.walk(function).any(|op| is_hlo(rewriter, op))
            || !rewriter.walk(function).any(|op| computes_on_tensors(rewriter, op))
    };

    let functions = rewriter.walk(root).filter(|&op| rewriter.is(op, Func::NAME) && rewriter.may_rewrite(op));
    functions.filter(gains).collect()
}

fn computes_on_tensors(ir: &Ir, op: Op) -> bool {
    let has_tensor = ir.operands(op).iter().chain(ir.results(op)).any(|&value| ir.ty(value).is_tensor());
    has_tensor && !matches!(ir.kind(op).dialect(), "func" | "cf")
}

pub fn callee(rewriter: &Rewriter, call: Op) -> Option<Op> {
    rewriter.symbols.resolve(rewriter, call, rewriter.callee_path(call)?)
}

/// The functions that nothing refers to but calls which are converted with them.
pub fn retypable(rewriter: &Rewriter, root: Op, functions: &[Op]) -> FxHashSet<Op> {
    // The text of an op that we cannot read may name any function.
    if rewriter.walk(root).any(|op| rewriter.has(op, Traits::OPAQUE | Traits::FOREIGN)) {
        return FxHashSet::default();
    }

    let pinned = pinned_names(rewriter, root, functions);
    let is_free = |&function: &Op| rewriter.symbol_name(function).is_some_and(|name| !pinned.contains(&name));
    functions.iter().copied().filter(is_free).collect()
}

/// The symbols that are mentioned by an op which stays as it is.
fn pinned_names(rewriter: &Rewriter, root: Op, functions: &[Op]) -> FxHashSet<Name> {
    let converted: FxHashSet<Op> = functions.iter().copied().collect();
    let is_converted_call = |op: Op| {
        let outside_control_flow =
            || rewriter.ancestors(op).skip(1).find(|&around| rewriter.buffers().control(around).is_none());
        rewriter.is(op, Call::NAME) && outside_control_flow().is_some_and(|function| converted.contains(&function))
    };

    let mut pinned = FxHashSet::default();
    for op in rewriter.walk(root).filter(|&op| !is_converted_call(op)) {
        rewriter.for_each_mention(op, |name| _ = pinned.insert(name));
    }

    if let Some(source) = rewriter.source {
        let is_outside_excerpt = |op: Op| !source.ir.ancestors(op).any(|around| around == source.scope);
        let names = functions.iter().filter_map(|&function| rewriter.symbol_name(function));
        pinned.extend(names.filter(|&name| source.mentions(name).any(is_outside_excerpt)));
    }
    pinned
}

impl Legalizer<'_, '_> {
    pub(super) fn retype_signature(&mut self, function: Op) {
        let Some((inputs, results)) = signature(self.rewriter, function) else { return };
        let on_buffers = |types: &[Type]| types.iter().map(|&ty| buffer_type(ty).unwrap_or(ty)).collect::<Vec<_>>();

        let ty = Type::function(&on_buffers(inputs), &on_buffers(results));
        if ty != Type::function(inputs, results) {
            self.rewriter.set_attr(function, Func::FUNCTION_TYPE, Attr::of_type(ty));
        }

        let Some(entry) = self.rewriter.body(function, 0) else { return };
        let arguments = self.rewriter.args(entry).to_vec();
        for argument in arguments {
            self.retype(argument);
        }
    }
}
