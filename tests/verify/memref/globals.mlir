"memref.global"() {sym_name = "open", type = memref<?xf32>} : () -> () // error: type-constraint

// -----

"memref.global"() {sym_name = "short", type = memref<4xf32>, initial_value = dense<1.0> : tensor<2xf32>} : () -> () // error: invalid-attribute

// -----

func.func @not_a_global() {
  %0 = memref.get_global @not_a_global : memref<4xf32> // error: undefined-symbol
  return
}

// -----

memref.global @table : memref<4xf32> = uninitialized
func.func @global_of_another_type() {
  %0 = memref.get_global @table : memref<2xf32> // error: type-mismatch
  return
}
