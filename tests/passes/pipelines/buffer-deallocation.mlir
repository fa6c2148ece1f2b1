// passes: buffer-deallocation
func.func private @use(memref<4xf32>)
func.func private @make() -> memref<4xf32>

// A view keeps its buffer alive, and a call's result is the caller's.
func.func @views(%x: f32, %i: index) {
  %a = memref.alloc() : memref<4xf32>
  %b = call @make() : () -> memref<4xf32>
  %view = memref.cast %a : memref<4xf32> to memref<?xf32>
  memref.copy %a, %b : memref<4xf32> to memref<4xf32>
  memref.store %x, %view[%i] : memref<?xf32>
  return
}

// Ownership is known on both paths and in every round, so no flag is needed.
func.func @static(%c: i1, %n: index) -> memref<4xf32> {
  %a = memref.alloc() : memref<4xf32>
  %m = scf.if %c -> memref<4xf32> {
    scf.yield %a : memref<4xf32>
  } else {
    %b = memref.alloc() : memref<4xf32>
    scf.yield %b : memref<4xf32>
  }
  %last = scf.for %i = %n to %n step %n iter_args(%old = %m) -> memref<4xf32> {
    %new = memref.alloc() : memref<4xf32>
    memref.copy %old, %new : memref<4xf32> to memref<4xf32>
    scf.yield %new : memref<4xf32>
  }
  return %last : memref<4xf32>
}

func.func @flag(%k: i32, %given: memref<4xf32>) {
  %a = memref.alloc() : memref<4xf32>
  cf.switch %k : i32, [default: ^join(%a : memref<4xf32>), 1: ^join(%given : memref<4xf32>)]
^unreached:
  cf.br ^join(%given : memref<4xf32>)
^join(%m: memref<4xf32>):
  call @use(%m) : (memref<4xf32>) -> ()
  return
}

func.func @returns(%c: i1, %given: memref<4xf32>) -> (memref<4xf32>, memref<4xf32>, memref<4xf32>) {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  %m = arith.select %c, %a, %b : memref<4xf32>
  return %given, %m, %m : memref<4xf32>, memref<4xf32>, memref<4xf32>
}

func.func @other_regions(%k: index, %w: !shape.witness, %given: memref<4xf32>) {
  %m = shape.assuming %w -> memref<4xf32> {
    %picked = scf.index_switch %k -> memref<4xf32>
    case 0 {
      %a = memref.alloc() : memref<4xf32>
      scf.yield %a : memref<4xf32>
    }
    default {
      scf.yield %given : memref<4xf32>
    }
    shape.assuming_yield %picked : memref<4xf32>
  }
  scf.forall (%i) in (4) {
    %scratch = memref.alloc() : memref<4xf32>
    memref.copy %m, %scratch : memref<4xf32> to memref<4xf32>
  }
  return
}

// -----

// Frees that are there stay. Only the path that lacks one gets one.
func.func @existing(%c: i1, %d: i1, %n: index) {
  %true = arith.constant true
  %half = memref.alloc() : memref<4xf32>
  %always = memref.alloc() : memref<4xf32>
  %either = memref.alloc() : memref<4xf32>
  scf.if %c {
    memref.dealloc %half : memref<4xf32>
    memref.dealloc %either : memref<4xf32>
  }
  scf.if %d {
    memref.dealloc %either : memref<4xf32>
  }
  scf.if %true {
    memref.dealloc %always : memref<4xf32>
  }
  %small = memref.alloc() : memref<4xf32>
  %large = memref.realloc %small : memref<4xf32> to memref<8xf32>
  return
}

// -----

func.func @consumes(%m: memref<f32>, %c: i1) {
  cf.cond_br %c, ^again, ^free
^again:
  call @consumes(%m, %c) : (memref<f32>, i1) -> ()
  return
^free:
  memref.dealloc %m : memref<f32>
  return
}

// None of these is freed.
func.func @escapes(%c: i1, %table: memref<memref<f32>>) -> tensor<f32> {
  %unknown = memref.alloc() : memref<f32>
  "other.keep"(%unknown) : (memref<f32>) -> ()
  %stored = memref.alloc() : memref<f32>
  memref.store %stored, %table[] : memref<memref<f32>>
  %consumed = memref.alloc() : memref<f32>
  call @consumes(%consumed, %c) : (memref<f32>, i1) -> ()
  %later = memref.alloc() : memref<f32>
  %token = async.execute {
    %x = memref.load %later[] : memref<f32>
    async.yield
  }
  %seen = memref.alloc() : memref<f32>
  %t = bufferization.to_tensor %seen : memref<f32> to tensor<f32>
  return %t : tensor<f32>
}
// -----
func.func @input_that_is_never_read(%out: memref<2xi8>, %value: i8) {
  %ignored = memref.alloc() : memref<2xi8>
  linalg.map ins(%ignored : memref<2xi8>) outs(%out : memref<2xi8>) (%element: i8, %old: i8) {
    linalg.yield %value : i8
  }
  return
}
