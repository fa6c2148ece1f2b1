omp.private {type = private} @scratch : i32

func.func @mapped(%pointer: !llvm.ptr, %count: i32, %length: index) {
  %field = omp.map.info var_ptr(%pointer : !llvm.ptr, i32) map_clauses(always, tofrom) capture(ByRef) -> !llvm.ptr
  %whole = omp.map.info var_ptr(%pointer : !llvm.ptr, i64) map_clauses(delete) capture(ByCopy)
      members(%field : [0, 1] : !llvm.ptr) -> !llvm.ptr

  omp.target depend(taskdependin -> %pointer : !llvm.ptr) map_entries(%field -> %mapped : !llvm.ptr)
      private(@scratch %pointer -> %own [map_idx=0] : !llvm.ptr) {
    llvm.store %mapped, %own : !llvm.ptr, !llvm.ptr
    omp.terminator
  }
  omp.target_data use_device_ptr(%field -> %on_device : !llvm.ptr) {
    omp.terminator
  }

  %memory = omp.target_allocmem %count : i32, f32, %length
  return
}
