//! The bytes that a `dense_resource<key>` stands for.

use super::{Decoder, Dense, Storage};
use crate::Type;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock, OnceLock};

/// The elements of a blob up to this size are copied, which finds out whether they are a splat.
const COPIED_BYTES: usize = 2048;

/// All attributes with one key share it. It is filled when the parser comes to the resources at the end of the file.
#[derive(Clone, Default, Debug)]
pub struct Blob(Arc<OnceLock<Payload>>);

#[derive(Debug)]
struct Payload {
    length: usize,
    bytes: Arc<LazyLock<Vec<u8>, Decoder>>,
}

impl Blob {
    /// `decode` must give `length` bytes. It runs when an element is first asked for.
    pub fn fill(&self, length: usize, decode: impl FnOnce() -> Vec<u8> + Send + 'static) {
        self.0.get_or_init(|| Payload { length, bytes: Arc::new(LazyLock::new(Box::new(decode))) });
    }

    pub(crate) fn elements(&self, ty: Type) -> Option<Dense> {
        let payload = self.0.get()?;
        let count = usize::try_from(ty.element_count()?).ok()?;

        // MLIR does not say how a blob holds elements of less than a byte, other than booleans.
        let is_sub_byte = ty.element().width().is_some_and(|width| (2..8).contains(&width));
        if is_sub_byte || count.checked_mul(Dense::element_bytes(ty.element())?)? != payload.length {
            return None;
        }

        if payload.length <= COPIED_BYTES {
            return Some(Dense::from_bytes(ty, payload.bytes.to_vec()));
        }
        Some(Dense { ty, storage: Storage::Deferred(payload.bytes.clone()) })
    }
}

/// The key says which blob an attribute means, so the blob itself takes no part in comparing attributes.
impl PartialEq for Blob {
    fn eq(&self, _: &Blob) -> bool {
        true
    }
}

impl Eq for Blob {}

impl Hash for Blob {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
