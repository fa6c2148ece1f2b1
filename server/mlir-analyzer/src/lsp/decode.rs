//! Decodes a message, and mends what editors send against the letter of the protocol.

mod large_text;

use dashmap::DashMap;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use regex_lite::{Captures, Regex};
use serde::Serialize;
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Request, Response, Result};
use tower_lsp_server::ls_types::Uri;

pub enum Incoming {
    /// Or a notification.
    Request(Request),
    Response(Response),
}

pub fn decode(body: Vec<u8>, spellings: &UriSpellings) -> Result<Incoming> {
    let mut message = large_text::parse_message(body).ok_or_else(Error::parse_error)?;

    let Some(method) = message.get("method") else {
        return serde_json::from_value(message).map(Incoming::Response).map_err(|_| Error::invalid_request());
    };

    // These take no parameters, and some clients send an empty object.
    if method == "shutdown" || method == "exit" {
        message["params"] = Value::Null;
    }
    spellings.escape_all(&mut message);
    as_request(message).map(Incoming::Request).ok_or_else(Error::invalid_request)
}

/// The parameters are moved. Deserializing would copy them, and those of a Replace All hold thousands of objects.
fn as_request(mut message: Value) -> Option<Request> {
    let params = message.as_object_mut()?.remove("params");
    let (method, id, _) = serde_json::from_value::<Request>(message).ok()?.into_parts();

    let mut request = Request::build(method);
    if let Some(id) = id {
        request = request.id(id);
    }
    if let Some(params) = params {
        request = request.params(params);
    }
    Some(request.finish())
}

fn as_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| without_stray_bytes(error.as_bytes()))
}

fn parse_json(bytes: Vec<u8>) -> Option<Value> {
    let text = as_text(bytes);
    serde_json::from_str(&text).or_else(|_| serde_json::from_str(&without_lone_surrogates(&text))).ok()
}

/// The editor counts a byte that is not UTF-8 as one column. U+FFFD is three in UTF-8, and would shift later edits.
fn without_stray_bytes(body: &[u8]) -> String {
    body.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len())).collect()
}

/// JavaScript strings may hold half of a surrogate pair, and Rust's may not.
fn without_lone_surrogates(json: &str) -> String {
    let escapes = Regex::new(r"(?i)\\\\|\\ud[89ab]..\\ud[c-f]..|(?<lone>\\ud[89a-f]..)").expect("the pattern is valid");
    let mend = |escape: &Captures| if escape.name("lone").is_some() { r"\ufffd".into() } else { escape[0].to_owned() };
    escapes.replace_all(json, mend).into_owned()
}

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'+');

/// Some clients leave brackets, spaces or accents in a URI. We work with the escaped URI, and answer in their spelling.
#[derive(Default)]
pub struct UriSpellings {
    by_escaped: DashMap<String, String>,
}

impl UriSpellings {
    fn escape_all(&self, message: &mut Value) {
        respell_uris(message, &|uri| {
            if uri.parse::<Uri>().is_ok() {
                return None;
            }
            let bytes: Vec<u8> = percent_decode_str(uri).collect();
            let escaped = percent_encode(&bytes, ESCAPED_IN_PATHS).to_string();
            self.by_escaped.insert(escaped.clone(), uri.to_owned());
            Some(escaped)
        });
    }

    pub fn encode(&self, message: &impl Serialize) -> serde_json::Result<String> {
        if self.by_escaped.is_empty() {
            return serde_json::to_string(message);
        }

        let mut message = serde_json::to_value(message)?;
        respell_uris(&mut message, &|uri| self.by_escaped.get(uri).map(|spelling| spelling.clone()));
        serde_json::to_string(&message)
    }
}

fn respell_uris(json: &mut Value, respell: &impl Fn(&str) -> Option<String>) {
    let respell_in_place = |uri: &mut String| {
        if let Some(respelt) = respell(uri) {
            *uri = respelt;
        }
    };

    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| respell_uris(item, respell)),
        Value::Object(fields) => {
            for (key, value) in fields {
                match (key.as_str(), value) {
                    ("uri" | "rootUri", Value::String(uri)) => respell_in_place(uri),
                    // A workspace edit has URIs for keys.
                    ("changes", Value::Object(edits_by_uri)) => {
                        for (mut uri, edits) in std::mem::take(edits_by_uri) {
                            respell_in_place(&mut uri);
                            edits_by_uri.insert(uri, edits);
                        }
                    }
                    (_, value) => respell_uris(value, respell),
                }
            }
        }
        _ => {}
    }
}
