func.func @valid(%n: i8, %flag: i1) {
  scf.for unsigned %i = %n to %n step %n : i8 {
  } {my.tag}
  scf.while : () -> () {
    scf.condition(%flag)
  } do {
    scf.yield
  } attributes {my.tag}
  scf.execute_region no_inline {
    scf.yield
  }
  return
}

// -----

func.func @result_of_another_type(%n: index, %x: f32) {
  %0 = "scf.for"(%n, %n, %n, %x) ({ // error: signature
^body(%i: index, %partial: f32):
    scf.yield %partial : f32
  }) : (index, index, index, f32) -> i32
  return
}

// -----

func.func @counter_of_another_type(%n: index) {
  "scf.for"(%n, %n, %n) ({ // error: region
^body(%i: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @while_without_condition() {
  scf.while : () -> () { // error: terminator
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @condition_passes_another_type(%flag: i1, %x: f32) {
  %0 = scf.while : () -> i32 { // error: signature
    scf.condition(%flag) %x : f32
  } do {
^body(%n: i32):
    scf.yield
  }
  return
}
