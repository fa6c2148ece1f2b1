//! Solves an equation for one of its atoms.

use super::{Atom, Size, Term};

impl Size {
    /// The atoms that a term holds alone.
    pub fn summands(&self) -> impl Iterator<Item = &Atom> {
        self.terms.iter().filter(|term| term.factors.len() == 1).map(|term| &term.factors[0])
    }

    /// What one of the `summands` must be for the size to be 0. `None` if that takes a division that may not be exact.
    pub fn solved_for(&self, atom: &Atom) -> Option<Size> {
        let is_own = |term: &&Term| term.factors.as_slice() == std::slice::from_ref(atom);
        let divisor = self.terms.iter().find(is_own)?.coefficient.checked_neg()?;
        let divided = |number: i64| number.checked_div(divisor).filter(|_| number % divisor == 0);

        let mut terms = Vec::new();
        for term in self.terms.iter().filter(|term| !is_own(term)) {
            terms.push(Term { factors: term.factors.clone(), coefficient: divided(term.coefficient)? });
        }

        let solution = Size::new(terms, divided(self.constant)?)?;
        (!solution.mentions(atom)).then_some(solution)
    }
}
