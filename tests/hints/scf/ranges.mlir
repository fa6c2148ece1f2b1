func.func @loops(%n: index, %m: memref<?x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  %c12 = arith.constant 12 : index
  scf.for %i = %c0 to %c12 step %c4 {
    %by_step = arith.cmpi slt, %i, %c9 : index
    %varies = arith.cmpi slt, %i, %c4 : index
  }
  scf.for %i = %c0 to %n step %c1 {
    %by_bound = arith.cmpi sge, %i, %n : index
  }
  scf.for unsigned %i = %c0 to %n step %c1 {
    %may_be_negative = arith.cmpi sge, %i, %c0 : index
  }
  scf.parallel (%i, %j) = (%c0, %c4) to (%c4, %c9) step (%c1, %c1) {
    %in_parallel = arith.cmpi ult, %i, %j : index
  }
  scf.forall (%i) in (4) {
    %in_forall = arith.cmpi ult, %i, %c4 : index
  }
  affine.for %i = 0 to 100 {
    %tile = affine.apply affine_map<(i) -> (i floordiv 25)>(%i)
    %least = affine.min affine_map<(i)[n] -> (i mod 4, n)>(%i)[%n]
    %most = affine.max affine_map<(i)[n] -> (i ceildiv 2, n)>(%i)[%n]
    %of_apply = arith.cmpi ult, %tile, %c4 : index
    %of_min = arith.cmpi slt, %least, %c4 : index
    %of_max = arith.cmpi slt, %most, %c0 : index
  }
  affine.parallel (%i, %j) = (0, 9) to (min(4, symbol(%n)), 12) {
    %in_affine_parallel = arith.cmpi slt, %i, %j : index
  }
  %last = scf.while (%i = %c0) : (index) -> index {
    %go = arith.cmpi ult, %i, %c12 : index
    scf.condition(%go) %i : index
  } do {
  ^bb0(%j: index):
    %in_while = arith.cmpi ult, %j, %c12 : index
    %next = arith.addi %j, %c1 : index
    scf.yield %next : index
  }
  %after_while = arith.cmpi eq, %last, %c12 : index
  %rows = memref.dim %m, %c0 : memref<?x4xf32>
  %of_dim = arith.cmpi sge, %rows, %c0 : index
  return
}

func.func @branches(%x: i8, %n: index, %flag: i1) {
  %true = arith.constant true
  %c0 = arith.constant 0 : i8
  %c5 = arith.constant 5 : i8
  %c9 = arith.constant 9 : i8
  %above = arith.cmpi sgt, %x, %c0 : i8
  %below = arith.cmpi slt, %x, %c5 : i8
  %both = arith.andi %above, %below : i1
  %neither = arith.xori %both, %true : i1
  %outside = arith.ori %neither, %flag : i1
  %clamped = scf.if %outside -> i8 {
    %unknown_here = arith.cmpi ult, %x, %c9 : i8
    scf.yield %c5 : i8
  } else {
    %known_here = arith.cmpi ult, %x, %c9 : i8
    scf.yield %x : i8
  }
  %joined = arith.cmpi ule, %clamped, %c5 : i8
  %chosen = arith.select %above, %x, %c0 : i8
  %selected = arith.cmpi slt, %chosen, %c0 : i8
  %may_wrap = arith.addi %chosen, %c9 : i8
  %after_wrapping = arith.cmpi sgt, %may_wrap, %c0 : i8
  %never_wraps = arith.addi %chosen, %c9 overflow<nsw> : i8
  %without_wrapping = arith.cmpi sgt, %never_wraps, %c0 : i8
  %two = arith.constant 2 : index
  scf.index_switch %n
  case 2 {
    %in_case = arith.cmpi eq, %n, %two : index
    scf.yield
  }
  default {
    %in_default = arith.cmpi eq, %n, %two : index
    scf.yield
  }
  %exit = scf.execute_region -> i8 {
    cf.cond_br %flag, ^first, ^second
  ^first:
    scf.yield %c0 : i8
  ^second:
    scf.yield %c5 : i8
  }
  %of_exits = arith.cmpi ult, %exit, %c9 : i8
  return
}

// An op of `index` must give the same with 32 bits as with 64.
func.func @portable(%x: index, %byte: i8, %wide: i32) {
  %c0 = index.constant 0
  %c256 = index.constant 256
  %small = index.castu %byte : i8 to index
  %sum = index.add %small, %small
  %half = index.remu %sum, %c256
  %at_both_widths = index.cmp slt(%half, %c256)
  %large = index.castu %wide : i32 to index
  %only_with_64_bits = index.cmp sge(%large, %c0)
  %narrowed = index.casts %half : index to i16
  %bits = math.ctpop %narrowed : i16
  %c17 = arith.constant 17 : i16
  %counted = arith.cmpi ult, %bits, %c17 : i16
  return
}

func.func @elements(%byte: i8, %t: tensor<4xf32>) {
  %limit = arith.constant dense<[256, 300]> : vector<2xi32>
  %wide = arith.extui %byte : i8 to i32
  %lanes = vector.broadcast %wide : i32 to vector<2xi32>
  %in_each_lane = arith.cmpi ult, %lanes, %limit : vector<2xi32>
  %c0 = arith.constant 0 : index
  %same = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<4xf32>) {
  ^bb0(%old: f32):
    %position = linalg.index 0 : index
    %of_position = arith.cmpi sge, %position, %c0 : index
    linalg.yield %old : f32
  } -> tensor<4xf32>
  return
}
