//! The editor's settings under `mlir-analyzer`.

use ide::HintKind;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::HashMap;
use std::path::PathBuf;

pub const SECTION: &str = "mlir-analyzer";

/// Each setting is `None` until the client gives it.
#[derive(Clone, Default, PartialEq)]
pub struct Settings {
    value_hints: Option<bool>,
    dim_hints: Option<bool>,
    tblgen: Option<PathBuf>,
    offers_init: Option<bool>,
    compiler: Option<PathBuf>,
    offers_compiler: Option<bool>,
    build: Option<PathBuf>,
    /// Whether to show the warnings and hints of a code. Errors are always shown.
    warnings: Option<HashMap<String, bool>>,
}

/// The setting with a dotted `name`. One of the wrong type is left out, and added to `complaints`.
fn read<T: DeserializeOwned>(section: &Value, name: &str, complaints: &mut Vec<String>) -> Option<T> {
    let value = name.split('.').try_fold(section, |object, key| object.get(key))?;

    // Lua has one empty table, which it sends as `[]`.
    if value.is_null() || value.as_array().is_some_and(Vec::is_empty) {
        return None;
    }
    T::deserialize(value).inspect_err(|error| complaints.push(format!("`{name}`: {error}"))).ok()
}

/// An editor's settings page gives an empty path for none.
fn given(path: &Option<PathBuf>) -> Option<PathBuf> {
    path.clone().filter(|path| !path.as_os_str().is_empty())
}

impl Settings {
    /// Takes the section alone, or an object that holds it. Also gives what is wrong with the settings it left out.
    pub fn parse(json: &Value) -> (Settings, Vec<String>) {
        let section = json.get(SECTION).unwrap_or(json);
        let mut complaints = Vec::new();
        let settings = Settings {
            value_hints: read(section, "hints.values", &mut complaints),
            dim_hints: read(section, "hints.dims", &mut complaints),
            tblgen: read(section, "tblgen.path", &mut complaints),
            offers_init: read(section, "init.offer", &mut complaints),
            compiler: read(section, "opt.path", &mut complaints),
            offers_compiler: read(section, "opt.offer", &mut complaints),
            build: read(section, "test.build", &mut complaints),
            warnings: read(section, "warnings", &mut complaints),
        };
        (settings, complaints)
    }

    /// With each setting that is not given taken from `fallback`.
    pub fn or(self, fallback: Settings) -> Settings {
        Settings {
            value_hints: self.value_hints.or(fallback.value_hints),
            dim_hints: self.dim_hints.or(fallback.dim_hints),
            tblgen: self.tblgen.or(fallback.tblgen),
            offers_init: self.offers_init.or(fallback.offers_init),
            compiler: self.compiler.or(fallback.compiler),
            offers_compiler: self.offers_compiler.or(fallback.offers_compiler),
            build: self.build.or(fallback.build),
            warnings: self.warnings.or(fallback.warnings),
        }
    }

    pub fn tblgen(&self) -> Option<PathBuf> {
        given(&self.tblgen)
    }

    pub fn compiler(&self) -> Option<PathBuf> {
        given(&self.compiler)
    }

    pub fn offers_compiler(&self) -> bool {
        self.offers_compiler.unwrap_or(true)
    }

    pub fn build(&self) -> Option<PathBuf> {
        given(&self.build)
    }

    pub fn offers_init(&self) -> bool {
        self.offers_init.unwrap_or(true)
    }

    pub fn hint_kinds(&self) -> Vec<HintKind> {
        let kinds = [(HintKind::Value, self.value_hints), (HintKind::Dims, self.dim_hints)];
        kinds.into_iter().filter(|(_, is_on)| is_on.unwrap_or(true)).map(|(kind, _)| kind).collect()
    }

    pub fn shows(&self, code: ir::Code) -> bool {
        let choice = self.warnings.as_ref().and_then(|warnings| warnings.get(code.name()));
        code.severity() == ir::Severity::Error || choice != Some(&false)
    }
}
