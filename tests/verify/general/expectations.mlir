// An error that its test expects is a hint. One that it does not expect stays an error.
func.func @expected(%x: i32) {
  // expected-error @+1 {{other words than ours}}
  %a = arith.addi %x, %missing : i32 // hint: undefined-value
  // expected-error-re @below {{.*}}
  // expected-note @below {{a designator is passed over}}
  %b = arith.addi %x, %absent : i32 // hint: undefined-value
  %c = arith.addi %x, %lost : i32 // hint: undefined-value
  // expected-error @above {{again}}
  %d = arith.addi %x, %gone : i32 loc("elsewhere.py":1:1) // error: undefined-value
  // expected-error @+1 {{a pass may raise this}}
  return
}

// -----

// expected-error @unknown {{anywhere}}
cf.assert %missing, "" // hint: undefined-value

// -----

// Once every expectation is met, what else is wrong is a hint too.
func.func @follow_on(%x: i32) -> i64 {
  // expected-error @+1 {{the author cares for this alone}}
  %a = arith.addf %x, %x : i32 // hint: type-constraint
  %b = arith.nothing // hint: unknown-op
  return %x : i32 // hint: signature
}

// -----

// MLIR blames the token after an op that ends too soon.
func.func @next_token(%x: i32) {
  %a = arith.addi %x, %x // hint: syntax
  // expected-error @+1 {{expected ':'}}
  return
}

// ----- // a marker may have a note

func.func @prose(%x: i32) {
  // An expected-error @below without a pattern is prose.
  %a = arith.addi %x, %missing : i32 // error: undefined-value
  return
}

// ----- // and still splits

func.func private @prose()
func.func private @once()
// -------
func.func private @once() // error: redefined-symbol
// -----// IR Dump After CSE (cse) //----- //
func.func private @once()
