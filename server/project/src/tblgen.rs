//! Runs `llvm-tblgen`, and caches what comes of it by the content of every file that it read.

use crate::config::Source;
use crate::discovery::stamp;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const NAME: &str = "llvm-tblgen";
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// Each dialect's name and table.
pub type Tables = Vec<(String, String)>;

#[derive(Serialize, Deserialize)]
struct Cached {
    files: Vec<PathBuf>,
    fingerprint: u64,
    tables: Tables,
}

/// The program that the user has named, or else the newest on PATH.
pub fn find(named: Option<&Path>) -> Result<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    // A relative entry would let the workspace supply the program.
    let mut folders = std::env::split_paths(&path).filter(|folder| folder.is_absolute());
    let found = match named {
        Some(named) if named.components().count() > 1 => Some(named.to_owned()).filter(|program| program.is_file()),
        Some(named) => folders.find_map(|folder| Some(folder.join(named)).filter(|program| program.is_file())),
        None => {
            let programs =
                folders.filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten().map(|entry| entry.path());
            programs
                .filter_map(|program| Some((std::cmp::Reverse(version(&program)?), program)))
                .min_by_key(|(version, _)| *version)
                .map(|(_, program)| program)
        }
    };
    let name = named.unwrap_or(NAME.as_ref()).display();
    found.with_context(|| {
        format!(
            "cannot find `{name}`, so your dialects stay unknown; name it with `--tblgen` or the setting `tblgen.path`"
        )
    })
}

/// A name without a version counts as newest, unless it only links to one of the releases beside it.
fn version(program: &Path) -> Option<u32> {
    let name = program.file_name()?.to_str()?;
    match name.strip_suffix(std::env::consts::EXE_SUFFIX)?.strip_prefix(NAME)? {
        "" => Some(if program.is_symlink() { 0 } else { u32::MAX }),
        suffix => suffix.strip_prefix('-')?.parse().ok(),
    }
}

fn hashed(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// It changes with any of the files, with TableGen and with our own importer.
fn fingerprint(program: &Path, files: &[PathBuf]) -> u64 {
    let contents: Vec<_> = files.iter().map(|file| hashed(fs::read(file).ok())).collect();
    hashed((contents, stamp(program), std::env::current_exe().ok().and_then(|own| stamp(&own))))
}

/// Adds the files on which the outcome depends to `watched`.
pub fn import(program: &Path, source: &Source, watched: &mut Vec<PathBuf>) -> Result<Tables> {
    let entry =
        dirs::cache_dir().map(|cache| cache.join(format!("mlir-analyzer/{:016x}.json", hashed((program, source)))));
    let cached: Option<Cached> = entry.as_ref().and_then(|entry| serde_json::from_slice(&fs::read(entry).ok()?).ok());
    watched.extend(cached.iter().flat_map(|cached| &cached.files).chain([&source.file]).cloned());
    if let Some(cached) = cached.filter(|cached| cached.fingerprint == fingerprint(program, &cached.files)) {
        return Ok(cached.tables);
    }
    let began = std::time::SystemTime::now();
    let (dump, files) = run(program, source, watched)?;
    let mut importer = ods_import::Importer::for_user(files.clone());
    importer.add(&dump);
    let fresh = Cached { fingerprint: fingerprint(program, &files), files, tables: importer.finish().collect() };
    ensure!(!fresh.tables.is_empty(), "it defines no op, type or attribute");
    let is_settled = fresh.files.iter().all(|file| stamp(file).is_some_and(|(modified, _)| modified < began));
    if let Some(Err(error)) = entry.filter(|_| is_settled).map(|entry| store(&entry, &fresh)) {
        tracing::info!("cannot cache a dialect: {error}");
    }
    Ok(fresh.tables)
}

fn store(entry: &Path, cached: &Cached) -> Result<()> {
    let folder = entry.parent().unwrap_or(entry);
    fs::create_dir_all(folder)?;
    let file = tempfile::NamedTempFile::new_in(folder)?;
    fs::write(&file, serde_json::to_vec(cached)?)?;
    Ok(file.persist(entry).map(drop)?)
}

/// Gives the records, and the files that were read.
fn run(program: &Path, source: &Source, watched: &mut Vec<PathBuf>) -> Result<(serde_json::Value, Vec<PathBuf>)> {
    let scratch = tempfile::tempdir()?;
    let [records, rule, errors] = ["records", "rule", "errors"].map(|name| scratch.path().join(name));
    // An installation has MLIR's own files beside its programs.
    let installed = fs::canonicalize(program)?.ancestors().nth(2).map(|prefix| prefix.join("include"));
    let mut command = Command::new(program);
    command.arg("--dump-json").arg(&source.file).arg("-o").arg(&records).arg("-d").arg(&rule);
    command.args(source.includes.iter().chain(&installed).flat_map(|folder| [Path::new("-I"), folder]));
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(fs::File::create(&errors)?);
    let (mut child, began) =
        (command.spawn().with_context(|| format!("cannot run {}", program.display()))?, Instant::now());
    while child.try_wait()?.is_none() {
        if began.elapsed() > TIME_LIMIT {
            child.kill().and_then(|()| child.wait())?;
            bail!("{} took more than {} s", program.display(), TIME_LIMIT.as_secs());
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    let status = child.wait()?;
    if !status.success() {
        let errors = String::from_utf8_lossy(&fs::read(&errors)?).into_owned();
        let first = errors.lines().find(|line| line.contains("error")).or(errors.lines().next());
        // `FILE:LINE:COLUMN: error: …`
        watched.extend(first.and_then(|line| line.split_once(": error")?.0.rsplitn(3, ':').nth(2)).map(PathBuf::from));
        bail!("{} failed: {}", program.display(), first.map_or(status.to_string(), str::to_owned));
    }
    let read = || anyhow::Ok((serde_json::from_slice(&fs::read(&records)?)?, fs::read_to_string(&rule)?));
    let (dump, rule) = read().with_context(|| format!("{} gave no records", program.display()))?;
    let files: Vec<PathBuf> = [source.file.clone()].into_iter().chain(prerequisites(&rule)).collect();
    watched.extend(files.iter().cloned());
    Ok((dump, files))
}

/// The files in a rule for `make`. TableGen does not escape the spaces in their names.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let (mut files, mut name) = (Vec::new(), String::new());
    for word in rule.trim_end().split_once(": ").map_or("", |(_, names)| names).split_inclusive(' ') {
        name += word;
        if Path::new(name.trim_end()).is_file() {
            files.extend(std::path::absolute(std::mem::take(&mut name).trim_end()));
        }
    }
    files
}
