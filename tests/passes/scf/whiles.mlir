// passes: canonicalize
func.func private @poll() -> i1
func.func private @test(i1)
func.func private @step(i32) -> i32
func.func private @mix(i32, f32) -> (i32, f32)

func.func @condition_holds_in_the_body() -> i1 {
  %last = scf.while : () -> i1 {
    %more = func.call @poll() : () -> i1
    scf.condition(%more) %more : i1
  } do {
^body(%held: i1):
    func.call @test(%held) : (i1) -> ()
    scf.yield
  }
  return %last : i1
}

func.func @comparison_is_repeated(%start: i32, %limit: i32) {
  scf.while (%x = %start) : (i32) -> i32 {
    %less = arith.cmpi slt, %x, %limit : i32
    scf.condition(%less) %x : i32
  } do {
^body(%y: i32):
    %opposite = arith.cmpi sge, %y, %limit : i32
    func.call @test(%opposite) : (i1) -> ()
    %unsigned = arith.cmpi ult, %y, %limit : i32
    func.call @test(%unsigned) : (i1) -> ()
    %next = func.call @step(%y) : (i32) -> i32
    scf.yield %next : i32
  }
  return
}

func.func @arguments_are_swapped(%n: i32, %x: f32) -> (f32, i32) {
  %float, %integer = scf.while (%a = %n, %b = %x) : (i32, f32) -> (f32, i32) {
    %more = func.call @poll() : () -> i1
    scf.condition(%more) %b, %a : f32, i32
  } do {
^body(%c: f32, %d: i32):
    %e, %f = func.call @mix(%d, %c) : (i32, f32) -> (i32, f32)
    scf.yield %e, %f : i32, f32
  }
  return %float, %integer : f32, i32
}

func.func @branch_on_the_condition(%start: i32, %fallback: i32) -> i32 {
  %result = scf.while (%x = %start) : (i32) -> i32 {
    %more = func.call @poll() : () -> i1
    %value = scf.if %more -> i32 {
      %next = func.call @step(%x) : (i32) -> i32
      scf.yield %next : i32
    } else {
      scf.yield %fallback : i32
    }
    scf.condition(%more) %value : i32
  } do {
^body(%y: i32):
    scf.yield %y : i32
  }
  return %result : i32
}
