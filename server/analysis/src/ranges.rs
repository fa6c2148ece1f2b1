//! The range of each integer, through arithmetic, casts, loops and branches. That of a vector or a tensor holds for
//! each of its elements.
//!
//! Nothing is kept across edits. A question follows the values and blocks that its answer rests on, within a budget.

mod arithmetic;
mod comparison;
mod guards;
mod query;
mod range;

pub use arithmetic::{Arithmetic, Rounding};
pub use comparison::{Comparison, Predicate, Side};
pub use query::Query;
pub use range::{Interval, READINGS, Range, Reading};

use crate::dataflow::{Analysis, Facts, Solver};
use crate::{HookTable, Hooks, OpTable, coverage, flow, loops};
use ir::{Block, Dominance, Op, Type, Use, Value};
use ods::{Ir, OpNames};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::sync::Arc;

/// For a valid op and one of its integer results. `None` if nothing is known.
pub type Rule = dyn Fn(&Query, Op, Value) -> Option<Range> + Sync;

/// How an op computes a flag.
pub enum Condition {
    Compares(Comparison),
    Negates(Value),
    /// Of its operands.
    All,
    Any,
}

type Guards = fn(&Ir, Op, usize) -> Option<Vec<Comparison>>;

#[derive(Default)]
pub struct Rules {
    pub values: HookTable<Rule>,
    /// What holds when control takes the op's successor, or enters its region, at an index. For the terminator of a
    /// region, 0 is the way to another region and 1 the way out.
    pub guards: OpTable<Guards>,
    pub conditions: OpTable<fn(&Ir, Op) -> Option<Condition>>,
}

impl HookTable<Rule> {
    #[track_caller]
    pub fn add(&mut self, names: impl OpNames, rule: impl Fn(&Query, Op, Value) -> Option<Range> + Sync + 'static) {
        self.add_boxed(&names, Box::new(rule));
    }
}

/// The width of the integers in a value of a type that has a range.
pub fn width_of(ty: Type) -> Option<u32> {
    let element = ty.element();
    let holds_integers = !ty.is_memref() && (element.is_signless_int() || element.is_index());

    element.width().filter(|width| holds_integers && (1..=range::MAX_WIDTH).contains(width))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Value(Value),
    /// It has a fact, which says no more, if control may get there.
    Block(Block),
    /// A value where an op uses it.
    Operand(Op, Value),
}

/// What holds in each block.
type Guarded = FxHashMap<Block, Arc<[Comparison]>>;

/// What earlier questions have found. It must be dropped when the IR changes.
#[derive(Clone, Default)]
pub struct RangeCache {
    solver: Solver<Node, Range>,
    guards: Guarded,
}

struct RangeAnalysis<'a> {
    ir: &'a Ir,
    hooks: &'a Hooks,
    dominance: &'a Dominance,
    is_valid: &'a dyn Fn(Op) -> bool,
    guards: RefCell<&'a mut Guarded>,
}

impl Analysis for RangeAnalysis<'_> {
    type Node = Node;
    type Fact = Range;

    fn transfer(&self, node: &Node, facts: Facts<Self>) -> Option<Range> {
        let query = Query { analysis: self, facts, is_unreached: Cell::new(false) };
        let unknown = self.unknown(node);

        match *node {
            Node::Block(block) => query.is_reached(block).then_some(unknown),
            Node::Operand(op, value) => query.used_by(op, value, &[]),
            Node::Value(value) => match self.derive(&query, value) {
                Some(range) if range.width() == unknown.width() => Some(range),
                None if query.is_unreached.get() => None,
                _ => Some(unknown),
            },
        }
    }

    fn unknown(&self, node: &Node) -> Range {
        match *node {
            Node::Value(value) | Node::Operand(_, value) => Range::full(width_of(self.ir.ty(value)).unwrap_or(1)),
            Node::Block(_) => Range::full(1),
        }
    }

    fn join(&self, old: &Range, new: &Range) -> Range {
        old.join(*new)
    }

    /// Every cycle passes through a block's argument. What is computed from one keeps the bounds of its conditions.
    fn widen(&self, node: &Node, old: &Range, grown: Range) -> Range {
        match *node {
            Node::Value(value) if self.ir.defining_op(value).is_none() => grown.widened(*old),
            _ => grown,
        }
    }
}

impl RangeAnalysis<'_> {
    fn derive(&self, query: &Query, value: Value) -> Option<Range> {
        let ir = self.ir;
        let owner = ir.owner(value).filter(|&owner| (self.is_valid)(owner))?;

        if let Some(range) = query.of_literal(value) {
            return Some(range);
        }
        if let Some(counter) = loops::counter_of(ir, self.hooks, value) {
            return query.counted(owner, &counter);
        }
        if let Some(rule) = ir.defining_op(value).and_then(|op| self.hooks.ranges.values.get(ir, op).first()) {
            return (rule.run)(query, owner, value).inspect(|_| coverage::record(rule.site));
        }

        if ir.defining_op(value).is_none() && !self.has_known_edges(ir.value_block(value)?) {
            return None;
        }
        let handovers = flow::handovers(ir, self.hooks, value)?;
        query.any_of(handovers.into_iter().map(|handover| query.handed_on(handover, value)))
    }
}

pub struct Ranges<'a> {
    analysis: RangeAnalysis<'a>,
    solver: &'a mut Solver<Node, Range>,
    budget: usize,
}

impl<'a> Ranges<'a> {
    /// `is_valid` tells which ops have no error. Each question looks at no more than `budget` new values and blocks.
    pub fn new(
        ir: &'a Ir,
        hooks: &'a Hooks,
        dominance: &'a Dominance,
        is_valid: &'a dyn Fn(Op) -> bool,
        cache: &'a mut RangeCache,
        budget: usize,
    ) -> Ranges<'a> {
        let analysis = RangeAnalysis { ir, hooks, dominance, is_valid, guards: RefCell::new(&mut cache.guards) };
        Ranges { analysis, solver: &mut cache.solver, budget }
    }

    /// `None` if it is no integer, or is never computed.
    pub fn of(&mut self, value: Value) -> Option<Range> {
        width_of(self.analysis.ir.ty(value))?;
        self.solver.solve(&self.analysis, &Node::Value(value), self.budget)
    }

    /// As `of`, with what the conditions on the way to the use say.
    pub fn at(&mut self, used: Use) -> Option<Range> {
        let value = self.analysis.ir.operand(used.op, used.index as usize);

        width_of(self.analysis.ir.ty(value))?;
        self.solver.solve(&self.analysis, &Node::Operand(used.op, value), self.budget)
    }
}
