//! Chooses the user's compiler for a document, and has it judge the document on open and on save.
//!
//! A program runs only if a setting names it, or if the user has said yes to a question that showed its full path.

use super::dialects::{ProjectParams, file_path};
use super::worker::{Urgency, failed};
use super::{Server, Session};
use anyhow::ensure;
use project::runner::CancelOnDrop;
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use tokio::sync::Semaphore;
use toolchain::{Builds, Choices, Compiler};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{MessageActionItem, MessageType, Uri};

const ALWAYS: &str = "Always";
const NOT_NOW: &str = "Not Now";
const NEVER: &str = "Never";

/// An editor that restores fifty tabs must not start fifty compilers.
const PARALLEL_RUNS: usize = 2;

pub struct Compilers {
    /// The programs that the user has been asked about.
    offered: Mutex<FxHashSet<PathBuf>>,
    /// What the user has been told. A compiler that fails on one save would otherwise interrupt each.
    complaints: Mutex<FxHashSet<String>>,
    turns: Semaphore,
}

impl Default for Compilers {
    fn default() -> Compilers {
        Compilers { offered: Mutex::default(), complaints: Mutex::default(), turns: Semaphore::new(PARALLEL_RUNS) }
    }
}

#[derive(Default)]
struct Choice {
    compiler: Option<Compiler>,
    /// The program that the `RUN` lines name, if the user has not said yet whether it may run.
    undecided: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Passes {
    /// `None` if the document has no compiler.
    program: Option<String>,
    passes: Vec<Pass>,
}

#[derive(Serialize)]
struct Pass {
    name: String,
    summary: String,
}

/// Runs `work` off the analysis threads. Dropping the future ends the compiler.
pub async fn run_compiler<T: Send + 'static>(
    compiler: Compiler,
    work: impl FnOnce(Compiler) -> anyhow::Result<T> + Send + 'static,
) -> Result<T> {
    let _guard = CancelOnDrop(compiler.cancellation.clone());
    let done = tokio::task::spawn_blocking(move || work(compiler)).await.map_err(|_| Error::internal_error())?;

    done.map_err(|error| failed(format!("{error:#}")))
}

impl Session {
    pub fn builds_around(&self, file: &Path) -> Builds {
        let folders = self.workspace.folders();
        let chosen =
            self.settings().build().map(|build| folders.first().map_or(build.clone(), |first| first.join(&build)));

        Builds::around(file, &folders, chosen.as_deref())
    }

    pub fn configured_compiler(&self) -> anyhow::Result<Option<Compiler>> {
        let Some(name) = self.settings().compiler() else { return Ok(None) };

        // A relative path would let each workspace supply the program.
        let is_fixed = name.is_absolute() || name.components().count() == 1;
        ensure!(is_fixed, "the setting `opt.path` must be an absolute path, or a name on PATH");
        Compiler::find(&name).map(Some)
    }

    /// The program that the file's `RUN` lines name comes first, if it is allowed.
    fn choose_compiler(&self, file: Option<&Path>, named: Option<&str>) -> anyhow::Result<Choice> {
        let configured = self.configured_compiler();
        let is_configured =
            |name: &&str| matches!(&configured, Ok(Some(compiler)) if compiler.name().starts_with(*name));

        let named = named.filter(|name| !is_configured(name));
        let found = file.zip(named).and_then(|(file, name)| self.builds_around(file).find_program(name));
        let Some(program) = found else { return Ok(Choice { compiler: configured?, undecided: None }) };

        Ok(match Choices::load().allows(&program) {
            Some(true) => Choice { compiler: Some(Compiler::find(&program)?), undecided: None },
            Some(false) => Choice { compiler: configured?, undecided: None },
            None => Choice { compiler: configured?, undecided: Some(program) },
        })
    }
}

impl Server {
    /// The document need not be open.
    async fn choice_for(&self, uri: &Uri) -> Result<Choice> {
        let named = self.ask(uri, Urgency::Always, |open| {
            Ok(open.document.test_with_commands().and_then(|test| test.script.compiler()))
        });
        let named = named.await.unwrap_or_default();
        if named.is_none() && self.session.settings().compiler().is_none() {
            return Ok(Choice::default());
        }

        let session = self.session.clone();
        let file = file_path(uri);
        let choosing = tokio::task::spawn_blocking(move || session.choose_compiler(file.as_deref(), named.as_deref()));
        choosing.await.map_err(|_| Error::internal_error())?.map_err(|error| failed(format!("{error:#}")))
    }

    pub async fn required_compiler(&self, uri: &Uri) -> Result<Compiler> {
        let missing =
            || failed("this needs your compiler, such as `mlir-opt`; name it in the setting `mlir-analyzer.opt.path`");
        self.choice_for(uri).await?.compiler.ok_or_else(missing)
    }

    pub async fn compiler_passes(&self, params: ProjectParams) -> Result<Passes> {
        let uri = params.into_uri().ok_or_else(|| Error::invalid_params("`textDocument` is missing"))?;
        let Some(compiler) = self.choice_for(&uri).await?.compiler else {
            return Ok(Passes { program: None, passes: Vec::new() });
        };

        let program = Some(compiler.name());
        let passes = run_compiler(compiler, |compiler| compiler.passes()).await?;
        Ok(Passes {
            program,
            passes: passes.into_iter().map(|pass| Pass { name: pass.name, summary: pass.summary }).collect(),
        })
    }

    /// For when the choice of compilers may have changed.
    pub fn judge_all(&self) {
        self.session.compilers.complaints.lock().unwrap_or_else(PoisonError::into_inner).clear();

        let uris: Vec<Uri> = self.documents.iter().map(|worker| worker.key().clone()).collect();
        uris.into_iter().for_each(|uri| self.judge(uri));
    }

    pub fn judge(&self, uri: Uri) {
        let server = self.clone();

        tokio::spawn(async move {
            if let Err(error) = server.try_to_judge(&uri).await {
                server.complain_once(format!("mlir-analyzer: {}", error.message)).await;
            }
        });
    }

    async fn complain_once(&self, message: String) {
        let is_new =
            self.session.compilers.complaints.lock().unwrap_or_else(PoisonError::into_inner).insert(message.clone());
        if is_new {
            self.client.show_message(MessageType::ERROR, message).await;
        }
    }

    fn withdraw_verdict(&self, uri: &Uri) {
        if let Some(worker) = self.documents.get(uri).filter(|worker| worker.end_compiler_run()) {
            worker.set_verdict(0, None);
            self.refresh_hints();
        }
    }

    async fn try_to_judge(&self, uri: &Uri) -> Result<()> {
        let Choice { compiler, undecided } = self.choice_for(uri).await.inspect_err(|_| self.withdraw_verdict(uri))?;
        if let Some(program) = undecided {
            self.offer_compiler(program);
        }
        let Some(compiler) = compiler else {
            self.withdraw_verdict(uri);
            return Ok(());
        };

        let Some(cancellation) = self.documents.get(uri).map(|worker| worker.begin_compiler_run()) else {
            return Ok(());
        };
        let snapshot = self.ask(uri, Urgency::Aside, |open| {
            // The dump of one function lacks the symbols around it, so the compiler would refuse valid IR.
            if open.document.is_log() {
                return Err(Error::invalid_request());
            }
            Ok((open.version, open.document.text(), open.document.chunk_ranges(), open.document.has_unread_types()))
        });
        let Ok((version, text, chunks, wants_types)) = snapshot.await else { return Ok(()) };

        let _turn = self.session.compilers.turns.acquire().await;
        let name = compiler.name();
        let compiler = Compiler { cancellation: cancellation.clone(), ..compiler };
        let judging = tokio::task::spawn_blocking(move || compiler.judge(&text, chunks, wants_types));
        let judgement = self.with_progress(&name, judging).await.map_err(|_| Error::internal_error())?;

        // A later save has taken over, or the document is closed.
        if cancellation.is_cancelled() {
            return Ok(());
        }
        let judgement =
            judgement.map_err(|error| failed(format!("{error:#}"))).inspect_err(|_| self.withdraw_verdict(uri))?;

        self.documents.get(uri).inspect(|worker| worker.set_verdict(version, Some((name, judgement.chunks))));
        self.refresh_hints();
        judgement.crash.map_or(Ok(()), |crash| Err(failed(format!("{crash:#}"))))
    }

    /// Asks once for each program.
    fn offer_compiler(&self, program: PathBuf) {
        let may_ask = self.session.abilities().asks_questions && self.session.settings().offers_compiler();
        if !may_ask
            || !self.session.compilers.offered.lock().unwrap_or_else(PoisonError::into_inner).insert(program.clone())
        {
            return;
        }

        let server = self.clone();
        tokio::spawn(async move {
            let question =
                format!("Run {} to check the files whose `RUN` line names it, on open and on save?", program.display());
            let choices =
                [ALWAYS, NOT_NOW, NEVER].map(|title| MessageActionItem { title: title.into(), properties: [].into() });
            let answer = server.client.show_message_request(MessageType::INFO, question, Some(choices.into())).await;

            let Some(answer) = answer.ok().flatten().filter(|answer| answer.title != NOT_NOW) else { return };
            match Choices::remember(&program, answer.title == ALWAYS) {
                Ok(()) => server.judge_all(),
                Err(error) => server.complain_once(format!("mlir-analyzer: {error:#}")).await,
            }
        });
    }
}
