//! What the `RUN` lines pass to FileCheck.

use crate::shell::{self, Stage, Word};
use crate::{Script, TextRange};

pub const DEFAULT_PREFIX: &str = "CHECK";

/// The flags whose value may be the next word.
const FLAGS_WITH_VALUES: [&str; 9] = [
    "check-prefix",
    "check-prefixes",
    "comment-prefixes",
    "input-file",
    "implicit-check-not",
    "dump-input",
    "dump-input-context",
    "dump-input-filter",
    "D",
];

/// One run of FileCheck.
#[derive(Default)]
pub struct Invocation {
    /// The index of its command in the script.
    pub command: usize,
    /// In the command's text: from the program's name to its last argument.
    pub range: TextRange,
    pub prefixes: Vec<String>,
    pub(crate) comment_prefixes: Vec<String>,
    /// The variables that `-D` defines.
    pub(crate) defined: Vec<String>,
    pub(crate) scopes_variables: bool,
    pub(crate) matches_full_lines: bool,
    pub(crate) has_strict_whitespace: bool,
    /// The file that it checks, if that is not its standard input.
    pub input_file: Option<String>,
    /// Whether it takes its checks from this file, is meant to pass, and has no argument that we cannot see.
    pub is_certain: bool,
}

pub fn is_filecheck(program: &str) -> bool {
    let name = program.rsplit(['/', '%']).next().unwrap_or(program);
    name.to_ascii_lowercase().starts_with("filecheck")
}

/// The name in what `-D` is given: `NAME=value`, or `#%x,NAME=value` for a number.
pub fn defined_name(definition: &str) -> &str {
    let target = definition.split('=').next().unwrap_or(definition);
    target.rsplit(['#', ',']).next().unwrap_or(target).trim()
}

impl Invocation {
    pub(crate) fn all_in(script: &Script) -> Vec<Invocation> {
        let mut all = Vec::new();
        for (index, command) in script.commands.iter().enumerate() {
            let stages = shell::stages(&command.text);
            all.extend(stages.iter().filter_map(|stage| Invocation::parse(index, stage)));
        }
        all
    }

    fn parse(command: usize, stage: &Stage) -> Option<Invocation> {
        let program = stage.program().filter(|program| is_filecheck(&program.text))?;
        let range = program.range.start..stage.words.last()?.range.end;
        let mut invocation = Invocation { command, range, ..Invocation::default() };

        let mut operands = Vec::new();
        let mut arguments = stage.arguments().iter();
        while let Some(word) = arguments.next() {
            if let Some(has_separate_target) = word.as_redirection() {
                let target = if has_separate_target { arguments.next() } else { Some(word) };
                if word.text.starts_with('<') {
                    invocation.input_file = target.map(|target| target.text.trim_start_matches('<').to_owned());
                }
            } else if word.text.starts_with('-') {
                invocation.add_flag(word, &mut arguments);
            } else {
                operands.push(word.text.as_str());
            }
        }

        if invocation.prefixes.is_empty() {
            invocation.prefixes.push(DEFAULT_PREFIX.into());
        }
        if invocation.comment_prefixes.is_empty() {
            invocation.comment_prefixes = vec!["COM".into(), "RUN".into()];
        }

        let has_plain_prefixes =
            invocation.prefixes.iter().all(|prefix| prefix.bytes().all(crate::directive::is_word_byte));
        invocation.is_certain =
            operands == ["%s"] && has_plain_prefixes && !stage.is_negated() && !program.is_unknown();
        Some(invocation)
    }

    fn add_flag<'a>(&mut self, word: &'a Word, following: &mut impl Iterator<Item = &'a Word>) {
        let flag = word.text.trim_start_matches('-');
        let (name, value) = match flag.strip_prefix('D') {
            Some(definition) => ("D", Some(definition).filter(|definition| !definition.is_empty())),
            None => flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value))),
        };

        let is_on = !matches!(value, Some("false" | "0"));
        let next_word = || following.next().map(|word| word.text.as_str());
        let value = if FLAGS_WITH_VALUES.contains(&name) { value.or_else(next_word) } else { value };
        let value = value.unwrap_or_default();
        let list = value.split(',').filter(|item| !item.is_empty()).map(String::from);

        match name {
            "check-prefix" | "check-prefixes" => self.prefixes.extend(list),
            "comment-prefixes" => self.comment_prefixes.extend(list),
            "input-file" => self.input_file = Some(value.to_owned()),
            "D" => self.defined.push(defined_name(value).to_owned()),
            "enable-var-scope" => self.scopes_variables = is_on,
            "match-full-lines" => self.matches_full_lines = is_on,
            "strict-whitespace" => self.has_strict_whitespace = is_on,
            _ => {}
        }
    }

    pub fn has_prefix(&self, prefix: &str) -> bool {
        self.prefixes.iter().any(|own| own == prefix)
    }
}
