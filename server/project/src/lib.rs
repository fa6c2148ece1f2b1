//! What surrounds a file: its `mlir-analyzer.toml`, the dialects that this names, the other files of its folder, and
//! the outside programs that we run.

mod cache;
mod config;
mod discovery;
mod headers;
pub mod init;
mod levels;
mod mentions;
mod parallel;
mod paths;
mod problem;
mod project;
mod projects;
mod roots;
pub mod runner;
mod status;
mod tablegen;
mod watch;

pub use config::{CONFIG_NAME, CONFIG_SCHEMA, find_config, find_config_from};
pub use discovery::files_in;
pub use levels::Levels;
pub use mentions::{DialectNames, mentioned_dialects};
pub use problem::{Place, Problem};
pub use project::{Options, Project};
pub use projects::Projects;
pub use watch::{Stamp, stamp};
