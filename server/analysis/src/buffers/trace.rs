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

impl Trace {
    /// The steps on the values that are always the buffer.
    pub fn certain_steps(&self) -> &[(Use, Step)] {
        &self.steps[..self.certain]
    }

    /// The uses whose steps are as wanted.
    pub fn uses_where(&self, is_wanted: fn(&Step) -> bool) -> impl Iterator<Item = Use> {
        self.steps.iter().filter(move |(_, step)| is_wanted(step)).map(|&(used, _)| used)
    }

    pub fn has_step(&self, is_wanted: fn(&Step) -> bool) -> bool {
        self.uses_where(is_wanted).next().is_some()
    }
}

impl Buffers<'_> {
    /// The value that this one is a view of, through up to `CHAIN_LENGTH` views, or else itself.
    pub fn base(&self, mut value: Value) -> Value {
        for _ in 0..limits::CHAIN_LENGTH {
            let Origin::View(source) = self.origin_of(value) else { break };
            value = source;
        }
        value
    }

    /// The values that are neither views nor merges, and of which `value` may be an alias. `None` if too many.
    pub fn roots(&self, value: Value) -> Option<Vec<Value>> {
        let mut aliases = IndexSet::<_, FxBuildHasher>::from_iter([value]);
        let mut visited = 0;
        let mut roots = Vec::new();

        while let Some(&alias) = aliases.get_index(visited) {
            visited += 1;
            match self.origin_of(alias) {
                Origin::View(source) => aliases.extend([source]),
                Origin::Merge => aliases.extend(self.merged(alias)),
                _ => roots.push(alias),
            }

            if aliases.len() > limits::CHAIN_LENGTH {
                return None;
            }
        }
        Some(roots)
    }

    pub fn trace(&self, buffer: Value) -> Trace {
        let mut trace =
            Trace { aliases: IndexSet::from_iter([buffer]), steps: Vec::new(), certain: 0, is_whole: false };
        let mut visited = 0;

        // First the buffer and its views.
        let mut merges = Vec::new();
        while let Some(&alias) = trace.aliases.get_index(visited) {
            visited += 1;
            let Some(targets) = self.follow_uses(alias, &mut trace) else { return trace };
            merges.extend(targets);
        }
        trace.certain = trace.steps.len();

        // Then all that it may become.
        trace.aliases.extend(merges);
        let mut merge_count = 0;
        while let Some(&alias) = trace.aliases.get_index(visited) {
            visited += 1;
            if !matches!(self.origin_of(alias), Origin::View(_)) {
                merge_count += 1;
            }
            if merge_count > limits::BUFFER_MERGES {
                return trace;
            }

            let Some(targets) = self.follow_uses(alias, &mut trace) else { return trace };
            trace.aliases.extend(targets);
        }

        Trace { is_whole: true, ..trace }
    }

    /// Adds the alias's steps and views to the trace, and gives the values that it merges into. `None` past the limit.
    fn follow_uses(&self, alias: Value, trace: &mut Trace) -> Option<Vec<Value>> {
        if trace.steps.len() + self.uses(alias).len() > limits::BUFFER_USES {
            return None;
        }

        let mut merges = Vec::new();
        for &used in self.uses(alias) {
            let step = self.step(used);
            match &step {
                Step::Views(view) => trace.aliases.extend([*view]),
                Step::Merges(targets) => merges.extend(targets),
                _ => {}
            }
            trace.steps.push((used, step));
        }
        Some(merges)
    }
}
