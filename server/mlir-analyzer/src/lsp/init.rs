//! Sets a project up from the editor: on request, or after an offer when a file uses a dialect that the workspace defines.

use super::dialects::{ProjectParams, Reloaded, file_path};
use super::worker::failed;
use super::{Server, Session};
use project::init::{self, Proposal};
use project::{CONFIG_NAME, DialectNames};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{MessageActionItem, MessageType, Uri};

const ACCEPT: &str = "Set Up";
const DECLINE: &str = "Not Now";

/// More warnings than this go only to the log, since each is a message of its own.
const MAX_MESSAGES: usize = 2;

/// What is known of each folder that could be set up.
#[derive(Default)]
pub struct Offers(Mutex<BTreeMap<PathBuf, Folder>>);

#[derive(Default)]
struct Folder {
    /// The dialects that its TableGen files define. Finding them reads the whole tree.
    defined: Arc<OnceLock<DialectNames>>,
    /// The dialects that have been looked for among those.
    considered: DialectNames,
    /// The user is asked once, whatever the answer.
    was_offered: bool,
}

impl Offers {
    fn folders(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Folder>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For when a TableGen file has changed.
    pub fn forget_definitions(&self) {
        self.folders().retain(|_, folder| folder.was_offered);
    }

    /// Gives whether this is the first offer for the folder.
    fn claim(&self, folder: &Path) -> bool {
        !std::mem::replace(&mut self.folders().entry(folder.to_owned()).or_default().was_offered, true)
    }
}

#[derive(Serialize)]
pub struct Initialized {
    /// The configuration, if there is one now.
    uri: Option<Uri>,
}

impl Session {
    /// That of the document's configuration, or else the innermost of the workspace's that holds the document.
    fn folder_to_set_up(&self, uri: Option<&Uri>) -> Option<PathBuf> {
        if let Some(config) = self.config_of(uri) {
            return config.parent().map(Path::to_owned);
        }

        let mut folders = self.workspace.folders().into_iter();
        let Some(file) = uri.and_then(file_path) else { return folders.next() };
        folders.filter(|folder| file.starts_with(folder)).max_by_key(|folder| folder.components().count())
    }

    /// Waits for TableGen.
    fn write_config(&self, folder: &Path) -> anyhow::Result<Proposal> {
        let proposal = init::propose(folder, None, &self.projects.options(self.settings().tblgen()))?;
        if let Some(text) = &proposal.text {
            crate::cli::save::save(&proposal.path, text)?;
        }
        Ok(proposal)
    }
}

impl Server {
    /// Runs no program and writes nothing unless the user says yes.
    pub fn consider_offer(&self, document: &Reloaded) {
        // A dialect that is listed but does not load has a diagnostic already.
        let mut wanted = document.project.lacking(&document.mentioned);
        if wanted.is_empty() || !document.project.problems().is_empty() || !self.session.settings().offers_init() {
            return;
        }
        let Some(path) = self.session.folder_to_set_up(Some(&document.uri)) else { return };

        let mut folders = self.session.offers.folders();
        let folder = folders.entry(path.clone()).or_default();
        wanted.retain(|dialect| folder.considered.insert(dialect.clone()));

        if !folder.was_offered && !wanted.is_empty() {
            tokio::spawn(self.clone().offer_if_defined(path, wanted, folder.defined.clone()));
        }
    }

    async fn offer_if_defined(self, folder: PathBuf, wanted: DialectNames, defined: Arc<OnceLock<DialectNames>>) {
        let searched_folder = folder.clone();
        let search = move || {
            let defined = defined.get_or_init(|| init::defined_dialects(&searched_folder));
            wanted.intersection(defined).next().cloned()
        };
        let Ok(Some(dialect)) = tokio::task::spawn_blocking(search).await else { return };
        if !self.session.offers.claim(&folder) {
            return;
        }

        let question = format!(
            "This workspace defines the dialect `{dialect}`. List its TableGen files in {}, so that its ops are checked?",
            folder.join(CONFIG_NAME).display()
        );
        let choices = [ACCEPT, DECLINE].map(|title| MessageActionItem { title: title.into(), properties: [].into() });
        let answer = self.client.show_message_request(MessageType::INFO, question, Some(choices.into())).await;

        let is_accepted = answer.ok().flatten().is_some_and(|choice| choice.title == ACCEPT);
        if is_accepted && let Err(error) = self.set_up(folder).await {
            self.client.show_message(MessageType::ERROR, format!("mlir-analyzer: {}", error.message)).await;
        }
    }

    pub async fn init(&self, params: ProjectParams) -> Result<Initialized> {
        let folder = self.session.folder_to_set_up(params.into_uri().as_ref());
        let folder = folder.ok_or_else(|| {
            failed("this file is in no folder of the workspace; run `mlir-analyzer init` at the top of its project")
        })?;

        self.session.offers.claim(&folder);
        self.set_up(folder).await
    }

    async fn set_up(&self, folder: PathBuf) -> Result<Initialized> {
        let session = self.session.clone();
        let writing = tokio::task::spawn_blocking(move || session.write_config(&folder));
        let written = self.with_progress("Finding dialects", writing).await.map_err(|_| Error::internal_error())?;
        let proposal = written.map_err(|error| failed(format!("{error:#}")))?;
        self.session.reload.notify_one();

        for line in proposal.notes.iter().chain(&proposal.warnings) {
            self.client.log_message(MessageType::INFO, line).await;
        }
        for warning in proposal.warnings.iter().take(MAX_MESSAGES) {
            self.client.show_message(MessageType::WARNING, format!("mlir-analyzer: {warning}")).await;
        }

        let mut summary = proposal.summary;
        if proposal.warnings.len() > MAX_MESSAGES {
            summary += &format!(" The server's log has all {} warnings.", proposal.warnings.len());
        }
        self.client.show_message(MessageType::INFO, summary).await;

        Ok(Initialized { uri: Uri::from_file_path(&proposal.path).filter(|_| proposal.path.exists()) })
    }
}
