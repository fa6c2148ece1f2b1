//! Shows what is wrong with a project as diagnostics on its own files, which need not be open.

use super::Server;
use super::convert::{SOURCE, severity};
use ide::Encoding;
use ir::Severity;
use project::Problem;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use tower_lsp_server::ls_types::{
    Diagnostic, MessageType, NumberOrString, Position, PublishDiagnosticsParams, Range, Uri,
};

/// What the editor has been sent, by file.
#[derive(Default)]
pub struct PublishedProblems(BTreeMap<PathBuf, Vec<Problem>>);

impl PublishedProblems {
    /// Publishes for the files whose problems have changed. `problems` may have repetitions.
    pub fn update<'a>(&mut self, server: &Server, problems: impl Iterator<Item = &'a Problem>) {
        let mut current = PublishedProblems::default();
        for problem in problems {
            let of_file = current.0.entry(problem.place.file.clone()).or_default();
            if !of_file.contains(problem) {
                of_file.push(problem.clone());
            }
        }

        let files: BTreeSet<&PathBuf> = self.0.keys().chain(current.0.keys()).collect();
        for file in files.into_iter().filter(|&file| self.0.get(file) != current.0.get(file)) {
            let Some(uri) = Uri::from_file_path(file) else { continue };
            let encoding = server.session.abilities().encoding();
            let diagnostics = current.0.get(file).into_iter().flatten().map(|problem| diagnostic(problem, encoding));

            // Nobody listens once the server exits.
            server.session.diagnostics.send(PublishDiagnosticsParams::new(uri, diagnostics.collect(), None)).ok();
        }

        // The user looks at an MLIR file, and would not learn why its checks have stopped. Once is enough, though.
        if let (None, Some(error)) = (self.first_error(), current.first_error()) {
            let client = server.client.clone();
            let message = format!("mlir-analyzer: {error}");
            tokio::spawn(async move { client.show_message(MessageType::WARNING, message).await });
        }

        *self = current;
    }

    fn first_error(&self) -> Option<&Problem> {
        self.0.values().flatten().find(|problem| problem.severity == Severity::Error)
    }
}

fn diagnostic(problem: &Problem, encoding: Encoding) -> Diagnostic {
    let line = problem.place.line.saturating_sub(1) as u32;
    let start = encoding.length(&problem.place.before) as u32;
    let end = start + encoding.length(problem.place.marked()) as u32;

    Diagnostic {
        range: Range::new(Position::new(line, start), Position::new(line, end)),
        severity: Some(severity(problem.severity)),
        code: Some(NumberOrString::String(problem.code.name().into())),
        source: Some(SOURCE.into()),
        message: problem.message.clone(),
        ..Default::default()
    }
}
