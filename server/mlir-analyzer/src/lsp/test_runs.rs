//! Lists a workspace's tests, and runs or updates one when the user asks.

use super::dialects::{ProjectParams, file_path};
use super::worker::{Urgency, failed};
use super::{Server, Session};
use filecheck::{Lines, Script, Test};
use ide::{Document, TextRange};
use ir::intern::InternScope;
use ods::DialectSet;
use project::runner::{CancelOnDrop, Cancellation};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use tokio::sync::oneshot;
use toolchain::{Outcome, Report, TestRun, Updated};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{Position, Range, TextDocumentIdentifier, TextEdit, Uri};

#[derive(Default, Serialize)]
pub struct Tests {
    /// Without a document: the workspace's files that have `RUN` lines.
    files: Vec<Uri>,
    /// With one: its chunks.
    cases: Vec<Case>,
}

#[derive(Serialize)]
struct Case {
    name: String,
    range: Range,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Task {
    #[default]
    Run,
    Update,
    Output,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RunParams {
    text_document: TextDocumentIdentifier,
    /// A line of the one chunk to run.
    line: Option<u32>,
    #[serde(default)]
    task: Task,
}

#[derive(Default, Serialize)]
pub struct Ran {
    /// `passed`, `failed`, `skipped` or `updated`.
    outcome: &'static str,
    failures: Vec<Failure>,
    log: String,
    /// What FileCheck is given, for the task `output`.
    output: Option<String>,
    /// Why an update has changed nothing, if the test fails.
    refusal: Option<String>,
    edits: Vec<TextEdit>,
    /// That of the document, if it is open.
    version: Option<i32>,
}

#[derive(Serialize)]
struct Failure {
    range: Range,
    message: String,
    expected: Option<String>,
    actual: Option<String>,
    notes: Vec<String>,
}

/// A test as it is in the editor, or else on disk. It is parsed anew, so that no run holds up the document's queue.
struct Subject<'a> {
    session: &'a Session,
    path: PathBuf,
    test: Test,
    document: Document,
}

fn has_commands(path: &Path) -> bool {
    let is_small = path.metadata().is_ok_and(|metadata| metadata.len() <= ir::limits::TEST_BYTES as u64);
    let text = if is_small { std::fs::read_to_string(path).unwrap_or_default() } else { String::new() };

    text.contains("RUN:") && !Script::parse(&text, &Lines::of(&text)).commands.is_empty()
}

fn cases(document: &Document, range_of: impl Fn(&TextRange) -> Range) -> Vec<Case> {
    let case = |case: ide::TestCase| {
        let range = range_of(&case.range);
        Case { name: case.name.unwrap_or_else(|| format!("line {}", range.start.line + 1)), range }
    };
    document.test_cases().into_iter().map(case).collect()
}

impl Subject<'_> {
    fn range(&self, range: &TextRange) -> Range {
        let position = |offset: usize| {
            let position = self.document.position(offset, self.session.abilities().encoding());
            Position::new(position.line, position.column)
        };
        Range::new(position(range.start), position(range.end))
    }

    fn ran(&self, report: Report) -> Ran {
        let failure = |failure: toolchain::Failure| {
            let toolchain::Failure { range, message, expected, actual, notes } = failure;
            Failure { range: self.range(&range), message, expected, actual, notes }
        };
        let outcome = match report.outcome {
            Outcome::Passed => "passed",
            Outcome::Failed => "failed",
            Outcome::Skipped => "skipped",
        };
        Ran { outcome, failures: report.failures.into_iter().map(failure).collect(), log: report.log, ..Ran::default() }
    }

    fn run(&self, line: Option<u32>, task: Task, cancellation: Cancellation) -> anyhow::Result<Ran> {
        let chunk = line.map(|line| TestRun::chunk_lines(&self.test, &self.document.chunk_ranges(), line as usize));
        let compiler = self.session.configured_compiler().ok().flatten().map(|compiler| compiler.program);

        let run = TestRun {
            path: self.path.clone(),
            chunk: chunk.transpose()?.flatten(),
            builds: self.session.builds_around(&self.path).preferring(compiler.as_deref()),
            may_use_lit: true,
            time_limit: TestRun::TIME_LIMIT,
            cancellation,
        };
        match task {
            Task::Run => Ok(self.ran(run.run(&self.test)?)),
            Task::Update => self.update(&run),
            Task::Output => self.output(&run),
        }
    }

    fn update(&self, run: &TestRun) -> anyhow::Result<Ran> {
        let outline = |text: &str| Document::with_dialects(text, self.document.dialects()).test_outline();

        Ok(match run.update(&self.test, outline)? {
            Updated::AsItIs(report) => self.ran(report),
            Updated::Impossible(reason, report) => Ran { refusal: Some(reason), ..self.ran(report) },
            Updated::Text(text) => {
                let edits = ide::changed_lines(&self.test.text, &text, 0).into_iter();
                let edits = edits.map(|edit| TextEdit::new(self.range(&edit.range), edit.text)).collect();
                Ran { outcome: "updated", edits, ..Ran::default() }
            }
        })
    }

    /// Each output stands under its command, if there are several. Without any, the log takes their place.
    fn output(&self, run: &TestRun) -> anyhow::Result<Ran> {
        let (outputs, report) = run.outputs(&self.test)?;

        let mut text = String::new();
        for output in &outputs {
            if outputs.len() > 1 {
                let command = &self.test.script.commands[self.test.invocations[output.invocation].command];
                text += &format!("// The output of line {}: {}\n", command.lines[0] + 1, command.text);
            }
            text += &output.text;
        }

        if text.trim().is_empty() {
            text = report.log.lines().flat_map(|line| ["// ", line, "\n"]).collect();
        }
        Ok(Ran { output: Some(text), ..self.ran(report) })
    }
}

impl Server {
    /// Does `work` on a thread of its own, and also gives the version of the text.
    async fn with_subject<T: Send + 'static>(
        &self,
        uri: Uri,
        work: impl FnOnce(&Subject) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<(T, Option<i32>)> {
        let path =
            file_path(&uri).ok_or_else(|| failed("save the test as a file first, since its commands read it"))?;
        let open = self.ask(&uri, Urgency::Always, |open| Ok((open.version, open.document.text()))).await;
        let (version, text) = open.ok().unzip();

        let session = self.session.clone();
        let load_and_work = move || {
            let text = text.map_or_else(|| std::fs::read_to_string(&path), Ok)?;
            let tables = session.project_of(Some(&uri)).tables_for_text(&text);

            // SAFETY: the document is dropped within the scope, and the answers hold no handles.
            let scope = unsafe { InternScope::new() };
            scope.enter(|| {
                let document = Document::with_dialects(&text, DialectSet::with_user_tables(&tables));
                work(&Subject { session: &session, path, test: Test::parse(text), document })
            })
        };

        let (reply, replied) = oneshot::channel();
        let thread = std::thread::Builder::new().stack_size(ir::limits::STACK_BYTES);
        thread.spawn(move || drop(reply.send(load_and_work()))).map_err(|error| failed(error.to_string()))?;

        let answer = replied.await.map_err(|_| Error::internal_error())?;
        Ok((answer.map_err(|error| failed(format!("cannot run the test: {error:#}")))?, version))
    }

    pub async fn list_tests(&self, params: ProjectParams) -> Result<Tests> {
        if let Some(uri) = params.into_uri() {
            let if_open = self.ask(&uri, Urgency::Always, |open| Ok(cases(&open.document, |range| open.range(range))));
            let from_disk = |subject: &Subject| Ok(cases(&subject.document, |range| subject.range(range)));

            let cases = match if_open.await {
                Ok(cases) => cases,
                Err(_) => self.with_subject(uri, from_disk).await?.0,
            };
            return Ok(Tests { cases, ..Tests::default() });
        }

        let folders = self.session.workspace.folders();
        let search = move || {
            let files = folders.iter().flat_map(|folder| project::files_in(folder)).flatten();
            files.filter(|file| has_commands(file)).filter_map(Uri::from_file_path).collect()
        };
        let files = tokio::task::spawn_blocking(search).await.map_err(|_| Error::internal_error())?;
        Ok(Tests { files, ..Tests::default() })
    }

    pub async fn run_test(&self, params: RunParams) -> Result<Ran> {
        let RunParams { text_document, line, task } = params;
        let guard = CancelOnDrop(Cancellation::default());
        let cancellation = guard.0.clone();

        let (ran, version) =
            self.with_subject(text_document.uri, move |subject| subject.run(line, task, cancellation)).await?;
        Ok(Ran { version, ..ran })
    }
}
