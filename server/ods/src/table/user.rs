//! The dialects that users define. They lie over the built-in ones, op by op.

use super::{Dialect, built_in};
use crate::{OpDef, Relation, Slot, ValueGroup};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock};

static DIALECTS: RwLock<BTreeMap<&str, (&str, &Dialect)>> = RwLock::new(BTreeMap::new());
static GENERATION: AtomicUsize = AtomicUsize::new(0);

/// Grows whenever users' dialects change. IR that was read before has the old definitions.
pub fn generation() -> usize {
    GENERATION.load(Ordering::Acquire)
}

/// Replaces users' dialects by the tables that `import::Importer` wrote. Where two define one name, the first wins.
pub fn set_user_dialects(tables: &[(String, String)]) {
    let mut wanted: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    tables.iter().for_each(|(name, text)| wanted.entry(name).or_default().push(text));
    let mut dialects = DIALECTS.write().unwrap_or_else(PoisonError::into_inner);
    if dialects
        .iter()
        .map(|(name, (text, _))| (*name, text.to_string()))
        .eq(wanted.iter().map(|(name, texts)| (*name, texts.concat())))
    {
        return;
    }
    // Ops that are still in use point into the old tables, so those are never freed.
    let layered = |(name, texts): (&str, Vec<&str>)| {
        let (name, whole): (&'static str, &'static str) = (name.to_owned().leak(), texts.concat().leak());
        let (mut below, mut end) = (built_in(name), whole.len());
        for text in texts.iter().rev() {
            below = Some(Box::leak(Box::new(Dialect { below, ..Dialect::new(&whole[end - text.len()..end]) })));
            end -= text.len();
        }
        Some((name, (whole, below?)))
    };
    *dialects = wanted.into_iter().filter_map(layered).collect();
    GENERATION.fetch_add(1, Ordering::Release);
}

pub(super) fn dialect(name: &str) -> Option<&'static Dialect> {
    (generation() > 0)
        .then(|| DIALECTS.read().unwrap_or_else(PoisonError::into_inner).get(name).map(|(_, dialect)| *dialect))?
}

pub(super) fn names() -> Vec<&'static str> {
    DIALECTS.read().unwrap_or_else(PoisonError::into_inner).keys().copied().collect()
}

/// Lets our own syntax, rules and folds serve a user's definition of an op that we know. Gives false if they cannot,
/// since the op's parts are not the ones that they expect.
pub(super) fn align(theirs: &mut OpDef, ours: &OpDef) -> bool {
    let alike = |a: &[ValueGroup], b: &[ValueGroup]| {
        a.iter().map(|group| (&group.name, group.arity)).eq(b.iter().map(|group| (&group.name, group.arity)))
    };
    let has_same_parts = alike(&theirs.operands, &ours.operands)
        && alike(&theirs.results, &ours.results)
        && (&theirs.regions, &theirs.successors) == (&ours.regions, &ours.successors)
        && ours.attrs.iter().all(|attr| theirs.attr(&attr.name).is_some_and(|other| attr.optional || !other.optional))
        && theirs.attrs.iter().all(|attr| attr.optional || ours.attr(&attr.name).is_some());
    if !has_same_parts {
        return false;
    }
    // Our formats refer to attributes by their positions.
    let before: Vec<String> = theirs.attrs.iter().map(|attr| attr.name.clone()).collect();
    theirs.attrs.sort_by_key(|attr| ours.attrs.iter().position(|own| own.name == attr.name).unwrap_or(usize::MAX));
    for relation in &mut theirs.relations {
        let slots = match relation {
            Relation::Same(_, slots) => slots.iter_mut().collect(),
            Relation::Derived(from, to, _) => vec![from, to],
            Relation::Holds(slot, _) => vec![slot],
        };
        for slot in slots {
            if let Slot::Attr(index) = slot {
                *index = theirs.attrs.iter().position(|attr| attr.name == before[*index]).unwrap_or(*index);
            }
        }
    }
    true
}
