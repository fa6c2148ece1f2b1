//! The lines that lit reads: `RUN`, the substitutions that a test defines, and the conditions on which it runs.

use crate::lines::range_in;
use crate::{Lines, TextRange};

/// Definitions can double each other's length, so a command is expanded no further than this.
const COMMAND_BYTES: usize = 1 << 16;

/// `REDEFINE` stands before the keyword that it ends in.
pub(crate) const KEYWORDS: [&str; 6] = ["RUN", "REDEFINE", "DEFINE", "REQUIRES", "UNSUPPORTED", "XFAIL"];

/// One `RUN` line, with those that continue it.
pub struct Command {
    pub lines: Vec<usize>,
    /// From `RUN:` to the end of each line.
    pub ranges: Vec<TextRange>,
    /// With the test's own definitions expanded.
    pub text: String,
}

#[derive(Default)]
pub struct Script {
    pub commands: Vec<Command>,
    /// The `DEFINE` and `REDEFINE` lines, from their keyword on.
    pub definitions: Vec<TextRange>,
    /// The `REQUIRES`, `UNSUPPORTED` and `XFAIL` lines, from their keyword on.
    pub conditions: Vec<TextRange>,
    /// Each is a condition on the features of lit's configuration.
    pub requires: Vec<String>,
    pub unsupported: Vec<String>,
    pub expected_failures: Vec<String>,
}

/// The first keyword in the line, and the line from there on. lit finds one anywhere, even at the end of a word.
fn keyword_in(line: &str) -> Option<(&'static str, &str)> {
    memchr::memchr_iter(b':', line.as_bytes()).find_map(|colon| {
        let keyword = KEYWORDS.into_iter().find(|keyword| line[..colon].ends_with(keyword))?;
        Some((keyword, &line[colon - keyword.len()..]))
    })
}

/// Expands `%(line)`, `%(line+N)` and `%(line-N)`.
fn with_line_numbers(text: &str, line: usize) -> String {
    let mut pieces = text.split("%(line");
    let mut expanded = pieces.next().unwrap_or_default().to_owned();

    for piece in pieces {
        let number = piece.split_once(')').and_then(|(shift, rest)| {
            let shift = if shift.is_empty() { 0 } else { shift.replace(' ', "").parse().ok()? };
            Some(format!("{}{rest}", (line + 1).checked_add_signed(shift)?))
        });
        expanded += &number.unwrap_or_else(|| format!("%(line{piece}"));
    }
    expanded
}

/// The names and values of the `DEFINE` lines so far, in their order.
#[derive(Default)]
struct Definitions(Vec<(String, String)>);

impl Definitions {
    fn define(&mut self, definition: &str) {
        let Some((name, value)) = definition.split_once('=') else { return };
        let name = name.trim();
        let value = value.trim().to_owned();

        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, old_value)) => *old_value = value,
            None if name.starts_with("%{") => self.0.push((name.to_owned(), value)),
            None => {}
        }
    }

    /// The latest is expanded first, so it may use the earlier ones.
    fn expand(&self, mut command: String) -> String {
        for (name, value) in self.0.iter().rev() {
            if command.len() + command.matches(name).count() * value.len() <= COMMAND_BYTES {
                command = command.replace(name, value);
            }
        }
        command
    }
}

impl Script {
    pub fn parse(text: &str, lines: &Lines) -> Script {
        let mut script = Script::default();
        let mut definitions = Definitions::default();
        let mut unfinished: Option<Command> = None;

        for (line, line_text) in lines.texts(text) {
            if line_text.trim_end().ends_with("END.") {
                break;
            }
            let Some((keyword, from_keyword)) = keyword_in(line_text) else { continue };
            let value = from_keyword[keyword.len() + 1..].trim();

            let mut entry = unfinished.take().unwrap_or(Command { lines: vec![], ranges: vec![], text: String::new() });
            entry.lines.push(line);
            entry.ranges.push(range_in(text, from_keyword));
            entry.text += &with_line_numbers(value.strip_suffix('\\').unwrap_or(value), line);

            if value.ends_with('\\') {
                entry.text.push(' ');
                unfinished = Some(entry);
            } else {
                script.add(keyword, entry, &mut definitions);
            }
        }
        script
    }

    fn add(&mut self, keyword: &str, entry: Command, definitions: &mut Definitions) {
        let conditions = entry.text.split(',').map(str::trim).filter(|part| !part.is_empty()).map(String::from);

        if matches!(keyword, "REQUIRES" | "UNSUPPORTED" | "XFAIL") {
            self.conditions.extend(entry.ranges.iter().cloned());
        }

        match keyword {
            "REQUIRES" => self.requires.extend(conditions),
            "UNSUPPORTED" => self.unsupported.extend(conditions),
            "XFAIL" => self.expected_failures.extend(conditions),
            "RUN" if entry.text.is_empty() => {}
            "RUN" => self.commands.push(Command { text: definitions.expand(entry.text), ..entry }),
            _ => {
                definitions.define(&entry.text);
                self.definitions.extend(entry.ranges);
            }
        }
    }

    /// The lines in which the commands are written.
    pub fn ranges(&self) -> impl Iterator<Item = &TextRange> {
        self.commands.iter().flat_map(|command| &command.ranges).chain(&self.definitions)
    }

    /// The programs that the commands name, in order.
    pub fn programs(&self) -> Vec<String> {
        let stages = self.commands.iter().flat_map(|command| crate::shell::stages(&command.text));
        stages.filter_map(|stage| Some(stage.program()?.text.clone())).collect()
    }

    /// The first of them that is named as MLIR's compilers are.
    pub fn compiler(&self) -> Option<String> {
        self.programs().into_iter().find(|name| name.ends_with("-opt") || name.ends_with("_opt"))
    }

    /// Whether a command has a substitution or a variable that could stand for any program or flag.
    pub(crate) fn hides_commands(&self) -> bool {
        let stages = self.commands.iter().flat_map(|command| crate::shell::stages(&command.text));
        stages.flat_map(|stage| stage.words).any(|word| word.is_unknown())
    }
}
