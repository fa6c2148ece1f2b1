//! Which values may be the dims and the symbols of an affine map.
//!
//! A symbol keeps its value throughout the enclosing affine scope. A dim may also follow the counters of affine loops.

use crate::prelude::*;
use rustc_hash::FxHashSet;

/// The values followed for one answer, which keeps a long chain of ops from costing quadratic time.
const REACH: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Dim,
    Symbol,
}

/// Whether `user` may give the value that role; `None` if we cannot tell. `consult` sees each op that has a say.
pub fn can_be(ir: &Ir, user: Op, value: Value, role: Role, mut consult: impl FnMut(Op)) -> Option<bool> {
    let scope = ir.enclosing(user, Traits::AFFINE_SCOPE | Traits::UNKNOWN)?;
    let is_inside = |value| ir.is_defined_inside(value, scope) && !is_top_level(ir, value);
    let (mut pending, mut seen) = (vec![(value, role)], FxHashSet::default());
    let mut verdict = Some(true);
    while let Some((value, role)) = pending.pop() {
        let value = ir.origin(value);
        if ir.value_block(value).is_none() || ir.ty(value).is_unknown() || seen.len() > REACH {
            return None;
        }
        if !ir.ty(value).is_index() {
            return Some(false);
        }
        if !seen.insert((value, role)) {
            continue;
        }
        if !is_inside(value) {
            verdict = verdict.filter(|_| !ir.has(scope, Traits::UNKNOWN));
            continue;
        }
        let owner = ir.owner(value)?;
        consult(owner);
        let operands = ir.operands(owner);
        match (ir.value_def(value), ir.name(owner)) {
            _ if ir.has(owner, Traits::UNKNOWN | Traits::OPAQUE) => verdict = None,
            (ValueDef::Argument(_, 0), "affine.for") | (ValueDef::Argument(..), "affine.parallel")
                if role == Role::Dim => {}
            (ValueDef::Argument(..), _) => return Some(false),
            _ if ir.has(owner, Traits::CONSTANT) => {}
            (_, "affine.apply" | "affine.delinearize_index" | "affine.linearize_index") => {
                pending.extend(operands.iter().map(|&operand| (operand, role)));
            }
            (_, "memref.dim" | "tensor.dim") if operands.len() == 2 => {
                if !is_top_level(ir, ir.origin(operands[0])) {
                    let Some(size) = allocated_size(ir, owner, &mut consult) else { return Some(false) };
                    pending.extend(size.map(|size| (size, Role::Symbol)));
                }
            }
            _ if ir.has(owner, Traits::NO_EFFECTS | Traits::RECURSIVE_EFFECTS) => {
                // It also has to be safe to run early, which we know only of some.
                verdict = verdict.filter(|_| ir.has_trait(owner, "AlwaysSpeculatableImplTrait"));
                pending.extend(operands.iter().map(|&operand| (operand, Role::Symbol)));
            }
            _ => return Some(false),
        }
    }
    verdict
}

/// Whether the value is defined directly in an op that is an affine scope.
fn is_top_level(ir: &Ir, value: Value) -> bool {
    let holder = ir.value_block(value).and_then(|block| ir.block_op(block));
    holder.is_some_and(|holder| ir.has(holder, Traits::AFFINE_SCOPE | Traits::UNKNOWN))
}

/// For a `dim` of a new buffer or view: the operand that gave it that size, or none if the size is static.
fn allocated_size(ir: &Ir, dim: Op, consult: &mut impl FnMut(Op)) -> Option<Option<Value>> {
    let index = usize::try_from(analysis::fold::literal(ir, ir.operand(dim, 1))?.as_i64()?).ok()?;
    let sources = std::iter::successors(ir.defining_op(ir.operand(dim, 0)), |&op| {
        ir.defining_op(*ir.operands(op).first().filter(|_| ir.is(op, "memref.cast"))?)
    });
    let maker = sources.take(REACH).inspect(|&op| consult(op)).last()?;
    let sizes = match ir.name(maker) {
        "memref.alloc" => ir.group(maker, "dynamicSizes"),
        "memref.view" | "memref.subview" => ir.group(maker, "sizes"),
        _ => return None,
    };
    let dims = ir.ty(*ir.results(maker).first()?).dims()?.get(..=index)?;
    let position = dims[..index].iter().filter(|&&dim| dim == DYNAMIC).count();
    if dims[index] == DYNAMIC { sizes.get(position).copied().map(Some) } else { Some(None) }
}

/// Whether the value certainly follows the counter of an affine loop.
pub fn is_only_dim(ir: &Ir, user: Op, value: Value, mut consult: impl FnMut(Op)) -> bool {
    can_be(ir, user, value, Role::Symbol, &mut consult) == Some(false)
        && can_be(ir, user, value, Role::Dim, consult) == Some(true)
}
