ml_program.global private mutable @count(dense<0> : tensor<i32>) : tensor<i32>

ml_program.subgraph @ordered() -> tensor<i32> {
  %value, %loaded = ml_program.global_load_graph @count ordering(() -> !ml_program.token) : tensor<i32>
  %stored = ml_program.global_store_graph @count = %value ordering(%loaded -> !ml_program.token) : tensor<i32>
  ml_program.output %value : tensor<i32>
}

// -----

ml_program.func @wrong(%x: i32) -> f32 {
  ml_program.return %x : i32 // error: signature
}
