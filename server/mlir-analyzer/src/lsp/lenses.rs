//! Code lenses, in the protocol's terms.

use super::worker::Open;
use serde_json::json;
use tower_lsp_server::ls_types::{CodeLens, Command, Range};

impl Open {
    /// Leaves out those whose command the client does not have.
    pub fn code_lenses(&self) -> Vec<CodeLens> {
        let known_commands = &self.session.abilities().commands;

        let mut lenses = self.document.lenses();
        lenses.extend(self.dump_lenses());
        lenses.retain(|lens| lens.command.is_none_or(|command| known_commands.iter().any(|known| known == command)));
        lenses.into_iter().map(|lens| self.code_lens(lens)).collect()
    }

    fn code_lens(&self, lens: ide::Lens) -> CodeLens {
        let position = self.position(lens.offset);
        let arguments = vec![json!(self.uri), json!(position.line)];
        let command = Command::new(lens.title, lens.command.unwrap_or_default().into(), Some(arguments));

        CodeLens { range: Range::new(position, position), command: Some(command), data: None }
    }
}
