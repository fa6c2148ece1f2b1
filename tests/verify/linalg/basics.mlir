#same = affine_map<(i, j) -> (i, j)>
#rows = affine_map<(i, j) -> (i)>
func.func @all(%a: tensor<2x3xf16>, %b: tensor<3x4xf16>, %c: tensor<2x4xf32>, %v: tensor<2xf32>, %tiles: tensor<2x2x2xf32>) -> (tensor<2xf32>, tensor<2x2x2xf32>) {
  %product = linalg.matmul ins(%a, %b : tensor<2x3xf16>, tensor<3x4xf16>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  %sums = linalg.generic {indexing_maps = [#same, #rows], iterator_types = ["parallel", "reduction"]}
      ins(%product : tensor<2x4xf32>) outs(%v : tensor<2xf32>) {
  ^bb0(%item: f32, %partial: f32):
    %next = arith.addf %item, %partial : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  %largest = linalg.reduce { arith.maximumf } ins(%c : tensor<2x4xf32>) outs(%sums : tensor<2xf32>) dimensions = [1]
  %packed = linalg.pack %c inner_dims_pos = [1] inner_tiles = [2] into %tiles : tensor<2x4xf32> -> tensor<2x2x2xf32>
  return %largest, %packed : tensor<2xf32>, tensor<2x2x2xf32>
}
func.func @convolution(%image: memref<1x7x7x3xf32>, %filter: memref<3x3x3x8xf32>, %out: memref<1x3x3x8xf32>) {
  linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>}
      ins(%image, %filter : memref<1x7x7x3xf32>, memref<3x3x3x8xf32>) outs(%out : memref<1x3x3x8xf32>)
  return
}

// -----

func.func @wrong(%a: tensor<2x3xf32>, %c: tensor<2x2xf32>, %m: memref<2x3xf32>) {
  %x = linalg.matmul ins(%a, %a : tensor<2x3xf32>, tensor<2x3xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32> // error: shape-mismatch
  %y = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) permutation = [1, 0] // error: shape-mismatch
  linalg.copy ins(%a : tensor<2x3xf32>) outs(%m : memref<2x3xf32>) // error: type-mismatch
  %z = linalg.index 0 : index // error: placement
  return
}

// -----

func.func @unranked_copy(%from: memref<*xf32>, %to: memref<*xf32>) {
  linalg.copy ins(%from : memref<*xf32>) outs(%to : memref<*xf32>)
  return
}
