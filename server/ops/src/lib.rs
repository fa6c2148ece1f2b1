//! A type for each op of the dialects that have hand-written rules, so that a misspelt op, operand or attribute does
//! not compile. `build/` generates them from the table; `cargo doc -p mlir-ops` lists them.
//!
//! For `vector.extract` there is `vector::Extract`, with:
//!
//! | Item | Gives |
//! |---|---|
//! | `Extract::cast(ir, op)`, `Extract::defining(ir, value)` | The typed op, through [`TypedOp`] |
//! | `extract.op` | The plain `Op` |
//! | `extract.source(ir)`, `extract.source_type(ir)` | An operand or a result, as a `Value`, an `Option` or a slice |
//! | `extract.static_position(ir)` | An attribute or its default, as numbers, keywords or whatever it holds |
//! | `Extract::NAME`, `Extract::STATIC_POSITION` | The names of the op and of its parts |
//! | `Extract::build(operands…, result types…, required attributes…)` | An `OpState`, without regions or successors |
//!
//! An attribute comes as an `Option` even if it is required, since a rule may look at an invalid neighbour.
//! A type in `stablehlo` also stands for the op of `mhlo` that has the same mnemonic and the same parts.
//!
//! ```
//! use mlir_ops::{TypedOp, stablehlo, vector};
//!
//! assert_eq!(vector::Extract::STATIC_POSITION, "static_position");
//! assert_eq!(stablehlo::Transpose::NAMES, ["stablehlo.transpose", "mhlo.transpose"]);
//! ```

mod parts;

pub use ods::TypedOp;

include!(concat!(env!("OUT_DIR"), "/dialects.rs"));
