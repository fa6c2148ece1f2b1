//! Interned strings.

use crate::intern::{Interner, Owner};
use rustc_hash::FxBuildHasher;
use std::cell::Cell;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

/// About as many names as the lines near each other mention.
const RECENT_NAMES: usize = 256;

/// A name that an owner has interned. It dangles once that owner is gone.
type Recent = Cell<(Owner, *const String)>;

thread_local! {
    /// Most names were met a few lines earlier. Finding them here takes no lock and misses no cache.
    static RECENT: [Recent; RECENT_NAMES] = const { [const { Cell::new((Owner::PROCESS, std::ptr::null())) }; _] };
}

/// An interned string.
#[derive(Clone, Copy, Eq)]
pub struct Name(&'static String);

impl Name {
    pub fn new(text: &str) -> Name {
        static NAMES: Interner<String> = Interner::empty();

        RECENT.with(|recent| {
            let slot = &recent[FxBuildHasher.hash_one(text) as usize % RECENT_NAMES];
            let (owner, pointer) = slot.get();

            // SAFETY: the current owner is alive, and keeps what it has interned.
            let cached = if owner == Owner::current() { unsafe { pointer.as_ref() } } else { None };
            if let Some(name) = cached.filter(|name| *name == text) {
                return Name(name);
            }

            let name = NAMES.intern(text, || text.to_owned());
            slot.set((Owner::current(), name));
            Name(name)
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
