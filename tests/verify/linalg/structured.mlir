func.func @unranked_operand(%x: f32, %m: memref<*xf32>) {
  linalg.fill ins(%x : f32) outs(%m : memref<*xf32>) // error: type-constraint
  return
}

// -----

func.func @too_few_maps(%m: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) { // error: arity
  ^bb0(%input: f32, %output: f32):
    linalg.yield %input : f32
  }
  return
}

// -----

func.func @map_of_too_many_loops(%m: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<4xf32>) { // error: shape-mismatch
  ^bb0(%output: f32):
    linalg.yield %output : f32
  }
  return
}

// -----

func.func @map_of_another_rank(%m: memref<4x4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<4x4xf32>) { // error: shape-mismatch
  ^bb0(%output: f32):
    linalg.yield %output : f32
  }
  return
}

// -----

func.func @loop_without_a_size(%m: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} outs(%m : memref<4xf32>) { // error: shape-mismatch
  ^bb0(%output: f32):
    linalg.yield %output : f32
  }
  return
}

// -----

#maps = [affine_map<(i) -> (2 - i)>, affine_map<(i) -> (i)>]
func.func @negative_index(%m: memref<4xf32>) {
  linalg.generic {indexing_maps = #maps, iterator_types = ["parallel"]} ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) { // error: shape-mismatch
  ^bb0(%input: f32, %output: f32):
    linalg.yield %input : f32
  }
  return
}

// -----

func.func @window_past_the_end(%signal: memref<4xf32>, %filter: memref<3xf32>, %out: memref<3xf32>) {
  linalg.conv_1d ins(%signal, %filter : memref<4xf32>, memref<3xf32>) outs(%out : memref<3xf32>) // error: shape-mismatch
  return
}

// -----

func.func @dot_of_two_lengths(%a: memref<4xf32>, %b: memref<3xf32>, %out: memref<f32>) {
  linalg.dot ins(%a, %b : memref<4xf32>, memref<3xf32>) outs(%out : memref<f32>) // error: shape-mismatch
  return
}

// -----

func.func @yield_of_another_type(%m: memref<4xf32>, %n: index) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<4xf32>) {
  ^bb0(%output: f32):
    linalg.yield %n : index // error: signature
  }
  return
}

// -----

func.func @index_of_no_loop(%m: memref<4xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<4xindex>) {
  ^bb0(%output: index):
    %column = linalg.index 1 : index // error: shape-mismatch
    linalg.yield %column : index
  }
  return
}

// -----

func.func @loop_of_two_hidden_sizes(%t: tensor<4xf32>) {
  %c5 = arith.constant 5 : index
  %five = tensor.empty(%c5) : tensor<?xf32>
  %0 = linalg.exp ins(%t : tensor<4xf32>) outs(%five : tensor<?xf32>) -> tensor<?xf32> // warning: hidden-mismatch
  return
}
