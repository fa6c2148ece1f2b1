//! Writes a plan's frees, and the ownership flags that they need.

use analysis::buffers::Control;
use analysis::buffers::ports::{Receiver, Sender};
use dialects::prelude::*;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use transforms::buffers::place::{Handover, Ownership, Plan};
use transforms::{Edge, Rewriter};

#[derive(Clone, Copy)]
enum Flag {
    Known(bool),
    Value(Value),
}

struct Emitter<'a, 'r> {
    r: &'a mut Rewriter<'r>,
    plan: &'a Plan,
    flags: FxHashMap<Value, Value>,
    constants: FxHashMap<(Block, bool), Value>,
    /// The new blocks after each branch, which are not in its region yet.
    detours: FxHashMap<Op, Vec<Block>>,
}

pub fn carry_out(r: &mut Rewriter, plan: &Plan) {
    let flagged = flagged_positions(r, plan);
    let (flags, constants, detours) = Default::default();
    let mut emitter = Emitter { r, plan, flags, constants, detours };
    let mut sends: IndexMap<Sender, Vec<usize>> = plan.handovers.keys().map(|&sender| (sender, Vec::new())).collect();
    for (receiver, positions) in flagged {
        let senders = emitter.r.buffers().senders(receiver);
        for &receiver in senders.first().iter().flat_map(|(_, port)| &port.receivers) {
            positions.iter().for_each(|&position| emitter.add_flag(receiver, position));
        }
        sends.extend(senders.into_iter().map(|(sender, _)| (sender, Vec::from_iter(positions.iter().copied()))));
    }
    for frees in plan.frees.chunk_by(|a, b| a.0 == b.0) {
        emitter.r.position = frees[0].0;
        frees.iter().for_each(|&(_, owner)| emitter.free(owner));
    }
    for &(region, owner) in &plan.frees_in_empty {
        emitter.enter_empty(region);
        emitter.free(owner);
    }
    let mut branches: IndexMap<Op, Vec<Edge>> = IndexMap::new();
    for (sender, positions) in sends {
        emitter.send(sender, &positions, &mut branches);
    }
    let detours = emitter.detours;
    for region in detours.keys().filter_map(|&branch| r.region_of(branch)).collect::<IndexSet<_>>() {
        let after = |block: Block| r.last_op(block).and_then(|last| detours.get(&last)).into_iter().flatten().copied();
        let blocks: Vec<Block> =
            r.blocks(region).iter().flat_map(|&block| [block].into_iter().chain(after(block))).collect();
        r.detached().set_blocks(region, &blocks);
    }
    branches.into_iter().for_each(|(branch, edges)| r.set_edges(branch, &edges));
}

/// The positions that need a flag, by the first receiver of their port: those of the owners whose frees depend on one,
/// and of the owners from which these inherit.
fn flagged_positions(r: &Rewriter, plan: &Plan) -> IndexMap<Receiver, IndexSet<usize>> {
    let ended =
        plan.handovers.values().flat_map(|edge| edge.compared.iter().map(|(owner, _)| owner).chain(&edge.freed));
    let mut pending: Vec<Value> = plan.frees.iter().map(|(_, owner)| owner).chain(ended).copied().collect();
    let (b, mut flagged) = (r.buffers(), IndexMap::<Receiver, IndexSet<usize>>::new());
    while let Some(owner) = pending.pop() {
        let place = b.receiver_of(owner).filter(|_| plan.ownership(owner) == Ownership::Sometimes);
        let Some((receiver, position)) = place else { continue };
        let senders = b.senders(receiver);
        if senders.first().is_some_and(|(_, port)| flagged.entry(port.receivers[0]).or_default().insert(position)) {
            let given =
                senders.iter().filter_map(|(sender, _)| plan.handovers.get(sender)).flat_map(|edge| &edge.given);
            pending.extend(given.filter(|(_, heir)| *heir == position).map(|(owner, _)| owner));
        }
    }
    flagged.values_mut().for_each(IndexSet::sort);
    flagged
}

impl Emitter<'_, '_> {
    fn name_after(&mut self, value: Value, buffer: Value, suffix: &str) {
        let name = self.r.value_name(buffer).filter(|name| !name.name.starts_with(|c: char| c.is_ascii_digit()));
        let name = name.map_or(suffix.to_owned(), |name| format!("{}_{suffix}", name.name));
        self.r.detached().set_value_name(value, Some(ValueName::new(&name)));
    }

    fn add_flag(&mut self, receiver: Receiver, position: usize) {
        let buffer = self.r.buffers().received(receiver)[position];
        let flag = match receiver {
            Receiver::Arguments(block, _) => self.r.detached().add_arg(block, Type::int(1)),
            Receiver::Results(op) => self.r.modify(op, |ir| ir.add_result(op, Type::int(1))),
        };
        self.name_after(flag, buffer, "owned");
        self.flags.insert(buffer, flag);
    }

    fn flag(&self, owner: Value) -> Flag {
        match self.plan.ownership(owner) {
            Ownership::Sometimes => Flag::Value(self.flags[&owner]),
            known => Flag::Known(known == Ownership::Always),
        }
    }

    /// Constants go to the top of the isolated op that holds `near`.
    fn value(&mut self, flag: Flag, near: Op) -> Value {
        let r = &mut *self.r;
        let truth = match flag {
            Flag::Value(value) => return value,
            Flag::Known(truth) => truth,
        };
        let is_outermost =
            |&op: &Op| r.parent(op).is_some_and(|around| r.has(around, Traits::ISOLATED | Traits::FUNCTION));
        let entry =
            r.ancestors(near).find(is_outermost).and_then(|op| r.entry(r.region_of(op)?)).expect("in a function");
        *self.constants.entry((entry, truth)).or_insert_with(|| {
            let leading = r.ops(entry).take_while(|&op| r.has(op, Traits::CONSTANT)).map(|op| r.result(op));
            let known = leading.into_iter().find(|&value| analysis::fold::literal(r, value) == Some(Attr::bool(truth)));
            known.unwrap_or_else(|| {
                let position = std::mem::replace(&mut r.position, Position::Start(entry));
                let constant = r.value("arith.constant", &[], Type::int(1), &[("value", Attr::bool(truth))]);
                r.position = position;
                constant
            })
        })
    }

    /// The whole allocation that the owner is, or is a part of.
    fn whole(&mut self, owner: Value) -> Value {
        let ty = self.r.ty(owner);
        let Some((strides, _)) = ty.strides_and_offset().filter(|_| self.plan.parts.contains(&owner)) else {
            return owner;
        };
        let memory_space = ty.memory_space().cloned();
        let base = Shaped { memory_space, ..Shaped::new(Container::MemRef, Some(&[]), ty.element()) }.finish();
        let types: Vec<Type> = [base].into_iter().chain(vec![Type::index(); 1 + 2 * strides.len()]).collect();
        let parts = self.r.create("memref.extract_strided_metadata", &[&[owner]], &types, &[]);
        self.name_after(self.r.result(parts), owner, "base");
        self.r.result(parts)
    }

    fn free(&mut self, owner: Value) {
        let mut after = None;
        if let Flag::Value(flag) = self.flag(owner) {
            let regions = [(); 2].map(|()| self.r.detached().new_region());
            let guard = OpState {
                operands: [flag][..].into(),
                regions: regions[..].into(),
                ..OpState::new(ods::built_in().op_kind("scf.if"))
            };
            self.r.insert(guard);
            after = Some(self.r.position);
            self.enter_empty(regions[0]);
        }
        let whole = self.whole(owner);
        self.r.create("memref.dealloc", &[&[whole]], &[], &[]);
        self.r.position = after.unwrap_or(self.r.position);
    }

    /// Goes to the end of a region that yields nothing, and gives it a block if it has none.
    fn enter_empty(&mut self, region: Region) {
        let r = &mut *self.r;
        if r.entry(region).is_none() {
            let block = r.detached().new_block(&[]);
            r.detached().append_block(region, block);
            r.position = Position::End(block);
            let terminator = r.region_op(region).and_then(|op| r.def(op)?.terminator.as_deref());
            r.create(terminator.expect("a region that may be empty has an implied terminator"), &[], &[], &[]);
        }
        r.position = Position::Before(r.entry(region).and_then(|block| r.last_op(block)).expect("a terminator"));
    }

    fn logic(&mut self, name: &str, a: Value, b: Value) -> Value {
        self.r.value(name, &[a, b], Type::int(1), &[])
    }

    /// Frees what ends at the edge, and gives the flags of the values at `positions`.
    fn settle(&mut self, handover: &Handover, positions: &[usize], near: Op) -> Vec<Value> {
        let mut shares: FxHashMap<usize, Vec<Flag>> = FxHashMap::default();
        for &(owner, position) in handover.given.iter().filter(|(_, position)| positions.contains(position)) {
            shares.entry(position).or_default().push(self.flag(owner));
        }
        for (owner, heirs) in &handover.compared {
            let (whole, condition) = (self.whole(*owner), self.value(self.flag(*owner), near));
            let retained: Vec<Value> = heirs.iter().map(|&heir| handover.values[heir]).collect();
            let types = vec![Type::int(1); heirs.len()];
            let compare = self.r.create("bufferization.dealloc", &[&[whole], &[condition], &retained], &types, &[]);
            let matches = self.r.results(compare).to_vec();
            self.name_after(matches[0], *owner, "kept");
            for (index, &heir) in heirs.iter().enumerate().filter(|(_, heir)| positions.contains(heir)) {
                // Of two values that are the same memory, only the first may own it.
                let share = matches[..index].iter().fold(matches[index], |share, &earlier| {
                    let always = self.value(Flag::Known(true), near);
                    let is_other = self.logic("arith.xori", earlier, always);
                    self.logic("arith.andi", share, is_other)
                });
                shares.entry(heir).or_default().push(Flag::Value(share));
            }
        }
        handover.freed.iter().for_each(|&owner| self.free(owner));
        let mut flags = Vec::new();
        for position in positions {
            let either = |a, b| match (a, b) {
                (Flag::Value(a), Flag::Value(b)) => Flag::Value(self.logic("arith.ori", a, b)),
                (Flag::Known(false), other) | (other, Flag::Known(false)) => other,
                _ => Flag::Known(true),
            };
            let flag = shares.remove(position).into_iter().flatten().fold(Flag::Known(false), either);
            flags.push(self.value(flag, near));
        }
        flags
    }

    /// The new edges of branches go to `branches`, since a branch's operands can only be set all at once.
    fn send(
        &mut self,
        sender @ Sender { op, successor }: Sender,
        positions: &[usize],
        branches: &mut IndexMap<Op, Vec<Edge>>,
    ) {
        let unreached = Handover::default();
        let handover = self.plan.handovers.get(&sender).unwrap_or(&unreached);
        let frees_any = !handover.freed.is_empty() || !handover.compared.is_empty();
        if !frees_any && positions.is_empty() {
            return;
        }
        self.r.position = Position::Before(op);
        let Some(index) = successor else {
            let flags = self.settle(handover, positions, op);
            let inits = if let Some(Control::Loops(inits)) = self.r.buffers().control(op) { Some(inits) } else { None };
            return self.r.modify(op, |ir| match inits {
                Some(inits) => ir.set_group(op, inits, &[ir.group(op, inits), &flags].concat()),
                None => ir.set_operands(op, &[ir.operands(op), &flags].concat()),
            });
        };
        let b = self.r.buffers();
        let edge = |sender: Sender| Edge {
            target: b.successors(op)[sender.successor.unwrap_or_default()],
            values: b.port(sender).map_or(Vec::new(), |port| b.operands(op)[port.operands].to_vec()),
        };
        let edges = branches.entry(op).or_insert_with(|| b.senders_at(op).map(edge).collect());
        // What is freed on one of several edges needs a block of its own.
        let detour = (frees_any && edges.len() > 1).then(|| self.r.detached().new_block(&[]));
        if let Some(detour) = detour {
            self.detours.entry(op).or_default().push(detour);
            self.r.position = Position::End(detour);
        }
        edges[index].values.extend(self.settle(handover, positions, op));
        if let Some(detour) = detour {
            let Edge { target, values } =
                std::mem::replace(&mut edges[index], Edge { target: detour, values: Vec::new() });
            self.r.insert(OpState {
                operands: values.into(),
                successors: [target][..].into(),
                ..OpState::new(ods::built_in().op_kind("cf.br"))
            });
        }
    }
}
