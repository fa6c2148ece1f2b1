//! Writes the ops that compute a size.

use analysis::shapes::{Atom, Operation, Size};
use dialects::support::shaped::build_dim;
use ir::{AffineExpr, AffineMap, Attr, Dominance, Op, Traits, Type, Value};
use ods::Ir;
use ops::{affine, arith};
use rustc_hash::FxHashMap;
use transforms::Rewriter;

/// Values that are already there, so that no op is written twice.
#[derive(Default)]
pub struct Reusable {
    numbers: FxHashMap<i64, Value>,
    dims: FxHashMap<Atom, Value>,
    dominance: Dominance,
}

impl Reusable {
    /// The value, if `user` can use it.
    fn reaching(&self, ir: &Ir, value: Option<&Value>, user: Op) -> Option<Value> {
        let value = *value?;
        let producer = ir.defining_op(value)?;
        let barrier = |op: Op| ir.enclosing(op, Traits::ISOLATED | Traits::UNKNOWN_OR_FOREIGN);

        let is_in_scope = ir.is_live(producer) && producer != user && barrier(producer) == barrier(user);
        (is_in_scope && self.dominance.is_available(ir, value, user)).then_some(value)
    }

    /// Remembers a constant or a dim op, unless an equal one reaches it.
    pub fn note(&mut self, rewriter: &Rewriter, op: Op) -> Option<()> {
        let result = *rewriter.results(op).first().filter(|&&result| rewriter.ty(result).is_index())?;

        if super::is_dim(rewriter, op) {
            let index = rewriter.folder().index(rewriter.operand(op, 1))?;
            let atom = Atom::Dim(rewriter.operand(op, 0), index.try_into().ok()?);
            if self.reaching(rewriter, self.dims.get(&atom), op).is_none() {
                self.dims.insert(atom, result);
            }
        } else {
            let number = rewriter.folder().index(result)?;
            if self.reaching(rewriter, self.numbers.get(&number), op).is_none() {
                self.numbers.insert(number, result);
            }
        }
        Some(())
    }

    /// Computes the size before `user`.
    pub fn size(&mut self, rewriter: &mut Rewriter, user: Op, size: &Size) -> Option<Value> {
        if let Some(number) = size.as_constant() {
            return Some(self.number(rewriter, user, number));
        }

        let inputs = inputs_of(size);
        if let ([only], Some(atom)) = (&inputs[..], size.as_atom())
            && only == atom
        {
            return self.atom(rewriter, user, atom);
        }

        // A loop's own variable cannot be a symbol.
        let map = affine_map(size, &inputs, is_in_affine_op(rewriter, user))?;
        let operands: Vec<Value> = inputs.iter().map(|atom| self.atom(rewriter, user, atom)).collect::<Option<_>>()?;
        Some(rewriter.insert_value(affine::Apply::build(&operands, Type::index(), Attr::map(map))))
    }

    fn number(&mut self, rewriter: &mut Rewriter, user: Op, number: i64) -> Value {
        if let Some(known) = self.reaching(rewriter, self.numbers.get(&number), user) {
            return known;
        }

        let constant = rewriter.index_constant(number);
        self.numbers.insert(number, constant);
        constant
    }

    fn atom(&mut self, rewriter: &mut Rewriter, user: Op, atom: &Atom) -> Option<Value> {
        if let Some(known) = self.reaching(rewriter, self.dims.get(atom), user) {
            return Some(known);
        }

        let state = match atom {
            Atom::Index(value) => return Some(*value),
            Atom::Dim(source, dim) => {
                let index = self.number(rewriter, user, (*dim).into());
                build_dim(rewriter, *source, index)
            }
            Atom::Applied(operation @ (Operation::Min | Operation::Max), sides) => {
                let left = self.size(rewriter, user, &sides.0)?;
                let right = self.size(rewriter, user, &sides.1)?;

                let build = if *operation == Operation::Min { arith::Minsi::build } else { arith::Maxsi::build };
                build(left, right, Type::index())
            }
            // An affine map expresses the divisions, and the rest is not resolved.
            _ => return None,
        };
        Some(rewriter.insert_value(state))
    }
}

pub fn is_in_affine_op(ir: &Ir, op: Op) -> bool {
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

/// The inputs become the map's dims if `as_dims` is set, and otherwise its symbols.
fn affine_map(size: &Size, inputs: &[Atom], as_dims: bool) -> Option<AffineMap> {
    let input = if as_dims { AffineExpr::Dim } else { AffineExpr::Symbol };
    let expression = size.to_affine(&mut |atom| Some(input(inputs.iter().position(|known| known == atom)? as u32)))?;

    let (dim_count, symbol_count) = if as_dims { (inputs.len(), 0) } else { (0, inputs.len()) };
    Some(AffineMap::new(dim_count, symbol_count, [expression]))
}
