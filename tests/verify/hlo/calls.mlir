func.func private @expansion(tensor<2xf32>) -> tensor<2xf32>

func.func @valid(%x: tensor<2xf32>) {
  %0 = stablehlo.optimization_barrier %x : tensor<2xf32>
  %1 = stablehlo.custom_call @blur(%x) {api_version = 4 : i32, backend_config = {radius = 2}} : (tensor<2xf32>) -> tensor<2xf32>
  %2 = stablehlo.custom_call @blur(%x) {operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = [dense<0> : tensor<1xindex>]} : (tensor<2xf32>) -> tensor<2xf32>
  %3 = stablehlo.custom_call @blur(%x) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<2xf32>) -> tensor<2xf32>
  %4 = stablehlo.composite "image.blur" %x {decomposition = @expansion} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func private @expansion(tensor<2xf32>) -> tensor<2xf32>

func.func @invalid(%x: tensor<2xf32>, %tuple: tuple<tensor<2xf32>>) {
  %0 = "stablehlo.tuple"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tuple<tensor<2xf32>> // error: signature
  %1 = stablehlo.get_tuple_element %tuple[1] : (tuple<tensor<2xf32>>) -> tensor<2xf32> // error: shape-mismatch
  %2 = "stablehlo.optimization_barrier"(%x) : (tensor<2xf32>) -> tensor<3xf32> // error: signature
  %3 = stablehlo.custom_call @blur(%x) {backend_config = {radius = 2}} : (tensor<2xf32>) -> tensor<2xf32> // error: invalid-attribute
  %4 = stablehlo.custom_call @blur(%x) {operand_layouts = [dense<0> : tensor<1xindex>]} : (tensor<2xf32>) -> tensor<2xf32> // error: invalid-attribute
  %5 = stablehlo.custom_call @blur(%tuple) {operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = [dense<0> : tensor<1xindex>]} : (tuple<tensor<2xf32>>) -> tensor<2xf32> // error: type-constraint
  %6 = stablehlo.custom_call @blur(%x) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>]} : (tensor<2xf32>) -> tensor<2xf32> // error: invalid-attribute
  %7 = stablehlo.composite "blur" %x {decomposition = @expansion} : (tensor<2xf32>) -> tensor<2xf32> // error: invalid-attribute
  return
}
