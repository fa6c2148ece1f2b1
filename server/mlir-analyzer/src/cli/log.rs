//! `mlir-analyzer log`.

use super::output::Format;
use super::{input, output};
use anyhow::{Context, Result, bail, ensure};
use ide::logs::{self, Change, Dump, Log, Place, Reader, Subject};
use ir::counted;
use project::{Projects, find_config};
use serde_json::json;
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct PassLog {
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    /// Print the dump with this number
    #[arg(long, value_name = "DUMP", group = "task")]
    extract: Option<usize>,
    /// List the passes that change a @symbol, the ops of a name, or the op on a line of the file
    #[arg(long, value_name = "@SYMBOL|OP|LINE", group = "task")]
    follow: Option<String>,
    /// Find the first pass with an error, and exit with 1 if there is one
    #[arg(long, group = "task")]
    first_error: bool,
    /// A log, a tree of dumps, a file in such a tree, or - for standard input
    path: PathBuf,
}

pub fn open(path: &Path) -> Result<Log> {
    let name = input::display_name(path);
    let log = index(path).with_context(|| format!("cannot read {name}"))?;

    ensure!(!log.dumps.is_empty(), "{name} holds no dumps; a compiler prints them with --mlir-print-ir-after-all");
    Ok(log)
}

fn index(path: &Path) -> std::io::Result<Log> {
    let mut bytes = Vec::new();

    // A stream can be read only once, so it is kept.
    if input::is_standard_stream(path) {
        std::io::stdin().read_to_end(&mut bytes)?;
    } else if path.is_dir() || path.metadata()?.is_file() {
        return Log::of_files(logs::files_of_log(path)?);
    } else {
        bytes = std::fs::read(path)?;
    }
    Ok(Log::of_text(String::from_utf8_lossy(&bytes).into()))
}

/// The index of the dump that the list shows with this number.
pub fn dump_index(log: &Log, number: usize) -> Result<usize> {
    let count = log.dumps.len();
    ensure!((1..=count).contains(&number), "there is no dump {number}; the log has {}", counted(count, "dump"));
    Ok(number - 1)
}

pub fn with_reader<T>(log: &Log, path: &Path, projects: &Projects, read: impl FnOnce(&mut Reader) -> T) -> T {
    let project = projects.get(find_config(path).as_deref(), None);
    read(&mut Reader::new(log, &|text| input::dialects(&project, text)))
}

/// Pads all columns but the last. Numbers stand to the right.
fn table(rows: &[Vec<String>]) -> Vec<String> {
    let mut widths = vec![0; rows.first().map_or(0, Vec::len)];
    for row in rows {
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.chars().count().max(*width));
    }

    let padded = |(cell, &width): (&String, &usize)| match cell.starts_with(|first: char| first.is_ascii_digit()) {
        true => format!("{cell:>width$}"),
        false => format!("{cell:<width$}"),
    };
    let line = |row: &Vec<String>| {
        let Some((last, others)) = row.split_last() else { return String::new() };
        ir::join(others.iter().zip(&widths).map(padded).chain([last.clone()]), "  ")
    };
    rows.iter().map(line).collect()
}

/// On a terminal, a failed pass is red and an idle one faint.
fn styled(line: &str, dump: &Dump) -> String {
    let style = if dump.header.has_failed { "1;31" } else { "2" };
    let is_styled = (dump.header.has_failed || logs::is_uneventful(dump)) && std::io::stdout().is_terminal();

    if is_styled { format!("\x1b[{style}m{line}\x1b[0m\n") } else { format!("{line}\n") }
}

impl PassLog {
    pub fn run(&self, projects: &Projects) -> Result<ExitCode> {
        let log = open(&self.path)?;

        if self.first_error {
            return self.first_error(&log, projects);
        }
        let text = match (self.extract, &self.follow) {
            (Some(number), _) => log.text(dump_index(&log, number)?)?,
            (None, Some(subject)) => self.follow(&log, subject, projects)?,
            (None, None) => self.list(&log),
        };
        output::print(&text)?;
        Ok(ExitCode::SUCCESS)
    }

    fn file_name(&self, log: &Log, place: Place) -> String {
        input::display_name(log.path(place.file).unwrap_or(&self.path))
    }

    fn place_name(&self, log: &Log, place: Place) -> String {
        format!("{}:{}", self.file_name(log, place), place.line + 1)
    }

    /// The fields that say which dump a row is about.
    fn json(&self, log: &Log, dump: Option<usize>, place: Place, mut fields: serde_json::Value) -> String {
        fields["dump"] = json!(dump.map(|index| index + 1));
        fields["pass"] = json!(dump.map(|index| &log.dumps[index].header.pass));
        fields["title"] = json!(dump.map(|index| &log.dumps[index].header.title));
        fields["file"] = json!(self.file_name(log, place));
        fields["line"] = json!(place.line + 1);
        format!("{fields}\n")
    }

    fn list(&self, log: &Log) -> String {
        let dumps = log.dumps.iter().enumerate();

        let json = |(index, dump): (usize, &Dump)| {
            let (change, ops) = match &dump.change {
                Change::First => ("first", &[][..]),
                Change::Unchanged => ("unchanged", &[][..]),
                Change::Ops(ops) => ("changed", &ops[..]),
            };
            let fields = json!({
                "subject": dump.subject(),
                "ops": dump.op_count,
                "failed": dump.header.has_failed,
                "change": change,
                "opChanges": ops.iter().cloned().collect::<serde_json::Value>(),
            });
            self.json(log, Some(index), dump.place, fields)
        };
        if matches!(self.format, Format::Json) {
            return dumps.map(json).collect();
        }

        let row = |(index, dump): (usize, &Dump)| {
            let failure = if dump.header.has_failed { "FAILED, " } else { "" };
            let change = format!("{failure}{}", logs::change_summary(&dump.change));
            let title = dump.header.title.clone();
            vec![(index + 1).to_string(), title, dump.subject().to_owned(), counted(dump.op_count, "op"), change]
        };
        let lines = table(&dumps.map(row).collect::<Vec<_>>());
        lines.iter().zip(&log.dumps).map(|(line, dump)| styled(line, dump)).collect()
    }

    fn subject(&self, log: &Log, text: &str) -> Result<Subject> {
        let Ok(number) = text.parse::<usize>() else {
            return Ok(if text.starts_with('@') { Subject::Symbol(text.into()) } else { Subject::OpName(text.into()) });
        };

        let file = log.file_index(&self.path).context("to follow a line in a tree of dumps, name the file it is in")?;
        let line = number.saturating_sub(1);
        let dump = log.dump_at(Place { file, line }).with_context(|| format!("line {number} is in no dump"))?;
        Ok(Subject::At { dump, line: line - log.dumps[dump].place.line, column: None })
    }

    fn follow(&self, log: &Log, text: &str, projects: &Projects) -> Result<String> {
        let subject = self.subject(log, text)?;
        let steps = match with_reader(log, &self.path, projects, |reader| reader.follow(subject))? {
            None => bail!("there is no op on line {text}"),
            Some(steps) if steps.is_empty() => bail!("no dump has `{text}`"),
            Some(steps) => steps,
        };

        let mut json = String::new();
        let mut rows = Vec::new();
        for step in steps {
            let dump = &log.dumps[step.dump];
            let place = Place { line: dump.place.line + step.line, ..dump.place };

            json += &self.json(log, Some(step.dump), place, json!({"event": step.event, "text": step.text}));
            let number = (step.dump + 1).to_string();
            rows.push(vec![number, dump.header.title.clone(), step.event, self.place_name(log, place), step.text]);
        }
        Ok(if matches!(self.format, Format::Json) { json } else { table(&rows).join("\n") + "\n" })
    }

    fn first_error(&self, log: &Log, projects: &Projects) -> Result<ExitCode> {
        let Some(error) = with_reader(log, &self.path, projects, |reader| reader.first_error())? else {
            output::complain("The log shows no error.\n")?;
            return Ok(ExitCode::SUCCESS);
        };

        let pass = error.dump.map(|index| format!("{}  {}\n", index + 1, log.dumps[index].header.title));
        output::print(&match self.format {
            Format::Json => self.json(log, error.dump, error.place, json!({"message": error.message})),
            Format::Human => {
                format!("{}{}: {}\n", pass.unwrap_or_default(), self.place_name(log, error.place), error.message)
            }
        })?;
        Ok(ExitCode::FAILURE)
    }
}
