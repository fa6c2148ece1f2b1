//! The requests about pass logs. A log need not be open: one that is not is read from disk, dump by dump.

use super::dialects::file_path;
use super::worker::{Open, Urgency, failed};
use super::{Server, Session, pool};
use ide::logs::{self, Diff, Log, Place, Reader, Subject};
use ide::{Document, Lens};
use ir::intern::InternScope;
use ods::DialectSet;
use project::{Stamp, stamp};
use serde::Deserialize;
use serde_json::{Value, json};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{Location, Position, Range, Uri};

const SHOW_CHANGES: &str = "mlir-analyzer.showChanges";

/// A log, and perhaps a place in it.
#[derive(Deserialize)]
pub struct LogParams {
    /// A log, a tree of dumps, or a file in such a tree.
    uri: Uri,
    /// The index of a dump. The position then counts from its header, and not from the start of the file.
    dump: Option<usize>,
    position: Option<Position>,
}

#[derive(Deserialize)]
pub struct CompareParams {
    old: Uri,
    new: Uri,
}

/// The index of the log that was last read from disk. It serves for as long as the files stay as they were.
#[derive(Default)]
pub struct LastLog(Mutex<Option<(Stamps, Arc<Log>)>>);

type Stamps = Vec<(PathBuf, Stamp)>;

impl LastLog {
    fn of(&self, path: &Path) -> io::Result<Arc<Log>> {
        let files = logs::files_of_log(path)?;
        let stamps: Stamps = files.iter().map(|file| (file.clone(), stamp(file))).collect();

        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, log)) = last.as_ref().filter(|(indexed, _)| *indexed == stamps) {
            return Ok(log.clone());
        }
        Ok(last.insert((stamps, Arc::new(Log::of_files(files)?))).1.clone())
    }
}

fn unreadable(error: io::Error) -> Error {
    failed(format!("cannot read the log: {error}"))
}

/// A request with its log.
struct Asked<'a> {
    params: LogParams,
    log: &'a Log,
    reader: Reader<'a>,
}

impl Asked<'_> {
    /// The dump that the request names or points into, and the line in that.
    fn place(&self) -> Option<(usize, usize)> {
        let line = self.params.position.map(|position| position.line as usize);
        if let Some(dump) = self.params.dump {
            return (dump < self.log.dumps.len()).then_some((dump, line.unwrap_or(0)));
        }

        let file = self.log.file_index(&file_path(&self.params.uri).unwrap_or_default())?;
        let dump = self.log.dump_at(Place { file, line: line? })?;
        Some((dump, line? - self.log.dumps[dump].place.line))
    }

    fn dump(&self) -> Result<(usize, usize)> {
        self.place().ok_or_else(|| failed("there is no dump here"))
    }

    fn location(&self, place: Place) -> Location {
        let uri = self.log.path(place.file).and_then(Uri::from_file_path).unwrap_or_else(|| self.params.uri.clone());
        let start = Position::new(place.line as u32, 0);
        Location::new(uri, Range::new(start, start))
    }

    fn entry(&self, index: usize) -> Value {
        let dump = &self.log.dumps[index];

        json!({
            "index": index,
            "title": dump.header.title,
            "pass": dump.header.pass,
            "subject": dump.subject(),
            "summary": logs::summary(dump),
            "failed": dump.header.has_failed,
            "unchanged": logs::is_uneventful(dump),
            "location": self.location(dump.place),
            "lineCount": dump.line_count,
        })
    }

    /// The nearest of the dumps that has something to see, and that shows the same code as the one at `index`.
    fn neighbour(&self, index: usize, mut others: impl Iterator<Item = usize>) -> Option<usize> {
        let dumps = &self.log.dumps;
        let holds = |outer: usize, inner: usize| {
            dumps[inner].parts.first().is_some_and(|op| dumps[outer].parts.iter().any(|part| part.name == op.name))
        };

        others.find(|&other| !logs::is_uneventful(&dumps[other]) && (holds(other, index) || holds(index, other)))
    }
}

fn diff_json(diff: Diff) -> Value {
    json!({"before": diff.before, "after": diff.after, "lines": diff.lines})
}

impl Session {
    /// A file in a tree of dumps stands for the whole tree.
    fn log_of(&self, uri: &Uri, own: Option<Arc<Log>>) -> io::Result<Option<Arc<Log>>> {
        match file_path(uri) {
            Some(path) if own.is_none() || logs::tree_root(&path).is_some() => self.last_log.of(&path).map(Some),
            _ => Ok(own),
        }
    }
}

impl Server {
    /// Runs `work` on the pool, in a scope of its own. It is given the dialects that a text of `uri` is read with.
    async fn aside(
        &self,
        uri: Uri,
        work: impl FnOnce(&dyn Fn(&str) -> DialectSet) -> Result<Value> + Send + 'static,
    ) -> Result<Value> {
        let session = self.session.clone();
        let (reply, replied) = oneshot::channel();

        pool::spawn(move || {
            let project = session.project_of(Some(&uri));
            let dialects = |text: &str| DialectSet::with_user_tables(&project.tables_for_text(text));

            // SAFETY: all that the work parses is dropped within the scope, and JSON holds no handles.
            let scope = unsafe { InternScope::new() };
            drop(reply.send(scope.enter(|| work(&dialects))));
        });
        self.with_progress("Reading MLIR", replied).await.unwrap_or_else(|_| Err(Error::internal_error()))
    }

    async fn about_log(&self, params: LogParams, answer: fn(&mut Asked) -> Result<Value>) -> Result<Value> {
        let own = self.ask(&params.uri, Urgency::Always, |open| Ok(open.document.log().cloned())).await;
        let session = self.session.clone();

        self.aside(params.uri.clone(), move |dialects| {
            let log = session.log_of(&params.uri, own.ok().flatten()).map_err(unreadable)?;
            let log = log.filter(|log| !log.dumps.is_empty());
            let log = log.ok_or_else(|| failed("this is no pass log; --mlir-print-ir-after-all makes one"))?;

            answer(&mut Asked { params, log: &log, reader: Reader::new(&log, dialects) })
        })
        .await
    }

    pub async fn list_dumps(&self, params: LogParams) -> Result<Value> {
        self.about_log(params, |asked| {
            let dumps: Vec<Value> = (0..asked.log.dumps.len()).map(|index| asked.entry(index)).collect();
            Ok(json!({"dumps": dumps, "current": asked.place().map(|(dump, _)| dump)}))
        })
        .await
    }

    pub async fn dump_text(&self, params: LogParams) -> Result<Value> {
        self.about_log(params, |asked| {
            let (dump, line) = asked.dump()?;
            Ok(json!({"dump": asked.entry(dump), "line": line, "text": asked.log.text(dump).map_err(unreadable)?}))
        })
        .await
    }

    pub async fn dump_changes(&self, params: LogParams) -> Result<Value> {
        self.about_log(params, |asked| {
            let (dump, _) = asked.dump()?;

            let mut answer = diff_json(asked.reader.changes(dump).map_err(unreadable)?);
            answer["dump"] = asked.entry(dump);
            answer["previous"] = json!(asked.neighbour(dump, (0..dump).rev()));
            answer["next"] = json!(asked.neighbour(dump, dump + 1..asked.log.dumps.len()));
            Ok(answer)
        })
        .await
    }

    pub async fn follow(&self, params: LogParams) -> Result<Value> {
        self.about_log(params, |asked| {
            let (dump, line) = asked.dump()?;
            let column = asked.params.position.map(|position| position.character as usize);

            let steps = asked.reader.follow(Subject::At { dump, line, column }).map_err(unreadable)?;
            let steps = steps.ok_or_else(|| failed("there is no op or symbol here"))?;

            let step_json = |step: logs::Step| json!({"dump": asked.entry(step.dump), "line": step.line, "event": step.event, "text": step.text});
            Ok(steps.into_iter().map(step_json).collect())
        })
        .await
    }

    pub async fn first_error(&self, params: LogParams) -> Result<Value> {
        self.about_log(params, |asked| {
            let Some(error) = asked.reader.first_error().map_err(unreadable)? else { return Ok(Value::Null) };

            let dump = error.dump.map(|dump| asked.entry(dump));
            Ok(json!({"dump": dump, "location": asked.location(error.place), "message": error.message}))
        })
        .await
    }

    /// The text as the editor has it, or else as it is on disk.
    pub(super) async fn text_of(&self, uri: &Uri) -> Result<String> {
        if self.documents.contains_key(uri) {
            return self.ask(uri, Urgency::Aside, |open| Ok(open.document.text())).await;
        }

        let path = file_path(uri).ok_or_else(|| failed(format!("{} is neither open nor a file", uri.as_str())))?;
        let read = tokio::task::spawn_blocking(move || crate::cli::input::read(&path));
        read.await.map_err(|_| Error::internal_error())?.map_err(|error| failed(format!("{error:#}")))
    }

    pub async fn compare(&self, params: CompareParams) -> Result<Value> {
        let texts = [self.text_of(&params.old).await?, self.text_of(&params.new).await?];

        self.aside(params.new, move |dialects| {
            let [old, new] = texts.map(|text| Document::with_dialects(&text, dialects(&text)));
            Ok(diff_json(logs::diff_of_documents(&old, &new)))
        })
        .await
    }
}

impl Open {
    /// One above each dump. That of a file in a tree of dumps needs the other files, which the document does not know.
    pub(super) fn dump_lenses(&self) -> Vec<Lens> {
        let Some(own) = self.document.log() else { return Vec::new() };
        let Ok(Some(log)) = self.session.log_of(&self.uri, Some(own.clone())) else { return Vec::new() };

        // A dump that is shown on its own has nothing to be compared with.
        if log.dumps.len() == 1 {
            return Vec::new();
        }

        let file = log.file_index(&file_path(&self.uri).unwrap_or_default());
        let lens = |dump: &logs::Dump| Lens {
            offset: self.offset(Position::new(dump.place.line as u32, 0)),
            title: format!("{} · {}", dump.header.pass, logs::summary(dump)),
            command: Some(SHOW_CHANGES),
        };
        log.dumps.iter().filter(|dump| Some(dump.place.file) == file).map(lens).collect()
    }
}
