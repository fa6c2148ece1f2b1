//! Keeps users' dialects in step with their files. It looks at the files itself, since not every editor reports a save.

use super::worker::Open;
use super::{Server, Session};
use crate::user_dialects::{Loader, find_config};
use std::path::PathBuf;
use std::sync::PoisonError;
use std::time::Duration;
use tower_lsp_server::ls_types::{Location, MessageType, Position, Range, Uri};

const INTERVAL: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Projects {
    loader: Loader,
    /// A file from each folder that has had one open, the latest first.
    files: Vec<PathBuf>,
    /// What the user has not been told yet.
    failures: Vec<String>,
}

impl Projects {
    pub fn new(loader: Loader) -> Projects {
        Projects { loader, ..Projects::default() }
    }
}

impl Session {
    /// May wait for TableGen.
    pub fn load_dialects(&self, opened: Option<&Uri>) {
        let projects = &mut *self.projects.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(file) = opened.filter(|uri| uri.scheme().as_str() == "file").and_then(Uri::to_file_path) {
            projects.files.retain(|other| other.parent() != file.parent());
            projects.files.insert(0, file.into_owned());
        }
        let configs: indexmap::IndexSet<PathBuf> = projects.files.iter().filter_map(|file| find_config(file)).collect();
        projects.failures.extend(projects.loader.load(configs.into_iter().collect(), self.settings().tblgen()));
    }
}

impl Server {
    pub async fn watch_dialects(self) {
        let mut generation = ods::generation();
        loop {
            tokio::time::sleep(INTERVAL).await;
            if self.documents.is_empty() {
                continue;
            }

            let session = self.session.clone();
            let load = tokio::task::spawn_blocking(move || {
                session.load_dialects(None);
                std::mem::take(&mut session.projects.lock().unwrap_or_else(PoisonError::into_inner).failures)
            });
            for failure in load.await.unwrap_or_default() {
                self.client.show_message(MessageType::WARNING, format!("mlir-analyzer: {failure}")).await;
            }

            let latest = ods::generation();
            if latest != generation {
                generation = latest;
                // The requests that a refresh brings on queue behind this, so they see the new dialects.
                self.documents.iter().for_each(|worker| worker.follow_dialects());
                self.refresh_hints();
                self.refresh_tokens();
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
