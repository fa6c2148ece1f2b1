//! Packages the VS Code extension with the server inside.

use crate::{project_root, run};
use anyhow::{Context, Result};
use std::env::consts::{ARCH, EXE_SUFFIX, OS};

const EXTENSION: &str = "editors/vscode";

pub fn package() -> Result<()> {
    run(".", &["cargo", "build", "--release", "--locked"])?;
    let (root, name) = (project_root(), format!("mlir-analyzer{EXE_SUFFIX}"));
    let (extension, dist) = (root.join(EXTENSION), root.join("target/dist"));
    std::fs::create_dir_all(extension.join("server"))?;
    std::fs::create_dir_all(&dist)?;
    std::fs::copy(root.join("target/release").join(&name), extension.join("server").join(&name))
        .context("cannot copy the server")?;
    std::fs::copy(root.join("LICENSE"), extension.join("LICENSE"))?;
    let npm = if OS == "windows" { "npm.cmd" } else { "npm" };
    run(EXTENSION, &[npm, "ci", "--no-audit", "--no-fund"])?;
    let os = OS.replace("macos", "darwin").replace("windows", "win32");
    let target = format!("{os}-{}", ARCH.replace("x86_64", "x64").replace("aarch64", "arm64"));
    run(EXTENSION, &[npm, "run", "package", "--", "--target", &target, "--out", "../../target/dist/mlir-analyzer.vsix"])
}
