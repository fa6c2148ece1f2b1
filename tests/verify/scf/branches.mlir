func.func @results_without_else(%flag: i1, %x: f32) {
  %0 = scf.if %flag -> f32 { // error: region
    scf.yield %x : f32
  }
  return
}

// -----

func.func @region_without_a_block() {
  "scf.execute_region"() ({}) : () -> () // error: region
  return
}

// -----

func.func @case_given_twice(%n: index) {
  scf.index_switch %n // error: invalid-op
  case 1 {
    scf.yield
  }
  case 1 {
    scf.yield
  }
  default {
  }
  return
}

// -----

func.func @value_without_a_case(%n: index) {
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ // error: arity
    scf.yield
  }) : (index) -> ()
  return
}
