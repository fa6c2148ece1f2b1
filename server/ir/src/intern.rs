//! Keeps one copy of each name and type, so that their handles are `Copy` and compare by address.
//!
//! A value stays for as long as any of its owners does. The owner of what a thread interns is the `InternScope` that
//! the thread has entered. Outside any scope it is the process, so a command that ends soon need not think about this.
//!
//! A `static`, or any other cache that outlives a document, must be filled within `permanently`.

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::borrow::Borrow;
use std::cell::Cell;
use std::hash::{BuildHasher, Hash};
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
    bit: u32,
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
    taken_bits: u32,
    last_serial: u64,
    live: Vec<Weak<Lease>>,
}

static LEASES: Mutex<Leases> = Mutex::new(Leases { taken_bits: Owner::PROCESS.bit, last_serial: 0, live: Vec::new() });

impl InternScope {
    /// Past 31 scopes, new ones share with old ones, and the values of both stay until both are gone.
    ///
    /// # Safety
    ///
    /// The `'static` of a handle that is interned in this scope really means "as long as the scope". Nothing that holds
    /// such a handle, or the scope's `Owner`, may be used or dropped after the scope's last clone.
    pub unsafe fn new() -> InternScope {
        let mut leases = lock(&LEASES);
        leases.last_serial += 1;
        leases.live.retain(|lease| lease.strong_count() > 0);

        let Some(bit) = 1u32.checked_shl(leases.taken_bits.trailing_ones()) else {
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
    fn disown(&self, bit: u32);
}

/// Every interner that has been used.
static INTERNERS: Mutex<Vec<&'static dyn Disown>> = Mutex::new(Vec::new());

struct Entry<T> {
    /// An owning pointer. Unlike a `Box`, it can move while references to its value are about.
    value: NonNull<T>,
    /// Kept here so that a table can grow without a visit to each value.
    hash: u32,
    /// The bits of its owners.
    owners: u32,
}

// SAFETY: an entry owns its value, and other threads only read it.
unsafe impl<T: Send + Sync> Send for Entry<T> {}

impl<T> Entry<T> {
    fn value(&self) -> &T {
        // SAFETY: the value lives until the entry is dropped.
        unsafe { self.value.as_ref() }
    }
}

impl<T> Drop for Entry<T> {
    fn drop(&mut self) {
        // SAFETY: the pointer is from a leaked box. An entry is dropped only when the last scope that has handed out
        // its value is gone, after which `InternScope::new` forbids any use of it.
        drop(unsafe { Box::from_raw(self.value.as_ptr()) });
    }
}

/// A table uses the lowest and the highest bits of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Each has a cache line to itself, so that threads which use different ones do not slow each other down.
#[repr(align(64))]
struct Shard<T>(Mutex<HashTable<Entry<T>>>);

pub struct Interner<T> {
    shards: [Shard<T>; SHARDS],
    enrolment: Once,
}

impl<T: Hash + Eq + Send + Sync> Interner<T> {
    pub const fn empty() -> Self {
        let shards = [const { Shard(Mutex::new(HashTable::new())) }; SHARDS];
        Interner { shards, enrolment: Once::new() }
    }

    /// The value that equals `key`. If there is none yet, `make` gives it.
    pub fn intern<Key>(&'static self, key: &Key, make: impl FnOnce() -> T) -> &'static T
    where
        Key: Hash + Eq + ?Sized,
        T: Borrow<Key>,
    {
        self.enrolment.call_once(|| lock(&INTERNERS).push(self));

        let whole_hash = FxBuildHasher.hash_one(key);
        let hash = whole_hash as u32;
        let mut shard = lock(&self.shards[(whole_hash >> 32) as usize % SHARDS].0);

        let is_equal = |entry: &Entry<T>| entry.hash == hash && entry.value().borrow() == key;
        let new = || Entry { value: NonNull::from(Box::leak(Box::new(make()))), hash, owners: 0 };
        let entry = shard.entry(widened(hash), is_equal, |entry| widened(entry.hash)).or_insert_with(new).into_mut();

        if entry.owners & Owner::PROCESS.bit == 0 {
            entry.owners |= Owner::current().bit;
        }

        // SAFETY: the value now lasts as long as the current owner, and `InternScope::new` forbids any later use.
        unsafe { entry.value.as_ref() }
    }
}

impl<T: Hash + Eq + Send + Sync> Disown for Interner<T> {
    fn disown(&self, bit: u32) {
        for shard in &self.shards {
            let mut shard = lock(&shard.0);
            shard.retain(|entry| {
                entry.owners &= !bit;
                entry.owners != 0
            });

            if shard.len() < shard.capacity() / 4 {
                shard.shrink_to_fit(|entry| widened(entry.hash));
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
