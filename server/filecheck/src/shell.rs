//! As much of the shell's syntax as it takes to tell the programs of a `RUN` line and their arguments.

use crate::TextRange;

pub struct Word {
    pub range: TextRange,
    /// Without its quotes.
    pub text: String,
}

/// One program of a pipeline or a list, with its arguments and redirections.
pub struct Stage {
    pub words: Vec<Word>,
}

/// What lit substitutes in every configuration: a path, or the start of a condition.
const STANDARD_SUBSTITUTIONS: [&str; 7] = ["%s", "%S", "%p", "%t", "%T", "%if", "%else"];

/// What may stand before the program that does the work.
const WRAPPERS: [&str; 4] = ["not", "env", "--crash", "!"];

impl Word {
    /// Whether it is a substitution of the project's, or a shell variable.
    pub fn is_unknown(&self) -> bool {
        let Some(name) = self.text.strip_prefix('%') else { return self.text.starts_with('$') };
        let name = name.trim_start_matches(['/', ':']);
        let length = name.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').unwrap_or(name.len());

        !STANDARD_SUBSTITUTIONS.iter().any(|standard| standard[1..] == name[..length])
    }

    /// For a redirection: whether its target is the next word.
    pub(crate) fn as_redirection(&self) -> Option<bool> {
        let operator = self.text.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '&');
        operator.starts_with(['<', '>']).then(|| operator.trim_start_matches(['<', '>']).is_empty())
    }
}

impl Stage {
    fn program_index(&self) -> Option<usize> {
        let is_assignment = |word: &Word| word.text.contains('=') && !word.text.starts_with('-');
        self.words.iter().position(|word| !WRAPPERS.contains(&word.text.as_str()) && !is_assignment(word))
    }

    pub fn program(&self) -> Option<&Word> {
        Some(&self.words[self.program_index()?]).filter(|word| word.text != "%if" && word.text != "%else")
    }

    pub fn arguments(&self) -> &[Word] {
        self.program_index().map_or(&[], |index| &self.words[index + 1..])
    }

    /// Whether the program is meant to fail.
    pub fn is_negated(&self) -> bool {
        self.words.first().is_some_and(|word| word.text == "not" || word.text == "!")
    }
}

/// The length of the operator that starts `rest` and ends a stage. `word` is the text right before it.
fn separator_length(rest: &str, word: &str) -> Option<usize> {
    match rest.as_bytes() {
        [b'|' | b';', ..] => Some(1),
        // Not the ampersand of `2>&1` or `&>`.
        [b'&', b'>', ..] => None,
        [b'&', ..] if !word.ends_with(['>', '<']) => Some(1),
        // The braces of `%if feature %{ … %}`, and not those of `%{name}`.
        [b'%', b'}', ..] | [b'%', b'{', b' ', ..] => Some(2),
        _ => None,
    }
}

/// The word that starts at `start`.
fn word_at(command: &str, start: usize) -> Word {
    let mut text = String::new();
    let mut quote = None;
    let mut letters = command[start..].char_indices().map(|(index, letter)| (start + index, letter));

    while let Some((offset, letter)) = letters.next() {
        match (letter, quote) {
            (_, Some(open)) if letter == open => quote = None,
            ('\\', None | Some('"')) => text.extend(letters.next().map(|(_, escaped)| escaped)),
            (_, Some(_)) => text.push(letter),
            ('"' | '\'', None) => quote = Some(letter),
            _ if letter.is_whitespace() || separator_length(&command[offset..], &text).is_some() => {
                return Word { range: start..offset, text };
            }
            _ => text.push(letter),
        }
    }
    Word { range: start..command.len(), text }
}

pub fn stages(command: &str) -> Vec<Stage> {
    let mut stages = Vec::new();
    let mut words = Vec::new();
    let mut offset = 0;

    loop {
        offset = command.len() - command[offset..].trim_start().len();
        let separator = separator_length(&command[offset..], "");

        if separator.is_none() && offset < command.len() {
            let word = word_at(command, offset);
            offset = word.range.end;
            words.push(word);
            continue;
        }

        if !words.is_empty() {
            stages.push(Stage { words: std::mem::take(&mut words) });
        }
        let Some(length) = separator else { return stages };
        offset += length;
    }
}

/// The text as one word, for bash and for lit's own shell.
pub fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r#"'"'"'"#))
}

#[cfg(test)]
mod tests {
    use super::stages;

    fn words(command: &str) -> Vec<String> {
        let joined = |stage: &super::Stage| ir::join(stage.words.iter().map(|word| &word.text), "·");
        stages(command).iter().map(joined).collect()
    }

    #[test]
    fn operators_part_stages_unless_they_are_quoted() {
        assert_eq!(words(r#"a 'b | c' 2>&1|d "e\"" && f; g"#), ["a·b | c·2>&1", "d·e\"", "f", "g"]);
        assert_eq!(words("%if x %{ a %{b} | c %} %else %{ d %}"), ["%if·x", "a·%{b}", "c", "%else", "d"]);
    }

    #[test]
    fn the_program_follows_its_wrappers() {
        let all = stages("env A=1 not --crash foo-opt -x=1");
        assert_eq!(all[0].program().unwrap().text, "foo-opt");
        assert_eq!(all[0].arguments().len(), 1);
    }
}
