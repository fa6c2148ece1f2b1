//! Adds up the operations and parameters of a function and of those that it calls.

use super::memory::Memory;
use crate::weights::elements_attrs;
use analysis::shapes::{Atom, Shapes, Size};
use db::Chunk;
use dialects::support::cost::{self, Cost};
use ir::{Dense, Op, Region, Traits, Type, Value, ValueDef, counted, limits};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Symbolic sizes are ranked as if each dynamic dim were this large.
const NOMINAL_DIM: i64 = 256;

/// Something that the figures leave out, with the name of the ops that it is about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Operations(&'static str),
    OperationsOfUnknownDims(&'static str),
    Repetitions(&'static str),
    BranchLoops,
    Callee,
    Bytes,
    Peak,
}

impl Gap {
    pub fn phrase(self, count: usize) -> String {
        let ops = |name: &str| format!("{count} × {name}");

        match self {
            Gap::Operations(name) => format!("the operations of {}, for which there is no rule", ops(name)),
            Gap::OperationsOfUnknownDims(name) => format!("the operations of {}, whose dims are not known", ops(name)),
            Gap::Repetitions(name) => format!("the repetitions of {}, whose body is counted once", ops(name)),
            Gap::BranchLoops => format!("the repetitions in {} of several blocks", counted(count, "region")),
            Gap::Callee => format!("{} of a function that is recursive or has no body here", counted(count, "call")),
            Gap::Bytes => format!("the bytes from {}, whose dims or types are not known", counted(count, "op")),
            Gap::Peak => format!("the peak of {}, which is too large a sum", counted(count, "function")),
        }
    }
}

#[derive(Clone)]
pub struct Tensor {
    pub value: Value,
    pub bytes: Size,
}

/// Its sizes are in terms of the function's arguments alone.
#[derive(Default)]
pub struct Tally {
    pub operations: Size,
    /// The bytes of each constant and global.
    pub parameters: FxHashMap<Op, i64>,
    pub memory: Memory,
    pub gaps: BTreeMap<Gap, FxHashSet<Op>>,
}

impl Tally {
    pub fn leave_out(&mut self, gap: Gap, op: Op) {
        self.gaps.entry(gap).or_default().insert(op);
    }
}

/// Orders sizes, whether they are numbers or not.
pub fn rank(size: &Size) -> i64 {
    let nominal = || size.substitute(&mut |_| Some(NOMINAL_DIM.into()))?.as_constant();
    size.as_constant().or_else(nominal).unwrap_or(i64::MAX)
}

/// The bytes of one element. That of a `memref<4xvector<8xf32>>` is a whole vector.
fn element_bytes(ty: Type) -> Option<i64> {
    let element = cost::element_type(ty);
    let lanes = if element.is_vector() { element.element_count()? } else { 1 };

    lanes.checked_mul(Dense::element_bytes(element.element())? as i64)
}

pub struct Counter<'a, 'ir> {
    chunk: &'a Chunk,
    pub shapes: &'a Shapes<'ir>,
    /// `None` while the function is being counted.
    tallies: FxHashMap<Op, Option<Rc<Tally>>>,
    call_depth: u32,
}

impl<'a, 'ir> Counter<'a, 'ir> {
    pub fn new(chunk: &'a Chunk, shapes: &'a Shapes<'ir>) -> Counter<'a, 'ir> {
        Counter { chunk, shapes, tallies: FxHashMap::default(), call_depth: 0 }
    }

    /// `None` for a declaration, and for a function that is calling itself.
    pub fn tally(&mut self, function: Op) -> Option<Rc<Tally>> {
        if let Some(known) = self.tallies.get(&function) {
            return known.clone();
        }
        self.shapes.body(function, 0).filter(|_| self.call_depth < limits::NESTING)?;

        self.tallies.insert(function, None);
        self.call_depth += 1;
        let mut tally = Tally::default();
        tally.operations = self.operations_in_regions(function, &mut tally);
        tally.memory = Memory::of(self, function, &mut tally);
        self.call_depth -= 1;

        self.tallies.entry(function).insert_entry(Some(Rc::new(tally))).get().clone()
    }

    /// The function that the op calls, if that has been counted.
    pub fn counted_callee(&self, call: Op) -> Option<(Op, Rc<Tally>)> {
        let callee = self.callee(call)?;
        Some((callee, self.tallies.get(&callee)?.clone()?))
    }

    fn callee(&self, call: Op) -> Option<Op> {
        self.shapes.folder.symbols.resolve(self.shapes, call, self.shapes.callee_path(call)?)
    }

    /// Whether the size rests on nothing but the arguments of a function.
    fn is_in_arguments(&self, size: &Size) -> bool {
        let ir = self.shapes;
        let is_argument = |value: Value| match ir.value_def(value) {
            ValueDef::Argument(block, _) => {
                ir.block_op(block).is_some_and(|op| self.tallies.contains_key(&op) && ir.body(op, 0) == Some(block))
            }
            _ => false,
        };

        size.leaves().iter().all(|leaf| leaf.value().is_some_and(is_argument))
    }

    pub fn bytes(&self, value: Value) -> Option<Size> {
        let element_bytes = element_bytes(self.shapes.ty(value))?;
        let bytes = cost::element_count(self.shapes, value)?.times(&element_bytes.into())?;

        self.is_in_arguments(&bytes).then_some(bytes)
    }

    /// A size of the callee, in terms of the caller's arguments.
    pub fn at_call(&self, size: &Size, call: Op, callee: Op) -> Option<Size> {
        let shapes = self.shapes;
        let parameters = shapes.args(shapes.body(callee, 0)?);

        let translated = size.substitute(&mut |leaf| {
            let position = parameters.iter().position(|&parameter| Some(parameter) == leaf.value())?;
            let operand = *shapes.operands(call).get(position)?;

            let size = match *leaf {
                Atom::Dim(_, dim) => shapes.dim(operand, dim as usize)?,
                _ => shapes.index(operand),
            };
            Some(shapes.traced(&size))
        })?;
        self.is_in_arguments(&translated).then_some(translated)
    }

    fn operations_in_regions(&mut self, op: Op, tally: &mut Tally) -> Size {
        let ir = self.shapes;
        let counts: Vec<Size> = ir.regions(op).iter().map(|&region| self.operations_in(region, tally)).collect();

        Size::sum(&counts).unwrap_or_else(|| {
            tally.leave_out(Gap::OperationsOfUnknownDims(ir.name(op)), op);
            Size::default()
        })
    }

    fn operations_in(&mut self, region: Region, tally: &mut Tally) -> Size {
        let ir = self.shapes;
        let blocks = ir.blocks(region);
        if let (true, Some(owner)) = (blocks.len() > 1, ir.region_op(region)) {
            tally.leave_out(Gap::BranchLoops, owner);
        }

        let mut sum = Size::default();
        for op in blocks.iter().flat_map(|&block| ir.ops(block)) {
            self.add_parameters(op, tally);

            match self.operations_of(op, tally).and_then(|operations| sum.plus(&operations)) {
                Some(more) => sum = more,
                None => tally.leave_out(Gap::OperationsOfUnknownDims(ir.name(op)), op),
            }
        }
        sum
    }

    /// `None` if they depend on dims that are not known.
    fn operations_of(&mut self, op: Op, tally: &mut Tally) -> Option<Size> {
        let ir = self.shapes;
        let name = ir.name(op);
        if ir.callee_path(op).is_some() {
            return self.operations_of_call(op, tally);
        }

        match if self.chunk.is_valid(op) { cost::cost(ir, op) } else { Cost::NoRule } {
            Cost::Operations(count) => self.is_in_arguments(&count).then_some(count),
            Cost::UnknownDims => None,
            Cost::NoRule => {
                tally.leave_out(Gap::Operations(name), op);
                Some(self.operations_in_regions(op, tally))
            }
            Cost::Chooses => ir.regions(op).iter().map(|&region| self.operations_in(region, tally)).max_by_key(rank),
            Cost::Repeats(trips) if self.is_in_arguments(&trips) => self.operations_in_regions(op, tally).times(&trips),
            Cost::Repeats(_) | Cost::RepeatsUnknown => {
                let once = self.operations_in_regions(op, tally);
                if once != Size::default() {
                    tally.leave_out(Gap::Repetitions(name), op);
                }
                Some(once)
            }
        }
    }

    fn operations_of_call(&mut self, call: Op, tally: &mut Tally) -> Option<Size> {
        let Some((callee, inner)) = self.callee(call).and_then(|callee| Some((callee, self.tally(callee)?))) else {
            tally.leave_out(Gap::Callee, call);
            return Some(Size::default());
        };

        tally.parameters.extend(&inner.parameters);
        for (&gap, ops) in &inner.gaps {
            tally.gaps.entry(gap).or_default().extend(ops);
        }
        self.at_call(&inner.operations, call, callee)
    }

    /// Notes the op if it is a constant tensor, and the globals that it refers to.
    fn add_parameters(&self, op: Op, tally: &mut Tally) {
        let ir = self.shapes;
        let mut holders = Vec::new();

        if is_constant(ir, op) {
            holders.extend(ir.results(op).first().map(|&result| (op, ir.ty(result))));
        }
        for path in ir.attrs(op).iter().filter_map(|(_, attr)| attr.as_symbol()) {
            let global = ir.folder.symbols.resolve(ir, op, path);
            holders.extend(global.and_then(|global| Some((global, type_of_global(ir, global)?))));
        }

        // A splat is one number, however large its type.
        let is_splat = |holder: Op| elements_attrs(ir, holder).any(|elements| elements.as_uniform().is_some());
        holders.retain(|&(holder, _)| !is_splat(holder));

        for (holder, ty) in holders.into_iter().filter(|&(_, ty)| is_tensor_or_buffer(ty)) {
            let dims = cost::dialect_shape(ty).map(|(dims, _)| dims).or(ty.dims());
            let times = |bytes: i64, &dim: &i64| bytes.checked_mul(dim).filter(|_| dim >= 0);

            match dims.zip(element_bytes(ty)).and_then(|(dims, bytes)| dims.iter().try_fold(bytes, times)) {
                Some(bytes) => drop(tally.parameters.insert(holder, bytes)),
                None => tally.leave_out(Gap::Bytes, holder),
            }
        }
    }
}

pub fn is_tensor_or_buffer(ty: Type) -> bool {
    ty.is_tensor() || ty.is_memref() || cost::dialect_shape(ty).is_some()
}

pub fn is_constant(ir: &ods::Ir, op: Op) -> bool {
    let holds_elements = || ir.operands(op).is_empty() && elements_attrs(ir, op).next().is_some();
    ir.has(op, Traits::CONSTANT) || holds_elements()
}

/// The type of its elements where it has them, since that of an LLVM global is an array.
fn type_of_global(ir: &ods::Ir, global: Op) -> Option<Type> {
    let stated = || ["type", "global_type"].iter().find_map(|name| ir.attr(global, name)?.as_type());
    elements_attrs(ir, global).find_map(ir::Attr::ty).or_else(stated)
}
