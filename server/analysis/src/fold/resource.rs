//! Lets folds see the elements of a `dense_resource`.

use super::Folder;
use ir::{Attr, limits};

impl Folder<'_> {
    /// A pass gets the elements of a small resource only. It would write those of a large one out, beside the blob.
    pub(super) fn with_resource_decoded(&self, constant: Attr) -> Attr {
        let elements = constant.resource_elements();
        let usable = elements.filter(|elements| self.is_evaluating() || elements.len() <= limits::RESOURCE_ELEMENTS);

        usable.map_or(constant, Attr::dense)
    }
}
