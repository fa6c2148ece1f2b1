//! A map together with its operands, and the one form that all equal ones are brought to.

use super::linear;
use super::scope::{self, Role};
use crate::support::rewriting::ensure;
use analysis::fold::literal;
use ir::AffineExpr::{self, Constant, Dim, Symbol};
use ir::{AffineMap, Attr, Op, Type, Value};
use ods::{Ir, OpState};
use ops::TypedOp;
use ops::affine::Apply;
use rustc_hash::{FxHashMap, FxHashSet};

/// The parts that a composed map may have. Each use of an operand copies its expression, so chains grow fast.
const COMPOSED_PARTS: usize = 512;

#[derive(Clone, Default, PartialEq)]
pub struct Applied {
    pub results: Vec<AffineExpr>,
    pub dims: Vec<Value>,
    pub symbols: Vec<Value>,
}

/// A dim or a symbol of a map, with its operand.
struct Input {
    /// Among all inputs, of which the dims come first.
    position: usize,
    expr: AffineExpr,
    role: Role,
    value: Value,
}

impl Applied {
    pub fn new(map: &AffineMap, operands: &[Value]) -> Option<Applied> {
        ensure(operands.len() == map.inputs())?;

        let (dims, symbols) = operands.split_at(map.dims);
        Some(Applied { results: map.results.clone(), dims: dims.to_vec(), symbols: symbols.to_vec() })
    }

    /// For an op whose operands are all inputs of its `map`.
    pub fn of(ir: &Ir, op: Op) -> Option<Applied> {
        Applied::new(ir.attr(op, Apply::MAP)?.as_map()?, ir.operands(op))
    }

    pub fn map(&self) -> AffineMap {
        AffineMap::new(self.dims.len(), self.symbols.len(), self.results.clone())
    }

    pub fn operands(&self) -> Vec<Value> {
        [&self.dims[..], &self.symbols].concat()
    }

    /// The `affine.apply` that computes the only result.
    pub fn to_apply(&self) -> OpState {
        Apply::build(&self.operands(), Type::index(), Attr::map(self.map()))
    }

    /// The operand, if the expression is just one.
    pub fn operand(&self, expr: &AffineExpr) -> Option<Value> {
        match *expr {
            Dim(index) => self.dims.get(index as usize).copied(),
            Symbol(index) => self.symbols.get(index as usize).copied(),
            _ => None,
        }
    }

    /// Appends an operand, and gives the dim or symbol that stands for it.
    pub fn add_input(&mut self, value: Value, role: Role) -> AffineExpr {
        match role {
            Role::Dim => {
                self.dims.push(value);
                Dim(self.dims.len() as u32 - 1)
            }
            Role::Symbol => {
                self.symbols.push(value);
                Symbol(self.symbols.len() as u32 - 1)
            }
        }
    }

    /// Appends the operands of `other`, and gives its results in terms of them.
    pub fn absorb(&mut self, other: &Applied) -> Vec<AffineExpr> {
        let replacements: Vec<_> = other.inputs().map(|input| self.add_input(input.value, input.role)).collect();
        other.substituted(&replacements)
    }

    fn inputs(&self) -> impl Iterator<Item = Input> {
        let dims = (0..).zip(&self.dims).map(|(index, &value)| (Dim(index), Role::Dim, value));
        let symbols = (0..).zip(&self.symbols).map(|(index, &value)| (Symbol(index), Role::Symbol, value));

        dims.chain(symbols).enumerate().map(|(position, (expr, role, value))| Input { position, expr, role, value })
    }

    /// The results, with an expression in the place of each input.
    fn substituted(&self, replacements: &[AffineExpr]) -> Vec<AffineExpr> {
        let (dims, symbols) = replacements.split_at(self.dims.len());
        self.results.iter().map(|result| result.substitute(dims, symbols)).collect()
    }

    pub fn is_small(&self) -> bool {
        let mut parts = 0;
        let mut is_one_too_many = |_: &AffineExpr| {
            parts += 1;
            parts > COMPOSED_PARTS
        };
        !self.results.iter().any(|result| result.any(&mut is_one_too_many))
    }

    /// Whether `affine.apply` accepts the symbols, which `affine.min` and `affine.max` do not check.
    pub fn has_valid_symbols(&self, ir: &Ir, user: Op) -> bool {
        !self.symbols.iter().any(|&symbol| scope::is_only_dim(ir, user, symbol, |_| ()))
    }

    /// Makes a symbol of each operand that can be one, writes constants in, and lists what is used once each.
    pub fn tidied(&self, ir: &Ir, user: Op) -> Applied {
        let symbols_may_be_dims = self.is_affine_without_symbols();
        let best_role = |input: &Input| match input.role {
            Role::Dim if scope::can_be(ir, user, input.value, Role::Symbol, |_| ()) != Some(true) => Role::Dim,
            Role::Symbol if symbols_may_be_dims && scope::is_only_dim(ir, user, input.value, |_| ()) => Role::Dim,
            _ => Role::Symbol,
        };

        // Inputs that change their role go after those that had it before.
        let mut inputs: Vec<(Role, Input)> = self.used_inputs().map(|input| (best_role(&input), input)).collect();
        inputs.sort_by_key(|(role, input)| *role != input.role);

        let mut tidy = Applied::default();
        let mut added = FxHashMap::default();
        // What stands for an unused input makes no difference.
        let mut replacements = vec![Constant(0); self.dims.len() + self.symbols.len()];
        for (role, Input { position, value, .. }) in inputs {
            replacements[position] = match literal(ir, value).and_then(|constant| constant.as_i64()) {
                Some(number) => Constant(number),
                None => added.entry((ir.origin(value), role)).or_insert_with(|| tidy.add_input(value, role)).clone(),
            };
        }

        tidy.results = self.substituted(&replacements);
        tidy
    }

    /// Whether the results would still be affine if every symbol were a dim.
    fn is_affine_without_symbols(&self) -> bool {
        let dims: Vec<AffineExpr> = (0..self.symbols.len() as u32).map(Dim).collect();
        self.results.iter().all(|result| linear::is_affine(&result.substitute(&[], &dims)))
    }

    fn used_inputs(&self) -> impl Iterator<Item = Input> {
        let mut used = FxHashSet::default();
        for result in &self.results {
            result.any(&mut |part| {
                if matches!(part, Dim(_) | Symbol(_)) {
                    used.insert(part.clone());
                }
                false
            });
        }

        self.inputs().filter(move |input| used.contains(&input.expr))
    }

    /// Writes in the expression of each `affine.apply` among the operands, as far as the map stays small and affine.
    pub fn composed(&self, ir: &Ir, user: Op) -> Applied {
        let mut composed = self.clone();
        for _ in 0..COMPOSED_PARTS {
            let Some(next) = composed.inputs().find_map(|input| composed.inlined(ir, user, &input)) else { break };
            composed = next;
        }

        let mut tidy = composed.tidied(ir, user);
        tidy.results = tidy.results.iter().map(linear::simplified).collect();
        tidy
    }

    /// The map with the `affine.apply` that gives one input written in.
    fn inlined(&self, ir: &Ir, user: Op, replaced: &Input) -> Option<Applied> {
        let producer = Apply::defining(ir, replaced.value)?.op;
        // In a graph region an op can feed itself.
        ensure(producer != user)?;
        let inner = Applied::of(ir, producer)?.tidied(ir, producer);

        let mut inlined = Applied::default();
        let others = self.inputs().filter(|input| input.position != replaced.position);
        let mut replacements: Vec<_> = others.map(|input| inlined.add_input(input.value, input.role)).collect();
        replacements.insert(replaced.position, inlined.absorb(&inner).pop()?);
        inlined.results = self.substituted(&replacements);

        ensure(inlined.is_small() && inlined.results.iter().all(linear::is_affine))?;
        Some(inlined)
    }
}
