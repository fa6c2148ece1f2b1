// passes: canonicalize
func.func private @visit(index)

func.func @idle_loops(%n: index, %a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %never_runs = affine.for %i = 4 to 4 iter_args(%x = %a) -> i32 {
    %next = arith.addi %x, %b : i32
    affine.yield %next : i32
  }
  %kept, %replaced = affine.for %i = 0 to 4 iter_args(%x = %a, %y = %a) -> (i32, i32) {
    affine.yield %x, %b : i32, i32
  }
  %may_not_run = affine.for %i = 0 to %n iter_args(%x = %a) -> i32 {
    affine.yield %b : i32
  }
  return %never_runs, %kept, %replaced, %may_not_run : i32, i32, i32, i32
}

func.func @swapped_values_stay(%a: i32, %b: i32) -> (i32, i32) {
  %first, %second = affine.for %i = 0 to 2 iter_args(%x = %a, %y = %b) -> (i32, i32) {
    affine.yield %y, %x : i32, i32
  }
  return %first, %second : i32, i32
}

func.func @bounds(%n: index) {
  %four = arith.constant 4 : index
  affine.for %i = max affine_map<()[k] -> (k, 0)>()[%four] to min affine_map<()[n] -> (n, 16, 32)>()[%n] {
    func.call @visit(%i) : (index) -> ()
  }
  %twice = affine.apply affine_map<()[n] -> (n * 2)>()[%n]
  affine.parallel (%i) = (0) to (symbol(%twice)) {
    func.call @visit(%i) : (index) -> ()
  }
  return
}

func.func @conditions(%n: index) {
  %less = affine.apply affine_map<()[n] -> (n - 4)>()[%n]
  affine.if affine_set<()[k] : (k >= 0)>()[%less] {
    func.call @visit(%n) : (index) -> ()
  } else {
  }
  return
}

func.func @constant_conditions(%a: index, %b: index) {
  affine.if affine_set<() : (0 == 0)>() {
    func.call @visit(%a) : (index) -> ()
  }
  affine.if affine_set<() : (1 == 0)>() {
    func.call @visit(%b) : (index) -> ()
  }
  return
}
