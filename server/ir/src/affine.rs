//! Affine expressions, maps and integer sets.
//!
//! Expressions are simplified locally as they are built. MLIR does so too, and compares memref layouts and indexing
//! maps by the outcome, so `d0 + 0` has to be `d0` here as well.

use crate::DYNAMIC;
use num_integer::Integer;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub enum AffineOp {
    Add,
    Mul,
    Mod,
    FloorDiv,
    CeilDiv,
}

impl AffineOp {
    /// `None` on overflow and where the result is undefined.
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        match self {
            AffineOp::Add => a.checked_add(b),
            AffineOp::Mul => a.checked_mul(b),
            AffineOp::Mod => (b > 0).then(|| a.rem_euclid(b)),
            AffineOp::FloorDiv => a.checked_div(b).map(|_| Integer::div_floor(&a, &b)),
            AffineOp::CeilDiv => a.checked_div(b).map(|_| Integer::div_ceil(&a, &b)),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub enum AffineExpr {
    Dim(u32),
    Symbol(u32),
    Constant(i64),
    Binary(AffineOp, Arc<(AffineExpr, AffineExpr)>),
}

use AffineExpr::{Binary, Constant, Dim, Symbol};

impl AffineExpr {
    pub fn binary(op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr {
        if let (Constant(a), Constant(b)) = (&lhs, &rhs) {
            return op.apply(*a, *b).map_or_else(|| Binary(op, Arc::new((lhs, rhs))), Constant);
        }
        let belongs_right = match (&lhs, &rhs) {
            (Constant(_), _) => true,
            (Dim(a), Dim(b)) | (Symbol(a), Symbol(b)) => a > b,
            _ => lhs.is_symbolic() && !rhs.is_symbolic(),
        };
        if belongs_right && matches!(op, AffineOp::Add | AffineOp::Mul) {
            return AffineExpr::binary(op, rhs, lhs);
        }
        let simpler = match op {
            AffineOp::Add => simpler_sum(&lhs, &rhs),
            AffineOp::Mul => simpler_product(&lhs, &rhs),
            _ => rhs.as_constant().and_then(|divisor| simpler_division(op, &lhs, divisor)),
        };
        simpler.unwrap_or_else(|| Binary(op, Arc::new((lhs, rhs))))
    }

    pub fn as_constant(&self) -> Option<i64> {
        if let Constant(value) = self { Some(*value) } else { None }
    }

    pub fn as_dim(&self) -> Option<usize> {
        if let Dim(index) = self { Some(*index as usize) } else { None }
    }

    /// The two sides, if the outermost operator is `wanted`.
    pub fn sides(&self, wanted: AffineOp) -> Option<(&AffineExpr, &AffineExpr)> {
        match self {
            Binary(op, sides) if *op == wanted => Some((&sides.0, &sides.1)),
            _ => None,
        }
    }

    /// The left side and the constant right side, if the outermost operator is `wanted`.
    pub fn with_constant(&self, wanted: AffineOp) -> Option<(&AffineExpr, i64)> {
        let (lhs, rhs) = self.sides(wanted)?;
        Some((lhs, rhs.as_constant()?))
    }

    /// Whether `test` holds for the expression or any part of it.
    pub fn any(&self, test: &mut impl FnMut(&AffineExpr) -> bool) -> bool {
        test(self) || matches!(self, Binary(_, sides) if sides.0.any(test) || sides.1.any(test))
    }

    /// Whether no dim occurs.
    pub fn is_symbolic(&self) -> bool {
        !self.any(&mut |part| matches!(part, Dim(_)))
    }

    pub fn uses_dim(&self, index: usize) -> bool {
        self.any(&mut |part| part.as_dim() == Some(index))
    }

    /// A number that divides every value of the expression.
    pub fn known_divisor(&self) -> i64 {
        match self {
            Constant(value) => value.checked_abs().unwrap_or(1),
            Dim(_) | Symbol(_) => 1,
            Binary(op, sides) => {
                let (a, b) = (sides.0.known_divisor(), sides.1.known_divisor());
                match op {
                    AffineOp::Mul => a.checked_mul(b).unwrap_or(1),
                    AffineOp::Add | AffineOp::Mod => a.gcd(&b),
                    _ if sides.1.as_constant().is_some() && b != 0 && a % b == 0 => a / b,
                    _ => 1,
                }
            }
        }
    }

    /// Replaces each dim and symbol by the expression at its position, where the list has one.
    pub fn substitute(&self, dims: &[AffineExpr], symbols: &[AffineExpr]) -> AffineExpr {
        match self {
            Dim(index) => dims.get(*index as usize).unwrap_or(self).clone(),
            Symbol(index) => symbols.get(*index as usize).unwrap_or(self).clone(),
            Constant(_) => self.clone(),
            Binary(op, sides) => {
                AffineExpr::binary(*op, sides.0.substitute(dims, symbols), sides.1.substitute(dims, symbols))
            }
        }
    }

    pub fn evaluate(&self, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match self {
            Dim(index) => dims.get(*index as usize).copied(),
            Symbol(index) => symbols.get(*index as usize).copied(),
            Constant(value) => Some(*value),
            Binary(op, sides) => op.apply(sides.0.evaluate(dims, symbols)?, sides.1.evaluate(dims, symbols)?),
        }
    }

    /// Adds this expression times `factor` to strides and an offset. `None` if it is not a sum of scaled dims.
    fn add_to_layout(&self, factor: AffineExpr, strides: &mut [AffineExpr], offset: &mut AffineExpr) -> Option<()> {
        match self {
            Dim(index) => {
                let stride = strides.get_mut(*index as usize)?;
                *stride = stride.clone() + factor;
            }
            Constant(_) | Symbol(_) => *offset = offset.clone() + self.clone() * factor,
            Binary(AffineOp::Add, sides) => {
                sides.0.add_to_layout(factor.clone(), strides, offset)?;
                sides.1.add_to_layout(factor, strides, offset)?;
            }
            Binary(AffineOp::Mul, sides) => sides.0.add_to_layout(factor * sides.1.clone(), strides, offset)?,
            Binary(..) => return None,
        }
        Some(())
    }
}

fn simpler_sum(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    if *rhs == Constant(0) {
        return Some(lhs.clone());
    }
    let (a, scale_a) = lhs.with_constant(AffineOp::Mul).unwrap_or((lhs, 1));
    let (b, scale_b) = rhs.with_constant(AffineOp::Mul).unwrap_or((rhs, 1));
    if a == b {
        return Some(a.clone() * Constant(scale_a.checked_add(scale_b)?));
    }
    if let Some((rest, constant)) = lhs.with_constant(AffineOp::Add) {
        return Some(match rhs.as_constant() {
            Some(other) => rest.clone() + Constant(constant.checked_add(other)?),
            None => rest.clone() + rhs.clone() + Constant(constant),
        });
    }
    // `x - (x floordiv q) * q` is `x mod q`.
    let (quotient, divisor) = match b.sides(AffineOp::Mul) {
        Some((quotient, divisor)) if scale_b == -1 => (quotient, divisor.clone()),
        _ => (b, Constant(scale_b.checked_neg().filter(|&divisor| divisor > 0)?)),
    };
    (quotient.sides(AffineOp::FloorDiv)? == (lhs, &divisor))
        .then(|| AffineExpr::binary(AffineOp::Mod, lhs.clone(), divisor))
}

fn simpler_product(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match (lhs.with_constant(AffineOp::Mul), rhs.as_constant()) {
        (_, Some(0)) => Some(Constant(0)),
        (_, Some(1)) => Some(lhs.clone()),
        (Some((rest, a)), Some(b)) => Some(rest.clone() * Constant(a.checked_mul(b)?)),
        (Some((rest, a)), None) => Some(rest.clone() * rhs.clone() * Constant(a)),
        (None, _) => None,
    }
}

fn simpler_division(op: AffineOp, lhs: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
    let divides = |part: &AffineExpr| part.known_divisor().checked_rem(divisor) == Some(0);
    let divided = |part: &AffineExpr| AffineExpr::binary(op, part.clone(), Constant(divisor));
    if op == AffineOp::Mod {
        return match (lhs.sides(AffineOp::Add), lhs.with_constant(AffineOp::Mod)) {
            _ if divisor < 1 => None,
            _ if divides(lhs) => Some(Constant(0)),
            (Some((multiple, rest)), _) | (Some((rest, multiple)), _) if divides(multiple) => Some(divided(rest)),
            (_, Some((inner, modulus))) if modulus >= 1 && modulus % divisor == 0 => Some(divided(inner)),
            _ => None,
        };
    }
    match (lhs.with_constant(AffineOp::Mul), lhs.sides(AffineOp::Add)) {
        _ if divisor == 1 => Some(lhs.clone()),
        (Some((rest, factor)), _) if factor.checked_rem(divisor) == Some(0) => {
            Some(rest.clone() * Constant(factor / divisor))
        }
        (_, Some((a, b))) if op == AffineOp::FloorDiv && (divides(a) || divides(b)) => Some(divided(a) + divided(b)),
        _ => None,
    }
}

impl Add for AffineExpr {
    type Output = AffineExpr;
    fn add(self, other: AffineExpr) -> AffineExpr {
        AffineExpr::binary(AffineOp::Add, self, other)
    }
}

impl Mul for AffineExpr {
    type Output = AffineExpr;
    fn mul(self, other: AffineExpr) -> AffineExpr {
        AffineExpr::binary(AffineOp::Mul, self, other)
    }
}

impl Neg for AffineExpr {
    type Output = AffineExpr;
    fn neg(self) -> AffineExpr {
        self * Constant(-1)
    }
}

impl Sub for AffineExpr {
    type Output = AffineExpr;
    fn sub(self, other: AffineExpr) -> AffineExpr {
        self + -other
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct AffineMap {
    pub dims: usize,
    pub symbols: usize,
    pub results: Vec<AffineExpr>,
}

impl AffineMap {
    pub fn new(dims: usize, symbols: usize, results: impl IntoIterator<Item = AffineExpr>) -> AffineMap {
        AffineMap { dims, symbols, results: results.into_iter().collect() }
    }

    /// The map from `dims` dims to those at the given positions.
    pub fn projection(dims: usize, positions: impl IntoIterator<Item = usize>) -> AffineMap {
        AffineMap::new(dims, 0, positions.into_iter().map(|position| Dim(position as u32)))
    }

    pub fn identity(dims: usize) -> AffineMap {
        AffineMap::projection(dims, 0..dims)
    }

    pub fn inputs(&self) -> usize {
        self.dims + self.symbols
    }

    pub fn is_identity(&self) -> bool {
        self.results.iter().map(AffineExpr::as_dim).eq((0..self.dims).map(Some))
    }

    /// The position of each result, if the results are distinct dims and there is no symbol.
    pub fn projected_dims(&self) -> Option<Vec<usize>> {
        let mut seen = vec![false; self.dims];
        let unseen = |result: &AffineExpr| result.as_dim().filter(|&dim| !std::mem::replace(&mut seen[dim], true));
        self.results.iter().map(unseen).collect::<Option<_>>().filter(|_| self.symbols == 0)
    }

    pub fn is_permutation(&self) -> bool {
        self.results.len() == self.dims && self.projected_dims().is_some()
    }

    /// `inputs` holds the dims, then the symbols.
    pub fn evaluate(&self, inputs: &[i64]) -> Option<Vec<i64>> {
        let (dims, symbols) = inputs.split_at_checked(self.dims)?;
        self.results.iter().map(|result| result.evaluate(dims, symbols)).collect()
    }

    pub(crate) fn strides_and_offset(&self) -> Option<(Vec<i64>, i64)> {
        let [result] = self.results.as_slice() else { return None };
        let (mut strides, mut offset) = (vec![Constant(0); self.dims], Constant(0));
        result.add_to_layout(Constant(1), &mut strides, &mut offset)?;
        let number = |expr: &AffineExpr| expr.as_constant().unwrap_or(DYNAMIC);
        Some((strides.iter().map(number).collect(), number(&offset)))
    }
}

/// The points at which each result of `map` is zero, where `equalities` says so, or else not negative.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct IntegerSet {
    pub map: AffineMap,
    pub equalities: Vec<bool>,
}

#[cfg(test)]
mod tests {
    use super::AffineExpr::{self, Constant, Dim, Symbol};
    use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
    use proptest::prelude::{Just, ProptestConfig, Strategy, prop, prop_assert, prop_oneof, proptest};
    use proptest::test_runner::RngSeed;

    /// An expression built through the simplifier, beside its plain value at `d0 = 7, d1 = -3, s0 = 5`.
    fn expression() -> impl Strategy<Value = (AffineExpr, Option<i64>)> {
        let leaf = prop_oneof![
            Just((Dim(0), Some(7))),
            Just((Dim(1), Some(-3))),
            Just((Symbol(0), Some(5))),
            (-4i64..9).prop_map(|value| (Constant(value), Some(value))),
        ];
        leaf.prop_recursive(5, 32, 2, |inner| {
            (prop::sample::select(vec![Add, Add, Mul, Mod, FloorDiv, CeilDiv]), inner.clone(), inner).prop_map(
                |(op, (a, x), (b, y))| (AffineExpr::binary(op, a, b), x.zip(y).and_then(|(x, y)| op.apply(x, y))),
            )
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..ProptestConfig::default() })]

        #[test]
        fn simplifying_keeps_the_value((expr, value) in expression()) {
            prop_assert!(value.is_none() || expr.evaluate(&[7, -3], &[5]) == value, "{expr}");
        }
    }
}
