//! Follows one buffer along def-use edges, at a cost that does not depend on the rest of its function.

use super::{Buffers, Origin, Step};
use indexmap::IndexSet;
use ir::{Use, Value, limits};
use rustc_hash::FxBuildHasher;

pub struct Trace {
    /// The buffer, then each value that may be the same memory.
    pub aliases: IndexSet<Value, FxBuildHasher>,
    /// The uses of the aliases.
    pub steps: Vec<(Use, Step)>,
    /// The first so many steps are on values that are always the buffer.
    pub certain: usize,
    /// False if there were too many uses to follow.
    pub is_whole: bool,
}

impl Buffers<'_> {
    /// The value that this one is a view of, through up to `CHAIN_LENGTH` views, or else itself.
    pub fn base(&self, value: Value) -> Value {
        let source = |&view: &Value| if let Origin::View(source) = self.origin_of(view) { Some(source) } else { None };
        std::iter::successors(Some(value), source).take(limits::CHAIN_LENGTH + 1).last().unwrap_or(value)
    }

    /// The values that are neither views nor merges, and of which `value` may be an alias. `None` if too many.
    pub fn roots(&self, value: Value) -> Option<Vec<Value>> {
        let (mut seen, mut roots, mut next) = (IndexSet::<_, FxBuildHasher>::from_iter([value]), Vec::new(), 0);
        while let Some(&alias) = seen.get_index(next) {
            match self.origin_of(alias) {
                Origin::View(source) => seen.extend([source]),
                Origin::Merge => seen.extend(self.merged(alias)),
                _ => roots.push(alias),
            }
            next += 1;
            (seen.len() <= limits::CHAIN_LENGTH).then_some(())?;
        }
        Some(roots)
    }

    pub fn trace(&self, buffer: Value) -> Trace {
        let mut trace = Trace { aliases: IndexSet::from_iter([buffer]), steps: Vec::new(), certain: 0, is_whole: true };
        let (mut merges, mut merged, mut next) = (Vec::new(), 0, 0);
        for is_certain in [true, false] {
            trace.aliases.extend(merges.drain(..));
            while let Some(&alias) = trace.aliases.get_index(next) {
                next += 1;
                merged += usize::from(!is_certain && !matches!(self.origin_of(alias), Origin::View(_)));
                if trace.steps.len() + self.uses(alias).len() > limits::BUFFER_USES || merged > limits::BUFFER_MERGES {
                    return Trace { is_whole: false, ..trace };
                }
                for &used in self.uses(alias) {
                    let step = self.step(used);
                    match &step {
                        Step::Views(view) => trace.aliases.extend([*view]),
                        Step::Merges(targets) if is_certain => merges.extend(targets.iter().copied()),
                        Step::Merges(targets) => trace.aliases.extend(targets.iter().copied()),
                        _ => {}
                    }
                    trace.steps.push((used, step));
                }
            }
            if is_certain {
                trace.certain = trace.steps.len();
            }
        }
        trace
    }
}
