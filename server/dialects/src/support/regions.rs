//! The syntax and rules of loops and conditionals: bodies, carried values and what terminators pass on.

use analysis::require;
use analysis::verify::{Anchor, Check, Finding, Verifier};
use asm::{Argument, Operand, Parser, Printer, Result};
use ir::{Code, Op, Region, Type, Value, join};
use ods::Defined;

/// `keyword(%argument = %init, …) -> (types)`.
#[derive(Default)]
pub struct Carried {
    pub names: Vec<Operand>,
    pub inits: Vec<Operand>,
    pub types: Vec<Type>,
}

impl Carried {
    /// The types become the op's results.
    pub fn parse(parser: &mut Parser, keyword: &str) -> Result<Carried> {
        if !parser.eat(keyword) {
            return Ok(Carried::default());
        }

        let (names, inits) = parser.assignments()?;
        let types = parse_results(parser)?;
        Ok(Carried { names, inits, types })
    }

    /// Appends the inits to the op's operands, and gives the arguments that stand for them in the body.
    pub fn resolve(self, parser: &mut Parser) -> Result<Vec<Argument>> {
        parser.resolve_each(&self.inits, &self.types)?;
        Ok(self.names.into_iter().zip(self.types).map(|(name, ty)| Argument { name, ty }).collect())
    }

    pub fn print(printer: &mut Printer, keyword: &str, arguments: &[Value], inits: &[Value]) {
        if inits.is_empty() {
            return;
        }

        printer.text(format_args!(" {keyword}"));
        printer.assignments(arguments, inits);
        printer.text(format!(" -> ({})", printer.type_list(inits)));
    }
}

pub fn arguments(names: &[Operand], ty: Type) -> Vec<Argument> {
    names.iter().map(|&name| Argument { name, ty }).collect()
}

/// An optional `-> types`, which become the op's results.
pub fn parse_results(parser: &mut Parser) -> Result<Vec<Type>> {
    let types = parser.optional_arrow_types()?;
    parser.add_results(&types);
    Ok(types)
}

/// A region that may leave out the op's terminator.
pub fn parse_body(parser: &mut Parser, arguments: &[Argument]) -> Result<Region> {
    let region = parser.region(arguments)?;
    parser.ensure_implicit_terminator(region)?;
    Ok(region)
}

/// ` {…}`, for a region whose arguments the op's own syntax declares.
pub fn print_body(printer: &mut Printer, op: Op, index: usize) -> Option<()> {
    let region = *printer.ir.regions(op).get(index)?;
    let implicit_terminator = printer.ir.def(op)?.terminator.as_deref();

    printer.text(" ");
    printer.region(region, false, implicit_terminator);
    Some(())
}

/// `-> (types) {…} else {…} {attrs}`.
pub fn parse_branches(parser: &mut Parser) -> Result<()> {
    parse_results(parser)?;
    parse_body(parser, &[])?;

    if parser.eat("else") {
        parse_body(parser, &[])?;
    } else {
        parser.empty_region();
    }

    parser.attr_dict()
}

pub fn print_branches(printer: &mut Printer, op: Op, elided: &[&str]) -> Option<()> {
    let results = printer.ir.results(op);
    if !results.is_empty() {
        printer.text(format!(" -> ({})", printer.type_list(results)));
    }

    print_body(printer, op, 0)?;
    if printer.ir.body(op, 1).is_some() {
        printer.text(" else");
        print_body(printer, op, 1)?;
    }

    printer.attr_dict(op, elided);
    Some(())
}

/// Checks that the entry block of the op's region at `index` takes `wanted`.
pub fn verify_arguments(verifier: &Verifier, op: Op, index: usize, wanted: &[Type]) -> Check {
    let Some(entry) = verifier.body(op, index) else {
        let message = format!("a region of `{}` lacks its block", verifier.name(op));
        return Err(Finding::new(op, Code::Region, message));
    };

    let found = verifier.types(verifier.args(entry));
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
pub fn verify_passed(verifier: &Verifier, op: Op, terminator: Op, skipped: usize, wanted: &[Type]) -> Check {
    let passed = verifier.operands(terminator).get(skipped..).unwrap_or_default();
    let found = verifier.types(passed);
    if Type::all_may_equal(&found, wanted) {
        return Ok(());
    }

    let name = verifier.name(terminator);
    let message = format!("`{name}` must pass on ({}), but passes ({})", join(wanted, ", "), join(&found, ", "));
    Err(Finding::new(op, Code::Signature, message).note(terminator, Anchor::Name, "passed on here"))
}

/// Checks that every block which ends in an op `terminator` passes on the op's result types.
pub fn verify_results(verifier: &Verifier, op: Op, terminator: &str) -> Check {
    let results = verifier.result_types(op);

    for last in verifier.blocks_in(op).filter_map(|block| verifier.last_op(block)) {
        if verifier.is(last, terminator) {
            verify_passed(verifier, op, last, 0, &results)?;
        }
    }
    Ok(())
}

/// For a loop that gives a result for each init.
pub fn verify_inits(verifier: &Verifier, op: Op, inits: &[Type]) -> Check {
    let results = verifier.result_types(op);
    require!(
        Type::all_may_equal(inits, &results),
        op,
        Signature,
        "the loop starts from ({}), but its results are ({})",
        join(inits, ", "),
        join(&results, ", ")
    );
    Ok(())
}

/// For a loop whose body takes `counter` and then a value for each init.
pub fn verify_carried(verifier: &Verifier, op: Op, counter: Type, inits: &[Value]) -> Check {
    let inits = verifier.types(inits);
    verify_inits(verifier, op, &inits)?;

    let arguments = [&[counter], inits.as_slice()].concat();
    verify_arguments(verifier, op, 0, &arguments)
}

/// For an `if` with a region for each case.
pub fn verify_else(verifier: &Verifier, op: Op) -> Check {
    let has_else = verifier.body(op, 1).is_some();
    require!(has_else || verifier.results(op).is_empty(), op, Region, "an `if` with results needs an `else`");
    Ok(())
}
