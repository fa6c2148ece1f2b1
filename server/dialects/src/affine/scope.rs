//! Which values may be the dims and the symbols of an affine map.
//!
//! A symbol keeps its value throughout the enclosing affine scope. A dim may also follow the counters of affine loops.

use analysis::fold::literal;
use ir::{DYNAMIC, Op, Traits, Value, ValueDef};
use ods::{Defined, Ir};
use ops::affine::{Apply, DelinearizeIndex, For, LinearizeIndex, Parallel};
use ops::{TypedOp, memref, tensor};
use rustc_hash::FxHashSet;

/// The values followed for one answer, which keeps a long chain of ops from costing quadratic time.
const FOLLOWED_VALUES: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Dim,
    Symbol,
}

/// Whether `user` may give the value that role; `None` if we cannot tell. `consult` sees each op that has a say.
pub fn can_be(ir: &Ir, user: Op, value: Value, role: Role, consult: impl FnMut(Op)) -> Option<bool> {
    let scope = ir.enclosing(user, Traits::AFFINE_SCOPE | Traits::UNKNOWN_OR_FOREIGN)?;
    let mut search = Search { ir, consult, worklist: vec![(value, role)], is_certain: true };
    let mut seen = FxHashSet::default();

    while let Some((value, role)) = search.worklist.pop() {
        let value = ir.origin(value);
        if ir.value_block(value).is_none() || ir.ty(value).is_unknown() || seen.len() > FOLLOWED_VALUES {
            return None;
        }
        if !ir.ty(value).is_index() {
            return Some(false);
        }
        if !seen.insert((value, role)) {
            continue;
        }

        if is_top_level(ir, value) || !ir.is_defined_inside(value, scope) {
            // An unknown op may or may not be an affine scope.
            search.is_certain &= !ir.has(scope, Traits::UNKNOWN_OR_FOREIGN);
        } else if !search.may_have_role(ir.owner(value)?, value, role) {
            return Some(false);
        }
    }

    search.is_certain.then_some(true)
}

/// Whether the value certainly follows the counter of an affine loop.
pub fn is_only_dim(ir: &Ir, user: Op, value: Value, mut consult: impl FnMut(Op)) -> bool {
    can_be(ir, user, value, Role::Symbol, &mut consult) == Some(false)
        && can_be(ir, user, value, Role::Dim, consult) == Some(true)
}

/// Whether the value is defined directly in an op that is an affine scope.
fn is_top_level(ir: &Ir, value: Value) -> bool {
    let holder = ir.value_block(value).and_then(|block| ir.block_op(block));
    holder.is_some_and(|holder| ir.has(holder, Traits::AFFINE_SCOPE | Traits::UNKNOWN_OR_FOREIGN))
}

struct Search<'a, F> {
    ir: &'a Ir,
    consult: F,
    /// The values that must have a role for the answer to be yes.
    worklist: Vec<(Value, Role)>,
    is_certain: bool,
}

impl<F: FnMut(Op)> Search<'_, F> {
    /// For a value that is defined deeper in the scope. What its role depends on goes on the worklist.
    fn may_have_role(&mut self, owner: Op, value: Value, role: Role) -> bool {
        let ir = self.ir;
        (self.consult)(owner);

        if ir.has(owner, Traits::UNKNOWN_OR_FOREIGN | Traits::OPAQUE) {
            self.is_certain = false;
            return true;
        }
        if let ValueDef::Argument(_, index) = ir.value_def(value) {
            let is_counter = ir.name(owner) == Parallel::NAME || ir.name(owner) == For::NAME && index == 0;
            return is_counter && role == Role::Dim;
        }

        match (ir.name(owner), ir.operands(owner)) {
            _ if ir.has(owner, Traits::CONSTANT) => {}
            (Apply::NAME | DelinearizeIndex::NAME | LinearizeIndex::NAME, operands) => self.require(operands, role),
            (memref::Dim::NAME | tensor::Dim::NAME, &[source, index]) => {
                return is_top_level(ir, ir.origin(source)) || self.require_allocated_size(source, index).is_some();
            }
            (_, operands) if ir.has(owner, Traits::NO_EFFECTS | Traits::RECURSIVE_EFFECTS) => {
                // It also has to be safe to run early, which we know only of some.
                self.is_certain &= ir.has_trait(owner, "AlwaysSpeculatableImplTrait");
                self.require(operands, Role::Symbol);
            }
            _ => return false,
        }
        true
    }

    fn require(&mut self, values: &[Value], role: Role) {
        self.worklist.extend(values.iter().map(|&value| (value, role)));
    }

    /// A dim of a new buffer or view is a symbol if the operand that gave it that size is. `None` for any other buffer.
    fn require_allocated_size(&mut self, buffer: Value, index: Value) -> Option<()> {
        let ir = self.ir;
        let index = usize::try_from(literal(ir, index)?.as_i64()?).ok()?;

        let before_cast = |&op: &Op| ir.defining_op(memref::Cast::cast(ir, op)?.source(ir));
        let producers = std::iter::successors(ir.defining_op(buffer), before_cast).take(FOLLOWED_VALUES);
        let producer = producers.inspect(|&op| (self.consult)(op)).last()?;
        let sizes = match ir.name(producer) {
            memref::Alloc::NAME => ir.group(producer, memref::Alloc::DYNAMIC_SIZES),
            memref::View::NAME => ir.group(producer, memref::View::SIZES),
            memref::Subview::NAME => ir.group(producer, memref::Subview::SIZES),
            _ => return None,
        };

        let dims = ir.ty(*ir.results(producer).first()?).dims()?;
        if *dims.get(index)? == DYNAMIC {
            let position = dims[..index].iter().filter(|&&dim| dim == DYNAMIC).count();
            self.require(&[*sizes.get(position)?], Role::Symbol);
        }
        Some(())
    }
}
