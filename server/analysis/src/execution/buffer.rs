//! Allocations, and the strided views through which programs reach them.

use super::datum::is_within;
use super::{Datum, Element, Run, Stop, Supported, out_of_bounds};
use crate::fold::Coordinates;
use ir::{Dense, Op, Scalar, Type};
use std::cell::RefCell;
use std::rc::Rc;

/// Where an allocation lives, which says who may free it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Storage {
    Heap,
    Stack,
    Global,
    ReadOnly,
    /// It belongs to whoever started the run, or holds a tensor while an op computes it.
    Borrowed,
}

pub(super) struct Allocation {
    pub storage: Storage,
    pub element_type: Type,
    pub elements: Vec<Element>,
    /// The op that freed it or ended its scope, and the note for that op.
    pub end: Option<(Op, &'static str)>,
}

#[derive(Clone)]
pub struct Buffer {
    pub(super) allocation: Rc<RefCell<Allocation>>,
    /// It differs from the allocation's where bytes are viewed as wider elements.
    pub element_type: Type,
    /// The allocation's element at which the view's offset counts as zero.
    pub base: i64,
    pub offset: i64,
    pub sizes: Vec<i64>,
    pub strides: Vec<i64>,
}

impl Buffer {
    /// A view of the same allocation.
    pub fn view(&self, offset: i64, sizes: Vec<i64>, strides: Vec<i64>) -> Buffer {
        Buffer { allocation: self.allocation.clone(), offset, sizes, strides, ..*self }
    }

    pub fn has_allocation_of(&self, other: &Buffer) -> bool {
        Rc::ptr_eq(&self.allocation, &other.allocation)
    }

    /// A number that no other allocation has while this one is in use.
    pub fn address(&self) -> i64 {
        Rc::as_ptr(&self.allocation) as i64
    }

    pub fn check_is_live(&self) -> Run<()> {
        match self.allocation.borrow().end {
            Some((op, note)) => Err(Stop::undefined("uses a buffer after it is freed").with_note(op, note)),
            None => Ok(()),
        }
    }

    /// Which of the allocation's elements hold the one at a position.
    fn locate(&self, position: &[i64]) -> Run<std::ops::Range<usize>> {
        if !is_within(position, &self.sizes) {
            return Err(Stop::undefined(out_of_bounds(position, &self.sizes)));
        }

        let allocation = self.allocation.borrow();
        let is_own_type = self.element_type == allocation.element_type;
        let length = if is_own_type { 1 } else { Dense::element_bytes(self.element_type).supported()? };

        let step = |sum: i64, (&index, &stride): (&i64, &i64)| sum.checked_add(index.checked_mul(stride)?);
        let offset = position.iter().zip(&self.strides).try_fold(self.offset, step);
        let start = offset.and_then(|offset| offset.checked_mul(length as i64)?.checked_add(self.base));

        match start.and_then(|start| usize::try_from(start).ok()) {
            Some(start) if start + length <= allocation.elements.len() => Ok(start..start + length),
            _ => Err(Stop::undefined("accesses memory outside its allocation")),
        }
    }

    pub fn read(&self, position: &[i64]) -> Run<Element> {
        self.check_is_live()?;
        self.last_written(position)
    }

    /// As `read`, but also after the buffer is freed, if the run was observed.
    pub fn last_written(&self, position: &[i64]) -> Run<Element> {
        let place = self.locate(position)?;
        let allocation = self.allocation.borrow();
        if self.element_type == allocation.element_type {
            return Ok(allocation.elements[place.start].clone());
        }

        let mut bytes = Vec::new();
        for byte in &allocation.elements[place] {
            let Some(byte) = byte else { return Ok(None) };
            byte.write(&mut bytes);
        }
        Ok(Some(Scalar::read(self.element_type, &bytes)))
    }

    pub fn write(&self, position: &[i64], element: Element) -> Run<()> {
        self.check_is_live()?;
        let place = self.locate(position)?;

        let allocation = &mut *self.allocation.borrow_mut();
        if allocation.storage == Storage::ReadOnly {
            return Err(Stop::undefined("writes to a constant global"));
        }
        if self.element_type == allocation.element_type {
            allocation.elements[place.start] = element;
            return Ok(());
        }

        let mut bytes = Vec::new();
        element.inspect(|scalar| scalar.write(&mut bytes));
        for (index, slot) in allocation.elements[place].iter_mut().enumerate() {
            *slot = bytes.get(index..=index).map(|byte| Scalar::read(allocation.element_type, byte));
        }
        Ok(())
    }

    /// What the view holds now, as a tensor.
    pub fn contents(&self) -> Run<Datum> {
        let elements: Vec<Element> = Coordinates::new(&self.sizes).map(|at| self.read(&at)).collect::<Run<_>>()?;
        Datum::from_elements(Type::tensor(&self.sizes, self.element_type), &elements)
    }
}
