omp.critical.declare @lock hint(contended, speculative)

func.func private @copy(!llvm.ptr, !llvm.ptr)

func.func @clauses(%pointer: !llvm.ptr, %n: i32) {
  omp.simd aligned(%pointer : !llvm.ptr -> 16 : i64) linear(%pointer = %n : !llvm.ptr) {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  } {linear_var_types = [i32]}

  omp.taskloop num_tasks(strict, %n : i32) {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  omp.single copyprivate(%pointer -> @copy : !llvm.ptr) {
    omp.terminator
  }
  return
}

// -----

func.func @transformed(%count: i32) {
  %loop = omp.new_cli
  %outer = omp.new_cli
  %inner = omp.new_cli
  omp.canonical_loop(%loop) %i : i32 in range(%count) {
    %twice = arith.addi %i, %i : i32
    omp.terminator
  }
  omp.tile (%outer, %inner) <- (%loop) sizes(%count : i32)
  omp.unroll_heuristic(%inner)
  return
}

// -----

omp.critical.declare @lock hint(eager) // error: syntax
