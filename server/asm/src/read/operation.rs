//! Reads one op: in generic form, by its format or hand-written syntax, or failing those as opaque text.

use super::opaque::OpaqueParts;
use crate::parse::PendingOp;
use crate::source::{OpSource, RareSource};
use crate::{Error, Operand, Parser, Problem, Result, TokenKind, Unit, misspelling};
use ir::{Attr, Code, Op, PROPERTIES, Traits, ValueName, counted, limits};
use ods::OpKind;
use smallvec::SmallVec;
use std::borrow::Cow;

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
        let opaque = self.known_operation(&mut names).err().map(|error| self.opaque_operation(error, &names));

        let pending = std::mem::replace(&mut self.op, outer);
        let op = self.record(pending, &names, opaque.unwrap_or_default());
        self.reach = self.reach.max(outer_reach);
        op
    }

    fn known_operation(&mut self, names: &mut ResultNames) -> Result<()> {
        self.result_names(names)?;
        self.op.first_result = names.first().map(|&(name, _)| name);
        self.op.named_results = names.iter().map(|&(_, count)| count as usize).sum();

        let token = self.token;
        let written = match token.kind {
            TokenKind::String if token.text != "\"\"" => Cow::Owned(self.string()?),
            TokenKind::Word => Cow::Borrowed(self.bump().text),
            _ => return Err(self.expected("an op")),
        };

        self.op.name = token.span();
        self.op.generic = token.kind == TokenKind::String;
        let kind = if self.op.generic { self.dialects().op_kind(&written) } else { self.kind_of(&written) };
        self.op.state.kind = kind;

        let is_foreign = kind.traits.intersects(Traits::FOREIGN | Traits::RIVALLED);
        let outcome = if is_foreign { self.foreign_form(&written) } else { self.any_form(&written) };
        let outcome = self.allow_for_newer(outcome);
        self.excuse_misfit(outcome)?;

        self.trailing_location()?;
        self.check_result_count()
    }

    pub(super) fn check_result_count(&self) -> Result<()> {
        let named = self.op.named_results;
        let made = self.op.state.result_types.len();

        match self.op.first_result {
            Some(first) if named != made => {
                let message = format!("the op has {}, but the text names {named}", counted(made, "result"));
                Err(Error::new(first.span, Code::Arity, message))
            }
            _ => Ok(()),
        }
    }

    /// Reads what follows the op's name, in today's syntax.
    pub fn current_form(&mut self) -> Result<()> {
        if self.op.generic {
            return self.generic_form();
        }

        let kind = self.op.state.kind;
        if let Some((parse, _)) = self.input.syntax.hand_written(kind) {
            return parse(self);
        }

        match (self.input.syntax.format_of(kind), self.op_def()) {
            (Some(format), _) => self.by_format(format),
            (None, Some(definition)) if definition.custom => self.guessed_form(definition),
            (None, _) => Err(Error::Unsupported),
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

    /// The op that a name in custom form means. Some regions let their ops drop a dialect's prefix.
    pub(super) fn kind_of(&self, written: &str) -> &'static OpKind {
        let dialects = self.dialects();
        let within = |dialect: &str| dialects.lookup(&format!("{dialect}.{written}"));

        if let Some(kind) = dialects.lookup(written).or_else(|| within(self.context.default_dialect)) {
            return kind;
        }

        // A bare `func` is the function of an earlier release.
        let fallback = match written {
            "func" => None,
            _ if self.context.lenient => within("builtin"),
            _ => within("builtin").or_else(|| within("func")),
        };
        fallback.unwrap_or_else(|| dialects.op_kind(written))
    }

    pub(super) fn warn_if_unknown(&mut self) {
        let kind = self.op.state.kind;
        if kind.definition.is_some() {
            return;
        }

        let is_suspect = match kind.name.split_once('.') {
            Some((dialect, name)) => misspelling::is_suspect(self.dialects(), dialect, name),
            None => !self.context.lenient && !self.op.generic,
        };
        if is_suspect && self.differences().is_added_op(&kind.name) {
            self.note_newer();
        } else if is_suspect {
            let message = format!("unknown op `{}`", kind.name);
            self.op.problems.push(Problem { span: self.op.name, code: Code::UnknownOp, message, related: None });
        }
    }

    fn generic_form(&mut self) -> Result<()> {
        let operands = self.operands_in("()")?;
        if self.at("[") {
            self.refuse_if_wrapped()?;
            self.list("[]", Self::successor)?;
        }
        let properties = if self.at("<") { Some(self.within("<>", Self::attr)?) } else { None };
        if self.at("(") {
            self.refuse_if_wrapped()?;
            self.within("()", |parser| parser.separated(|parser| parser.region(&[])))?;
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
        let added = self.differences().added_attrs(self.op.state.kind);
        for (name, value) in properties.as_dictionary().ok_or_else(complaint)?.iter() {
            if added.iter().any(|added| name == added.name) {
                self.set_added_attr(&name, value.clone());
                continue;
            }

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

    fn is_closed(&self, op: &PendingOp) -> bool {
        let [region] = op.state.regions[..] else { return false };
        let is_plain =
            !op.generic && op.dated.is_none() && !op.is_newer && !op.state.kind.traits.contains(Traits::OPAQUE);

        is_plain && self.unit.regions[region].span.end > 0 && self.input.syntax.is_closed(op.state.kind)
    }

    pub(super) fn record(&mut self, mut pending: PendingOp, names: &ResultNames, opaque: OpaqueParts) -> Op {
        self.shared_attrs.share(&mut pending.state.attrs);

        let is_closed = self.is_closed(&pending);
        let PendingOp { start, name, state, uses, successors, problems, location_aliases, dated, is_newer, .. } =
            pending;
        let OpaqueParts { header, certain_uses } = opaque;
        let unit = &mut *self.unit;

        let op = unit.ir.create(state);
        let is_opaque = unit.ir.has(op, Traits::OPAQUE);
        unit.name_results(op, names, start);

        unit.header_owners.extend(header.map(|header| (header, op)));
        if self.reach > self.token.end() {
            unit.far_readers.insert(op);
        }

        let is_rare =
            is_closed || !successors.is_empty() || header.is_some() || dated.is_some() || is_newer || certain_uses > 0;
        let dated = if is_opaque { None } else { dated };
        let rare = || {
            Box::new(RareSource { successors, header, certain_uses, dated, is_newer, is_closed, problems: Vec::new() })
        };

        unit.starts.set(op, start);
        unit.ops[op] = OpSource {
            length: self.previous_end - start,
            reach: self.reach + LOOKAHEAD - start,
            name: name.since(start),
            uses: uses.into(),
            rare: is_rare.then(rare),
        };
        unit.count_dated(op, 1);

        for problem in problems {
            unit.add_problem(op, problem);
        }
        if !is_opaque {
            self.later_aliases.extend(location_aliases.into_iter().map(|(name, span)| (op, name, span)));
        }
        op
    }
}

impl Unit {
    fn name_results(&mut self, op: Op, names: &ResultNames, op_start: u32) {
        let members =
            |&(name, count): &(Operand, u32)| (0..count).map(move |index| (name, (count > 1).then_some(index)));

        for (index, (name, member)) in names.iter().flat_map(members).enumerate() {
            let result = self.ir.results(op)[index];
            self.ir.set_value_name(result, Some(ValueName { name: name.name, member }));
            self.definitions[result] = name.span.start - op_start;
        }
    }
}
