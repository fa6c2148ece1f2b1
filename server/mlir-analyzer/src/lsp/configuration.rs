//! Gets the settings from the client, and brings what it shows up to date when they change.
//!
//! The workspace's settings, whether pushed or pulled, lie over the `initializationOptions`.

use super::Server;
use super::settings::{SECTION, Settings};
use serde_json::Value;
use std::sync::{Arc, PoisonError};
use tower_lsp_server::ls_types::notification::{DidChangeConfiguration, Notification};
use tower_lsp_server::ls_types::{ConfigurationItem, MessageType, Registration};

impl Server {
    /// Tells the user of each setting that is left out.
    fn parse_settings(&self, json: &Value) -> Settings {
        let (settings, complaints) = Settings::parse(json);
        for complaint in complaints {
            let client = self.client.clone();
            let message = format!("mlir-analyzer ignores the setting {complaint}");
            tokio::spawn(async move { client.show_message(MessageType::ERROR, message).await });
        }
        settings
    }

    pub fn set_initial_settings(&self, options: &Value) {
        let initial = self.session.initial_settings.get_or_init(|| self.parse_settings(options));
        *self.session.settings.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(initial.clone());
    }

    fn set_workspace_settings(&self, workspace: Settings) {
        let settings = workspace.or(self.session.initial_settings.get().cloned().unwrap_or_default());
        if settings == *self.session.settings() {
            return;
        }

        let has_other_compiler = settings.compiler() != self.session.settings().compiler();
        *self.session.settings.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(settings);
        if has_other_compiler {
            self.judge_all();
        }

        self.documents.iter().for_each(|worker| worker.republish());
        self.refresh_hints();
        self.session.reload.notify_one();
    }

    /// A notification that holds none of our settings only says that they may have changed.
    pub fn follow_settings(&self, pushed: &Value) {
        let settings = self.parse_settings(pushed);
        if settings == Settings::default() && self.session.abilities().answers_configuration {
            self.pull_settings();
        } else if !pushed.is_null() {
            self.set_workspace_settings(settings);
        }
    }

    pub fn pull_settings(&self) {
        let server = self.clone();
        tokio::spawn(async move {
            let item = ConfigurationItem { scope_uri: None, section: Some(SECTION.into()) };
            match server.client.configuration(vec![item]).await.as_deref() {
                // A client that pushes its settings may have none to give when asked.
                Ok([] | [Value::Null, ..]) => {}
                Ok([section, ..]) => server.set_workspace_settings(server.parse_settings(section)),
                Err(error) => tracing::error!("the client gives no settings: {error}"),
            }
        });
    }

    /// Some clients report a change of settings only to a server that has registered for it.
    pub fn register_for_settings(&self) {
        let client = self.client.clone();
        let method = DidChangeConfiguration::METHOD;
        let registration = Registration { id: method.into(), method: method.into(), register_options: None };
        tokio::spawn(async move { client.register_capability(vec![registration]).await });
    }

    pub async fn refresh_when_asked(self) {
        loop {
            self.session.refresh.notified().await;
            self.refresh_hints();
            self.refresh_tokens();
        }
    }

    pub fn refresh_hints(&self) {
        if self.session.abilities().refreshes_hints {
            let client = self.client.clone();
            tokio::spawn(async move { client.inlay_hint_refresh().await });
        }
    }

    pub fn refresh_tokens(&self) {
        if self.session.abilities().refreshes_tokens {
            let client = self.client.clone();
            tokio::spawn(async move { client.semantic_tokens_refresh().await });
        }
    }
}
