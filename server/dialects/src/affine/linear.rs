//! An affine expression as a sum of scaled terms, which is how equal expressions come to be spelt alike.

use ir::AffineExpr::{self, Binary, Constant, Dim, Symbol};
use ir::{AffineMap, AffineOp};
use num_integer::Integer;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Dim(u32),
    Symbol(u32),
    /// A quotient, or a product or remainder of two unknowns, numbered in the order in which they are met.
    Compound(usize),
    One,
}

/// The factor of each term, none of them zero.
type Sum = BTreeMap<Term, i64>;

#[derive(Default)]
struct Flattener {
    compounds: Vec<AffineExpr>,
}

fn as_constant(sum: &Sum) -> Option<i64> {
    sum.keys().all(|&term| term == Term::One).then(|| sum.get(&Term::One).copied().unwrap_or(0))
}

/// `a + b * factor`.
fn add(mut a: Sum, b: &Sum, factor: i64) -> Option<Sum> {
    for (&term, scale) in b {
        let total = a.entry(term).or_insert(0);
        *total = total.checked_add(scale.checked_mul(factor)?)?;
    }
    a.retain(|_, scale| *scale != 0);
    Some(a)
}

impl Flattener {
    fn compound(&mut self, op: AffineOp, lhs: &Sum, rhs: AffineExpr) -> Sum {
        let expr = AffineExpr::binary(op, self.spell(lhs), rhs);
        let position = self.compounds.iter().position(|known| *known == expr).unwrap_or(self.compounds.len());
        if position == self.compounds.len() {
            self.compounds.push(expr);
        }
        Sum::from([(Term::Compound(position), 1)])
    }

    fn quotient(&mut self, op: AffineOp, mut sum: Sum, divisor: i64) -> Sum {
        let common = sum.values().fold(divisor, |common, &scale| common.gcd(&scale));
        sum.values_mut().for_each(|scale| *scale /= common);
        if divisor == common { sum } else { self.compound(op, &sum, Constant(divisor / common)) }
    }

    /// `None` on overflow and for a divisor below one.
    fn flatten(&mut self, expr: &AffineExpr) -> Option<Sum> {
        let (op, sides) = match expr {
            Dim(index) => return Some(Sum::from([(Term::Dim(*index), 1)])),
            Symbol(index) => return Some(Sum::from([(Term::Symbol(*index), 1)])),
            Constant(value) => return add(Sum::new(), &Sum::from([(Term::One, 1)]), *value),
            Binary(op, sides) => (*op, sides),
        };
        let (lhs, rhs) = (self.flatten(&sides.0)?, self.flatten(&sides.1)?);
        match (op, as_constant(&rhs)) {
            (AffineOp::Add, _) => add(lhs, &rhs, 1),
            (AffineOp::Mul, Some(factor)) => add(Sum::new(), &lhs, factor),
            (_, None) => Some(self.compound(op, &lhs, self.spell(&rhs))),
            (_, Some(..=0)) => None,
            (AffineOp::Mod, Some(divisor)) => {
                let quotient = self.quotient(AffineOp::FloorDiv, lhs.clone(), divisor);
                add(lhs, &quotient, -divisor)
            }
            (_, Some(divisor)) => Some(self.quotient(op, lhs, divisor)),
        }
    }

    fn term(&self, term: Term) -> AffineExpr {
        match term {
            Term::Dim(index) => Dim(index),
            Term::Symbol(index) => Symbol(index),
            Term::Compound(index) => self.compounds[index].clone(),
            Term::One => Constant(1),
        }
    }

    fn spell_terms<'a>(&self, terms: impl IntoIterator<Item = (&'a Term, &'a i64)>) -> AffineExpr {
        terms.into_iter().fold(Constant(0), |sum, (&term, &scale)| sum + self.term(term) * Constant(scale))
    }

    fn spell(&self, sum: &Sum) -> AffineExpr {
        self.spell_terms(sum)
    }

    /// With products of unknowns, terms are ordered by the position of the input that they start with.
    fn spell_by_position(&self, sum: &Sum) -> AffineExpr {
        let position =
            |expr: &AffineExpr| if let Dim(index) | Symbol(index) = expr { Some(i64::from(*index)) } else { None };
        let key = |term: Term| match self.term(term) {
            Dim(index) => Some((index.into(), i64::MIN)),
            Symbol(index) => Some((index.into(), i64::MAX - 1)),
            Binary(_, sides) if sides.1.as_constant().is_some() => {
                Some((position(&sides.0)?, if sides.0.is_symbolic() { i64::MAX } else { -1 }))
            }
            Binary(_, sides) => position(&sides.0).zip(position(&sides.1)),
            Constant(_) => None,
        };
        let mut terms: Vec<_> = sum.iter().collect();
        terms.sort_by_key(|(term, _)| key(**term).unwrap_or((i64::MAX, 0)));
        self.spell_terms(terms)
    }
}

/// Whether only constants multiply and divide.
fn is_pure(expr: &AffineExpr) -> bool {
    !expr.any(&mut |part| matches!(part, Binary(op, sides) if *op != AffineOp::Add && sides.1.as_constant().is_none()))
}

/// Whether MLIR can read the expression: no dim multiplies another or divides anything.
pub fn is_affine(expr: &AffineExpr) -> bool {
    !expr.any(&mut |part| matches!(part, Binary(op, sides) if *op != AffineOp::Add && !sides.1.is_symbolic()))
}

/// `expr / symbol`, if every term has that symbol as a factor.
fn cancelled(expr: &AffineExpr, symbol: &AffineExpr) -> Option<AffineExpr> {
    match expr {
        _ if expr == symbol => Some(Constant(1)),
        Constant(0) => Some(Constant(0)),
        Binary(AffineOp::Add, sides) => Some(cancelled(&sides.0, symbol)? + cancelled(&sides.1, symbol)?),
        Binary(AffineOp::Mul, sides) => match cancelled(&sides.0, symbol) {
            Some(lhs) => Some(lhs * sides.1.clone()),
            None => Some(sides.0.clone() * cancelled(&sides.1, symbol)?),
        },
        _ => None,
    }
}

fn cancel_symbols(expr: &AffineExpr) -> AffineExpr {
    let Binary(op, sides) = expr else { return expr.clone() };
    let (lhs, rhs) = (cancel_symbols(&sides.0), cancel_symbols(&sides.1));
    let divides = matches!(rhs, Symbol(_)) && !matches!(op, AffineOp::Add | AffineOp::Mul);
    match divides.then(|| cancelled(&lhs, &rhs)).flatten() {
        Some(_) if *op == AffineOp::Mod => Constant(0),
        Some(quotient) => quotient,
        None => AffineExpr::binary(*op, lhs, rhs),
    }
}

pub fn simplified(expr: &AffineExpr) -> AffineExpr {
    let expr = if is_pure(expr) { expr.clone() } else { cancel_symbols(expr) };
    let mut flattener = Flattener::default();
    let Some(sum) = flattener.flatten(&expr) else { return expr };
    match flattener.spell(&sum) {
        spelt if is_pure(&expr) || spelt == expr => spelt,
        _ => flattener.spell_by_position(&sum),
    }
}

/// The factor of each of the map's inputs in `expr`, and then its constant, if it has no other terms.
pub fn factors(expr: &AffineExpr, map: &AffineMap) -> Option<Vec<i64>> {
    let mut flattener = Flattener::default();
    let sum = flattener.flatten(expr).filter(|_| flattener.compounds.is_empty())?;
    let inputs = (0..map.dims as u32).map(Term::Dim).chain((0..map.symbols as u32).map(Term::Symbol));
    Some(inputs.chain([Term::One]).map(|term| sum.get(&term).copied().unwrap_or(0)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn expression() -> impl Strategy<Value = AffineExpr> {
        let leaf = prop_oneof![(0..2u32).prop_map(Dim), (0..2u32).prop_map(Symbol), (-4i64..9).prop_map(Constant)];
        leaf.prop_recursive(5, 32, 2, |inner| {
            use AffineOp::*;
            let op = prop::sample::select(vec![Add, Add, Mul, Mod, FloorDiv, CeilDiv]);
            (op, inner.clone(), inner).prop_map(|(op, a, b)| AffineExpr::binary(op, a, b))
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..ProptestConfig::default() })]
        #[test]
        fn simplifying_keeps_the_value(expr in expression(), dims in [-9i64..9, -9i64..9], symbols in [1i64..9, 1i64..9]) {
            let value = expr.evaluate(&dims, &symbols);
            prop_assert!(value.is_none() || simplified(&expr).evaluate(&dims, &symbols) == value, "{expr}");
        }
    }
}
