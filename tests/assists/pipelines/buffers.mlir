func.func @leak(%x: f32) {
  %buffer = memref.alloc() : memref<f32> // assist: Place the deallocation of this buffer
  memref.store %x, %buffer[] : memref<f32>
  return
}

func.func @in_a_branch(%condition: i1, %given: memref<f32>) -> memref<f32> {
  %either = scf.if %condition -> memref<f32> {
    %fresh = memref.alloc() : memref<f32> // assist: Hoist this allocation
    scf.yield %fresh : memref<f32>
  } else {
    scf.yield %given : memref<f32>
  }
  return %either : memref<f32>
}

func.func @through_a_temporary(%x: f32, %target: memref<f32>) {
  %temporary = memref.alloc() : memref<f32>
  memref.store %x, %temporary[] : memref<f32>
  memref.copy %temporary, %target : memref<f32> to memref<f32> // assist: Remove redundant copy
  memref.dealloc %temporary : memref<f32>
  return
}
