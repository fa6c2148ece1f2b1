// passes: buffer-hoisting
func.func @to_the_dominator(%c: i1, %n: index, %given: memref<?xf32>) -> memref<?xf32> {
  cf.cond_br %c, ^new, ^join(%given : memref<?xf32>)
^new:
  %m = scf.if %c -> memref<?xf32> {
    %free = memref.alloc(%n) : memref<?xf32>
    scf.yield %free : memref<?xf32>
  } else {
    %size = arith.addi %n, %n : index
    %bound = memref.alloc(%size) : memref<?xf32>
    scf.yield %bound : memref<?xf32>
  }
  cf.br ^join(%m : memref<?xf32>)
^join(%result: memref<?xf32>):
  return %result : memref<?xf32>
}

// Each round needs a buffer of its own, and a buffer that is freed must be allocated only where it is.
func.func @stays(%c: i1, %n: index, %given: memref<f32>) {
  %last = scf.for %i = %n to %n step %n iter_args(%old = %given) -> memref<f32> {
    %new = memref.alloc() : memref<f32>
    scf.yield %new : memref<f32>
  }
  %m = scf.execute_region -> memref<f32> {
    %freed = memref.alloc() : memref<f32>
    scf.yield %freed : memref<f32>
  }
  memref.dealloc %m : memref<f32>
  cf.br ^head(%last : memref<f32>)
^head(%carried: memref<f32>):
  cf.cond_br %c, ^body, ^done
^body:
  %next = memref.alloc() : memref<f32>
  cf.br ^head(%next : memref<f32>)
^done:
  return
}
