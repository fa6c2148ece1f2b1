//! An affine expression as a sum of scaled terms, which is how equal expressions come to be spelt alike.

use ir::AffineExpr::{self, Binary, Constant, Dim, Symbol};
use ir::{AffineMap, AffineOp};
use num_integer::Integer;
use std::collections::BTreeMap;

pub fn simplified(expr: &AffineExpr) -> AffineExpr {
    let expr = if is_pure(expr) { expr.clone() } else { cancel_symbols(expr) };

    let mut flattener = Flattener::default();
    let Some(sum) = flattener.flatten(&expr) else { return expr };

    let spelt = flattener.spell(&sum);
    if is_pure(&expr) || spelt == expr { spelt } else { flattener.spell_by_position(&sum) }
}

/// The factor of each of the map's inputs in `expr`, and then its constant, if it has no other terms.
pub fn factors(expr: &AffineExpr, map: &AffineMap) -> Option<Vec<i64>> {
    let mut flattener = Flattener::default();
    let sum = flattener.flatten(expr)?;
    if !flattener.compounds.is_empty() {
        return None;
    }

    let dims = (0..map.dims as u32).map(Term::Dim);
    let symbols = (0..map.symbols as u32).map(Term::Symbol);
    Some(dims.chain(symbols).chain([Term::One]).map(|term| sum.factor_of(term)).collect())
}

/// Whether MLIR can read the expression: no dim multiplies another or divides anything.
pub fn is_affine(expr: &AffineExpr) -> bool {
    !expr.any(&mut |part| scale_of(part).is_some_and(|scale| !scale.is_symbolic()))
}

/// Whether only constants multiply and divide.
fn is_pure(expr: &AffineExpr) -> bool {
    !expr.any(&mut |part| scale_of(part).is_some_and(|scale| scale.as_constant().is_none()))
}

/// The right side of a product, a quotient or a remainder.
fn scale_of(expr: &AffineExpr) -> Option<&AffineExpr> {
    match expr {
        Binary(op, sides) if *op != AffineOp::Add => Some(&sides.1),
        _ => None,
    }
}

/// `(d0 * s0) floordiv s0` → `d0` and `(d0 * s0) mod s0` → `0`, at any depth
fn cancel_symbols(expr: &AffineExpr) -> AffineExpr {
    let Binary(op, sides) = expr else { return expr.clone() };
    let left = cancel_symbols(&sides.0);
    let right = cancel_symbols(&sides.1);

    let divides_by_symbol = matches!(right, Symbol(_)) && !matches!(op, AffineOp::Add | AffineOp::Mul);
    if divides_by_symbol && let Some(quotient) = exact_quotient(&left, &right) {
        return if *op == AffineOp::Mod { Constant(0) } else { quotient };
    }
    AffineExpr::binary(*op, left, right)
}

/// `expr / symbol`, if every term has that symbol as a factor.
fn exact_quotient(expr: &AffineExpr, symbol: &AffineExpr) -> Option<AffineExpr> {
    match expr {
        _ if expr == symbol => Some(Constant(1)),
        Constant(0) => Some(Constant(0)),
        Binary(AffineOp::Add, sides) => Some(exact_quotient(&sides.0, symbol)? + exact_quotient(&sides.1, symbol)?),
        Binary(AffineOp::Mul, sides) => match exact_quotient(&sides.0, symbol) {
            Some(left) => Some(left * sides.1.clone()),
            None => Some(sides.0.clone() * exact_quotient(&sides.1, symbol)?),
        },
        _ => None,
    }
}

/// A sum is spelt in the order of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Dim(u32),
    Symbol(u32),
    /// A quotient, or a product or remainder of two unknowns, numbered in the order in which they are met.
    Compound(usize),
    One,
}

#[derive(Clone, Default)]
struct Sum {
    /// None of them is zero.
    factors: BTreeMap<Term, i64>,
}

impl Sum {
    fn of(term: Term) -> Sum {
        Sum { factors: BTreeMap::from([(term, 1)]) }
    }

    fn factor_of(&self, term: Term) -> i64 {
        self.factors.get(&term).copied().unwrap_or(0)
    }

    fn as_constant(&self) -> Option<i64> {
        let is_constant = self.factors.keys().all(|&term| term == Term::One);
        is_constant.then(|| self.factor_of(Term::One))
    }

    /// `self + other * scale`; `None` on overflow.
    fn plus_scaled(mut self, other: &Sum, scale: i64) -> Option<Sum> {
        for (&term, factor) in &other.factors {
            let total = self.factors.entry(term).or_insert(0);
            *total = total.checked_add(factor.checked_mul(scale)?)?;
        }

        self.factors.retain(|_, factor| *factor != 0);
        Some(self)
    }

    fn scaled(&self, scale: i64) -> Option<Sum> {
        Sum::default().plus_scaled(self, scale)
    }
}

#[derive(Default)]
struct Flattener {
    compounds: Vec<AffineExpr>,
}

impl Flattener {
    /// `None` on overflow and for a divisor below one.
    fn flatten(&mut self, expr: &AffineExpr) -> Option<Sum> {
        match expr {
            Dim(index) => Some(Sum::of(Term::Dim(*index))),
            Symbol(index) => Some(Sum::of(Term::Symbol(*index))),
            Constant(value) => Sum::of(Term::One).scaled(*value),
            Binary(op, sides) => {
                let left = self.flatten(&sides.0)?;
                let right = self.flatten(&sides.1)?;
                self.combine(*op, left, &right)
            }
        }
    }

    fn combine(&mut self, op: AffineOp, left: Sum, right: &Sum) -> Option<Sum> {
        match (op, right.as_constant()) {
            (AffineOp::Add, _) => left.plus_scaled(right, 1),
            (AffineOp::Mul, Some(scale)) => left.scaled(scale),
            (_, None) => Some(self.compound(op, &left, self.spell(right))),
            (_, Some(..=0)) => None,
            (AffineOp::Mod, Some(divisor)) => {
                // `x mod n` is `x - (x floordiv n) * n`.
                let quotient = self.quotient(AffineOp::FloorDiv, left.clone(), divisor);
                left.plus_scaled(&quotient, -divisor)
            }
            (_, Some(divisor)) => Some(self.quotient(op, left, divisor)),
        }
    }

    /// Cancels what the divisor has in common with all factors.
    fn quotient(&mut self, op: AffineOp, mut dividend: Sum, divisor: i64) -> Sum {
        let common = dividend.factors.values().fold(divisor, |common, factor| common.gcd(factor));
        for factor in dividend.factors.values_mut() {
            *factor /= common;
        }

        if common == divisor { dividend } else { self.compound(op, &dividend, Constant(divisor / common)) }
    }

    fn compound(&mut self, op: AffineOp, left: &Sum, right: AffineExpr) -> Sum {
        let expr = AffineExpr::binary(op, self.spell(left), right);

        let number = self.compounds.iter().position(|known| *known == expr).unwrap_or_else(|| {
            self.compounds.push(expr);
            self.compounds.len() - 1
        });
        Sum::of(Term::Compound(number))
    }

    fn spell(&self, sum: &Sum) -> AffineExpr {
        self.spell_terms(&sum.factors)
    }

    /// With products of unknowns, MLIR orders the terms by the position of the input that they start with.
    fn spell_by_position(&self, sum: &Sum) -> AffineExpr {
        let mut terms: Vec<_> = sum.factors.iter().collect();

        terms.sort_by_key(|&(&term, _)| placement(&self.spell_term(term)).unwrap_or((u32::MAX, Follower::Nothing)));
        self.spell_terms(terms)
    }

    fn spell_terms<'a>(&self, terms: impl IntoIterator<Item = (&'a Term, &'a i64)>) -> AffineExpr {
        terms.into_iter().fold(Constant(0), |sum, (&term, &factor)| sum + self.spell_term(term) * Constant(factor))
    }

    fn spell_term(&self, term: Term) -> AffineExpr {
        match term {
            Term::Dim(index) => Dim(index),
            Term::Symbol(index) => Symbol(index),
            Term::Compound(number) => self.compounds[number].clone(),
            Term::One => Constant(1),
        }
    }
}

/// Orders the terms that start with a dim or a symbol at one position.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Follower {
    Nothing,
    ConstantAfterDim,
    Input(u32),
    NothingAfterSymbol,
    ConstantAfterSymbol,
}

/// The position of the input that a term starts with, and what follows it. Other terms have none, and go last.
fn placement(term: &AffineExpr) -> Option<(u32, Follower)> {
    match term {
        Dim(position) => Some((*position, Follower::Nothing)),
        Symbol(position) => Some((*position, Follower::NothingAfterSymbol)),
        Binary(_, sides) => match **sides {
            (Dim(position), Constant(_)) => Some((position, Follower::ConstantAfterDim)),
            (Symbol(position), Constant(_)) => Some((position, Follower::ConstantAfterSymbol)),
            (Dim(position) | Symbol(position), Dim(next) | Symbol(next)) => Some((position, Follower::Input(next))),
            _ => None,
        },
        Constant(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::simplified;
    use ir::AffineExpr::{self, Constant, Dim, Symbol};
    use ir::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
    use proptest::strategy::Strategy;
    use proptest::test_runner::{Config, RngSeed};
    use proptest::{prop_assert, prop_oneof, proptest, sample};

    fn expression() -> impl Strategy<Value = AffineExpr> {
        let leaf = prop_oneof![(0..2u32).prop_map(Dim), (0..2u32).prop_map(Symbol), (-4i64..9).prop_map(Constant)];

        leaf.prop_recursive(5, 32, 2, |inner| {
            let op = sample::select(vec![Add, Add, Mul, Mod, FloorDiv, CeilDiv]);
            (op, inner.clone(), inner).prop_map(|(op, left, right)| AffineExpr::binary(op, left, right))
        })
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 3000, ..Config::default() })]
        #[test]
        fn simplifying_keeps_the_value(
            expr in expression(),
            dims in [-9i64..9, -9i64..9],
            symbols in [1i64..9, 1i64..9],
        ) {
            let value = expr.evaluate(&dims, &symbols);
            prop_assert!(value.is_none() || simplified(&expr).evaluate(&dims, &symbols) == value, "{expr}");
        }
    }
}
