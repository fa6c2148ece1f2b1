//! Builds the wheel, the archive and the VS Code extension. All three hold the one binary that maturin has Cargo build.

mod licences;

use crate::{output_of, project_root, run};
use anyhow::{Context, Result};
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

const NAME: &str = "mlir-analyzer";
const DIST: &str = "target/dist";
const EXTENSION: &str = "editors/vscode";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// It is written beside `LICENSE`, where `pyproject.toml` and the extension's manifest look for it.
const THIRD_PARTY: &str = "LICENSE-THIRD-PARTY";

/// Each shell, and the name under which it looks for completions.
const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "mlir-analyzer.bash"),
    ("zsh", "_mlir-analyzer"),
    ("fish", "mlir-analyzer.fish"),
    ("powershell", "mlir-analyzer.ps1"),
];

#[derive(clap::Args)]
pub struct Dist {
    /// The Cargo profile of the binary. `dev` is quick, for work on the packages or the extension.
    #[arg(long, default_value = "release")]
    profile: String,
}

impl Dist {
    pub fn run(&self) -> Result<()> {
        let host = output_of(".", &["rustc", "--print", "host-tuple"])?;
        let workspace = output_of(".", &["cargo", "metadata", "--format-version=1", "--filter-platform", host.trim()])?;
        let workspace: serde_json::Value = serde_json::from_str(&workspace)?;

        // An older wheel would be installed or published along with the new one.
        make_empty(&project_root().join(DIST))?;

        let notices = licences::of_binary(&workspace)?;
        fs::write(project_root().join(THIRD_PARTY), &notices)?;
        run(".", &["maturin", "build", "--locked", "--profile", &self.profile, "--out", DIST])?;

        let binary = self.binary(&workspace)?;
        archive(&binary, host.trim())?;
        extension(&binary, &notices)
    }

    fn binary(&self, workspace: &serde_json::Value) -> Result<PathBuf> {
        let target = workspace["target_directory"].as_str().context("Cargo names no target folder")?;
        let folder = if self.profile == "dev" { "debug" } else { &self.profile };

        Ok(Path::new(target).join(folder).join(format!("{NAME}{EXE_SUFFIX}")))
    }
}

fn make_empty(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

fn copy_into(folder: &Path, file: &Path) -> Result<()> {
    let name = file.file_name().unwrap_or_default();
    fs::copy(file, folder.join(name)).map(drop).with_context(|| format!("cannot copy {}", file.display()))
}

fn archive(binary: &Path, host: &str) -> Result<()> {
    let name = format!("{NAME}-{}-{host}", env!("CARGO_PKG_VERSION"));
    let folder = project_root().join(DIST).join(&name);
    let completions = folder.join("completions");
    fs::create_dir_all(&completions)?;

    copy_into(&folder, binary)?;
    for file in ["README.md", "LICENSE", THIRD_PARTY] {
        copy_into(&folder, &project_root().join(file))?;
    }
    for (shell, file) in COMPLETIONS {
        fs::write(completions.join(file), output_of(".", &[&binary.to_string_lossy(), "completions", shell])?)?;
    }

    run(DIST, &["tar", "-czf", &format!("{name}.tar.gz"), &name])?;
    Ok(fs::remove_dir_all(folder)?)
}

fn extension(binary: &Path, notices: &str) -> Result<()> {
    let folder = project_root().join(EXTENSION);
    run(EXTENSION, &[NPM, "ci", "--no-audit", "--no-fund"])?;

    make_empty(&folder.join("server"))?;
    copy_into(&folder.join("server"), binary)?;
    copy_into(&folder, &project_root().join("LICENSE"))?;
    fs::write(folder.join(THIRD_PARTY), notices.to_owned() + &licences::of_extension()?)?;

    let os = OS.replace("macos", "darwin").replace("windows", "win32");
    let target = format!("{os}-{}", ARCH.replace("x86_64", "x64").replace("aarch64", "arm64"));
    run(EXTENSION, &[NPM, "run", "package", "--", "--target", &target, "--out", &format!("../../{DIST}/{NAME}.vsix")])
}
