//! Slices, given by offsets, sizes and strides, and the unit dims that they may drop.

use super::index_list::{self, Mixed, numbers};
use super::rewriting::*;

/// The attribute and the operands of the offsets, sizes and strides.
pub const LISTS: [(&str, &str); 3] =
    [("static_offsets", "offsets"), ("static_sizes", "sizes"), ("static_strides", "strides")];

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
        LISTS.into_iter().zip(self.lists()).for_each(|(names, list)| index_list::store(ir, op, names, list));
    }

    /// The result of a new op that has this slice after its `operands`.
    pub fn create(&self, r: &mut Rewriter, name: &str, operands: &[Value], ty: Type) -> Value {
        let lists = self.lists().map(Mixed::split);
        let groups: Vec<&[Value]> = operands.chunks(1).chain(lists.iter().map(|(_, values)| &values[..])).collect();
        let attrs: Vec<_> =
            LISTS.iter().zip(&lists).map(|((attr, _), (numbers, _))| (*attr, Attr::i64_array(numbers))).collect();
        let op = r.create(name, &groups, &[ty], &attrs);
        r.result(op)
    }

    /// The slice with its constants static, but for those that a static entry cannot be.
    pub fn with_constants(&self, ir: &Ir) -> Slice {
        let [offsets, sizes] =
            [&self.offsets, &self.sizes].map(|list| Mixed::with_constants(ir, list, |number| number >= 0));
        Slice { offsets, sizes, strides: Mixed::with_constants(ir, &self.strides, |stride| stride != 0) }
    }

    /// Whether the offsets are zero and the strides one.
    pub fn starts_densely(&self, ir: &Ir) -> bool {
        self.offsets.iter().all(|offset| offset.is(ir, 0)) && self.strides.iter().all(|stride| stride.is(ir, 1))
    }

    pub fn is_whole(&self, ir: &Ir, ty: Type) -> bool {
        self.starts_densely(ir)
            && ty.dims().is_some_and(|dims| self.sizes.iter().zip(dims).all(|(size, &dim)| size.is(ir, dim)))
    }

    /// Checks the op's lists, which must have these lengths.
    pub fn verify(v: &Verifier, op: Op, lengths: [usize; 3]) -> std::result::Result<Slice, Finding> {
        let list = |index: usize| {
            let ((attr, name), wanted) = (LISTS[index], lengths[index]);
            let list = index_list::verify(v, op, attr, name)?;
            require!(list.len() == wanted, op, ShapeMismatch, "expected {wanted} {name}, found {}", list.len());
            let is_negative = |entry: &Mixed| matches!(entry, Mixed::Static(..0));
            require!(
                name == "strides" || !list.iter().any(is_negative),
                op,
                ShapeMismatch,
                "{name} cannot be negative"
            );
            Ok(list)
        };
        Ok(Slice { offsets: list(0)?, sizes: list(1)?, strides: list(2)? })
    }

    /// The first dim in which the slice certainly leaves a shape, and the index at which it does.
    pub fn overrun(&self, dims: &[i64]) -> Option<(usize, i128)> {
        let overrun = |(index, &dim): (usize, &i64)| {
            let number =
                |list: &[Mixed]| if let Mixed::Static(number) = list[index] { Some(i128::from(number)) } else { None };
            let first = number(&self.offsets).filter(|_| dim != DYNAMIC)?;
            let last = number(&self.sizes).zip(number(&self.strides)).map(|(size, stride)| first + (size - 1) * stride);
            [Some(first), last].into_iter().flatten().find(|&at| at >= dim.into()).map(|at| (index, at))
        };
        dims.iter().enumerate().find_map(overrun)
    }

    /// Checks the slice that the op takes of `whole` against the type of the `part`, whatever their layouts.
    pub fn verify_part(v: &Verifier, op: Op, whole: Type, part: Type) -> std::result::Result<Slice, Finding> {
        let (dims, part_dims) = (whole.dims().unwrap_or_default(), part.dims().unwrap_or_default());
        let slice = Slice::verify(v, op, [dims.len(); 3])?;
        let sizes = numbers(&slice.sizes);
        require!(
            dropped_dims(&sizes, part_dims).is_some(),
            op,
            ShapeMismatch,
            "the sizes give the shape of `{}`, less any dims of size 1, not that of `{part}`",
            Type::tensor(&sizes, whole.element())
        );
        super::rules::same_element(op, whole, part)?;
        if let Some((dim, index)) = slice.overrun(dims) {
            let message = format!("the slice reaches index {index} in dim {dim} of `{whole}`");
            return Err(Finding::new(op, Code::ShapeMismatch, message));
        }
        Ok(slice)
    }
}

/// For each size, whether a slice with these result dims drops it. Where there is a choice, later dims are dropped.
pub fn dropped_dims(sizes: &[i64], result_dims: &[i64]) -> Option<Vec<bool>> {
    dropped(sizes, result_dims, |&size| size == 1)
}

/// For each of `all`, whether it has to go to leave `kept`; `None` if one would have to that may not.
pub fn dropped<T: PartialEq>(all: &[T], kept: &[T], may_drop: impl Fn(&T) -> bool) -> Option<Vec<bool>> {
    let mut kept = kept.iter().peekable();
    let is_dropped = |item| if kept.next_if_eq(&item).is_some() { Some(false) } else { may_drop(item).then_some(true) };
    let dropped = all.iter().map(is_dropped).collect();
    if kept.next().is_none() { dropped } else { None }
}

/// The items that are not dropped.
pub fn kept<T: Copy>(all: &[T], dropped: &[bool]) -> Vec<T> {
    all.iter().zip(dropped).filter(|(_, dropped)| !**dropped).map(|(item, _)| *item).collect()
}
