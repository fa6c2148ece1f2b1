//! Removes the copy of a temporary buffer, by making its result in the copy's target in the first place.

use super::Overlap;
use crate::Rewriter;
use analysis::buffers::{Buffers, Origin, Role, Step};
use analysis::effects;
use ir::{Dominance, Op, Position, Traits, Value, limits};
use ods::Effect;

/// What happens to a temporary that is not used after it is copied.
struct Life {
    /// The first op of the copy's block that uses it.
    first_user: Op,
    frees: Vec<Op>,
}

pub fn remove_all(rewriter: &mut Rewriter, root: Op) {
    let dominance = Dominance::default();
    let overlap = Overlap::new(rewriter, root);

    let ops: Vec<Op> = rewriter.walk(root).collect();
    for op in ops {
        remove_with(rewriter, op, &dominance, &overlap);
    }
}

pub fn remove(rewriter: &mut Rewriter, copy: Op) -> Option<()> {
    remove_with(rewriter, copy, &Dominance::default(), &Overlap::new(rewriter, copy))
}

fn remove_with(rewriter: &mut Rewriter, copy: Op, dominance: &Dominance, overlap: &Overlap) -> Option<()> {
    let buffers = rewriter.buffers();
    let &[source, target] = buffers.operands(copy) else { return None };
    if buffers.role(copy) != Some(Role::Copies)
        || !buffers.is_buffer(source)
        || buffers.ty(source) != buffers.ty(target)
    {
        return None;
    }

    let allocation = plain_allocation(buffers, source)?;
    if buffers.block_of(allocation) != buffers.block_of(copy) || !rewriter.may_rewrite(allocation) {
        return None;
    }

    let Life { first_user, frees } = life_until(buffers, source, copy)?;
    let target_roots = buffers.roots(target).filter(|roots| !roots.contains(&source))?;
    let between = ops_between(buffers, first_user, copy)?;
    if between.into_iter().any(|op| may_touch(buffers, overlap, op, source, &target_roots)) {
        return None;
    }

    // A target that is allocated too late can move up, if its sizes are at hand.
    if !dominance.is_available(&buffers, target, first_user) {
        let late = plain_allocation(buffers, target)?;
        if !buffers.operands(late).iter().all(|&size| dominance.is_available(&buffers, size, first_user)) {
            return None;
        }

        rewriter.position = Position::Before(first_user);
        rewriter.place(late);
    }

    for free in frees {
        rewriter.erase(free);
    }
    rewriter.erase(copy);
    rewriter.replace(allocation, &[target]);
    Some(())
}

/// The op that allocates the buffer, if it does nothing else.
pub(super) fn plain_allocation(buffers: Buffers, buffer: Value) -> Option<Op> {
    let op = buffers.defining_op(buffer)?;

    let is_allocation = matches!(buffers.origin_of(buffer), Origin::Heap | Origin::Stack);
    let uses_another = buffers.operands(op).iter().any(|&operand| buffers.is_buffer(operand));
    (is_allocation && !uses_another).then_some(op)
}

/// The ops from `first` up to but not including `end`, with those in them. `None` if they are too many to look at.
fn ops_between(buffers: Buffers, first: Op, end: Op) -> Option<Vec<Op>> {
    let peers = std::iter::successors(Some(first), |&op| buffers.next(op)).take_while(|&op| op != end);

    let ops: Vec<Op> = peers.flat_map(|op| buffers.ir.walk(op)).take(limits::BUFFER_USES + 1).collect();
    (ops.len() <= limits::BUFFER_USES).then_some(ops)
}

/// `None` unless frees are all that use the buffer after the copy.
fn life_until(buffers: Buffers, buffer: Value, copy: Op) -> Option<Life> {
    let trace = buffers.trace(buffer);
    if !trace.is_whole {
        return None;
    }

    let mut life = Life { first_user: copy, frees: Vec::new() };
    for (position, (used, step)) in trace.steps.iter().enumerate() {
        if *step == Step::Frees && position < trace.certain && buffers.results(used.op).is_empty() {
            life.frees.push(used.op);
            continue;
        }

        // The target may be less aligned than the op counts on.
        let counts_on_alignment = buffers.attr(used.op, "alignment").is_some();
        if step.gives_up() || *step == Step::Passes || counts_on_alignment {
            return None;
        }

        let peer = buffers.ancestors(used.op).find(|&around| buffers.block_of(around) == buffers.block_of(copy))?;
        if buffers.is_before(copy, peer) {
            return None;
        }
        if buffers.is_before(peer, life.first_user) {
            life.first_user = peer;
        }
    }
    Some(life)
}

/// Whether the op, without those in it, may read, write or free memory that has one of these roots.
fn may_touch(buffers: Buffers, overlap: &Overlap, op: Op, source: Value, roots: &[Value]) -> bool {
    let reads_tensor = buffers.operands(op).iter().any(|&operand| buffers.ty(operand).is_tensor());
    if buffers.has(op, Traits::UNKNOWN_OR_FOREIGN) || (reads_tensor && is_seen_as_tensor(buffers, roots)) {
        return true;
    }
    let Some(effects) = effects::own_effects(&buffers, buffers.hooks, op) else { return true };

    let may_be_the_memory = |value: Value| {
        // A tensor may be a view of a buffer, as may a value of a dialect's own type.
        let others = if buffers.is_buffer(value) { buffers.roots(value) } else { None };
        others.is_none_or(|others| others != [source] && overlap.of_roots(buffers, roots, &others))
    };

    effects.iter().any(|&(effect, target)| match target {
        _ if effect == Effect::Allocate => false,
        Some(value) => buffers.defining_op(value) != Some(op) && may_be_the_memory(value),
        None => true,
    })
}

/// Whether an op that we cannot follow takes the memory, and so may have made a tensor of it.
fn is_seen_as_tensor(buffers: Buffers, roots: &[Value]) -> bool {
    let may_escape = |root: Value| {
        let trace = buffers.trace(root);
        !trace.is_whole || trace.has_step(|step| matches!(step, Step::Escapes(_)))
    };
    roots.iter().any(|&root| buffers.origin_of(root) == Origin::Unknown || may_escape(root))
}
