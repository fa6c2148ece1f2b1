//! Gives one op its new types, if it verifies with them.

use super::ties::{self, Tie};
use super::{Knowledge, casts};
use analysis::flow::{self, Handover};
use analysis::verify::Verifier;
use dialects::support::index_list::{self, Mixed};
use dialects::support::shape_rules;
use ir::{DYNAMIC, Dominance, Op, Position, Type, Value};
use ods::{Defined, Ir, OpState};
use rustc_hash::FxHashSet;
use transforms::Rewriter;

/// The types that an op's results should get, or all the `carried` values of one that only hands values on.
pub struct Refinement {
    op: Op,
    tie: Tie,
    types: Vec<Type>,
}

impl Refinement {
    pub fn plan(knowledge: &Knowledge, op: Op) -> Option<Refinement> {
        let shapes = knowledge.shapes;
        let tie = ties::tie(shapes, shapes.folder.hooks, op)?;

        // A hidden mismatch is only a warning, and static types would make an error of it.
        shapes.check(op).ok()?;

        let values = if matches!(tie, Tie::Flows) { carried(shapes, op) } else { shapes.results(op).to_vec() };
        Some(Refinement { op, tie, types: knowledge.refined_types(&values) })
    }
}

/// The tensors among the op's results and the arguments of its regions.
fn carried(ir: &Ir, op: Op) -> Vec<Value> {
    let arguments = ir.regions(op).iter().filter_map(|&region| ir.entry(region)).flat_map(|entry| ir.args(entry));
    ir.results(op).iter().chain(arguments).copied().filter(|&value| ir.ty(value).is_tensor()).collect()
}

pub struct Refiner<'r, 'a> {
    pub(super) rewriter: &'r mut Rewriter<'a>,
    pub(super) is_pure_hlo: bool,
    /// The casts that may turn out to be needless.
    pub(super) casts: Vec<Op>,
    /// Those among them that give a refined value its old type.
    pub(super) erasing: FxHashSet<Op>,
    dominance: Dominance,
}

impl<'r, 'a> Refiner<'r, 'a> {
    pub fn new(rewriter: &'r mut Rewriter<'a>, root: Op) -> Self {
        let is_pure_hlo = casts::is_pure_hlo(rewriter, root);
        Refiner {
            rewriter,
            is_pure_hlo,
            casts: Vec::new(),
            erasing: FxHashSet::default(),
            dominance: Dominance::default(),
        }
    }

    pub fn refine(&mut self, refinement: &Refinement) {
        let op = refinement.op;
        let was_static = self.rewriter.result_types(op).iter().all(|ty| ty.has_static_shape());

        if matches!(refinement.tie, Tie::Flows) {
            self.refine_carried(refinement);
        } else {
            self.refine_results(refinement);
        }

        // A conversion between equal static types is not ours to remove.
        let is_own_conversion = was_static && self.rewriter.kind(op).dialect() == "stablehlo";
        if casts::is_cast(self.rewriter, op) && !is_own_conversion {
            self.casts.push(op);
        }
    }

    fn refine_results(&mut self, refinement: &Refinement) {
        let op = refinement.op;
        let before = self.rewriter.state(op);

        let has_sharper_operand = before.operands.iter().any(|&operand| self.sharpest(operand) != operand);
        if *before.result_types == *refinement.types && !has_sharper_operand {
            return;
        }

        if self.retype(refinement).is_some() && self.is_valid(op) {
            self.rewriter.changes += 1;
            for (index, &old_type) in before.result_types.iter().enumerate().rev() {
                self.cast_back(self.rewriter.results(op)[index], old_type);
            }
        } else {
            restore(self.rewriter.detached(), op, before);
        }
    }

    /// Each operand that becomes one of the carried values is cast to that value's new type.
    fn refine_carried(&mut self, Refinement { op, types, .. }: &Refinement) -> Option<()> {
        let ir: &Ir = self.rewriter;
        let mut changes: Vec<(Value, Type, Vec<Handover>)> = Vec::new();
        for (value, &ty) in carried(ir, *op).into_iter().zip(types).filter(|&(value, &ty)| ir.ty(value) != ty) {
            changes.push((value, ty, flow::handovers(ir, self.rewriter.hooks, value)?));
        }

        let ops: Vec<Op> = std::iter::once(*op).chain(flow::exits(ir, *op)).collect();
        let old_operands: Vec<Vec<Value>> = ops.iter().map(|&op| ir.operands(op).to_vec()).collect();
        let old_types: Vec<(Value, Type)> = changes.iter().map(|&(value, ..)| (value, ir.ty(value))).collect();

        for (_, ty, handovers) in &changes {
            handovers.iter().for_each(|handover| self.cast_operand(handover.operand, *ty));
        }
        for &(value, ty, _) in &changes {
            self.rewriter.detached().set_type(value, ty);
        }

        if !changes.is_empty() && ops.iter().all(|&op| self.is_valid(op)) {
            self.rewriter.changes += 1;
            old_types.into_iter().for_each(|(value, old_type)| self.cast_back(value, old_type));
        } else {
            let ir = self.rewriter.detached();
            ops.iter().zip(&old_operands).for_each(|(&op, operands)| ir.set_operands(op, operands));
            old_types.into_iter().for_each(|(value, old_type)| ir.set_type(value, old_type));
        }
        Some(())
    }

    pub(super) fn is_valid(&self, op: Op) -> bool {
        let rewriter = &*self.rewriter;
        Verifier::new(rewriter, rewriter.hooks, &rewriter.symbols, &self.dominance).check(op).is_empty()
    }

    fn retype(&mut self, refinement: &Refinement) -> Option<()> {
        let Refinement { op, tie, ref types } = *refinement;
        let old_types = self.rewriter.result_types(op);

        self.rewriter.position = Position::Before(op);
        let mut operands = self.rewriter.operands(op).to_vec();
        for (index, operand) in operands.iter_mut().enumerate() {
            let sharpest = self.sharpest(*operand);
            *operand = match tied_dims(self.rewriter, refinement, index) {
                Some(dims) => self.cast(sharpest, self.rewriter.ty(*operand).with_dims(dims)),
                None => sharpest,
            };
        }

        let ir = self.rewriter.detached();
        ir.set_operands(op, &operands);
        set_result_types(ir, op, types);

        match tie {
            Tie::Sizes(group) => drop_static_sizes(ir, op, group, &learnt_dims(old_types[0], types[0])?),
            Tie::List(numbers, group) => {
                make_list_static(ir, op, (numbers, group), &learnt_dims(old_types[0], types[0])?)
            }
            Tie::Loose | Tie::Destination | Tie::Operands | Tie::Flows => Some(()),
        }
    }
}

/// The dims that the operand at `index` must get with the op's results.
fn tied_dims(ir: &Ir, Refinement { op, tie, types }: &Refinement, index: usize) -> Option<&'static [i64]> {
    let operand = ir.operand(*op, index);

    match tie {
        Tie::Operands if ir.ty(operand).is_tensor() => types.first()?.dims(),
        // The inits of a linalg op are its last operands, and one value may be an input too.
        Tie::Destination if ir.has_trait(*op, "LinalgOp") => {
            let first_init = ir.operands(*op).len() - types.len();
            types[index.checked_sub(first_init)?].dims()
        }
        Tie::Destination if shape_rules::destination(ir, *op, 0) == Some(operand) => types.first()?.dims(),
        _ => None,
    }
}

/// For each dynamic dim of the old type, that of the new one.
fn learnt_dims(old: Type, new: Type) -> Option<Vec<i64>> {
    let pairs = old.dims()?.iter().zip(new.dims()?);
    Some(pairs.filter(|&(&old, _)| old == DYNAMIC).map(|(_, &new)| new).collect())
}

/// `learnt` has a dim for each operand in `group`.
fn drop_static_sizes(ir: &mut Ir, op: Op, group: &str, learnt: &[i64]) -> Option<()> {
    let sizes = ir.group(op, group);
    if sizes.len() != learnt.len() {
        return None;
    }

    let still_dynamic: Vec<Value> =
        sizes.iter().zip(learnt).filter(|&(_, &dim)| dim == DYNAMIC).map(|(&size, _)| size).collect();
    ir.set_group(op, group, &still_dynamic);
    Some(())
}

/// `learnt` has a dim for each dynamic entry of the list.
fn make_list_static(ir: &mut Ir, op: Op, (numbers, group): (&str, &str), learnt: &[i64]) -> Option<()> {
    if ir.group(op, group).len() != learnt.len() {
        return None;
    }

    let mut list = index_list::mixed(ir, op, numbers, group)?;
    let dynamic_entries = list.iter_mut().filter(|entry| entry.as_dynamic().is_some());
    for (entry, &dim) in dynamic_entries.zip(learnt) {
        if dim != DYNAMIC {
            *entry = Mixed::Static(dim);
        }
    }

    index_list::store(ir, op, (numbers, group), &list);
    Some(())
}

fn set_result_types(ir: &mut Ir, op: Op, types: &[Type]) {
    let results = ir.results(op).to_vec();
    for (result, &ty) in results.into_iter().zip(types) {
        ir.set_type(result, ty);
    }
}

fn restore(ir: &mut Ir, op: Op, state: OpState) {
    ir.set_operands(op, &state.operands);
    *ir.attrs_mut(op) = state.attrs;
    set_result_types(ir, op, &state.result_types);
}
