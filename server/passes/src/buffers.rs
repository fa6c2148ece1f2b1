//! The one buffer analysis: which values alias an allocation, and where it is last used.
//!
//! It follows a buffer through views and through the values that ops hand on, as long as all of them stay within the
//! block that allocates it. A callee may return an argument, but neither keeps nor frees it.

use crate::{Hooks, OpTable, effects, flow};
use indexmap::IndexSet;
use ir::{Ir, Op, Traits, Use, Value};
use ods::{Defined, Effect};

/// How an op treats the buffers among its operands, where its effects do not tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Its result is a new buffer that has to be freed.
    Allocates,
    /// Its buffer results may be views of its operands.
    Views,
    /// It may use a buffer after it has run, or let others do so.
    Retains,
}

#[derive(Default)]
pub struct Rules {
    pub roles: OpTable<Role>,
}

pub struct Lifetime {
    /// The buffer, then each value that may be a view of it.
    pub aliases: IndexSet<Value>,
    pub end: End,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum End {
    /// Nothing uses the buffer after this op, which is in the allocation's block.
    LastUse(Op),
    FreedBy(Op),
    /// It leaves its block through this op, or the op may keep it.
    EscapesAt(Op),
}

fn role(ir: &Ir, hooks: &Hooks, op: Op) -> Option<Role> {
    hooks.buffers.roles.get(ir, op).first().copied().or(ir.has_trait(op, "ViewLikeOpInterface").then_some(Role::Views))
}

/// Whether the value is a new buffer that has to be freed.
pub fn is_allocation(ir: &Ir, hooks: &Hooks, value: Value) -> bool {
    ir.defining_op(value).is_some_and(|op| role(ir, hooks, op) == Some(Role::Allocates))
}

/// The values through which the buffer lives on after this use.
fn aliases_from(ir: &Ir, hooks: &Hooks, Use { op, index }: Use) -> Result<Vec<Value>, End> {
    let (value, escape) = (ir.operand(op, index as usize), End::EscapesAt(op));
    let carrier = if ir.has(op, Traits::TERMINATOR) { ir.parent(op).ok_or(escape)? } else { op };
    let flows = flow::flows(ir, hooks, carrier).into_iter().flatten().filter(|flow| flow.sources.contains(&value));
    let handed_on: Vec<Value> = flows.map(|flow| flow.target).collect();
    if !handed_on.is_empty() {
        return Ok(handed_on);
    }
    let own = effects::own_effects(ir, hooks, op);
    let acts_on_it =
        |wanted: &[Effect]| own.iter().flatten().any(|(effect, on)| wanted.contains(effect) && *on == Some(value));
    let is_plain = |&result: &Value| {
        ir.ty(result).is_vector() || ir.ty(result).width().is_some() || ir.ty(result).complex_element().is_some()
    };
    let buffers = ir.results(op).iter().copied().filter(|&result| ir.ty(result).is_memref());
    match role(ir, hooks, op) {
        _ if acts_on_it(&[Effect::Free]) => Err(End::FreedBy(op)),
        _ if carrier != op || !ir.results(op).iter().all(|result| is_plain(result) || ir.ty(*result).is_memref()) => {
            Err(escape)
        }
        Some(Role::Retains) => Err(escape),
        Some(Role::Views) => Ok(buffers.collect()),
        _ if acts_on_it(&[Effect::Read, Effect::Write])
            || own.as_ref().is_some_and(|all| all.is_empty()) && ir.regions(op).is_empty() =>
        {
            Ok(buffers.collect())
        }
        _ => Err(escape),
    }
}

/// For a value that `is_allocation`.
pub fn lifetime(ir: &Ir, hooks: &Hooks, buffer: Value) -> Option<Lifetime> {
    let allocation = ir.defining_op(buffer)?;
    let (block, mut aliases, mut next) = (ir.block_of(allocation), IndexSet::from([buffer]), 0);
    let mut end = End::LastUse(allocation);
    while let Some(&alias) = aliases.get_index(next) {
        next += 1;
        for &used in ir.uses(alias) {
            // An op around the use may run it later, unless its effects are those of its regions.
            let runs_in_order = |around: Op| {
                around == used.op || ir.has(around, Traits::RECURSIVE_EFFECTS) || ir.has_trait(around, "LinalgOp")
            };
            let peer = ir
                .ancestors(used.op)
                .take_while(|&around| runs_in_order(around))
                .find(|&around| ir.block_of(around) == block);
            let peer =
                peer.filter(|&peer| !ir.has(peer, Traits::TERMINATOR | Traits::UNKNOWN)).ok_or(End::EscapesAt(used.op));
            end = match (aliases_from(ir, hooks, used).and_then(|more| Ok((more, peer?))), end) {
                (Err(freed @ End::FreedBy(_)), _) | (Err(freed), End::LastUse(_)) => freed,
                (Ok((more, peer)), _) => {
                    aliases.extend(more);
                    if matches!(end, End::LastUse(last) if ir.is_before(last, peer)) { End::LastUse(peer) } else { end }
                }
                (Err(_), _) => end,
            };
        }
    }
    Some(Lifetime { aliases, end })
}
