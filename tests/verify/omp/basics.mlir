omp.private {type = private} @own : i32
func.func @all(%n: i32, %p: !llvm.ptr) {
  omp.parallel num_threads(%n : i32) proc_bind(spread) private(@own %p -> %copy : !llvm.ptr) {
    omp.wsloop nowait order(reproducible:concurrent) schedule(dynamic = %n : i32, monotonic) {
      omp.loop_nest (%i, %j) : i32 = (%n, %n) to (%n, %n) inclusive step (%n, %n) collapse(2) {
        llvm.store %j, %copy : i32, !llvm.ptr
        omp.yield
      }
    }
    omp.terminator
  }
  return
}
