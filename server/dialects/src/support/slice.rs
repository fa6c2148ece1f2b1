//! Slices, given by offsets, sizes and strides, and the unit dims that they may drop.

use super::index_list::{self, Mixed, numbers};
use super::rules;
use analysis::require;
use analysis::verify::{Finding, Verifier};
use ir::{Attr, Code, DYNAMIC, Op, Type, Value};
use ods::Ir;
use ops::tensor::ExtractSlice;
use transforms::Rewriter;

/// The attribute and the operands of the offsets, sizes and strides.
pub const LISTS: [(&str, &str); 3] = [
    (ExtractSlice::STATIC_OFFSETS, ExtractSlice::OFFSETS),
    (ExtractSlice::STATIC_SIZES, ExtractSlice::SIZES),
    (ExtractSlice::STATIC_STRIDES, ExtractSlice::STRIDES),
];

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Slice {
    pub offsets: Vec<Mixed>,
    pub sizes: Vec<Mixed>,
    pub strides: Vec<Mixed>,
}

impl Slice {
    pub fn of(ir: &Ir, op: Op) -> Option<Slice> {
        let [offsets, sizes, strides] = LISTS.map(|(numbers, values)| index_list::mixed(ir, op, numbers, values));
        Some(Slice { offsets: offsets?, sizes: sizes?, strides: strides? })
    }

    fn lists(&self) -> [&[Mixed]; 3] {
        [&self.offsets, &self.sizes, &self.strides]
    }

    pub fn store(&self, ir: &mut Ir, op: Op) {
        for (names, list) in LISTS.into_iter().zip(self.lists()) {
            index_list::store(ir, op, names, list);
        }
    }

    /// The result of a new op that has this slice after its `operands`.
    pub fn create(&self, rewriter: &mut Rewriter, name: &str, operands: &[Value], ty: Type) -> Value {
        let mut groups: Vec<&[Value]> = operands.chunks(1).collect();
        let mut attrs = Vec::new();

        let lists = self.lists().map(Mixed::split);
        for ((attr, _), (numbers, values)) in LISTS.into_iter().zip(&lists) {
            groups.push(values);
            attrs.push((attr, Attr::i64_array(numbers)));
        }

        let op = rewriter.create(name, &groups, &[ty], &attrs);
        rewriter.result(op)
    }

    /// The slice with its constants static, but for those that a static entry cannot be.
    pub fn with_constants(&self, ir: &Ir) -> Slice {
        Slice {
            offsets: Mixed::with_constants(ir, &self.offsets, |offset| offset >= 0),
            sizes: Mixed::with_constants(ir, &self.sizes, |size| size >= 0),
            strides: Mixed::with_constants(ir, &self.strides, |stride| stride != 0),
        }
    }

    /// Whether the offsets are zero and the strides one.
    pub fn starts_densely(&self, ir: &Ir) -> bool {
        self.offsets.iter().all(|offset| offset.is(ir, 0)) && self.strides.iter().all(|stride| stride.is(ir, 1))
    }

    pub fn is_whole(&self, ir: &Ir, ty: Type) -> bool {
        let Some(dims) = ty.dims() else { return false };
        self.starts_densely(ir) && self.sizes.iter().zip(dims).all(|(size, &dim)| size.is(ir, dim))
    }

    /// Checks the op's lists, which must have these lengths.
    pub fn verify(verifier: &Verifier, op: Op, lengths: [usize; 3]) -> Result<Slice, Finding> {
        let list = |index: usize| verify_list(verifier, op, LISTS[index], lengths[index]);
        Ok(Slice { offsets: list(0)?, sizes: list(1)?, strides: list(2)? })
    }

    /// The first dim in which the slice certainly leaves a shape, and the index at which it does.
    pub fn overrun(&self, dims: &[i64]) -> Option<(usize, i128)> {
        dims.iter().enumerate().find_map(|(dim, &size)| Some((dim, self.index_beyond(dim, size)?)))
    }

    /// The slice's first or last index in a dim, if that is static and no less than the dim's size.
    fn index_beyond(&self, dim: usize, size: i64) -> Option<i128> {
        if size == DYNAMIC {
            return None;
        }
        let number = |list: &[Mixed]| list[dim].as_static().map(i128::from);

        let first = number(&self.offsets)?;
        if first >= size.into() {
            return Some(first);
        }

        let last = first + (number(&self.sizes)? - 1) * number(&self.strides)?;
        (last >= size.into()).then_some(last)
    }

    /// Checks the slice that the op takes of `whole` against the type of the `part`, whatever their layouts.
    pub fn verify_part(verifier: &Verifier, op: Op, whole: Type, part: Type) -> Result<Slice, Finding> {
        let dims = whole.dims().unwrap_or_default();
        let slice = Slice::verify(verifier, op, [dims.len(); 3])?;

        let sizes = numbers(&slice.sizes);
        require!(
            dropped_dims(&sizes, part.dims().unwrap_or_default()).is_some(),
            op,
            ShapeMismatch,
            "the sizes give the shape of `{}`, less any dims of size 1, not that of `{part}`",
            Type::tensor(&sizes, whole.element())
        );
        rules::same_element(op, whole, part)?;

        if let Some((dim, index)) = slice.overrun(dims) {
            let message = format!("the slice reaches index {index} in dim {dim} of `{whole}`");
            return Err(Finding::new(op, Code::ShapeMismatch, message));
        }
        Ok(slice)
    }
}

fn verify_list(verifier: &Verifier, op: Op, (attr, name): (&str, &str), length: usize) -> Result<Vec<Mixed>, Finding> {
    let list = index_list::verify(verifier, op, attr, name)?;
    require!(list.len() == length, op, ShapeMismatch, "expected {length} {name}, found {}", list.len());

    let has_negative = list.iter().any(|entry| matches!(entry, Mixed::Static(..0)));
    require!(name == ExtractSlice::STRIDES || !has_negative, op, ShapeMismatch, "{name} cannot be negative");
    Ok(list)
}

/// For each size, whether a slice with these result dims drops it. Where there is a choice, later dims are dropped.
pub fn dropped_dims(sizes: &[i64], result_dims: &[i64]) -> Option<Vec<bool>> {
    dropped(sizes, result_dims, |&size| size == 1)
}

/// For each of `all`, whether it has to go to leave `kept`; `None` if one would have to that may not.
pub fn dropped<T: PartialEq>(all: &[T], kept: &[T], may_drop: impl Fn(&T) -> bool) -> Option<Vec<bool>> {
    let mut kept = kept.iter().peekable();
    let mut dropped = Vec::new();

    for item in all {
        let is_dropped = kept.next_if_eq(&item).is_none();
        if is_dropped && !may_drop(item) {
            return None;
        }
        dropped.push(is_dropped);
    }

    kept.next().is_none().then_some(dropped)
}
