//! Runs a test with the project's lit, under its configuration.

use super::copy::Copy;
use super::{Ended, Outcome, TestRun};
use anyhow::{Context, Result, anyhow, bail};
use filecheck::Test;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const CONFIGS: [&str; 2] = ["lit.cfg.py", "lit.cfg"];
const SITE_CONFIGS: [&str; 2] = ["lit.site.cfg.py", "lit.site.cfg"];
const LOCAL_CONFIGS: [&str; 2] = ["lit.local.cfg.py", "lit.local.cfg"];

/// Gives a copy of a test the configuration of the original. The paths come as a parameter, so they need no quoting.
const CONFIG_OF_COPY: &str = "\
import json, os
for path in json.loads(lit_config.params['mlir_analyzer_configs']):
    lit_config.load_config(config, path)
config.test_source_root = config.test_exec_root = os.path.dirname(__file__)
";

pub struct Lit {
    program: PathBuf,
    /// The folder of the suite's `lit.cfg.py`.
    source_root: PathBuf,
    /// The build's `lit.site.cfg.py`, or else that file.
    config: PathBuf,
    is_built: bool,
}

fn first_in(folder: &Path, names: &[&str]) -> Option<PathBuf> {
    names.iter().map(|name| folder.join(name)).find(|path| path.is_file())
}

/// A build has the configuration of a suite where the sources have the suite. LLVM's puts its projects under `tools`.
fn site_config(run: &TestRun, source_root: &Path) -> Option<PathBuf> {
    let mut relative: Vec<&Path> =
        run.builds.roots.iter().filter_map(|root| source_root.strip_prefix(root).ok()).collect();
    relative.reverse();
    relative.extend(source_root.file_name().map(Path::new));

    let in_build = |build: &PathBuf| {
        Vec::from_iter(relative.iter().flat_map(|path| [build.join(path), build.join("tools").join(path)]))
    };
    run.builds.folders.iter().flat_map(in_build).find_map(|folder| first_in(&folder, &SITE_CONFIGS))
}

/// The lit that CMake was told of.
fn lit_in_cache(build: &Path) -> Option<PathBuf> {
    let cache = std::fs::read_to_string(build.join("CMakeCache.txt")).ok()?;
    let (_, path) = cache.lines().find(|line| line.starts_with("LLVM_EXTERNAL_LIT:"))?.split_once('=')?;

    Some(PathBuf::from(path)).filter(|path| path.is_absolute() && path.is_file())
}

impl Lit {
    pub fn of(run: &TestRun) -> Option<Lit> {
        let own_config = run.path.ancestors().skip(1).find_map(|folder| first_in(folder, &CONFIGS))?;
        let source_root = own_config.parent()?.to_owned();

        // A configuration with a template for CMake beside it cannot load without what that fills in.
        let site_config = site_config(run, &source_root);
        let needs_build = SITE_CONFIGS.iter().any(|name| source_root.join(format!("{name}.in")).exists());
        if site_config.is_none() && needs_build {
            return None;
        }

        let told = || run.builds.folders.iter().find_map(|build| lit_in_cache(build));
        let program = run.builds.find_program("llvm-lit").or_else(told).or_else(|| run.builds.find_program("lit"))?;
        Some(Lit { program, source_root, is_built: site_config.is_some(), config: site_config.unwrap_or(own_config) })
    }

    /// What names the test to lit.
    fn test_arguments(&self, run: &TestRun, copy: Option<&Copy>) -> Result<Vec<OsString>> {
        let Some(copy) = copy else {
            return Ok(vec![self.config.with_file_name(run.path.strip_prefix(&self.source_root)?).into()]);
        };

        let folders = run.path.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.source_root));
        let mut configs: Vec<PathBuf> = folders.filter_map(|folder| first_in(folder, &LOCAL_CONFIGS)).collect();
        configs.push(self.config.clone());
        configs.reverse();

        std::fs::write(copy.path.with_file_name(SITE_CONFIGS[0]), CONFIG_OF_COPY).context("cannot copy the test")?;
        let parameter = format!("--param=mlir_analyzer_configs={}", serde_json::to_string(&configs)?);
        Ok(vec![parameter.into(), copy.path.clone().into()])
    }

    /// `None` for a configuration without a build that does not load, as one that is written for Bazel.
    pub fn run(&self, run: &TestRun, test: &Test, copy: Option<&Copy>, scratch: &Path) -> Result<Option<Ended>> {
        let results_path = scratch.join("results.json");

        let mut invocation = run.invocation(&self.program, scratch, test)?;
        invocation.arguments = vec!["-o".into(), results_path.clone().into()];
        invocation.arguments.extend(self.test_arguments(run, copy)?);
        let finished = invocation.run().map_err(|error| anyhow!("{} {error}", self.program.display()))?;

        let results =
            std::fs::read(results_path).ok().and_then(|bytes| serde_json::from_slice::<serde_json::Value>(&bytes).ok());
        let Some(result) = results.as_ref().and_then(|results| results["tests"].get(0)) else {
            if !self.is_built {
                return Ok(None);
            }

            let complaints = String::from_utf8_lossy(&finished.stderr);
            let cause = complaints.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("it has said nothing");
            bail!("{} has not run the test with {}: {cause}", self.program.display(), self.config.display());
        };

        // lit's own shell marks each line that a program has printed.
        let lines = result["output"].as_str().unwrap_or_default().lines();
        let mut log: String = lines.flat_map(|line| [line.strip_prefix("# | ").unwrap_or(line), "\n"]).collect();

        let outcome = match result["code"].as_str() {
            Some("PASS" | "FLAKYPASS" | "XFAIL") => Outcome::Passed,
            Some("UNSUPPORTED" | "SKIPPED" | "EXCLUDED") => Outcome::Skipped,
            _ => Outcome::Failed,
        };
        if result["code"] == "XPASS" {
            log += super::failures::UNEXPECTED_PASS;
        }
        Ok(Some(Ended { outcome, log }))
    }
}
