//! Compares our verdict on each chunk of the `.mlir` files in a folder with that of an installed `mlir-opt`.

use anyhow::{Context, Result, ensure};
use ide::{Document, Encoding};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

#[derive(Clone, Copy, PartialEq, Debug)]
enum Outcome {
    Agreed,
    FalseError,
    MissedError,
    /// `mlir-opt` crashed, or does not know an op or a dialect.
    Undecided,
}

/// A chunk's first error: its line, from 1, and its message.
type Complaint = (usize, String);

pub fn run(folder: &Path, mlir_opt: &Path) -> Result<()> {
    let mut cases = Vec::new();
    for entry in ignore::WalkBuilder::new(folder).sort_by_file_path(Path::cmp).build() {
        let path = entry?.into_path();
        if path.is_file() && path.extension().is_some_and(|extension| extension == "mlir") {
            let bytes = std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            cases.extend(chunks(&String::from_utf8_lossy(&bytes)).into_iter().map(|chunk| (path.clone(), chunk)));
        }
    }
    ensure!(!cases.is_empty(), "{} holds no .mlir files", folder.display());
    let pool = rayon::ThreadPoolBuilder::new().stack_size(ir::limits::STACK_BYTES).build()?;
    let verdicts: Vec<_> =
        pool.install(|| cases.par_iter().map(|(_, (_, text))| judge(text, mlir_opt)).collect::<Result<_>>())?;
    for ((path, (above, _)), (outcome, complaint)) in cases.iter().zip(&verdicts) {
        if let Some((line, message)) = complaint {
            let who = if *outcome == Outcome::FalseError { "only we say" } else { "only mlir-opt says" };
            println!("{}:{}: {who}: {message}", path.display(), above + line);
        }
    }
    let [agreed, false_errors, missed, undecided] =
        [Outcome::Agreed, Outcome::FalseError, Outcome::MissedError, Outcome::Undecided]
            .map(|wanted| verdicts.iter().filter(|(outcome, _)| *outcome == wanted).count());
    println!(
        "chunks: {agreed} agreed, {false_errors} with a false error, {missed} with a missed error, {undecided} undecided"
    );
    ensure!(false_errors + missed == 0, "the verdicts differ");
    Ok(())
}

/// Each chunk, with the number of lines above it. No `expected-error` is left to excuse an error of ours.
fn chunks(text: &str) -> Vec<(usize, String)> {
    let mut chunks = vec![(0, String::new())];
    for (index, line) in text.split_inclusive('\n').enumerate() {
        match chunks.last_mut() {
            Some((_, chunk)) if line.trim() != "// -----" => {
                *chunk += &line.replace("expected-error", "expected error")
            }
            _ => chunks.push((index + 1, String::new())),
        }
    }
    chunks
}

/// Gives a complaint only where the verdicts differ.
fn judge(text: &str, mlir_opt: &Path) -> Result<(Outcome, Option<Complaint>)> {
    let mut input = tempfile::tempfile()?;
    input.write_all(text.as_bytes())?;
    input.rewind()?;
    let mut command = Command::new(mlir_opt);
    command.args(["--allow-unregistered-dialect", "--mlir-disable-threading"]).stdin(input).stdout(Stdio::null());
    let output = command.output().with_context(|| format!("cannot run {}; see --mlir-opt", mlir_opt.display()))?;
    Ok(weigh(our_complaint(text), output.status.code(), &String::from_utf8_lossy(&output.stderr)))
}

fn our_complaint(text: &str) -> Option<Complaint> {
    let document = Document::new(text);
    let error = document.diagnostics().into_iter().find(|found| found.severity == ir::Severity::Error)?;
    Some((document.position(error.range.start, Encoding::Utf8).line as usize + 1, error.message))
}

fn weigh(ours: Option<Complaint>, exit_code: Option<i32>, stderr: &str) -> (Outcome, Option<Complaint>) {
    let (place, message) = stderr.lines().find_map(|line| line.split_once("error: ")).unwrap_or_default();
    let line = place.strip_prefix("<stdin>:").and_then(|place| place.split(':').next()?.parse().ok()).unwrap_or(1);
    let is_unknown = message.contains("is unknown") || message.contains("unregistered");
    match (exit_code, ours) {
        (Some(0), Some(ours)) => (Outcome::FalseError, Some(ours)),
        (Some(0), None) | (Some(1), Some(_)) => (Outcome::Agreed, None),
        (Some(1), None) if !is_unknown => (Outcome::MissedError, Some((line, message.to_owned()))),
        _ => (Outcome::Undecided, None),
    }
}

#[cfg(test)]
mod tests {
    use super::{Outcome, chunks, our_complaint, weigh};

    #[test]
    fn an_expected_error_still_counts() {
        let chunks = chunks("module {}\n// -----\n\n\"a.b\"(%x) : (i1) -> () // expected-error {{undeclared}}\n");
        let lines = chunks.iter().map(|(above, text)| our_complaint(text).map(|(line, _)| above + line));
        assert_eq!(lines.collect::<Vec<_>>(), [None, Some(4)]);
    }

    #[test]
    fn only_a_verdict_on_known_ops_can_differ() {
        let ours = || Some((2, "wrong".to_owned()));
        assert_eq!(weigh(ours(), Some(0), ""), (Outcome::FalseError, ours()));
        assert_eq!(weigh(None, Some(1), "<stdin>:2:9: error: wrong\n"), (Outcome::MissedError, ours()));
        assert_eq!(weigh(ours(), Some(1), "<stdin>:7:1: error: bad\n").0, Outcome::Agreed);
        assert_eq!(weigh(None, Some(1), "<stdin>:1:1: error: custom op 'a.b' is unknown\n").0, Outcome::Undecided);
        assert_eq!(weigh(ours(), None, "").0, Outcome::Undecided);
    }
}
