//! The sizes by which `affine.delinearize_index` splits an index and `affine.linearize_index` joins several.

use crate::support::index_list::{self, Mixed};
use ir::{Attr, Op, Type, Value};
use ods::{Defined, Ir};
use ops::affine::{DelinearizeIndex, LinearizeIndex};
use transforms::Rewriter;

/// The size of one index. The first takes no part in the arithmetic, and it alone may be left out.
pub type Size = Option<Mixed>;

/// A size for each index of either op.
pub fn sizes_of(ir: &Ir, op: Op) -> Option<Vec<Size>> {
    let listed = index_list::mixed(ir, op, LinearizeIndex::STATIC_BASIS, LinearizeIndex::DYNAMIC_BASIS)?;
    let index_count = ir.group(op, LinearizeIndex::MULTI_INDEX).len();

    let mut sizes: Vec<Size> = listed.into_iter().map(Some).collect();
    if sizes.len() < index_count {
        sizes.insert(0, None);
    }
    Some(sizes)
}

/// Inserts an op that splits the index, and gives a result for each size. Without sizes there is no op.
pub fn insert_split(rewriter: &mut Rewriter, index: Value, sizes: &[Size]) -> Vec<Value> {
    if sizes.is_empty() {
        return Vec::new();
    }

    let (numbers, values) = as_parts(sizes);
    let types = vec![Type::index(); sizes.len()];
    let split = rewriter.insert(DelinearizeIndex::build(index, &values, &types, &numbers));
    rewriter.results(split).to_vec()
}

pub fn insert_join(rewriter: &mut Rewriter, indices: &[Value], sizes: &[Size], is_disjoint: bool) -> Value {
    let (numbers, values) = as_parts(sizes);

    let mut join = LinearizeIndex::build(indices, &values, Type::index(), &numbers);
    if is_disjoint {
        join = join.with_attr(LinearizeIndex::DISJOINT, Attr::unit());
    }
    rewriter.insert_value(join)
}

fn as_parts(sizes: &[Size]) -> (Vec<i64>, Vec<Value>) {
    let listed: Vec<Mixed> = sizes.iter().flatten().copied().collect();
    Mixed::split(&listed)
}
