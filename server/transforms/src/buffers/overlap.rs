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

impl Overlap {
    pub fn new(r: &Rewriter, inside: Op) -> Overlap {
        let callee =
            |b: Buffers, op: Op| b.callee_path(op).filter(|_| b.role(op) == Some(Role::Calls))?.last().copied();
        let ops = || r.walk(r.ancestors(inside).last().unwrap_or(inside));
        let mut calls: Vec<_> = ops().filter_map(|op| Some((r.buffers(), op, callee(r.buffers(), op)?))).collect();
        // A caller that is itself called is taken to be entangled, which saves going round.
        let mut worst = Overlap { entangled: calls.iter().map(|&(.., callee)| callee).collect() };
        if let Some(source) = &r.source {
            let b = Buffers { ir: source.ir, hooks: r.hooks };
            let calls_of = |name: Name| source.mentions(name).filter(move |&op| callee(b, op) == Some(name));
            for name in ops().filter_map(|op| r.symbol_name(op)).collect::<FxHashSet<_>>() {
                for call in calls_of(name) {
                    calls.push((b, call, name));
                    let callers = b.ancestors(call).filter_map(|around| b.symbol_name(around));
                    worst.entangled.extend(callers.filter(|&caller| calls_of(caller).next().is_some()));
                }
            }
        }
        let shares = |&(b, call, _): &(Buffers, Op, Name)| {
            let buffers = b.operands(call).iter().filter(|&&operand| b.is_buffer(operand));
            buffers.map(|&buffer| b.roots(buffer)).collect::<Option<Vec<_>>>().is_none_or(|roots| {
                (1..roots.len()).any(|end| roots[..end].iter().any(|earlier| worst.of_roots(b, earlier, &roots[end])))
            })
        };
        Overlap { entangled: calls.into_iter().filter(shares).map(|(.., callee)| callee).collect() }
    }

    /// Whether the value is an argument that may be the memory of another.
    pub fn is_entangled(&self, b: Buffers, root: Value) -> bool {
        let function = b.owner(root).filter(|_| b.origin_of(root) == Origin::Argument);
        function.and_then(|function| b.symbol_name(function)).is_some_and(|name| self.entangled.contains(&name))
    }

    /// For what `Buffers::roots` gives.
    pub fn of_roots(&self, b: Buffers, first: &[Value], second: &[Value]) -> bool {
        let global_name = |global| b.ir.attr(b.defining_op(global)?, "name");
        let may_be_same = |one: Value, other: Value| match (b.origin_of(one), b.origin_of(other)) {
            (Origin::Unknown | Origin::Call, _) | (_, Origin::Unknown | Origin::Call) => true,
            (Origin::Global, Origin::Argument) | (Origin::Argument, Origin::Global) => true,
            (Origin::Global, Origin::Global) => global_name(one) == global_name(other),
            (Origin::Argument, Origin::Argument) => one == other || self.is_entangled(b, one),
            _ => one == other,
        };
        first.iter().any(|&one| second.iter().any(|&other| may_be_same(one, other)))
    }
}
