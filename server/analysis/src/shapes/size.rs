//! Symbolic sizes: polynomials over index values, dims and the operations that do not simplify.
//! An operation gives `None` on overflow, and when its result would be too large to be of use.

mod affine;
mod conditions;
mod solving;
mod spelling;

use ir::{AffineOp, Value};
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
    /// A division that rounds towards zero, and what that leaves.
    Quotient,
    Remainder,
    /// These give 1 if they hold, and otherwise 0.
    Less,
    Differs,
}

/// A size that the file has a name for.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct NamedSize {
    pub name: String,
    /// It is never less than this.
    pub least: i64,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Atom {
    /// The number that an index, an integer or a tensor of rank 0 holds.
    Index(Value),
    Dim(Value, u32),
    /// One of the numbers in a small tensor, in row-major order.
    Element(Value, u32),
    /// It stands only in sizes that are shown, and means the same in every function.
    Named(Arc<NamedSize>),
    Applied(Operation, Arc<(Size, Size)>),
    /// A condition, the size if it is 1, and the size if it is 0.
    Select(Arc<[Size; 3]>),
}

impl Operation {
    /// `None` for an operation that affine expressions do not have.
    fn as_division(self) -> Option<AffineOp> {
        match self {
            Operation::FloorDiv => Some(AffineOp::FloorDiv),
            Operation::CeilDiv => Some(AffineOp::CeilDiv),
            Operation::Mod => Some(AffineOp::Mod),
            _ => None,
        }
    }
}

impl Atom {
    /// The value that an index, a dim or an element belongs to.
    pub fn value(&self) -> Option<Value> {
        match *self {
            Atom::Index(value) | Atom::Dim(value, _) | Atom::Element(value, _) => Some(value),
            Atom::Named(_) | Atom::Applied(..) | Atom::Select(_) => None,
        }
    }

    /// The sizes that it is computed from. A leaf has none.
    fn parts(&self) -> SmallVec<[&Size; 3]> {
        match self {
            Atom::Applied(_, sides) => smallvec::smallvec![&sides.0, &sides.1],
            Atom::Select(parts) => parts.iter().collect(),
            _ => SmallVec::new(),
        }
    }

    fn weight(&self) -> usize {
        1 + self.parts().into_iter().map(Size::weight).sum::<usize>()
    }

    fn is_linear(&self) -> bool {
        match self {
            Atom::Applied(Operation::Min | Operation::Max, sides) => sides.0.is_linear() && sides.1.is_linear(),
            Atom::Applied(operation, sides) => {
                operation.as_division().is_some() && sides.0.is_linear() && sides.1.as_constant().is_some()
            }
            Atom::Select(_) => false,
            _ => true,
        }
    }

    /// A natural number that it is never less than. `None` if it may be negative.
    fn least(&self) -> Option<i64> {
        let natural = |size: &Size| size.least().filter(|&least| least >= 0);

        match self {
            Atom::Index(_) | Atom::Element(..) => None,
            Atom::Dim(..) | Atom::Applied(Operation::Less | Operation::Differs, _) => Some(0),
            Atom::Named(named) => (named.least >= 0).then_some(named.least),
            Atom::Select(parts) => Some(natural(&parts[1])?.min(natural(&parts[2])?)),
            Atom::Applied(operation, sides) => {
                let left = natural(&sides.0);
                let right = natural(&sides.1);

                match (operation, sides.1.as_constant()) {
                    (Operation::Max, _) => left.max(right),
                    (Operation::Min, _) => left.min(right),
                    (Operation::FloorDiv | Operation::CeilDiv, Some(divisor)) => {
                        operation.as_division()?.apply(left?, divisor)
                    }
                    _ => left.and(right).and(Some(0)),
                }
            }
        }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
struct Term {
    /// Sorted. They are multiplied.
    factors: SmallVec<[Atom; 1]>,
    coefficient: i64,
}

impl Term {
    fn constant(number: i64) -> Term {
        Term { factors: SmallVec::new(), coefficient: number }
    }

    fn times(&self, other: &Term) -> Option<Term> {
        let mut factors: SmallVec<[Atom; 1]> = self.factors.iter().chain(&other.factors).cloned().collect();
        factors.sort();
        Some(Term { factors, coefficient: self.coefficient.checked_mul(other.coefficient)? })
    }
}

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
        Size { terms: vec![Term { factors: smallvec::smallvec![atom], coefficient: 1 }], constant: 0 }
    }
}

impl Size {
    fn new(mut unsorted: Vec<Term>, constant: i64) -> Option<Size> {
        unsorted.sort();

        let mut terms: Vec<Term> = Vec::new();
        for term in unsorted {
            match terms.last_mut() {
                Some(last) if last.factors == term.factors => {
                    last.coefficient = last.coefficient.checked_add(term.coefficient)?;
                }
                _ => terms.push(term),
            }
        }
        terms.retain(|term| term.coefficient != 0);

        // The least `i64` is what a type has for a dynamic dim.
        let size = Size { terms, constant };
        (size.weight() <= MAX_WEIGHT && constant != i64::MIN).then_some(size)
    }

    fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.terms.iter().flat_map(|term| &term.factors)
    }

    fn weight(&self) -> usize {
        self.atoms().map(Atom::weight).sum()
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn as_atom(&self) -> Option<&Atom> {
        match self.terms.as_slice() {
            [Term { factors, coefficient: 1 }] if factors.len() == 1 && self.constant == 0 => factors.first(),
            _ => None,
        }
    }

    /// The index values, dims, elements and names in the size, each once and sorted.
    pub fn leaves(&self) -> Vec<Atom> {
        let mut leaves = Vec::new();
        for atom in self.atoms() {
            match &atom.parts()[..] {
                [] => leaves.push(atom.clone()),
                parts => leaves.extend(parts.iter().flat_map(|part| part.leaves())),
            }
        }

        leaves.sort();
        leaves.dedup();
        leaves
    }

    pub fn mentions(&self, wanted: &Atom) -> bool {
        self.atoms().any(|atom| atom == wanted || atom.parts().iter().any(|part| part.mentions(wanted)))
    }

    /// Whether only numbers multiply and divide in it.
    pub fn is_linear(&self) -> bool {
        self.terms.iter().all(|term| matches!(term.factors.as_slice(), [only] if only.is_linear()))
    }

    /// A number that it is never less than.
    fn least(&self) -> Option<i64> {
        let mut least = self.constant;

        for term in &self.terms {
            let coefficient = (term.coefficient > 0).then_some(term.coefficient)?;
            let product = term.factors.iter().try_fold(coefficient, |product, atom| product.checked_mul(atom.least()?));
            least = least.checked_add(product?)?;
        }
        Some(least)
    }

    pub fn is_never_negative(&self) -> bool {
        self.least().is_some_and(|least| least >= 0)
    }

    /// Whether that is certain.
    pub fn is_at_least(&self, other: &Size) -> bool {
        self.minus(other).is_some_and(|excess| excess.is_never_negative())
    }

    /// Whether that is certain.
    pub fn exceeds(&self, other: &Size) -> bool {
        self.minus(other).and_then(|excess| excess.least()).is_some_and(|least| least > 0)
    }

    pub fn plus(&self, other: &Size) -> Option<Size> {
        Size::new([self.terms.as_slice(), &other.terms].concat(), self.constant.checked_add(other.constant)?)
    }

    pub fn minus(&self, other: &Size) -> Option<Size> {
        let mut terms = self.terms.clone();
        for term in &other.terms {
            terms.push(Term { factors: term.factors.clone(), coefficient: term.coefficient.checked_neg()? });
        }

        Size::new(terms, self.constant.checked_sub(other.constant)?)
    }

    pub fn times(&self, other: &Size) -> Option<Size> {
        // Most products in a substitution are of this kind.
        if self.as_constant() == Some(1) {
            return Some(other.clone());
        }

        let own_constant = Term::constant(self.constant);
        let other_constant = Term::constant(other.constant);

        let mut terms = Vec::new();
        for term in &self.terms {
            for other_term in other.terms.iter().chain([&other_constant]) {
                terms.push(term.times(other_term)?);
            }
        }
        for other_term in &other.terms {
            terms.push(own_constant.times(other_term)?);
        }

        Size::new(terms, self.constant.checked_mul(other.constant)?)
    }

    pub fn sum<'a>(sizes: impl IntoIterator<Item = &'a Size>) -> Option<Size> {
        sizes.into_iter().try_fold(Size::from(0), |sum, size| sum.plus(size))
    }

    pub fn product<'a>(sizes: impl IntoIterator<Item = &'a Size>) -> Option<Size> {
        sizes.into_iter().try_fold(Size::from(1), |product, size| product.times(size))
    }

    pub fn apply(&self, operation: Operation, other: &Size) -> Option<Size> {
        match operation {
            Operation::FloorDiv | Operation::CeilDiv | Operation::Mod => self.divided(operation, other),
            Operation::Min | Operation::Max => self.extreme(operation, other),
            Operation::Quotient | Operation::Remainder => self.truncated(operation, other),
            Operation::Less => self.less(other),
            Operation::Differs => self.differs(other),
        }
    }

    fn divided(&self, operation: Operation, other: &Size) -> Option<Size> {
        let division = operation.as_division()?;
        let Some(divisor) = other.as_constant() else { return Size::unsimplified(operation, self, other) };
        if divisor <= 0 {
            return None;
        }
        if self.terms.iter().any(|term| term.coefficient % divisor != 0) {
            // JAX rounds up by dividing the negated size.
            if operation == Operation::FloorDiv
                && self.terms.iter().all(|term| term.coefficient < 0)
                && self.constant <= 0
            {
                let zero = Size::from(0);
                return zero.minus(&zero.minus(self)?.divided(Operation::CeilDiv, other)?);
            }
            return Size::unsimplified(operation, self, other);
        }

        // Every term divides exactly, so only the constant is rounded or leaves a remainder.
        let quotient = |term: &Term| Term { factors: term.factors.clone(), coefficient: term.coefficient / divisor };
        let terms = if operation == Operation::Mod { Vec::new() } else { self.terms.iter().map(quotient).collect() };
        Size::new(terms, division.apply(self.constant, divisor)?)
    }

    fn extreme(&self, operation: Operation, other: &Size) -> Option<Size> {
        let (smaller, larger) = if self.is_at_least(other) {
            (other, self)
        } else if other.is_at_least(self) {
            (self, other)
        } else {
            // In a fixed order, so that `min(a, b)` equals `min(b, a)`.
            return Size::unsimplified(operation, self.min(other), self.max(other));
        };
        Some(if operation == Operation::Max { larger.clone() } else { smaller.clone() })
    }

    fn unsimplified(operation: Operation, left: &Size, right: &Size) -> Option<Size> {
        let size = Size::from(Atom::Applied(operation, Arc::new((left.clone(), right.clone()))));
        (size.weight() <= MAX_WEIGHT).then_some(size)
    }

    /// Replaces each leaf.
    pub fn substitute(&self, leaf: &mut dyn FnMut(&Atom) -> Option<Size>) -> Option<Size> {
        let mut sum = Size::from(self.constant);

        for term in &self.terms {
            let mut product = Size::from(term.coefficient);
            for atom in &term.factors {
                let factor = match atom {
                    Atom::Applied(operation, sides) => {
                        sides.0.substitute(leaf)?.apply(*operation, &sides.1.substitute(leaf)?)?
                    }
                    Atom::Select(parts) => {
                        let condition = parts[0].substitute(leaf)?;
                        condition.select(parts[1].substitute(leaf), parts[2].substitute(leaf))?
                    }
                    _ => leaf(atom)?,
                };
                product = product.times(&factor)?;
            }
            sum = sum.plus(&product)?;
        }

        Some(sum)
    }

    /// Replaces the leaves for which there is a replacement. If the outcome is too large, nothing is replaced.
    pub fn replacing(&self, mut replacement: impl FnMut(&Atom) -> Option<Size>) -> Size {
        if self.terms.is_empty() {
            return self.clone();
        }

        let replaced = self.substitute(&mut |leaf| Some(replacement(leaf).unwrap_or_else(|| leaf.clone().into())));
        replaced.unwrap_or_else(|| self.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::{Atom, Operation, Size};
    use ir::{Entity, Value};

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
