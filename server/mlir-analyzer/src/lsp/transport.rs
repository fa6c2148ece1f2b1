//! Carries messages between standard input and output and the server.
//!
//! The library's own transport stops at the first message that it cannot decode. Editors do send such messages, and
//! the user would lose the server for a stray byte in a comment.

use super::Server;
use super::decode::{Incoming, UriSpellings, decode};
use futures::{SinkExt, StreamExt};
use serde::Serialize;
use std::io::{BufRead, Read, Write};
use std::sync::Arc;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::task::JoinSet;
use tower_lsp_server::jsonrpc::{Id, Response};
use tower_lsp_server::ls_types::PublishDiagnosticsParams;
use tower_lsp_server::ls_types::notification::{Notification, PublishDiagnostics};
use tower_lsp_server::{ClientSocket, LspService};
use tower_service::Service;

/// With the usual 64 KiB, the editor and we take turns sleeping while a large file comes in. Other input stays as it is.
fn widen_input_pipe() {
    // SAFETY: the call touches no memory of ours.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::fcntl(libc::STDIN_FILENO, libc::F_SETPIPE_SZ, 1 << 20)
    };
}

/// The body of the next message, or `None` at the end of the input.
fn read_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length: Option<u64> = None;
    loop {
        let mut header = Vec::new();
        input.read_until(b'\n', &mut header).ok().filter(|&count| count > 0)?;
        let header = String::from_utf8_lossy(&header).to_ascii_lowercase();

        // After a message whose length was wrong, its remains stand before the next header.
        if let Some((_, value)) = header.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        } else if let Some(length) = length
            && header.trim().is_empty()
        {
            // Growing would copy a large body several times. Room that stays unused costs only address space.
            let mut body = Vec::with_capacity(ir::limits::FILE_BYTES.min(length as usize));
            input.take(length).read_to_end(&mut body).ok()?;
            return Some(body);
        }
    }
}

/// It follows every key. The library's client would first copy it into a tree of JSON values.
#[derive(Serialize)]
struct Published {
    jsonrpc: &'static str,
    method: &'static str,
    params: PublishDiagnosticsParams,
}

/// Writes messages to standard output. Input is read on a thread of its own, so a full pipe here stops no editor.
#[derive(Clone)]
struct Outbox {
    spellings: Arc<UriSpellings>,
}

impl Outbox {
    fn send(&self, message: &impl Serialize) {
        match self.spellings.encode(message) {
            // Nobody listens once the client has closed the pipe.
            Ok(body) => drop(write_body(&body)),
            Err(error) => tracing::error!("cannot encode a message: {error}"),
        }
    }
}

fn write_body(body: &str) -> std::io::Result<()> {
    let mut output = std::io::stdout().lock();

    output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    output.flush()
}

/// Returns after `exit`, or at the end of the input, once every request is answered.
pub async fn serve(
    mut service: LspService<Server>,
    socket: ClientSocket,
    mut published: UnboundedReceiver<PublishDiagnosticsParams>,
) {
    let spellings = Arc::new(UriSpellings::default());
    let outbox = Outbox { spellings: spellings.clone() };

    // A read of standard input cannot be cancelled, so this thread is never waited for.
    let (received, mut inbox) = unbounded_channel();
    std::thread::spawn(move || {
        widen_input_pipe();
        let mut input = std::io::stdin().lock();
        std::iter::from_fn(|| read_body(&mut input)).try_for_each(|body| received.send(decode(body, &spellings)).ok())
    });

    let (mut our_requests, mut their_responses) = socket.split();
    let request_outbox = outbox.clone();
    tokio::spawn(async move {
        while let Some(request) = our_requests.next().await {
            request_outbox.send(&request);
        }
    });

    let diagnostics_outbox = outbox.clone();
    tokio::spawn(async move {
        while let Some(params) = published.recv().await {
            diagnostics_outbox.send(&Published { jsonrpc: "2.0", method: PublishDiagnostics::METHOD, params });
        }
    });

    // The runtime has one thread, so handlers start in the order in which their messages came.
    let mut handlers = JoinSet::new();
    while let Some(message) = inbox.recv().await {
        let request = match message {
            Ok(Incoming::Request(request)) => request,
            Ok(Incoming::Response(response)) => {
                their_responses.send(response).await.ok();
                continue;
            }
            Err(error) => {
                tracing::error!("cannot decode a message: {error}");
                outbox.send(&Response::from_error(Id::Null, error));
                continue;
            }
        };

        let is_exit = request.method() == "exit";
        let changes_state = matches!(request.method(), "initialize" | "shutdown");
        if std::future::poll_fn(|context| service.poll_ready(context)).await.is_err() {
            break;
        }

        let answer = service.call(request);
        let answer_outbox = outbox.clone();
        let handler = async move {
            if let Ok(Some(response)) = answer.await {
                answer_outbox.send(&response);
            }
        };
        if changes_state {
            handler.await;
        } else {
            handlers.spawn(handler);
        }

        while handlers.try_join_next().is_some() {}
        if is_exit {
            break;
        }
    }

    while handlers.join_next().await.is_some() {}
}
