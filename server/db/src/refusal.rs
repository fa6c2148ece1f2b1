//! Why a file is not read at all.

use ir::{Code, limits};

/// The magic number, as it is and as editors decode it.
const BYTECODE: [&[u8]; 4] = [b"ML\xefR", b"ML?R", "ML\u{fffd}R".as_bytes(), "ML\u{ef}R".as_bytes()];

/// For a file of `length` bytes that begins with `start`.
pub fn refusal(start: &[u8], length: usize) -> Option<(Code, String)> {
    if length > limits::FILE_BYTES {
        return Some((Code::Limit, format!("the file is larger than the limit of {} GiB", limits::FILE_BYTES >> 30)));
    }
    let is_bytecode = BYTECODE.iter().any(|magic| start.starts_with(magic));
    is_bytecode.then(|| (Code::Syntax, "the file is MLIR bytecode; `mlir-opt` turns that into text".into()))
}
