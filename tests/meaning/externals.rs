//! Stands in for the functions that examples only declare. A call is printed, so that it must stay and keep its place.

use crate::inputs::Inputs;
use analysis::Hooks;
use analysis::execution::{Datum, Machine, Run, Supported};
use ir::{Attr, Op};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

/// The first executor of an op wins.
pub static HOOKS: LazyLock<Hooks> = LazyLock::new(|| {
    let mut registry = dialects::Registry::default();

    let executors = &mut registry.hooks.semantics.executors;
    executors.add("func.call", |machine, op| call(machine, op, machine.ir.attr(op, "callee").supported()?, 0));
    executors.add("func.call_indirect", |machine, op| {
        call(machine, op, machine.datum(machine.ir.operand(op, 0)).constant()?, 1)
    });

    dialects::register(&mut registry);
    registry.hooks.folders.kept = pipelines::registry().hooks.folders.kept;
    registry.hooks
});

fn call(machine: &mut Machine, op: Op, callee: &Attr, first_argument: usize) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let arguments = machine.data(&ir.operands(op)[first_argument..]);
    if ir.body(machine.symbol(op, callee)?, 0).is_some() {
        return machine.call(op, callee, arguments);
    }

    let texts: Vec<String> = arguments.iter().map(Datum::spelt).collect::<Run<_>>()?;
    machine.output += &format!("{callee}({})\n", texts.join(", "));

    // The results follow from the seed, which is printed first, and from how much has happened since.
    let mut hasher = DefaultHasher::new();
    (machine.output.lines().next(), machine.output.len()).hash(&mut hasher);
    let mut inputs = Inputs::new(hasher.finish(), false);
    ir.result_types(op).into_iter().map(|ty| inputs.datum(machine, ty)).collect()
}
