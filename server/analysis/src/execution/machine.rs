//! Runs ops in order, follows branches and calls, and counts its steps.

use super::memory::Memory;
use super::{Buffer, Datum, Reason, Run, Stop, Supported, Terminator};
use crate::coverage;
use crate::fold::Folder;
use ir::{Attr, Dense, Int, Name, Op, Region, Traits, Type, Value, compatible_dims, join, limits};
use ods::Ir;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// So many steps lie between two questions whether the answer is still wanted.
const STEPS_PER_POLL: u64 = 128;

#[derive(Clone, Copy)]
pub struct Limits {
    /// An op counts as one, and so does each element that it computes.
    pub steps: u64,
    /// Of one tensor, and of all live buffers together.
    pub elements: usize,
    /// Calls and regions inside one another.
    pub depth: usize,
}

impl Limits {
    pub const RUN: Limits =
        Limits { steps: limits::RUN_STEPS, elements: limits::RUN_ELEMENTS, depth: limits::RUN_DEPTH };
    pub const SHOWN: Limits =
        Limits { steps: limits::SHOWN_STEPS, elements: limits::SHOWN_ELEMENTS, depth: limits::SHOWN_DEPTH };

    pub(super) fn of_steps(self) -> Reason {
        Reason::Limit(format!("{} steps", self.steps))
    }

    pub(super) fn of_elements(self) -> Reason {
        Reason::Limit(format!("{} elements in memory", self.elements))
    }
}

/// What lies around an op that is evaluated on its own, and learns what the result depends on.
pub trait Surroundings {
    /// What a value that the op uses holds in every execution.
    fn datum(&self, value: Value) -> Option<Datum>;
    fn note_symbol(&self, name: Name);
}

/// Is told each time that a value is defined.
pub type Observer<'a> = &'a mut dyn FnMut(Value, &Datum);

pub struct Machine<'a> {
    pub ir: &'a Ir,
    pub limits: Limits,
    pub is_wanted: &'a dyn Fn() -> bool,
    pub observer: Option<Observer<'a>>,
    /// With them, the machine gives only what holds in every execution, and goes on past what it cannot know.
    pub surroundings: Option<&'a dyn Surroundings>,
    /// What the program has printed.
    pub output: String,
    /// The indices of the loops of the innermost running op that has no values for them.
    pub loop_indices: Vec<i64>,
    pub(super) folder: Folder<'a>,
    pub(super) memory: Memory,
    is_valid: &'a dyn Fn(Op) -> bool,
    /// The values of the running function.
    frame: FxHashMap<Value, Datum>,
    steps: u64,
    depth: usize,
}

impl<'a> Machine<'a> {
    /// `is_valid` tells which ops have no error.
    pub fn new(folder: Folder<'a>, is_valid: &'a dyn Fn(Op) -> bool, limits: Limits) -> Machine<'a> {
        Machine {
            ir: folder.ir,
            limits,
            is_wanted: &|| true,
            observer: None,
            surroundings: None,
            output: String::new(),
            loop_indices: Vec::new(),
            folder,
            memory: Memory::default(),
            is_valid,
            frame: FxHashMap::default(),
            steps: 0,
            depth: 0,
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn spend(&mut self, steps: u64) -> Run<()> {
        let earlier_polls = self.steps / STEPS_PER_POLL;
        self.steps = self.steps.saturating_add(steps);

        if self.steps > self.limits.steps {
            return Err(self.limits.of_steps().into());
        }
        if self.steps / STEPS_PER_POLL > earlier_polls && !(self.is_wanted)() {
            return Err(Reason::Interrupted.into());
        }
        Ok(())
    }

    /// Spends a step on each element of a value that is about to be computed.
    pub fn spend_on(&mut self, sizes: &[i64]) -> Run<()> {
        self.spend(self.element_count(sizes)? as u64)
    }

    /// Whether one of several allowed results will do.
    pub fn may_choose(&self) -> bool {
        self.surroundings.is_none()
    }

    /// To be called before picking one of several allowed results. `phrase` says what the op leaves open.
    pub fn choose(&self, phrase: &'static str) -> Run<()> {
        if self.may_choose() { Ok(()) } else { Err(Reason::Open(phrase).into()) }
    }

    pub fn datum(&self, value: Value) -> Datum {
        let outside = || self.surroundings?.datum(value);
        let unknown = || Datum::Unknown(Rc::new(Reason::Input(value).into()));
        self.frame.get(&value).cloned().or_else(outside).unwrap_or_else(unknown)
    }

    pub fn data(&self, values: &[Value]) -> Vec<Datum> {
        values.iter().map(|&value| self.datum(value)).collect()
    }

    /// An integer, or a tensor of one.
    pub fn int(&self, value: Value) -> Run<Int> {
        let scalar = self.datum(value).constant()?.as_uniform().supported()?;
        scalar.as_int().cloned().supported()
    }

    pub fn index(&self, value: Value) -> Run<i64> {
        self.int(value)?.to_i64().supported()
    }

    pub fn indices(&self, values: &[Value]) -> Run<Vec<i64>> {
        values.iter().map(|&value| self.index(value)).collect()
    }

    pub fn flag(&self, value: Value) -> Run<bool> {
        Ok(!self.int(value)?.is_zero())
    }

    pub fn dense(&self, value: Value) -> Run<Dense> {
        self.datum(value).constant()?.as_dense().cloned().supported()
    }

    pub fn buffer(&self, value: Value) -> Run<Rc<Buffer>> {
        self.datum(value).buffer()
    }

    fn define(&mut self, values: &[Value], data: Vec<Datum>) -> Run<()> {
        (values.len() == data.len()).then_some(()).supported()?;

        for (&value, datum) in values.iter().zip(data) {
            if let Some(observer) = &mut self.observer {
                observer(value, &datum);
            }
            self.frame.insert(value, datum);
        }
        Ok(())
    }

    /// The op that a symbol reference in `from` means.
    pub fn symbol(&self, from: Op, reference: &Attr) -> Run<Op> {
        let path = reference.as_symbol().supported()?;
        if let Some(surroundings) = self.surroundings {
            path.iter().for_each(|&name| surroundings.note_symbol(name));
        }

        let symbol = self.folder.symbols.resolve(self.ir, from, path);
        let symbol = symbol.ok_or_else(|| Stop::unsupported(format!("needs `{reference}`, which is not defined")))?;
        self.check_is_valid(symbol)?;
        Ok(symbol)
    }

    pub fn check_is_valid(&self, op: Op) -> Run<()> {
        if self.ir.has(op, Traits::OPAQUE | Traits::UNKNOWN) && !self.ir.kind(op).is_kept() {
            return Err(Stop::from(Reason::UnknownOp).at(op));
        }
        if (self.is_valid)(op) { Ok(()) } else { Err(Stop::from(Reason::Invalid).at(op)) }
    }

    /// Runs the function that `call` names.
    pub fn call(&mut self, call: Op, callee: &Attr, arguments: Vec<Datum>) -> Run<Vec<Datum>> {
        let function = self.symbol(call, callee)?;
        if self.ir.body(function, 0).is_none() {
            return Err(Stop::unsupported(format!("calls `{callee}`, which has no body")));
        }

        self.run_function(function, arguments).map_err(|stop| stop.with_note(call, "called from here"))
    }

    pub fn run_function(&mut self, function: Op, arguments: Vec<Datum>) -> Run<Vec<Datum>> {
        let body = *self.ir.regions(function).first().supported()?;

        let caller = std::mem::take(&mut self.frame);
        let results = self.with_stack(function, |machine| machine.run_region(body, arguments));
        self.frame = caller;
        results
    }

    /// Gives the operands of the terminator that leaves the region.
    pub fn run_region(&mut self, region: Region, arguments: Vec<Datum>) -> Run<Vec<Datum>> {
        if self.depth >= self.limits.depth {
            return Err(Reason::Limit(format!("{} nested calls and regions", self.limits.depth)).into());
        }

        self.depth += 1;
        let yielded = self.run_blocks(region, arguments);
        self.depth -= 1;
        yielded
    }

    /// One trip of a loop. It gives up once nothing is known of what the loop carries, since more trips seldom help.
    pub fn run_trip(&mut self, body: Region, arguments: Vec<Datum>) -> Run<Vec<Datum>> {
        let carried = self.run_region(body, arguments)?;

        if let Some(first) = carried.first()
            && carried.iter().all(|datum| matches!(datum, Datum::Unknown(_)))
        {
            first.known()?;
        }
        Ok(carried)
    }

    fn run_blocks(&mut self, region: Region, mut arguments: Vec<Datum>) -> Run<Vec<Datum>> {
        let ir = self.ir;
        let Some(mut block) = ir.entry(region) else { return Ok(Vec::new()) };

        loop {
            self.define(ir.args(block), arguments)?;

            let last = ir.last_op(block).supported()?;
            for op in ir.ops(block).take_while(|&op| op != last) {
                let results = self.step(op)?;
                self.define(ir.results(op), results).map_err(|stop| stop.at(op))?;
            }

            let (successor, passed) = self.terminate(last).map_err(|stop| stop.at(last))?;
            let Some(successor) = successor else { return Ok(passed) };
            block = ir.successors(last)[successor];
            arguments = passed;
        }
    }

    /// The index of the successor, unless the op leaves its region, and what it passes on.
    fn terminate(&mut self, op: Op) -> Run<(Option<usize>, Vec<Datum>)> {
        let (ir, hooks) = (self.ir, self.folder.hooks);
        self.spend(1)?;
        self.check_is_valid(op)?;

        match hooks.semantics.terminators.get(ir, op).first().ok_or(Reason::UnknownOp)? {
            Terminator::Yield => Ok((None, self.data(ir.operands(op)))),
            Terminator::Branch(choose) => {
                let successor = choose(self, op)?;
                let operands_for = hooks.verifiers.successor_operands.get(ir, op).first().supported()?;
                let passed = &ir.operands(op)[operands_for(ir, op, successor).supported()?];
                Ok((Some(successor), self.data(passed)))
            }
        }
    }

    /// Runs an op of a block. Where a value is to be shown, an op that fails only makes its results unknown, unless it
    /// may have had to write to one of our buffers.
    fn step(&mut self, op: Op) -> Run<Vec<Datum>> {
        if self.may_choose() || self.may_reach_buffers(op) {
            return self.execute(op);
        }

        let result_count = self.ir.results(op).len();
        if result_count == 0 {
            return self.spend(1).map(|()| Vec::new());
        }

        match self.execute(op) {
            Err(stop) if !matches!(stop.reason, Reason::Limit(_) | Reason::Interrupted) => {
                Ok(vec![Datum::Unknown(Rc::new(stop)); result_count])
            }
            outcome => outcome,
        }
    }

    fn may_reach_buffers(&self, op: Op) -> bool {
        if self.memory.elements == 0 {
            return false;
        }

        let is_buffer = |operand: &Value| matches!(self.frame.get(operand), Some(Datum::Buffer(_)));
        let hides_uses = !self.ir.regions(op).is_empty() || self.ir.has(op, Traits::OPAQUE);
        hides_uses || self.ir.operands(op).iter().any(is_buffer)
    }

    /// Gives the results of an op that is no terminator.
    pub fn execute(&mut self, op: Op) -> Run<Vec<Datum>> {
        self.dispatch(op).map_err(|stop| stop.at(op))
    }

    fn dispatch(&mut self, op: Op) -> Run<Vec<Datum>> {
        self.spend(1)?;
        self.check_is_valid(op)?;

        let results = match self.folder.hooks.semantics.executors.get(self.ir, op).first() {
            Some(executor) => {
                coverage::record(executor.site);
                (executor.run)(self, op)?
            }
            None => self.compute(op, &self.data(self.ir.operands(op)))?,
        };

        for (datum, &result) in results.iter().zip(self.ir.results(op)) {
            check_shape(datum, self.ir.ty(result))?;
        }
        Ok(results)
    }
}

fn check_shape(datum: &Datum, stated: Type) -> Run<()> {
    let Some(stated_dims) = stated.dims() else { return Ok(()) };

    match datum {
        Datum::Poison | Datum::Unknown(_) => Ok(()),
        _ if compatible_dims(datum.dims()?, stated_dims) => Ok(()),
        _ => Err(Stop::undefined(format!("gives the shape [{}] for a `{stated}`", join(datum.dims()?, ", ")))),
    }
}
