// passes: canonicalize
func.func private @visit(index, index)
func.func private @measure(index) -> f32

func.func @dim_that_runs_once(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.parallel (%i, %j) = (%zero, %zero) to (%one, %n) step (%one, %one) {
    func.call @visit(%i, %j) : (index, index) -> ()
  } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>,
                #gpu.loop_dim_map<processor = block_y, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
  return
}

func.func @dim_that_never_runs(%n: index) {
  %one = arith.constant 1 : index
  scf.parallel (%i, %j) = (%one, %one) to (%n, %one) step (%one, %one) {
    func.call @visit(%i, %j) : (index, index) -> ()
  }
  return
}

func.func @one_reduction(%start: f32) -> f32 {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %result = scf.parallel (%i) = (%one) to (%two) step (%one) init (%start) -> f32 {
    %value = func.call @measure(%i) : (index) -> f32
    scf.reduce(%value : f32) {
    ^combine(%a: f32, %b: f32):
      %difference = arith.subf %a, %b : f32
      scf.reduce.return %difference : f32
    }
  }
  return %result : f32
}

func.func @rectangle_merges(%n: index, %m: index) {
  %one = arith.constant 1 : index
  scf.parallel (%i) = (%one) to (%n) step (%one) {
    scf.parallel (%j) = (%one) to (%m) step (%one) {
      func.call @visit(%i, %j) : (index, index) -> ()
    }
  }
  return
}

func.func @triangle_stays(%n: index) {
  %one = arith.constant 1 : index
  scf.parallel (%i) = (%one) to (%n) step (%one) {
    scf.parallel (%j) = (%one) to (%i) step (%one) {
      func.call @visit(%i, %j) : (index, index) -> ()
    }
  }
  return
}
