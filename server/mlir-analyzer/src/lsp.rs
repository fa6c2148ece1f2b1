//! The language server. Handlers only pass work to the queue of its document, so none of them blocks.

mod actions;
mod bytecode;
mod capabilities;
mod compiler;
mod configuration;
mod convert;
mod decode;
mod dialects;
mod downgrade;
mod evaluate;
mod features;
mod handlers;
mod init;
mod lenses;
mod logs;
mod models;
mod navigation;
mod pool;
mod problems;
mod semantic;
mod settings;
mod specialize;
mod test_runs;
mod transport;
mod worker;
mod workspace;

use capabilities::Abilities;
use dashmap::DashMap;
use settings::Settings;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, RwLock};
use tokio::sync::{Notify, mpsc};
use tower_lsp_server::ls_types::{PublishDiagnosticsParams, Uri};
use tower_lsp_server::{Client, LspService};
use worker::Worker;

/// What all documents share.
struct Session {
    abilities: OnceLock<Abilities>,
    initial_settings: OnceLock<Settings>,
    settings: RwLock<Arc<Settings>>,
    /// One queue, so that a document's diagnostics arrive in the order of its versions.
    diagnostics: mpsc::UnboundedSender<PublishDiagnosticsParams>,
    was_shut_down: AtomicBool,
    projects: project::Projects,
    /// Says that some document may need other dialects than it has.
    reload: Notify,
    /// Says that some document's model has caught up with its text, so that hints and tokens may have changed.
    refresh: Notify,
    offers: init::Offers,
    compilers: compiler::Compilers,
    workspace: workspace::Workspace,
    last_log: logs::LastLog,
}

impl Session {
    fn abilities(&self) -> &Abilities {
        self.abilities.get_or_init(Abilities::default)
    }

    fn settings(&self) -> Arc<Settings> {
        self.settings.read().unwrap_or_else(std::sync::PoisonError::into_inner).clone()
    }
}

#[derive(Clone)]
struct Server {
    client: Client,
    session: Arc<Session>,
    documents: Arc<DashMap<Uri, Worker>>,
}

pub fn serve(projects: project::Projects) -> anyhow::Result<ExitCode> {
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    pool::warm_up();

    let (diagnostics, published) = mpsc::unbounded_channel();
    let session = Arc::new(Session {
        abilities: OnceLock::new(),
        initial_settings: OnceLock::new(),
        settings: RwLock::default(),
        diagnostics,
        was_shut_down: AtomicBool::new(false),
        projects,
        reload: Notify::new(),
        refresh: Notify::new(),
        offers: init::Offers::default(),
        compilers: compiler::Compilers::default(),
        workspace: workspace::Workspace::default(),
        last_log: logs::LastLog::default(),
    });
    let server = |client| Server { client, session: session.clone(), documents: Arc::default() };
    let (service, socket) = LspService::build(server)
        .custom_method("mlir/preview", Server::preview)
        .custom_method("mlir/parameters", Server::parameters)
        .custom_method("mlir/evaluate", Server::evaluate)
        .custom_method("mlir/specialize", Server::specialize)
        .custom_method("mlir/status", Server::status)
        .custom_method("mlir/init", Server::init)
        .custom_method("mlir/passes", Server::compiler_passes)
        .custom_method("mlir/readBytecode", Server::read_bytecode)
        .custom_method("mlir/writeBytecode", Server::write_bytecode)
        .custom_method("mlir/tests", Server::list_tests)
        .custom_method("mlir/runTest", Server::run_test)
        .custom_method("mlir/log", Server::list_dumps)
        .custom_method("mlir/dump", Server::dump_text)
        .custom_method("mlir/changes", Server::dump_changes)
        .custom_method("mlir/follow", Server::follow)
        .custom_method("mlir/firstError", Server::first_error)
        .custom_method("mlir/compare", Server::compare)
        .custom_method("mlir/source", Server::source)
        .custom_method("mlir/stats", Server::statistics)
        .custom_method("mlir/graph", Server::graph)
        .custom_method("mlir/withoutConstants", Server::without_constants)
        .finish();

    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    // The first document then finds a thread on which to look for its project.
    runtime.spawn_blocking(|| {});
    runtime.spawn(service.inner().clone().watch_dialects());
    runtime.spawn(service.inner().clone().refresh_when_asked());
    runtime.block_on(transport::serve(service, socket, published));

    // TableGen may still be running, and is not waited for.
    runtime.shutdown_background();
    project::runner::end_all();
    Ok(ExitCode::from(u8::from(!session.was_shut_down.load(Ordering::Relaxed))))
}
