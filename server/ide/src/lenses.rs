//! The lines that an editor shows above a line of the file, each of which may run one of its commands.

use crate::Document;

pub struct Lens {
    /// It stands above the line that holds this offset.
    pub offset: usize,
    pub title: String,
    /// The editor's command, which is given the file and the line. `None` for a lens that only informs.
    pub command: Option<&'static str>,
}

/// Each is asked after every pause in typing, so none may take time in the size of the file.
const SOURCES: &[fn(&Document) -> Vec<Lens>] = &[Document::test_lenses, crate::run::lenses];

impl Document {
    pub fn lenses(&self) -> Vec<Lens> {
        SOURCES.iter().flat_map(|source| source(self)).collect()
    }
}
