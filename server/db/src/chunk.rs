//! The resident model of one chunk: its IR, and what each analysis knows of it. Offsets count from the chunk's start.

mod advice;
mod checks;
mod edit;
mod facts;
mod lifetimes;
mod ranges;
mod reread;
mod splice;
mod survey;

pub use lifetimes::buffers;
pub use survey::SUPPRESSION_MARK;

use analysis::verify::Finding;
use asm::{Input, Span, Unit};
use checks::Checks;
use facts::SharedFacts;
use grammar::{Mark, Structure};
use ir::Op;
use lifetimes::Lifetimes;
use ods::DialectSet;
use ropey::{Rope, RopeSlice};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;
use survey::Survey;

/// Text up to this size is parsed whole in about a millisecond, so nothing is gained by doing less of it.
pub const FULL_REPARSE_THRESHOLD: usize = 64 << 10;

#[derive(Clone)]
pub struct Chunk {
    pub unit: Unit,
    pub checks: Checks,
    /// The warnings and hints on ops that have no error.
    pub advice: FxHashMap<Op, Finding>,
    pub lifetimes: Lifetimes,
    facts: SharedFacts,
    survey: Survey,
    /// The tree-sitter tree. It is built when the parser first needs it, and from then on kept up to date.
    structure: OnceLock<Structure>,
    unread: Option<edit::Unread>,
}

/// The text as tree-sitter reads it.
fn pieces<'t>(text: RopeSlice<'t>) -> impl grammar::Text<'t> {
    move |offset: usize| {
        let (piece, start, ..) = text.chunk_at_byte(offset.min(text.len_bytes()));
        piece.as_bytes().get(offset - start..).unwrap_or_default()
    }
}

/// Hands the parser a piece of the text to keep. It shares the rope's nodes.
fn retain(text: RopeSlice, span: Span) -> Box<dyn FnOnce() -> String + Send> {
    let piece = Rope::from(text.byte_slice(span.range()));
    Box::new(move || piece.into())
}

impl Chunk {
    /// `text` and `rope` hold the same.
    pub(crate) fn parse(text: &str, rope: RopeSlice, dialects: DialectSet) -> Chunk {
        Chunk::parse_with(text, rope, dialects, OnceLock::new())
    }

    fn parse_with(text: &str, rope: RopeSlice, dialects: DialectSet, structure: OnceLock<Structure>) -> Chunk {
        threads::within_pool(text.len(), || Chunk::parse_and_analyse(text, rope, dialects, structure))
    }

    fn parse_and_analyse(text: &str, rope: RopeSlice, dialects: DialectSet, structure: OnceLock<Structure>) -> Chunk {
        let survey = survey::survey(text, 0);

        let marks = OnceLock::<Vec<Mark>>::new();
        let build_tree =
            || Structure::new(|offset| text.as_bytes().get(offset..).unwrap_or_default(), &survey.long_strings);
        let input = Input {
            text,
            base: 0,
            syntax: &pipelines::registry().syntax,
            marks: &|| marks.get_or_init(|| structure.get_or_init(build_tree).marks(0..text.len())),
            balanced: survey.open_braces == 0,
            retain: Some(&|span| retain(rope, span)),
        };
        let (mut unit, ops) = Unit::read(&input, dialects);
        unit.is_dump = crate::log::Header::parse(text).is_some();

        let mut chunk = Chunk {
            checks: Checks::new(&unit, &ops),
            unit,
            advice: FxHashMap::default(),
            lifetimes: Lifetimes::default(),
            facts: SharedFacts::default(),
            survey,
            structure,
            unread: None,
        };

        let lifetimes = || chunk.with_lifetimes_of(&ops, Lifetimes::default());
        (chunk.advice, chunk.lifetimes) = threads::join(ops.len(), || chunk.first_advice(&ops), lifetimes);
        chunk
    }

    /// Whether the text has as many `}` as `{`.
    pub fn is_balanced(&self) -> bool {
        self.survey.open_braces == 0
    }

    pub fn expects_errors(&self) -> bool {
        self.survey.expectations > 0
    }

    pub fn has_suppressions(&self) -> bool {
        self.survey.suppressions > 0
    }

    /// Whether any analysis has something to report.
    pub fn has_findings(&self) -> bool {
        !(self.checks.faults.is_empty() && self.advice.is_empty() && self.lifetimes.is_empty())
    }
}
