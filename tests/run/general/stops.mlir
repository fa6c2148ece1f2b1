func.func private @declared() -> i32

func.func private @forever(%n: i32) -> i32 {
  %deeper = func.call @forever(%n) : (i32) -> i32
  return %deeper : i32
}

func.func @unknown_op() {
  %read = "other.read"() : () -> i32
  return
}

func.func @no_body() {
  %result = func.call @declared() : () -> i32
  return
}

func.func @endless_recursion() {
  %zero = arith.constant 0 : i32
  %result = func.call @forever(%zero) : (i32) -> i32
  return
}

func.func @endless_loop() {
  cf.br ^again
^again:
  cf.br ^again
}

func.func @too_much_memory() {
  %first = memref.alloc() : memref<40000xi8>
  %second = memref.alloc() : memref<40000xi8>
  return
}

func.func @too_large_a_tensor() {
  %counted = stablehlo.iota dim = 0 : tensor<1000x1000xi32>
  return
}

func.func @unreachable() {
  ub.unreachable
}

func.func @branch_on_poison() {
  %flag = ub.poison : i1
  scf.if %flag {
  }
  return
}
