//! Takes in a unit that holds some ops of the same text.

use super::Unit;
use ir::{Entity, Renumbering};

impl Unit {
    /// The root of `other` stays behind with its ops, for the caller to take them out and erase it. No name is declared.
    pub(crate) fn merge(&mut self, mut other: Unit) -> Renumbering {
        let new = self.ir.merge(other.ir);

        for rare in other.ops.values_mut().iter_mut().filter_map(|source| source.rare.as_mut()) {
            rare.header = rare.header.map(|header| new.block(header));
        }

        for (start, op) in other.starts.all() {
            self.starts.set(new.op(op), start);
        }
        self.ops.append(new.op(Entity::from_index(0)), other.ops);
        self.regions.append(new.region(Entity::from_index(0)), other.regions);
        self.labels.append(new.block(Entity::from_index(0)), other.labels);
        self.definitions.append(new.value(Entity::from_index(0)), other.definitions);

        self.header_owners.extend(other.header_owners.iter().map(|(&header, &op)| (new.block(header), new.op(op))));
        self.far_readers.extend(other.far_readers.iter().map(|&op| new.op(op)));

        if let Some(disputed) = other.disputed {
            self.dispute(disputed);
        }
        for (dialect, count) in other.dated_dialects {
            *self.dated_dialects.entry(dialect).or_default() += count;
        }
        self.older_bodies += other.older_bodies;
        self.newer_ops += other.newer_ops;

        new
    }
}
