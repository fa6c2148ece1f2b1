//! Reads an op whose syntax we lack, or whose text is broken. The grammar's marks tell where it ends and which of its
//! braces are regions. It still defines its results, uses the values it names, and may define them for its regions.

mod mentions;

use super::operation::ResultNames;
use crate::{Argument, Error, Operand, Parser, Span, TokenKind};
use grammar::MarkKind;
use ir::{Attr, Block, Code, Name, Region, Traits, Type};
use mentions::{Mention, Mentions, Surroundings};
use ods::{OpDef, OpState};
use rustc_hash::FxHashSet;

/// An op that mentions a symbol first and has no results defines it, unless its name holds one of these.
const SYMBOL_USERS: &[&str] = &["call", "store", "launch", "assign", "include"];

#[derive(Default)]
pub(super) struct OpaqueParts {
    /// A block with an argument for each name that the op may define for its regions.
    pub header: Option<Block>,
    /// How many of the op's first uses cannot be definitions.
    pub certain_uses: usize,
}

impl Parser<'_> {
    fn mark(&self) -> Option<MarkKind> {
        let marks = (self.input.marks)();
        marks.binary_search_by_key(&(self.offset() as usize), |mark| mark.offset).ok().map(|index| marks[index].kind)
    }

    /// Skips the rest of a broken label or alias, and gives the values that it names.
    pub(super) fn skip_to_next_item(&mut self) -> Vec<Operand> {
        let (mut names, mut braces) = (Vec::new(), 0);
        while !self.ends_opaque_text(&mut braces, None) {
            match self.argument_name() {
                Ok(name) => names.push(name),
                Err(_) => drop(self.bump()),
            }
        }
        names
    }

    /// A bare name on a line that is indented further than `continued` belongs to the op before it.
    fn ends_opaque_text(&mut self, braces: &mut u32, continued: Option<u32>) -> bool {
        match (self.token.text, self.mark()) {
            ("", _) | (_, Some(MarkKind::Label | MarkKind::Alias)) => return true,
            (_, Some(MarkKind::Op)) => {
                let (indent, starts_line) = self.indentation(self.offset());
                return self.at_operand() || starts_line && continued.is_none_or(|own| indent <= own);
            }
            ("}", _) if *braces == 0 => return true,
            ("}", _) => *braces -= 1,
            ("{", None) => *braces += 1,
            _ => {}
        }
        false
    }

    /// Moves an error that the parser met only in later text to the end of what was skipped since `start`.
    pub(super) fn confined(&self, error: Error, start: u32) -> Error {
        match error {
            Error::Invalid(problem) if problem.span.start >= self.previous_end => {
                let last = self.lexer.before(self.previous_end).chars().next_back().map_or(0, char::len_utf8);
                let span = Span { start: (self.previous_end - last as u32).max(start), end: self.previous_end };
                let complaint = problem.message.split_once(", found").filter(|_| problem.span.start == self.offset());
                let expected = complaint.map_or("the text is incomplete", |(expected, _)| expected);
                Error::new(span, Code::Syntax, format!("{expected} after this"))
            }
            other => other,
        }
    }

    /// Takes over after `error`.
    pub(super) fn opaque_operation(&mut self, error: Error, names: &ResultNames) -> OpaqueParts {
        let is_named = self.op.name.end > 0;
        let name = if is_named { self.op_name() } else { "" };
        let definition = if is_named { self.op_def() } else { None };
        let is_broken = matches!(error, Error::Invalid(_));

        let kept = self.forget_what_was_read(name);
        self.op.state.result_types.extend(names.iter().flat_map(|&(_, count)| (0..count).map(|_| Type::unknown())));
        self.seek_opaque_text(is_named);

        let continued = if is_broken { None } else { Some(self.indentation(self.op.start).0) };
        let mentions = self.opaque_text(&kept, continued);
        if !names.is_empty() || SYMBOL_USERS.iter().any(|part| name.contains(part)) {
            self.attrs().remove("sym_name");
        }

        if let Error::Invalid(problem) = self.confined(error, self.op.start)
            && (definition.is_some() || !self.context.lenient)
        {
            self.op.problems.push(*problem);
        }

        // A word without a dialect may be prose, or the rest of the op above.
        let is_sound = !is_broken && name.contains('.');
        let surroundings = self.surroundings(definition);
        let is_certain = |mention: &&Mention| is_sound && surroundings.is_certain_use(mention);
        let (certain, doubtful): (Vec<&Mention>, Vec<&Mention>) = mentions.iter().partition(is_certain);

        for mention in certain.iter().chain(&doubtful) {
            self.resolve(mention.operand, Type::unknown());
        }
        OpaqueParts { header: self.header_block(&doubtful), certain_uses: certain.len() }
    }

    /// Makes the op an opaque one. Gives the regions that were read before the error, last first. They are not read
    /// again, or nested errors would take exponential time.
    fn forget_what_was_read(&mut self, name: &str) -> Vec<(Span, Region)> {
        let kind = ods::undefined_kind(name, Traits::UNKNOWN | Traits::OPAQUE);
        let earlier = std::mem::replace(&mut self.op.state, OpState::new(kind));
        self.op.uses.clear();
        self.op.successors.clear();

        let mut written = Vec::new();
        let mut implied = OpState::new(kind);
        for region in earlier.regions {
            match self.unit.regions[region].span {
                Span { end: 0, .. } => implied.regions.push(region),
                span => written.push((span.after(self.op.start), region)),
            }
        }

        // Regions are only freed with their op.
        let holder = self.unit.ir.create(implied);
        self.unit.discard(&[holder]);

        for &(_, region) in &written {
            let last = self.unit.ir.blocks(region).last().and_then(|&block| self.unit.ir.last_op(block));
            if let Some(implicit_terminator) = last.filter(|&last| !self.unit.is_written(last)) {
                self.unit.ir.erase(implicit_terminator);
            }
        }

        written.sort_by(|first, second| second.cmp(first));
        written
    }

    fn seek_opaque_text(&mut self, is_named: bool) {
        if is_named {
            self.seek(self.op.name.end);
            return;
        }
        if self.offset() != self.op.start {
            return;
        }

        // Whatever this is, it must be passed. A region is read as one, so that its `}` is not taken for another's.
        self.op.name = self.token.span();
        if !self.at("{") {
            self.bump();
        }
    }

    fn surroundings(&self, definition: Option<&OpDef>) -> Surroundings {
        let ir = &self.unit.ir;
        let takes_arguments = !definition.is_some_and(|definition| definition.has_trait("NoRegionArguments"));

        // MLIR refuses a label on an entry block whose arguments the op has named.
        let is_open =
            |&region: &Region| takes_arguments && ir.entry(region).and_then(|entry| ir.block_name(entry)).is_none();

        Surroundings {
            has_results: !self.op.state.result_types.is_empty(),
            takes_operands: definition.map(|definition| !definition.operands.is_empty()),
            open_regions: self.op.state.regions.iter().map(is_open).collect(),
        }
    }

    /// A block in no region, with an argument for the first mention of each name.
    fn header_block(&mut self, mentions: &[&Mention]) -> Option<Block> {
        if self.op.state.regions.is_empty() || mentions.is_empty() {
            return None;
        }

        let mut seen = FxHashSet::default();
        let firsts = mentions.iter().map(|mention| mention.operand).filter(|operand| seen.insert(operand.name));
        let arguments: Vec<Argument> = firsts.map(|name| Argument { name, ty: Type::unknown() }).collect();

        let header = self.unit.ir.new_block(&[]);
        self.add_arguments(header, &arguments);
        Some(header)
    }

    /// Passes the op's text, and reads its regions and successors on the way.
    fn opaque_text(&mut self, mut kept: &[(Span, Region)], continued: Option<u32>) -> Vec<Mention> {
        let mut braces = 0;
        let mut mentions = Mentions::default();

        loop {
            if let Some((&(span, region), rest)) = kept.split_last()
                && span.start <= self.offset()
            {
                kept = rest;
                self.op.state.regions.push(region);
                self.seek(span.end);
                continue;
            }
            if self.ends_opaque_text(&mut braces, continued) && kept.is_empty() && self.offset() > self.op.start {
                return mentions.all;
            }

            let token = self.token;
            match token.kind {
                TokenKind::Value => {
                    let previous_end = self.previous_end;
                    let plain = Operand { name: Name::new(&token.text[1..]), member: 0, span: token.span() };
                    let operand = self.operand().unwrap_or(plain);
                    mentions.add(operand, previous_end, self.token, braces, self.op.state.regions.len());
                }
                TokenKind::Block => drop(self.successor()),
                TokenKind::Symbol if self.op.state.attrs.is_empty() && mentions.all.is_empty() && braces == 0 => {
                    let name = self.symbol_name().map_or("", Name::as_str);
                    self.set_attr("sym_name", Attr::string(name));
                }
                _ if self.mark() == Some(MarkKind::Region) && kept.is_empty() => {
                    if let Err(Error::Invalid(too_deep)) = self.region(&[]) {
                        self.op.problems.push(*too_deep);
                        self.skip_braces();
                    }
                }
                _ => mentions.pass(self.bump()),
            }
        }
    }

    fn skip_braces(&mut self) {
        let mut depth = 0;
        loop {
            match self.bump().text {
                "{" => depth += 1,
                "}" if depth > 1 => depth -= 1,
                "}" | "" => return,
                _ => {}
            }
        }
    }
}
