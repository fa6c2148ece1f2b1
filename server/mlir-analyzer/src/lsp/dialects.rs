//! Keeps each document's dialects in step with its project's files. It looks at the files itself, since not every
//! editor reports a save.

use super::worker::Open;
use super::{Server, Session};
use ods::UserTables;
use project::{Projects, find_config};
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::sync::{MutexGuard, PoisonError};
use std::time::Duration;
use tower_lsp_server::ls_types::{Location, MessageType, Position, Range, Uri};

const INTERVAL: Duration = Duration::from_millis(500);

pub fn file_path(uri: &Uri) -> Option<PathBuf> {
    if uri.scheme().as_str() == "file" { uri.to_file_path().map(Into::into) } else { None }
}

impl Session {
    fn projects(&self) -> MutexGuard<'_, Projects> {
        self.projects.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A document that is no file, such as a new tab, counts as standing in the workspace's first folder.
    fn config_of(&self, uri: &Uri) -> Option<PathBuf> {
        let in_workspace = || Some(self.workspace.folders().first()?.join("untitled"));
        find_config(&file_path(uri).or_else(in_workspace)?)
    }

    /// May wait for TableGen.
    pub fn user_tables(&self, uri: &Uri) -> UserTables {
        self.projects().tables(self.config_of(uri), self.settings().tblgen())
    }

    /// The tables of each document, and what went wrong since the last call. It forgets the other projects.
    fn reload(&self, uris: Vec<Uri>) -> (Vec<(Uri, UserTables)>, Vec<String>) {
        let mut by_config: FxHashMap<Option<PathBuf>, UserTables> = FxHashMap::default();
        let load = |config: &Option<PathBuf>| self.projects().tables(config.clone(), self.settings().tblgen());

        let mut documents = Vec::new();
        for uri in uris {
            let tables = by_config.entry(self.config_of(&uri)).or_insert_with_key(load);
            documents.push((uri, tables.clone()));
        }

        let mut projects = self.projects();
        projects.retain(|config| by_config.contains_key(config));
        (documents, projects.take_failures())
    }
}

impl Server {
    pub async fn watch_dialects(self) {
        loop {
            tokio::time::sleep(INTERVAL).await;

            let session = self.session.clone();
            let uris = self.documents.iter().map(|worker| worker.key().clone()).collect();
            let reloaded = tokio::task::spawn_blocking(move || session.reload(uris));
            let (documents, failures) = reloaded.await.unwrap_or_default();

            let mut has_changed = false;
            for (uri, tables) in documents {
                has_changed |= self.documents.get(&uri).is_some_and(|worker| worker.follow_dialects(&tables));
            }

            // The requests that a refresh brings on queue behind the change, so they see the new dialects.
            if has_changed {
                self.refresh_hints();
                self.refresh_tokens();
            }

            for failure in failures {
                self.client.show_message(MessageType::WARNING, format!("mlir-analyzer: {failure}")).await;
            }
        }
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
