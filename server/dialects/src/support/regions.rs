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

/// Checks that the entry block of the op's region at `index` takes `wanted`.
pub fn verify_arguments(v: &Verifier, op: Op, index: usize, wanted: &[Type]) -> Check {
    let empty = || Finding::new(op, Code::Region, format!("a region of `{}` lacks its block", v.name(op)));
    let found = v.types(v.args(v.body(op, index).ok_or_else(empty)?));
    require!(
        Type::all_may_equal(&found, wanted),
        op,
        Region,
        "the block must take ({}), but takes ({})",
        join(wanted, ", "),
        join(&found, ", ")
    );
    Ok(())
}

/// Checks that `terminator` passes on `wanted` after its first `skipped` operands. The fault is the op's.
pub fn verify_passed(v: &Verifier, op: Op, terminator: Op, skipped: usize, wanted: &[Type]) -> Check {
    let found = v.types(v.operands(terminator).get(skipped..).unwrap_or_default());
    if Type::all_may_equal(&found, wanted) {
        return Ok(());
    }
    let (wanted, found) = (join(wanted, ", "), join(&found, ", "));
    let message = format!("`{}` must pass on ({wanted}), but passes ({found})", v.name(terminator));
    Err(Finding::new(op, Code::Signature, message).note(terminator, Anchor::Name, "passed on here"))
}

/// Checks that every block which ends in an op `terminator` passes on the op's result types.
pub fn verify_results(v: &Verifier, op: Op, terminator: &str) -> Check {
    let mut ends = v.blocks_in(op).filter_map(|block| v.last_op(block)).filter(|&last| v.is(last, terminator));
    ends.try_for_each(|last| verify_passed(v, op, last, 0, &v.result_types(op)))
}

/// For a loop whose body takes `counter` and then a value for each init.
pub fn verify_carried(v: &Verifier, op: Op, counter: Type, inits: &[Value]) -> Check {
    let (inits, results) = (v.types(inits), v.result_types(op));
    require!(
        Type::all_may_equal(&inits, &results),
        op,
        Signature,
        "the loop starts from ({}), but its results are ({})",
        join(&inits, ", "),
        join(&results, ", ")
    );
    verify_arguments(v, op, 0, &[&[counter], &inits[..]].concat())
}

/// For an `if` with a region for each case.
pub fn verify_else(v: &Verifier, op: Op) -> Check {
    require!(v.results(op).is_empty() || v.body(op, 1).is_some(), op, Region, "an `if` with results needs an `else`");
    Ok(())
}
