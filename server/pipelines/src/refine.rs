//! Makes known dims static, through calls and control flow.
//!
//! Everything is planned before any type changes. A value that gets a new type is first cast back to the old one for
//! its users. Each user that verifies with the new type then takes it, and the casts that nothing needs are removed.

mod casts;
mod functions;
mod retype;
mod signatures;
mod static_forms;
mod ties;

use analysis::shapes::{Atom, ShapeCache, Shapes, Size, Solutions};
use dialects::Registry;
use ir::{DYNAMIC, Op, Type, Value, limits};
use retype::{Refinement, Refiner};
use transforms::Rewriter;

pub fn register(registry: &mut Registry) {
    let summary = "Make known dims static, also through calls, with casts where a user needs the old type";
    registry.rewrites.passes.add("refine-shapes", summary, refine_all);
}

fn refine_all(rewriter: &mut Rewriter, root: Op) {
    // The dims of an argument are followed only once it has a rank.
    for _ in 0..limits::REWRITE_ROUNDS {
        if !refine(rewriter, root, None, Solutions::default()) {
            break;
        }
    }
}

/// Gives the arguments of a function that nothing calls the `given` dims, and refines all in `root` with them.
pub fn specialize(rewriter: &mut Rewriter, root: Op, function: Op, given: &[(Atom, i64)]) {
    let known = Shapes::new(rewriter.folder(), &|_| true, &mut ShapeCache::default()).implied(function, given);

    if refine(rewriter, root, Some(function), known) {
        refine_all(rewriter, root);
    }
}

/// The signature of `entry` is refined although nothing calls it. Gives whether any argument has got a rank.
fn refine(rewriter: &mut Rewriter, root: Op, entry: Option<Op>, mut known: Solutions) -> bool {
    let mut cache = ShapeCache::default();
    let signatures = functions::plan(rewriter, root, entry, &mut known, &mut cache);

    let shapes = Shapes::new(rewriter.folder(), &|_| true, &mut cache);
    let knowledge = Knowledge { shapes: &shapes, known: &known };
    let ops: Vec<Op> = rewriter.walk(root).filter(|&op| op != root && rewriter.may_rewrite(op)).collect();
    let refinements: Vec<Refinement> = ops.iter().filter_map(|&op| Refinement::plan(&knowledge, op)).collect();
    let forms: Vec<_> = ops.iter().filter_map(|&op| static_forms::plan(&knowledge, op)).collect();
    let adds_rank = signatures.iter().any(|signature| signature.adds_rank(rewriter));

    let mut refiner = Refiner::new(rewriter, root);
    for signature in &signatures {
        refiner.change_signature(signature);
    }
    for refinement in &refinements {
        refiner.refine(refinement);
    }
    refiner.remove_needless_casts();

    for form in forms {
        refiner.make_static(&form);
    }
    // Callees come first, so that an argument which is only passed on is unused by its turn.
    for signature in signatures.iter().rev() {
        refiner.drop_named_arguments(signature);
    }
    adds_rank
}

/// The sizes of values, given the numbers that the arguments of functions are known to be.
struct Knowledge<'s, 'a> {
    shapes: &'s Shapes<'a>,
    known: &'s Solutions,
}

impl Knowledge<'_, '_> {
    fn number(&self, size: &Size) -> Option<i64> {
        self.shapes.settled(size, self.known, usize::MAX).as_constant()
    }

    /// The numbers in a small tensor, if all are known.
    fn numbers(&self, value: Value) -> Option<Vec<i64>> {
        self.shapes.numbers(value)?.iter().map(|size| self.number(size)).collect()
    }

    fn refined_type(&self, value: Value) -> Type {
        let ty = self.shapes.ty(value);
        let is_plain = (ty.is_tensor() || ty.is_memref()) && ty.layout().is_none();
        if !is_plain || ty.has_static_shape() {
            return ty;
        }
        let Some(sizes) = self.shapes.dims(value) else { return ty };

        let dim = |size| self.number(size).filter(|&number| number >= 0).unwrap_or(DYNAMIC);
        let dims: Vec<i64> = sizes.iter().map(dim).collect();
        // Many ops refuse a static dim of 0.
        if dims.contains(&0) { ty } else { ty.with_dims(&dims) }
    }

    fn refined_types(&self, values: &[Value]) -> Vec<Type> {
        values.iter().map(|&value| self.refined_type(value)).collect()
    }
}
