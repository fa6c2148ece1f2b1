//! Launches, and the tokens that order asynchronous ops.

use super::kernels::{WORKGROUP_COUNT, parse_attributions, print_attributions};
use crate::prelude::*;
use crate::support::directives::{Arguments, names};
use crate::support::regions;
use asm::{Operand, Parts};

/// Each level's keyword, the prefix of its size operands, and where the body's arguments have its ids and its sizes.
const LEVELS: [(&str, &str, usize, usize); 3] =
    [("clusters", "clusterSize", 12, 15), ("blocks", "gridSize", 0, 6), ("threads", "blockSize", 3, 9)];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.format(
        "gpu.launch",
        "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) custom<Launch>($module, $function)",
    );
    syntax.directive("gpu.Launch", parse_launch, print_launch);
    syntax.directive("AsyncDependencies", parse_dependencies, print_dependencies);
    syntax.directive("gpu.LaunchDimType", parse_size_type, print_size_type);
    syntax.directive("gpu.LaunchFuncOperands", parse_arguments, print_arguments);
    registry.hooks.verifiers.ops.add("gpu.launch_func", launched_kernel);
}

/// `async [%a, %b]`, of which both parts are optional.
fn parse_dependencies(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [token, dependencies] = names(arguments);
    if p.eat("async") {
        parts.set_type(token, Type::dialect("gpu.async.token"))?;
    }
    if p.at("[") { parts.add_operands(dependencies, &p.operands_in("[]")?) } else { Ok(()) }
}

fn print_dependencies(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [token, dependencies] = names(arguments).map(|name| p.ir.group(op, name));
    let list = (!dependencies.is_empty()).then(|| format!("[{}]", p.value_list(dependencies)));
    p.text(join(token.iter().map(|_| "async".to_owned()).chain(list), " "));
    Some(())
}

fn three(p: &Parser, start: u32, values: Vec<Operand>) -> Result<[Operand; 3]> {
    values.try_into().map_err(|_| p.error_from(start, Code::Arity, "expected a value for each of x, y and z"))
}

fn parse_launch(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let mut declared = Vec::new();
    for (keyword, prefix, ids_at, sizes_at) in LEVELS.into_iter().skip(usize::from(!p.at("clusters"))) {
        p.expect(keyword)?;
        let (start, ids) = (p.offset(), p.list("()", Parser::argument_name)?);
        declared.push((ids_at, three(p, start, ids)?));
        p.expect("in")?;
        let (start, (sizes, operands)) = (p.offset(), p.assignments()?);
        declared.push((sizes_at, three(p, start, sizes)?));
        ["X", "Y", "Z"]
            .iter()
            .zip(operands)
            .try_for_each(|(axis, size)| parts.add_operands(&format!("{prefix}{axis}"), &[size]))?;
    }
    if p.eat("dynamic_shared_memory_size") {
        parts.add_operands("dynamicSharedMemorySize", &[p.operand()?])?;
    }
    while let Some(keyword) = p.eat_any(&["module", "function"]) {
        p.within("()", Parser::attr).map(|symbol| p.set_attr(keyword, symbol))?;
    }
    declared.sort_by_key(|&(position, _)| position);
    let mut arguments = declared.iter().flat_map(|(_, names)| regions::arguments(names, Type::index())).collect();
    parse_attributions(p, &mut arguments)?;
    parts.add_region("body", p.region(&arguments)?)?;
    p.attr_dict()
}

fn print_launch(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let (ir, arguments) = (p.ir, p.ir.args(p.ir.body(op, 0)?));
    let skipped = usize::from(ir.named(op, "clusterSizeX").is_none());
    for (index, (keyword, prefix, ids_at, sizes_at)) in LEVELS.into_iter().skip(skipped).enumerate() {
        let sizes: Vec<Value> =
            ["X", "Y", "Z"].iter().filter_map(|axis| ir.named(op, &format!("{prefix}{axis}"))).collect();
        p.text(if index == 0 { "" } else { " " });
        p.text(format!("{keyword}({}) in ", p.value_list(arguments.get(ids_at..ids_at + 3)?)));
        p.assignments(arguments.get(sizes_at..sizes_at + 3)?, &sizes);
    }
    if let Some(size) = ir.named(op, "dynamicSharedMemorySize") {
        p.text(format!(" dynamic_shared_memory_size {}", p.value_name(size)));
    }
    for name in ["module", "function"] {
        ir.attr(op, name).into_iter().for_each(|symbol| p.text(format_args!(" {name}({symbol})")));
    }
    print_attributions(p, op, arguments.get(6 * (LEVELS.len() - skipped)..)?)?;
    regions::print_body(p, op, 0)?;
    p.attr_dict(op, &["module", "function", WORKGROUP_COUNT]);
    Some(())
}

fn parse_size_type(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let ty = if p.at(":") { p.colon_type()? } else { Type::index() };
    ["gridSizeX", "clusterSizeX", "clusterSizeY", "clusterSizeZ"]
        .into_iter()
        .try_for_each(|name| parts.set_type(name, ty))
}

fn print_size_type(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    p.ir.named_type(op, "gridSizeX")
        .filter(|ty| !ty.is_index())
        .into_iter()
        .for_each(|ty| p.text(format_args!(": {ty}")));
    Some(())
}

fn parse_arguments(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let argument = |p: &mut Parser| {
        parts.add_operands("kernelOperands", &[p.operand()?])?;
        parts.add_types("kernelOperands", &[p.colon_type()?])
    };
    if p.eat("args") { p.list("()", argument).map(drop) } else { Ok(()) }
}

fn print_arguments(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let arguments = p.ir.group(op, "kernelOperands");
    if !arguments.is_empty() {
        p.text("args(");
        p.separated(arguments, |p, &argument| p.typed_values(&[argument]));
        p.text(")");
    }
    Some(())
}

fn launched_kernel(v: &Verifier, op: Op) -> Check {
    let kernel = v
        .attr(op, "kernel")
        .and_then(|path| v.symbol(op, path.as_symbol()?))
        .filter(|&kernel| v.is(kernel, "gpu.func"));
    let Some((kernel, (inputs, _))) =
        kernel.and_then(|kernel| Some((kernel, crate::support::function::signature(v, kernel)?)))
    else {
        return Ok(());
    };
    v.passes(op, v.operand_range(op, "kernelOperands"), inputs, "the kernel takes")
        .map_err(|finding| finding.note(kernel, Anchor::Attr("sym_name"), "the signature"))
}
