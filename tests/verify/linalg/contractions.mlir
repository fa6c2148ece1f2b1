#lhs = affine_map<(i, j, k) -> (i, k)>
#out = affine_map<(i, j, k) -> (i, j)>
func.func @valid(
    %a: memref<2x3xf32>, %b: memref<4x3xf32>, %c: memref<2x4xf32>, %column: memref<3xf32>,
    %batch: memref<5x2x4xf32>
) {
  linalg.matmul indexing_maps = [#lhs, affine_map<(i, j, k) -> (j, k)>, #out] ins(%a, %b : memref<2x3xf32>, memref<4x3xf32>) outs(%c : memref<2x4xf32>)
  linalg.contract indexing_maps = [#lhs, affine_map<(i, j, k) -> (j, k)>, #out] ins(%a, %b : memref<2x3xf32>, memref<4x3xf32>) outs(%c : memref<2x4xf32>)
  linalg.batch_matmul
      indexing_maps = [affine_map<(b, i, j, k) -> (i, k)>, affine_map<(b, i, j, k) -> (k)>, affine_map<(b, i, j, k) -> (b, i, j)>]
      ins(%a, %column : memref<2x3xf32>, memref<3xf32>) outs(%batch : memref<5x2x4xf32>)
  return
}

// -----

#maps = [affine_map<(i, j, k) -> (i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
func.func @broadcast_along_the_sum(%a: memref<2xf32>, %b: memref<2x2xf32>) {
  linalg.matmul indexing_maps = #maps ins(%a, %b : memref<2xf32>, memref<2x2xf32>) outs(%b : memref<2x2xf32>) // error: shape-mismatch
  return
}

// -----

#maps = [affine_map<(i, k) -> (k, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]
func.func @diagonal(%a: memref<2x2xf32>, %b: memref<2xf32>) {
  linalg.contract indexing_maps = #maps ins(%a, %b : memref<2x2xf32>, memref<2xf32>) outs(%b : memref<2xf32>) // error: shape-mismatch
  return
}

// -----

#maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>]
func.func @sum_over_one_input(%a: memref<2x2xf32>, %b: memref<2xf32>) {
  linalg.contract indexing_maps = #maps ins(%a, %b : memref<2x2xf32>, memref<2xf32>) outs(%b : memref<2xf32>) // error: shape-mismatch
  return
}

// -----

#each = affine_map<(i) -> (i)>
func.func @nothing_is_contracted(%m: memref<2xf32>) {
  linalg.contract indexing_maps = [#each, #each, #each] ins(%m, %m : memref<2xf32>, memref<2xf32>) outs(%m : memref<2xf32>) // error: shape-mismatch
  return
}

// -----

#each = affine_map<(i) -> (i)>
func.func @one_input(%m: memref<2xf32>) {
  "linalg.contract"(%m, %m) <{indexing_maps = [#each, #each], operandSegmentSizes = array<i32: 1, 1>}> ({ // error: arity
  ^bb0(%input: f32, %output: f32):
    linalg.yield %input : f32
  }) : (memref<2xf32>, memref<2xf32>) -> ()
  return
}
