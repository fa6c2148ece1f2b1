//! Keeps each document in step with its project's files, and tells what is loaded.
//!
//! An editor's word that a file has changed brings on a reload at once. The files are also looked at now and then, since
//! not every editor watches files, and none watches those outside the workspace.

use super::problems::PublishedProblems;
use super::worker::{Open, Urgency};
use super::{Server, Session};
use ods::UserTables;
use project::{CONFIG_NAME, DialectNames, Levels, Project, find_config, find_config_from, mentioned_dialects};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::notification::{DidChangeWatchedFiles, Notification};
use tower_lsp_server::ls_types::{Location, Position, Range, Registration, TextDocumentIdentifier, Uri};

const INTERVAL: Duration = Duration::from_millis(500);
const INTERVAL_WITH_WATCHER: Duration = Duration::from_secs(5);

/// What a document takes from its project.
#[derive(Clone)]
pub struct SetUp {
    pub tables: UserTables,
    pub levels: Levels,
}

impl SetUp {
    /// May wait for TableGen.
    pub fn of(project: &Project, mentioned: &DialectNames) -> SetUp {
        SetUp { tables: project.tables(mentioned), levels: project.levels().clone() }
    }
}

/// An open document, and its project as that is now.
pub struct Reloaded {
    pub uri: Uri,
    pub mentioned: DialectNames,
    pub project: Arc<Project>,
    set_up: SetUp,
}

/// Names the project of a request. Without a document, it is that of the workspace's first folder.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ProjectParams {
    text_document: Option<TextDocumentIdentifier>,
}

impl ProjectParams {
    pub fn into_uri(self) -> Option<Uri> {
        self.text_document.map(|document| document.uri)
    }
}

#[derive(Serialize)]
pub struct Status {
    text: String,
}

pub fn file_path(uri: &Uri) -> Option<PathBuf> {
    if uri.scheme().as_str() != "file" {
        return None;
    }

    // On Windows, the URI library would take the server of a network share for a drive.
    let host = uri.authority().map_or("", |authority| authority.host());
    if cfg!(windows) && !host.is_empty() {
        return Some(format!("//{host}{}", uri.path().decode().to_string_lossy()).into());
    }
    uri.to_file_path().map(Into::into)
}

impl Session {
    /// A document that is no file, such as a new tab, counts as standing in the workspace's first folder.
    pub fn config_of(&self, uri: Option<&Uri>) -> Option<PathBuf> {
        match uri.and_then(file_path) {
            Some(file) => find_config(&file),
            None => find_config_from(self.workspace.folders().first()?),
        }
    }

    /// May wait for TableGen.
    pub fn project_of(&self, uri: Option<&Uri>) -> Arc<Project> {
        self.projects.get(self.config_of(uri).as_deref(), self.settings().tblgen())
    }

    /// Passes over the documents that still wait for their first load, and forgets the projects that none has.
    fn reload_projects(&self, documents: Vec<(Uri, Option<DialectNames>)>) -> Vec<Reloaded> {
        let mut by_config: BTreeMap<Option<PathBuf>, Option<Arc<Project>>> = BTreeMap::new();

        let mut reloaded = Vec::new();
        for (uri, mentioned) in documents {
            let config = self.config_of(Some(&uri));
            let project = by_config.entry(config.clone()).or_default();
            let Some(mentioned) = mentioned else { continue };

            let project = project.get_or_insert_with(|| self.projects.get(config.as_deref(), self.settings().tblgen()));
            let set_up = SetUp::of(project, &mentioned);
            reloaded.push(Reloaded { uri, mentioned, project: project.clone(), set_up });
        }

        self.projects.retain(|config| by_config.contains_key(config));
        reloaded
    }
}

impl Server {
    pub fn register_for_project_files(&self) {
        let patterns = ["**/*.td".to_owned(), "**/*.td.inc".to_owned(), format!("**/{CONFIG_NAME}")];
        let watchers = patterns.map(|pattern| json!({ "globPattern": pattern }));

        let method = DidChangeWatchedFiles::METHOD;
        let register_options = Some(json!({ "watchers": watchers }));
        let registration = Registration { id: method.into(), method: method.into(), register_options };
        let client = self.client.clone();
        tokio::spawn(async move { client.register_capability(vec![registration]).await });
    }

    pub async fn watch_dialects(self) {
        let mut published = PublishedProblems::default();

        loop {
            // The client's abilities are not to be asked for before it has told them.
            let has_watcher = self.session.abilities.get().is_some_and(|abilities| abilities.watches_files);
            let interval = if has_watcher { INTERVAL_WITH_WATCHER } else { INTERVAL };
            tokio::time::timeout(interval, self.session.reload.notified()).await.ok();

            let session = self.session.clone();
            let documents = self.documents.iter().map(|worker| (worker.key().clone(), worker.mentioned_dialects()));
            let documents = documents.collect();
            let reload = tokio::task::spawn_blocking(move || session.reload_projects(documents));
            let Ok(reloaded) = self.with_progress("Loading dialects", reload).await else { continue };

            self.follow_projects(&reloaded);
            published.update(&self, reloaded.iter().flat_map(|document| document.project.problems()));
            reloaded.iter().for_each(|document| self.consider_offer(document));
        }
    }

    fn follow_projects(&self, reloaded: &[Reloaded]) {
        let mut has_changed = false;
        for Reloaded { uri, set_up, .. } in reloaded {
            if self.documents.get(uri).is_some_and(|worker| worker.follow_project(set_up.clone())) {
                has_changed = true;
                self.judge(uri.clone());
            }
        }

        // The requests that a refresh brings on queue behind the change, so they see the new dialects.
        if has_changed {
            self.refresh_hints();
            self.refresh_tokens();
        }
    }

    pub async fn status(&self, params: ProjectParams) -> Result<Status> {
        let uri = params.into_uri();

        // The document may also be one that we do not have, such as a TableGen file.
        let mut mentioned = DialectNames::new();
        if let Some(uri) = &uri {
            let scan = self.ask(uri, Urgency::Aside, |open| Ok(mentioned_dialects(&open.document.text())));
            mentioned = scan.await.unwrap_or_default();
        }

        let session = self.session.clone();
        let page = tokio::task::spawn_blocking(move || session.project_of(uri.as_ref()).status(&mentioned));
        let text = self.with_progress("Loading dialects", page).await.map_err(|_| Error::internal_error())?;
        Ok(Status { text })
    }
}

impl Open {
    /// Where a TableGen file defines the op, type or attribute at the offset.
    pub fn declaration(&self, offset: usize) -> Option<Location> {
        let (file, line) = self.document.documentation(offset)?.place.as_ref()?;
        let start = Position::new(line.saturating_sub(1), 0);
        Some(Location::new(Uri::from_file_path(file)?, Range::new(start, start)))
    }
}
