//! Turns HLO on tensors into LMHLO on buffers.
//!
//! Ops are converted in order. Each result gets a new buffer that nothing writes again, and a `to_tensor` of that takes
//! the result's place, so the IR is valid after every step. The bridges that end up unused are erased.

mod hlo;
mod loads;
mod signatures;
mod sizes;
mod views;

use analysis::buffers::Role;
use analysis::buffers::ports::Port;
use dialects::Registry;
use indexmap::IndexSet;
use ir::{Block, Container, Op, Position, Shaped, Traits, Type, Value, ValueName};
use ods::Ir;
use ops::bufferization::{MaterializeInDestination, ToBuffer, ToTensor};
use ops::{memref, shape, tensor};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use transforms::Rewriter;

/// Ops on a tensor, and those that do the same to its buffer.
const READERS: &[(&str, &str)] = &[
    (tensor::Dim::NAME, memref::Dim::NAME),
    (tensor::Rank::NAME, memref::Rank::NAME),
    (tensor::Extract::NAME, memref::Load::NAME),
    (shape::ShapeOf::NAME, shape::ShapeOf::NAME),
];

pub fn register(registry: &mut Registry) {
    registry.rewrites.passes.add("hlo-legalize-to-lhlo", "Turn HLO on tensors into LMHLO on buffers", legalize);
}

struct Legalizer<'a, 'r> {
    rewriter: &'a mut Rewriter<'r>,
    /// The functions whose signatures change.
    retyped: FxHashSet<Op>,
    /// The loads whose buffer changes while the tensor is needed.
    overwritten: FxHashSet<Op>,
    extents: sizes::Extents,
    /// By the tensor that each holds.
    buffers: FxHashMap<Value, Value>,
    bridges: Vec<Op>,
    /// The index constants made for the op at hand.
    numbers: FxHashMap<i64, Value>,
}

fn is_hlo(ir: &Ir, op: Op) -> bool {
    matches!(ir.kind(op).dialect(), "mhlo" | "stablehlo")
}

/// `None` for anything but a tensor that a plain buffer can hold.
fn buffer_type(ty: Type) -> Option<Type> {
    let is_storable = ty.element().width().is_some() || ty.element().complex_element().is_some();
    if !ty.is_tensor() || ty.layout().is_some() || !is_storable {
        return None;
    }

    Some(Shaped::new(Container::MemRef, ty.dims(), ty.element()).finish())
}

fn legalize(rewriter: &mut Rewriter, root: Op) {
    let functions = signatures::functions(rewriter, root);
    let mut legalizer = Legalizer {
        retyped: signatures::retypable(rewriter, root, &functions),
        extents: sizes::extents(rewriter, root),
        overwritten: loads::overwritten(rewriter, root),
        buffers: FxHashMap::default(),
        bridges: Vec::new(),
        numbers: FxHashMap::default(),
        rewriter,
    };

    for function in functions {
        if legalizer.retyped.contains(&function) {
            legalizer.retype_signature(function);
        }
        legalizer.convert_regions(function);
    }

    for bridge in legalizer.bridges {
        if rewriter.is_unused(rewriter.result(bridge)) {
            rewriter.erase(bridge);
        }
    }
}

impl Legalizer<'_, '_> {
    fn convert_regions(&mut self, owner: Op) {
        let regions = self.rewriter.regions(owner).to_vec();

        for region in regions {
            // Definitions come before their uses, and the blocks that nothing reaches come last.
            let mut blocks: IndexSet<Block> = self.rewriter.reverse_postorder(region).into_iter().collect();
            blocks.extend(self.rewriter.blocks(region));

            let ops: Vec<Op> = blocks.iter().flat_map(|&block| self.rewriter.ops(block)).collect();
            let arguments: Vec<Value> = blocks.iter().flat_map(|&block| self.rewriter.args(block)).copied().collect();

            self.retype_received(&arguments);
            for op in ops {
                self.convert(op);
            }
        }
    }

    fn convert(&mut self, op: Op) {
        self.rewriter.position = Position::Before(op);
        self.numbers.clear();

        let is_terminator = self.rewriter.has(op, Traits::TERMINATOR);
        if is_hlo(self.rewriter, op) && !is_terminator {
            if let Err(reason) = self.convert_hlo(op) {
                let remark = format!("`{}` stays on tensors: {reason}", self.rewriter.name(op));
                self.rewriter.remarks.push((op, remark));
            }
        } else if self.rewriter.is(op, ToTensor::NAME) {
            self.convert_load(op);
        } else if self.crosses_retyped_signature(op) {
            self.convert_call_or_return(op);
        } else if is_terminator || self.rewriter.buffers().control(op).is_some() {
            self.convert_control_flow(op);
        } else {
            self.convert_reader(op);
        }
    }

    fn crosses_retyped_signature(&self, op: Op) -> bool {
        let function = match self.rewriter.buffers().role(op) {
            Some(Role::Calls) => signatures::callee(self.rewriter, op),
            Some(Role::Returns) => self.rewriter.parent(op),
            _ => None,
        };
        function.is_some_and(|function| self.retyped.contains(&function))
    }

    fn convert_call_or_return(&mut self, op: Op) {
        self.pass_buffers(op, 0..self.rewriter.operands(op).len());

        let results = self.rewriter.results(op).to_vec();
        for result in results {
            self.retype(result);
        }
    }

    fn convert_control_flow(&mut self, op: Op) {
        let buffers = self.rewriter.buffers();
        let has_known_regions = buffers.control(op).is_some();
        let results = buffers.results(op).to_vec();

        let leads_to_retyped = |port: &Port| {
            let first = buffers.received(port.receivers[0]).first();
            first.is_some_and(|&first| buffers.receiver_of(first).is_some())
        };
        let ports: Vec<Port> =
            buffers.senders_at(op).filter_map(|sender| buffers.port(sender)).filter(leads_to_retyped).collect();
        for port in ports {
            self.pass_buffers(op, port.operands);
        }

        if has_known_regions {
            self.convert_regions(op);
            self.retype_received(&results);
        }
    }

    /// For an op of another dialect whose first operand has a buffer.
    fn convert_reader(&mut self, op: Op) -> Option<()> {
        let mut operands = self.rewriter.operands(op).to_vec();
        let buffer = *self.buffers.get(operands.first()?)?;
        operands[0] = buffer;

        if self.rewriter.is(op, MaterializeInDestination::NAME) && self.rewriter.results(op).is_empty() {
            self.copy(buffer, operands[1]);
            self.rewriter.erase(op);
        } else if self.rewriter.is(op, tensor::Cast::NAME) {
            let ty = buffer_type(self.rewriter.result_type(op))?;
            let cast = self.rewriter.insert_value(memref::Cast::build(buffer, ty));
            self.replace(op, &[cast]);
        } else {
            let (_, on_buffer) = READERS.iter().find(|(on_tensor, _)| self.rewriter.is(op, on_tensor))?;
            self.rewriter.replace_by(op, on_buffer, &operands, &[]);
        }
        Some(())
    }

    /// The buffer that holds a tensor. One is asked for at `position` if it has none.
    fn buffer(&mut self, tensor: Value) -> Value {
        if let Some(&known) = self.buffers.get(&tensor) {
            return known;
        }

        match buffer_type(self.rewriter.ty(tensor)) {
            Some(ty) => self.rewriter.insert_value(ToBuffer::build(tensor, ty)),
            None => tensor,
        }
    }

    fn pass_buffers(&mut self, op: Op, positions: Range<usize>) {
        self.rewriter.position = Position::Before(op);

        for position in positions {
            let tensor = self.rewriter.operand(op, position);
            let buffer = self.buffer(tensor);
            if buffer != tensor {
                self.rewriter.set_operand(op, position, buffer);
            }
        }
    }

    fn copy(&mut self, source: Value, target: Value) {
        self.rewriter.create("lmhlo.copy", &[&[source, target]], &[], &[]);
    }

    /// Lets a tensor of `buffer`, made at `position`, take over the uses of `tensor`, which may be the same value.
    fn bridge(&mut self, tensor: Value, ty: Type, buffer: Value) {
        let uses = self.rewriter.uses(tensor).to_vec();
        let bridge = self.rewriter.insert(ToTensor::build(buffer, ty));
        let bridged = self.rewriter.result(bridge);

        for used in uses {
            self.rewriter.set_operand(used.op, used.index as usize, bridged);
        }
        self.buffers.insert(bridged, buffer);
        self.bridges.push(bridge);
    }

    /// Erases an op whose results are now in `buffers`, which inherit their names.
    fn replace(&mut self, op: Op, buffers: &[Value]) {
        self.rewriter.position = Position::Before(op);

        let results = self.rewriter.results(op).to_vec();
        for (result, &buffer) in results.into_iter().zip(buffers) {
            let name = self.rewriter.value_name(result).map(|name| ValueName { member: None, ..name });
            self.rewriter.detached().set_value_name(buffer, name);
            self.bridge(result, self.rewriter.ty(result), buffer);
        }

        self.rewriter.erase(op);
    }

    /// Makes a buffer of a result or a block argument.
    fn retype(&mut self, value: Value) {
        let tensor_type = self.rewriter.ty(value);
        let Some(ty) = buffer_type(tensor_type) else { return };
        let Some(block) = self.rewriter.value_block(value) else { return };

        self.rewriter.position = self.rewriter.defining_op(value).map_or(Position::Start(block), Position::After);
        self.rewriter.detached().set_type(value, ty);
        self.bridge(value, tensor_type, value);
    }

    /// Retypes those of the values that control flow hands in.
    fn retype_received(&mut self, values: &[Value]) {
        for &value in values {
            if self.rewriter.buffers().receiver_of(value).is_some() {
                self.retype(value);
            }
        }
    }
}
