//! What an op's parser calls to read and record operands, results, attributes, regions and successors.
//!
//! Operands are recorded by name and type. They are bound to values afterwards, so reading needs no scope.

use super::{Error, Parser, Result, small_integer};
use crate::{Problem, Span, TokenKind, UseSite};
use ir::{Attr, Attrs, Code, Name, Position, Region, Traits, Type, counted};
use ods::OpDef;
use ods::{Ir, OpKind, OpState};
use smallvec::SmallVec;

/// A `%name` or `%name#member` whose type is not known yet.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub name: Name,
    pub member: u32,
    pub span: Span,
}

/// An entry block's argument that the op's own text declares.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub name: Operand,
    pub ty: Type,
}

/// The op being read.
pub(crate) struct PendingOp {
    pub start: u32,
    pub name: Span,
    pub state: OpState,
    pub uses: Vec<UseSite>,
    pub successors: SmallVec<[(Name, u32); 2]>,
    pub problems: Vec<Problem>,
    pub location_aliases: SmallVec<[(Name, Span); 1]>,
    pub first_result: Option<Operand>,
    /// How many results the text names.
    pub named_results: usize,
    /// An attribute that the op's dictionary may still replace.
    implied_attr: Option<Name>,
    pub generic: bool,
    /// Whether it stands in another op's own text, with no braces around it.
    pub is_wrapped: bool,
    /// Whether we have stood in for a C++ parser that we do not know. From there on, no error is certain.
    pub is_guessed: bool,
    pub dated: Option<crate::Dated>,
    /// Whether it is being read by a form from before 2022.
    pub is_older: bool,
    /// Whether only a release after MLIR 22 accepts it, and whether it means something there that our rules miss.
    pub is_newer: bool,
    pub has_newer_meaning: bool,
}

impl PendingOp {
    pub fn new(kind: &'static OpKind, start: u32) -> PendingOp {
        PendingOp {
            start,
            name: Span::default(),
            state: OpState::new(kind),
            uses: Vec::new(),
            successors: SmallVec::new(),
            problems: Vec::new(),
            location_aliases: SmallVec::new(),
            first_result: None,
            named_results: 0,
            implied_attr: None,
            is_guessed: false,
            generic: false,
            is_wrapped: false,
            dated: None,
            is_older: false,
            is_newer: false,
            has_newer_meaning: false,
        }
    }
}

impl Parser<'_> {
    pub fn op_name(&self) -> &'static str {
        self.op.state.kind.name.as_str()
    }

    pub fn op_def(&self) -> Option<&'static OpDef> {
        self.op.state.kind.definition.as_deref()
    }

    /// The name of the op's first result, without its `%`.
    pub fn result_name(&self) -> Option<Name> {
        self.op.first_result.map(|result| result.name)
    }

    /// Whether the op is not upstream's.
    pub(crate) fn is_foreign(&self) -> bool {
        self.op.state.kind.traits.contains(Traits::FOREIGN)
    }

    /// An error on the op's name.
    pub fn op_error(&self, code: Code, message: impl Into<String>) -> Error {
        Error::new(self.op.name, code, message)
    }

    /// For building the regions that the text only implies.
    pub fn ir(&mut self) -> &mut Ir {
        &mut self.unit.ir
    }

    pub fn at_operand(&self) -> bool {
        self.at_kind(TokenKind::Value)
    }

    pub fn operand(&mut self) -> Result<Operand> {
        let token = self.expect_kind(TokenKind::Value, "a value")?;
        let mut operand = Operand { name: Name::new(&token.text[1..]), member: 0, span: token.span() };
        if self.at_kind(TokenKind::Hash) {
            let member = small_integer(&self.token.text[1..]).and_then(|member| u32::try_from(member).ok());
            operand.member = member.ok_or_else(|| self.expected("a result number"))?;
            self.bump();
        }
        Ok(operand)
    }

    /// Any number of operands, separated by commas.
    pub fn operands(&mut self) -> Result<Vec<Operand>> {
        if self.at_operand() { self.separated(Self::operand) } else { Ok(Vec::new()) }
    }

    /// Operands in `brackets` such as `"[]"`.
    pub fn operands_in(&mut self, brackets: &str) -> Result<Vec<Operand>> {
        self.list(brackets, Self::operand)
    }

    /// `%a, %b : A, B`, or nothing.
    pub fn typed_operands(&mut self) -> Result<(Vec<Operand>, Vec<Type>)> {
        let operands = self.operands()?;
        let types = if operands.is_empty() { Vec::new() } else { self.expect(":").and_then(|()| self.types())? };
        self.check_type_count(&operands, types.len()).map(|()| (operands, types))
    }

    /// Appends an operand to the op.
    pub fn resolve(&mut self, operand: Operand, ty: Type) {
        let Operand { name, member, span } = operand;
        self.op.uses.push(UseSite { name, ty, member, offset: span.start - self.op.start });
    }

    pub fn resolve_all(&mut self, operands: &[Operand], ty: Type) {
        operands.iter().for_each(|&operand| self.resolve(operand, ty));
    }

    pub fn resolve_each(&mut self, operands: &[Operand], types: &[Type]) -> Result<()> {
        self.check_type_count(operands, types.len())?;
        operands.iter().zip(types).for_each(|(&operand, &ty)| self.resolve(operand, ty));
        Ok(())
    }

    pub fn check_type_count(&self, operands: &[Operand], types: usize) -> Result<()> {
        if operands.len() == types {
            return Ok(());
        }
        let message = format!("found {} but {}", counted(operands.len(), "operand"), counted(types, "type"));
        Err(Error::new(operands.get(types).map_or(self.op.name, |extra| extra.span), Code::Arity, message))
    }

    /// The types of the operands appended so far.
    pub fn operand_types(&self) -> Vec<Type> {
        self.op.uses.iter().map(|site| site.ty).collect()
    }

    pub fn result_types(&self) -> &[Type] {
        &self.op.state.result_types
    }

    pub fn add_results(&mut self, types: &[Type]) {
        self.op.state.result_types.extend_from_slice(types);
    }

    pub fn remove_results(&mut self) {
        self.op.state.result_types.clear();
    }

    /// The op's attributes so far.
    pub fn attrs(&mut self) -> &mut Attrs {
        &mut self.op.state.attrs
    }

    pub fn set_attr(&mut self, name: &str, value: Attr) {
        self.attrs().set(name, value);
    }

    /// As `set_attr`, but a dictionary later in the op's text may give another value.
    pub fn imply_attr(&mut self, name: &str, value: Attr) {
        self.op.implied_attr = Some(Name::new(name));
        self.set_attr(name, value);
    }

    pub fn set_operand_segments(&mut self, sizes: &[usize]) {
        let sizes: SmallVec<[i64; 8]> = sizes.iter().map(|&size| size as i64).collect();
        self.set_attr(ods::OPERAND_SEGMENTS, Attr::i32_array(&sizes));
    }

    /// An optional `{…}`, added to the op's attributes.
    pub fn attr_dict(&mut self) -> Result<()> {
        if !self.at("{") {
            return Ok(());
        }
        let start = self.offset();
        let entries = self.dictionary()?;
        if let Some(implied) = self.op.implied_attr.take_if(|implied| entries.get(implied).is_some()) {
            self.attrs().remove(&implied);
        }

        // What MLIR's own declarative format has read gives way to the dictionary.
        if let Some(definition) = self.op_def().filter(|definition| definition.format.is_some()) {
            for (name, _) in entries.iter().filter(|(name, _)| definition.attr(name).is_some()) {
                self.attrs().remove(&name);
            }
        }

        if let Some((name, _)) = entries.iter().find(|(name, _)| self.op.state.attrs.get(name).is_some()) {
            return Err(self.error_from(start, Code::InvalidAttribute, format!("`{name}` is given twice")));
        }
        let earlier = std::mem::take(self.attrs());
        let both = || earlier.iter().chain(entries.iter()).map(|(name, value)| (name, value.clone())).collect();
        *self.attrs() = if earlier.is_empty() { entries } else { both() };
        Ok(())
    }

    /// An optional `attributes {…}`.
    pub fn attr_dict_with_keyword(&mut self) -> Result<()> {
        if self.eat("attributes") && !self.at("}") {
            return if self.at("{") { self.attr_dict() } else { Err(self.expected("`{`")) };
        }
        Ok(())
    }

    /// Appends a `^successor` to the op.
    pub fn successor(&mut self) -> Result<()> {
        let token = self.expect_kind(TokenKind::Block, "a block name")?;
        self.op.successors.push((Name::new(&token.text[1..]), token.start - self.op.start));
        Ok(())
    }

    /// The `%name` of an argument of a region.
    pub fn argument_name(&mut self) -> Result<Operand> {
        if self.at_operand() && is_number_with_suffix(&self.token.text[1..]) {
            let message = "a name that starts with a digit may hold only digits";
            return Err(Error::new(self.token.span(), Code::Syntax, message));
        }

        let token = self.expect_kind(TokenKind::Value, "an argument name")?;
        Ok(Operand { name: Name::new(&token.text[1..]), member: 0, span: token.span() })
    }

    /// `%name: type`, with an optional location.
    pub fn argument(&mut self) -> Result<Argument> {
        let argument = Argument { name: self.argument_name()?, ty: self.colon_type()? };
        self.trailing_location().map(|()| argument)
    }

    /// `(%argument = %operand, …)`.
    pub fn assignments(&mut self) -> Result<(Vec<Operand>, Vec<Operand>)> {
        let pairs = self.list("()", |parser| {
            let name = parser.argument_name()?;
            parser.trailing_location()?;
            parser.expect("=")?;
            Ok((name, parser.operand()?))
        })?;
        Ok(pairs.into_iter().unzip())
    }

    /// Appends a region without blocks to the op.
    pub fn empty_region(&mut self) -> Region {
        let region = self.unit.ir.new_region();
        self.unit.regions[region] = Default::default();
        self.op.state.regions.push(region);
        region
    }

    /// The op's regions so far, for a syntax that has them in another order than the op.
    pub fn regions_mut(&mut self) -> &mut [Region] {
        &mut self.op.state.regions
    }

    /// Gives an empty region a block.
    pub fn ensure_block(&mut self, region: Region) -> ir::Block {
        let ir = &mut self.unit.ir;
        ir.blocks(region).last().copied().unwrap_or_else(|| {
            let block = ir.new_block(&[]);
            ir.append_block(region, block);
            block
        })
    }

    /// Supplies the terminator that the op's definition lets the text leave out.
    pub fn ensure_implicit_terminator(&mut self, region: Region) -> Result<()> {
        let Some(definition) = self.op_def() else { return Ok(()) };
        if let Some(terminator) = &definition.terminator {
            self.ensure_terminator(region, terminator);
            return Ok(());
        }

        let ir = &self.unit.ir;
        let last = ir.blocks(region).last().and_then(|&block| ir.last_op(block));
        let is_ended = last.is_some_and(|last| ir.has(last, Traits::TERMINATOR | Traits::UNKNOWN));
        if !is_ended && definition.has_trait(ods::UNNAMED_TERMINATOR) {
            return Err(Error::Unsupported);
        }
        Ok(())
    }

    /// Ends the region's last block with an op `name` without operands, unless it has a terminator.
    pub fn ensure_terminator(&mut self, region: Region, name: &str) {
        let block = self.ensure_block(region);
        let ir = &mut self.unit.ir;
        if !ir.last_op(block).is_some_and(|last| ir.has(last, Traits::TERMINATOR | Traits::OPAQUE)) {
            let terminator = ir.create(OpState::new(ir.dialects().op_kind(name)));
            ir.insert(terminator, Position::End(block));
        }
    }
}

fn is_number_with_suffix(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_digit()) && name.contains('_')
}
