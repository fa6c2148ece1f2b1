//! Op definitions as data: operands, constraints, traits and formats, and their import from TableGen's JSON.

mod access;
mod constraint;
mod def;
mod format;
pub mod import;
mod relation;
mod table;

pub use access::{Defined, OPERAND_SEGMENTS, RESULT_SEGMENTS, split_groups};
pub use constraint::{Class, Comparison, Constraint, Subject};
pub use def::{
    Arity, AttrDef, AttrForm, DefaultValue, Documentation, Effect, EnumDef, ItemDef, NestedDef, OpDef, ParamDef, Slot,
    ValueGroup,
};
pub use format::{Directive, Element, parse_format};
pub use relation::{Aspect, Relation, Transform};
pub use table::{
    Dialect, dialect, dialect_names, documentation, enum_attr, generation, item, lookup, op_kind, set_user_dialects,
};
