//! The type `!tosa.shape`, and its constants.

use super::DIALECT;
use ir::{Attr, Attrs, Dense, DialectItem, Type, Value};
use transforms::Rewriter;

const NAME: &str = "tosa.shape";
const RANK: &str = "rank";

pub fn is_shape(ty: Type) -> bool {
    ty.is(NAME)
}

/// The number of extents in a `!tosa.shape`.
pub fn shape_rank(ty: Type) -> Option<i64> {
    let item = ty.as_dialect().filter(|item| item.name == NAME)?;
    item.params.get(RANK)?.as_i64()
}

/// The attribute in which TOSA keeps a list of extents.
pub fn extents_attr(extents: &[i64]) -> Attr {
    let ty = Type::tensor(&[extents.len() as i64], Type::index());
    Attr::dense(Dense::from_ints(ty, extents))
}

/// The result of a new `tosa.const_shape`.
pub fn shape_constant(rewriter: &mut Rewriter, extents: &[i64]) -> Option<Value> {
    let rank = extents.len() as i64;
    let params = Attrs::from_iter([(RANK, Attr::int(Type::i64(), rank))]);
    let ty = DialectItem::bracketed(NAME, rank, params).into_type();

    rewriter.constant(DIALECT, &extents_attr(extents), ty)
}
