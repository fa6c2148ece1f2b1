//! `affine.parallel`.

use crate::affine::bounds::{PARALLEL_BOUNDS, ParallelBound};
use crate::memref::verify::reduction_kinds;
use crate::support::regions;
use asm::{Error, Operand, Parser, Printer, Result, Syntax, TokenKind};
use ir::{AffineExpr, AffineMap, Attr, Code, Dense, Name, Op, Type, Value, join};
use ops::TypedOp;
use ops::affine::Parallel;
use rustc_hash::FxHashMap;

/// The attributes that the custom form spells in its own way.
const SPELT_ATTRS: &[&str] = &[
    Parallel::LOWER_BOUNDS_MAP,
    Parallel::LOWER_BOUNDS_GROUPS,
    Parallel::UPPER_BOUNDS_MAP,
    Parallel::UPPER_BOUNDS_GROUPS,
    Parallel::STEPS,
    Parallel::REDUCTIONS,
];

pub fn register(syntax: &mut Syntax) {
    syntax.op(Parallel::NAME, parse_parallel, print_parallel);
}

/// `(%i, %j) = (0, 0) to (4, min(%n, 8)) step (1, 2) reduce ("addf") -> f32 {…}`
fn parse_parallel(parser: &mut Parser) -> Result<()> {
    let counters = parser.list("()", Parser::argument_name)?;
    for bound in &PARALLEL_BOUNDS {
        parse_bounds(parser, bound)?;
    }

    let steps = if parser.eat("step") { parser.list("()", parse_step)? } else { vec![1; counters.len()] };
    parser.set_attr(Parallel::STEPS, Attr::int_list(&steps));

    let reductions = if parser.eat("reduce") { parser.list("()", parse_reduction)? } else { Vec::new() };
    parser.set_attr(Parallel::REDUCTIONS, Attr::int_list(&reductions));

    regions::parse_results(parser)?;
    regions::parse_body(parser, &regions::arguments(&counters, Type::index()))?;
    parser.attr_dict()
}

/// The dims, or the symbols, of several expressions, each value once.
#[derive(Default)]
struct Inputs {
    operands: Vec<Operand>,
    positions: FxHashMap<(Name, u32), u32>,
}

impl Inputs {
    /// Adds the operand if it is new.
    fn position_of(&mut self, operand: Operand) -> u32 {
        *self.positions.entry((operand.name, operand.member)).or_insert_with(|| {
            self.operands.push(operand);
            self.operands.len() as u32 - 1
        })
    }
}

/// The bounds of all dims, as they are gathered into one map.
#[derive(Default)]
struct Bounds {
    dims: Inputs,
    symbols: Inputs,
    results: Vec<AffineExpr>,
}

impl Bounds {
    fn add(&mut self, map: &AffineMap, operands: &[Operand]) {
        let (dims, symbols) = operands.split_at(map.dims);
        let dims: Vec<_> = dims.iter().map(|&dim| AffineExpr::Dim(self.dims.position_of(dim))).collect();
        let symbols: Vec<_> =
            symbols.iter().map(|&symbol| AffineExpr::Symbol(self.symbols.position_of(symbol))).collect();

        self.results.extend(map.results.iter().map(|result| result.substitute(&dims, &symbols)));
    }
}

/// `to (4, min(%n, 8))`
fn parse_bounds(parser: &mut Parser, bound: &ParallelBound) -> Result<()> {
    parser.expect(bound.keyword)?;

    let mut bounds = Bounds::default();
    let groups = parser.list("()", |parser| {
        let is_group = parser.eat(bound.extreme.keyword());
        let (map, operands) =
            if is_group { parser.affine_map_of_values("()")? } else { parser.affine_expr_of_values()? };

        bounds.add(&map, &operands);
        Ok(map.results.len() as i64)
    })?;

    parser.resolve_all(&bounds.dims.operands, Type::index());
    parser.resolve_all(&bounds.symbols.operands, Type::index());

    let map = AffineMap::new(bounds.dims.operands.len(), bounds.symbols.operands.len(), bounds.results);
    parser.set_attr(bound.map, Attr::map(map));

    let groups_type = Type::tensor(&[groups.len() as i64], Type::i32());
    parser.set_attr(bound.groups, Attr::dense(Dense::from_ints(groups_type, &groups)));
    Ok(())
}

fn parse_step(parser: &mut Parser) -> Result<i64> {
    let start = parser.offset();
    let (map, _) = parser.affine_expr_of_values()?;

    let step = map.results[0].as_constant();
    step.ok_or_else(|| parser.error_from(start, Code::InvalidAttribute, "a step must be a constant"))
}

/// `"addf"`. Gives the number of that kind.
fn parse_reduction(parser: &mut Parser) -> Result<i64> {
    let kinds = reduction_kinds().ok_or(Error::Unsupported)?;

    if parser.at_kind(TokenKind::String)
        && let Some(kind) = kinds.value(parser.token().text.trim_matches('"'))
    {
        parser.bump();
        return Ok(kind);
    }
    Err(parser.expected("a kind of reduction such as `\"addf\"`"))
}

fn print_parallel(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let parallel = Parallel::cast(ir, op)?;
    let counters = ir.args(ir.entry(parallel.region(ir))?);
    printer.text(format!(" ({})", printer.value_list(counters)));

    let mut operands = parallel.map_operands(ir);
    for bound in &PARALLEL_BOUNDS {
        operands = print_bounds(printer, op, bound, operands)?;
    }

    let steps = parallel.steps(ir)?;
    if steps.iter().any(|&step| step != 1) {
        printer.text(format_args!(" step ({})", join(steps, ", ")));
    }

    let results = parallel.results(ir);
    if !results.is_empty() {
        let quoted = |kind| Some(format!("\"{}\"", reduction_kinds()?.keywords(kind)?));
        let kinds: Vec<String> = parallel.reductions(ir)?.into_iter().map(quoted).collect::<Option<_>>()?;
        printer.text(format!(" reduce ({}) -> ({})", kinds.join(", "), printer.type_list(results)));
    }

    regions::print_body(printer, op, 0)?;
    printer.attr_dict(op, SPELT_ATTRS);
    Some(())
}

/// Takes the map's operands from the start of `operands`, and gives those after them.
fn print_bounds<'a>(
    printer: &mut Printer,
    op: Op,
    bound: &ParallelBound,
    operands: &'a [Value],
) -> Option<&'a [Value]> {
    let ir = printer.ir;
    let map = ir.attr(op, bound.map)?.as_map()?;
    let (inputs, rest) = operands.split_at_checked(map.inputs())?;

    let mut results = map.results.iter().map(|result| printer.affine_expr_of_values(result, map.dims, inputs));
    let mut groups = Vec::new();
    for size in ir.ints_attr(op, bound.groups)? {
        let group = join(results.by_ref().take(size as usize), ", ");
        groups.push(if size == 1 { group } else { format!("{}({group})", bound.extreme.keyword()) });
    }

    printer.text(format_args!(" {} ({})", bound.keyword, groups.join(", ")));
    Some(rest)
}
