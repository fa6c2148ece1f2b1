//! Rewrites a `dim` of a result into constants, dims of the sources and `affine.apply`.

use analysis::effects;
use analysis::shapes::{Atom, ShapeCache};
use dialects::prelude::*;
use dialects::support::shape_rules::{Operation, Shapes, Size};
use rustc_hash::FxHashMap;
use transforms::Rewriter;

const DIM_OPS: &str = "tensor.dim memref.dim";

/// What the size of a linalg result rests on when it is taken from an index such as `d0 + d1`.
macro_rules! assumption {
    () => {
        "a linalg init has the size that its indexing map gives for the loops' sizes"
    };
}

pub fn register(registry: &mut Registry) {
    let summary = "Rewrite each dim of a result into constants, dims of the sources and affine.apply";
    registry.rewrites.passes.add("resolve-shaped-type-result-dims", summary, resolve_all);

    let assists = &mut registry.rewrites.assists;
    assists.add(DIM_OPS, "Resolve dim", |rewriter, op| {
        let certain = resolved_sizes(rewriter, &[op], Certainty::Certain);
        resolve_one(rewriter, op, certain)
    });
    assists.add(DIM_OPS, concat!("Resolve dim, assuming that ", assumption!()), |rewriter, op| {
        let assumed = resolved_sizes(rewriter, &[op], Certainty::Assumed);
        if assumed == resolved_sizes(rewriter, &[op], Certainty::Certain) {
            return None;
        }
        resolve_one(rewriter, op, assumed)
    });
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Certainty {
    Certain,
    Assumed,
}

fn resolve_all(rewriter: &mut Rewriter, root: Op) {
    let dims: Vec<Op> = rewriter.walk(root).filter(|&op| is_dim(rewriter, op)).collect();
    let certain = resolved_sizes(rewriter, &dims, Certainty::Certain);
    let assumed = resolved_sizes(rewriter, &dims, Certainty::Assumed);

    for dim in dims {
        if assumed.get(&dim).is_some_and(|size| certain.get(&dim) != Some(size)) {
            let remark = format!("`{}` is resolved assuming that {}", rewriter.name(dim), assumption!());
            rewriter.remarks.push((dim, remark));
        }
    }

    replace_dims(rewriter, root, assumed);
}

fn resolve_one(rewriter: &mut Rewriter, dim: Op, sizes: FxHashMap<Op, Size>) -> Option<()> {
    let changes = rewriter.changes;
    replace_dims(rewriter, rewriter.enclosing(dim, Traits::ISOLATED)?, sizes);
    (rewriter.changes > changes).then_some(())
}

fn is_dim(ir: &Ir, op: Op) -> bool {
    DIM_OPS.split(' ').any(|name| ir.is(op, name))
}

/// Values that are already there, so that no op is written twice.
#[derive(Default)]
struct Reusable {
    numbers: FxHashMap<i64, Value>,
    dims: FxHashMap<Atom, Value>,
    dominance: Dominance,
}

impl Reusable {
    fn reaches(&self, ir: &Ir, value: Value, user: Op) -> bool {
        let barrier = |op: Op| ir.enclosing(op, Traits::ISOLATED | Traits::UNKNOWN);
        let op = ir.defining_op(value).filter(|&op| ir.is_live(op) && op != user);
        op.is_some_and(|op| barrier(op) == barrier(user)) && self.dominance.is_available(ir, value, user)
    }

    fn note(&mut self, r: &Rewriter, op: Op) -> Option<()> {
        let result = *r.results(op).first().filter(|&&result| r.ty(result).is_index())?;
        let is_new = |known: Option<&Value>| known.is_none_or(|&known| !self.reaches(r, known, op));
        if is_dim(r, op) {
            let atom = Atom::Dim(r.operand(op, 0), r.folder().index(r.operand(op, 1))?.try_into().ok()?);
            is_new(self.dims.get(&atom)).then(|| self.dims.insert(atom, result));
        } else {
            let number = r.folder().index(result)?;
            is_new(self.numbers.get(&number)).then(|| self.numbers.insert(number, result));
        }
        Some(())
    }

    fn number(&mut self, r: &mut Rewriter, user: Op, number: i64) -> Value {
        let value = self.numbers.get(&number).copied().filter(|&known| self.reaches(r, known, user));
        *self.numbers.entry(number).insert_entry(value.unwrap_or_else(|| r.index_constant(number))).get()
    }

    fn atom(&mut self, r: &mut Rewriter, user: Op, atom: &Atom) -> Option<Value> {
        Some(match atom {
            Atom::Index(value) => *value,
            Atom::Dim(source, index) => {
                self.dims.get(atom).copied().filter(|&known| self.reaches(r, known, user)).unwrap_or_else(|| {
                    let (name, index) = (
                        if r.ty(*source).is_memref() { "memref.dim" } else { "tensor.dim" },
                        self.number(r, user, (*index).into()),
                    );
                    r.value(name, &[*source, index], Type::index(), &[])
                })
            }
            Atom::Applied(operation, sides) => {
                let operands = [self.size(r, user, &sides.0)?, self.size(r, user, &sides.1)?];
                r.value(
                    if *operation == Operation::Min { "arith.minsi" } else { "arith.maxsi" },
                    &operands,
                    Type::index(),
                    &[],
                )
            }
        })
    }

    /// Computes the size before `user`.
    fn size(&mut self, r: &mut Rewriter, user: Op, size: &Size) -> Option<Value> {
        if let Some(number) = size.as_constant() {
            return Some(self.number(r, user, number));
        }
        let inputs = inputs_of(size);
        if let ([only], Some(atom)) = (&inputs[..], size.as_atom())
            && only == atom
        {
            return self.atom(r, user, atom);
        }
        // A loop's own variable cannot be a symbol.
        let input = if is_in_affine_op(r, user) { AffineExpr::Dim } else { AffineExpr::Symbol };
        let expr = size.to_affine(&mut |atom| {
            inputs.iter().position(|known| known == atom).map(|position| input(position as u32))
        })?;
        let map = if is_in_affine_op(r, user) {
            AffineMap::new(inputs.len(), 0, [expr])
        } else {
            AffineMap::new(0, inputs.len(), [expr])
        };
        let operands = inputs.iter().map(|atom| self.atom(r, user, atom)).collect::<Option<Vec<_>>>()?;
        Some(r.value("affine.apply", &operands, Type::index(), &[("map", Attr::map(map))]))
    }
}

fn is_in_affine_op(ir: &Ir, op: Op) -> bool {
    ir.ancestors(op).any(|around| ir.kind(around).dialect() == "affine")
}

/// What an affine expression for the size takes as its inputs.
fn inputs_of(size: &Size) -> Vec<Atom> {
    let mut inputs = Vec::new();
    size.to_affine(&mut |atom| {
        inputs.push(atom.clone());
        Some(AffineExpr::Symbol(0))
    });
    inputs.sort();
    inputs.dedup();
    inputs
}

/// The size that `dim` gives, if that is simpler to compute and can be computed where the op stands.
fn resolved(s: &Shapes, dim: Op) -> Option<Size> {
    let size = s.traced(&s.index(s.result(dim)));
    let is_itself =
        |atom: &Atom| atom.value().is_some_and(|value| value == s.operand(dim, 0) || value == s.result(dim));
    let is_usable = |atom: &Atom| match *atom {
        Atom::Dim(value, _) => s.ty(value).is_tensor() || s.ty(value).is_memref(),
        _ => atom.value().is_some_and(|value| s.ty(value).is_index()),
    };
    let is_writable = !is_in_affine_op(s, dim) || size.is_linear();
    (is_writable && size.leaves().iter().all(|leaf| is_usable(leaf) && !is_itself(leaf))).then_some(size)
}

/// The size of each of the `dims` that can be resolved.
fn resolved_sizes(rewriter: &Rewriter, dims: &[Op], certainty: Certainty) -> FxHashMap<Op, Size> {
    let mut cache = ShapeCache::default();
    let mut shapes = Shapes::new(rewriter.folder(), &|_| true, &mut cache);
    shapes.may_assume = certainty == Certainty::Assumed;

    let rewritable = dims.iter().copied().filter(|&dim| rewriter.may_rewrite(dim));
    rewritable.filter_map(|dim| Some((dim, resolved(&shapes, dim)?))).collect()
}

/// Replaces each dim op in `sizes` by the computation of its size.
fn replace_dims(rewriter: &mut Rewriter, root: Op, mut sizes: FxHashMap<Op, Size>) {
    let mut reusable = Reusable::default();
    let mut unneeded = Vec::new();

    for op in rewriter.walk(root).collect::<Vec<_>>() {
        let Some(size) = sizes.remove(&op) else {
            reusable.note(rewriter, op);
            continue;
        };

        rewriter.position = Position::Before(op);
        if let Some(value) = reusable.size(rewriter, op, &size) {
            rewriter.replace_uses(rewriter.result(op), value);
            unneeded.push(op);
        }
    }

    // Only now, since a later size may need what an earlier one has left unused.
    while let Some(op) = unneeded.pop() {
        if rewriter.is_live(op) && effects::is_dead(rewriter, rewriter.hooks, op) {
            let operands = rewriter.walk(op).flat_map(|inner| rewriter.operands(inner));
            unneeded.extend(operands.filter_map(|&operand| rewriter.defining_op(operand)));
            rewriter.erase(op);
        }
    }
}
