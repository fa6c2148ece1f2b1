//! The places where control flow hands values on, by operand position.

use super::{Buffers, Control};
use ir::{Block, Op, Traits, Use, Value, ValueDef};
use ods::Defined;
use smallvec::{SmallVec, smallvec};
use std::ops::Range;

/// A list of values that are handed in together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Receiver {
    /// The block's arguments from this position on.
    Arguments(Block, usize),
    Results(Op),
}

/// An op that hands values on. For a branch, also the position of the successor that gets them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sender {
    pub op: Op,
    pub successor: Option<usize>,
}

/// Which operands a sender hands on, and who may get them: a loop's yield feeds the next round or the results.
pub struct Port {
    pub operands: Range<usize>,
    pub receivers: SmallVec<[Receiver; 2]>,
}

impl Buffers<'_> {
    pub fn received(&self, receiver: Receiver) -> &[Value] {
        match receiver {
            Receiver::Arguments(block, start) => self.args(block).get(start..).unwrap_or_default(),
            Receiver::Results(op) => self.results(op),
        }
    }

    pub fn port(&self, Sender { op, successor }: Sender) -> Option<Port> {
        if let Some(index) = successor {
            let operands_for = self.hooks.verifiers.successor_operands.get(self, op).first()?;
            let receiver = Receiver::Arguments(self.successors(op)[index], 0);
            return Some(Port { operands: operands_for(self, op, index)?, receivers: smallvec![receiver] });
        }

        let is_terminator = self.has(op, Traits::TERMINATOR);
        let owner = if is_terminator { self.parent(op)? } else { op };
        let arguments = |region, start| Some(Receiver::Arguments(self.body(owner, region)?, start));
        let operand_count = self.operands(op).len();

        let (start, receivers) = match self.control(owner)? {
            Control::Chooses if is_terminator => (0, smallvec![Receiver::Results(owner)]),
            Control::Chooses | Control::Repeats => return None,
            Control::Loops(inits) => {
                let start = if is_terminator { 0 } else { operand_count - self.group(op, inits).len() };
                (start, smallvec![arguments(0, 1)?, Receiver::Results(owner)])
            }
            // The first operand of the first region's terminator is the condition.
            Control::LoopsWhile if self.block_of(op) == self.body(owner, 0) => {
                (1, smallvec![arguments(1, 0)?, Receiver::Results(owner)])
            }
            Control::LoopsWhile => (0, smallvec![arguments(0, 0)?]),
        };
        Some(Port { operands: start..operand_count, receivers })
    }

    /// One for each successor, or else the op itself.
    pub fn senders_at(&self, op: Op) -> impl Iterator<Item = Sender> + use<> {
        let count = self.successors(op).len();
        (0..count.max(1)).map(move |index| Sender { op, successor: (count > 0).then_some(index) })
    }

    /// All that feed the receiver.
    pub fn senders(&self, receiver: Receiver) -> Vec<(Sender, Port)> {
        let mut ops: Vec<Op> = match receiver {
            Receiver::Arguments(block, _) if !self.incoming(block).is_empty() => self.incoming(block).to_vec(),
            Receiver::Arguments(block, _) => self.block_op(block).map_or(Vec::new(), |op| self.with_terminators(op)),
            Receiver::Results(op) => self.with_terminators(op),
        };
        ops.sort_unstable();
        ops.dedup();

        let senders = ops.into_iter().flat_map(|op| self.senders_at(op));
        let ports = senders.filter_map(|sender| Some((sender, self.port(sender)?)));
        ports.filter(|(_, port)| port.receivers.contains(&receiver)).collect()
    }

    fn with_terminators(&self, op: Op) -> Vec<Op> {
        self.blocks_in(op).filter_map(|block| self.last_op(block)).chain([op]).collect()
    }

    /// The receiver that holds the value, and its position there. `None` unless we know all that feed it.
    pub fn receiver_of(&self, value: Value) -> Option<(Receiver, usize)> {
        let control = self.control(self.owner(value)?).filter(|&control| control != Control::Repeats);

        match self.value_def(value) {
            ValueDef::Result(op, index) if control.is_some() => Some((Receiver::Results(op), index as usize)),
            ValueDef::Argument(block, index) if self.entry(self.block_region(block)?) == Some(block) => {
                // A loop's own variable comes first.
                let start = if matches!(control?, Control::Loops(_)) { 1 } else { 0 };
                Some((Receiver::Arguments(block, start), (index as usize).checked_sub(start)?))
            }
            ValueDef::Argument(block, index) => {
                let is_known = |&branch: &Op| !self.hooks.verifiers.successor_operands.get(self, branch).is_empty();
                self.incoming(block).iter().all(is_known).then_some((Receiver::Arguments(block, 0), index as usize))
            }
            _ => None,
        }
    }

    /// The values that the operand becomes, if control flow hands it on.
    pub(super) fn handed_to(&self, Use { op, index }: Use) -> Option<SmallVec<[Value; 2]>> {
        let index = index as usize;
        let mut ports = self.senders_at(op).filter_map(|sender| self.port(sender));
        let port = ports.find(|port| port.operands.contains(&index))?;

        let position = index - port.operands.start;
        port.receivers.iter().map(|&receiver| self.received(receiver).get(position).copied()).collect()
    }
}
