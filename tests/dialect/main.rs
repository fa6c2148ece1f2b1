//! Users' projects and dialects, from the command line and in an editor.
//!
//! The tests in `real` need `llvm-tblgen` and MLIR's headers, and run with `--ignored`. For the others a script stands in.
#![cfg(unix)]

mod configuration;
mod editor;
mod init;
mod loading;
mod project;
mod real;
