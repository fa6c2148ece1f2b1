func.func @constants_and_shapes(%x: tensor<2x3xf32>, %given: !tosa.shape<1>) {
  %one = tosa.const_shape {values = dense<[6]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %two = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %given : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xf32> // error: invalid-op
  %1 = tosa.add_shape %one, %two : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<2> // error: shape-mismatch
  %2 = tosa.dim %x {axis = 2 : i32} : (tensor<2x3xf32>) -> !tosa.shape<1> // error: invalid-attribute
  %vector = "tosa.const"() {values = dense<1> : vector<2xi32>} : () -> tensor<2xi32> // error: type-constraint
  %floats = "tosa.const"() {values = dense<1.0> : tensor<2xf32>} : () -> tensor<2xi32> // error: type-mismatch
  %short = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<3> // error: shape-mismatch
  return
}
