// Read at start-up, so that the code and the definitions that most files need are in memory.
#map = affine_map<(i, j) -> (i, j)>
func.func @layer(%t: tensor<4x?xf32>, %m: memref<4xi32>, %n: i32) -> (tensor<4x?xf32>, i1) {
  %c1 = arith.constant 1 : index
  %width = tensor.dim %t, %c1 : tensor<4x?xf32>
  %init = tensor.empty(%width) : tensor<4x?xf32>
  %out = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<4x?xf32>) outs(%init : tensor<4x?xf32>) {
  ^bb0(%x: f32, %old: f32):
    %root = math.sqrt %x : f32
    linalg.yield %root : f32
  } -> tensor<4x?xf32>
  %total = scf.for %i = %c1 to %width step %c1 iter_args(%sum = %n) -> i32 {
    %item = memref.load %m[%i] : memref<4xi32>
    %next = arith.addi %sum, %item : i32
    scf.yield %next : i32
  }
  %grew = arith.cmpi sgt, %total, %n : i32
  return %out, %grew : tensor<4x?xf32>, i1
}
// -----
