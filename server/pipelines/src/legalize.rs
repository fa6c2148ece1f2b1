//! Turns HLO on tensors into LMHLO on buffers.
//!
//! Ops are converted in order. Each result gets a new buffer that nothing writes again, and a `to_tensor` of that takes
//! the result's place, so the IR is valid after every step. The bridges that end up unused are erased.

mod hlo;
mod loads;
mod signatures;
mod sizes;

use analysis::buffers::Role;
use dialects::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use transforms::Rewriter;

const TO_TENSOR: &str = "bufferization.to_tensor";
const STORE: &str = "bufferization.materialize_in_destination";

/// Ops on a tensor, and those that do the same to its buffer.
const READERS: &[(&str, &str)] = &[
    ("tensor.dim", "memref.dim"),
    ("tensor.rank", "memref.rank"),
    ("tensor.extract", "memref.load"),
    ("shape.shape_of", "shape.shape_of"),
];

pub fn register(registry: &mut Registry) {
    registry.rewrites.passes.add("hlo-legalize-to-lhlo", "Turn HLO on tensors into LMHLO on buffers", legalize);
}

struct Legalizer<'a, 'r> {
    r: &'a mut Rewriter<'r>,
    /// The functions whose signatures change.
    retyped: FxHashSet<Op>,
    buffers: FxHashMap<Value, Value>,
    bridges: Vec<Op>,
    extents: sizes::Extents,
    /// The index constants made for the op at hand.
    numbers: FxHashMap<i64, Value>,
}

fn is_hlo(ir: &Ir, op: Op) -> bool {
    matches!(ir.kind(op).dialect(), "mhlo" | "stablehlo")
}

/// `None` for anything but a tensor that a plain buffer can hold.
fn buffer_type(ty: Type) -> Option<Type> {
    let is_storable = ty.element().width().is_some() || ty.element().complex_element().is_some();
    (ty.is_tensor() && ty.layout().is_none() && is_storable)
        .then(|| Shaped::new(Container::MemRef, ty.dims(), ty.element()).finish())
}

fn legalize(r: &mut Rewriter, root: Op) {
    let functions = signatures::functions(r, root);
    let (retyped, extents) = (signatures::retypable(r, root, &functions), sizes::extents(r, root));
    let overwritten = loads::overwritten(r, root);
    let (buffers, bridges, numbers) = Default::default();
    let mut legalizer = Legalizer { r, retyped, buffers, bridges, extents, numbers };
    for function in functions {
        if legalizer.retyped.contains(&function) {
            legalizer.retype_signature(function);
        }
        legalizer.convert_regions(function, &overwritten);
    }
    for bridge in legalizer.bridges {
        if r.is_unused(r.result(bridge)) {
            r.erase(bridge);
        }
    }
}

impl Legalizer<'_, '_> {
    fn convert_regions(&mut self, owner: Op, overwritten: &FxHashSet<Op>) {
        for region in self.r.regions(owner).to_vec() {
            // Definitions come before their uses, and the blocks that nothing reaches come last.
            let reached = self.r.reverse_postorder(region).into_iter();
            let blocks: indexmap::IndexSet<Block> = reached.chain(self.r.blocks(region).iter().copied()).collect();
            let ops: Vec<Op> = blocks.iter().flat_map(|&block| self.r.ops(block)).collect();
            let arguments: Vec<Value> = blocks.iter().flat_map(|&block| self.r.args(block)).copied().collect();
            self.retype_received(&arguments);
            ops.into_iter().for_each(|op| self.convert(op, overwritten));
        }
    }

    fn convert(&mut self, op: Op, overwritten: &FxHashSet<Op>) {
        self.r.position = Position::Before(op);
        self.numbers.clear();
        let b = self.r.buffers();
        if is_hlo(&b, op) && !b.has(op, Traits::TERMINATOR) {
            if let Err(why) = self.convert_hlo(op, overwritten) {
                let remark = format!("`{}` stays on tensors: {why}", self.r.name(op));
                self.r.remarks.push((op, remark));
            }
        } else if b.is(op, TO_TENSOR) {
            self.convert_load(op, overwritten.contains(&op));
        } else if self.crosses_retyped_signature(op) {
            self.pass_buffers(op, 0..self.r.operands(op).len());
            self.r.results(op).to_vec().into_iter().for_each(|result| self.retype(result));
        } else if b.control(op).is_some() || b.has(op, Traits::TERMINATOR) {
            let is_converted = |port: &analysis::buffers::ports::Port| {
                b.received(port.receivers[0]).first().is_some_and(|&first| b.receiver_of(first).is_some())
            };
            let ports: Vec<_> = b.senders_at(op).filter_map(|sender| b.port(sender)).filter(is_converted).collect();
            let (has_known_regions, results) = (b.control(op).is_some(), b.results(op).to_vec());
            ports.into_iter().for_each(|port| self.pass_buffers(op, port.operands));
            if has_known_regions {
                self.convert_regions(op, overwritten);
                self.retype_received(&results);
            }
        } else {
            self.convert_reader(op);
        }
    }

    fn crosses_retyped_signature(&self, op: Op) -> bool {
        let function = match self.r.buffers().role(op) {
            Some(Role::Calls) => signatures::callee(self.r, op),
            Some(Role::Returns) => self.r.parent(op),
            _ => None,
        };
        function.is_some_and(|function| self.retyped.contains(&function))
    }

    /// For an op of another dialect whose first operand has a buffer.
    fn convert_reader(&mut self, op: Op) -> Option<()> {
        let buffer = *self.buffers.get(self.r.operands(op).first()?)?;
        let operands = [&[buffer], &self.r.operands(op)[1..]].concat();
        if self.r.is(op, STORE) && self.r.results(op).is_empty() {
            self.copy(buffer, operands[1]);
            self.r.erase(op);
        } else if self.r.is(op, "tensor.cast") {
            let cast = self.r.value("memref.cast", &[buffer], buffer_type(self.r.result_type(op))?, &[]);
            self.replace(op, &[cast]);
        } else {
            let (_, name) = READERS.iter().find(|(name, _)| self.r.is(op, name))?;
            self.r.replace_by(op, name, &operands, &[]);
        }
        Some(())
    }

    /// The buffer that holds a tensor. One is asked for at `position` if it has none.
    fn buffer(&mut self, tensor: Value) -> Value {
        let known = self.buffers.get(&tensor).copied();
        let ask = || Some(self.r.value("bufferization.to_buffer", &[tensor], buffer_type(self.r.ty(tensor))?, &[]));
        known.or_else(ask).unwrap_or(tensor)
    }

    fn pass_buffers(&mut self, op: Op, positions: std::ops::Range<usize>) {
        self.r.position = Position::Before(op);
        for position in positions {
            let (tensor, buffer) = (self.r.operand(op, position), self.buffer(self.r.operand(op, position)));
            if buffer != tensor {
                self.r.set_operand(op, position, buffer);
            }
        }
    }

    fn copy(&mut self, source: Value, target: Value) {
        self.r.create("lmhlo.copy", &[&[source, target]], &[], &[]);
    }

    /// Lets a tensor of `buffer`, made at `position`, take over the uses of `tensor`, which may be the same value.
    fn bridge(&mut self, tensor: Value, ty: Type, buffer: Value) {
        let uses = self.r.uses(tensor).to_vec();
        let bridge = self.r.create(TO_TENSOR, &[&[buffer]], &[ty], &[]);
        let seen = self.r.result(bridge);
        uses.into_iter().for_each(|used| self.r.set_operand(used.op, used.index as usize, seen));
        self.buffers.insert(seen, buffer);
        self.bridges.push(bridge);
    }

    /// Erases an op whose results are now in `buffers`, which inherit their names.
    fn replace(&mut self, op: Op, buffers: &[Value]) {
        self.r.position = Position::Before(op);
        for (result, &buffer) in self.r.results(op).to_vec().into_iter().zip(buffers) {
            let name = self.r.value_name(result).map(|name| ValueName { member: None, ..name });
            self.r.detached().set_value_name(buffer, name);
            self.bridge(result, self.r.ty(result), buffer);
        }
        self.r.erase(op);
    }

    /// Makes a buffer of a result or a block argument.
    fn retype(&mut self, value: Value) {
        let ty = self.r.ty(value);
        let (Some(buffer), Some(block)) = (buffer_type(ty), self.r.value_block(value)) else { return };
        self.r.position = self.r.defining_op(value).map_or(Position::Start(block), Position::After);
        self.r.detached().set_type(value, buffer);
        self.bridge(value, ty, value);
    }

    /// Retypes those of the values that control flow hands in.
    fn retype_received(&mut self, values: &[Value]) {
        for &value in values {
            if self.r.buffers().receiver_of(value).is_some() {
                self.retype(value);
            }
        }
    }
}
