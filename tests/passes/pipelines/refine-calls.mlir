// passes: refine-shapes
// A private function gets a copy for each other shape. A public one keeps its signature.
func.func @main(%a: tensor<2xf32>, %b: tensor<3xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %x = tensor.cast %a : tensor<2xf32> to tensor<?xf32>
  %y = tensor.cast %b : tensor<3xf32> to tensor<?xf32>
  %four = call @outer(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %six = call @outer(%y) : (tensor<?xf32>) -> tensor<?xf32>
  %kept = call @exported(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %four, %six, %kept : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}
func.func private @twice(%t: tensor<?xf32>) -> tensor<?xf32> {
  %both = tensor.concat dim(0) %t, %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %both : tensor<?xf32>
}
func.func private @outer(%t: tensor<?xf32>) -> tensor<?xf32> {
  %inner = call @twice(%t) : (tensor<?xf32>) -> tensor<?xf32>
  return %inner : tensor<?xf32>
}
func.func @exported(%t: tensor<?xf32>) -> tensor<?xf32> {
  return %t : tensor<?xf32>
}

// -----
// An argument without a rank, a loop that keeps its size, one that does not, and a recursion.
func.func @main(%a: tensor<2xf32>, %n: index) -> tensor<?xf32> {
  %x = tensor.cast %a : tensor<2xf32> to tensor<*xf32>
  %result = call @loops(%x, %n) : (tensor<*xf32>, index) -> tensor<?xf32>
  return %result : tensor<?xf32>
}
func.func private @loops(%t: tensor<*xf32>, %n: index) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %x = tensor.cast %t : tensor<*xf32> to tensor<?xf32>
  %same, %growing = scf.for %i = %c1 to %n step %c1 iter_args(%s = %x, %g = %x) -> (tensor<?xf32>, tensor<?xf32>) {
    %next = math.exp %s : tensor<?xf32>
    %longer = tensor.concat dim(0) %g, %s : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %next, %longer : tensor<?xf32>, tensor<?xf32>
  }
  call @forever(%same) : (tensor<?xf32>) -> ()
  return %growing : tensor<?xf32>
}
func.func private @forever(%t: tensor<?xf32>) {
  %longer = tensor.concat dim(0) %t, %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  call @forever(%longer) : (tensor<?xf32>) -> ()
  return
}

// -----
// Named dims become constants, and each dynamic op its static twin.
func.func @main(%a: tensor<4x2xf32>, %at: tensor<2xi32>, %state: tensor<2xui64>) {
  %x = stablehlo.convert %a : (tensor<4x2xf32>) -> tensor<?x2xf32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x2xf32>) -> tensor<i32>
  %is_positive = stablehlo.compare GE, %n, %one : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%is_positive) {has_side_effect = true} : (tensor<i1>) -> ()
  call @twins(%n, %x, %at, %state) : (tensor<i32>, tensor<?x2xf32>, tensor<2xi32>, tensor<2xui64>) -> ()
  return
}
func.func private @twins(%n: tensor<i32> {jax.global_constant = "n"}, %x: tensor<?x2xf32>, %at: tensor<2xi32>, %state: tensor<2xui64>) {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %two = stablehlo.constant dense<2> : tensor<1xi32>
  %zeros = stablehlo.constant dense<0> : tensor<2xi32>
  %ones = stablehlo.constant dense<1> : tensor<2xi32>
  %none = stablehlo.constant dense<0> : tensor<2x2xi32>
  %rows = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %shape = stablehlo.concatenate %rows, %two, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %turned = stablehlo.concatenate %two, %rows, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %end = stablehlo.add %at, %ones : tensor<2xi32>
  %iota = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<2xi32>) -> tensor<?x2xf32>
  %reshaped = stablehlo.dynamic_reshape %x, %turned : (tensor<?x2xf32>, tensor<2xi32>) -> tensor<2x?xf32>
  %padded = stablehlo.dynamic_pad %x, %zero, %shape, %zeros, %zeros : (tensor<?x2xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  %fixed = stablehlo.real_dynamic_slice %x, %ones, %shape, %ones : (tensor<?x2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  %moving = stablehlo.real_dynamic_slice %x, %at, %end, %ones : (tensor<?x2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  %gathered = "stablehlo.dynamic_gather"(%x, %at, %shape) {dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], start_index_map = [0, 1]>} : (tensor<?x2xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x2xf32>
  %top:2 = stablehlo.custom_call @stablehlo.dynamic_top_k(%reshaped, %n) : (tensor<2x?xf32>, tensor<i32>) -> (tensor<2x?xf32>, tensor<2x?xi32>)
  %random:2 = stablehlo.custom_call @stablehlo.dynamic_rng_bit_generator(%state, %shape) {rng_algorithm = #stablehlo<rng_algorithm DEFAULT>} : (tensor<2xui64>, tensor<2xi32>) -> (tensor<2xui64>, tensor<?x2xui32>)
  %pooled = stablehlo.custom_call @stablehlo.dynamic_reduce_window(%x, %zero, %shape, %ones, %ones, %ones, %none) {called_computations = [@sum]} : (tensor<?x2xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<?x?xf32>
  %solved = stablehlo.custom_call @solve(%x, %shape) {indices_of_shape_operands = dense<1> : tensor<1xi64>} : (tensor<?x2xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  %counts = stablehlo.convert %n : (tensor<i32>) -> tensor<f32>
  return
}
func.func @sum(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %sum = stablehlo.add %a, %b : tensor<f32>
  return %sum : tensor<f32>
}
