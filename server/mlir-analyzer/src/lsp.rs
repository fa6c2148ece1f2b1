//! The language server. Handlers only pass work to the queue of its document, so none of them blocks.

mod actions;
mod capabilities;
mod configuration;
mod convert;
mod decode;
mod dialects;
mod downgrade;
mod features;
mod handlers;
mod init;
mod lenses;
mod navigation;
mod pool;
mod problems;
mod semantic;
mod settings;
mod specialize;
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
use tower_lsp_server::ls_types::{PublishDiagnosticsParams, Uri, notification};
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
    offers: init::Offers,
    workspace: workspace::Workspace,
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

    let (diagnostics, mut published) = mpsc::unbounded_channel();
    let session = Arc::new(Session {
        abilities: OnceLock::new(),
        initial_settings: OnceLock::new(),
        settings: RwLock::default(),
        diagnostics,
        was_shut_down: AtomicBool::new(false),
        projects,
        reload: Notify::new(),
        offers: init::Offers::default(),
        workspace: workspace::Workspace::default(),
    });
    let server = |client| Server { client, session: session.clone(), documents: Arc::default() };
    let (service, socket) = LspService::build(server)
        .custom_method("mlir/preview", Server::preview)
        .custom_method("mlir/specialize", Server::specialize)
        .custom_method("mlir/status", Server::status)
        .custom_method("mlir/init", Server::init)
        .finish();

    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    runtime.spawn(service.inner().clone().watch_dialects());
    let client = service.inner().client.clone();
    runtime.spawn(async move {
        while let Some(params) = published.recv().await {
            client.send_notification::<notification::PublishDiagnostics>(params).await;
        }
    });
    runtime.block_on(transport::serve(service, socket));

    // TableGen may still be running, and is not waited for.
    runtime.shutdown_background();
    project::runner::end_all();
    Ok(ExitCode::from(u8::from(!session.was_shut_down.load(Ordering::Relaxed))))
}
