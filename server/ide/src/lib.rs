//! The resident model of a document, and the editor features that read it. No LSP types.

mod diagnostics;
mod document;
mod model;
mod opt;
mod text;

pub use diagnostics::Diagnostic;
pub use document::Document;
pub use opt::{PassFailure, find_pass, passes};
pub use passes::Pass;
pub use text::{Encoding, Position, TextRange};
