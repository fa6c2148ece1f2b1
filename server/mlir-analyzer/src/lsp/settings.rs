//! The editor's settings under `mlir-analyzer`.

use ide::HintKind;
use serde::Deserialize;
use std::collections::HashMap;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    hints: Hints,
    tblgen: Tblgen,
    /// Whether to show the warnings and hints of a code. Errors are always shown.
    warnings: HashMap<String, bool>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Hints {
    values: Option<bool>,
    dims: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tblgen {
    path: String,
}

impl Settings {
    pub fn tblgen(&self) -> Option<std::path::PathBuf> {
        (!self.tblgen.path.is_empty()).then(|| self.tblgen.path.clone().into())
    }

    /// Takes the section alone, or an object that holds it.
    pub fn parse(mut json: serde_json::Value) -> serde_json::Result<Settings> {
        serde_json::from_value(json.get_mut("mlir-analyzer").map(serde_json::Value::take).unwrap_or(json))
    }

    pub fn hint_kinds(&self) -> Vec<HintKind> {
        let kinds = [(HintKind::Value, self.hints.values), (HintKind::Dims, self.hints.dims)];
        kinds.into_iter().filter(|(_, is_on)| is_on.unwrap_or(true)).map(|(kind, _)| kind).collect()
    }

    pub fn shows(&self, code: ir::Code) -> bool {
        code.severity() == ir::Severity::Error || self.warnings.get(code.name()) != Some(&false)
    }
}
