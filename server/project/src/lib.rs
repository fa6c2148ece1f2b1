//! What surrounds a file: its `mlir-analyzer.toml`, the dialects that this names, and the other files of its folder.

mod config;
mod dialects;
mod discovery;
mod tblgen;

pub use config::find_config;
pub use dialects::{Options, Projects};
pub use discovery::{Stamp, files_in, stamp};
