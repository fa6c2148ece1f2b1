//! A small LSP client, for the benchmark and the end-to-end tests.

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

/// A server that is silent for this long is taken to hang.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Client {
    pub server: Child,
    pub capabilities: Value,
    input: ChildStdin,
    incoming: mpsc::Receiver<Value>,
    /// Messages that came while another was awaited.
    unread: VecDeque<Value>,
    last_id: u64,
}

fn read_message(output: &mut BufReader<ChildStdout>) -> Option<Value> {
    let headers: Vec<String> =
        output.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let mut body = vec![0; headers.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok())?];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

/// A notification, or with an `id` a request, ready to be written.
pub fn frame(id: Option<u64>, method: &str, params: Value) -> Vec<u8> {
    let mut message = json!({"jsonrpc": "2.0", "method": method, "params": params, "id": id});
    message.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    let body = message.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len()).into()
}

impl Client {
    pub fn start(program: &Path, client_capabilities: Value) -> Result<Client> {
        Client::run(Command::new(program), client_capabilities)
    }

    pub fn run(command: Command, client_capabilities: Value) -> Result<Client> {
        Client::initialize(command, json!({"capabilities": client_capabilities}))
    }

    pub fn initialize(mut command: Command, params: Value) -> Result<Client> {
        let server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = server.with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let (input, output) = server.stdin.take().zip(server.stdout.take()).context("the server has no pipes")?;
        let ((sender, incoming), mut output) = (mpsc::channel(), BufReader::new(output));
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|message| sender.send(message))
        });
        let mut client =
            Client { server, capabilities: Value::Null, input, incoming, unread: VecDeque::new(), last_id: 0 };
        client.capabilities = client.request("initialize", params)?["capabilities"].take();
        client.notify("initialized", json!({}))?;
        Ok(client)
    }

    pub fn write(&mut self, frame: &[u8]) -> Result<()> {
        Ok(self.input.write_all(frame)?)
    }

    pub fn notify(&mut self, method: &str, params: Value) -> Result<()> {
        self.write(&frame(None, method, params))
    }

    /// Answers a request of the server.
    pub fn answer(&mut self, request: &Value, result: Value) -> Result<()> {
        let body = json!({"jsonrpc": "2.0", "id": request["id"], "result": result}).to_string();
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
    }

    /// Gives the id to pass to `response`.
    pub fn send(&mut self, method: &str, params: Value) -> Result<u64> {
        self.last_id += 1;
        self.write(&frame(Some(self.last_id), method, params)).map(|()| self.last_id)
    }

    pub fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Result<Value> {
        loop {
            if let Some(message) = self.unread.iter().position(&is_wanted).and_then(|at| self.unread.remove(at)) {
                return Ok(message);
            }
            self.unread.push_back(self.incoming.recv_timeout(PATIENCE).context("the server does not answer")?);
        }
    }

    /// The whole message, with its `result` or `error`.
    pub fn response(&mut self, id: u64) -> Result<Value> {
        self.receive(|message| message["id"] == id && message["method"].is_null())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value> {
        let mut response = self.send(method, params).and_then(|id| self.response(id))?;
        if response["error"].is_object() {
            bail!("{method} failed: {}", response["error"]);
        }
        Ok(response["result"].take())
    }

    pub fn diagnostics(&mut self, version: u64) -> Result<Vec<Value>> {
        let is_wanted = |message: &Value| {
            message["method"] == "textDocument/publishDiagnostics" && message["params"]["version"] == version
        };
        Ok(serde_json::from_value(self.receive(is_wanted)?["params"]["diagnostics"].take())?)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.server.kill().and_then(|()| self.server.wait()));
    }
}
