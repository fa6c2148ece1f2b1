//! Runs a function of the file, for the command line and for the editor's Evaluate.

mod arguments;
mod spelling;
mod trace;

pub(crate) use spelling::brief_constant;
pub use trace::InlineValue;

use crate::document::ChunkView;
use crate::{Diagnostic, Document, Lens, TextRange};
use analysis::execution::{Datum, Limits, Machine, Stop};
use ir::{Op, Severity, Traits, counted};
use trace::Trace;

/// The editor's command that asks for a function's arguments and shows its values.
const COMMAND: &str = "mlir-analyzer.evaluate";

/// Lenses are asked for after each pause, so only the functions among so many ops of the modules get one.
const SEARCHED_OPS: usize = 2_000;

/// The function to run.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    /// Without its `@`. The first function of that name counts, in whichever chunk or module.
    Named(&'a str),
    /// The one that starts on this line, or else holds it. Lines count from 0.
    AtLine(u32),
}

pub struct RunOptions<'a> {
    pub steps: u64,
    /// Whether to keep what each value held, for `Outcome::inline_values`.
    pub traces: bool,
    pub is_wanted: &'a dyn Fn() -> bool,
}

impl Default for RunOptions<'_> {
    fn default() -> Self {
        RunOptions { steps: Limits::RUN.steps, traces: false, is_wanted: &|| true }
    }
}

/// Why a run does not start.
#[derive(Debug)]
pub enum RunRefusal {
    /// The function's chunk has these errors.
    Invalid(Vec<Diagnostic>),
    /// There is no such function, or the arguments do not fit it.
    Request(String),
}

/// Where and why a run has ended early.
#[derive(Clone, PartialEq, Debug)]
pub struct Stopped {
    pub range: TextRange,
    pub message: String,
    pub notes: Vec<(TextRange, String)>,
}

pub struct Outcome {
    /// Each as an attribute.
    pub results: Result<Vec<String>, Stopped>,
    /// What the program has printed.
    pub output: String,
    pub inline_values: Vec<InlineValue>,
}

pub struct Parameter {
    pub name: String,
    pub ty: String,
    /// A value that would do.
    pub example: String,
}

impl ChunkView<'_> {
    /// The ops directly in the chunk's modules, at any depth, in text order.
    fn module_members(&self) -> impl Iterator<Item = Op> {
        let ir = self.ir();
        let root = self.unit().root;
        let mut pending = vec![root];

        std::iter::from_fn(move || {
            let op = pending.pop()?;
            pending.extend(ir.next(op).filter(|_| op != root));
            if ir.has(op, Traits::SYMBOL_TABLE) {
                pending.extend(ir.body(op, 0).and_then(|body| ir.first_op(body)));
            }
            Some(op)
        })
    }

    fn is_runnable(&self, op: Op) -> bool {
        self.ir().has(op, Traits::FUNCTION) && !self.ir().has(op, Traits::FOREIGN) && self.ir().body(op, 0).is_some()
    }

    fn parameters(&self, function: Op) -> Vec<Parameter> {
        let parameter = |argument| {
            let ty = self.ir().ty(argument);
            Parameter { name: self.name_of(argument), ty: ty.to_string(), example: arguments::example(ty) }
        };
        self.entry_arguments(function).map(parameter).collect()
    }

    fn function_name(&self, function: Op) -> String {
        self.ir().symbol_name(function).map_or("the function".into(), |name| ir::Attr::symbol(&name).to_string())
    }

    fn arguments(&self, machine: &mut Machine, function: Op, texts: &[String]) -> Result<Vec<Datum>, String> {
        let parameters = self.parameters(function);
        if parameters.len() != texts.len() {
            let listed = ir::join(parameters.iter().map(|Parameter { name, ty, .. }| format!("{name}: {ty}")), ", ");
            let wanted = counted(parameters.len(), "argument");
            return Err(format!(
                "`{}({listed})` takes {wanted}, but has {}",
                self.function_name(function),
                texts.len()
            ));
        }

        let read = |(argument, text): (_, &String)| {
            let ty = self.ir().ty(argument);
            let complain = |why| format!("`{text}` is no value for `{}: {ty}`: {why}", self.name_of(argument));
            arguments::read(machine, text, ty).map_err(complain)
        };
        self.entry_arguments(function).zip(texts).map(read).collect()
    }

    fn stopped(&self, stop: &Stop, function: Op) -> Stopped {
        let unit = self.unit();
        let place = |op: Op| self.range(unit.name_span(unit.written(op)));
        let op = stop.op.unwrap_or(function);

        Stopped {
            range: place(op),
            message: format!("`{}` {}", self.ir().name(op), stop.reason.phrase()),
            notes: stop.notes.iter().map(|&(op, note)| (place(op), note.into())).collect(),
        }
    }

    fn run(&self, function: Op, texts: &[String], options: &RunOptions) -> Result<Outcome, String> {
        let mut trace = Trace::default();
        let mut observer = |value, datum: &Datum| trace.record(value, datum);
        let is_valid = |op| self.chunk.is_valid(op);

        let mut machine = Machine::new(self.chunk.folder(), &is_valid, Limits { steps: options.steps, ..Limits::RUN });
        machine.is_wanted = options.is_wanted;
        if options.traces {
            machine.observer = Some(&mut observer);
        }

        let arguments = self.arguments(&mut machine, function, texts)?;
        let results = machine.run_function(function, arguments);
        let results = results.and_then(|results| results.iter().map(Datum::spelt).collect());

        Ok(Outcome {
            results: results.map_err(|stop| self.stopped(&stop, function)),
            output: machine.output,
            inline_values: trace.inline_values(self),
        })
    }
}

impl Document {
    fn function(&self, entry: Entry) -> Result<(ChunkView<'_>, Op), RunRefusal> {
        let found = match entry {
            Entry::Named(name) => self.views().find_map(|view| {
                let is_named = |op: Op| view.ir().symbol_name(op).is_some_and(|own| own == name);
                Some((view, view.module_members().find(|&op| view.is_runnable(op) && is_named(op))?))
            }),
            Entry::AtLine(line) => {
                let offset = |column| self.offset(crate::Position { line, column }, crate::Encoding::Utf8);
                let (view, start) = self.view_at(offset(0));
                let end = start + (offset(u32::MAX) - offset(0)) as u32;

                let touches_line = |op: Op| view.unit().span(op).start <= end && start < view.unit().span(op).end;
                view.module_members().find(|&op| view.is_runnable(op) && touches_line(op)).map(|op| (view, op))
            }
        };

        found.ok_or_else(|| {
            RunRefusal::Request(match entry {
                Entry::Named(name) => format!("there is no function `@{name}` with a body"),
                Entry::AtLine(_) => "there is no function with a body here".into(),
            })
        })
    }

    /// The name of the function, and what it takes.
    pub fn parameters(&self, entry: Entry) -> Result<(String, Vec<Parameter>), RunRefusal> {
        let (view, function) = self.function(entry)?;
        Ok((view.function_name(function), view.parameters(function)))
    }

    /// Each argument is an attribute, whose type may be left out.
    pub fn run(&self, entry: Entry, arguments: &[String], options: &RunOptions) -> Result<Outcome, RunRefusal> {
        let errors_in = |range: TextRange| {
            let mut errors = self.diagnostics();
            errors.retain(|found| found.severity == Severity::Error && range.contains(&found.range.start));
            if errors.is_empty() { Ok(()) } else { Err(RunRefusal::Invalid(errors)) }
        };

        // A function may be missing because its text has an error.
        let (view, function) = self.function(entry).or_else(|refusal| errors_in(0..usize::MAX).and(Err(refusal)))?;
        errors_in(view.range(view.whole()))?;
        view.run(function, arguments, options).map_err(RunRefusal::Request)
    }
}

pub(crate) fn lenses(document: &Document) -> Vec<Lens> {
    let mut lenses = Vec::new();
    let mut room = SEARCHED_OPS;

    for view in document.views().take(SEARCHED_OPS) {
        for op in view.module_members().take(room) {
            room -= 1;
            if view.is_runnable(op) {
                let offset = view.range(view.unit().span(op)).start;
                lenses.push(Lens { offset, title: "Evaluate".into(), command: Some(COMMAND) });
            }
        }
    }
    lenses
}
