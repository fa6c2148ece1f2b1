func.func @one_too_far(%n: index, %f: f32, %fixed: memref<8xf32>, %open: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c0 to %c9 step %c1 {
    memref.store %f, %fixed[%i] : memref<8xf32> // warning: out-of-bounds
  }
  scf.parallel (%i) = (%c0) to (%c9) step (%c4) {
    memref.store %f, %fixed[%i] : memref<8xf32> // warning: out-of-bounds
  }
  %buffer = memref.alloca(%n) : memref<?xf32>
  %end = arith.addi %n, %c1 : index
  scf.for %i = %c0 to %end step %c1 {
    memref.store %f, %buffer[%i] : memref<?xf32> // warning: out-of-bounds
  }
  %size = memref.dim %open, %c0 : memref<?xf32>
  memref.store %f, %open[%size] : memref<?xf32> // warning: out-of-bounds
  affine.for %i = 0 to %size {
    affine.store %f, %open[%i - 1] : memref<?xf32> // warning: out-of-bounds
  }
  affine.for %i = 0 to 5 {
    affine.for %j = 0 to affine_map<(i) -> (i + 1)>(%i) {
      %x = affine.load %fixed[%i + %j] : memref<8xf32> // warning: out-of-bounds
    }
  }
  %stop = scf.while (%i = %c0) : (index) -> index {
    %go = arith.cmpi sle, %i, %n : index
    scf.condition(%go) %i : index
  } do {
  ^bb0(%j: index):
    memref.store %f, %buffer[%j] : memref<?xf32> // warning: out-of-bounds
    %next = arith.addi %j, %c1 : index
    scf.yield %next : index
  }
  %first = arith.constant 1 : i32
  %last = arith.constant 9 : i32
  scf.for %k = %first to %last step %first : i32 {
    %i = arith.index_cast %k : i32 to index
    memref.store %f, %fixed[%i] : memref<8xf32> // warning: out-of-bounds
  }
  return
}

// -----
func.func @inside(%n: index, %f: f32, %flag: i1, %fixed: memref<8xf32>, %counts: memref<9xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %c9 = arith.constant 9 : index
  // The step jumps over the end.
  scf.for %i = %c0 to %c9 step %c3 {
    memref.store %f, %fixed[%i] : memref<8xf32>
  }
  // The loop never runs, or may end in time.
  scf.for %i = %c9 to %c9 step %c1 {
    memref.store %f, %fixed[%i] : memref<8xf32>
  }
  scf.for %i = %c0 to %n step %c1 {
    memref.store %f, %fixed[%i] : memref<8xf32>
  }
  scf.for %i = %c0 to %c9 step %n {
    memref.store %f, %fixed[%i] : memref<8xf32>
  }
  // A condition or an inner loop may skip the last iteration.
  scf.for %i = %c0 to %c9 step %c1 {
    scf.if %flag {
      memref.store %f, %fixed[%i] : memref<8xf32>
    }
    scf.for %j = %i to %c8 step %c1 {
      memref.store %f, %fixed[%i] : memref<8xf32>
    }
    %count = memref.load %counts[%i] : memref<9xindex>
    scf.for %j = %c0 to %count step %c1 {
      memref.store %f, %fixed[%i] : memref<8xf32>
    }
  }
  // The condition stops the loop in time.
  %stop = scf.while (%i = %c0) : (index) -> index {
    %go = arith.cmpi ult, %i, %c8 : index
    scf.condition(%go) %i : index
  } do {
  ^bb0(%j: index):
    memref.store %f, %fixed[%j] : memref<8xf32>
    %next = arith.addi %j, %c1 : index
    scf.yield %next : index
  }
  // Each index is bounded by the other.
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to affine_map<(i) -> (8 - i)>(%i) {
      affine.store %f, %fixed[%i + %j] : memref<8xf32>
    }
  }
  return
}
