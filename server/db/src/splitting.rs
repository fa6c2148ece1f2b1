//! Where a file is cut into chunks: at the headers of IR dumps, and at `// -----` or the marker that its `RUN` lines name.

use crate::TextRange;
use crate::log::header_starts;
use memchr::{memchr2, memmem, memrchr2};
use std::sync::Arc;

const MARKER: &str = "// -----";
const BLANKS: [char; 3] = [' ', '\t', '\u{feff}'];

/// The line that holds the offset, without its line end.
fn line_around(text: &str, offset: usize) -> TextRange {
    let (before, after) = text.as_bytes().split_at(offset);
    let start = memrchr2(b'\n', b'\r', before).map_or(0, |line_end| line_end + 1);
    let length = memchr2(b'\n', b'\r', after).unwrap_or(after.len());

    start..offset + length
}

/// The lines that hold `needle`, each once.
fn lines_with<'a>(text: &'a str, needle: &'a str) -> impl Iterator<Item = TextRange> + 'a {
    let finder = memmem::Finder::new(needle);
    let mut position = 0;

    std::iter::from_fn(move || {
        let line = line_around(text, position + finder.find(&text.as_bytes()[position..])?);
        position = line.end;
        Some(line)
    })
}

/// What the `RUN` lines of a text say about splitting. Lines count on their own, so an edit adds and subtracts.
#[derive(Clone, Default)]
pub struct Commands {
    lines: isize,
    /// The lines that split the input, or may do so through a substitution that we cannot see.
    splitting_lines: isize,
    /// What the first `--split-input-file=MARKER` names.
    own_marker: Option<Arc<str>>,
}

/// The marker that a command names, if it is a comment. With any other, the file would be no MLIR.
fn own_marker(command: &str) -> Option<Arc<str>> {
    let words = filecheck::shell::stages(command).into_iter().flat_map(|stage| stage.words);
    let marker = words.into_iter().find_map(|word| Some(word.text.split_once("-split-input-file=")?.1.to_owned()))?;

    (marker.starts_with("//") && marker.len() > "// ".len() && marker != MARKER).then(|| marker.into())
}

impl Commands {
    pub fn of(text: &str) -> Commands {
        let mut commands = Commands::default();

        for line in lines_with(text, "RUN:") {
            let comment = text[line].trim_start_matches(BLANKS).strip_prefix("//");
            let Some(command) = comment.and_then(|comment| comment.trim_start().strip_prefix("RUN:")) else { continue };

            let mut words = command.split_whitespace();
            let is_substituted =
                words.any(|word| word.starts_with('%') && !word.starts_with("%s") && !word.starts_with("%t"));
            commands.lines += 1;

            match command.contains("-split-input-file=").then(|| own_marker(command)).flatten() {
                Some(marker) => drop(commands.own_marker.get_or_insert(marker)),
                None => commands.splitting_lines += isize::from(is_substituted || command.contains("split")),
            }
        }

        commands
    }

    /// As for a command line that has `--split-input-file`.
    pub fn splitting() -> Commands {
        Commands { lines: 1, splitting_lines: 1, own_marker: None }
    }

    /// Follows the replacement of the lines that gave `old` by those that gave `new`. Gives false if the text may now be
    /// cut elsewhere.
    pub fn replace(&mut self, old: Commands, new: Commands) -> bool {
        let was_split = self.split_at_markers();
        self.lines += new.lines - old.lines;
        self.splitting_lines += new.splitting_lines - old.splitting_lines;

        self.split_at_markers() == was_split && old.own_marker.is_none() && new.own_marker.is_none()
    }

    pub fn exist(&self) -> bool {
        self.lines > 0
    }

    /// A test that is never split may use the marker as a plain comment, in the middle of a module.
    fn split_at_markers(&self) -> bool {
        self.lines == 0 || self.splitting_lines > 0
    }

    /// Where chunks start, in order.
    pub fn separators(&self, text: &str) -> Vec<usize> {
        let mut starts: Vec<usize> = header_starts(text.as_bytes()).collect();

        for marker in self.split_at_markers().then_some(MARKER).into_iter().chain(self.own_marker.as_deref()) {
            let is_marker = |line: &TextRange| {
                // MLIR reads what follows the marker as IR, so only a comment can stand there.
                let rest = text[line.clone()].trim_start_matches(BLANKS).strip_prefix(marker);
                let note = rest.map(|rest| rest.trim_start_matches(BLANKS));
                note.is_some_and(|note| note.is_empty() || note.starts_with("//"))
            };
            starts.extend(lines_with(text, marker).filter(is_marker).map(|line| line.start));
        }

        starts.sort();
        starts.dedup();
        starts
    }
}
