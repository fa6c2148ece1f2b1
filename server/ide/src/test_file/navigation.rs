//! Definitions, references and renaming, for captures and for the prefixes of directives.

use crate::{Document, Mention, TextEdit, TextRange, apply_edits};
use filecheck::{Test, is_capture_name, touches};

/// A name in a test's comments.
pub(crate) struct TestName<'a> {
    test: &'a Test,
    pub range: TextRange,
    /// The index of the capture. Without one, the name is a prefix.
    capture: Option<usize>,
}

impl Document {
    pub(crate) fn test_name_at(&self, offset: usize) -> Option<TestName<'_>> {
        let test = self.test_at(offset)?;
        if let Some(capture) = test.capture_at(offset) {
            return Some(TestName { test, range: test.captures[capture].name.clone(), capture: Some(capture) });
        }

        let directive =
            test.directive_on(test.lines.line_of(offset)).filter(|directive| touches(&directive.name, offset));
        let declaration = || test.prefix_declarations().into_iter().find(|range| touches(range, offset));
        let range = directive.map(|directive| directive.prefix.clone()).or_else(declaration)?;
        Some(TestName { test, range, capture: None })
    }
}

impl TestName<'_> {
    fn text(&self) -> &str {
        &self.test.text[self.range.clone()]
    }

    /// Where `RUN` lines name the prefix.
    fn declarations(&self) -> Vec<TextRange> {
        let mut declarations = self.test.prefix_declarations();
        declarations.retain(|range| self.test.text[range.clone()] == *self.text());
        declarations
    }

    /// The runs of FileCheck that read the prefix without naming it.
    fn implicit_declarations(&self) -> Vec<TextRange> {
        if self.text() == "CHECK" { self.test.default_prefix_users() } else { Vec::new() }
    }

    /// For a use that several runs read, the nearest of its definitions.
    pub fn definition(&self) -> Option<TextRange> {
        let Some(capture) = self.capture.map(|index| &self.test.captures[index]) else {
            return self.declarations().into_iter().chain(self.implicit_declarations()).min_by_key(|range| range.start);
        };

        let definition =
            if capture.is_definition { capture } else { &self.test.captures[*capture.definitions.last()?] };
        Some(definition.name.clone())
    }

    /// In text order.
    pub fn mentions(&self) -> Vec<Mention> {
        let test = self.test;
        if let Some(capture) = self.capture {
            let linked = test.linked_captures(capture).into_iter().map(|index| &test.captures[index]);
            return linked.map(|own| Mention { range: own.name.clone(), is_definition: own.is_definition }).collect();
        }

        let directives = test.directives.iter().filter(|directive| test.prefix_of(directive) == self.text());
        let uses = directives.map(|directive| Mention { range: directive.prefix.clone(), is_definition: false });
        let declarations = self.declarations().into_iter().map(|range| Mention { range, is_definition: true });

        let mut mentions: Vec<Mention> = declarations.chain(uses).collect();
        mentions.sort_by_key(|mention| mention.range.start);
        mentions
    }

    pub fn rename(&self, name: &str) -> Result<Vec<TextEdit>, String> {
        let edit = |mention: Mention| TextEdit { range: mention.range, text: name.to_owned() };
        let mut edits: Vec<TextEdit> = self.mentions().into_iter().map(edit).collect();

        if self.capture.is_some() {
            self.check_capture_name(name)?;
        } else if name != self.text() {
            self.check_prefix(name)?;
            let flag =
                |word: TextRange| TextEdit { range: word.end..word.end, text: format!(" --check-prefix={name}") };
            edits.extend(self.implicit_declarations().into_iter().map(flag));
            edits.sort_by_key(|edit| edit.range.start);
        }

        // Reading the result again shows every way in which the new name can clash.
        let renamed = Test::parse(apply_edits(&self.test.text, &edits));
        if !has_same_meaning(self.test, &renamed) {
            return Err(format!("`{name}` is already in use here"));
        }
        Ok(edits)
    }

    fn check_capture_name(&self, name: &str) -> Result<(), String> {
        if !is_capture_name(name) {
            return Err(format!("`{name}` is no valid name: use letters, digits and `_` that start with no digit"));
        }
        Ok(())
    }

    fn check_prefix(&self, name: &str) -> Result<(), String> {
        let starts_well = name.starts_with(|first: char| first.is_ascii_alphabetic());
        if !starts_well || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter)) {
            return Err(format!(
                "`{name}` is no valid prefix: use letters, digits, `-` and `_` that start with a letter"
            ));
        }
        if self.test.has_prefix(name) {
            return Err(format!("`{name}` is already in use here"));
        }
        if self.definition().is_none() {
            return Err("no `RUN` line shows where this prefix comes from".into());
        }
        Ok(())
    }
}

/// Whether the same lines are commands and directives, and each capture has the definitions that it had.
fn has_same_meaning(old: &Test, new: &Test) -> bool {
    let directives = |test: &Test| Vec::from_iter(test.directives.iter().map(|own| (own.line, own.kind)));
    let definitions = |test: &Test| Vec::from_iter(test.captures.iter().map(|own| own.definitions.clone()));

    // A use that had no definition may find one, as when a misspelt name is mended.
    let keeps = |(before, after): (Vec<usize>, Vec<usize>)| before.is_empty() || before == after;

    old.script.commands.len() == new.script.commands.len()
        && directives(old) == directives(new)
        && definitions(old).into_iter().zip(definitions(new)).all(keeps)
}
