//! Patterns of allocations, copies and accesses.

mod scopes;
mod views;

use crate::Registry;
use crate::support::rewriting::ensure;
use crate::support::shaped;
use ir::{Op, Type, Value};
use ods::Ir;
use ops::memref::{Alloc, Alloca, AtomicRmw, Cast, Copy, Dealloc, DmaStart, DmaWait, Load, Prefetch, Realloc, Store};
use ops::{TypedOp, affine, bufferization};
use transforms::Rewriter;

/// The ops that do not care what a cast adds to the types of their buffers.
const ACCESSES: [&str; 13] = [
    Load::NAME,
    Store::NAME,
    Prefetch::NAME,
    AtomicRmw::NAME,
    Dealloc::NAME,
    DmaStart::NAME,
    DmaWait::NAME,
    affine::Load::NAME,
    affine::Store::NAME,
    affine::Prefetch::NAME,
    affine::DmaStart::NAME,
    affine::DmaWait::NAME,
    bufferization::Clone::NAME,
];

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;

    patterns.add(ACCESSES, "Use the source of the cast", shaped::skip_buffer_casts);
    patterns.add([Alloc::NAME, Alloca::NAME, Realloc::NAME], "Remove the buffer that is never read", remove_unread);
    patterns.add_typed("Use the source of the cast", copy_of_casts);
    patterns.add_typed("Remove the copy that changes nothing", remove_idle_copy);
    scopes::register(patterns);
    views::register(patterns);
}

/// `m = alloc(); store x, m[i]; dealloc m` → nothing
fn remove_unread(rewriter: &mut Rewriter, allocation: Op) -> Option<()> {
    let buffer = rewriter.result(allocation);
    ensure(rewriter.users(buffer).all(|user| only_writes(rewriter, user, buffer)))?;

    let users: Vec<Op> = rewriter.users(buffer).collect();
    for user in users {
        rewriter.erase(user);
    }

    // A reallocation also frees its source.
    if let Some(realloc) = Realloc::cast(rewriter, allocation) {
        let free = Dealloc::build(realloc.source(rewriter));
        rewriter.insert(free);
    }

    rewriter.erase(allocation);
    Some(())
}

/// A store of the buffer itself lets it escape.
fn only_writes(ir: &Ir, user: Op, buffer: Value) -> bool {
    ir.is(user, Dealloc::NAME) || Store::cast(ir, user).is_some_and(|store| store.value(ir) != buffer)
}

/// `copy (cast a), (cast b)` → `copy a, b`, for casts that forget something or change only the layout
fn copy_of_casts(rewriter: &mut Rewriter, copy: Copy) -> Option<()> {
    shaped::skip_casts(rewriter, copy.op, |ir, buffer| {
        let cast = Cast::defining(ir, buffer)?;
        let from = cast.source_type(ir);
        let to = cast.dest_type(ir);

        ensure(shaped::is_as_static(from, to) || from.dims() == to.dims())?;
        Some(cast.source(ir))
    })
}

/// `copy m, m` → nothing, and so for buffers without elements
fn remove_idle_copy(rewriter: &mut Rewriter, copy: Copy) -> Option<()> {
    let is_empty = |ty: Type| ty.dims().is_some_and(|dims| dims.contains(&0));
    let copies_nothing = is_empty(copy.source_type(rewriter)) || is_empty(copy.target_type(rewriter));
    ensure(copies_nothing || copy.source(rewriter) == copy.target(rewriter))?;

    rewriter.erase(copy.op);
    Some(())
}
