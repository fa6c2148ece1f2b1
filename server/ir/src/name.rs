//! Interned strings, and the interner that types share.

use rustc_hash::{FxBuildHasher, FxHashSet};
use std::borrow::Borrow;
use std::cell::Cell;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError};

const SHARDS: usize = 32;
const RECENT_NAMES: usize = 256;

/// Keeps one copy of each value for the life of the process, so that handles are `Copy` and compare by address.
pub(crate) struct Interner<T: 'static>([Mutex<FxHashSet<Entry<T>>>; SHARDS]);

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Entry<T: 'static>(&'static T);

impl<T> Borrow<T> for Entry<T> {
    fn borrow(&self) -> &T {
        self.0
    }
}

impl Borrow<str> for Entry<String> {
    fn borrow(&self) -> &str {
        self.0
    }
}

impl<T: Hash + Eq> Interner<T> {
    pub(crate) const fn new() -> Self {
        Self([const { Mutex::new(FxHashSet::with_hasher(FxBuildHasher)) }; SHARDS])
    }

    pub(crate) fn intern<K: Hash + Eq + ToOwned<Owned = T> + ?Sized>(&self, key: &K) -> &'static T
    where
        Entry<T>: Borrow<K>,
    {
        let shard = (FxBuildHasher.hash_one(key) >> 32) as usize % SHARDS;
        let mut set = self.0[shard].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = set.get(key) {
            return found.0;
        }
        let kept = Box::leak(Box::new(key.to_owned()));
        set.insert(Entry(kept));
        kept
    }
}

/// An interned string.
#[derive(Clone, Copy, Eq)]
pub struct Name(&'static String);

impl Name {
    pub fn new(text: &str) -> Name {
        static NAMES: Interner<String> = Interner::new();
        // Most names were met a few lines earlier. Finding them here takes no lock and misses no cache.
        thread_local!(static RECENT: [Cell<Option<Name>>; RECENT_NAMES] = const { [const { Cell::new(None) }; _] });
        RECENT.with(|recent| {
            let slot = &recent[FxBuildHasher.hash_one(text) as usize % RECENT_NAMES];
            let name = slot.get().filter(|name| name.0 == text).unwrap_or_else(|| Name(NAMES.intern(text)));
            slot.set(Some(name));
            name
        })
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        Name::new(text)
    }
}

impl std::ops::Deref for Name {
    type Target = str;
    fn deref(&self) -> &str {
        self.0
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.0 == other
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Name) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Name) -> std::cmp::Ordering {
        self.0.cmp(other.0)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}
