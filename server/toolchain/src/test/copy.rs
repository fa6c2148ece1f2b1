//! A copy of a test in a temporary folder, with each line where it was.

use super::TestRun;
use anyhow::{Context, Result, ensure};
use filecheck::{Command, Invocation, Test, shell};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// The substitutions for the test's folder.
const FOLDER_SUBSTITUTIONS: [&str; 4] = ["%S", "%p", "%/S", "%/p"];

fn is_plain_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "/._-+@".contains(letter) || cfg!(windows) && "\\:~".contains(letter)
}

/// Whether the path means the same in a command with or without quotes. lit puts paths into commands as they are.
pub fn is_plain(path: &Path) -> bool {
    path.to_str().is_some_and(|path| path.chars().all(is_plain_letter))
}

pub struct Copy {
    pub path: PathBuf,
    pub test: Test,
    original: PathBuf,
    folder: TempDir,
}

#[cfg(unix)]
fn link(target: &Path, name: &Path) -> std::io::Result<()> {
    std::os::unix::fs::symlink(target, name)
}

#[cfg(windows)]
fn link(target: &Path, name: &Path) -> std::io::Result<()> {
    if target.is_dir() {
        std::os::windows::fs::symlink_dir(target, name)
    } else {
        std::fs::copy(target, name).map(drop)
    }
}

fn plain_name(name: &str) -> String {
    name.chars().map(|letter| if is_plain_letter(letter) { letter } else { '_' }).collect()
}

/// Replaces each `name` in a command, but not in the `%%name` that escapes it, nor in a longer name.
pub fn substituted(command: &str, name: &str, value: &str) -> String {
    let replace = |part: &str| {
        let mut pieces = part.split(name);
        let first = pieces.next().unwrap_or_default().to_owned();
        let goes_on =
            |rest: &str| !name.ends_with('}') && rest.starts_with(|letter: char| letter.is_ascii_alphabetic());

        pieces.fold(first, |text, rest| text + if goes_on(rest) { name } else { value } + rest)
    };
    ir::join(command.split("%%").map(replace), "%%")
}

impl Copy {
    /// With `catches_output`, what FileCheck would be given is written to files instead.
    pub fn new(run: &TestRun, test: &Test, catches_output: bool) -> Result<Copy> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        ensure!(
            is_plain(folder.path()),
            "the temporary folder {} has a character that a `RUN` line cannot hold",
            folder.path().display()
        );

        let name = run.path.file_name().unwrap_or_default().to_string_lossy();
        let path = folder.path().join("test").join(plain_name(&name));
        let mut copy = Copy { path, test: Test::parse(String::new()), original: run.path.clone(), folder };

        copy.test = Test::parse(copy.text(run, test, catches_output));
        copy.write(&name).context("cannot copy the test")?;
        Ok(copy)
    }

    fn original_folder(&self) -> &Path {
        self.original.parent().unwrap_or(&self.original)
    }

    /// The test's own folder, under a name that a command can hold.
    fn folder_in_commands(&self) -> PathBuf {
        let original = self.original_folder();
        if is_plain(original) { original.to_owned() } else { self.folder.path().join("folder") }
    }

    fn write(&self, name: &str) -> std::io::Result<()> {
        std::fs::create_dir(self.folder.path().join("test"))?;
        std::fs::write(&self.path, &self.test.text)?;
        if self.folder_in_commands() != self.original_folder() {
            link(self.original_folder(), &self.folder_in_commands())?;
        }

        // Commands name files such as `%s.expected`.
        for entry in self.original_folder().read_dir()?.flatten() {
            let sibling = entry.file_name().to_string_lossy().into_owned();
            if sibling.starts_with(name) && sibling != name {
                link(&entry.path(), &self.path.with_file_name(plain_name(name) + &sibling[name.len()..]))?;
            }
        }
        Ok(())
    }

    pub fn output_path(&self, invocation: usize) -> PathBuf {
        self.folder.path().join(format!("output-{invocation}"))
    }

    pub fn with_real_paths(&self, text: &str) -> String {
        let text = text.replace(&*self.path.to_string_lossy(), &self.original.to_string_lossy());
        text.replace(&*self.folder_in_commands().to_string_lossy(), &self.original_folder().to_string_lossy())
    }

    fn text(&self, run: &TestRun, test: &Test, catches_output: bool) -> String {
        let is_run = |line: usize| {
            run.chunk.as_ref().is_none_or(|chunk| chunk.contains(&line) && (line > chunk.start || line == 0))
        };
        let mut lines: Vec<String> =
            (0..test.lines.count()).map(|line| if is_run(line) { test.line_text(line) } else { "" }.into()).collect();

        // The script holds for every chunk, wherever it stands.
        for range in test.script.conditions.iter().chain(&test.script.definitions) {
            lines[test.lines.line_of(range.start)] = format!("// {}", &test.text[range.clone()]);
        }

        for (index, command) in test.script.commands.iter().enumerate() {
            for (&line, range) in command.lines.iter().zip(&command.ranges) {
                let before = &test.text[test.lines.range(line).start..range.start];
                lines[line] = if is_run(line) { before } else { "// " }.to_owned();
            }

            let replacement = |invocation: usize| {
                let own = &test.invocations[invocation];
                let has_checks =
                    test.directives.iter().any(|check| is_run(check.line) && own.has_prefix(test.prefix_of(check)));
                self.instead_of_filecheck(
                    command,
                    own,
                    invocation,
                    catches_output || run.chunk.is_some() && !has_checks,
                    run.chunk.is_some(),
                )
            };
            lines[command.lines[0]] += &format!("RUN: {}", self.command_text(test, index, replacement));
        }
        lines.join("\n")
    }

    fn command_text(&self, test: &Test, index: usize, replacement: impl Fn(usize) -> String) -> String {
        let mut text = test.script.commands[index].text.clone();

        for (invocation, own) in test.invocations.iter().enumerate().rev() {
            if own.command == index && own.is_certain {
                text.replace_range(own.range.clone(), &replacement(invocation));
            }
        }

        let folder = self.folder_in_commands();
        FOLDER_SUBSTITUTIONS.into_iter().fold(text, |text, name| substituted(&text, name, &folder.to_string_lossy()))
    }

    fn instead_of_filecheck(
        &self,
        command: &Command,
        own: &Invocation,
        index: usize,
        only_catches: bool,
        is_one_chunk: bool,
    ) -> String {
        if only_catches {
            let input = own.input_file.as_ref().map_or(String::new(), |file| format!(" < {}", shell::quoted(file)));
            return format!("tee {}{input} > /dev/null", self.output_path(index).display());
        }

        // One chunk need not have every prefix, nor print anything.
        let mut written = command.text[own.range.clone()].to_owned();
        for flag in ["--allow-unused-prefixes", "--allow-empty"] {
            if is_one_chunk && !written.contains(&flag[1..]) {
                written.extend([" ", flag]);
            }
        }
        written
    }
}
