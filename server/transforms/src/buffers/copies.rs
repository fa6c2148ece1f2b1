//! Removes the copy of a temporary buffer, by making its result in the copy's target in the first place.

use super::Overlap;
use crate::Rewriter;
use analysis::buffers::{Buffers, Origin, Role, Step};
use analysis::effects;
use ir::{Dominance, Op, Position, Traits, Value, limits};

pub fn remove_all(r: &mut Rewriter, root: Op) {
    let (dominance, overlap) = (Dominance::default(), Overlap::new(r, root));
    for op in r.walk(root).collect::<Vec<_>>() {
        remove_with(r, op, &dominance, &overlap);
    }
}

pub fn remove(r: &mut Rewriter, copy: Op) -> Option<()> {
    remove_with(r, copy, &Dominance::default(), &Overlap::new(r, copy))
}

fn remove_with(r: &mut Rewriter, copy: Op, dominance: &Dominance, overlap: &Overlap) -> Option<()> {
    let b = r.buffers();
    let &[source, target] = b.operands(copy) else { return None };
    (b.role(copy) == Some(Role::Copies) && b.is_buffer(source) && b.ty(source) == b.ty(target)).then_some(())?;
    let allocation =
        plain_allocation(b, source).filter(|&op| b.block_of(op) == b.block_of(copy) && r.may_rewrite(op))?;
    let (first, frees) = life_until(b, source, copy)?;
    let between =
        std::iter::successors(b.previous(copy), |&op| b.previous(op)).take_while(|&op| !b.is_before(op, first));
    let mut between = between.flat_map(|op| b.walk(op));
    let roots = b.roots(target).filter(|roots| !roots.contains(&source))?;
    let is_apart = between.by_ref().take(limits::BUFFER_USES).all(|op| !may_touch(b, overlap, op, source, &roots));
    (is_apart && between.next().is_none()).then_some(())?;
    drop(between);
    if !dominance.is_available(&b, target, first) {
        let late = plain_allocation(b, target)?;
        b.operands(late).iter().all(|&size| dominance.is_available(&b, size, first)).then_some(())?;
        r.position = Position::Before(first);
        r.place(late);
    }
    frees.into_iter().chain([copy]).for_each(|op| r.erase(op));
    r.replace(allocation, &[target]);
    Some(())
}

/// The op that allocates the buffer, if it does nothing else.
fn plain_allocation(b: Buffers, buffer: Value) -> Option<Op> {
    let is_plain = |&op: &Op| !b.operands(op).iter().any(|&operand| b.is_buffer(operand));
    b.defining_op(buffer).filter(|_| matches!(b.origin_of(buffer), Origin::Heap | Origin::Stack)).filter(is_plain)
}

/// The first op of the copy's block that uses the buffer, and the frees, if nothing else uses it after the copy.
fn life_until(b: Buffers, buffer: Value, copy: Op) -> Option<(Op, Vec<Op>)> {
    let (trace, mut first, mut frees) = (b.trace(buffer), copy, Vec::new());
    for (position, (used, step)) in trace.steps.iter().enumerate() {
        let peer = b.ancestors(used.op).find(|&around| b.block_of(around) == b.block_of(copy));
        match step {
            Step::Frees if position < trace.certain && b.results(used.op).is_empty() => frees.push(used.op),
            // The target may be less aligned than the op counts on.
            _ if step.gives_up() || *step == Step::Passes || b.attr(used.op, "alignment").is_some() => return None,
            _ if b.is_before(copy, peer?) => return None,
            _ if b.is_before(peer?, first) => first = peer?,
            _ => {}
        }
    }
    trace.is_whole.then_some((first, frees))
}

/// Whether the op, without those in it, may read, write or free memory that has one of these roots.
fn may_touch(b: Buffers, overlap: &Overlap, op: Op, source: Value, roots: &[Value]) -> bool {
    // A tensor may be a view of a buffer, as may a value of a dialect's own type.
    let touches = |value: Value| {
        !b.is_buffer(value)
            || b.roots(value).is_none_or(|others| others != [source] && overlap.of_roots(b, roots, &others))
    };
    let reads_tensor = b.operands(op).iter().any(|&operand| b.ty(operand).is_tensor()) && is_seen_as_tensor(b, roots);
    let effects = effects::own_effects(&b, b.hooks, op).filter(|_| !b.has(op, Traits::UNKNOWN) && !reads_tensor);
    effects.is_none_or(|effects| {
        effects.iter().any(|&(effect, on)| {
            effect != ods::Effect::Allocate && on.is_none_or(|value| b.defining_op(value) != Some(op) && touches(value))
        })
    })
}

/// Whether an op that we cannot follow takes the memory, and so may have made a tensor of it.
fn is_seen_as_tensor(b: Buffers, roots: &[Value]) -> bool {
    let escapes = |trace: analysis::buffers::Trace| {
        !trace.is_whole || trace.steps.iter().any(|(_, step)| matches!(step, Step::Escapes(_)))
    };
    roots.iter().any(|&root| b.origin_of(root) == Origin::Unknown || escapes(b.trace(root)))
}
