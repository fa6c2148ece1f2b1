//! The sizes by which `affine.delinearize_index` splits an index and `affine.linearize_index` joins several.

use crate::support::index_list::{self, Mixed};
use crate::support::rewriting::*;

pub const LIST: (&str, &str) = ("static_basis", "dynamic_basis");

#[derive(Clone, Default)]
pub struct Basis {
    /// The size of the first index, which takes no part in the arithmetic and may be left out.
    pub outer: Option<Mixed>,
    pub inner: Vec<Mixed>,
}

impl Basis {
    pub fn of(ir: &Ir, op: Op) -> Option<Basis> {
        let mut inner = index_list::mixed(ir, op, LIST.0, LIST.1)?;
        let has_outer = !inner.is_empty() && inner.len() == ir.group(op, "multi_index").len();
        Some(Basis { outer: has_outer.then(|| inner.remove(0)), inner })
    }

    /// The size of each index, as far as it is given.
    pub fn sizes(&self) -> Vec<Option<Mixed>> {
        [self.outer].into_iter().chain(self.inner.iter().copied().map(Some)).collect()
    }

    /// Only the first size may be missing.
    pub fn from_sizes(sizes: &[Option<Mixed>]) -> Basis {
        Basis { outer: sizes.first().copied().flatten(), inner: sizes.iter().skip(1).flatten().copied().collect() }
    }

    fn parts(&self) -> ((&'static str, Attr), Vec<Value>) {
        let (numbers, values) = Mixed::split(&[self.outer.as_slice(), &self.inner].concat());
        ((LIST.0, Attr::i64_array(&numbers)), values)
    }

    pub fn delinearize(&self, r: &mut Rewriter, index: Value) -> Vec<Value> {
        let (attr, values) = self.parts();
        let op = r.create(
            "affine.delinearize_index",
            &[&[index], &values],
            &vec![Type::index(); self.inner.len() + 1],
            &[attr],
        );
        r.results(op).to_vec()
    }

    pub fn linearize(&self, r: &mut Rewriter, indices: &[Value], is_disjoint: bool) -> Value {
        let (attr, values) = self.parts();
        let attrs: Vec<_> = [attr].into_iter().chain(is_disjoint.then(|| ("disjoint", Attr::unit()))).collect();
        let op = r.create("affine.linearize_index", &[indices, &values], &[Type::index()], &attrs);
        r.result(op)
    }
}
