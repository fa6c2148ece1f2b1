//! Reads a long block on all cores.
//!
//! The rest of the block is cut at lines that seem to start one of its ops, and each piece is read into a unit of its
//! own. An op's reading depends only on its text, its region's context and the aliases. So a piece that starts where
//! the one before it has ended holds the very ops that reading on would give. Any other piece is thrown away.

mod cuts;

use super::region::Next;
use crate::parse::Resource;
use crate::source::RegionContext;
use crate::{Alias, Input, Parser, Span, Unit};
use cuts::PIECE_BYTES;
use ir::{Name, Op, Position};
use ods::DialectSet;
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;
use std::sync::Mutex;

/// The first try comes after so much of a block, which shows that it is long.
pub(crate) const FIRST_LEAD: u32 = PIECE_BYTES as u32;

/// What all pieces need of the chunk's unit.
pub(crate) struct Shared {
    pub aliases: FxHashMap<Name, Alias>,
    pub resources: Mutex<FxHashMap<Name, Resource>>,
}

/// How the ops of the block are read.
struct Setting<'a, 'input> {
    input: &'a Input<'input>,
    shared: &'a Shared,
    dialects: DialectSet,
    context: RegionContext,
    depth: u32,
}

/// What reading one piece has given.
struct Piece {
    start: u32,
    unit: Unit,
    ops: Vec<Op>,
    later_aliases: Vec<(Op, Name, Span)>,
    previous_end: u32,
    reach: u32,
}

impl Setting<'_, '_> {
    /// Reads the ops that start in `span`. `None` if they cannot be read apart from the rest.
    fn read(&self, span: Span) -> Option<Piece> {
        let (mut unit, block) = Unit::empty(self.dialects);
        unit.reserve(&self.input.text[span.since(self.input.base).range()]);

        let input = Input { marks: &|| (self.input.marks)(), ..*self.input };
        let mut parser = Parser::new(&input, &mut unit);
        parser.shared = Some(self.shared);
        parser.context = self.context;
        parser.depth = self.depth;
        parser.seek(span.start);

        let mut ops = Vec::new();
        while parser.offset() < span.end && parser.is_at_op() {
            let op = parser.operation();
            parser.unit.ir.insert(op, Position::End(block));
            ops.push(op);
        }

        // A `distinct[id]` must agree with every other of that id.
        if ops.is_empty() || !parser.distinct.is_empty() {
            return None;
        }

        let Parser { later_aliases, previous_end, reach, .. } = parser;
        unit.bind_early();
        Some(Piece { start: span.start, unit, ops, later_aliases, previous_end, reach })
    }
}

impl Parser<'_> {
    fn is_at_op(&mut self) -> bool {
        if self.depth == 0 { !self.at_top_level_text() } else { self.next_in_region() == Next::Op }
    }

    /// Reads the op at the current token, and many after it if the block has been read serially for long enough, which
    /// is since `serial_start`. Hands each to `take`.
    pub(super) fn operations(&mut self, serial_start: &mut u32, mut take: impl FnMut(&mut Unit, Op)) {
        let start = self.offset();

        if self.read_ahead_lead.is_some_and(|lead| start - *serial_start >= lead) {
            self.read_ahead(&mut take);
            *serial_start = self.offset();
        }

        if self.offset() == start {
            let op = self.operation();
            take(self.unit, op);
        }
    }

    fn read_ahead(&mut self, take: &mut impl FnMut(&mut Unit, Op)) {
        let shared = Shared {
            aliases: std::mem::take(&mut self.unit.aliases),
            resources: Mutex::new(std::mem::take(&mut self.unit.resources)),
        };
        let setting = Setting {
            input: self.input,
            shared: &shared,
            dialects: self.dialects(),
            context: self.context,
            depth: self.depth,
        };

        let spans = cuts::pieces(self.input, self.offset(), self.indentation(self.offset()).0);
        let take_if_next = |piece: Option<Piece>| match piece {
            Some(piece) if piece.start == self.offset() => {
                self.take_piece(piece, take);
                ControlFlow::Continue(())
            }
            _ => ControlFlow::Break(()),
        };

        // Each failure makes the next try wait twice as long, so that little is ever thrown away.
        if threads::stream(spans, |&span| setting.read(span), take_if_next).is_break() {
            self.read_ahead_lead = self.read_ahead_lead.map(|lead| lead.saturating_mul(2));
        }

        self.unit.aliases = shared.aliases;
        self.unit.resources = shared.resources.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
    }

    fn take_piece(&mut self, piece: Piece, take: &mut impl FnMut(&mut Unit, Op)) {
        let holder = piece.unit.root;
        let new = self.unit.merge(piece.unit);

        for op in piece.ops {
            take(self.unit, new.op(op));
        }
        self.unit.ir.erase(new.op(holder));
        self.later_aliases.extend(piece.later_aliases.into_iter().map(|(op, name, span)| (new.op(op), name, span)));

        self.seek(piece.previous_end);
        self.reach = self.reach.max(piece.reach);
    }
}
