//! `tablegen_compile_commands.yml`, in which CMake lists each TableGen file of a build with its include folders.

use crate::paths;
use crate::tablegen::files::Root;
use crate::watch::stamp;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

pub const NAME: &str = "tablegen_compile_commands.yml";

/// Deep enough for a build in `python/build/cmake.linux`.
const SEARCH_DEPTH: usize = 4;

/// Those in the folder, and in the usual build folders beside it. The latest comes first.
pub fn find(folder: &Path) -> Vec<PathBuf> {
    // Git ignores a build, and we must not.
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false).hidden(true).max_depth(Some(SEARCH_DEPTH));
    let inside = walk.build().flatten().map(ignore::DirEntry::into_path);

    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let beside = [format!("{name}-build"), "build".into()].map(|build| folder.with_file_name(build).join(NAME));

    // The walk does not follow a `build` that is a link to another disk.
    let all = inside.chain(beside).chain([folder.join("build").join(NAME)]);
    let mut found: Vec<PathBuf> = all.filter(|path| path.ends_with(NAME) && path.is_file()).collect();
    found.sort_by_key(|path| Reverse(stamp(path)));
    found
}

/// Each file once. CMake writes these two fields by pasting, without any of YAML's escapes.
pub fn read(path: &Path) -> std::io::Result<Vec<Root>> {
    let text = std::fs::read_to_string(path)?;
    let resolved = |name: &str| {
        let path = paths::absolute(&paths::folder_of(path).join(name));
        dunce::canonicalize(&path).unwrap_or(path)
    };

    let mut roots: Vec<Root> = Vec::new();
    for line in text.lines() {
        let Some((key, value)) = line.split_once(':') else { continue };
        let value = value.trim().trim_matches('"');

        match (key.trim(), roots.last_mut()) {
            ("filepath", _) => roots.push(Root { file: resolved(value), includes: Vec::new() }),
            ("includes", Some(root)) => {
                root.includes.extend(value.split(';').filter(|name| !name.is_empty()).map(resolved))
            }
            _ => {}
        }
    }

    // A file is listed for each thing that is generated from it, and not always with all of its folders.
    roots.sort_by(|one, other| one.file.cmp(&other.file));
    roots.dedup_by(|later, first| {
        let is_same = later.file == first.file;
        if is_same {
            later.includes.retain(|folder| !first.includes.contains(folder));
            first.includes.append(&mut later.includes);
        }
        is_same
    });
    Ok(roots)
}
