// passes: canonicalize
func.func private @first()
func.func private @second()
func.func private @test(i1)
func.func private @make() -> i32

func.func @negated_condition(%flag: i1) {
  %true = arith.constant true
  %not = arith.xori %flag, %true : i1
  scf.if %not {
    func.call @first() : () -> ()
  } else {
    func.call @second() : () -> ()
  }
  return
}

func.func @constant_conditions() {
  %true = arith.constant true
  %false = arith.constant false
  scf.if %true {
    func.call @first() : () -> ()
  }
  func.call @first() : () -> ()
  scf.if %false {
    func.call @second() : () -> ()
  }
  return
}

func.func @known_condition(%flag: i1) {
  scf.if %flag {
    func.call @test(%flag) : (i1) -> ()
  } else {
    func.call @test(%flag) : (i1) -> ()
  }
  return
}

func.func @empty_else(%flag: i1) {
  scf.if %flag {
    func.call @first() : () -> ()
  } else {
  }
  return
}

func.func @opposite_neighbours(%flag: i1) {
  %true = arith.constant true
  %not = arith.xori %flag, %true : i1
  scf.if %flag {
    func.call @first() : () -> ()
  }
  scf.if %not {
    func.call @second() : () -> ()
  }
  return
}

func.func @nested(%outer: i1, %inner: i1, %fallback: i32) -> i32 {
  %result = scf.if %outer -> i32 {
    %made = scf.if %inner -> i32 {
      %new = func.call @make() : () -> i32
      scf.yield %new : i32
    } else {
      scf.yield %fallback : i32
    }
    scf.yield %made : i32
  } else {
    scf.yield %fallback : i32
  }
  return %result : i32
}

func.func @nested_with_different_fallbacks(%outer: i1, %inner: i1, %a: i32, %b: i32) -> i32 {
  %result = scf.if %outer -> i32 {
    %made = scf.if %inner -> i32 {
      %new = func.call @make() : () -> i32
      scf.yield %new : i32
    } else {
      scf.yield %a : i32
    }
    scf.yield %made : i32
  } else {
    scf.yield %b : i32
  }
  return %result : i32
}

func.func @equal_results(%flag: i1, %a: i32) -> (i32, i32) {
  %one, %other = scf.if %flag -> (i32, i32) {
    %new = func.call @make() : () -> i32
    scf.yield %new, %new : i32, i32
  } else {
    scf.yield %a, %a : i32, i32
  }
  return %one, %other : i32, i32
}

func.func @constant_case() {
  %five = arith.constant 5 : index
  scf.index_switch %five
  case 2 {
    func.call @first() : () -> ()
    scf.yield
  }
  case 5 {
    func.call @second() : () -> ()
    scf.yield
  }
  default {
  }
  return
}

func.func @regions() -> i32 {
  %inlined = scf.execute_region -> i32 {
    %new = func.call @make() : () -> i32
    scf.yield %new : i32
  }
  scf.execute_region no_inline {
    func.call @first() : () -> ()
    scf.yield
  }
  return %inlined : i32
}

func.func @region_with_several_blocks(%flag: i1, %a: i32) -> i32 {
  %result = scf.execute_region -> i32 {
    cf.cond_br %flag, ^make, ^keep
^make:
    %new = func.call @make() : () -> i32
    scf.yield %new : i32
^keep:
    func.call @first() : () -> ()
    scf.yield %a : i32
  }
  func.call @second() : () -> ()
  return %result : i32
}
