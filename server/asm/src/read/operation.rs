//! Reads one op: in generic form, by its format or hand-written syntax, or failing those as opaque text.

use crate::parse::PendingOp;
use crate::source::{OpSource, RareSource};
use crate::{Error, Operand, Parser, Problem, Result, TokenKind};
use ir::{Attr, Code, Op, PROPERTIES, Traits, ValueName, counted, limits};
use ods::OpKind;
use smallvec::SmallVec;

/// Each result name, with the number of results that it stands for.
pub(super) type ResultNames = SmallVec<[(Operand, u32); 1]>;

/// The lexer looks this far past a token to see that it ends.
pub(super) const LOOKAHEAD: u32 = 3;

impl Parser<'_> {
    /// Consumes at least one token. The op is in no block yet, and its operands are not bound.
    pub(crate) fn operation(&mut self) -> Op {
        let start = self.offset();
        let pending = PendingOp::new(self.unit.ir.kind(self.unit.root), start);
        let outer = std::mem::replace(&mut self.op, pending);
        let outer_reach = std::mem::replace(&mut self.reach, self.token.end());
        let mut names = ResultNames::new();
        let header = self.known_operation(&mut names).err().and_then(|error| self.opaque_operation(error, &names));
        let pending = std::mem::replace(&mut self.op, outer);
        let op = self.record(pending, &names, header);
        self.reach = self.reach.max(outer_reach);
        op
    }

    fn known_operation(&mut self, names: &mut ResultNames) -> Result<()> {
        self.result_names(names)?;
        let token = self.token;
        let outcome = match token.kind {
            TokenKind::String if token.text != "\"\"" => {
                let written = self.string()?;
                (self.op.state.kind, self.op.name, self.op.generic) =
                    (self.dialects().op_kind(&written), token.span(), true);
                self.any_form(&written)
            }
            TokenKind::Word => {
                self.bump();
                (self.op.state.kind, self.op.name) = (self.kind_of(token.text), token.span());
                self.any_form(token.text)
            }
            _ => return Err(self.expected("an op")),
        };
        self.excuse_misfit(outcome)?;
        self.trailing_location()?;
        let (named, made) =
            (names.iter().map(|(_, count)| *count as usize).sum::<usize>(), self.op.state.result_types.len());
        match names.first() {
            Some((first, _)) if named != made => {
                let message = format!("the op has {}, but the text names {named}", counted(made, "result"));
                Err(Error::new(first.span, Code::Arity, message))
            }
            _ => Ok(()),
        }
    }

    /// Reads what follows the op's name, in today's syntax.
    pub fn current_form(&mut self) -> Result<()> {
        match self.input.syntax.hand_written(self.op.state.kind) {
            _ if self.op.generic => self.generic_form(),
            Some((parse, _)) => parse(self),
            None => self.declarative_form(),
        }
    }

    fn result_names(&mut self, names: &mut ResultNames) -> Result<()> {
        let mut total = 0;
        while self.at_operand() {
            let name = self.argument_name()?;
            let count = if self.eat(":") { self.integer()? } else { 1 };
            total = count.saturating_add(total);
            if count < 1 || total > limits::RESULTS.into() {
                let message = format!("an op can have from 1 to {} named results", limits::RESULTS);
                return Err(self.error_from(
                    name.span.start,
                    if count < 1 { Code::Arity } else { Code::Limit },
                    message,
                ));
            }
            names.push((name, count as u32));
            if !self.eat(",") {
                return self.expect("=");
            }
        }
        if names.is_empty() { Ok(()) } else { Err(self.expected("a result name")) }
    }

    fn kind_of(&self, written: &str) -> &'static OpKind {
        let within = |dialect: &str| self.dialects().lookup(&format!("{dialect}.{written}"));
        let fallback = || within("builtin").or_else(|| within("func").filter(|_| !self.context.lenient));
        (self.dialects().lookup(written).or_else(|| within(self.context.default_dialect)))
            .or_else(|| fallback().filter(|_| written != "func"))
            .unwrap_or_else(|| self.dialects().op_kind(written))
    }

    pub(super) fn warn_if_unknown(&mut self) {
        let kind = self.op.state.kind;
        let dotless = kind.dialect().is_empty();
        if kind.definition.is_some() || dotless && (self.context.lenient || self.op.generic) {
            return;
        }

        // An op of a dialect that we do not know is no news, unless the dialect itself looks like a typo.
        if let Some((dialect, name)) = kind.name.split_once('.')
            && !self.dialects().has_dialect(dialect)
            && !crate::misspelling::has_misspelt_dialect(self.dialects(), dialect, name)
        {
            return;
        }

        let message = format!("unknown op `{}`", kind.name);
        self.op.problems.push(Problem { span: self.op.name, code: Code::UnknownOp, message, related: None });
    }

    fn generic_form(&mut self) -> Result<()> {
        let operands = self.operands_in("()")?;
        if self.at("[") {
            self.list("[]", Self::successor)?;
        }
        let properties = if self.at("<") { Some(self.within("<>", Self::attr)?) } else { None };
        if self.at("(") {
            self.within("()", |p| p.separated(|p| p.region(&[])))?;
        }
        self.attr_dict()?;
        self.expect(":")?;
        let (inputs, results) = self.function_type()?;
        self.resolve_each(&operands, inputs)?;
        self.add_results(results);
        properties.map_or(Ok(()), |properties| self.add_properties(properties))?;
        self.adopt_older_segments();

        if operands.is_empty() {
            self.default_segments(ods::OPERAND_SEGMENTS, |def| def.operands.len());
        }
        if results.is_empty() {
            self.default_segments(ods::RESULT_SEGMENTS, |def| def.results.len());
        }
        Ok(())
    }

    /// MLIR takes segment sizes that are left out to be all zero.
    fn default_segments(&mut self, name: &str, group_count: fn(&ods::OpDef) -> usize) {
        if let Some(def) = self.op_def()
            && def.is_property(name)
            && self.attrs().get(name).is_none()
        {
            self.set_attr(name, Attr::i32_array(&vec![0; group_count(def)]));
        }
    }

    pub(crate) fn add_properties(&mut self, properties: Attr) -> Result<()> {
        let Some(def) = self.op_def() else {
            self.set_attr(PROPERTIES, properties);
            return Ok(());
        };
        let complaint = || self.op_error(Code::InvalidAttribute, "an op's properties must be a dictionary");
        for (name, value) in properties.as_dictionary().ok_or_else(complaint)?.iter() {
            // As upstream, a property that the op does not have is ignored, unless an older form may have had it.
            if def.is_property(&name)
                || name.ends_with("_segment_sizes")
                || !self.older_forms(self.op_name()).is_empty()
            {
                self.attrs().set(name, value.clone());
            }
        }
        Ok(())
    }

    fn record(&mut self, pending: PendingOp, names: &ResultNames, header: Option<ir::Block>) -> Op {
        let PendingOp { start, name, state, uses, successors, problems, location_aliases, dated, .. } = pending;
        let unit = &mut *self.unit;
        let op = unit.ir.create(state);
        let members =
            names.iter().flat_map(|&(name, count)| (0..count).map(move |index| (name, (count > 1).then_some(index))));
        for (index, (name, member)) in members.enumerate() {
            let result = unit.ir.results(op)[index];
            unit.ir.set_value_name(result, Some(ValueName { name: name.name, member }));
            unit.definitions[result] = name.span.start - start;
        }
        let is_rare = !successors.is_empty() || header.is_some() || dated.is_some();
        let dated = dated.filter(|_| !unit.ir.has(op, Traits::OPAQUE));
        unit.header_owners.extend(header.map(|header| (header, op)));
        if self.reach > self.token.end() {
            unit.far_readers.insert(op);
        }
        unit.starts.change()[op] = start;
        unit.ops[op] = OpSource {
            length: self.previous_end - start,
            reach: self.reach + LOOKAHEAD - start,
            name: name.since(start),
            uses: uses.into(),
            rare: is_rare.then(|| Box::new(RareSource { successors, header, dated, problems: Vec::new() })),
        };
        unit.count_dated(op, 1);
        problems.into_iter().for_each(|problem| unit.add_problem(op, problem));
        if !unit.ir.has(op, Traits::OPAQUE) {
            self.later_aliases.extend(location_aliases.into_iter().map(|(name, span)| (op, name, span)));
        }
        op
    }
}
