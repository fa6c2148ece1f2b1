//! Keeps one copy of each name and type, so that their handles are `Copy` and compare by address.
//!
//! A value stays for as long as any of its owners does. The owner of what a thread interns is the `InternScope` that
//! the thread has entered. Outside any scope it is the process, so a command that ends soon need not think about this.
//!
//! A `static`, or any other cache that outlives a document, must be filled within `permanently`.

use rustc_hash::{FxBuildHasher, FxHashMap};
use std::borrow::Borrow;
use std::cell::Cell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ptr::NonNull;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};

/// Enough that threads which parse at once rarely wait for each other.
const SHARDS: usize = 32;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Who keeps an interned value alive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Owner {
    /// Its bit in each value's set of owners. Later scopes use the bit again.
    bit: u64,
    /// Never used again, so that a cache can tell whose values it holds.
    serial: u64,
}

thread_local!(static CURRENT: Cell<Owner> = const { Cell::new(Owner::PROCESS) });

impl Owner {
    pub(crate) const PROCESS: Owner = Owner { bit: 1, serial: 0 };

    /// To be entered by the threads that do a part of this thread's work.
    pub fn current() -> Owner {
        CURRENT.get()
    }

    pub fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        struct Restore(Owner);

        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0);
            }
        }

        let _even_on_panic = Restore(CURRENT.replace(self));
        work()
    }
}

/// What `work` interns is never freed. It must not be handed names or types that a scope owns.
pub fn permanently<T>(work: impl FnOnce() -> T) -> T {
    Owner::PROCESS.enter(work)
}

/// Owns what is interned while it is entered, until its last clone is dropped.
#[derive(Clone)]
pub struct InternScope(Arc<Lease>);

/// The use of one bit in the sets of owners.
struct Lease(Owner);

struct Leases {
    taken_bits: u64,
    last_serial: u64,
    live: Vec<Weak<Lease>>,
}

static LEASES: Mutex<Leases> = Mutex::new(Leases { taken_bits: Owner::PROCESS.bit, last_serial: 0, live: Vec::new() });

impl InternScope {
    /// Past 63 scopes, new ones share with old ones, and the values of both stay until both are gone.
    ///
    /// # Safety
    ///
    /// The `'static` of a handle that is interned in this scope really means "as long as the scope". Nothing that holds
    /// such a handle, or the scope's `Owner`, may be used or dropped after the scope's last clone.
    pub unsafe fn new() -> InternScope {
        let mut leases = lock(&LEASES);
        leases.last_serial += 1;
        leases.live.retain(|lease| lease.strong_count() > 0);

        let Some(bit) = 1u64.checked_shl(leases.taken_bits.trailing_ones()) else {
            leases.live.rotate_left(1);
            let shared = leases.live.iter().find_map(Weak::upgrade);
            return InternScope(shared.unwrap_or_else(|| Arc::new(Lease(Owner::PROCESS))));
        };

        let lease = Arc::new(Lease(Owner { bit, serial: leases.last_serial }));
        leases.taken_bits |= bit;
        leases.live.push(Arc::downgrade(&lease));
        InternScope(lease)
    }

    pub fn enter<T>(&self, work: impl FnOnce() -> T) -> T {
        self.0.0.enter(work)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if self.0 == Owner::PROCESS {
            return;
        }

        let interners = lock(&INTERNERS).clone();
        for interner in interners {
            interner.disown(self.0.bit);
        }
        lock(&LEASES).taken_bits &= !self.0.bit;
    }
}

trait Disown: Sync {
    /// Takes the bit from every value, and frees those that it leaves without an owner.
    fn disown(&self, bit: u64);
}

/// Every interner that has been used.
static INTERNERS: Mutex<Vec<&'static dyn Disown>> = Mutex::new(Vec::new());

/// An owning pointer. Unlike a `Box`, it can move while references to its value are about.
pub struct Entry<T>(NonNull<T>);

// SAFETY: an entry owns its value, and other threads only read it.
unsafe impl<T: Send + Sync> Send for Entry<T> {}

impl<T> Entry<T> {
    fn value(&self) -> &T {
        // SAFETY: the value lives until the entry is dropped.
        unsafe { self.0.as_ref() }
    }
}

impl<T> Drop for Entry<T> {
    fn drop(&mut self) {
        // SAFETY: the pointer is from a leaked box. An entry is dropped only when the last scope that has handed out
        // its value is gone, after which `InternScope::new` forbids any use of it.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}

impl<T: PartialEq> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value() == other.value()
    }
}

impl<T: Eq> Eq for Entry<T> {}

impl<T: Hash> Hash for Entry<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value().hash(state);
    }
}

impl<T> Borrow<T> for Entry<T> {
    fn borrow(&self) -> &T {
        self.value()
    }
}

impl Borrow<str> for Entry<String> {
    fn borrow(&self) -> &str {
        self.value()
    }
}

/// Each value with the bits of its owners.
type Shard<T> = Mutex<FxHashMap<Entry<T>, u64>>;

pub struct Interner<T> {
    shards: [Shard<T>; SHARDS],
    enrolment: Once,
}

impl<T: Hash + Eq + Send + Sync> Interner<T> {
    pub const fn empty() -> Self {
        let shards = [const { Mutex::new(FxHashMap::with_hasher(FxBuildHasher)) }; SHARDS];
        Interner { shards, enrolment: Once::new() }
    }

    /// The value that equals `key`. If there is none yet, `make` gives it.
    pub fn intern<Key>(&'static self, key: &Key, make: impl FnOnce() -> T) -> &'static T
    where
        Key: Hash + Eq + ?Sized,
        Entry<T>: Borrow<Key>,
    {
        self.enrolment.call_once(|| lock(&INTERNERS).push(self));

        // The map itself uses the lowest and the highest bits of the hash.
        let mut shard = lock(&self.shards[(FxBuildHasher.hash_one(key) >> 32) as usize % SHARDS]);
        let bit = Owner::current().bit;

        let value = match shard.get_key_value(key).map(|(entry, &owners)| (entry.0, owners)) {
            Some((value, owners)) if owners & (bit | Owner::PROCESS.bit) != 0 => value,
            Some((value, _)) => {
                shard.get_mut(key).into_iter().for_each(|owners| *owners |= bit);
                value
            }
            None => {
                let value = NonNull::from(Box::leak(Box::new(make())));
                shard.insert(Entry(value), bit);
                value
            }
        };

        // SAFETY: the value now lasts as long as the current owner, and `InternScope::new` forbids any later use.
        unsafe { value.as_ref() }
    }
}

impl<T: Hash + Eq + Send + Sync> Disown for Interner<T> {
    fn disown(&self, bit: u64) {
        for shard in &self.shards {
            let mut shard = lock(shard);
            shard.retain(|_, owners| {
                *owners &= !bit;
                *owners != 0
            });

            if shard.len() < shard.capacity() / 4 {
                shard.shrink_to_fit();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{InternScope, Interner, permanently};
    use std::sync::Arc;

    /// The count of references tells whether the interner still holds its copy.
    static VALUES: Interner<Arc<u32>> = Interner::empty();

    fn scope_that_interns(value: &Arc<u32>) -> InternScope {
        // SAFETY: the handle is not kept.
        let scope = unsafe { InternScope::new() };
        scope.enter(|| assert_eq!(VALUES.intern(value, || value.clone()), value));
        scope
    }

    #[test]
    fn a_value_is_freed_with_the_last_of_many_scopes() {
        let value = Arc::new(1);
        let mut scopes: Vec<_> = (0..200).map(|_| scope_that_interns(&value)).collect();

        scopes.truncate(1);
        assert_eq!(Arc::strong_count(&value), 2);

        scopes.clear();
        assert_eq!(Arc::strong_count(&value), 1);

        // A value that the process has come to own stays.
        let scope = scope_that_interns(&value);
        scope.enter(|| permanently(|| VALUES.intern(&value, || value.clone())));
        drop(scope);
        assert_eq!(Arc::strong_count(&value), 2);
    }
}
