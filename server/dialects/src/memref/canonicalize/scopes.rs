//! `memref.alloca_scope`, where it does not shorten the life of any allocation.

use crate::support::rewriting::ensure;
use analysis::effects::own_effects;
use ir::{Op, Position, Traits};
use ods::{Defined, Effect, Ir};
use ops::memref::{Alloc, Alloca, AllocaScope};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Inline the scope", inline_scope);
    patterns.add_typed("Move the allocations to the enclosing scope", hoist_allocations);
}

fn is_scope(ir: &Ir, op: Op) -> bool {
    ir.has_trait(op, "AutomaticAllocationScope")
}

/// The ops in `scope` that are in no scope of their own.
fn scoped_ops(ir: &Ir, scope: Op) -> Vec<Op> {
    let mut ops: Vec<Op> = ir.children(scope).collect();
    let mut visited = 0;

    while let Some(&op) = ops.get(visited) {
        if !is_scope(ir, op) {
            ops.extend(ir.children(op));
        }
        visited += 1;
    }
    ops
}

/// Whether only the terminator of a region's one block follows the op.
fn ends_region(ir: &Ir, op: Op) -> bool {
    let precedes_terminator = ir.next(op).is_some_and(|next| ir.next(next).is_none());
    precedes_terminator && ir.region_of(op).is_some_and(|region| ir.blocks(region).len() == 1)
}

fn may_allocate_on_stack(rewriter: &Rewriter, op: Op) -> bool {
    let Some(effects) = own_effects(rewriter, rewriter.hooks, op) else { return true };
    !rewriter.is(op, Alloc::NAME) && effects.iter().any(|(effect, _)| *effect == Effect::Allocate)
}

/// `alloca_scope { ops }` → `ops`, if they allocate nothing or the enclosing scope ends right after
fn inline_scope(rewriter: &mut Rewriter, scope: AllocaScope) -> Option<()> {
    let ends_with_parent = is_scope(rewriter, rewriter.parent(scope.op)?) && ends_region(rewriter, scope.op);
    if !ends_with_parent {
        ensure(!scoped_ops(rewriter, scope.op).into_iter().any(|op| may_allocate_on_stack(rewriter, op)))?;
    }

    let body = rewriter.entry(scope.body_region(rewriter))?;
    rewriter.replace_by_block(scope.op, body, &[]);
    Some(())
}

/// `if { alloca_scope { alloca } }` → `alloca; if { alloca_scope { } }`, if nothing follows up to the next scope
fn hoist_allocations(rewriter: &mut Rewriter, scope: AllocaScope) -> Option<()> {
    let ancestors = rewriter.ancestors(scope.op);
    let crossed: Vec<Op> = ancestors.take_while(|&op| op == scope.op || !is_scope(rewriter, op)).collect();
    let outermost = *crossed.last()?;
    ensure(outermost != scope.op)?;

    let can_cross =
        |&op: &Op| ends_region(rewriter, op) && !rewriter.has(op, Traits::UNKNOWN_OR_FOREIGN | Traits::ISOLATED);
    ensure(crossed.iter().all(can_cross))?;

    let needs_inner_value =
        |op: Op| rewriter.operands(op).iter().any(|&size| rewriter.is_defined_inside(size, outermost));
    let mut allocations = scoped_ops(rewriter, scope.op);
    allocations.retain(|&op| rewriter.is(op, Alloca::NAME) && !needs_inner_value(op));
    ensure(!allocations.is_empty())?;

    rewriter.position = Position::Before(outermost);
    for allocation in allocations {
        rewriter.place(allocation);
    }
    Some(())
}
