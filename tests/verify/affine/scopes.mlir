func.func @symbols_defined_in_a_loop(%n: index, %m: memref<?xf32>) {
  affine.for %i = 0 to 8 {
    %zero = arith.constant 0 : index
    %pure = arith.addi %n, %n : index
    %outer_size = memref.dim %m, %zero : memref<?xf32>
    %local = memref.alloc(%n) : memref<?xf32>
    %local_size = memref.dim %local, %zero : memref<?xf32>
    %0 = affine.load %m[symbol(%pure) + symbol(%outer_size) + symbol(%local_size)] : memref<?xf32>
    memref.dealloc %local : memref<?xf32>
  }
  return
}

// -----

func.func @counter_as_a_symbol() {
  affine.for %i = 0 to 8 {
    %0 = affine.apply affine_map<()[n] -> (n)>()[%i] // error: invalid-op
  }
  return
}

// -----

func.func @size_that_follows_the_counter() {
  %zero = arith.constant 0 : index
  affine.for %i = 0 to 8 {
    %local = memref.alloc(%i) : memref<?xf32>
    %size = memref.dim %local, %zero : memref<?xf32>
    affine.for %j = 0 to %size { // error: invalid-op
    }
    memref.dealloc %local : memref<?xf32>
  }
  return
}

// -----

func.func @counter_of_another_dialect(%n: index) {
  scf.for %i = %n to %n step %n {
    affine.if affine_set<(i) : (i >= 0)>(%i) { // error: invalid-op
    }
  }
  return
}
