//! Pairs the lines of two listings, whatever names they use.
//!
//! Without their names many lines look alike. So lines are first paired by all that they are computed from, then by
//! the ops that make their operands, and only in the gaps that remain by their own text.

use super::listing::{Line, Variable};
use rustc_hash::{FxBuildHasher, FxHashMap};
use similar::{Algorithm, DiffOp};
use std::hash::BuildHasher;
use std::ops::Range;
use std::time::{Duration, Instant};

/// After this long, what is left gets a coarser pairing.
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// One way to tell lines apart, with a key for each old and each new line.
struct Round {
    keys: [Vec<Option<u64>>; 2],
    /// Whether a key counts only if one line has it on each side. Closing braces must not be paired before their ops.
    wants_unique: bool,
}

/// Each line's own key, mixed with the keys of the lines that define what it uses. Those are mixed keys too if
/// `is_transitive`.
fn keys_with_operands(lines: &[&Line], is_transitive: bool) -> Vec<Option<u64>> {
    let mut definitions: FxHashMap<Variable, (u64, usize)> = FxHashMap::default();
    let mut keys = Vec::with_capacity(lines.len());

    for line in lines {
        let uses = line.mentions.iter().filter(|mention| !mention.is_definition);
        let key = uses.fold(line.key, |key, used| FxBuildHasher.hash_one((key, definitions.get(&used.variable))));
        keys.push(Some(key));

        let handed_on = if is_transitive { key } else { line.key };
        let defined = line.mentions.iter().filter(|mention| mention.is_definition).enumerate();
        definitions.extend(defined.map(|(position, mention)| (mention.variable, (handed_on, position))));
    }
    keys
}

struct Aligner {
    pairs: Vec<(usize, usize)>,
    deadline: Instant,
}

impl Aligner {
    fn align(&mut self, rounds: &[Round], mut old: Range<usize>, mut new: Range<usize>) {
        let Some((round, later_rounds)) = rounds.split_first() else { return };
        if old.is_empty() || new.is_empty() {
            return;
        }

        for (old_line, new_line) in self.anchors(round, [old.clone(), new.clone()]) {
            self.align(later_rounds, old.start..old_line, new.start..new_line);
            self.pairs.push((old_line, new_line));
            old.start = old_line + 1;
            new.start = new_line + 1;
        }
        self.align(later_rounds, old, new);
    }

    /// The longest run of pairs with equal keys that keeps both sides in order.
    fn anchors(&self, round: &Round, ranges: [Range<usize>; 2]) -> Vec<(usize, usize)> {
        let keyed = |side: usize| ranges[side].clone().filter_map(move |line| Some((line, round.keys[side][line]?)));

        let mut counts: FxHashMap<u64, [usize; 2]> = FxHashMap::default();
        for side in [0, 1] {
            keyed(side).for_each(|(_, key)| counts.entry(key).or_default()[side] += 1);
        }

        // Leaving out what cannot be paired keeps the search short, even where a pass has replaced most ops.
        let can_pair = |key: u64| if round.wants_unique { counts[&key] == [1, 1] } else { !counts[&key].contains(&0) };
        let [(old_lines, old_keys), (new_lines, new_keys)]: [(Vec<usize>, Vec<u64>); 2] =
            [0, 1].map(|side| keyed(side).filter(|&(_, key)| can_pair(key)).unzip());

        let mut anchors = Vec::new();
        for run in similar::capture_diff_slices_deadline(Algorithm::Myers, &old_keys, &new_keys, Some(self.deadline)) {
            if let DiffOp::Equal { .. } = run {
                anchors.extend(run.old_range().zip(run.new_range()).map(|(old, new)| (old_lines[old], new_lines[new])));
            }
        }
        anchors
    }
}

/// The indices of the paired lines, in order. The two of a pair have the same text, or at least start the same op.
pub fn align(old: &[&Line], new: &[&Line]) -> Vec<(usize, usize)> {
    let round = |wants_unique, keys_of: &dyn Fn(&[&Line]) -> Vec<Option<u64>>| Round {
        keys: [old, new].map(keys_of),
        wants_unique,
    };
    let own_keys = |lines: &[&Line]| lines.iter().map(|line| Some(line.key)).collect();
    let op_names = |lines: &[&Line]| lines.iter().map(|line| Some(FxBuildHasher.hash_one(line.op?))).collect();

    let rounds = [
        round(true, &|lines| keys_with_operands(lines, true)),
        round(true, &|lines| keys_with_operands(lines, false)),
        round(false, &own_keys),
        round(false, &op_names),
    ];

    let mut aligner = Aligner { pairs: Vec::new(), deadline: Instant::now() + TIME_LIMIT };
    aligner.align(&rounds, 0..old.len(), 0..new.len());
    aligner.pairs
}
