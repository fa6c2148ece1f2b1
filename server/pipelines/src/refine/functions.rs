//! Plans the signatures of private functions from their calls. A function gets a copy for each other set of types.

use super::Knowledge;
use analysis::shapes::{ShapeCache, Shapes, Solutions};
use indexmap::IndexMap;
use ir::{Attr, Mapping, Name, Op, Position, Traits, Type, limits};
use ods::Ir;
use ops::func::Func;
use rustc_hash::FxHashMap;
use transforms::Rewriter;

pub struct Signature {
    pub function: Op,
    pub inputs: Vec<Type>,
    pub results: Vec<Type>,
    pub calls: Vec<Op>,
    /// The position and the number of each argument that only passes a named size.
    pub named: Vec<(usize, i64)>,
}

impl Signature {
    pub fn adds_rank(&self, ir: &Ir) -> bool {
        let parameters = ir.body(self.function, 0).map_or(&[][..], |entry| ir.args(entry));
        parameters.iter().zip(&self.inputs).any(|(&parameter, ty)| ir.ty(parameter).is_unranked() && !ty.is_unranked())
    }
}

/// The types of a call's operands and results.
type CallTypes = (Vec<Type>, Vec<Type>);

/// Callers come before their callees. Adds the sizes of the functions' arguments to `known`.
pub fn plan(
    rewriter: &mut Rewriter,
    root: Op,
    entry: Option<Op>,
    known: &mut Solutions,
    cache: &mut ShapeCache,
) -> Vec<Signature> {
    let shapes = Shapes::new(rewriter.folder(), &|_| true, cache);
    let mut signatures = Vec::from_iter(entry.and_then(|entry| of_entry(&Knowledge { shapes: &shapes, known }, entry)));
    let mut calls = calls_by_function(&shapes, root);

    for function in callers_first(&shapes, &calls) {
        let shapes = Shapes::new(rewriter.folder(), &|_| true, cache);
        let groups = grouped(&Knowledge { shapes: &shapes, known }, &calls[&function]);
        if groups.len() > limits::FUNCTION_VERSIONS {
            continue;
        }

        let mut previous = None;
        for ((inputs, results), group) in groups {
            let version = previous.map_or(function, |previous| copy_for(rewriter, function, previous, &group));
            let shapes = Shapes::new(rewriter.folder(), &|_| true, cache);

            if previous.is_some() {
                add_calls(&shapes, version, &mut calls);
            }
            previous = Some(version);

            learn_arguments(&shapes, version, &group, known);
            let named = named_numbers(&Knowledge { shapes: &shapes, known }, version);
            signatures.push(Signature { function: version, inputs, results, calls: group, named });
        }
    }
    signatures
}

fn of_entry(knowledge: &Knowledge, function: Op) -> Option<Signature> {
    let shapes = knowledge.shapes;
    let (_, declared) = dialects::support::function::signature(shapes, function)?;

    let mut results = Vec::new();
    for (index, &ty) in declared.iter().enumerate() {
        let returned = knowledge.refined_types(&shapes.returned(function, index)?);
        let common = returned.first().filter(|first| returned.iter().all(|other| other == *first));
        results.push(common.copied().unwrap_or(ty));
    }

    let inputs = knowledge.refined_types(shapes.parameters(function)?);
    Some(Signature { function, inputs, results, calls: Vec::new(), named: Vec::new() })
}

/// For each function whose signature may change, all its calls.
fn calls_by_function(shapes: &Shapes, root: Op) -> IndexMap<Op, Vec<Op>> {
    // An op that we cannot read may call any function.
    if shapes.walk(root).any(|op| shapes.has(op, Traits::OPAQUE)) {
        return IndexMap::new();
    }

    let may_change = |&op: &Op| {
        let is_in_module = shapes.parent(op).is_some_and(|parent| shapes.has(parent, Traits::SYMBOL_TABLE));
        let only_returns = || analysis::flow::exits(shapes, op).all(|exit| shapes.is(exit, ops::func::Return::NAME));

        shapes.is(op, Func::NAME)
            && is_in_module
            && shapes.body(op, 0).is_some()
            && only_returns()
            && shapes.callers(op).is_some()
    };
    let mut calls = shapes.walk(root).skip(1).filter(may_change).map(|function| (function, Vec::new())).collect();

    add_calls(shapes, root, &mut calls);
    calls
}

fn add_calls(shapes: &Shapes, scope: Op, calls: &mut IndexMap<Op, Vec<Op>>) {
    for op in shapes.walk(scope) {
        if let Some(list) = shapes.callee(op).and_then(|callee| calls.get_mut(&callee)) {
            list.push(op);
        }
    }
}

/// Leaves out the functions that a recursion leads to.
fn callers_first(shapes: &Shapes, calls: &IndexMap<Op, Vec<Op>>) -> Vec<Op> {
    let mut callees: FxHashMap<Op, Vec<Op>> = FxHashMap::default();
    let mut waiting: FxHashMap<Op, usize> = FxHashMap::default();

    for (&function, its_calls) in calls {
        let callers = its_calls.iter().flat_map(|&call| shapes.ancestors(call));
        for caller in callers.filter(|caller| calls.contains_key(caller)) {
            callees.entry(caller).or_default().push(function);
            *waiting.entry(function).or_default() += 1;
        }
    }

    let mut order: Vec<Op> = calls.keys().copied().filter(|function| !waiting.contains_key(function)).collect();
    let mut done = 0;
    while let Some(caller) = order.get(done) {
        for callee in callees.remove(caller).unwrap_or_default() {
            let count = waiting.entry(callee).or_default();
            *count -= 1;
            if *count == 0 {
                order.push(callee);
            }
        }
        done += 1;
    }
    order
}

fn grouped(knowledge: &Knowledge, calls: &[Op]) -> IndexMap<CallTypes, Vec<Op>> {
    let mut groups: IndexMap<CallTypes, Vec<Op>> = IndexMap::new();

    for &call in calls {
        let inputs = knowledge.refined_types(knowledge.shapes.operands(call));
        let results = knowledge.refined_types(knowledge.shapes.results(call));
        groups.entry((inputs, results)).or_default().push(call);
    }
    groups
}

/// Puts a copy of the function after `previous`, and makes the calls go to it.
fn copy_for(rewriter: &mut Rewriter, function: Op, previous: Op, calls: &[Op]) -> Op {
    let original = rewriter.symbol_name(function).map_or("", Name::as_str);
    let is_free = |name: &Name| rewriter.symbols.resolve(rewriter, function, &[*name]).is_none();
    let name =
        (1..).map(|number| Name::new(&format!("{original}_{number}"))).find(is_free).expect("names never run out");

    let copy = rewriter.detached().copy(function, &mut Mapping::default());
    rewriter.detached().set_attr(copy, Func::SYM_NAME, Attr::string(&name));
    rewriter.position = Position::After(previous);
    rewriter.place(copy);

    let mut symbols = std::mem::take(&mut rewriter.symbols);
    symbols.add(rewriter, copy);
    rewriter.symbols = symbols;

    for &call in calls {
        let attribute = rewriter.hooks.shapes.callees.get(rewriter, call)[0];
        rewriter.set_attr(call, attribute, Attr::symbol(&name));
    }
    copy
}

/// Adds the numbers that all the calls pass.
fn learn_arguments(shapes: &Shapes, function: Op, calls: &[Op], known: &mut Solutions) {
    for leaf in shapes.parameter_leaves(function) {
        let knowledge = Knowledge { shapes, known };
        let mut numbers = calls.iter().map(|&call| knowledge.number(&shapes.passed(call, &leaf)?));

        if let Some(first) = numbers.next().flatten()
            && numbers.all(|number| number == Some(first))
        {
            known.insert(leaf, first.into());
        }
    }
}

fn named_numbers(knowledge: &Knowledge, function: Op) -> Vec<(usize, i64)> {
    let named = |(position, &parameter)| {
        knowledge.shapes.by_name(parameter)?;
        Some((position, *knowledge.numbers(parameter)?.first()?))
    };
    knowledge.shapes.parameters(function).unwrap_or_default().iter().enumerate().filter_map(named).collect()
}
