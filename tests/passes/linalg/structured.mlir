// passes: canonicalize
func.func @index_of_a_unit_loop(%m: memref<1xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<1xindex>) {
  ^bb0(%output: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

func.func @buffers(%m: memref<4xf32>, %other: memref<?xf32>, %x: f32, %empty: memref<0x4xf32>) {
  %erased = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.exp ins(%erased : memref<?xf32>) outs(%other : memref<?xf32>)
  linalg.fill ins(%x : f32) outs(%empty : memref<0x4xf32>)
  linalg.copy ins(%other : memref<?xf32>) outs(%other : memref<?xf32>)
  return
}

func.func @sources_of_casts(%t: tensor<4xf32>) -> tensor<?xf32> {
  %erased = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %0 = linalg.softmax dimension(0) ins(%erased : tensor<?xf32>) outs(%erased : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func @type_of_a_cast(%t: tensor<?x?xf32>, %init: tensor<?x?xf32>) -> tensor<2x3xf32> {
  %turned = linalg.transpose ins(%t : tensor<?x?xf32>) outs(%init : tensor<?x?xf32>) permutation = [1, 0]
  %0 = tensor.cast %turned : tensor<?x?xf32> to tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

#same = affine_map<(i) -> (i)>
func.func @body_passes_its_input_on(%t: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%input: f32, %output: f32):
    linalg.yield %input : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func @copies_between_buffers_stay(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%input: f32, %output: f32):
    linalg.yield %input : f32
  }
  linalg.transpose ins(%b : memref<4xf32>) outs(%c : memref<4xf32>) permutation = [0]
  return
}
