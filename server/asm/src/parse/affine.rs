//! Affine maps, integer sets, and affine expressions over values.

use super::{Error, Operand, Parser, Result};
use crate::TokenKind;
use ir::{AffineExpr, AffineMap, AffineOp, Code, IntegerSet};
use rustc_hash::FxHashMap;

/// What the names in an expression stand for.
#[derive(Default)]
struct Inputs<'a> {
    declared: FxHashMap<&'a str, AffineExpr>,
    /// Whether `%values` stand in the expression, each declared by its first use.
    of_values: bool,
    dims: Vec<Operand>,
    symbols: Vec<Operand>,
}

impl<'a> Parser<'a> {
    /// `(d0)[s0]`, as a map without results.
    fn affine_inputs(&mut self, inputs: &mut Inputs<'a>) -> Result<AffineMap> {
        let dims = self.declare_inputs(inputs, "()", AffineExpr::Dim)?;
        let symbols = if self.at("[") { self.declare_inputs(inputs, "[]", AffineExpr::Symbol)? } else { 0 };
        Ok(AffineMap::new(dims, symbols, []))
    }

    /// Gives how many names the brackets hold.
    fn declare_inputs(
        &mut self,
        inputs: &mut Inputs<'a>,
        brackets: &str,
        input: fn(u32) -> AffineExpr,
    ) -> Result<usize> {
        let mut count = 0;

        self.list(brackets, |parser| {
            let name = parser.expect_kind(TokenKind::Word, "a name")?;
            if inputs.declared.insert(name.text, input(count)).is_some() {
                return Err(Error::new(name.span(), Code::Syntax, format!("`{}` is declared twice", name.text)));
            }

            count += 1;
            Ok(())
        })?;
        Ok(count as usize)
    }

    /// `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self) -> Result<AffineMap> {
        let mut inputs = Inputs::default();
        let map = self.affine_inputs(&mut inputs)?;
        self.expect("->")?;
        Ok(AffineMap { results: self.list("()", |parser| parser.affine_sum(&mut inputs))?, ..map })
    }

    /// `(d0)[s0] : (d0 >= s0)`.
    pub fn integer_set(&mut self) -> Result<IntegerSet> {
        let mut inputs = Inputs::default();
        let map = self.affine_inputs(&mut inputs)?;
        self.expect(":")?;

        let mut constraints = self.list("()", |parser| parser.affine_constraint(&mut inputs))?;
        if constraints.is_empty() {
            constraints.push((AffineExpr::Constant(0), true));
        }

        let (results, equalities) = constraints.into_iter().unzip();
        Ok(IntegerSet { map: AffineMap { results, ..map }, equalities })
    }

    /// Gives an expression, and whether it must be zero. Otherwise it must not be negative.
    fn affine_constraint(&mut self, inputs: &mut Inputs<'a>) -> Result<(AffineExpr, bool)> {
        let left = self.affine_sum(inputs)?;
        let relation = self.eat_any(&[">", "<", "="]).ok_or_else(|| self.expected("`>=`, `<=` or `==`"))?;
        self.expect("=")?;
        let right = self.affine_sum(inputs)?;

        let difference = if relation == "<" { right - left } else { left - right };
        Ok((difference, relation == "="))
    }

    /// `[%i + 1, symbol(%n)]` in the given brackets: a map, and its operands with the dims first.
    pub fn affine_map_of_values(&mut self, brackets: &str) -> Result<(AffineMap, Vec<Operand>)> {
        self.affine_values(|parser, inputs| parser.list(brackets, |parser| parser.affine_sum(inputs)))
    }

    /// One expression over values, as a map with one result.
    pub fn affine_expr_of_values(&mut self) -> Result<(AffineMap, Vec<Operand>)> {
        self.affine_values(|parser, inputs| Ok(vec![parser.affine_sum(inputs)?]))
    }

    fn affine_values(
        &mut self,
        results: impl FnOnce(&mut Self, &mut Inputs<'a>) -> Result<Vec<AffineExpr>>,
    ) -> Result<(AffineMap, Vec<Operand>)> {
        let mut inputs = Inputs { of_values: true, ..Inputs::default() };
        let results = results(self, &mut inputs)?;
        Ok((AffineMap::new(inputs.dims.len(), inputs.symbols.len(), results), [inputs.dims, inputs.symbols].concat()))
    }

    fn affine_sum(&mut self, inputs: &mut Inputs<'a>) -> Result<AffineExpr> {
        let mut sum = self.affine_product(inputs)?;

        // Each term makes the tree one level deeper.
        let mut terms = 0;
        while let Some(operator) = self.eat_any(&["+", "-"]) {
            terms += 1;
            self.check_depth(terms)?;
            let term = self.affine_product(inputs)?;
            sum = if operator == "+" { sum + term } else { sum - term };
        }
        Ok(sum)
    }

    fn affine_product(&mut self, inputs: &mut Inputs<'a>) -> Result<AffineExpr> {
        let mut product = self.affine_operand(inputs)?;
        let mut factors = 0;

        loop {
            let op = match self.token.text {
                "*" => AffineOp::Mul,
                "mod" => AffineOp::Mod,
                "floordiv" => AffineOp::FloorDiv,
                "ceildiv" => AffineOp::CeilDiv,
                _ => return Ok(product),
            };
            factors += 1;
            self.check_depth(factors)?;

            let operator = self.bump();
            let rhs = self.affine_operand(inputs)?;
            if !(rhs.is_symbolic() || op == AffineOp::Mul && product.is_symbolic()) {
                let side = if op == AffineOp::Mul { "one side" } else { "the right side" };
                let message = format!("not affine: {side} of `{}` must be free of dims", operator.text);
                return Err(Error::new(operator.span(), Code::InvalidAttribute, message));
            }
            product = AffineExpr::binary(op, product, rhs);
        }
    }

    fn affine_operand(&mut self, inputs: &mut Inputs<'a>) -> Result<AffineExpr> {
        match (self.token.kind, self.token.text) {
            (TokenKind::Integer, _) => self.integer().map(AffineExpr::Constant),
            (_, "(") => self.nested(|parser| parser.within("()", |parser| parser.affine_sum(inputs))),
            (_, "-") => self.nested(|parser| parser.expect("-").and_then(|()| Ok(-parser.affine_operand(inputs)?))),
            (TokenKind::Value, _) if inputs.of_values => self.affine_value(inputs, false),
            (_, "symbol") if inputs.of_values => {
                self.bump();
                self.within("()", |parser| parser.affine_value(inputs, true))
            }
            (_, name) => {
                let input = if inputs.of_values { None } else { inputs.declared.get(name).cloned() };
                let input = input.ok_or_else(|| self.expected("a declared dim or symbol, or an integer"))?;
                self.bump();
                Ok(input)
            }
        }
    }

    fn affine_value(&mut self, inputs: &mut Inputs<'a>, is_symbol: bool) -> Result<AffineExpr> {
        let operand = self.operand()?;
        let text = self.lexer.slice(self.span_from(operand.span.start));
        let list = if is_symbol { &mut inputs.symbols } else { &mut inputs.dims };

        let declare = || {
            list.push(operand);
            let position = list.len() as u32 - 1;
            if is_symbol { AffineExpr::Symbol(position) } else { AffineExpr::Dim(position) }
        };
        Ok(inputs.declared.entry(text).or_insert_with(declare).clone())
    }
}
