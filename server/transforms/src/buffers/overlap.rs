//! Whether two buffers may be the same memory.

use crate::Rewriter;
use analysis::buffers::{Buffers, Origin, Role};
use ir::{Name, Op, Value};
use rustc_hash::FxHashSet;

/// Arguments count as apart from each other, unless a call in the file may pass one memory for two of them.
pub struct Overlap {
    /// The names of the functions that have such a call.
    entangled: FxHashSet<Name>,
}

/// A call in the IR that is being rewritten, or in the file that this is an excerpt of.
struct Call<'a> {
    buffers: Buffers<'a>,
    op: Op,
    callee: Name,
}

impl<'a> Call<'a> {
    fn new(buffers: Buffers<'a>, op: Op) -> Option<Call<'a>> {
        let callee = *buffers.callee_path(op)?.last()?;
        (buffers.role(op) == Some(Role::Calls)).then_some(Call { buffers, op, callee })
    }
}

impl Overlap {
    pub fn new(rewriter: &Rewriter, inside: Op) -> Overlap {
        let top = rewriter.ancestors(inside).last().unwrap_or(inside);
        let mut calls: Vec<Call> = rewriter.walk(top).filter_map(|op| Call::new(rewriter.buffers(), op)).collect();

        // A caller that is itself called is taken to be entangled, which saves going round.
        let mut worst_case = Overlap { entangled: calls.iter().map(|call| call.callee).collect() };

        if let Some(source) = &rewriter.source {
            let buffers = Buffers { ir: source.ir, hooks: rewriter.hooks };
            let calls_of = |name: Name| {
                let calls = source.mentions(name).filter_map(move |op| Call::new(buffers, op));
                calls.filter(move |call| call.callee == name)
            };

            let defined: FxHashSet<Name> = rewriter.walk(top).filter_map(|op| rewriter.symbol_name(op)).collect();
            for call in defined.into_iter().flat_map(calls_of) {
                let callers = buffers.ancestors(call.op).filter_map(|around| buffers.symbol_name(around));
                worst_case.entangled.extend(callers.filter(|&caller| calls_of(caller).next().is_some()));
                calls.push(call);
            }
        }

        let sharing = calls.iter().filter(|call| worst_case.may_pass_twice(call));
        Overlap { entangled: sharing.map(|call| call.callee).collect() }
    }

    /// Whether two of the call's arguments may be the same memory.
    fn may_pass_twice(&self, &Call { buffers, op, .. }: &Call) -> bool {
        let mut earlier: Vec<Vec<Value>> = Vec::new();

        for &argument in buffers.operands(op).iter().filter(|&&operand| buffers.is_buffer(operand)) {
            let Some(roots) = buffers.roots(argument) else { return true };
            if earlier.iter().any(|other| self.of_roots(buffers, other, &roots)) {
                return true;
            }
            earlier.push(roots);
        }
        false
    }

    /// Whether the value is an argument that may be the memory of another.
    pub fn is_entangled(&self, buffers: Buffers, root: Value) -> bool {
        let function = buffers.owner(root).and_then(|function| buffers.symbol_name(function));
        buffers.origin_of(root) == Origin::Argument && function.is_some_and(|name| self.entangled.contains(&name))
    }

    /// For what `Buffers::roots` gives.
    pub fn of_roots(&self, buffers: Buffers, first: &[Value], second: &[Value]) -> bool {
        let global_name = |global| buffers.ir.attr(buffers.defining_op(global)?, "name");

        let may_be_same = |one: Value, other: Value| match (buffers.origin_of(one), buffers.origin_of(other)) {
            (Origin::Unknown | Origin::Call, _) | (_, Origin::Unknown | Origin::Call) => true,
            (Origin::Global, Origin::Argument) | (Origin::Argument, Origin::Global) => true,
            (Origin::Global, Origin::Global) => global_name(one) == global_name(other),
            (Origin::Argument, Origin::Argument) => one == other || self.is_entangled(buffers, one),
            _ => one == other,
        };
        first.iter().any(|&one| second.iter().any(|&other| may_be_same(one, other)))
    }
}
