// passes: canonicalize
func.func @stored_buffer_escapes(%slot: memref<memref<4xf32>>) {
  %buffer = memref.alloc() : memref<4xf32>
  memref.store %buffer, %slot[] : memref<memref<4xf32>>
  return
}

func.func @empty_copy(%a: memref<0x4xf32>, %b: memref<0x4xf32>) {
  memref.copy %a, %b : memref<0x4xf32> to memref<0x4xf32>
  return
}

func.func @scope_without_allocations(%x: f32, %m: memref<f32>, %y: f32, %other: memref<f32>) {
  memref.alloca_scope {
    memref.store %x, %m[] : memref<f32>
  }
  memref.store %y, %other[] : memref<f32>
  return
}

func.func private @use(memref<?xf32>)
func.func @scope_that_frees_early_stays(%n: index, %x: f32, %m: memref<f32>) {
  memref.alloca_scope {
    %scratch = memref.alloca(%n) : memref<?xf32>
    func.call @use(%scratch) : (memref<?xf32>) -> ()
  }
  memref.store %x, %m[] : memref<f32>
  return
}

func.func @scope_at_the_end_of_a_branch(%condition: i1, %n: index) {
  scf.if %condition {
    memref.alloca_scope {
      %scratch = memref.alloca(%n) : memref<?xf32>
      func.call @use(%scratch) : (memref<?xf32>) -> ()
    }
  }
  return
}
