llvm.mlir.global internal constant @greeting("hi\00")
llvm.mlir.alias private thread_local unnamed_addr @other : i8 {
  %address = llvm.mlir.addressof @greeting : !llvm.ptr
  llvm.return %address : !llvm.ptr
}
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @all(%p: !llvm.ptr, %n: i32) -> i32 {
  %field = llvm.getelementptr inbounds %p[%n, 1, %n] : (!llvm.ptr, i32, i32) -> !llvm.ptr, !llvm.struct<(i8, array<4 x i32>)>
  %pair = llvm.cmpxchg %field, %n, %n acq_rel monotonic : !llvm.ptr, i32
  %old = llvm.extractvalue %pair[0] : !llvm.struct<(i32, i1)>
  %target = llvm.blockaddress <function = @all, tag = <id = 1>> : !llvm.ptr
  llvm.indirectbr %target : !llvm.ptr, [^print, ^done(%old : i32)]
^print:
  llvm.blocktag <id = 1>
  %count = llvm.call @printf(%p, %n) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  llvm.switch %n : i32, ^print [7: ^done(%count : i32)]
^done(%result: i32):
  llvm.return %result : i32
}

// -----

llvm.mlir.global @short("abc") : !llvm.array<2 x i8> // error: type-mismatch
llvm.func @takes_buffer(memref<2xf32>) // error: type-constraint
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @wrong(%p: !llvm.ptr, %n: i32) -> f32 {
  %a = llvm.sext %n : i32 to i16 // error: type-constraint
  %b = llvm.atomicrmw fadd %p, %n monotonic : !llvm.ptr, i32 // error: type-constraint
  %c = llvm.getelementptr %p[0, %n] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, i32)> // error: shape-mismatch
  %d = llvm.call @printf(%p) : (!llvm.ptr) -> i32 // error: invalid-attribute
  llvm.call @short() : () -> () // error: undefined-symbol
  llvm.fence monotonic // error: invalid-attribute
  llvm.return %n : i32 // error: signature
}
// -----
llvm.mlir.global private @without_initializer() : i8 {}
