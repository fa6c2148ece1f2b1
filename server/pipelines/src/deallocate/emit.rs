//! Writes a plan's frees, and the ownership flags that they need.
//!
//! A flag is an `i1` that travels beside a buffer through block arguments and results, and says whether the receiver
//! has to free it.

use analysis::branch::Edge;
use analysis::buffers::Control;
use analysis::buffers::ports::{Receiver, Sender};
use analysis::fold::literal;
use indexmap::{IndexMap, IndexSet};
use ir::{Attr, Block, Container, Op, Position, Region, Shaped, Traits, Type, Value, ValueName};
use ods::{Defined, OpState};
use ops::{arith, bufferization, cf, memref, scf};
use rustc_hash::FxHashMap;
use transforms::Rewriter;
use transforms::buffers::place::{Handover, Ownership, Plan};

#[derive(Clone, Copy)]
enum Flag {
    Known(bool),
    Value(Value),
}

/// For the first receiver of each port, the positions among its values that need a flag.
type FlaggedPositions = IndexMap<Receiver, IndexSet<usize>>;

struct Emitter<'a, 'r> {
    rewriter: &'a mut Rewriter<'r>,
    plan: &'a Plan,
    /// By the buffer that each stands beside.
    flags: FxHashMap<Value, Value>,
    /// `true` and `false`, by the entry block that they stand at the top of.
    constants: FxHashMap<(Block, bool), Value>,
    /// The new blocks after each branch, which are not in its region yet.
    detours: FxHashMap<Op, Vec<Block>>,
    /// The new edges of each branch, whose operands can only be set all at once.
    edges: IndexMap<Op, Vec<Edge>>,
}

pub fn carry_out(rewriter: &mut Rewriter, plan: &Plan) {
    let flagged = flagged_positions(rewriter, plan);
    let mut emitter = Emitter {
        rewriter,
        plan,
        flags: FxHashMap::default(),
        constants: FxHashMap::default(),
        detours: FxHashMap::default(),
        edges: IndexMap::new(),
    };

    let sends = emitter.add_flags(flagged);
    emitter.free_within_blocks();
    for (sender, positions) in sends {
        emitter.send(sender, &positions);
    }
    emitter.connect_branches();
}

/// Those of the owners whose frees depend on a flag, and of the owners from which these inherit.
fn flagged_positions(rewriter: &Rewriter, plan: &Plan) -> FlaggedPositions {
    let buffers = rewriter.buffers();
    let mut flagged = FlaggedPositions::new();

    let mut worklist: Vec<Value> = plan.frees.iter().map(|&(_, owner)| owner).collect();
    for handover in plan.handovers.values() {
        worklist.extend(handover.compared.iter().map(|&(owner, _)| owner));
        worklist.extend(&handover.freed);
    }

    while let Some(owner) = worklist.pop() {
        let Some((receiver, position)) = buffers.receiver_of(owner) else { continue };
        if plan.ownership(owner) != Ownership::Sometimes {
            continue;
        }

        let senders = buffers.senders(receiver);
        let Some((_, port)) = senders.first() else { continue };
        let is_new = flagged.entry(port.receivers[0]).or_default().insert(position);
        if !is_new {
            continue;
        }

        for handover in senders.iter().filter_map(|(sender, _)| plan.handovers.get(sender)) {
            let givers = handover.given.iter().filter(|&&(_, heir)| heir == position);
            worklist.extend(givers.map(|&(giver, _)| giver));
        }
    }

    flagged.values_mut().for_each(IndexSet::sort);
    flagged
}

impl Emitter<'_, '_> {
    /// Gives each sender that has work to do, with the positions whose flags it has to pass.
    fn add_flags(&mut self, flagged: FlaggedPositions) -> IndexMap<Sender, Vec<usize>> {
        let mut sends: IndexMap<_, _> = self.plan.handovers.keys().map(|&sender| (sender, Vec::new())).collect();

        for (first_receiver, positions) in flagged {
            let senders = self.rewriter.buffers().senders(first_receiver);

            for &receiver in senders.first().iter().flat_map(|(_, port)| &port.receivers) {
                for &position in &positions {
                    self.add_flag(receiver, position);
                }
            }
            for (sender, _) in senders {
                sends.insert(sender, positions.iter().copied().collect());
            }
        }
        sends
    }

    fn add_flag(&mut self, receiver: Receiver, position: usize) {
        let buffer = self.rewriter.buffers().received(receiver)[position];
        let flag = match receiver {
            Receiver::Arguments(block, _) => self.rewriter.detached().add_arg(block, Type::i1()),
            Receiver::Results(op) => self.rewriter.modify(op, |ir| ir.add_result(op, Type::i1())),
        };

        self.name_after(flag, buffer, "owned");
        self.flags.insert(buffer, flag);
    }

    fn free_within_blocks(&mut self) {
        // Frees at one position are inserted in one go, which keeps their order.
        for frees in self.plan.frees.chunk_by(|(position, _), (next, _)| position == next) {
            self.rewriter.position = frees[0].0;
            for &(_, owner) in frees {
                self.free(owner);
            }
        }

        for &(region, owner) in &self.plan.frees_in_empty {
            self.enter_empty(region);
            self.free(owner);
        }
    }

    /// Puts each detour after the block of its branch, and gives the branches their new edges.
    fn connect_branches(self) {
        let Emitter { rewriter, detours, edges, .. } = self;
        let regions: IndexSet<Region> = detours.keys().filter_map(|&branch| rewriter.region_of(branch)).collect();

        for region in regions {
            let mut blocks = Vec::new();
            for &block in rewriter.blocks(region) {
                blocks.push(block);
                blocks.extend(rewriter.last_op(block).and_then(|branch| detours.get(&branch)).into_iter().flatten());
            }
            rewriter.detached().set_blocks(region, &blocks);
        }

        for (branch, edges) in edges {
            rewriter.set_edges(branch, &edges);
        }
    }

    /// `%buffer_suffix`, or `%suffix` if the buffer's name is a number.
    fn name_after(&mut self, value: Value, buffer: Value, suffix: &str) {
        let name = match self.rewriter.value_name(buffer) {
            Some(ValueName { name, .. }) if !name.starts_with(|first: char| first.is_ascii_digit()) => {
                format!("{name}_{suffix}")
            }
            _ => suffix.to_owned(),
        };
        self.rewriter.detached().set_value_name(value, Some(ValueName::new(&name)));
    }

    fn flag(&self, owner: Value) -> Flag {
        match self.plan.ownership(owner) {
            Ownership::Sometimes => Flag::Value(self.flags[&owner]),
            known => Flag::Known(known == Ownership::Always),
        }
    }

    /// Constants go to the top of the isolated op that holds `near`.
    fn value(&mut self, flag: Flag, near: Op) -> Value {
        let truth = match flag {
            Flag::Value(value) => return value,
            Flag::Known(truth) => truth,
        };

        let rewriter = &mut *self.rewriter;
        let is_outermost = |&op: &Op| {
            rewriter.parent(op).is_some_and(|around| rewriter.has(around, Traits::ISOLATED | Traits::FUNCTION))
        };
        let outermost = rewriter.ancestors(near).find(is_outermost);
        let entry = outermost.and_then(|op| rewriter.entry(rewriter.region_of(op)?)).expect("in a function");

        *self.constants.entry((entry, truth)).or_insert_with(|| leading_constant(rewriter, entry, truth))
    }

    /// The whole allocation that the owner is, or is a part of.
    fn whole(&mut self, owner: Value) -> Value {
        let ty = self.rewriter.ty(owner);
        if !self.plan.parts.contains(&owner) {
            return owner;
        }
        let Some((strides, _)) = ty.strides_and_offset() else { return owner };

        let memory_space = ty.memory_space().cloned();
        let base_type = Shaped { memory_space, ..Shaped::new(Container::MemRef, Some(&[]), ty.element()) }.finish();
        let per_dim = vec![Type::index(); strides.len()];
        let metadata = memref::ExtractStridedMetadata::build(owner, base_type, Type::index(), &per_dim, &per_dim);

        let base = self.rewriter.insert_value(metadata);
        self.name_after(base, owner, "base");
        base
    }

    fn free(&mut self, owner: Value) {
        let Flag::Value(flag) = self.flag(owner) else { return self.free_certainly(owner) };

        let then_region = self.rewriter.detached().new_region();
        let else_region = self.rewriter.detached().new_region();
        let mut guard = scf::If::build(flag, &[]);
        guard.regions.extend([then_region, else_region]);
        self.rewriter.insert(guard);

        let after_guard = self.rewriter.position;
        self.enter_empty(then_region);
        self.free_certainly(owner);
        self.rewriter.position = after_guard;
    }

    fn free_certainly(&mut self, owner: Value) {
        let whole = self.whole(owner);
        self.rewriter.insert(memref::Dealloc::build(whole));
    }

    /// Goes to the end of a region that yields nothing, and gives it a block if it has none.
    fn enter_empty(&mut self, region: Region) {
        let rewriter = &mut *self.rewriter;

        if rewriter.entry(region).is_none() {
            let block = rewriter.detached().new_block(&[]);
            rewriter.detached().append_block(region, block);

            let terminator = rewriter.region_op(region).and_then(|op| rewriter.def(op)?.terminator.as_deref());
            rewriter.position = Position::End(block);
            rewriter.create(terminator.expect("a region that may be empty has an implied terminator"), &[], &[], &[]);
        }

        let terminator = rewriter.entry(region).and_then(|block| rewriter.last_op(block));
        rewriter.position = Position::Before(terminator.expect("a terminator"));
    }

    fn logic(&mut self, build: fn(Value, Value, Type) -> OpState, left: Value, right: Value) -> Value {
        self.rewriter.insert_value(build(left, right, Type::i1()))
    }

    fn either(&mut self, left: Flag, right: Flag) -> Flag {
        match (left, right) {
            (Flag::Value(left), Flag::Value(right)) => Flag::Value(self.logic(arith::Ori::build, left, right)),
            (Flag::Known(false), other) | (other, Flag::Known(false)) => other,
            _ => Flag::Known(true),
        }
    }

    /// Frees the owner unless one of `heirs` is the same memory at run time. Gives for each whether it is.
    fn free_unless_inherited(&mut self, owner: Value, heirs: &[Value], near: Op) -> Vec<Value> {
        let whole = self.whole(owner);
        let is_owned = self.value(self.flag(owner), near);

        let types = vec![Type::i1(); heirs.len()];
        let dealloc = self.rewriter.insert(bufferization::Dealloc::build(&[whole], &[is_owned], heirs, &types));

        let matches = self.rewriter.results(dealloc).to_vec();
        self.name_after(matches[0], owner, "kept");
        matches
    }

    /// Of two values that are the same memory, only the first may own it.
    fn is_first_match(&mut self, matches: &[Value], index: usize, near: Op) -> Value {
        let mut is_first = matches[index];

        for &earlier in &matches[..index] {
            let always = self.value(Flag::Known(true), near);
            let earlier_is_other = self.logic(arith::Xori::build, earlier, always);
            is_first = self.logic(arith::Andi::build, is_first, earlier_is_other);
        }
        is_first
    }

    /// Frees what ends at the edge, and gives the flags of the values at `positions`.
    fn settle(&mut self, handover: &Handover, positions: &[usize], near: Op) -> Vec<Value> {
        // For each position, the conditions under which it inherits from one owner or another.
        let mut inheritances: FxHashMap<usize, Vec<Flag>> = FxHashMap::default();

        for &(owner, heir) in handover.given.iter().filter(|(_, heir)| positions.contains(heir)) {
            inheritances.entry(heir).or_default().push(self.flag(owner));
        }

        for (owner, heirs) in &handover.compared {
            let values: Vec<Value> = heirs.iter().map(|&heir| handover.values[heir]).collect();
            let matches = self.free_unless_inherited(*owner, &values, near);

            for (index, &heir) in heirs.iter().enumerate().filter(|(_, heir)| positions.contains(heir)) {
                let inherits = self.is_first_match(&matches, index, near);
                inheritances.entry(heir).or_default().push(Flag::Value(inherits));
            }
        }

        for &owner in &handover.freed {
            self.free(owner);
        }

        let mut flags = Vec::new();
        for position in positions {
            let conditions = inheritances.remove(position).unwrap_or_default();
            let flag = conditions.into_iter().fold(Flag::Known(false), |flag, condition| self.either(flag, condition));
            flags.push(self.value(flag, near));
        }
        flags
    }

    fn send(&mut self, sender: Sender, positions: &[usize]) {
        let unreached = Handover::default();
        let handover = self.plan.handovers.get(&sender).unwrap_or(&unreached);
        if !frees_any(handover) && positions.is_empty() {
            return;
        }

        self.rewriter.position = Position::Before(sender.op);
        match sender.successor {
            Some(successor) => self.send_along_edge(sender.op, successor, handover, positions),
            None => self.send_as_operands(sender.op, handover, positions),
        }
    }

    /// For a region's terminator, or a loop that passes its inits.
    fn send_as_operands(&mut self, op: Op, handover: &Handover, positions: &[usize]) {
        let flags = self.settle(handover, positions, op);
        let control = self.rewriter.buffers().control(op);

        self.rewriter.modify(op, |ir| match control {
            Some(Control::Loops(inits)) => ir.set_group(op, inits, &[ir.group(op, inits), &flags].concat()),
            _ => ir.set_operands(op, &[ir.operands(op), &flags].concat()),
        });
    }

    fn send_along_edge(&mut self, branch: Op, successor: usize, handover: &Handover, positions: &[usize]) {
        let edge_count = self.edges_of(branch).len();
        if edge_count == 1 || !frees_any(handover) {
            let flags = self.settle(handover, positions, branch);
            self.edges_of(branch)[successor].values.extend(flags);
            return;
        }

        // What is freed on one of several edges needs a block of its own.
        let detour = self.rewriter.detached().new_block(&[]);
        self.detours.entry(branch).or_default().push(detour);
        self.rewriter.position = Position::End(detour);
        let flags = self.settle(handover, positions, branch);

        let to_detour = Edge { target: detour, values: Vec::new() };
        let Edge { target, values } = std::mem::replace(&mut self.edges_of(branch)[successor], to_detour);
        let mut onward = cf::Br::build(&[values, flags].concat());
        onward.successors.push(target);
        self.rewriter.insert(onward);
    }

    fn edges_of(&mut self, branch: Op) -> &mut Vec<Edge> {
        let buffers = self.rewriter.buffers();
        let edge = |sender: Sender| Edge {
            target: buffers.successors(branch)[sender.successor.unwrap_or_default()],
            values: buffers.port(sender).map_or(Vec::new(), |port| buffers.operands(branch)[port.operands].to_vec()),
        };

        self.edges.entry(branch).or_insert_with(|| buffers.senders_at(branch).map(edge).collect())
    }
}

fn frees_any(handover: &Handover) -> bool {
    !handover.freed.is_empty() || !handover.compared.is_empty()
}

/// The constant among those at the top of the block, which is added if it is not there.
fn leading_constant(rewriter: &mut Rewriter, entry: Block, truth: bool) -> Value {
    let leading = rewriter.ops(entry).take_while(|&op| rewriter.has(op, Traits::CONSTANT));
    let found =
        leading.map(|op| rewriter.result(op)).find(|&value| literal(rewriter, value) == Some(Attr::bool(truth)));
    if let Some(constant) = found {
        return constant;
    }

    let position = std::mem::replace(&mut rewriter.position, Position::Start(entry));
    let constant = rewriter.insert_value(arith::Constant::build(Type::i1(), Attr::bool(truth)));
    rewriter.position = position;
    constant
}
