func.func @valid(%t: tensor<4x6xf32>, %at: tensor<3x1xindex>, %row: tensor<6xf32>) {
  %rows = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<3x6xf32>
  %back = tensor.scatter %rows into %t[%at] scatter_dims([0]) unique : (tensor<3x6xf32>, tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<4x6xf32>
  %joined = scf.forall (%i) in (3) shared_outs(%out = %t) -> tensor<4x6xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 0] [1, 6] [1, 1] : tensor<6xf32> into tensor<4x6xf32>
    }
  }
  return
}

// -----

func.func @insert_with_too_few_indices(%x: f32, %t: tensor<4x4xf32>, %i: index) {
  %0 = tensor.insert %x into %t[%i] : tensor<4x4xf32> // error: shape-mismatch
  return
}

// -----

func.func @too_few_offsets(%t: tensor<4x4xf32>) {
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4x4xf32> to tensor<2xf32> // error: shape-mismatch
  return
}

// -----

func.func @negative_offset(%t: tensor<4xf32>) {
  %0 = tensor.extract_slice %t[-1] [2] [1] : tensor<4xf32> to tensor<2xf32> // error: shape-mismatch
  return
}

// -----

func.func @inserted_past_the_end(%part: tensor<2xf32>, %t: tensor<4xf32>) {
  %0 = tensor.insert_slice %part into %t[1] [2] [3] : tensor<2xf32> into tensor<4xf32> // error: shape-mismatch
  return
}

// -----

func.func @parallel_insert_on_its_own(%part: tensor<2xf32>, %t: tensor<4xf32>) {
  tensor.parallel_insert_slice %part into %t[0] [2] [1] : tensor<2xf32> into tensor<4xf32> // error: placement
  return
}

// -----

func.func @gathered_dims_out_of_order(%t: tensor<4x6xf32>, %at: tensor<3x2xindex>) {
  %0 = tensor.gather %t[%at] gather_dims([1, 0]) : (tensor<4x6xf32>, tensor<3x2xindex>) -> tensor<3xf32> // error: shape-mismatch
  return
}

// -----

func.func @too_many_coordinates(%t: tensor<4x6xf32>, %at: tensor<3x2xindex>) {
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x6xf32>, tensor<3x2xindex>) -> tensor<3x6xf32> // error: shape-mismatch
  return
}

// -----

func.func @gathered_shape(%t: tensor<4x6xf32>, %at: tensor<3x1xindex>) {
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<3x4xf32> // error: shape-mismatch
  return
}

// -----

func.func @scatter_may_repeat(%rows: tensor<3x6xf32>, %t: tensor<4x6xf32>, %at: tensor<3x1xindex>) {
  %0 = tensor.scatter %rows into %t[%at] scatter_dims([0]) : (tensor<3x6xf32>, tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<4x6xf32> // error: invalid-op
  return
}
