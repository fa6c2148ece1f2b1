//! The IR of one chunk, and where each of its parts stands in the text.
//!
//! Only an op's start is an offset into the chunk. Its other offsets count from that start, so an edit changes one
//! packed array of starts and the ops around the edit.

mod merge;

use crate::parse::Resource;
use crate::scope::Scopes;
use crate::starts::Starts;
use ir::{Attr, Block, Code, Name, Op, Region, SideTable, Type, Value, ValueDef, ValueName};
use ods::{DialectSet, Ir, OpState};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn at(start: u32, length: usize) -> Span {
        Span { start, end: start + length as u32 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Counts the end too, as a cursor just after a token is on it.
    pub fn touches(self, offset: u32) -> bool {
        self.start <= offset && offset <= self.end
    }

    pub fn after(self, base: u32) -> Span {
        Span { start: self.start + base, end: self.end + base }
    }

    pub(crate) fn since(self, base: u32) -> Span {
        Span { start: self.start.saturating_sub(base), end: self.end.saturating_sub(base) }
    }
}

/// Something wrong with the text or its names.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Problem {
    pub span: Span,
    pub code: Code,
    pub message: String,
    pub related: Option<(Span, String)>,
}

/// An operand as the text has it.
#[derive(Clone, Copy, Debug)]
pub struct UseSite {
    pub name: Name,
    /// The type that the op states or implies; unknown if it does neither.
    pub ty: Type,
    /// The number after `#`, or 0.
    pub member: u32,
    pub(crate) offset: u32,
}

#[derive(Clone, Default)]
pub(crate) struct OpSource {
    /// Zero for an op that the text only implies.
    pub length: u32,
    /// How far the reader looked: a change before this can change the op.
    pub reach: u32,
    pub name: Span,
    pub uses: Box<[UseSite]>,
    pub rare: Option<Box<RareSource>>,
}

#[derive(Clone, Default)]
pub(crate) struct RareSource {
    pub successors: SmallVec<[(Name, u32); 2]>,
    pub problems: Vec<Problem>,
    /// For an opaque op with regions: a block in no region, with an argument for each name that its text may define.
    pub header: Option<Block>,
    /// For an opaque op: how many of its first uses cannot be definitions.
    pub certain_uses: usize,
    pub dated: Option<crate::Dated>,
    pub is_newer: bool,
    /// Whether its syntax ends with its one region, as that of a function does.
    pub is_closed: bool,
}

/// How the ops of a region are read.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct RegionContext {
    /// The name of the region's op.
    pub owner: &'static str,
    pub default_dialect: &'static str,
    /// The region's op is opaque, so what looks like no op is no error.
    pub lenient: bool,
    /// It is in a function that is spelt as before 2022.
    pub is_older: bool,
    /// The indentation of the op's line, and of the line that holds the `{`.
    pub outer_indent: u32,
    pub brace_indent: u32,
    /// The region around it is indented, so this one is taken to be too, as when its `{` was just typed.
    pub is_outer_indented: bool,
    pub indented: Indented,
}

impl RegionContext {
    /// Whether it differs at most in indentation, which matters only while braces are unbalanced.
    pub fn reads_like(&self, other: &RegionContext) -> bool {
        let unindented =
            |context: &RegionContext| (context.owner, context.default_dialect, context.lenient, context.is_older);
        unindented(self) == unindented(other)
    }
}

/// Which line a region's ops stand further in than.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Indented {
    #[default]
    No,
    FromOp,
    /// The `}` may stand under that line, as MLIR prints that of `linalg.reduce`.
    FromBrace,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct RegionSource {
    /// From the opening brace through the closing one. Empty if the text only implies the region.
    pub span: Span,
    pub context: RegionContext,
}

#[derive(Clone)]
pub struct Alias {
    /// A type alias holds a type attribute.
    pub value: Attr,
    pub name: Span,
    pub end: u32,
    pub(crate) depth: u32,
    pub(crate) expansion: u64,
}

/// The definition of an alias, or a section of metadata.
#[derive(Clone, Copy)]
pub(crate) struct TopLevelText {
    /// Through the last token that its reader saw.
    pub span: Span,
    /// The alias that it has added to the unit.
    pub alias: Option<Name>,
    pub is_metadata: bool,
}

#[derive(Clone)]
pub struct Unit {
    pub ir: Ir,
    /// A module that holds the chunk's top-level ops.
    pub root: Op,
    /// By their names, with the `#` or `!`.
    pub aliases: FxHashMap<Name, Alias>,
    /// The `{-# … #-}` sections.
    pub metadata: Vec<Span>,
    /// The blobs that `dense_resource` attributes name, by their key.
    pub(crate) resources: FxHashMap<Name, Resource>,
    /// The text is a pass's dump, so the module around its ops may be missing.
    pub is_dump: bool,
    /// Holds each token that would be read differently if the chunk's braces came into balance or out of it.
    pub disputed: Option<Span>,
    pub(crate) starts: Starts,
    pub(crate) ops: SideTable<Op, OpSource>,
    pub(crate) regions: SideTable<Region, RegionSource>,
    /// From the start of the label through its colon.
    pub(crate) labels: SideTable<Block, Span>,
    pub(crate) definitions: SideTable<Value, u32>,
    pub(crate) header_owners: FxHashMap<Block, Op>,
    pub(crate) scopes: Scopes,
    /// In text order.
    pub(crate) top_level_text: Vec<TopLevelText>,
    /// The ops whose reader looked past the token that follows them.
    pub(crate) far_readers: FxHashSet<Op>,
    /// How many ops have an older form, by their dialect and by whether its rules were looser then.
    pub(crate) dated_dialects: FxHashMap<(&'static str, bool), isize>,
    /// How many ops have a region that is spelt as before 2022.
    pub(crate) older_bodies: isize,
    /// How many ops only a release after MLIR 22 accepts.
    pub(crate) newer_ops: isize,
    /// Whether one `distinct[id]` refers to two different attributes.
    pub(crate) has_distinct_clash: bool,
}

impl Unit {
    /// Gives the block of its root too.
    pub(crate) fn empty(dialects: DialectSet) -> (Unit, Block) {
        let mut ir = Ir::new(dialects);
        let root = ir.create(OpState::new(dialects.op_kind("builtin.module")));
        let region = ir.new_region();
        let block = ir.new_block(&[]);
        ir.append_block(region, block);
        ir.add_region(root, region);

        let unit = Unit {
            ir,
            root,
            aliases: FxHashMap::default(),
            metadata: Vec::new(),
            resources: FxHashMap::default(),
            is_dump: false,
            disputed: None,
            starts: Starts::default(),
            ops: SideTable::default(),
            regions: SideTable::default(),
            labels: SideTable::default(),
            definitions: SideTable::default(),
            header_owners: FxHashMap::default(),
            scopes: Scopes::default(),
            top_level_text: Vec::new(),
            far_readers: FxHashSet::default(),
            dated_dialects: FxHashMap::default(),
            older_bodies: 0,
            newer_ops: 0,
            has_distinct_clash: false,
        };
        (unit, block)
    }

    /// Makes room for about as many ops as `text` holds.
    pub(crate) fn reserve(&mut self, text: &str) {
        const SHORT_OP_BYTES: usize = 24;

        let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count();
        let ops = lines.min(text.len() / SHORT_OP_BYTES);

        self.ir.reserve(ops);
        self.ops.reserve(ops);
        self.definitions.reserve(2 * ops);
        self.regions.reserve(ops / 2);
        self.labels.reserve(ops / 2);
        self.starts.reserve(ops);
    }

    pub(crate) fn dispute(&mut self, span: Span) {
        let disputed = self.disputed.get_or_insert(span);
        *disputed = Span { start: disputed.start.min(span.start), end: disputed.end.max(span.end) };
    }

    /// The written op that starts last before `offset`.
    pub fn op_before(&self, offset: u32) -> Option<Op> {
        let first = || self.ir.children(self.root).next().filter(|&first| self.starts[first] < offset);
        self.starts.last_before(offset).or_else(first)
    }

    /// The innermost op whose text touches `offset`.
    pub fn op_at(&self, offset: u32) -> Option<Op> {
        self.ir.ancestors(self.op_before(offset + 1)?).find(|&op| op != self.root && self.span(op).touches(offset))
    }

    /// The written ops that start in `span`, in text order.
    pub fn ops_in(&self, span: Span) -> Vec<Op> {
        let mut ops: Vec<Op> = self.starts.within(span.start..span.end).filter(|&op| self.is_written(op)).collect();
        ops.sort_by_key(|&op| self.starts[op]);
        ops
    }

    /// The alias definitions and metadata sections, in text order.
    pub fn top_level_spans(&self) -> Vec<Span> {
        let aliases = self.aliases.values().map(|alias| Span { start: alias.name.start, end: alias.end });
        let mut spans: Vec<Span> = aliases.chain(self.metadata.iter().copied()).collect();
        spans.sort();
        spans
    }

    /// What an opaque op may define for its regions.
    pub fn header_values(&self, op: Op) -> &[Value] {
        self.ops[op].rare.as_ref().and_then(|rare| rare.header).map_or(&[], |header| self.ir.args(header))
    }

    /// Whether the op has text of its own.
    pub fn is_written(&self, op: Op) -> bool {
        self.ops[op].length > 0
    }

    /// The op, or for one that the text only implies, the nearest written op around it.
    pub fn written(&self, op: Op) -> Op {
        self.ir.ancestors(op).find(|&op| self.is_written(op)).unwrap_or(self.root)
    }

    /// From the op's results through its location.
    pub fn span(&self, op: Op) -> Span {
        Span { start: 0, end: self.ops[op].length }.after(self.starts[op])
    }

    pub fn name_span(&self, op: Op) -> Span {
        self.ops[op].name.after(self.starts[op])
    }

    /// One per operand of a written op.
    pub fn use_sites(&self, op: Op) -> &[UseSite] {
        &self.ops[op].uses
    }

    /// The operand's `%name`, without any `#member`.
    pub fn operand_span(&self, op: Op, index: usize) -> Option<Span> {
        self.use_sites(op).get(index).map(|site| Span::at(self.starts[op] + site.offset, site.name.len() + 1))
    }

    /// Each `^name` in the op's text, whether or not it is defined.
    pub fn successor_sites(&self, op: Op) -> impl Iterator<Item = (Name, Span)> {
        let sites = self.ops[op].rare.iter().flat_map(|rare| &rare.successors);
        sites.map(move |&(name, offset)| (name, Span::at(self.starts[op] + offset, name.len() + 1)))
    }

    /// Each `^name` in the op's text that is defined, with its block. The op's successors lack the others.
    pub fn successor_targets(&self, op: Op) -> impl Iterator<Item = (Span, Block)> {
        let mut blocks = self.ir.successors(op).iter().copied().peekable();

        self.successor_sites(op).filter_map(move |(name, span)| {
            let block = blocks.next_if(|&block| self.ir.block_name(block) == Some(name))?;
            Some((span, block))
        })
    }

    pub fn region_span(&self, region: Region) -> Option<Span> {
        let span = Some(self.regions[region].span).filter(|span| span.end > 0)?;
        Some(span.after(self.starts[self.ir.region_op(region)?]))
    }

    /// The dialect whose prefix the ops of a written region may drop.
    pub fn default_dialect(&self, region: Region) -> &'static str {
        self.regions[region].context.default_dialect
    }

    /// From the block's `^name` through its colon.
    pub fn label_span(&self, block: Block) -> Option<Span> {
        self.ir.block_name(block)?;
        Some(self.labels[block].after(self.starts[self.ir.block_op(block)?]))
    }

    /// The op in whose text the value is named.
    pub fn naming_op(&self, value: Value) -> Option<Op> {
        self.ir.owner(value).or_else(|| self.header_owners.get(&self.ir.value_block(value)?).copied())
    }

    /// The `%name` that defines the value.
    pub fn definition_span(&self, value: Value) -> Option<Span> {
        let name = self.ir.value_name(value).filter(|_| !matches!(self.ir.value_def(value), ValueDef::StandIn(_)))?;
        Some(Span::at(self.starts[self.naming_op(value)?] + self.definitions[value], name.name.len() + 1))
    }

    /// The values that the op's text names: results, block arguments, and what an opaque op may define.
    pub fn defined_values(&self, op: Op) -> impl Iterator<Item = (Value, ValueName)> {
        let header = self.ops[op].rare.as_ref().and_then(|rare| rare.header);
        let arguments = self.ir.blocks_in(op).chain(header).flat_map(|block| self.ir.args(block));
        self.ir.results(op).iter().chain(arguments).filter_map(|&value| Some((value, self.ir.value_name(value)?)))
    }

    /// What went wrong when the op's own text was read.
    pub fn reading_problems(&self, op: Op) -> impl Iterator<Item = Problem> {
        let start = self.starts[op];
        self.ops[op].rare.iter().flat_map(|rare| &rare.problems).map(move |problem| Problem {
            span: problem.span.after(start),
            related: problem.related.as_ref().map(|(span, note)| (span.after(start), note.clone())),
            ..problem.clone()
        })
    }

    /// `problem` has offsets into the chunk, and lies in or after the op's start.
    pub(crate) fn add_problem(&mut self, op: Op, mut problem: Problem) {
        let start = self.starts[op];
        problem.span = problem.span.since(start);
        problem.related =
            problem.related.filter(|(span, _)| span.start >= start).map(|(span, note)| (span.since(start), note));
        self.ops[op].rare.get_or_insert_default().problems.push(problem);
    }
}
