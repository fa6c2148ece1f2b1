func.func @valid(%shape: !shape.shape, %size: !shape.size, %t: tensor<2xindex>) {
  %product = shape.reduce(%shape, %size) : !shape.shape -> !shape.size {
^body(%index: index, %extent: !shape.size, %partial: !shape.size):
    %next = shape.mul %partial, %extent : !shape.size, !shape.size -> !shape.size
    shape.yield %next : !shape.size
  }
  %held = shape.value_as_shape %t : tensor<2xindex> -> !shape.shape
  %both = shape.meet %shape, %held : !shape.shape, !shape.shape -> !shape.shape
  return
}

// -----

func.func @error_would_be_lost(%shape: !shape.shape) {
  %0 = shape.broadcast %shape, %shape : !shape.shape, !shape.shape -> tensor<?xindex> // error: type-mismatch
  return
}

// -----

func.func @no_witness() {
  %0 = "shape.assuming_all"() : () -> !shape.witness // error: arity
  return
}

// -----

func.func @constraint_on_one_shape(%shape: !shape.shape) {
  %0 = shape.cstr_broadcastable %shape : !shape.shape // error: arity
  return
}

// -----

func.func @constant_of_another_length() {
  %0 = shape.const_shape [1, 3] : tensor<3xindex> // error: shape-mismatch
  return
}

// -----

func.func @constant_of_hidden_length() {
  %0 = shape.const_shape [1, 3] : tensor<?xindex> // error: shape-mismatch
  return
}

// -----

func.func @shape_of_another_rank(%t: tensor<?x?xf32>) {
  %0 = shape.shape_of %t : tensor<?x?xf32> -> tensor<3xindex> // error: shape-mismatch
  return
}

// -----

func.func @extents_that_are_no_indices(%shape: !shape.shape) {
  %0 = shape.to_extent_tensor %shape : !shape.shape -> tensor<?xi32> // error: type-constraint
  return
}

// -----

func.func @maximum_of_indices(%n: index) {
  %0 = shape.max %n, %n : index, index -> index // error: type-constraint
  return
}

// -----

func.func @minimum_of_another_type(%shape: !shape.shape) {
  %0 = shape.min %shape, %shape : !shape.shape, !shape.shape -> !shape.size // error: type-mismatch
  return
}

// -----

func.func @size_meets_shape(%shape: !shape.shape, %n: index) {
  %0 = shape.meet %shape, %n : !shape.shape, index -> !shape.shape // error: type-mismatch
  return
}

// -----

func.func @ranks_that_cannot_meet(%a: tensor<2xindex>, %b: tensor<3xindex>) {
  %0 = shape.meet %a, %b : tensor<2xindex>, tensor<3xindex> -> tensor<?xindex> // error: shape-mismatch
  return
}

// -----

func.func @extent_of_another_type(%shape: !shape.shape) {
  shape.reduce(%shape) : !shape.shape { // error: signature
^body(%index: index, %extent: index):
    shape.yield
  }
  return
}

// -----

func.func @yield_of_another_type(%shape: !shape.shape, %size: !shape.size) {
  %0 = shape.reduce(%shape, %size) : !shape.shape -> !shape.size {
^body(%index: index, %extent: !shape.size, %partial: !shape.size):
    shape.yield %index : index // error: signature
  }
  return
}
