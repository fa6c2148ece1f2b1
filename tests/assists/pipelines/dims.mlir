func.func @joined(%a: tensor<?xf32>, %b: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %both = tensor.concat dim(0) %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %size = tensor.dim %both, %c0 : tensor<?xf32> // assist: Resolve dim
  return %size : index
}

func.func @every_third(%values: tensor<2xi32>, %init: tensor<?xi32>) -> index {
  %spread = linalg.generic
      {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i * 3)>], iterator_types = ["parallel"]}
      ins(%values : tensor<2xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%value: i32, %old: i32):
    linalg.yield %value : i32
  } -> tensor<?xi32>
  %c0 = arith.constant 0 : index
  %size = tensor.dim %spread, %c0 : tensor<?xi32> // assist: Resolve dim, assuming that a linalg init has the size that its indexing map gives for the loops' sizes
  return %size : index
}
