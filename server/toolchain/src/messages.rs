//! Reads the `FILE:LINE:COLUMN: error: …` messages that LLVM's tools print.

const KINDS: [&str; 4] = ["error", "warning", "remark", "note"];

/// The name that the tools give their standard input.
pub const STANDARD_INPUT: &str = "<stdin>";

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Place {
    pub file: String,
    /// Both count from 0, and the column in bytes.
    pub line: usize,
    pub column: usize,
}

#[derive(PartialEq, Eq, Debug)]
pub struct Message {
    pub place: Option<Place>,
    pub kind: &'static str,
    pub text: String,
    /// The line of the file that the tool shows under the message.
    pub quoted: Option<String>,
    pub notes: Vec<Message>,
}

impl Place {
    /// `line` and `column` count from 1. Older releases name a chunk as a file of its own, and count from its start.
    pub fn new(file: &str, line: usize, column: usize) -> Place {
        let chunk = file.strip_prefix("within split at ").and_then(|rest| rest.strip_suffix(" offset "));
        let (file, first_line) = chunk.and_then(split_number).unwrap_or((file, 1));

        Place { file: file.to_owned(), line: (first_line + line).saturating_sub(2), column: column.saturating_sub(1) }
    }

    fn parse(text: &str) -> Option<Place> {
        let (rest, column) = split_number(text)?;
        let (file, line) = split_number(rest)?;
        Some(Place::new(file, line, column))
    }
}

impl Message {
    /// MLIR 22 says this of each `expected-error` comment, even where it was not asked to verify them.
    pub fn is_unmet_expectation(&self) -> bool {
        self.text.starts_with("expected ") && self.text.ends_with("was not produced")
    }
}

fn split_number(text: &str) -> Option<(&str, usize)> {
    let (rest, number) = text.rsplit_once(':')?;
    Some((rest, number.parse::<u32>().ok()? as usize))
}

fn first_line_of_message(line: &str) -> Option<Message> {
    let found = KINDS.into_iter().filter_map(|kind| Some((line.find(&format!(": {kind}: "))?, kind))).min();
    let (at, kind) = found?;

    let place = Place::parse(&line[..at]);
    let is_message = place.is_some() || line.starts_with("<unknown>:0");
    let text = line[at + kind.len() + ": : ".len()..].to_owned();
    is_message.then_some(Message { place, kind, text, quoted: None, notes: Vec::new() })
}

fn is_caret_line(line: &str) -> bool {
    line.contains('^') && line.chars().all(|letter| matches!(letter, ' ' | '\t' | '^' | '~'))
}

/// The messages in order, each with the notes that follow it.
pub fn parse(output: &str) -> Vec<Message> {
    let mut messages: Vec<Message> = Vec::new();
    let mut lines = output.lines().peekable();

    while let Some(line) = lines.next() {
        let Some(mut message) = first_line_of_message(line) else { continue };

        // A message may go on over more lines. Only a caret under the quoted line shows where it ends.
        let mut following = Vec::new();
        while let Some(line) = lines.next_if(|line| first_line_of_message(line).is_none()) {
            following.push(line);
        }
        if let Some([continued @ .., quoted]) =
            following.iter().position(|line| is_caret_line(line)).map(|caret| &following[..caret])
        {
            continued.iter().for_each(|line| message.text.extend(["\n", line]));
            message.quoted = Some((*quoted).to_owned());
        }

        match messages.last_mut() {
            Some(last) if message.kind == "note" => last.notes.push(message),
            _ => messages.push(message),
        }
    }
    messages
}

#[cfg(test)]
mod tests {
    use super::{Place, parse};

    #[test]
    fn a_message_has_its_place_its_lines_and_its_notes() {
        let output =
            "noise\nC:\\a b.mlir:3:5: error: bad: note: it is\nreally\n  %a = x\n    ^~\n<unknown>:0: note: here\n";
        let [message] = &parse(output)[..] else { panic!("one message") };

        assert_eq!(message.place, Some(Place { file: "C:\\a b.mlir".into(), line: 2, column: 4 }));
        assert_eq!((message.text.as_str(), message.quoted.as_deref()), ("bad: note: it is\nreally", Some("  %a = x")));
        assert_eq!((message.notes[0].text.as_str(), &message.notes[0].place), ("here", &None));
    }

    #[test]
    fn an_older_release_counts_from_the_chunk() {
        let messages = parse("within split at <stdin>:10 offset :3:4: error: bad\n");
        assert_eq!(messages[0].place, Some(Place { file: "<stdin>".into(), line: 11, column: 3 }));
    }
}
