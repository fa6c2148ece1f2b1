func.func @clauses(%buffer: memref<8xf32>, %pointer: !llvm.ptr) {
  %device = acc.copyin varPtr(%buffer : memref<8xf32>) -> memref<8xf32>
  %opaque = acc.create varPtr(%pointer : !llvm.ptr) varType(f64) -> !llvm.ptr
  acc.copyout accPtr(%device : memref<8xf32>) to varPtr(%buffer : memref<8xf32>)
  return
}
