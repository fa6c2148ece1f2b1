//! Op definitions as data: operands, constraints, traits and formats, gathered into sets of dialects.

mod access;
mod constraint;
mod def;
mod format;
mod overrides;
mod projects;
mod relation;
mod set;
mod table;
mod typed;
mod user;

pub use access::{Defined, OPERAND_SEGMENTS, RESULT_SEGMENTS, split_groups};
pub use constraint::{Class, Comparison, Constraint, Subject};
pub use def::{
    Arity, AttrDef, AttrForm, DefaultValue, Documentation, Effect, EnumDef, ItemDef, NestedDef, OpDef, ParamDef, Slot,
    UNNAMED_TERMINATOR, ValueGroup,
};
pub use format::{Directive, Element, parse_format};
pub use projects::{Origin, PROJECTS, Project};
pub use relation::{Aspect, Relation, Transform};
pub use set::{DialectSet, built_in, undefined_kind};
pub use typed::{OpNames, TypedOp, build};
pub use user::UserTables;

/// The IR, with ops that know their definitions.
pub type Ir = ir::Ir<DialectSet>;
pub type OpKind = ir::OpKind<OpDef>;
pub type OpState = ir::OpState<DialectSet>;
