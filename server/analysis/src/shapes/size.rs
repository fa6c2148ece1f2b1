//! Symbolic sizes: polynomials over index values, dims and the operations that do not simplify.
//! An operation gives `None` on overflow, and when its result would be too large to be of use.

use ir::{AffineExpr, AffineOp, Value};
use smallvec::SmallVec;
use std::sync::Arc;

/// The most atoms in one size.
const MAX_WEIGHT: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Operation {
    FloorDiv,
    CeilDiv,
    Mod,
    Min,
    Max,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Atom {
    Index(Value),
    Dim(Value, u32),
    Applied(Operation, Arc<(Size, Size)>),
}

/// A product of sorted atoms, and its coefficient.
type Term = (SmallVec<[Atom; 1]>, i64);

/// Sorted terms with distinct products, so that sizes which expand alike are equal.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Size {
    terms: Vec<Term>,
    constant: i64,
}

impl From<i64> for Size {
    fn from(constant: i64) -> Size {
        Size { terms: Vec::new(), constant }
    }
}

impl From<Atom> for Size {
    fn from(atom: Atom) -> Size {
        Size { terms: vec![(smallvec::smallvec![atom], 1)], constant: 0 }
    }
}

impl Size {
    fn new(mut unsorted: Vec<Term>, constant: i64) -> Option<Size> {
        unsorted.sort();
        let mut terms: Vec<Term> = Vec::new();
        for (atoms, coefficient) in unsorted {
            match terms.last_mut().filter(|last| last.0 == atoms) {
                Some(last) => last.1 = last.1.checked_add(coefficient)?,
                None => terms.push((atoms, coefficient)),
            }
        }
        terms.retain(|term| term.1 != 0);
        Some(Size { terms, constant }).filter(|size| size.weight() <= MAX_WEIGHT && constant != i64::MIN)
    }

    fn weight(&self) -> usize {
        let weight =
            |atom: &Atom| if let Atom::Applied(_, sides) = atom { 1 + sides.0.weight() + sides.1.weight() } else { 1 };
        self.terms.iter().flat_map(|term| &term.0).map(weight).sum()
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn as_atom(&self) -> Option<&Atom> {
        match (self.terms.as_slice(), self.constant) {
            ([(atoms, 1)], 0) if atoms.len() == 1 => atoms.first(),
            _ => None,
        }
    }

    /// The index values and dims in the size, each once and sorted.
    pub fn leaves(&self) -> Vec<Atom> {
        let leaves = |atom: &Atom| match atom {
            Atom::Applied(_, sides) => [sides.0.leaves(), sides.1.leaves()].concat(),
            leaf => vec![leaf.clone()],
        };
        let mut all: Vec<Atom> = self.terms.iter().flat_map(|term| &term.0).flat_map(leaves).collect();
        all.sort();
        all.dedup();
        all
    }

    /// Whether only numbers multiply and divide in it.
    pub fn is_linear(&self) -> bool {
        let is_linear = |atom: &Atom| match atom {
            Atom::Applied(Operation::Min | Operation::Max, sides) => sides.0.is_linear() && sides.1.is_linear(),
            Atom::Applied(_, sides) => sides.0.is_linear() && sides.1.as_constant().is_some(),
            Atom::Index(_) | Atom::Dim(..) => true,
        };
        self.terms.iter().all(|(atoms, _)| atoms.len() == 1 && is_linear(&atoms[0]))
    }

    pub fn is_never_negative(&self) -> bool {
        let is_natural = |atom: &Atom| match atom {
            Atom::Index(_) => false,
            Atom::Dim(..) => true,
            Atom::Applied(_, sides) => sides.0.is_never_negative() && sides.1.is_never_negative(),
        };
        self.constant >= 0
            && self.terms.iter().all(|(atoms, coefficient)| *coefficient > 0 && atoms.iter().all(is_natural))
    }

    pub fn plus(&self, other: &Size) -> Option<Size> {
        Size::new([&self.terms[..], &other.terms].concat(), self.constant.checked_add(other.constant)?)
    }

    pub fn minus(&self, other: &Size) -> Option<Size> {
        self.plus(&other.times(&(-1).into())?)
    }

    pub fn times(&self, other: &Size) -> Option<Size> {
        let with_constant =
            |size: &Size| size.terms.iter().cloned().chain([(SmallVec::new(), size.constant)]).collect::<Vec<Term>>();
        let mut terms = Vec::new();
        for (a, x) in with_constant(self) {
            for (b, y) in with_constant(other) {
                let mut atoms: SmallVec<[Atom; 1]> = a.iter().cloned().chain(b).collect();
                atoms.sort();
                terms.push((atoms, x.checked_mul(y)?));
            }
        }
        let (_, constant) = terms.pop()?;
        Size::new(terms, constant)
    }

    pub fn sum<'a>(sizes: impl IntoIterator<Item = &'a Size>) -> Option<Size> {
        sizes.into_iter().try_fold(Size::from(0), |sum, size| sum.plus(size))
    }

    pub fn product<'a>(sizes: impl IntoIterator<Item = &'a Size>) -> Option<Size> {
        sizes.into_iter().try_fold(Size::from(1), |product, size| product.times(size))
    }

    pub fn apply(&self, operation: Operation, other: &Size) -> Option<Size> {
        let unsimplified =
            |a: &Size, b: &Size| Size::from(0).plus(&Atom::Applied(operation, Arc::new((a.clone(), b.clone()))).into());
        let division = match operation {
            Operation::FloorDiv => AffineOp::FloorDiv,
            Operation::CeilDiv => AffineOp::CeilDiv,
            Operation::Mod => AffineOp::Mod,
            Operation::Min | Operation::Max => {
                let is_at_least = |a: &Size, b: &Size| a.minus(b).is_some_and(|excess| excess.is_never_negative());
                return match (is_at_least(self, other), is_at_least(other, self)) {
                    (false, false) => unsimplified(self.min(other), self.max(other)),
                    (is_larger, _) => {
                        Some(if is_larger == (operation == Operation::Max) { self } else { other }.clone())
                    }
                };
            }
        };
        let Some(divisor) = other.as_constant() else { return unsimplified(self, other) };
        if divisor <= 0 || self.terms.iter().any(|term| term.1 % divisor != 0) {
            return unsimplified(self, other).filter(|_| divisor > 0);
        }
        let quotients = self.terms.iter().map(|(atoms, coefficient)| (atoms.clone(), coefficient / divisor));
        Size::new(quotients.filter(|_| operation != Operation::Mod).collect(), division.apply(self.constant, divisor)?)
    }

    /// `inputs` holds `dims` dims, then the symbols.
    pub fn of_affine(expr: &AffineExpr, dims: usize, inputs: &[Size]) -> Option<Size> {
        match expr {
            AffineExpr::Constant(value) => Size::new(Vec::new(), *value),
            AffineExpr::Dim(index) => inputs.get(*index as usize).cloned(),
            AffineExpr::Symbol(index) => inputs.get(dims + *index as usize).cloned(),
            AffineExpr::Binary(op, sides) => {
                let (a, b) = (Size::of_affine(&sides.0, dims, inputs)?, Size::of_affine(&sides.1, dims, inputs)?);
                match op {
                    AffineOp::Add => a.plus(&b),
                    AffineOp::Mul => a.times(&b),
                    AffineOp::Mod => a.apply(Operation::Mod, &b),
                    AffineOp::FloorDiv => a.apply(Operation::FloorDiv, &b),
                    AffineOp::CeilDiv => a.apply(Operation::CeilDiv, &b),
                }
            }
        }
    }

    /// The size as an affine expression, in which `input` gives each leaf and each minimum or maximum.
    pub fn to_affine(&self, input: &mut dyn FnMut(&Atom) -> Option<AffineExpr>) -> Option<AffineExpr> {
        let mut sum = AffineExpr::Constant(0);
        for (atoms, coefficient) in &self.terms {
            let mut product = AffineExpr::Constant(1);
            for atom in atoms {
                let (op, sides) = match atom {
                    Atom::Applied(Operation::FloorDiv, sides) => (AffineOp::FloorDiv, sides),
                    Atom::Applied(Operation::CeilDiv, sides) => (AffineOp::CeilDiv, sides),
                    Atom::Applied(Operation::Mod, sides) => (AffineOp::Mod, sides),
                    _ => {
                        product = product * input(atom)?;
                        continue;
                    }
                };
                product = product * AffineExpr::binary(op, sides.0.to_affine(input)?, sides.1.to_affine(input)?);
            }
            sum = sum + product * AffineExpr::Constant(*coefficient);
        }
        Some(sum + AffineExpr::Constant(self.constant))
    }

    /// Replaces each index value and dim.
    pub fn substitute(&self, leaf: &mut dyn FnMut(&Atom) -> Option<Size>) -> Option<Size> {
        let mut sum = Size::from(self.constant);
        for (atoms, coefficient) in &self.terms {
            let mut product = Size::from(*coefficient);
            for atom in atoms {
                product = product.times(&match atom {
                    Atom::Applied(operation, sides) => {
                        sides.0.substitute(leaf)?.apply(*operation, &sides.1.substitute(leaf)?)?
                    }
                    _ => leaf(atom)?,
                })?;
            }
            sum = sum.plus(&product)?;
        }
        Some(sum)
    }

    /// For users, as in `2 * dim(%t, 1) + 5`.
    pub fn spelt(&self, name: &dyn Fn(Value) -> String) -> String {
        let atom = |atom: &Atom, is_alone: bool| match atom {
            Atom::Index(value) => name(*value),
            Atom::Dim(value, index) => format!("dim({}, {index})", name(*value)),
            Atom::Applied(operation, sides) => {
                let word = format!("{operation:?}").to_lowercase();
                let (open, close) = if is_alone { ("", "") } else { ("(", ")") };
                match operation {
                    Operation::Min | Operation::Max => {
                        let mut sides = [sides.0.spelt(name), sides.1.spelt(name)];
                        sides.sort();
                        format!("{word}({})", sides.join(", "))
                    }
                    _ => format!("{open}{} {word} {}{close}", sides.0.grouped(name), sides.1.grouped(name)),
                }
            }
        };
        let constant = (self.constant != 0 || self.terms.is_empty()).then(|| (SmallVec::new(), self.constant));
        let terms: Vec<Term> = self.terms.iter().cloned().chain(constant).collect();
        // By their text, since the order of handles depends on the edits that led to the file.
        let factors = |atoms: &[Atom], is_alone: bool| {
            let mut factors: Vec<_> = atoms.iter().map(|part| atom(part, is_alone)).collect();
            factors.sort();
            factors
        };
        let leads_with_minus = terms.iter().all(|term| term.1 < 0);
        let mut terms: Vec<_> = terms
            .into_iter()
            .map(|(atoms, coefficient)| {
                let is_alone = atoms.len() == 1 && coefficient.unsigned_abs() == 1 && !leads_with_minus;
                (coefficient < 0, atoms.is_empty(), factors(&atoms, is_alone), coefficient.unsigned_abs())
            })
            .collect();
        terms.sort();
        let mut text = String::new();
        for (is_negative, is_constant, factors, magnitude) in terms {
            text += [["", "-"], [" + ", " - "]][usize::from(!text.is_empty())][usize::from(is_negative)];
            text += &ir::join(
                (magnitude != 1 || is_constant).then(|| magnitude.to_string()).into_iter().chain(factors),
                " * ",
            );
        }
        text
    }

    /// As `spelt`, in parentheses unless it reads as one thing.
    pub fn grouped(&self, name: &dyn Fn(Value) -> String) -> String {
        let is_infix =
            |atom: &Atom| matches!(atom, Atom::Applied(Operation::FloorDiv | Operation::CeilDiv | Operation::Mod, _));
        let is_single = self.as_constant().is_some() || self.as_atom().is_some_and(|atom| !is_infix(atom));
        if is_single { self.spelt(name) } else { format!("({})", self.spelt(name)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ir::Entity;

    fn spelt(size: Option<Size>) -> Option<String> {
        size.map(|size| size.spelt(&|_| "%t".into()))
    }

    #[test]
    fn sizes_simplify() {
        let dim = Size::from(Atom::Dim(Value::from_index(0), 1));
        let stretched = dim.times(&4.into()).unwrap().plus(&6.into()).unwrap();
        assert_eq!(spelt(stretched.apply(Operation::FloorDiv, &2.into())).unwrap(), "2 * dim(%t, 1) + 3");
        assert_eq!(spelt(stretched.apply(Operation::CeilDiv, &3.into())).unwrap(), "(4 * dim(%t, 1) + 6) ceildiv 3");
        assert_eq!(stretched.apply(Operation::Mod, &4.into()), Some(2.into()));
        assert_eq!(stretched.apply(Operation::Min, &dim), Some(dim.clone()));
        assert_eq!(spelt(Size::from(1).minus(&dim)).unwrap(), "1 - dim(%t, 1)");
    }

    #[test]
    fn what_overflows_or_grows_too_large_is_unknown() {
        assert_eq!(Size::from(i64::MAX).plus(&1.into()), None);
        let binomial = Size::from(Atom::Index(Value::from_index(0))).plus(&1.into());
        assert_eq!((0..8).fold(binomial, |size, _| size.and_then(|size| size.times(&size))), None);
    }
}
