//! The language server. Handlers only pass work to the thread of its document, so none of them blocks.

mod actions;
mod capabilities;
mod convert;
mod dialects;
mod features;
mod handlers;
mod navigation;
mod semantic;
mod settings;
mod threads;
mod worker;

use capabilities::Abilities;
use dashmap::DashMap;
use settings::Settings;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, RwLock};
use tokio::sync::mpsc;
use tower_lsp_server::ls_types::{PublishDiagnosticsParams, Uri, notification};
use tower_lsp_server::{Client, LspService};
use worker::Worker;

/// Requests that wait for their documents count too, so this is far above the number of cores.
const CONCURRENT_REQUESTS: usize = 1024;

/// What the threads of all documents share.
struct Session {
    abilities: OnceLock<Abilities>,
    settings: RwLock<Arc<Settings>>,
    /// One queue, so that a document's diagnostics arrive in the order of its versions.
    diagnostics: mpsc::UnboundedSender<PublishDiagnosticsParams>,
    was_shut_down: AtomicBool,
    projects: Mutex<dialects::Projects>,
}

impl Session {
    fn abilities(&self) -> &Abilities {
        self.abilities.get_or_init(Abilities::default)
    }

    fn settings(&self) -> Arc<Settings> {
        self.settings.read().unwrap_or_else(std::sync::PoisonError::into_inner).clone()
    }
}

struct Server {
    client: Client,
    session: Arc<Session>,
    documents: Arc<DashMap<Uri, Worker>>,
}

pub fn serve(loader: crate::user_dialects::Loader) -> anyhow::Result<ExitCode> {
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    threads::prepare_spare();
    let (diagnostics, mut published) = mpsc::unbounded_channel();
    let (abilities, settings, was_shut_down) = Default::default();
    let projects = Mutex::new(dialects::Projects::new(loader));
    let session = Arc::new(Session { projects, abilities, settings, diagnostics, was_shut_down });
    let server = |client| Server { client, session: session.clone(), documents: Arc::default() };
    let (service, socket) = LspService::build(server).custom_method("mlir/preview", Server::preview).finish();
    let client = service.inner().client.clone();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    runtime.spawn(dialects::watch(session.clone(), service.inner().documents.clone(), client.clone()));
    runtime.spawn(async move {
        while let Some(params) = published.recv().await {
            client.send_notification::<notification::PublishDiagnostics>(params).await;
        }
    });
    let transport = tower_lsp_server::Server::new(tokio::io::stdin(), tokio::io::stdout(), socket);
    runtime.block_on(transport.concurrency_level(CONCURRENT_REQUESTS).serve(service));
    // A read of standard input cannot be cancelled, so it is not waited for.
    runtime.shutdown_background();
    Ok(ExitCode::from(u8::from(!session.was_shut_down.load(Ordering::Relaxed))))
}
