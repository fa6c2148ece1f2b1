//! Handles to the parts of an `Ir`, and tables indexed by them.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

pub trait Entity: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! entities {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
        pub struct $name(NonZeroU32);

        impl Entity for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}

entities!(Op, Value, Block, Region);

/// A released slot is handed out again only after `recycle`, so stale handles stay safe during a pass.
#[derive(Clone)]
pub(crate) struct Arena<K, T> {
    items: Vec<T>,
    released: Vec<K>,
    free: Vec<K>,
}

impl<K, T> Default for Arena<K, T> {
    fn default() -> Self {
        Arena { items: Vec::new(), released: Vec::new(), free: Vec::new() }
    }
}

impl<K: Entity, T> Arena<K, T> {
    pub(crate) fn add(&mut self, item: T) -> K {
        if let Some(key) = self.free.pop() {
            self.items[key.index()] = item;
            return key;
        }
        self.items.push(item);
        K::from_index(self.items.len() - 1)
    }

    pub(crate) fn reserve(&mut self, count: usize) {
        self.items.reserve(count);
    }

    /// Erased items count too.
    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    /// Puts the items of `other` behind its own, once `adjust` has seen each.
    pub(crate) fn append(&mut self, mut other: Arena<K, T>, adjust: impl FnMut(&mut T)) {
        let first = self.items.len();
        let unused = other.released.iter().chain(&other.free);
        self.released.extend(unused.map(|key| K::from_index(first + key.index())));

        other.items.iter_mut().for_each(adjust);
        self.items.append(&mut other.items);
    }

    pub(crate) fn release(&mut self, key: K) {
        self.released.push(key);
    }

    pub(crate) fn recycle(&mut self) {
        self.free.append(&mut self.released);
    }
}

impl<K: Entity, T> Index<K> for Arena<K, T> {
    type Output = T;
    fn index(&self, key: K) -> &T {
        &self.items[key.index()]
    }
}

impl<K: Entity, T> IndexMut<K> for Arena<K, T> {
    fn index_mut(&mut self, key: K) -> &mut T {
        &mut self.items[key.index()]
    }
}

/// Data about entities, kept beside the IR. An entity that was never written to has the default.
#[derive(Clone)]
pub struct SideTable<K, T> {
    items: Vec<T>,
    default: T,
    key: PhantomData<K>,
}

impl<K, T: Default> Default for SideTable<K, T> {
    fn default() -> Self {
        SideTable { items: Vec::new(), default: T::default(), key: PhantomData }
    }
}

impl<K, T> SideTable<K, T> {
    pub fn reserve(&mut self, count: usize) {
        self.items.reserve(count);
    }

    pub fn values(&self) -> &[T] {
        &self.items
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<K: Entity, T: Default> SideTable<K, T> {
    /// Takes the data of `other` for the entities from `first` on, none of which has been written to.
    pub fn append(&mut self, first: K, mut other: SideTable<K, T>) {
        self.items.resize_with(first.index(), T::default);
        self.items.append(&mut other.items);
    }
}

impl<K: Entity, T> Index<K> for SideTable<K, T> {
    type Output = T;
    fn index(&self, key: K) -> &T {
        self.items.get(key.index()).unwrap_or(&self.default)
    }
}

impl<K: Entity, T: Default> IndexMut<K> for SideTable<K, T> {
    fn index_mut(&mut self, key: K) -> &mut T {
        if key.index() >= self.items.len() {
            self.items.resize_with(key.index() + 1, T::default);
        }
        &mut self.items[key.index()]
    }
}
