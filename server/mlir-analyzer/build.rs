//! Has the linker put the functions in `startup-functions.txt` side by side.
//!
//! Linux maps 64 KiB of a program around each page that it touches. Opening a file runs a sixth of our code, but spread
//! over the binary that made nearly all of it resident. `cargo xtask startup` writes the list. A name that is gone from
//! the program, or missing from the list, costs only some memory.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

const LIST: &str = "startup-functions.txt";

fn linker_script(list: &str) -> String {
    let names = list.lines().filter(|line| !line.starts_with('#'));
    let sections: String = names.map(|name| format!("    .text.{name}* .text.unlikely.{name}*\n")).collect();

    format!("SECTIONS {{\n  .text.opening : {{ *(\n{sections}  ) }}\n}}\nINSERT BEFORE .text;\n")
}

/// Some linkers, such as mold and gold, take no such script.
fn links_with(argument: &str, folder: &Path) -> std::io::Result<bool> {
    let source = folder.join("probe.rs");
    std::fs::write(&source, "fn main() {}")?;

    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.arg(source).arg("--out-dir").arg(folder).arg(format!("-Clink-arg={argument}"));
    rustc.args(env::var("TARGET").map(|target| format!("--target={target}")));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default().split_terminator('\u{1f}'));

    Ok(rustc.output()?.status.success())
}

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed={LIST}");

    let is = |name: &str, value: &str| env::var(name).is_ok_and(|given| given == value);
    if !is("CARGO_CFG_TARGET_OS", "linux") || !is("PROFILE", "release") {
        return Ok(());
    }

    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let script = folder.join("startup.ld");
    std::fs::write(&script, linker_script(&std::fs::read_to_string(LIST)?))?;

    let argument = format!("-T{}", script.display());
    if links_with(&argument, &folder)? {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}
