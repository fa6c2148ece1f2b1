// passes: lhlo-copy-removal
func.func private @anything()

func.func @removed(%x: f32, %out: memref<4xf32>) -> memref<4xf32> {
  %first = memref.alloc() : memref<4xf32>
  linalg.fill ins(%x : f32) outs(%first : memref<4xf32>)
  linalg.copy ins(%first : memref<4xf32>) outs(%out : memref<4xf32>)
  memref.dealloc %first : memref<4xf32>
  %second = memref.alloc() : memref<4xf32>
  "lmhlo.negate"(%out, %second) : (memref<4xf32>, memref<4xf32>) -> ()
  %late = memref.alloc() : memref<4xf32>
  memref.copy %second, %late : memref<4xf32> to memref<4xf32>
  return %late : memref<4xf32>
}

func.func @kept(%x: f32, %i: index, %out: memref<4xf32>) -> (f32, f32) {
  %view = memref.cast %out : memref<4xf32> to memref<?xf32>
  %target_read = memref.alloc() : memref<4xf32>
  linalg.fill ins(%x : f32) outs(%target_read : memref<4xf32>)
  %old = memref.load %view[%i] : memref<?xf32>
  memref.copy %target_read, %out : memref<4xf32> to memref<4xf32>
  %past_a_call = memref.alloc() : memref<4xf32>
  linalg.fill ins(%x : f32) outs(%past_a_call : memref<4xf32>)
  call @anything() : () -> ()
  memref.copy %past_a_call, %out : memref<4xf32> to memref<4xf32>
  %from_target = memref.alloc() : memref<4xf32>
  "lmhlo.reverse"(%out, %from_target) : (memref<4xf32>, memref<4xf32>) -> ()
  memref.copy %from_target, %out : memref<4xf32> to memref<4xf32>
  %used_later = memref.alloc() : memref<4xf32>
  memref.copy %used_later, %out : memref<4xf32> to memref<4xf32>
  %new = memref.load %used_later[%i] : memref<4xf32>
  return %old, %new : f32, f32
}

// -----

// The caller passes one buffer for both, so the temporary is needed.
func.func private @reverse(%in: memref<4xf32>, %out: memref<4xf32>) {
  %temporary = memref.alloc() : memref<4xf32>
  "lmhlo.reverse"(%in, %temporary) : (memref<4xf32>, memref<4xf32>) -> ()
  memref.copy %temporary, %out : memref<4xf32> to memref<4xf32>
  return
}

func.func @in_place(%both: memref<4xf32>) {
  call @reverse(%both, %both) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}
