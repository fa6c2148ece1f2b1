// Open this file in an editor, or run `mlir-analyzer fix --canonicalize --buffer-deallocation --diff` on it.

// Hover over %answer and %same, then fold them.
func.func @folds(%x: f32) -> (i32, f32) {
  %six = arith.constant 6 : i32
  %seven = arith.constant 7 : i32
  %answer = arith.muli %six, %seven : i32
  %one = arith.constant 1.0 : f32
  // This comment survives every rewrite.
  %same = arith.mulf %x, %one : f32
  return %answer, %same : i32, f32
}

// Hover over %padded to see what each `?` is.
func.func @dims(%t: tensor<2x?xf32>, %fill: f32) -> tensor<?x?xf32> {
  %four = arith.constant 4 : index
  %padded = tensor.pad %t low[%four, 0] high[7, 5] {
  ^bb0(%i: index, %j: index):
    tensor.yield %fill : f32
  } : tensor<2x?xf32> to tensor<?x?xf32>
  return %padded : tensor<?x?xf32>
}

// Ask for a code action on %scratch to free it after its last use.
func.func @buffers(%in: memref<4xf32>, %out: memref<4xf32>) {
  %scratch = memref.alloc() : memref<4xf32>
  memref.copy %in, %scratch : memref<4xf32> to memref<4xf32>
  memref.copy %scratch, %out : memref<4xf32> to memref<4xf32>
  return
}
