//! Allocating and freeing, within the limit on memory.

use super::buffer::Allocation;
use super::{Buffer, Datum, Machine, Reason, Run, Stop, Storage, Supported, negative_size};
use crate::fold::Coordinates;
use ir::{DYNAMIC, Dense, Op, Type, join};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// Setting up this many elements of an allocation counts as one step.
const ELEMENTS_PER_STEP: usize = 16;

#[derive(Default)]
pub(super) struct Memory {
    /// The elements of all live allocations.
    pub elements: usize,
    heap_allocations: usize,
    /// The allocations of the running functions and scopes, the latest last.
    stack: Vec<Buffer>,
    globals: FxHashMap<Op, Datum>,
}

impl Machine<'_> {
    /// The number of elements in a shape, if it is one that a value may have.
    pub fn element_count(&self, sizes: &[i64]) -> Run<usize> {
        if sizes.iter().any(|&size| size < 0) {
            return Err(Stop::undefined(negative_size(sizes)));
        }

        let count = sizes.iter().try_fold(1usize, |count, &size| count.checked_mul(size as usize));
        count.filter(|&count| count <= self.limits.elements).ok_or_else(|| self.limits.of_elements().into())
    }

    /// A buffer with those sizes that is laid out as `ty` says. None of its elements is set.
    pub fn allocate(&mut self, ty: Type, sizes: &[i64], storage: Storage) -> Run<Buffer> {
        let element_type = ty.element();
        if Dense::element_bytes(element_type).is_none() {
            return Err(Stop::unsupported(format!("needs a buffer of `{element_type}`, which cannot be evaluated")));
        }

        let count = self.element_count(sizes)?;
        let (strides, offset) = layout(ty, sizes);
        let length = if count == 0 { 0 } else { self.element_count(&[reach(sizes, &strides, offset).supported()?])? };
        self.spend((length / ELEMENTS_PER_STEP) as u64)?;

        if storage != Storage::Borrowed {
            self.memory.elements = self.element_count(&[(self.memory.elements + length) as i64])?;
        }

        let allocation = Allocation { storage, element_type, elements: vec![None; length], end: None };
        let allocation = Rc::new(RefCell::new(allocation));
        let buffer = Buffer { allocation, element_type, base: 0, offset, sizes: sizes.to_vec(), strides };

        match storage {
            Storage::Heap => self.memory.heap_allocations += 1,
            Storage::Stack => self.memory.stack.push(buffer.clone()),
            Storage::Global | Storage::ReadOnly | Storage::Borrowed => {}
        }
        Ok(buffer)
    }

    /// A buffer that is laid out as `ty` says, with the elements of a tensor, a vector or another buffer.
    pub fn allocate_copy(&mut self, ty: Type, source: &Datum, storage: Storage) -> Run<Buffer> {
        let is_read_only = storage == Storage::ReadOnly;
        let buffer = self.allocate(ty, source.dims()?, if is_read_only { Storage::Global } else { storage })?;

        self.copy(source, &buffer)?;
        buffer.allocation.borrow_mut().storage = storage;
        Ok(buffer)
    }

    /// Where an op writes its output: the buffer itself, or a copy of the tensor, whose type is `ty`.
    pub fn destination(&mut self, output: &Datum, ty: Type) -> Run<Rc<Buffer>> {
        match output {
            Datum::Buffer(buffer) => Ok(buffer.clone()),
            _ => self.allocate_copy(ty, output, Storage::Borrowed).map(Rc::new),
        }
    }

    pub fn copy(&mut self, source: &Datum, target: &Buffer) -> Run<()> {
        let sizes = source.dims()?;
        if sizes != target.sizes {
            let shapes = format!("{} to the shape {}", join(sizes, "x"), join(&target.sizes, "x"));
            return Err(Stop::undefined(format!("copies the shape {shapes}")));
        }

        self.spend_on(sizes)?;
        Coordinates::new(sizes).try_for_each(|at| target.write(&at, source.element(&at)?))
    }

    /// `op` is the one that frees.
    pub fn free(&mut self, buffer: &Buffer, op: Op) -> Run<()> {
        let Allocation { storage, end, .. } = *buffer.allocation.borrow();
        if storage != Storage::Heap {
            return Err(Stop::undefined("frees a buffer that is not on the heap"));
        }
        if let Some((earlier, note)) = end {
            return Err(Stop::undefined("frees a buffer a second time").with_note(earlier, note));
        }

        self.memory.heap_allocations -= 1;
        self.release(buffer, op, "the buffer is freed here");
        Ok(())
    }

    fn release(&mut self, buffer: &Buffer, op: Op, note: &'static str) {
        let mut allocation = buffer.allocation.borrow_mut();
        allocation.end = Some((op, note));
        self.memory.elements -= allocation.elements.len();

        // An observer shows what the buffer last held.
        if self.observer.is_none() {
            allocation.elements = Vec::new();
        }
    }

    /// Runs `body`, and then frees what it has put on the stack. `scope` is the op whose end that is.
    pub fn with_stack<T>(&mut self, scope: Op, body: impl FnOnce(&mut Self) -> T) -> T {
        let height = self.memory.stack.len();
        let outcome = body(self);

        for buffer in self.memory.stack.split_off(height) {
            self.release(&buffer, scope, "the buffer was on the stack of this op");
        }
        outcome
    }

    /// The buffers on the heap that are not freed.
    pub fn heap_allocations(&self) -> usize {
        self.memory.heap_allocations
    }

    /// What the op that defines a global holds. `initial` makes it when it is first used.
    pub fn global(&mut self, global: Op, initial: impl FnOnce(&mut Self) -> Run<Datum>) -> Run<Datum> {
        if let Some(datum) = self.memory.globals.get(&global) {
            return Ok(datum.clone());
        }

        let datum = initial(self)?;
        self.set_global(global, datum.clone());
        Ok(datum)
    }

    pub fn set_global(&mut self, global: Op, datum: Datum) {
        self.memory.globals.insert(global, datum);
    }

    /// Fails where a value is to be shown, since what a global that can change holds depends on what ran before.
    pub fn check_globals_are_known(&self) -> Run<()> {
        if self.may_choose() { Ok(()) } else { Err(Reason::Open("uses a global that may have changed").into()) }
    }
}

/// The strides and offset that the type states. Where it leaves one open, the elements lie in row-major order.
fn layout(ty: Type, sizes: &[i64]) -> (Vec<i64>, i64) {
    let (stated, offset) = ty.strides_and_offset().unwrap_or_default();

    let mut strides = vec![0; sizes.len()];
    let mut inner_extent = 1i64;
    for dim in (0..sizes.len()).rev() {
        strides[dim] = stated.get(dim).copied().filter(|&stride| stride != DYNAMIC).unwrap_or(inner_extent);
        inner_extent = inner_extent.max(strides[dim].saturating_mul(sizes[dim]));
    }
    (strides, if offset == DYNAMIC { 0 } else { offset })
}

/// The elements that an allocation needs for a view that is not empty.
fn reach(sizes: &[i64], strides: &[i64], offset: i64) -> Option<i64> {
    let step = |end: i64, (&size, &stride): (&i64, &i64)| end.checked_add((size - 1).checked_mul(stride.max(0))?);
    sizes.iter().zip(strides).try_fold(offset.checked_add(1)?, step)
}
