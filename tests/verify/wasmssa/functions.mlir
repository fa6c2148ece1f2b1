wasmssa.import_global "limit" from "host" as @limit mutable : i32
wasmssa.global exported @start i32 : {
  %start = wasmssa.const 7 : i32
  wasmssa.return %start : i32
}

wasmssa.func exported @choose(%flag: !wasmssa<local ref to i32>) -> i32 {
  %saved = wasmssa.local of type i32
  %condition = wasmssa.local_get %flag : ref to i32
  %same = wasmssa.local_tee %saved : ref to i32 to %condition : i32
  wasmssa.if %same : {
    wasmssa.block_return
  } else {
    wasmssa.block_return
  } > ^after
^after:
  wasmssa.return %same : i32
}

// -----

// upstream differs: it prints this error, and then exits with success.
wasmssa.func @plain(i32) // error: invalid-type
