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

func.func private @once()
// -------
func.func private @once() // error: redefined-symbol
// -----// IR Dump After CSE (cse) //----- //
func.func private @once()
