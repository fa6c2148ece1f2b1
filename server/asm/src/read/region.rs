//! Reads regions and their blocks, and links branches to blocks.

use crate::source::{Indented, RegionContext, RegionSource};
use crate::{Argument, Error, Parser, Problem, Result, Span, TokenKind, Unit};
use ir::{Block, Code, Name, Op, Position, Region, Traits, ValueName};
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

/// What the current token means for the region being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    Op,
    Label,
    Close,
    /// The region should have ended before it.
    Unclosed,
}

impl Parser<'_> {
    /// The white space at the start of the line that holds `offset`, and whether `offset` comes right after it.
    pub(crate) fn indentation(&self, offset: u32) -> (u32, bool) {
        // Bounded, so that a file on one line takes linear time.
        let before = self.lexer.before(offset).as_bytes();
        let before = &before[before.len().saturating_sub(4096)..];
        let line = &before[memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1)..];
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let blanks = line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        (blanks as u32, blanks == line.len())
    }

    pub(crate) fn next_in_region(&mut self) -> Next {
        let by_braces = match self.token.kind {
            TokenKind::End => return Next::Unclosed,
            TokenKind::Block => return Next::Label,
            _ if self.at("}") => Next::Close,
            _ => Next::Op,
        };

        let (indent, starts_line) = self.indentation(self.offset());
        let is_under_brace = self.context.indented == Indented::FromBrace && indent == self.context.brace_indent;
        let by_indent = match indent.cmp(&self.context.outer_indent) {
            _ if !starts_line || self.context.indented == Indented::No => return by_braces,
            Ordering::Greater if is_under_brace => by_braces,
            Ordering::Greater => Next::Op,
            Ordering::Equal if by_braces == Next::Close => Next::Close,
            _ => Next::Unclosed,
        };

        if by_indent != by_braces {
            self.unit.dispute(self.token.span());
        }
        if self.input.balanced { by_braces } else { by_indent }
    }

    /// For the first token of a region.
    pub(crate) fn indented(&self, context: RegionContext) -> Indented {
        let (indent, starts_line) = self.indentation(self.offset());
        let is_label = self.at_kind(TokenKind::Block);
        match indent + u32::from(is_label) {
            _ if !starts_line => Indented::No,
            inner if inner > context.brace_indent && context.brace_indent > context.outer_indent => Indented::FromBrace,
            inner if inner > context.outer_indent || is_label || context.is_outer_indented => Indented::FromOp,
            _ => Indented::No,
        }
    }

    /// Reads `{…}` and appends it to the op's regions. `arguments` are those of the entry block.
    pub fn region(&mut self, arguments: &[Argument]) -> Result<Region> {
        let open = self.token.span();
        self.check_depth(1)?;
        self.expect("{")?;
        let region = self.empty_region();

        let lenient = self.op.state.kind.traits.contains(Traits::OPAQUE) || self.op.is_guessed;
        let default_dialect = match self.op_def().and_then(|def| def.default_dialect.as_deref()) {
            Some(dialect) => dialect,
            None if self.op.generic => self.context.default_dialect,
            None => "",
        };

        let mut context = RegionContext {
            owner: self.op_name(),
            default_dialect,
            lenient,
            is_older: self.context.is_older || self.op.is_older,
            outer_indent: self.indentation(self.op.start).0,
            brace_indent: self.indentation(open.start).0,
            is_outer_indented: self.context.indented != Indented::No,
            indented: Indented::No,
        };
        context.indented = self.indented(context);
        if self.kept_body.is_some() && self.skip_kept_body(open.start, region, context, arguments) {
            return Ok(region);
        }

        let outer_context = std::mem::replace(&mut self.context, context);
        self.depth += 1;
        let closed = self.blocks(region, arguments);
        self.depth -= 1;
        self.context = outer_context;

        if !closed {
            let message = "this `{` is not closed".into();
            self.op.problems.push(Problem { span: open, code: Code::Syntax, message, related: None });
        }

        self.unit.regions[region] = RegionSource { span: self.span_from(open.start).since(self.op.start), context };
        Ok(region)
    }

    /// Gives whether the region has its `}`.
    fn blocks(&mut self, region: Region, arguments: &[Argument]) -> bool {
        let mut block = (!arguments.is_empty()).then(|| self.add_block(region, arguments));
        if block.is_some() && self.at_kind(TokenKind::Block) {
            self.complain(self.expected("an op, since the entry block's arguments are declared above"));
        }

        let mut labels = FxHashMap::default();
        let mut branches = Vec::new();
        let mut serial_start = self.offset();
        loop {
            match self.next_in_region() {
                Next::Label => {
                    block = Some(self.labelled_block(region, &mut labels));
                    serial_start = self.offset();
                }
                Next::Op => {
                    let block = *block.get_or_insert_with(|| self.add_block(region, &[]));
                    self.operations(&mut serial_start, |unit, op| unit.append_op(op, block, &mut branches));
                }
                end => {
                    self.unit.link_successors(region, &branches);
                    return end == Next::Close && self.eat("}");
                }
            }
        }
    }

    fn complain(&mut self, error: Error) {
        if let (Error::Invalid(problem), false) = (error, self.context.lenient) {
            self.op.problems.push(*problem);
        }
    }

    pub(super) fn add_arguments(&mut self, block: Block, arguments: &[Argument]) {
        for Argument { name, ty } in arguments {
            let value = self.unit.ir.add_arg(block, *ty);
            self.unit.ir.set_value_name(value, Some(ValueName { name: name.name, member: None }));
            self.unit.definitions[value] = name.span.start - self.op.start;
        }
    }

    pub(super) fn add_block(&mut self, region: Region, arguments: &[Argument]) -> Block {
        let block = self.unit.ir.new_block(&[]);
        self.unit.ir.append_block(region, block);
        self.add_arguments(block, arguments);
        block
    }

    fn labelled_block(&mut self, region: Region, labels: &mut FxHashMap<Name, Span>) -> Block {
        let label = self.bump();
        let name = Name::new(&label.text[1..]);
        let arguments = if self.at("(") { self.list("()", Self::argument) } else { Ok(Vec::new()) };
        let arguments = arguments.and_then(|arguments| self.expect(":").map(|()| arguments)).unwrap_or_else(|error| {
            self.seek(label.end());
            let names = self.skip_to_next_item();
            let error = self.confined(error, label.start);
            self.complain(error);
            names.into_iter().map(|name| Argument { name, ty: ir::Type::unknown() }).collect()
        });

        let block = self.add_block(region, &arguments);
        self.unit.ir.set_block_name(block, Some(name));
        self.unit.labels[block] = self.span_from(label.start).since(self.op.start);

        let first = *labels.entry(name).or_insert(label.span());
        if first != label.span() && !self.context.lenient {
            let message = format!("`^{name}` is already defined");
            let related = Some((first, "first defined here".into()));
            self.op.problems.push(Problem { span: label.span(), code: Code::RedefinedBlock, message, related });
        }
        block
    }
}

impl Unit {
    /// Adds the op to `branches` too, if it names a successor.
    pub(super) fn append_op(&mut self, op: Op, block: Block, branches: &mut Vec<Op>) {
        self.ir.insert(op, Position::End(block));

        if self.successor_sites(op).next().is_some() {
            branches.push(op);
        }
    }

    /// Gives each of the region's `branches` the successors that its text names.
    pub(crate) fn link_successors(&mut self, region: Region, branches: &[Op]) {
        if branches.is_empty() {
            return;
        }

        let named = self.ir.blocks(region).iter().rev().filter_map(|&block| Some((self.ir.block_name(block)?, block)));
        let labels: FxHashMap<Name, Block> = named.collect();

        for &op in branches {
            let mut successors = Vec::new();
            for (name, span) in self.successor_sites(op).collect::<Vec<_>>() {
                successors.extend(labels.get(&name));
                if !labels.contains_key(&name) && !self.ir.has(op, Traits::OPAQUE) {
                    let message = format!("this region has no block `^{name}`");
                    self.add_problem(op, Problem { span, code: Code::UndefinedBlock, message, related: None });
                }
            }
            self.ir.set_successors(op, &successors);
        }
    }
}
