//! A map together with its operands, and the one form that all equal ones are brought to.

use super::linear;
use super::scope::{self, Role};
use crate::support::index_list::Mixed;
use crate::support::rewriting::*;
use AffineExpr::{Constant, Dim, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

/// The parts that a composed map may have. Each use of an operand copies its expression, so chains grow fast.
const COMPOSED_PARTS: usize = 512;

#[derive(Clone, PartialEq)]
pub struct Applied {
    pub results: Vec<AffineExpr>,
    pub dims: Vec<Value>,
    pub symbols: Vec<Value>,
}

impl Applied {
    pub fn new(map: &AffineMap, operands: &[Value]) -> Option<Applied> {
        let (dims, symbols) = operands.split_at_checked(map.dims).filter(|_| operands.len() == map.inputs())?;
        Some(Applied { results: map.results.clone(), dims: dims.to_vec(), symbols: symbols.to_vec() })
    }

    /// For an op whose operands are all inputs of its `map`.
    pub fn of(ir: &Ir, op: Op) -> Option<Applied> {
        Applied::new(ir.attr(op, "map")?.as_map()?, ir.operands(op))
    }

    pub fn map(&self) -> AffineMap {
        AffineMap::new(self.dims.len(), self.symbols.len(), self.results.clone())
    }

    pub fn operands(&self) -> Vec<Value> {
        [&self.dims[..], &self.symbols].concat()
    }

    /// The operand, if the expression is just one.
    pub fn operand(&self, expr: &AffineExpr) -> Option<Value> {
        match *expr {
            Dim(index) => self.dims.get(index as usize).copied(),
            Symbol(index) => self.symbols.get(index as usize).copied(),
            _ => None,
        }
    }

    fn add_input(&mut self, value: Value, role: Role) -> AffineExpr {
        let list = if role == Role::Dim { &mut self.dims } else { &mut self.symbols };
        list.push(value);
        (if role == Role::Dim { Dim } else { Symbol })(list.len() as u32 - 1)
    }

    /// Appends the operands of `other`, and gives its results in terms of them.
    pub fn absorb(&mut self, other: &Applied) -> Vec<AffineExpr> {
        let dims: Vec<_> = other.dims.iter().map(|&value| self.add_input(value, Role::Dim)).collect();
        let symbols: Vec<_> = other.symbols.iter().map(|&value| self.add_input(value, Role::Symbol)).collect();
        other.results.iter().map(|result| result.substitute(&dims, &symbols)).collect()
    }

    /// Each input with its operand, dims first.
    fn inputs(&self) -> impl Iterator<Item = (AffineExpr, Value)> {
        (0..).map(Dim).zip(self.dims.iter().copied()).chain((0..).map(Symbol).zip(self.symbols.iter().copied()))
    }

    fn substitute(&mut self, dims: usize, inputs: &[AffineExpr]) {
        let (dims, symbols) = inputs.split_at(dims);
        self.results.iter_mut().for_each(|result| *result = result.substitute(dims, symbols));
    }

    fn parts(&self) -> usize {
        let mut count = 0;
        for result in &self.results {
            result.any(&mut |_| {
                count += 1;
                count > COMPOSED_PARTS
            });
        }
        count
    }

    pub fn is_small(&self) -> bool {
        self.parts() <= COMPOSED_PARTS
    }

    /// Whether `affine.apply` accepts the symbols, which `affine.min` and `affine.max` do not check.
    pub fn has_valid_symbols(&self, ir: &Ir, user: Op) -> bool {
        !self.symbols.iter().any(|&symbol| scope::is_only_dim(ir, user, symbol, |_| ()))
    }

    /// Makes a symbol of each operand that can be one, writes constants in, and lists what is used once each.
    pub fn tidied(mut self, ir: &Ir, user: Op) -> Applied {
        let can_be = |value, role| scope::can_be(ir, user, value, role, |_| ()) == Some(true);
        let mut used = FxHashSet::default();
        for result in &self.results {
            result.any(&mut |part| {
                used.extend(self.operand(part).map(|_| part.clone()));
                false
            });
        }
        let constant = |value| literal(ir, value).and_then(|constant| constant.as_i64()).map(Constant);
        let mut inputs: Vec<_> = self.inputs().enumerate().filter(|(_, (input, _))| used.contains(input)).collect();
        let all_dims: Vec<_> = (0..self.symbols.len() as u32).map(Dim).collect();
        let may_demote = self.results.iter().all(|result| linear::is_affine(&result.substitute(&[], &all_dims)));
        let role = |input: &AffineExpr, value| match input {
            Dim(_) if !can_be(value, Role::Symbol) => Role::Dim,
            Symbol(_) if may_demote && scope::is_only_dim(ir, user, value, |_| ()) => Role::Dim,
            _ => Role::Symbol,
        };
        // Inputs that change their role go after those that had it before.
        inputs.sort_by_cached_key(|(_, (input, value))| input.as_dim().is_some() != (role(input, *value) == Role::Dim));
        let mut replacements = vec![Constant(0); self.dims.len() + self.symbols.len()];
        let (dims, mut seen) = (std::mem::take(&mut self.dims).len(), FxHashMap::default());
        self.symbols.clear();
        for (position, (input, value)) in inputs {
            let role = role(&input, value);
            let add = || constant(value).unwrap_or_else(|| self.add_input(value, role));
            replacements[position] = seen.entry((ir.origin(value), role)).or_insert_with(add).clone();
        }
        self.substitute(dims, &replacements);
        self
    }

    /// Writes in the expression of each `affine.apply` among the operands, as far as the map stays small and affine.
    pub fn composed(mut self, ir: &Ir, user: Op) -> Applied {
        for _ in 0..COMPOSED_PARTS {
            let inlined = |(position, (_, value)): (usize, (AffineExpr, Value))| {
                let producer = ir.defined_by(value, "affine.apply").filter(|&producer| producer != user)?;
                self.inlined(position, &Applied::of(ir, producer)?.tidied(ir, producer))
            };
            let next = self.inputs().enumerate().find_map(inlined);
            let Some(next) = next else { break };
            self = next;
        }
        let mut tidy = self.tidied(ir, user);
        tidy.results = tidy.results.iter().map(linear::simplified).collect();
        tidy
    }

    fn inlined(&self, position: usize, producer: &Applied) -> Option<Applied> {
        let mut new = Applied { results: self.results.clone(), dims: Vec::new(), symbols: Vec::new() };
        let role = |input: AffineExpr| if input.as_dim().is_some() { Role::Dim } else { Role::Symbol };
        let others = self.inputs().enumerate().filter(|(other, _)| *other != position);
        let mut replacements: Vec<_> = others.map(|(_, (input, value))| new.add_input(value, role(input))).collect();
        replacements.insert(position, new.absorb(producer).pop()?);
        new.substitute(self.dims.len(), &replacements);
        (new.is_small() && new.results.iter().all(linear::is_affine)).then_some(new)
    }
}

/// The sum or the product of the entries, as an `affine.apply` unless it is one of them or a number.
pub fn combined(r: &mut Rewriter, op: AffineOp, entries: &[Mixed]) -> Mixed {
    let mut applied = Applied { results: Vec::new(), dims: Vec::new(), symbols: Vec::new() };
    let role = if op == AffineOp::Mul { Role::Symbol } else { Role::Dim };
    let terms = entries.iter().map(|entry| match entry.known(r) {
        Mixed::Static(number) => Constant(number),
        Mixed::Dynamic(value) => applied.add_input(value, role),
    });
    let result = terms.reduce(|a, b| AffineExpr::binary(op, a, b)).unwrap_or(Constant((op == AffineOp::Mul).into()));
    let simple = result.as_constant().map(Mixed::Static).or(applied.operand(&result).map(Mixed::Dynamic));
    applied.results.push(result);
    simple.unwrap_or_else(|| {
        Mixed::Dynamic(r.value(
            "affine.apply",
            &applied.operands(),
            Type::index(),
            &[("map", Attr::map(applied.map()))],
        ))
    })
}
