//! One server with one open file. Times are in milliseconds, from the first byte sent to the answer.

use super::Figures;
use super::edits::Edit;
use anyhow::{Context, Result};
use ropey::Rope;
use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use xtask::{Client, frame};

const URI: &str = "file:///bench.mlir";
const VISIBLE_LINES: usize = 60;

pub struct Session {
    client: Client,
    text: Rope,
    version: u64,
}

pub fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    work().map(|_| start.elapsed().as_secs_f64() * 1e3)
}

/// A field of Linux's `/proc/PID/status`.
pub fn megabytes(client: &Client, field: &str) -> Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", client.server.id()))?;
    let kilobytes = status.split_whitespace().skip_while(|word| !word.starts_with(field)).nth(1);
    Ok(kilobytes.with_context(|| format!("the server has no {field}"))?.parse::<f64>()? / 1024.0)
}

/// Those of a usual editor, as far as they change the answers that are measured.
fn capabilities() -> Value {
    let code_action = json!({
        "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor", "source"]}},
        "resolveSupport": {"properties": ["edit"]},
        "dataSupport": true,
    });

    json!({"textDocument": {
        "codeAction": code_action,
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
        "hover": {"contentFormat": ["markdown"]},
        "inlayHint": {},
        "publishDiagnostics": {"relatedInformation": true},
    }})
}

impl Session {
    pub fn open(program: &Path, text: &str) -> Result<(Session, f64)> {
        Session::open_with(Command::new(program), text)
    }

    pub fn open_with(server: Command, text: &str) -> Result<(Session, f64)> {
        let mut client = Client::run(server, capabilities())?;
        let document = json!({"uri": URI, "languageId": "mlir", "version": 1, "text": text});
        let opening = frame(None, "textDocument/didOpen", json!({"textDocument": document}));
        let time = timed(|| client.write(&opening).and_then(|()| client.diagnostics(1)))?;
        Ok((Session { client, text: Rope::from_str(text), version: 1 }, time))
    }

    fn position(&self, offset: usize) -> Value {
        let line = self.text.byte_to_line(offset);
        json!({"line": line, "character": self.text.byte_slice(self.text.line_to_byte(line)..offset).len_utf16_cu()})
    }

    fn content_change(&mut self, edit: &Edit) -> Value {
        let range = json!({"start": self.position(edit.range.start), "end": self.position(edit.range.end)});

        let start = self.text.byte_to_char(edit.range.start);
        self.text.remove(start..self.text.byte_to_char(edit.range.end));
        self.text.insert(start, &edit.text);

        json!({"range": range, "text": edit.text})
    }

    /// One message for all the edits.
    fn change(&mut self, edits: &[Edit]) -> Vec<u8> {
        let mut changes: Vec<Value> = edits.iter().map(|edit| self.content_change(edit)).collect();
        if self.client.capabilities["textDocumentSync"]["change"] != 2 {
            changes = vec![json!({"text": self.text.to_string()})];
        }

        self.version += 1;
        let params = json!({"textDocument": {"uri": URI, "version": self.version}, "contentChanges": changes});
        frame(None, "textDocument/didChange", params)
    }

    pub fn edit(&mut self, edit: &Edit) -> Result<f64> {
        self.edit_all(std::slice::from_ref(edit))
    }

    pub fn edit_all(&mut self, edits: &[Edit]) -> Result<f64> {
        let change = self.change(edits);
        timed(|| self.client.write(&change).and_then(|()| self.client.diagnostics(self.version)))
    }

    pub fn edit_and_hover(&mut self, edit: &Edit) -> Result<f64> {
        let change = self.change(std::slice::from_ref(edit));
        let place = json!({"textDocument": {"uri": URI}, "position": self.position(edit.range.start)});
        let time =
            timed(|| self.client.write(&change).and_then(|()| self.client.request("textDocument/hover", place)))?;
        self.client.diagnostics(self.version).map(|_| time)
    }

    pub fn visible_range_requests(&mut self, offset: usize) -> Result<Figures> {
        let last_line = (self.text.byte_to_line(offset) + VISIBLE_LINES).min(self.text.len_lines() - 1);
        let (start, end) = (self.position(offset), self.position(self.text.line_to_byte(last_line)));
        let requests = [
            ("Inlay hints for 60 lines", "inlayHint", &end),
            ("Semantic tokens for 60 lines", "semanticTokens/range", &end),
            ("Code actions", "codeAction", &start),
            ("Completion", "completion", &start),
        ];
        let ask = |(name, method, end): (&'static str, &str, &Value)| {
            let (range, context) = (json!({"start": start, "end": end}), json!({"diagnostics": [], "triggerKind": 1}));
            let params = json!({"textDocument": {"uri": URI}, "position": start, "range": range, "context": context});
            Ok((name, timed(|| self.client.request(&format!("textDocument/{method}"), params))?))
        };
        requests.into_iter().map(ask).collect()
    }

    pub fn megabytes(&self, field: &str) -> Result<f64> {
        megabytes(&self.client, field)
    }

    /// Lets the server end by itself.
    pub fn exit(mut self) -> Result<()> {
        self.client.request("shutdown", Value::Null)?;
        self.client.notify("exit", Value::Null)?;
        Ok(self.client.server.wait().map(drop)?)
    }

    pub fn close(&mut self) -> Result<()> {
        self.client.notify("textDocument/didClose", json!({"textDocument": {"uri": URI}}))?;
        // Nothing tells when the memory has been given back.
        std::thread::sleep(Duration::from_secs(2));
        Ok(())
    }
}
