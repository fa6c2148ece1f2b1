//! Patterns of allocations, copies and accesses.

mod views;

use crate::support::rewriting::*;
use crate::support::shaped;
use ods::Effect;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    let accesses =
        "memref.load memref.store memref.prefetch memref.atomic_rmw memref.dealloc memref.dma_start memref.dma_wait
        affine.load affine.store affine.prefetch affine.dma_start affine.dma_wait bufferization.clone";
    patterns.add(accesses, "Use the source of the cast", shaped::skip_buffer_casts);
    patterns.add("memref.alloc memref.alloca memref.realloc", "Remove the buffer that is never read", never_read);
    patterns.add("memref.copy", "Use the source of the cast", |r, op| {
        let same_shape = |ir: &Ir, value| {
            shaped::cast_source(ir, value).filter(|&source| ir.ty(source).dims() == ir.ty(value).dims())
        };
        shaped::skip_casts(r, op, |ir, value| shaped::uncast(ir, value).or_else(|| same_shape(ir, value)))
    });
    patterns.add("memref.copy", "Remove the copy that changes nothing", |r, op| {
        let is_empty = r.operand_types(op).iter().any(|ty| ty.dims().is_some_and(|dims| dims.contains(&0)));
        (is_empty || r.operand(op, 0) == r.operand(op, 1)).then(|| r.erase(op))
    });
    patterns.add("memref.alloca_scope", "Inline the scope", inline_scope);
    patterns.add("memref.alloca_scope", "Move the allocations to the enclosing scope", hoist_allocations);
    views::register(registry);
}

fn never_read(r: &mut Rewriter, op: Op) -> Option<()> {
    let buffer = r.result(op);
    let only_writes = |used: &Use| r.is(used.op, "memref.dealloc") || r.is(used.op, "memref.store") && used.index == 1;
    ensure(r.uses(buffer).iter().all(only_writes))?;
    r.users(buffer).collect::<Vec<_>>().into_iter().for_each(|user| r.erase(user));
    if r.is(op, "memref.realloc") {
        // It also frees its source.
        r.create("memref.dealloc", &[&[r.operand(op, 0)]], &[], &[]);
    }
    r.erase(op);
    Some(())
}

fn is_scope(ir: &Ir, op: Op) -> bool {
    ir.has_trait(op, "AutomaticAllocationScope")
}

/// The ops in `scope` that are in no scope of their own.
fn scoped_ops(ir: &Ir, scope: Op) -> Vec<Op> {
    let (mut ops, mut next) = (ir.children(scope).collect::<Vec<_>>(), 0);
    while let Some(&op) = ops.get(next) {
        ops.extend(ir.children(op).take_while(|_| !is_scope(ir, op)));
        next += 1;
    }
    ops
}

/// Whether only the terminator of a region's one block follows the op.
fn is_last(ir: &Ir, op: Op) -> bool {
    ir.next(op).is_some_and(|next| ir.next(next).is_none())
        && ir.region_of(op).is_some_and(|region| ir.blocks(region).len() == 1)
}

fn inline_scope(r: &mut Rewriter, op: Op) -> Option<()> {
    let may_allocate = |inner: Op| {
        let effects = analysis::effects::own_effects(r, r.hooks, inner);
        effects.is_none_or(|effects| {
            !r.is(inner, "memref.alloc") && effects.iter().any(|(effect, _)| *effect == Effect::Allocate)
        })
    };
    ensure(is_scope(r, r.parent(op)?) && is_last(r, op) || !scoped_ops(r, op).into_iter().any(may_allocate))?;
    crate::support::shaped::inline_body(r, op, r.body(op, 0)?)
}

fn hoist_allocations(r: &mut Rewriter, op: Op) -> Option<()> {
    let inside: Vec<Op> = r.ancestors(op).take_while(|&around| around == op || !is_scope(r, around)).collect();
    let outermost = *inside.last().filter(|&&outermost| outermost != op)?;
    ensure(inside.iter().all(|&around| is_last(r, around) && !r.has(around, Traits::UNKNOWN | Traits::ISOLATED)))?;
    let is_movable = |&inner: &Op| {
        r.is(inner, "memref.alloca") && !r.operands(inner).iter().any(|&size| r.is_defined_inside(size, outermost))
    };
    let allocations: Vec<Op> = scoped_ops(r, op).into_iter().filter(is_movable).collect();
    r.position = Position::Before(outermost);
    allocations.into_iter().map(|allocation| r.place(allocation)).reduce(|_, last| last).map(drop)
}
