//! Gives checks their prefixes, so that what several runs have in common is written once.

use crate::generate::Check;
use crate::{Invocation, Kind};
use std::collections::BTreeSet;

/// Checks that the same runs read.
pub struct Block<'a> {
    pub prefix: &'a str,
    pub checks: &'a [Check],
}

pub struct PrefixChooser<'a> {
    /// Each prefix with the runs that read it. Those of the most runs come first.
    prefixes: Vec<(&'a str, BTreeSet<usize>)>,
    /// FileCheck refuses a prefix that no directive has.
    pub unused: BTreeSet<&'a str>,
}

/// Two runs whose outputs differ where they have no prefixes of their own.
pub struct Conflict(pub usize);

impl<'a> PrefixChooser<'a> {
    pub fn new(invocations: &[&'a Invocation]) -> PrefixChooser<'a> {
        let mut prefixes: Vec<(&str, BTreeSet<usize>)> = Vec::new();

        for (run, invocation) in invocations.iter().enumerate() {
            for prefix in &invocation.prefixes {
                match prefixes.iter_mut().find(|(known, _)| known == prefix) {
                    Some((_, runs)) => drop(runs.insert(run)),
                    None => prefixes.push((prefix, BTreeSet::from([run]))),
                }
            }
        }

        prefixes.sort_by_key(|(_, runs)| std::cmp::Reverse(runs.len()));
        PrefixChooser { prefixes, unused: BTreeSet::new() }
    }

    pub fn all(&self) -> impl Iterator<Item = &'a str> {
        self.prefixes.iter().map(|(prefix, _)| *prefix)
    }

    /// Prefixes that between them reach each of the runs once, and no other run.
    fn cover(&self, runs: &BTreeSet<usize>, prefers_unused: bool) -> Option<Vec<(&'a str, BTreeSet<usize>)>> {
        let mut candidates: Vec<_> = self.prefixes.iter().collect();
        candidates.sort_by_key(|(prefix, _)| prefers_unused && !self.unused.contains(prefix));

        let mut remaining = runs.clone();
        let mut cover = Vec::new();
        for (prefix, readers) in candidates {
            if readers.is_subset(&remaining) {
                remaining = &remaining - readers;
                cover.push((*prefix, readers.clone()));
            }
        }
        remaining.is_empty().then_some(cover)
    }

    /// `parts` has one list of checks for each run.
    fn assign(&mut self, parts: &[&'a [Check]]) -> Result<Vec<(Block<'a>, BTreeSet<usize>)>, Conflict> {
        let mut blocks = Vec::new();

        for (run, &checks) in parts.iter().enumerate() {
            if checks.is_empty() || parts[..run].contains(&checks) {
                continue;
            }

            let runs = (run..parts.len()).filter(|&other| parts[other] == checks).collect();
            let cover = self.cover(&runs, true).or_else(|| self.cover(&runs, false)).ok_or(Conflict(run))?;
            for (prefix, readers) in cover {
                self.unused.remove(prefix);
                blocks.push((Block { prefix, checks }, readers));
            }
        }
        Ok(blocks)
    }

    /// The blocks of one function, given its checks for each run. Runs that differ only below the label share that.
    pub fn blocks(&mut self, checks: &[&'a [Check]]) -> Result<Vec<Block<'a>>, Conflict> {
        let label_length =
            |checks: &[Check]| usize::from(checks.first().is_some_and(|first| first.kind == Kind::Label));
        let (labels, bodies): (Vec<_>, Vec<_>) =
            checks.iter().map(|checks| checks.split_at(label_length(checks))).unzip();

        let bodies = self.assign(&bodies)?;
        let mut labels = self.assign(&labels)?;

        let mut blocks = Vec::new();
        for (body, runs) in bodies {
            blocks.extend(labels.extract_if(.., |(_, readers)| !readers.is_disjoint(&runs)).map(|(label, _)| label));
            blocks.push(body);
        }

        blocks.extend(labels.into_iter().map(|(label, _)| label));
        Ok(blocks)
    }
}
