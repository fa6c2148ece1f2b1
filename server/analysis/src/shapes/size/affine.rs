//! Converts between sizes and affine expressions.

use super::{Atom, Operation, Size};
use ir::{AffineExpr, AffineOp};

type Input<'a> = &'a mut dyn FnMut(&Atom) -> Option<AffineExpr>;

impl Size {
    /// `inputs` holds `dims` dims, then the symbols.
    pub fn of_affine(expression: &AffineExpr, dims: usize, inputs: &[Size]) -> Option<Size> {
        let (op, sides) = match expression {
            AffineExpr::Constant(value) => return Size::new(Vec::new(), *value),
            AffineExpr::Dim(index) => return inputs.get(*index as usize).cloned(),
            AffineExpr::Symbol(index) => return inputs.get(dims + *index as usize).cloned(),
            AffineExpr::Binary(op, sides) => (op, sides),
        };

        let left = Size::of_affine(&sides.0, dims, inputs)?;
        let right = Size::of_affine(&sides.1, dims, inputs)?;
        match op {
            AffineOp::Add => left.plus(&right),
            AffineOp::Mul => left.times(&right),
            AffineOp::Mod => left.apply(Operation::Mod, &right),
            AffineOp::FloorDiv => left.apply(Operation::FloorDiv, &right),
            AffineOp::CeilDiv => left.apply(Operation::CeilDiv, &right),
        }
    }

    /// The size as an affine expression, in which `input` gives each leaf and each minimum or maximum.
    pub fn to_affine(&self, input: Input) -> Option<AffineExpr> {
        let mut sum = AffineExpr::Constant(0);

        for term in &self.terms {
            let mut product = AffineExpr::Constant(1);
            for atom in &term.factors {
                product = product * atom.to_affine(input)?;
            }
            sum = sum + product * AffineExpr::Constant(term.coefficient);
        }

        Some(sum + AffineExpr::Constant(self.constant))
    }
}

impl Atom {
    fn to_affine(&self, input: Input) -> Option<AffineExpr> {
        if let Atom::Applied(operation, sides) = self
            && let Some(division) = operation.as_division()
        {
            return Some(AffineExpr::binary(division, sides.0.to_affine(input)?, sides.1.to_affine(input)?));
        }
        input(self)
    }
}
