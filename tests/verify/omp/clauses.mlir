omp.declare_reduction @sum : f32 init {
^entry(%unused: f32):
  %zero = arith.constant 0.0 : f32
  omp.yield(%zero : f32)
} combiner {
^entry(%left: f32, %right: f32):
  %sum = arith.addf %left, %right : f32
  omp.yield(%sum : f32)
}

func.func @clauses(%total: !llvm.ptr, %data: memref<i32>, %chunk: i32, %n: index) {
  omp.parallel allocate(%data : memref<i32> -> %data : memref<i32>) {
    omp.wsloop order(reproducible:concurrent) schedule(dynamic = %chunk : i32, monotonic, simd)
        reduction(@sum %total -> %partial : !llvm.ptr) {
      omp.loop_nest (%i, %j) : index = (%n, %n) to (%n, %n) inclusive step (%n, %n) collapse(2) {
        omp.yield
      }
    }
    omp.terminator
  }
  return
}
