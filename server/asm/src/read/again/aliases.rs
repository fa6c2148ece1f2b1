//! Reads again the definitions of aliases that stand in a run, and tells which now mean something else.

use super::Run;
use crate::parse::KEPT_ALIAS_BYTES;
use crate::source::TopLevelText;
use crate::{Alias, Problem, Unit};
use ir::{Code, Name};
use std::ops::Range;

/// What a run takes away before it is read, so that it can be put back if the run fails.
#[derive(Default)]
pub(super) struct Redefinition {
    /// Of the unit's top-level texts.
    replaced: Range<usize>,
    old: Vec<(Name, Alias)>,
    old_problems: Vec<Problem>,
    pub new: Vec<TopLevelText>,
}

/// Whether each use of the one reads as a use of the other would.
fn has_same_meaning(old: &Alias, new: &Alias) -> bool {
    let is_written_out = old.expansion.max(new.expansion) <= KEPT_ALIAS_BYTES;
    old.value == new.value && old.depth == new.depth && (is_written_out || old.expansion == new.expansion)
}

impl Unit {
    fn root_problems(&mut self) -> &mut Vec<Problem> {
        &mut self.ops[self.root].rare.get_or_insert_default().problems
    }

    /// The index of the first top-level text that starts at `offset` or later.
    pub(super) fn top_level_text_from(&self, offset: u32) -> usize {
        self.top_level_text.partition_point(|text| text.span.start < offset)
    }

    /// Forgets the aliases that the run defines. `None` if it holds metadata, which is read only with the whole chunk.
    pub(super) fn begin_redefinition(&mut self, run: &Run) -> Option<Redefinition> {
        let replaced = self.top_level_text_from(run.span.start)..self.top_level_text_from(run.span.end + 1);
        let texts = &self.top_level_text[replaced.clone()];
        if texts.iter().any(|text| text.is_metadata) {
            return None;
        }

        let old = texts.iter().filter_map(|text| self.aliases.remove_entry(&text.alias?)).collect();
        Some(Redefinition { replaced, old, old_problems: std::mem::take(self.root_problems()), new: Vec::new() })
    }

    /// Whether the whole chunk would be read to the same aliases, if the run stops at `stop`.
    pub(super) fn is_confined(&self, redefinition: &Redefinition, stop: u32) -> bool {
        let has_passed_text = self.top_level_text_from(stop) > redefinition.replaced.end;

        // Which of two definitions counts depends on text anywhere in the chunk.
        let new_problems = self.ops[self.root].rare.iter().flat_map(|rare| &rare.problems);
        let has_rivals =
            new_problems.chain(&redefinition.old_problems).any(|problem| problem.code == Code::RedefinedAlias);
        let defines_any = !redefinition.replaced.is_empty() || !redefinition.new.is_empty();

        let may_clash = has_rivals && defines_any;

        !has_passed_text && !may_clash
    }

    /// The aliases that are new, gone or different.
    pub(super) fn changed_aliases(&self, redefinition: &Redefinition) -> Vec<Name> {
        let old: rustc_hash::FxHashMap<Name, &Alias> =
            redefinition.old.iter().map(|(name, alias)| (*name, alias)).collect();
        let is_same = |name: &Name| {
            old.get(name).zip(self.aliases.get(name)).is_some_and(|(old, new)| has_same_meaning(old, new))
        };

        let added = redefinition.new.iter().filter_map(|text| text.alias).filter(|name| !old.contains_key(name));
        redefinition.old.iter().map(|(name, _)| *name).chain(added).filter(|name| !is_same(name)).collect()
    }

    pub(super) fn undo_redefinition(&mut self, redefinition: Redefinition) {
        for name in redefinition.new.iter().filter_map(|text| text.alias) {
            self.aliases.remove(&name);
        }

        self.aliases.extend(redefinition.old);
        *self.root_problems() = redefinition.old_problems;
    }

    /// `read` is the text that the run has covered.
    pub(super) fn finish_redefinition(&mut self, redefinition: Redefinition, read: Range<u32>) {
        self.top_level_text.splice(redefinition.replaced, redefinition.new);

        let problems = self.root_problems();
        problems.extend(redefinition.old_problems.into_iter().filter(|problem| !read.contains(&problem.span.start)));
        problems.sort_by_key(|problem| problem.span.start);
    }
}
