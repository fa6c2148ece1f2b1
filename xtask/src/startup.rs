//! Lists the functions that run when a small file is opened and edited, for the binary's `build.rs`.

use crate::{bench, project_root, run};
use anyhow::{Context, Result};
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::process::Command;

const LIST: &str = "server/mlir-analyzer/startup-functions.txt";
const HEADING: &str = "# Written by `cargo xtask startup`. `build.rs` tells what it is for.\n";

/// The symbol without the hashes that change from build to build, as the start of a pattern.
fn stem(symbol: &str) -> String {
    let symbol = symbol.split(".llvm.").next().unwrap_or(symbol);
    if symbol.starts_with("_ZN") {
        return symbol.rfind("17h").map_or(symbol, |hash| &symbol[..hash + "17h".len()]).to_owned();
    }

    // The standard library has the newer mangling, in which each crate's name follows `Cs`, a hash and `_`.
    let mut parts = symbol.split("Cs");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |stem, part| stem + "Cs*" + part.find('_').map_or(part, |end| &part[end..]))
}

fn functions_run(binary: &Path) -> Result<HashSet<String>> {
    let profile = project_root().join("target/startup.callgrind");

    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=callgrind", "--demangle=no", "--compress-strings=no"]);
    valgrind.arg(format!("--callgrind-out-file={}", profile.display())).arg(binary);
    bench::open_and_edit_a_test_file(valgrind)?;

    // A function that calls itself has its depth after a quote.
    let profile = std::fs::read_to_string(profile).context("valgrind has written no profile")?;
    Ok(profile.lines().filter_map(|line| line.strip_prefix("fn=")?.split('\'').next()).map(String::from).collect())
}

/// `binary` is a release build with its symbols.
pub fn generate(binary: Option<PathBuf>) -> Result<()> {
    if binary.is_none() {
        run(
            ".",
            &[
                "cargo",
                "rustc",
                "--release",
                "--package",
                "mlir-analyzer",
                "--bin",
                "mlir-analyzer",
                "--",
                "-Cstrip=none",
            ],
        )?;
    }
    let binary = binary.unwrap_or_else(|| project_root().join("target/release/mlir-analyzer"));
    let ran = functions_run(&binary)?;

    let symbols = Command::new("nm").arg("--defined-only").arg(&binary).output().context("cannot run `nm`")?;
    let symbols = String::from_utf8(symbols.stdout)?;
    let symbols: Vec<(&str, &str)> = symbols
        .lines()
        .filter_map(|line| line.split_once(' ').zip(line.rsplit_once(' ')))
        .map(|((address, _), (_, name))| (address, name))
        .collect();

    // Equal functions are merged, and the one section has the name of any of them.
    let addresses: HashSet<&str> =
        symbols.iter().filter(|(_, name)| ran.contains(*name)).map(|(address, _)| *address).collect();
    let stems: BTreeSet<String> =
        symbols.iter().filter(|(address, _)| addresses.contains(address)).map(|(_, name)| stem(name) + "\n").collect();

    Ok(std::fs::write(project_root().join(LIST), HEADING.to_owned() + &String::from_iter(stems))?)
}
