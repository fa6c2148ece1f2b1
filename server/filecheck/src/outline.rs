//! What the IR of a test holds, as far as its checks are named after it and placed beside it.

use crate::TextRange;

pub struct ChunkOutline {
    pub range: TextRange,
    pub functions: Vec<Function>,
    /// The ops outside the functions.
    pub other_ops: Vec<InputOp>,
}

pub struct Function {
    /// Without its `@`.
    pub name: String,
    pub start: usize,
    /// In text order, with the function itself first.
    pub ops: Vec<InputOp>,
}

/// Values are named without their `%`.
pub struct InputOp {
    pub name: String,
    /// In the order in which the op's first line names them.
    pub operands: Vec<String>,
    pub results: Vec<String>,
    /// Those of its regions.
    pub arguments: Vec<String>,
    /// What follows the name on the op's first line, without white space. It tells constants apart.
    pub tail: String,
}
