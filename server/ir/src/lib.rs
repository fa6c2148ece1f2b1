//! The IR: types, attributes, numbers and affine expressions; ops, blocks and values in arenas; dominance.

mod affine;
mod attr;
mod code;
mod dense;
mod display;
mod dominance;
mod edit;
mod entity;
mod float;
mod float_format;
mod graph;
mod int;
pub mod intern;
mod kind;
pub mod limits;
mod merge;
mod name;
mod symbols;
mod types;

pub use affine::{AffineExpr, AffineMap, AffineOp, IntegerSet};
pub use attr::{Attr, AttrKind, Attrs, DialectItem};
pub use code::{Code, Severity};
pub use dense::{Blob, Dense, Scalar};
pub use display::{Identifier, Quoted, counted, join, phrase_list};
pub use dominance::Dominance;
pub use edit::{Mapping, OpState, Position};
pub use entity::{Block, Entity, Op, Region, SideTable, Value};
pub use float::{Float, Rounding};
pub use float_format::FloatFormat;
pub use graph::{Ir, Use, ValueDef, ValueName};
pub use int::Int;
pub use kind::{Definitions, OpKind, PROPERTIES, Traits};
pub use merge::Renumbering;
pub use name::Name;
pub use symbols::SymbolIndex;
pub use types::{Container, DYNAMIC, Shaped, Signedness, Type, TypeKind, compatible_dim, compatible_dims};
