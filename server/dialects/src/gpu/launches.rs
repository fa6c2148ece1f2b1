//! Launches, and the tokens that order asynchronous ops.

use super::kernels::{WORKGROUP_COUNT, parse_attributions, print_attributions};
use crate::Registry;
use crate::support::directives::{Arguments, names};
use crate::support::regions;
use asm::{Operand, Parser, Parts, Printer, Result};
use ir::{Code, Op, Type, Value};
use ods::Defined;
use ops::TypedOp;
use ops::gpu::{Launch, LaunchFunc};

/// x, y and z.
const AXES: usize = 3;

/// One level of the hierarchy of threads.
struct Level {
    keyword: &'static str,
    size_operands: [&'static str; AXES],
    /// Where the body's arguments have the level's ids, and where its sizes.
    first_id: usize,
    first_size: usize,
}

/// The first is optional.
const LEVELS: [Level; 3] = [
    Level {
        keyword: "clusters",
        size_operands: [Launch::CLUSTER_SIZE_X, Launch::CLUSTER_SIZE_Y, Launch::CLUSTER_SIZE_Z],
        first_id: 12,
        first_size: 15,
    },
    Level {
        keyword: "blocks",
        size_operands: [Launch::GRID_SIZE_X, Launch::GRID_SIZE_Y, Launch::GRID_SIZE_Z],
        first_id: 0,
        first_size: 6,
    },
    Level {
        keyword: "threads",
        size_operands: [Launch::BLOCK_SIZE_X, Launch::BLOCK_SIZE_Y, Launch::BLOCK_SIZE_Z],
        first_id: 3,
        first_size: 9,
    },
];

/// Each is written as its name and its symbol in parentheses.
const SYMBOLS: [&str; 2] = [Launch::MODULE, Launch::FUNCTION];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.format(
        Launch::NAME,
        "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) custom<Launch>($module, $function)",
    );
    syntax.directive("gpu.Launch", parse_launch, print_launch);
    syntax.directive("AsyncDependencies", parse_dependencies, print_dependencies);
    syntax.directive("gpu.LaunchDimType", parse_size_type, print_size_type);
    syntax.directive("gpu.LaunchFuncOperands", parse_arguments, print_arguments);
}

fn levels(has_clusters: bool) -> &'static [Level] {
    if has_clusters { &LEVELS } else { &LEVELS[1..] }
}

/// `async [%a, %b]`, of which both parts are optional.
fn parse_dependencies(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [token, dependencies] = names(arguments);

    if parser.eat("async") {
        parts.set_type(token, Type::dialect("gpu.async.token"))?;
    }
    if parser.at("[") {
        parts.add_operands(dependencies, &parser.operands_in("[]")?)?;
    }
    Ok(())
}

fn print_dependencies(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [token, dependencies] = names(arguments).map(|name| printer.ir.group(op, name));

    let mut words = Vec::new();
    if !token.is_empty() {
        words.push("async".to_owned());
    }
    if !dependencies.is_empty() {
        words.push(format!("[{}]", printer.value_list(dependencies)));
    }

    printer.text(words.join(" "));
    Some(())
}

fn parse_launch(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    // The names of ids and sizes, each triple with its place among the body's arguments.
    let mut declared = Vec::new();
    for level in levels(parser.at("clusters")) {
        let [ids, sizes] = parse_level(parser, parts, level)?;
        declared.extend([(level.first_id, ids), (level.first_size, sizes)]);
    }
    declared.sort_by_key(|&(position, _)| position);

    if parser.eat("dynamic_shared_memory_size") {
        parts.add_operands(Launch::DYNAMIC_SHARED_MEMORY_SIZE, &[parser.operand()?])?;
    }
    while let Some(name) = parser.eat_any(&SYMBOLS) {
        let symbol = parser.within("()", Parser::attr)?;
        parser.set_attr(name, symbol);
    }

    let mut arguments = declared.iter().flat_map(|(_, names)| regions::arguments(names, Type::index())).collect();
    parse_attributions(parser, &mut arguments)?;
    parts.add_region("body", parser.region(&arguments)?)?;
    parser.attr_dict()
}

/// `blocks(%x, %y, %z) in (%sx = %a, %sy = %b, %sz = %c)`. Gives the names of the ids and of the sizes.
fn parse_level(parser: &mut Parser, parts: &mut Parts, level: &Level) -> Result<[[Operand; AXES]; 2]> {
    parser.expect(level.keyword)?;
    let start = parser.offset();
    let ids = parser.list("()", Parser::argument_name)?;
    let ids = one_per_axis(parser, start, ids)?;

    parser.expect("in")?;
    let start = parser.offset();
    let (sizes, operands) = parser.assignments()?;
    let sizes = one_per_axis(parser, start, sizes)?;

    for (group, operand) in level.size_operands.into_iter().zip(operands) {
        parts.add_operands(group, &[operand])?;
    }
    Ok([ids, sizes])
}

fn one_per_axis(parser: &Parser, start: u32, values: Vec<Operand>) -> Result<[Operand; AXES]> {
    values.try_into().map_err(|_| parser.error_from(start, Code::Arity, "expected a value for each of x, y and z"))
}

fn print_launch(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let launch = Launch::cast(ir, op)?;
    let arguments = ir.args(ir.body(op, 0)?);

    let levels = levels(launch.cluster_size_x(ir).is_some());
    for (index, level) in levels.iter().enumerate() {
        printer.text(if index == 0 { "" } else { " " });
        print_level(printer, op, level, arguments)?;
    }

    if let Some(size) = launch.dynamic_shared_memory_size(ir) {
        printer.text(format!(" dynamic_shared_memory_size {}", printer.value_name(size)));
    }
    for name in SYMBOLS {
        if let Some(symbol) = ir.attr(op, name) {
            printer.text(format_args!(" {name}({symbol})"));
        }
    }

    let ids_and_sizes = 2 * AXES * levels.len();
    print_attributions(printer, op, arguments.get(ids_and_sizes..)?)?;
    regions::print_body(printer, op, 0)?;
    printer.attr_dict(op, &[Launch::MODULE, Launch::FUNCTION, WORKGROUP_COUNT]);
    Some(())
}

fn print_level(printer: &mut Printer, op: Op, level: &Level, arguments: &[Value]) -> Option<()> {
    let ids = arguments.get(level.first_id..level.first_id + AXES)?;
    let sizes = arguments.get(level.first_size..level.first_size + AXES)?;
    let operands: Vec<Value> = level.size_operands.iter().filter_map(|group| printer.ir.named(op, group)).collect();

    printer.text(format!("{}({}) in ", level.keyword, printer.value_list(ids)));
    printer.assignments(sizes, &operands);
    Some(())
}

/// `: type`, or nothing for `index`. The definition gives the other sizes the type of the first.
fn parse_size_type(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let ty = if parser.at(":") { parser.colon_type()? } else { Type::index() };

    let groups =
        [LaunchFunc::GRID_SIZE_X, LaunchFunc::CLUSTER_SIZE_X, LaunchFunc::CLUSTER_SIZE_Y, LaunchFunc::CLUSTER_SIZE_Z];
    groups.into_iter().try_for_each(|group| parts.set_type(group, ty))
}

fn print_size_type(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ty = LaunchFunc::cast(printer.ir, op)?.grid_size_x_type(printer.ir);

    if !ty.is_index() {
        printer.text(format_args!(": {ty}"));
    }
    Some(())
}

/// `args(%a : A, %b : B)`, or nothing.
fn parse_arguments(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    if parser.eat("args") {
        parser.list("()", |parser| {
            parts.add_operands(LaunchFunc::KERNEL_OPERANDS, &[parser.operand()?])?;
            parts.add_types(LaunchFunc::KERNEL_OPERANDS, &[parser.colon_type()?])
        })?;
    }
    Ok(())
}

fn print_arguments(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let arguments = LaunchFunc::cast(printer.ir, op)?.kernel_operands(printer.ir);

    if !arguments.is_empty() {
        printer.text("args(");
        printer.separated(arguments, |printer, &argument| printer.typed_values(&[argument]));
        printer.text(")");
    }
    Some(())
}
