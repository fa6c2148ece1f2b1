//! Findings as a SARIF 2.1.0 log.

use crate::cli::report::{Finding, Point};
use ir::{Code, Severity};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::Path;
use tower_lsp_server::ls_types::Uri;

const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info | Severity::Hint => "note",
    }
}

fn uri(path: &str) -> String {
    if Path::new(path).is_absolute()
        && let Some(uri) = Uri::from_file_path(path)
    {
        return uri.as_str().to_owned();
    }
    utf8_percent_encode(path, ESCAPED_IN_PATH).to_string()
}

/// SARIF reads `[text](target)` in a message as a link, and messages quote the user's text.
fn message(text: &str) -> Value {
    json!({ "text": text.replace("](", "] (") })
}

fn physical_location(uri: &str, start: Point, end: Point) -> Value {
    json!({
        "artifactLocation": { "uri": uri },
        "region": { "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column },
    })
}

fn result(finding: &Finding) -> Value {
    let uri = uri(&finding.portable_path());
    let related = finding.related.iter().enumerate().map(|(id, (start, end, note))| {
        json!({ "id": id, "message": message(note), "physicalLocation": physical_location(&uri, *start, *end) })
    });

    json!({
        "ruleId": finding.code.name(),
        "level": level(finding.severity),
        "message": message(&finding.message),
        "locations": [{ "physicalLocation": physical_location(&uri, finding.start, finding.end) }],
        "relatedLocations": related.collect::<Value>(),
    })
}

fn rule(code: Code) -> Value {
    json!({
        "id": code.name(),
        "shortDescription": { "text": code.explanation() },
        "defaultConfiguration": { "level": level(code.severity()) },
    })
}

/// `is_complete` tells whether every file could be checked.
pub fn log(mut findings: Vec<Finding>, is_complete: bool) -> Value {
    // Files finish in any order. The sort is stable, so the findings of each keep theirs.
    findings.sort_by(|one, other| one.file.cmp(&other.file));

    let codes: BTreeSet<Code> = findings.iter().map(|finding| finding.code).collect();
    let rules: Value = codes.into_iter().map(rule).collect();

    json!({
        "version": "2.1.0",
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "runs": [{
            "tool": { "driver": { "name": "mlir-analyzer", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "invocations": [{ "executionSuccessful": is_complete }],
            "columnKind": "unicodeCodePoints",
            "results": findings.iter().map(result).collect::<Value>(),
        }],
    })
}
