//! The workspace's folders, and the symbols of the files in them that are not open.

use super::dialects::file_path;
use super::navigation::symbol_information;
use super::worker::Urgency;
use super::{Server, pool};
use ide::{Document, Encoding};
use ir::intern::InternScope;
use project::Stamp;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{
    InitializeParams, Location, Position, Range, SymbolInformation, Uri, WorkspaceFolder,
};

/// A larger file is a model or a log, and is searched only while it is open.
const MAX_INDEXED_BYTES: u64 = 16 << 20;
/// An editor asks again as the query grows, so more matches than this are of no use.
const MAX_MATCHES: usize = 2000;

struct IndexedFile {
    stamp: Stamp,
    symbols: Arc<[SymbolInformation]>,
}

#[derive(Default)]
pub struct Workspace {
    folders: Mutex<Vec<PathBuf>>,
    /// Filled by the first search, so that opening a workspace costs nothing.
    index: Mutex<FxHashMap<PathBuf, IndexedFile>>,
}

/// Only the built-in dialects are used, since a search must not run TableGen. Unknown ops show their symbols too.
fn symbols_in(path: &Path, encoding: Encoding) -> Option<Arc<[SymbolInformation]>> {
    let uri = Uri::from_file_path(path)?;
    if path.metadata().ok()?.len() > MAX_INDEXED_BYTES {
        return None;
    }
    let text = std::fs::read_to_string(path).ok()?;

    // SAFETY: the document is dropped within the scope, and the protocol's types hold no handles.
    let scope = unsafe { InternScope::new() };
    scope.enter(|| {
        let document = Document::new(&text);
        let position = |offset: usize| {
            let position = document.position(offset, encoding);
            Position::new(position.line, position.column)
        };

        let symbols = document.symbols("").into_iter().map(|item| {
            let range = Range::new(position(item.name_range.start), position(item.name_range.end));
            symbol_information(item, Location::new(uri.clone(), range))
        });
        Some(symbols.collect())
    })
}

impl Workspace {
    pub fn folders(&self) -> Vec<PathBuf> {
        self.folders.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn start(&self, params: &InitializeParams) {
        #[expect(deprecated, reason = "clients without workspace folders still send it")]
        let root = params.root_uri.iter().filter(|_| params.workspace_folders.is_none());
        let uris = params.workspace_folders.iter().flatten().map(|folder| &folder.uri).chain(root);

        *self.folders.lock().unwrap_or_else(PoisonError::into_inner) = uris.filter_map(file_path).collect();
    }

    pub fn change_folders(&self, added: &[WorkspaceFolder], removed: &[WorkspaceFolder]) {
        let paths =
            |folders: &[WorkspaceFolder]| Vec::from_iter(folders.iter().filter_map(|folder| file_path(&folder.uri)));
        let removed = paths(removed);

        let mut folders = self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        folders.retain(|folder| !removed.contains(folder));
        folders.extend(paths(added));
    }

    /// Parses the files that are new or have changed since the last search.
    fn search(&self, query: &str, open: &FxHashSet<PathBuf>, encoding: Encoding) -> Vec<SymbolInformation> {
        let mut paths: Vec<PathBuf> =
            self.folders().iter().flat_map(|folder| project::files_in(folder)).flatten().collect();
        paths.sort();
        paths.dedup();
        paths.retain(|path| !open.contains(path));

        let mut index = self.index.lock().unwrap_or_else(PoisonError::into_inner);
        let mut earlier = std::mem::take(&mut *index);

        let mut matches = Vec::new();
        for path in paths {
            let stamp = project::stamp(&path);
            let file = earlier.remove(&path).filter(|file| file.stamp == stamp);
            let file =
                file.unwrap_or_else(|| IndexedFile { stamp, symbols: symbols_in(&path, encoding).unwrap_or_default() });

            let found = file.symbols.iter().filter(|symbol| ide::matches_query(&symbol.name, query));
            matches.extend(found.take(MAX_MATCHES - matches.len()).cloned());
            index.insert(path, file);
        }

        matches
    }
}

impl Server {
    /// Those of the open documents come first.
    pub(super) async fn workspace_symbols(&self, query: String) -> Result<Vec<SymbolInformation>> {
        let mut answers = Vec::new();
        let mut open_files = FxHashSet::default();
        for worker in self.documents.iter() {
            let query = query.clone();
            answers.push(worker.ask(Urgency::Always, move |open| Ok(open.symbols(&query))));
            open_files.extend(file_path(worker.key()));
        }

        let (reply, replied) = oneshot::channel();
        let session = self.session.clone();
        pool::spawn(move || {
            drop(reply.send(session.workspace.search(&query, &open_files, session.abilities().encoding())))
        });

        let mut symbols = Vec::new();
        for answer in answers {
            symbols.extend(answer.await?);
        }
        symbols.extend(replied.await.unwrap_or_default());
        Ok(symbols)
    }
}
