//! Reads an op whose syntax we lack, or whose text is broken. The grammar's marks tell where it ends and which of its
//! braces are regions. It still defines its results, uses the values it names, and may define them for its regions.

use super::operation::ResultNames;
use crate::{Argument, Error, Operand, Parser, Span, TokenKind};
use grammar::MarkKind;
use ir::{Attr, Block, Code, Name, Region, Traits, Type};
use ods::OpState;
use rustc_hash::FxHashSet;

/// An op that mentions a symbol first and has no results defines it, unless its name holds one of these.
const SYMBOL_USERS: &[&str] = &["call", "store", "launch", "assign", "include"];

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

    /// Takes over after `error`. Gives a block with an argument for each name that the op may define for its regions.
    pub(super) fn opaque_operation(&mut self, error: Error, names: &ResultNames) -> Option<Block> {
        let named = self.op.name.end > 0;
        let name = if named { self.op.state.kind.name.as_str() } else { "" };
        let is_known = named && self.op_def().is_some();
        let earlier = std::mem::replace(
            &mut self.op.state,
            OpState::new(ods::undefined_kind(name, Traits::UNKNOWN | Traits::OPAQUE)),
        );
        let kept = self.written_regions(&earlier.regions);
        self.op.uses.clear();
        self.op.successors.clear();
        self.op.state.result_types.extend(names.iter().flat_map(|&(_, count)| (0..count).map(|_| Type::unknown())));
        if named {
            self.seek(self.op.name.end);
        } else if self.offset() == self.op.start {
            self.op.name = self.token.span();
            // Whatever this is, it must be passed. A region is read as one, so that its `}` is not taken for another's.
            if !self.at("{") {
                self.bump();
            }
        }
        let continued = matches!(error, Error::Unsupported).then(|| self.indentation(self.op.start).0);
        let mentioned = self.opaque_text(&kept, continued);
        if !names.is_empty() || SYMBOL_USERS.iter().any(|part| name.contains(part)) {
            self.attrs().remove("sym_name");
        }
        if let (Error::Invalid(problem), true) =
            (self.confined(error, self.op.start), is_known || !self.context.lenient)
        {
            self.op.problems.push(*problem);
        }
        (!self.op.state.regions.is_empty() && !mentioned.is_empty()).then(|| {
            let header = self.unit.ir.new_block(&[]);
            self.add_arguments(header, &mentioned);
            header
        })
    }

    /// The regions that were read before the error, last first. They are not read again, or nested errors would take
    /// exponential time.
    fn written_regions(&mut self, regions: &[Region]) -> Vec<(Span, Region)> {
        let (mut written, mut implied) = (Vec::new(), OpState::new(self.op.state.kind));
        for &region in regions {
            match self.unit.regions[region].span {
                Span { end: 0, .. } => implied.regions.push(region),
                span => written.push((span.after(self.op.start), region)),
            }
        }
        let ir = &mut self.unit.ir;
        let holder = ir.create(implied);
        ir.erase(holder);
        for block in
            written.iter().flat_map(|&(_, region)| self.unit.ir.blocks(region).last().copied()).collect::<Vec<_>>()
        {
            if let Some(terminator) = self.unit.ir.last_op(block).filter(|&last| !self.unit.is_written(last)) {
                self.unit.ir.erase(terminator);
            }
        }
        written.sort_by(|a, b| b.cmp(a));
        written
    }

    /// Gives the first mention of each value.
    fn opaque_text(&mut self, mut kept: &[(Span, Region)], continued: Option<u32>) -> Vec<Argument> {
        let (mut braces, mut mentioned, mut seen) = (0, Vec::new(), FxHashSet::default());
        loop {
            if let Some((&(span, region), rest)) =
                kept.split_last().filter(|((span, _), _)| span.start <= self.offset())
            {
                kept = rest;
                self.op.state.regions.push(region);
                self.seek(span.end);
                continue;
            }
            if self.ends_opaque_text(&mut braces, continued) && kept.is_empty() && self.offset() > self.op.start {
                return mentioned;
            }
            let token = self.token;
            match token.kind {
                TokenKind::Value => {
                    let plain = Operand { name: Name::new(&token.text[1..]), member: 0, span: token.span() };
                    let operand = self.operand().unwrap_or(plain);
                    self.resolve(operand, Type::unknown());
                    mentioned
                        .extend(seen.insert(operand.name).then_some(Argument { name: plain, ty: Type::unknown() }));
                }
                TokenKind::Block => drop(self.successor()),
                TokenKind::Symbol if self.op.state.attrs.is_empty() && self.op.uses.is_empty() && braces == 0 => {
                    let name = self.symbol_name().map_or("", Name::as_str);
                    self.set_attr("sym_name", Attr::string(name));
                }
                _ if self.mark() == Some(MarkKind::Region) && kept.is_empty() => {
                    if let Err(Error::Invalid(too_deep)) = self.region(&[]) {
                        self.op.problems.push(*too_deep);
                        self.skip_braces();
                    }
                }
                _ => drop(self.bump()),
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
