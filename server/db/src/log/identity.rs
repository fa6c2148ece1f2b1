//! Tells which parts of different dumps are the same op.
//!
//! A dump does not say where its op stands, and nested modules often have no name or the same one. So a part with
//! others in it is known by the functions that it held before.

use super::Part;
use super::scan::{MODULE, PART_DEPTH};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    /// The kind of op and its name. An export or a configuration may have the name of its function.
    label: String,
    /// Tells nested parts with one label apart.
    serial: usize,
}

#[derive(Default)]
pub struct Identities {
    /// The part that each was last seen in.
    parents: FxHashMap<Key, Key>,
    /// That of the last part with each label, if the label has a name in it.
    serials: FxHashMap<String, usize>,
    last_serial: usize,
}

/// One dump's parts.
struct Outline<'a> {
    parts: &'a [Part],
    labels: Vec<String>,
    parents: Vec<Option<usize>>,
}

impl<'a> Outline<'a> {
    fn of(parts: &'a [Part]) -> Outline<'a> {
        let mut parents = vec![None; parts.len()];
        for (index, part) in parts.iter().enumerate() {
            parents[index + 1..part.end].fill(Some(index));
        }

        let labels = parts.iter().map(|part| format!("{} {}", part.kind, part.name)).collect();
        Outline { parts, labels, parents }
    }

    /// The innermost parts in the one at `index` that have a body. A declaration may stand in many modules.
    fn functions_in(&self, index: usize) -> impl Iterator<Item = usize> {
        let is_function = |&inner: &usize| self.parts[inner].end == inner + 1 && self.parts[inner].lines.len() > 1;
        (index + 1..self.parts[index].end).filter(is_function)
    }
}

impl Identities {
    /// One for each part of a new dump.
    pub fn keys_of(&mut self, parts: &[Part]) -> Vec<Key> {
        let outline = Outline::of(parts);
        let mut taken = FxHashSet::default();
        let mut keys = Vec::new();

        for (index, part) in parts.iter().enumerate() {
            let known = self.known_key(&outline, index).filter(|key| !taken.contains(key));
            let key = known.unwrap_or_else(|| self.guessed_key(&outline, index));

            if part.name != MODULE {
                self.serials.insert(key.label.clone(), key.serial);
            }
            taken.insert(key.clone());
            keys.push(key);
        }

        for (key, parent) in keys.iter().zip(outline.parents) {
            self.parents.extend(parent.map(|parent| (key.clone(), keys[parent].clone())));
        }
        keys
    }

    /// For a part with no function that has been seen before. A nested module is taken to be a new one, and a dumped op
    /// to be the last of its name.
    fn guessed_key(&mut self, outline: &Outline, index: usize) -> Key {
        let label = outline.labels[index].clone();
        let is_module = outline.parts[index].name == MODULE || outline.parts[index].end > index + 1;

        let serial = match (is_module, index) {
            (false, _) => 0,
            (true, 0) => self.serials.get(&label).copied().unwrap_or(0),
            (true, _) => {
                self.last_serial += 1;
                self.last_serial
            }
        };
        Key { label, serial }
    }

    /// The key that the part had when one of its functions was last seen in it.
    fn known_key(&self, outline: &Outline, index: usize) -> Option<Key> {
        let label = &outline.labels[index];

        outline.functions_in(index).find_map(|function| {
            let around = std::iter::successors(outline.parents[function], |&inner| outline.parents[inner]);
            let namesakes_between = around.filter(|&outer| outer > index && outline.labels[outer] == *label).count();

            let key = Key { label: outline.labels[function].clone(), serial: 0 };
            let earlier = std::iter::successors(self.parents.get(&key), |&inner| self.parents.get(inner));
            earlier.take(PART_DEPTH).filter(|outer| outer.label == *label).nth(namesakes_between).cloned()
        })
    }
}
