//! What an editor tells its user about ops: summaries, links, outlines of hand-written syntax, and which are common.
//!
//! The facts stand in the text files under `manual/`, each of which describes its own format.

mod yields;

pub use yields::yielded_types;

use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// An op's entry in the manual.
pub struct Entry {
    pub summary: &'static str,
    name: &'static str,
    class: &'static str,
    link_pattern: &'static str,
}

impl Entry {
    /// The address of the op's upstream documentation.
    pub fn link(&self) -> String {
        let class = self.class.replace(['.', '_'], "");

        self.link_pattern
            .replace("{name}", self.name)
            .replace("{op}", &self.name.replace('.', ""))
            .replace("{class}", &class)
    }
}

fn data_lines(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// By dialect, and by name within it.
fn read_entries() -> FxHashMap<(&'static str, &'static str), Entry> {
    let mut entries = FxHashMap::default();
    let mut dialect = "";
    let mut link_pattern = "";

    for line in data_lines(include_str!("../manual/summaries.txt")) {
        if let Some(header) = line.strip_prefix('[').and_then(|rest| rest.split_once("] ")) {
            (dialect, link_pattern) = header;
            continue;
        }

        let Some((names, summary)) = line.split_once(": ") else { continue };
        for name in names.split(' ') {
            let (name, class) = name.split_once('=').unwrap_or((name, name));
            entries.insert((dialect, name), Entry { summary, name, class, link_pattern });
        }
    }

    entries
}

static ENTRIES: LazyLock<FxHashMap<(&str, &str), Entry>> = LazyLock::new(read_entries);

pub fn entry(op_name: &'static str) -> Option<&'static Entry> {
    let (dialect, name) = op_name.split_once('.')?;
    // MHLO's ops mean what StableHLO's of the same name do.
    let dialect = if dialect == "mhlo" { "stablehlo" } else { dialect };

    ENTRIES.get(&(dialect, name))
}

static OUTLINES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let rows = data_lines(include_str!("../manual/outlines.txt")).filter_map(|line| line.split_once(": "));
    rows.flat_map(|(names, outline)| names.split(' ').map(move |name| (name, outline))).collect()
});

/// The outline of an op, of `trait<Name>`, of `custom<Name>` or of `dialect.custom<Name>`.
pub fn outline(name: &str) -> Option<&'static str> {
    OUTLINES.get(name).copied()
}

static COMMON: LazyLock<Vec<&'static str>> = LazyLock::new(|| {
    let rows = data_lines(include_str!("../manual/common.txt")).filter_map(|line| line.split_once(": "));
    let names = rows.flat_map(|(dialect, names)| names.split(' ').map(move |name| format!("{dialect}.{name}")));
    names.map(|name| &*name.leak()).collect()
});

/// The ops that people write most, commonest first within each dialect.
pub fn common_ops() -> &'static [&'static str] {
    &COMMON
}

#[cfg(test)]
mod tests {
    use super::{ENTRIES, OUTLINES, common_ops, entry};

    const DESCRIBED: &str = "builtin func arith math index complex cf scf affine tensor memref bufferization linalg \
                             tosa shape vector ub quant stablehlo";

    #[test]
    fn every_core_and_stablehlo_op_has_a_summary() {
        let ops = DESCRIBED.split_whitespace().flat_map(|name| ods::built_in().op_names(name));
        let missing: Vec<_> = ops.filter(|name| entry(name).is_none()).collect();

        assert_eq!(missing, [""; 0]);
    }

    #[test]
    fn every_name_is_that_of_an_op() {
        let described = ENTRIES.keys().map(|(dialect, name)| format!("{dialect}.{name}"));
        let outlined = OUTLINES.keys().filter(|name| !name.contains('<'));
        let names = described.chain(outlined.chain(common_ops()).map(ToString::to_string));
        let unknown: Vec<_> = names.filter(|name| ods::built_in().lookup(name).is_none()).collect();

        assert_eq!(unknown, [""; 0]);
    }

    #[test]
    fn links_lead_to_the_heading_of_the_op() {
        let link = |name| entry(name).unwrap().link();

        assert_eq!(
            link("arith.index_cast"),
            "https://mlir.llvm.org/docs/Dialects/ArithOps/#arithindex_cast-arithindexcastop"
        );
        assert_eq!(link("cf.br"), "https://mlir.llvm.org/docs/Dialects/ControlFlowDialect/#cfbr-cfbranchop");
        assert_eq!(link("mhlo.dot_general"), "https://openxla.org/stablehlo/spec#dot_general");
    }
}
