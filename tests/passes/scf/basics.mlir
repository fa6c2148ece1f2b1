// passes: canonicalize
func.func private @step(i32) -> i32
func.func @branches(%flag: i1, %a: i32, %b: i32) -> (i32, i32) {
  %first, %outer = scf.if %flag -> (i32, i32) {
    %next = func.call @step(%a) : (i32) -> i32
    scf.yield %next, %a : i32, i32
  } else {
    scf.yield %b, %b : i32, i32
  }
  scf.if %flag {
    %next = func.call @step(%first) : (i32) -> i32
  }
  return %first, %outer : i32, i32
}

// upstream differs on @loops: it removes an unsigned loop whose bound has its top bit set
func.func @loops(%n: index, %a: i32, %b: i32) -> (i32, i32, i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %changed, %kept = scf.for %i = %zero to %n step %one iter_args(%x = %a, %y = %b) -> (i32, i32) {
    %next = func.call @step(%x) : (i32) -> i32
    scf.yield %next, %y : i32, i32
  }
  %low = arith.constant 100 : i8
  %high = arith.constant 200 : i8
  %once = scf.for unsigned %i = %low to %high step %high iter_args(%x = %a) -> i32 : i8 {
    %next = func.call @step(%x) : (i32) -> i32
    scf.yield %next : i32
  }
  return %changed, %kept, %once : i32, i32, i32
}

func.func @swapped_values_are_not_invariant(%n: index, %a: i32, %b: i32) -> (i32, i32) {
  %one = arith.constant 1 : index
  %p, %q = scf.for %i = %one to %n step %one iter_args(%x = %a, %y = %b) -> (i32, i32) {
    scf.yield %y, %x : i32, i32
  }
  return %p, %q : i32, i32
}
