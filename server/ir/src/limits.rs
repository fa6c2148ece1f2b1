//! The limits past which input is refused. `docs/limits.md` explains each.

/// Bytes in one file. Offsets are 32 bits wide.
pub const FILE_BYTES: usize = 1 << 30;
/// Nested regions, types, attributes and affine expressions, counted together and through aliases.
pub const NESTING: u32 = 2_000;
/// Bytes that one alias may stand for once the aliases in it are written out.
pub const ALIAS_EXPANSION: u64 = 64 << 20;
/// MLIR's own limit on an integer type.
pub const INTEGER_WIDTH: u32 = (1 << 24) - 1;
/// Digits in one integer literal.
pub const LITERAL_DIGITS: usize = 20_000;
/// Results of one op.
pub const RESULTS: u32 = 1 << 20;
/// Elements that a fold computes one by one. A splat counts as one.
pub const FOLD_ELEMENTS: usize = 1 << 20;
/// The same for a value that is only shown, which must not hold up the editor.
pub const SHOWN_ELEMENTS: usize = 1 << 16;
/// Elements of a `dense_resource` that a pass folds.
pub const RESOURCE_ELEMENTS: usize = 1_024;
/// Steps of one run: an op counts as one, and so does each element that it computes.
pub const RUN_STEPS: u64 = 20_000_000;
/// Elements of one tensor in a run, and of all its live buffers together.
pub const RUN_ELEMENTS: usize = 1 << 23;
/// Calls and regions that a run may nest.
pub const RUN_DEPTH: usize = 2_000;
/// Steps and nesting for one op whose value is only shown, and the ops that its regions may hold.
pub const SHOWN_STEPS: u64 = 50_000;
pub const SHOWN_DEPTH: usize = 64;
pub const SHOWN_OPS: usize = 1_000;
/// Steps for all the values of one hover or one request for hints.
pub const REQUEST_STEPS: u64 = 200_000;
/// Elements that folds compute for the same.
pub const REQUEST_ELEMENTS: u64 = 1 << 21;
/// The widest integer that is folded.
pub const FOLD_WIDTH: u32 = 4_096;
/// Rewrites that one pass makes for each op that it starts with. Patterns that undo each other would never stop.
pub const REWRITES_PER_OP: usize = 64;
/// Operands that merging nested ops may give one op. Shared inner ops would double them at each level.
pub const MERGED_OPERANDS: usize = 1_024;
/// Ops that a fold looks through, as an extraction does through insertions elsewhere.
pub const CHAIN_LENGTH: usize = 256;
/// The rank of a value whose dims are inferred. A rule may look at every dim for each dim.
pub const INFERRED_RANK: usize = 64;
/// Calls of one function from which the sizes of its arguments are learnt.
pub const CALLERS: usize = 4_096;
/// Ops at the start of a function that are searched for assertions and names of sizes.
pub const PROLOGUE_OPS: usize = 4_096;
/// Copies of one function that refinement makes for calls with different shapes, the function itself included.
pub const FUNCTION_VERSIONS: usize = 16;
/// Values and blocks that are followed for one range or size that is only shown.
pub const SHOWN_FLOW: usize = 256;
/// The same for the hint on a comparison, besides those that the hints before it have followed.
pub const HINTED_FLOW: usize = 128;
/// Times that one pass goes over all ops.
pub const REWRITE_ROUNDS: usize = 10;
/// Uses of one buffer and its aliases that are followed, and ops looked through for a use of a copy's target.
pub const BUFFER_USES: usize = 4_096;
/// Selections, region results and block arguments that one buffer is followed through, outside deallocation.
pub const BUFFER_MERGES: usize = 32;
/// Frees of one buffer that its uses are checked against.
pub const BUFFER_FREES: usize = 64;
/// Buffers of one function that are each reported as never freed. More are reported together.
pub const LEAKS: usize = 100;
/// Steps that placing the deallocations of one function may take, besides `REWRITES_PER_OP` for each op.
pub const PLACEMENT_STEPS: usize = 1 << 23;
/// Bytes in a test file whose `RUN` and `CHECK` lines are read after each edit.
pub const TEST_BYTES: usize = 4 << 20;
/// Diagnostics reported for one file.
pub const DIAGNOSTICS: usize = 10_000;
/// The stack of each thread that reads or walks IR. It holds `NESTING` levels, whose frames are larger unoptimized.
pub const STACK_BYTES: usize = if cfg!(debug_assertions) { 256 << 20 } else { 64 << 20 };
