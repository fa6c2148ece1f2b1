func.func private @show(memref<?xf32>)

func.func @after_free(%i: index) -> memref<4xf32> {
  %a = memref.alloc() : memref<4xf32>
  %view = memref.cast %a : memref<4xf32> to memref<?xf32>
  memref.dealloc %a : memref<4xf32>
  %size = memref.dim %view, %i : memref<?xf32>
  %x = memref.load %view[%size] : memref<?xf32> // warning: use-after-free
  call @show(%view) : (memref<?xf32>) -> () // warning: use-after-free
  memref.dealloc %view : memref<?xf32> // warning: double-free
  return %a : memref<4xf32> // warning: use-after-free
}

func.func @on_every_path(%c: i1, %x: f32, %a: memref<f32>, %b: memref<f32>, %d: memref<f32>) {
  %true = arith.constant true
  scf.if %c {
    memref.dealloc %a : memref<f32>
    memref.dealloc %b : memref<f32>
  } else {
    memref.dealloc %a : memref<f32>
  }
  scf.if %true {
    memref.dealloc %d : memref<f32>
  }
  cf.br ^next
^next:
  memref.store %x, %a[] : memref<f32> // warning: use-after-free
  memref.store %x, %b[] : memref<f32>
  memref.store %x, %d[] : memref<f32> // warning: use-after-free
  return
}

// -----

memref.global @state : memref<f32>

func.func @not_on_the_heap() -> memref<f32> {
  %false = arith.constant false
  %stack = memref.alloca() : memref<f32>
  %state = memref.get_global @state : memref<f32>
  memref.dealloc %stack : memref<f32> // warning: invalid-free
  memref.dealloc %state : memref<f32> // warning: invalid-free
  scf.if %false {
    memref.dealloc %state : memref<f32>
  }
  return %stack : memref<f32> // warning: returned-stack
}

// -----

func.func @reads(%m: memref<f32>) -> f32 {
  %x = memref.load %m[] : memref<f32>
  return %x : f32
}

func.func @consumes(%m: memref<f32>) {
  memref.dealloc %m : memref<f32>
  return
}

func.func @before_deallocation() -> f32 {
  %a = memref.alloc() : memref<f32> // hint: never-freed
  %x = call @reads(%a) : (memref<f32>) -> f32
  return %x : f32
}

func.func @one_forgotten(%c: i1) {
  %lost = memref.alloc() : memref<f32> // warning: leak
  %given = memref.alloc() : memref<f32>
  %hidden = memref.alloc() : memref<f32>
  %early = memref.alloc() : memref<f32> // warning: leak
  memref.copy %lost, %early : memref<f32> to memref<f32>
  call @consumes(%given) : (memref<f32>) -> ()
  "other.keep"(%hidden) : (memref<f32>) -> ()
  cf.cond_br %c, ^leave, ^finish
^leave:
  return
^finish:
  memref.dealloc %early : memref<f32>
  return
}

// -----

// Each round has a buffer of its own, and the flag tells which buffers are still to be freed.
func.func @sound(%c: i1, %x: f32, %given: memref<f32>) {
  cf.br ^round
^round:
  %a = memref.alloc() : memref<f32>
  memref.store %x, %a[] : memref<f32>
  memref.dealloc %a : memref<f32>
  cf.cond_br %c, ^round, ^done
^done:
  %m = scf.if %c -> memref<f32> {
    %new = memref.alloc() : memref<f32>
    scf.yield %new : memref<f32>
  } else {
    scf.yield %given : memref<f32>
  }
  scf.if %c {
    memref.dealloc %m : memref<f32>
  }
  return
}

// -----

func.func private @declared() -> memref<f32>
func.func @makes() -> memref<f32> {
  %new = memref.alloc() : memref<f32>
  return %new : memref<f32>
}
func.func @hands_back(%given: memref<f32>) -> memref<f32> {
  return %given : memref<f32>
}
func.func @owns_results(%lent: memref<f32>) {
  %freed = call @makes() : () -> memref<f32>
  %lost = call @makes() : () -> memref<f32> // warning: leak
  %same = call @hands_back(%lent) : (memref<f32>) -> memref<f32>
  %unseen = call @declared() : () -> memref<f32>
  memref.dealloc %freed : memref<f32>
  return
}
// -----
func.func @freed_in_loops(%count: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %twice = memref.alloc() : memref<2xi8>
  scf.for %i = %c0 to %c2 step %c1 {
    memref.dealloc %twice : memref<2xi8> // warning: double-free
  }
  %thrice = memref.alloc() : memref<2xi8>
  affine.for %i = 0 to 3 {
    memref.dealloc %thrice : memref<2xi8> // warning: double-free
  }
  %once = memref.alloc() : memref<2xi8>
  scf.for %i = %c0 to %c2 step %c2 {
    memref.dealloc %once : memref<2xi8>
  }
  %maybe_once = memref.alloc() : memref<2xi8>
  scf.for %i = %c0 to %count step %c1 {
    memref.dealloc %maybe_once : memref<2xi8>
  }
  %in_one_iteration = memref.alloc() : memref<2xi8>
  scf.for %i = %c0 to %c2 step %c1 {
    %own = memref.alloc() : memref<2xi8>
    memref.dealloc %own : memref<2xi8>
    %is_first = arith.cmpi eq, %i, %c0 : index
    scf.if %is_first {
      memref.dealloc %in_one_iteration : memref<2xi8>
    }
  }
  return
}
func.func @freed_in_branches(%condition: i1) {
  %true = arith.constant true
  %in_one = memref.alloc() : memref<2xi8> // warning: leak
  %in_both = memref.alloc() : memref<2xi8>
  %in_two_ops = memref.alloc() : memref<2xi8>
  %always = memref.alloc() : memref<2xi8>
  scf.if %condition {
    memref.dealloc %in_both : memref<2xi8>
    memref.dealloc %in_two_ops : memref<2xi8>
  } else {
    memref.dealloc %in_one : memref<2xi8>
    memref.dealloc %in_both : memref<2xi8>
  }
  %opposite = arith.xori %condition, %true : i1
  scf.if %opposite {
    memref.dealloc %in_two_ops : memref<2xi8>
  }
  scf.if %true {
    memref.dealloc %always : memref<2xi8>
  }
  return
}
