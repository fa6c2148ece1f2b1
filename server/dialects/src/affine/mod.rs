//! The `affine` dialect.

mod applied;
pub mod apply;
mod basis;
mod bounds;
mod canonicalize;
mod execute;
mod fold;
mod linear;
mod loops;
mod ranges;
mod scope;
mod shapes;
mod syntax;
mod verify;

use crate::Registry;
use ops::affine::{Apply, Load, Max, Min, Prefetch, Store, VectorLoad, VectorStore};

/// The ops whose operands are all inputs of their `map`.
const APPLYING: [&str; 3] = [Apply::NAME, Min::NAME, Max::NAME];

/// The ops whose `map` turns their `indices` into a position in their `memref`.
const ACCESSES: [&str; 5] = [Load::NAME, Store::NAME, VectorLoad::NAME, VectorStore::NAME, Prefetch::NAME];

/// The attributes that index the buffers of a transfer, in the order of its operands. The table does not list them.
const SOURCE_MAP: &str = "src_map";
const DESTINATION_MAP: &str = "dst_map";
const TAG_MAP: &str = "tag_map";
const DMA_START_MAPS: &[&str] = &[SOURCE_MAP, DESTINATION_MAP, TAG_MAP];
const DMA_WAIT_MAPS: &[&str] = &[TAG_MAP];

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    fold::register(registry);
    canonicalize::register(registry);
    shapes::register(registry);
    execute::register(registry);
    loops::register(registry);
}
