func.func @terms(%nibble: !smt.bv<4>, %f: !smt.func<(!smt.bv<12>, !smt.int) !smt.bool>) -> !smt.bool {
  %byte = smt.bv.repeat 2 times %nibble : !smt.bv<4>
  %twelve = smt.bv.concat %byte, %nibble : !smt.bv<8>, !smt.bv<4>
  %huge = smt.int.constant -340282366920938463463374607431768211457
  %holds = smt.apply_func %f(%twelve, %huge) : !smt.func<(!smt.bv<12>, !smt.int) !smt.bool>
  return %holds : !smt.bool
}

// -----

func.func @widths(%nibble: !smt.bv<4>) -> !smt.bv<4> {
  %none = smt.bv.repeat 0 times %nibble : !smt.bv<4> // error: invalid-type
  %byte = smt.bv.concat %nibble, %nibble : !smt.bv<4>, !smt.bv<4>
  return %byte : !smt.bv<4> // error: type-mismatch
}
