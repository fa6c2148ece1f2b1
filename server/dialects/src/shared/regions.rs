//! The syntax and rules of loops and conditionals: bodies, carried values and what terminators pass on.

use crate::prelude::*;
use asm::{Argument, Operand};

/// `keyword(%argument = %init, …) -> (types)`.
#[derive(Default)]
pub struct Carried {
    pub names: Vec<Operand>,
    pub inits: Vec<Operand>,
    pub types: Vec<Type>,
}

impl Carried {
    /// The types become the op's results.
    pub fn parse(p: &mut Parser, keyword: &str) -> Result<Carried> {
        if !p.eat(keyword) {
            return Ok(Carried::default());
        }
        let (names, inits) = p.assignments()?;
        Ok(Carried { names, inits, types: parse_results(p)? })
    }

    /// Appends the inits to the op's operands, and gives the arguments that stand for them in the body.
    pub fn resolve(self, p: &mut Parser) -> Result<Vec<Argument>> {
        p.resolve_each(&self.inits, &self.types)?;
        Ok(self.names.into_iter().zip(self.types).map(|(name, ty)| Argument { name, ty }).collect())
    }

    pub fn print(p: &mut Printer, keyword: &str, arguments: &[Value], inits: &[Value]) {
        if !inits.is_empty() {
            p.text(format_args!(" {keyword}"));
            p.assignments(arguments, inits);
            p.text(format!(" -> ({})", p.type_list(inits)));
        }
    }
}

pub fn arguments(names: &[Operand], ty: Type) -> Vec<Argument> {
    names.iter().map(|&name| Argument { name, ty }).collect()
}

/// An optional `-> types`, which become the op's results.
pub fn parse_results(p: &mut Parser) -> Result<Vec<Type>> {
    p.optional_arrow_types().inspect(|types| p.add_results(types))
}

/// A region that may leave out the op's terminator.
pub fn parse_body(p: &mut Parser, arguments: &[Argument]) -> Result<Region> {
    let region = p.region(arguments)?;
    if let Some(terminator) = p.op_def().and_then(|def| def.terminator.as_deref()) {
        p.ensure_terminator(region, terminator);
    }
    Ok(region)
}

/// ` {…}`, for a region whose arguments the op's own syntax declares.
pub fn print_body(p: &mut Printer, op: Op, index: usize) -> Option<()> {
    p.text(" ");
    p.region(*p.ir.regions(op).get(index)?, false, p.ir.def(op)?.terminator.as_deref());
    Some(())
}

/// `-> (types) {…} else {…} {attrs}`.
pub fn parse_branches(p: &mut Parser) -> Result<()> {
    parse_results(p)?;
    parse_body(p, &[])?;
    if p.eat("else") {
        parse_body(p, &[])?;
    } else {
        p.empty_region();
    }
    p.attr_dict()
}

pub fn print_branches(p: &mut Printer, op: Op, elided: &[&str]) -> Option<()> {
    if !p.ir.results(op).is_empty() {
        p.text(format!(" -> ({})", p.type_list(p.ir.results(op))));
    }
    print_body(p, op, 0)?;
    if p.ir.body(op, 1).is_some() {
        p.text(" else");
        print_body(p, op, 1)?;
    }
    p.attr_dict(op, elided);
    Some(())
}
