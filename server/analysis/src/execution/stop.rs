//! Why a run ends early.

use ir::{Op, Value, join};

pub type Run<T> = Result<T, Stop>;

/// Each text follows the name of an op, as "divides by zero" does.
#[derive(Clone, PartialEq, Debug)]
pub enum Reason {
    /// Undefined behaviour.
    Undefined(String),
    /// An assertion of the program fails.
    Failed(String),
    /// Executions may differ, so there is no one value to show.
    Open(&'static str),
    Unsupported(String),
    Limit(String),
    UnknownOp,
    Invalid,
    /// It needs a value from outside the evaluated op, which is not known.
    Input(Value),
    /// Nobody waits for the answer any more.
    Interrupted,
}

impl Reason {
    /// What the op does, to follow its name in a sentence.
    pub fn phrase(&self) -> String {
        match self {
            Reason::Undefined(action) => format!("{action}, which is undefined behaviour"),
            Reason::Failed(message) => format!("fails: {message}"),
            Reason::Open(phrase) => (*phrase).into(),
            Reason::Unsupported(phrase) => phrase.clone(),
            Reason::Limit(limit) => format!("goes past the limit of {limit}"),
            Reason::UnknownOp => "is unknown to the evaluator".into(),
            Reason::Invalid => "has an error".into(),
            Reason::Input(_) => "needs a value that is not known".into(),
            Reason::Interrupted => "was interrupted".into(),
        }
    }
}

#[derive(Clone, PartialEq, Debug)]
pub struct Stop {
    pub reason: Reason,
    /// The innermost op that was running. The machine fills it in.
    pub op: Option<Op>,
    /// Other ops that had a part in it, such as the calls that led there.
    pub notes: Vec<(Op, &'static str)>,
}

impl From<Reason> for Stop {
    fn from(reason: Reason) -> Stop {
        Stop { reason, op: None, notes: Vec::new() }
    }
}

impl Stop {
    /// A deep recursion would give thousands.
    const NOTES: usize = 4;

    pub fn undefined(action: impl Into<String>) -> Stop {
        Reason::Undefined(action.into()).into()
    }

    pub fn unsupported(phrase: impl Into<String>) -> Stop {
        Reason::Unsupported(phrase.into()).into()
    }

    /// Names the op, unless one inside it is named already.
    pub fn at(mut self, op: Op) -> Stop {
        self.op.get_or_insert(op);
        self
    }

    pub(super) fn with_note(mut self, op: Op, note: &'static str) -> Stop {
        if self.notes.len() < Stop::NOTES && !self.notes.contains(&(op, note)) {
            self.notes.push((op, note));
        }
        self
    }
}

/// What an op does wrong, for `Stop::undefined`.
pub fn out_of_bounds(position: &[i64], dims: &[i64]) -> String {
    format!("accesses [{}] outside the shape {}", join(position, ", "), join(dims, "x"))
}

/// What an op does wrong, for `Stop::undefined`.
pub fn negative_size(sizes: &[i64]) -> String {
    format!("is given a negative size in [{}]", join(sizes, ", "))
}

/// For `Stop::unsupported`.
pub const SCALABLE: &str = "has a scalable vector, whose length depends on the processor";

/// For the parts of an op that are missing only in a form that its executor does not cover.
pub trait Supported<T> {
    fn supported(self) -> Run<T>;
}

impl<T> Supported<T> for Option<T> {
    fn supported(self) -> Run<T> {
        self.ok_or_else(|| Stop::unsupported("cannot be evaluated with these types and attributes"))
    }
}
