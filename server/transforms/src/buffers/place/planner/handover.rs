//! Moves ownership along one edge of control flow.

use super::Planner;
use crate::buffers::place::plan::{Handover, Lenders};
use analysis::buffers::Role;
use analysis::buffers::ports::{Port, Sender};
use ir::{Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// Who may own the memory of one value that the edge hands on, once the edge is passed.
struct Claim {
    /// The owners that outlive the edge.
    lenders: Lenders,
    /// The positions of the values that may have inherited it.
    heirs: SmallVec<[usize; 2]>,
}

impl Planner<'_> {
    /// The owners in `ending` do not outlive the edge; those in `kept` do.
    pub(super) fn hand_over(&mut self, sender: Sender, ending: Vec<Value>, kept: &FxHashSet<Value>) -> Option<()> {
        let buffers = self.graph.buffers;
        let port = buffers.port(sender);

        let operands = buffers.operands(sender.op);
        let values = match &port {
            Some(port) => &operands[port.operands.clone()],
            None if buffers.role(sender.op) == Some(Role::Returns) => operands,
            None => &[],
        };
        let mut handover = Handover { values: values.to_vec(), ..Handover::default() };
        let mut claims: Vec<Claim> =
            values.iter().map(|&value| Claim { lenders: self.lenders(value), heirs: SmallVec::new() }).collect();

        let mut borrowers = borrowers_by_owner(&claims);
        for owner in self.in_order_of_freeing(ending) {
            match borrowers.remove(&owner) {
                Some(positions) => self.bequeath(owner, &positions, &mut handover, &mut claims)?,
                None => handover.freed.push(owner),
            }
        }

        self.drop_lost_lenders(&mut claims, sender.op, kept);
        if let Some(port) = port {
            self.lend_to_receivers(&port, &claims)?;
        }

        self.plan.handovers.insert(sender, handover);
        Some(())
    }

    /// Passes an owner's memory on to the values at `positions`, each of which may be that memory.
    fn bequeath(
        &mut self,
        owner: Value,
        positions: &[usize],
        handover: &mut Handover,
        claims: &mut [Claim],
    ) -> Option<()> {
        self.spend(positions.len().pow(2))?;
        for &position in positions {
            claims[position].lenders.owners.remove(&owner);
        }

        let base = |position: usize| self.base(handover.values[position]);
        if let Some(heir) = positions.iter().copied().find(|&position| base(position) == Some(owner)) {
            for &position in positions {
                claims[position].heirs.push(heir);
            }
            handover.given.push((owner, heir));
            return Some(());
        }

        // Only a comparison at run time tells. The first value that is the memory gets it.
        let mut seen = FxHashSet::default();
        let candidates: Vec<usize> =
            positions.iter().copied().filter(|&position| seen.insert(base(position))).collect();
        for &position in positions {
            claims[position].heirs.extend(candidates.iter().copied().filter(|&heir| heir <= position));
        }
        handover.compared.push((owner, candidates));
        Some(())
    }

    /// Before the walk has settled, a lender of the sender's region may already be gone.
    fn drop_lost_lenders(&self, claims: &mut [Claim], sender: Op, kept: &FxHashSet<Value>) {
        let ir = self.graph.buffers.ir;
        let is_local =
            |owner: Value| ir.value_block(owner).and_then(|block| ir.block_region(block)) == ir.region_of(sender);

        for claim in claims {
            claim.lenders.owners.retain(|&owner| kept.contains(&owner) || !is_local(owner));
        }
    }

    fn lend_to_receivers(&mut self, port: &Port, claims: &[Claim]) -> Option<()> {
        let buffers = self.graph.buffers;

        for &receiver in &port.receivers {
            let targets = buffers.received(receiver);

            for (&target, claim) in targets.iter().zip(claims) {
                if self.tracked.contains(&target) {
                    let mut lenders = claim.lenders.clone();
                    lenders.owners.extend(claim.heirs.iter().map(|&heir| targets[heir]));
                    self.has_grown |= self.lend(target, lenders)?;
                }
            }
        }
        Some(())
    }
}

/// For each owner, the positions of the values that may be its memory.
fn borrowers_by_owner(claims: &[Claim]) -> FxHashMap<Value, Vec<usize>> {
    let mut borrowers: FxHashMap<Value, Vec<usize>> = FxHashMap::default();

    for (position, claim) in claims.iter().enumerate() {
        for &owner in &claim.lenders.owners {
            borrowers.entry(owner).or_default().push(position);
        }
    }
    borrowers
}
