//! What a verifier reports, placed on a part of an op. Whoever has the text turns that into a span.

use ir::{Block, Code, Op, Value};

pub type Check = Result<(), Finding>;

/// A part of an op. Where the text does not show the part, the op's name stands in.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Anchor {
    Name,
    Operand(usize),
    /// The op's first use of the value.
    Use(Value),
    /// Where the value is defined, in whatever op.
    Definition(Value),
    Attr(&'static str),
    Successor(usize),
    Label(Block),
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Finding {
    pub op: Op,
    pub anchor: Anchor,
    pub code: Code,
    pub message: String,
    /// The other parties.
    pub related: Vec<(Op, Anchor, String)>,
}

impl Finding {
    /// A finding on the op's name.
    #[track_caller]
    pub fn new(op: Op, code: Code, message: impl Into<String>) -> Finding {
        crate::coverage::record(std::panic::Location::caller());
        Finding { op, anchor: Anchor::Name, code, message: message.into(), related: Vec::new() }
    }

    pub fn at(self, anchor: Anchor) -> Finding {
        Finding { anchor, ..self }
    }

    pub fn note(mut self, op: Op, anchor: Anchor, text: impl Into<String>) -> Finding {
        self.related.push((op, anchor, text.into()));
        self
    }
}

/// Returns a finding unless the condition holds: `require!(rank == 2, op, ShapeMismatch, "…{rank}")`, or with
/// `op => anchor` for a part of the op.
#[macro_export]
macro_rules! require {
    ($condition:expr, $op:expr $(=> $anchor:expr)?, $code:ident, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::verify::Finding::new($op, ::ir::Code::$code, format!($($message)+))$(.at($anchor))?);
        }
    };
}
