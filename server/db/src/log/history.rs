//! Finds what each dump is to be compared with.
//!
//! Dumps of functions and of their module take turns. So the state before a function's dump may lie inside a module's,
//! and the state before a module's is its last dump with each function replaced by any later dump of that.

use super::identity::{Identities, Key};
use super::scan::{Content, MODULE, Scan};
use super::storage::Segment;
use super::{Change, Dump, Excerpt, Part};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PartId {
    dump: usize,
    part: usize,
}

#[derive(Default)]
pub struct History {
    pub dumps: Vec<Dump>,
    /// For each part of each dump.
    contents: Vec<Vec<Content>>,
    keys: Vec<Vec<Key>>,
    identities: Identities,
    /// Where each part was last shown, by its key.
    latest: FxHashMap<Key, PartId>,
}

#[derive(Default)]
struct Baseline {
    excerpts: Vec<Excerpt>,
    parts: Vec<PartId>,
}

impl Baseline {
    fn add_lines(&mut self, dump: usize, lines: Range<usize>) {
        match self.excerpts.last_mut() {
            _ if lines.is_empty() => {}
            Some(last) if last.dump == dump && last.lines.end == lines.start => last.lines.end = lines.end,
            _ => self.excerpts.push(Excerpt { dump, lines }),
        }
    }
}

/// The indices of the parts directly in the one at `parent`.
fn children(parts: &[Part], parent: usize) -> impl Iterator<Item = usize> {
    let within = move |index: usize| (index < parts[parent].end).then_some(index);
    std::iter::successors(within(parent + 1), move |&child| within(parts[child].end))
}

impl History {
    pub fn add(&mut self, segment: Segment, scan: Scan) {
        let Scan { header: Some(header), line_count, parts, contents, .. } = scan else { return };
        let dump = self.dumps.len();

        let op_count = contents.iter().flat_map(|content| &content.op_counts).map(|(_, count)| count).sum();
        self.keys.push(self.identities.keys_of(&parts));
        self.contents.push(contents);

        let Segment { place, bytes } = segment;
        let change = Change::First;
        self.dumps.push(Dump { header, place, line_count, bytes, parts, op_count, baseline: Vec::new(), change });

        if let Some(baseline) = self.baseline(dump) {
            self.dumps[dump].change = self.change(dump, &baseline);
            self.dumps[dump].baseline = baseline.excerpts;
        }

        for (part, key) in self.keys[dump].iter().enumerate() {
            self.latest.insert(key.clone(), PartId { dump, part });
        }
    }

    fn part(&self, id: PartId) -> &Part {
        &self.dumps[id.dump].parts[id.part]
    }

    fn baseline(&self, dump: usize) -> Option<Baseline> {
        let mut baseline = Baseline::default();

        match self.latest.get(self.keys[dump].first()?) {
            Some(&earlier) => self.compose(earlier, &mut baseline),
            None => self.compose_first_module(dump, &mut baseline)?,
        }
        Some(baseline)
    }

    /// Adds the part, with each part in it as that was last shown.
    fn compose(&self, id: PartId, baseline: &mut Baseline) {
        let lines = &self.part(id).lines;
        let mut line = lines.start;
        baseline.parts.push(id);

        for part in children(&self.dumps[id.dump].parts, id.part) {
            let child = PartId { part, ..id };
            baseline.add_lines(id.dump, line..self.part(child).lines.start);
            line = self.part(child).lines.end;

            let later = self.latest.get(&self.keys[id.dump][part]).filter(|later| later.dump > id.dump);
            self.compose(later.copied().unwrap_or(child), baseline);
        }
        baseline.add_lines(id.dump, line..lines.end);
    }

    /// Of a module that has not been shown yet, only the functions that were dumped alone are known. They are put
    /// between the dump's own first and last line. `None` if there are none.
    fn compose_first_module(&self, dump: usize, baseline: &mut Baseline) -> Option<()> {
        let parts = &self.dumps[dump].parts;

        let mut known = Vec::new();
        let mut index = 1;
        while index < parts[0].end {
            let earlier = self.latest.get(&self.keys[dump][index]);
            known.extend(earlier);
            index = if earlier.is_some() { parts[index].end } else { index + 1 };
        }
        if known.is_empty() {
            return None;
        }

        // What else was dumped before the top-level module is what the pass has removed.
        if parts[0].name == MODULE {
            let present: FxHashSet<&Key> = self.keys[dump].iter().collect();
            let absent = self.latest.iter().filter(|(key, id)| id.part == 0 && !present.contains(key));

            let mut removed: Vec<PartId> = absent.map(|(_, &id)| id).collect();
            removed.sort();
            for id in removed {
                known.insert(known.iter().position(|&other| other > id).unwrap_or(known.len()), id);
            }
        }

        let lines = &parts[0].lines;
        baseline.add_lines(dump, lines.start..lines.start + 1);
        known.into_iter().for_each(|id| self.compose(id, baseline));
        baseline.add_lines(dump, lines.end - 1..lines.end);
        Some(())
    }

    fn change(&self, dump: usize, baseline: &Baseline) -> Change {
        let old = || baseline.parts.iter().map(|id| &self.contents[id.dump][id.part]);
        let mut new = &self.contents[dump][..];
        let mut differences: FxHashMap<&str, isize> = FxHashMap::default();

        // The first dump of a module lends its own op to the baseline. Only what else is directly in it is new.
        if baseline.excerpts[0].dump == dump {
            let others = new[0].op_counts.iter().filter(|(name, _)| !name.ends_with(MODULE));
            differences.extend(others.map(|(name, count)| (name.as_str(), *count as isize)));
            new = &new[1..];
        }

        let fingerprint = |content: &Content| content.fingerprint;
        if differences.is_empty() && old().map(fingerprint).eq(new.iter().map(fingerprint)) {
            return Change::Unchanged;
        }

        for (content, sign) in old().map(|content| (content, -1)).chain(new.iter().map(|content| (content, 1))) {
            for (name, count) in &content.op_counts {
                *differences.entry(name).or_default() += sign * *count as isize;
            }
        }

        let differing = differences.into_iter().filter(|&(_, difference)| difference != 0);
        let mut ops: Vec<(String, isize)> = differing.map(|(name, difference)| (name.to_owned(), difference)).collect();
        ops.sort_by_cached_key(|(name, difference)| (Reverse(difference.abs()), name.clone()));
        Change::Ops(ops)
    }
}
