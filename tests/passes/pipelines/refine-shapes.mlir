// passes: refine-shapes
func.func @refined(%fill: f32, %n: index) -> tensor<?x?xf32> {
  %c3 = arith.constant 3 : index
  %empty = tensor.empty(%c3, %n) : tensor<?x?xf32>
  %filled = linalg.fill ins(%fill : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %root = math.sqrt %filled : tensor<?x?xf32>
  return %root : tensor<?x?xf32>
}
// -----
func.func @every_third(%values: tensor<2xi32>, %init: tensor<?xi32>) -> (index, tensor<4xi32>) {
  %spread = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i * 3)>], iterator_types = ["parallel"]}
      ins(%values : tensor<2xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%value: i32, %old: i32):
    linalg.yield %value : i32
  } -> tensor<?xi32>
  %c0 = arith.constant 0 : index
  %size = tensor.dim %spread, %c0 : tensor<?xi32>
  %four = tensor.cast %spread : tensor<?xi32> to tensor<4xi32>
  return %size, %four : index, tensor<4xi32>
}
