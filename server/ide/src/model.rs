//! The resident model of one chunk. Its offsets count from the chunk's start.

mod advice;
mod checks;
mod edit;
mod facts;
mod lifetimes;
mod survey;

pub use lifetimes::buffers;

use asm::{Input, Span, Unit};
use checks::Checks;
use grammar::{Mark, Structure};
use ir::Op;
use passes::verify::Finding;
use ropey::{Rope, RopeSlice};
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};
use survey::Survey;

/// So much text is read in no time.
pub const LITTLE_BYTES: usize = 64 << 10;

pub struct Chunk {
    pub unit: Unit,
    pub checks: Checks,
    /// The warnings and hints on ops that have no error.
    pub advice: FxHashMap<Op, Finding>,
    pub lifetimes: lifetimes::Lifetimes,
    facts: RefCell<facts::Facts>,
    survey: Survey,
    /// Parsed when the reader first needs it, and from then on kept up to date.
    structure: OnceCell<Structure>,
}

/// Hands the reader a piece of the text to keep. It shares the rope's nodes.
fn retain(text: RopeSlice, span: Span) -> Box<dyn FnOnce() -> String + Send> {
    let piece = Rope::from(text.byte_slice(span.range()));
    Box::new(move || piece.into())
}

impl Chunk {
    /// `text` and `rope` hold the same.
    pub fn read(text: &str, rope: RopeSlice) -> Chunk {
        Chunk::read_with(text, rope, OnceCell::new())
    }

    fn read_with(text: &str, rope: RopeSlice, structure: OnceCell<Structure>) -> Chunk {
        let (survey, marks) = (survey::survey(text, 0), OnceCell::<Vec<Mark>>::new());
        let parse = || Structure::new(|offset| text.as_bytes().get(offset..).unwrap_or_default(), &survey.long_strings);
        let (unit, ops) = Unit::read(&Input {
            text,
            base: 0,
            syntax: &dialects::registry().syntax,
            marks: &|| marks.get_or_init(|| structure.get_or_init(parse).marks(0..text.len())),
            balanced: survey.open_braces == 0,
            retain: Some(&|span| retain(rope, span)),
        });
        let (advice, lifetimes, facts) = Default::default();
        let mut chunk = Chunk { checks: Checks::new(&unit, &ops), unit, advice, lifetimes, facts, survey, structure };

        chunk.check_lifetimes(&ops);
        chunk.advise(ops);
        chunk
    }

    pub fn is_balanced(&self) -> bool {
        self.survey.open_braces == 0
    }

    pub fn expects_errors(&self) -> bool {
        self.survey.expectations > 0
    }
}
