//! Runs a test's commands in bash, with the substitutions that lit has in every configuration.

use super::conditions::{holds, with_branches_taken};
use super::copy::{is_plain, substituted};
use super::{Ended, Outcome, TestRun};
use anyhow::{Context, Result, anyhow, bail, ensure};
use filecheck::{Command, Script, Test, shell};
use std::path::Path;

/// As lit's own shell does, it fails a pipeline if any part fails, and leaves the braces of pass options alone.
const PREAMBLE: &str = "set -o pipefail +o braceexpand\n";

fn reason_to_skip(script: &Script) -> Option<String> {
    if let Some(needed) = script.requires.iter().find(|condition| !holds(condition)) {
        return Some(format!("it requires `{needed}`, which only lit's configuration can grant"));
    }
    script
        .unsupported
        .iter()
        .find(|condition| holds(condition))
        .map(|condition| format!("it is unsupported with `{condition}`"))
}

/// lit's shell takes the parentheses of a pipeline without quotes, and bash does not.
fn with_pipelines_quoted(command: &str) -> String {
    let mut quoted = command.to_owned();

    for word in shell::stages(command).iter().flat_map(|stage| &stage.words).rev() {
        let written = &command[word.range.clone()];
        if written.starts_with('-') && written.contains('(') && !written.contains(['$', '"', '\'']) {
            quoted.replace_range(word.range.clone(), &shell::quoted(&word.text));
        }
    }
    quoted
}

/// `path` and `scratch` have only characters that mean nothing to the shell.
fn expanded(command: &Command, path: &Path, scratch: &Path) -> Result<String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let folder = path.parent().unwrap_or(path);
    let temporary = scratch.join(format!("{name}.tmp"));

    let mut text = with_branches_taken(&command.text);
    for (letter, value) in [("s", path), ("S", folder), ("p", folder), ("t", &temporary), ("T", scratch)] {
        for spelling in
            [format!("%{letter}"), format!("%/{letter}"), format!("%{{{letter}:real}}"), format!("%{{/{letter}:real}}")]
        {
            text = substituted(&text, &spelling, &value.to_string_lossy().replace('\\', "/"));
        }
    }

    let separator = if cfg!(windows) { ";" } else { ":" };
    let others = [
        ("%basename_t", &*name),
        ("%{s:basename}", &name),
        ("%{t:stem}", &name),
        ("%{pathsep}", separator),
        ("%{fs-sep}", "/"),
    ];
    for (spelling, value) in others {
        text = substituted(&text, spelling, value);
    }

    let words = shell::stages(&text).into_iter().flat_map(|stage| stage.words);
    let is_substitution =
        |word: &shell::Word| text[word.range.clone()].starts_with('%') && !word.text.starts_with("%%");
    if let Some(unknown) = words.into_iter().find(is_substitution) {
        bail!(
            "`{}` on line {} needs the project's lit and its configuration; name its build with `--build`",
            unknown.text,
            command.lines[0] + 1
        );
    }
    Ok(with_pipelines_quoted(&text.replace("%%", "%")))
}

pub fn run(run: &TestRun, test: &Test, path: &Path, scratch: &Path) -> Result<Ended> {
    if let Some(log) = reason_to_skip(&test.script) {
        return Ok(Ended { outcome: Outcome::Skipped, log });
    }
    ensure!(
        is_plain(scratch),
        "the temporary folder {} has a character that a `RUN` line cannot hold",
        scratch.display()
    );

    // One script for all, so that a `cd` or an `export` lasts.
    let mut script = PREAMBLE.to_owned();
    for command in &test.script.commands {
        let text = expanded(command, path, scratch)?;
        let announcement = shell::quoted(&format!("RUN: at line {}: {}", command.lines[0] + 1, text.trim()));
        script += &format!("echo {announcement}\n{{ :; {text}\n}} || exit 1\n");
    }

    let script_path = scratch.join("commands.sh");
    std::fs::write(&script_path, format!("exec 2>&1\n{script}")).context("cannot write the test's commands")?;

    let bash = run.builds.find_program("bash").context("cannot find `bash`, which runs a test that has no lit")?;
    let mut invocation = run.invocation(&bash, scratch, test)?;
    invocation.arguments = vec![script_path.into()];
    let finished = invocation.run().map_err(|error| anyhow!("the test {error}"))?;

    let mut log = String::from_utf8_lossy(&finished.stdout).into_owned();
    let must_fail = test.script.expected_failures.iter().any(|condition| holds(condition));
    if must_fail && finished.status.success() {
        log += super::failures::UNEXPECTED_PASS;
    }

    let outcome = if finished.status.success() == must_fail { Outcome::Failed } else { Outcome::Passed };
    Ok(Ended { outcome, log })
}
