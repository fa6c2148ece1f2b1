//! Writes what is known of a value's dims, and of the sizes that it holds, for hover and hints.

use crate::document::ChunkView;
use analysis::shapes::{Atom, Size};
use ir::{DYNAMIC, Value, join};

const SEPARATOR: &str = " × ";
const LEFT_OUT: &str = "…";

/// How much a dim tells the reader. A hint that is too long leaves out those that tell least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    /// The type says as much.
    Stated,
    /// It is a plain dim or name that an operand has too.
    Passed,
    /// An operand has the same size, but something has computed that.
    Inherited,
    Own,
}

impl ChunkView<'_> {
    pub(crate) fn sizes(&self, value: Value) -> Option<Vec<Size>> {
        self.chunk.with_shapes(|shapes| shapes.shown_dims(value))
    }

    /// The number that an index holds, if more is known than its name. Or the file's name for an integer of its own kind.
    pub(crate) fn index_size(&self, value: Value) -> Option<String> {
        let ty = self.ir().ty(value);

        let size = if ty.is_index() {
            self.chunk.with_shapes(|shapes| shapes.shown(&shapes.index(value)))
        } else {
            ty.as_dialect()?;
            self.chunk.with_shapes(|shapes| shapes.by_name(value))?
        };
        (size.as_atom() != Some(&Atom::Index(value))).then(|| size.spelt(&|value| self.name_of(value)))
    }

    /// `[b, s, 8]`, for a small tensor from which a shape may be built, unless it is a constant or nothing is known.
    pub(crate) fn held_sizes(&self, value: Value) -> Option<String> {
        let rank = self.ir().ty(value).rank()?;
        let sizes: Vec<Size> = self
            .chunk
            .with_shapes(|shapes| Some(shapes.numbers(value)?.iter().map(|size| shapes.shown(size)).collect()))?;

        let leaves: Vec<Atom> = sizes.iter().flat_map(Size::leaves).collect();
        let is_size = |leaf: &Atom| matches!(leaf, Atom::Dim(..) | Atom::Named(_));
        if !leaves.iter().any(is_size) {
            return None;
        }

        let list = join(sizes.iter().map(|size| size.spelt(&|value| self.name_of(value))), ", ");
        Some(if rank == 0 { list } else { format!("[{list}]") })
    }

    fn stated_dims(&self, value: Value) -> Option<&'static [i64]> {
        let ty = self.ir().ty(value);
        ty.dims().or_else(|| ty.param("shape")?.as_dense_array())
    }

    /// Each size with its text, if they say more than the type.
    fn spelt_dims(&self, value: Value) -> Option<Vec<(Size, String)>> {
        let stated = self.stated_dims(value);
        if stated.is_some_and(|dims| !dims.contains(&DYNAMIC)) {
            return None;
        }

        let sizes = self.sizes(value)?;
        let is_open = |dim: usize| sizes[dim].as_atom() == Some(&Atom::Dim(value, dim as u32));

        // For an unranked type, even the rank is news.
        let is_news = |dims: &[i64]| (0..sizes.len()).any(|dim| dims.get(dim) == Some(&DYNAMIC) && !is_open(dim));
        if !stated.is_none_or(is_news) {
            return None;
        }

        let name = |value| self.name_of(value);
        let spelt = |(dim, size): (usize, &Size)| match size {
            _ if is_open(dim) => (size.clone(), "?".into()),
            _ if sizes.len() == 1 => (size.clone(), size.spelt(&name)),
            _ => (size.clone(), size.grouped(&name)),
        };
        Some(sizes.iter().enumerate().map(spelt).collect())
    }

    /// `13 × (dim(%t, 1) + 5)`, if that says more than the type.
    pub(crate) fn inferred_dims(&self, value: Value) -> Option<String> {
        self.brief_dims(value, usize::MAX)
    }

    /// As `inferred_dims`, with the dims left out that keep it from fitting in so many bytes. One always stays.
    pub(crate) fn brief_dims(&self, value: Value, bytes: usize) -> Option<String> {
        let dims = self.spelt_dims(value)?;
        let mut texts: Vec<&str> = dims.iter().map(|(_, text)| text.as_str()).collect();
        let whole = if dims.is_empty() { "rank 0".into() } else { texts.join(SEPARATOR) };
        if whole.len() <= bytes {
            return Some(whole);
        }

        let interests = self.interests(value, &dims);
        let mut dullest_first: Vec<usize> = (0..dims.len()).collect();
        dullest_first.sort_by_key(|&dim| interests[dim]);
        let kept = dullest_first.pop()?;

        // A number takes less room than the mark for it.
        for &dim in dullest_first.iter().filter(|&&dim| dims[dim].1.len() > LEFT_OUT.len()).chain(&dullest_first) {
            if joined(&texts).len() <= bytes {
                break;
            }
            texts[dim] = LEFT_OUT;
        }

        let brief = joined(&texts);
        Some(if brief.len() <= bytes { brief } else { joined(&texts[..=kept]) })
    }

    fn interests(&self, value: Value, dims: &[(Size, String)]) -> Vec<Interest> {
        let ir = self.ir();
        let stated = self.stated_dims(value).unwrap_or_default();
        let operands = ir.defining_op(value).map_or(&[][..], |op| ir.operands(op));
        let inherited: Vec<Size> = operands.iter().filter_map(|&operand| self.sizes(operand)).flatten().collect();

        let interest = |(dim, (size, text)): (usize, &(Size, String))| {
            if text == "?" || stated.get(dim).is_some_and(|&number| number != DYNAMIC) {
                Interest::Stated
            } else if !inherited.contains(size) {
                Interest::Own
            } else if size.as_atom().is_some_and(|atom| size.leaves() == [atom.clone()]) {
                Interest::Passed
            } else {
                Interest::Inherited
            }
        };
        dims.iter().enumerate().map(interest).collect()
    }
}

/// One mark stands for each run of dims that are left out.
fn joined(texts: &[&str]) -> String {
    let mut texts = texts.to_vec();
    texts.dedup_by(|one, other| *one == LEFT_OUT && *other == LEFT_OUT);
    texts.join(SEPARATOR)
}
