//! Sizes that are known to be equal, kept as replacements for their leaves.

use super::{Atom, Operation, Size};
use rustc_hash::FxHashMap;

/// A solution may hold a leaf that was solved later. So many such steps are followed.
const MAX_STEPS: usize = 8;

#[derive(Clone, Default)]
pub struct Solutions {
    sizes: FxHashMap<Atom, Size>,
    /// The dividend and the divisor of each division that leaves no remainder.
    exact: Vec<(Size, Size)>,
}

impl Solutions {
    pub fn insert(&mut self, leaf: Atom, size: Size) {
        self.sizes.insert(leaf, size);
    }

    pub fn apply(&self, size: &Size) -> Size {
        let mut size = size.clone();
        if self.sizes.is_empty() {
            return size;
        }

        for _ in 0..MAX_STEPS {
            let next = size.replacing(|leaf| self.sizes.get(leaf).cloned());
            if next == size {
                break;
            }
            size = next;
        }
        size
    }

    /// Learns what it can from `left = right`. It solves for the leaf of the highest `rank`, and for none without one.
    pub(super) fn equate<R: Ord>(
        &mut self,
        left: &Size,
        right: &Size,
        rank: &impl Fn(&Atom) -> Option<R>,
    ) -> Option<()> {
        let difference = self.apply(left).minus(&self.apply(right))?;

        let solvable = difference.summands().filter_map(|leaf| Some((rank(leaf)?, leaf, difference.solved_for(leaf)?)));
        if let Some((_, leaf, solution)) = solvable.max_by(|one, other| one.0.cmp(&other.0)) {
            self.insert(leaf.clone(), solution);
            return Some(());
        }

        let mut operations = difference.summands().filter(|atom| matches!(atom, Atom::Applied(..)));
        let (Some(atom @ Atom::Applied(operation, sides)), None) = (operations.next(), operations.next()) else {
            return None;
        };
        let outcome = difference.solved_for(atom)?;

        let is_this_division =
            |(dividend, divisor): &(Size, Size)| self.apply(dividend) == sides.0 && *divisor == sides.1;
        match operation {
            Operation::Mod if outcome.as_constant() == Some(0) => self.exact.push((**sides).clone()),
            Operation::FloorDiv => {
                // It is taken out, so that the same division cannot come up again and again.
                self.exact.remove(self.exact.iter().position(is_this_division)?);
                self.equate(&sides.0, &outcome.times(&sides.1)?, rank);
            }
            _ => {}
        }
        Some(())
    }
}
