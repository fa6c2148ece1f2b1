//! Makes known dims static. An op takes its new type only if it verifies with it; its other users get a cast back.

mod ties;

use analysis::shapes::{ShapeCache, Shapes};
use analysis::verify::Verifier;
use dialects::Registry;
use dialects::support::index_list::{self, Mixed};
use dialects::support::{shape_rules, shaped};
use ir::{DYNAMIC, Dominance, Op, Position, Type, Value};
use ods::{Defined, Ir, OpState};
use ops::tensor;
use rustc_hash::FxHashSet;
use ties::Tie;
use transforms::Rewriter;

pub fn register(registry: &mut Registry) {
    let summary = "Make known dims static, with casts where a user needs the old type";
    registry.rewrites.passes.add("refine-shapes", summary, refine_all);
}

/// The result types that an op should get.
struct Refinement {
    op: Op,
    tie: Tie,
    types: Vec<Type>,
}

fn refine_all(rewriter: &mut Rewriter, root: Op) {
    let refinements = plan(rewriter, root);
    let mut refiner =
        Refiner { rewriter, casts: Vec::new(), erasing: FxHashSet::default(), dominance: Dominance::default() };

    for refinement in refinements {
        refiner.refine(&refinement);
        if refiner.rewriter.is(refinement.op, tensor::Cast::NAME) {
            refiner.casts.push(refinement.op);
        }
    }

    // Users come first, so that a chain of casts goes whole.
    for cast in refiner.casts.into_iter().rev() {
        let source = rewriter.operand(cast, 0);
        if rewriter.ty(source) == rewriter.result_type(cast) || rewriter.is_unused(rewriter.result(cast)) {
            rewriter.replace(cast, &[source]);
        }
    }
}

fn plan(rewriter: &Rewriter, root: Op) -> Vec<Refinement> {
    let mut cache = ShapeCache::default();
    let shapes = Shapes::new(rewriter.folder(), &|_| true, &mut cache);

    let mut refinements = Vec::new();
    for op in rewriter.walk(root) {
        // A hidden mismatch is only a warning, and static types would make an error of it.
        if let Some(tie) = ties::tie(rewriter, op)
            && rewriter.may_rewrite(op)
            && shapes.check(op).is_ok()
        {
            let types = rewriter.results(op).iter().map(|&result| refined_type(&shapes, result)).collect();
            refinements.push(Refinement { op, tie, types });
        }
    }
    refinements
}

fn refined_type(shapes: &Shapes, value: Value) -> Type {
    let ty = shapes.ty(value);
    let is_plain = (ty.is_tensor() || ty.is_memref()) && ty.layout().is_none();
    if !is_plain {
        return ty;
    }
    let Some(sizes) = shapes.dims(value) else { return ty };

    let dims: Vec<i64> = sizes.iter().map(|size| shapes.traced(size).as_constant().unwrap_or(DYNAMIC)).collect();
    // Many ops refuse a static dim of 0.
    if dims.contains(&0) { ty } else { ty.with_dims(&dims) }
}

struct Refiner<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    /// The casts that may turn out to be needless.
    casts: Vec<Op>,
    /// Those among them that give a refined value its old type.
    erasing: FxHashSet<Op>,
    dominance: Dominance,
}

impl Refiner<'_, '_> {
    fn refine(&mut self, refinement: &Refinement) {
        let op = refinement.op;
        let before = self.rewriter.state(op);

        let has_sharper_operand = before.operands.iter().any(|&operand| self.sharpest(operand) != operand);
        if *before.result_types == *refinement.types && !has_sharper_operand {
            return;
        }

        if self.retype(refinement).is_some() && self.is_valid(op) {
            self.rewriter.changes += 1;
            self.cast_back(op, &before.result_types);
        } else {
            restore(self.rewriter.detached(), op, before);
        }
    }

    fn is_valid(&self, op: Op) -> bool {
        let rewriter = &*self.rewriter;
        Verifier::new(rewriter, rewriter.hooks, &rewriter.symbols, &self.dominance).check(op).is_empty()
    }

    /// Gives the op's users the types that they know.
    fn cast_back(&mut self, op: Op, old_types: &[Type]) {
        self.rewriter.position = Position::After(op);

        let results = self.rewriter.results(op).to_vec();
        for (result, &old_type) in results.into_iter().zip(old_types) {
            let uses = self.rewriter.uses(result).to_vec();
            let as_before = self.cast(result, old_type);
            if as_before != result {
                self.erasing.extend(self.rewriter.defining_op(as_before));
            }

            for used in uses {
                self.rewriter.detached().set_operand(used.op, used.index as usize, as_before);
            }
        }
    }

    fn cast(&mut self, value: Value, ty: Type) -> Value {
        let cast = shaped::cast(self.rewriter, value, ty);
        if cast != value {
            self.casts.extend(self.rewriter.defining_op(cast));
        }
        cast
    }

    /// The value before a cast that only forgets dims.
    fn sharpest(&self, value: Value) -> Value {
        let ir: &Ir = self.rewriter;
        let Some(cast) = ir.defining_op(value) else { return value };
        if !self.erasing.contains(&cast) && !ir.is(cast, tensor::Cast::NAME) {
            return value;
        }

        let source = ir.operand(cast, 0);
        if states_as_much(ir.ty(source), ir.ty(value)) { source } else { value }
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
            Tie::Loose | Tie::Destination | Tie::Operands => Some(()),
        }
    }
}

/// Whether `ty` is ranked, and states every dim that `other` states.
fn states_as_much(ty: Type, other: Type) -> bool {
    let Some(dims) = ty.dims() else { return false };
    let other_dims = other.dims().unwrap_or_default();

    ty.layout() == other.layout()
        && other_dims.iter().zip(dims).all(|(&stated, &dim)| stated == dim || stated == DYNAMIC)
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
