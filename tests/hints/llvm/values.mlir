llvm.func @values() {
  %six = llvm.mlir.constant(6 : index) : i8
  %product = llvm.mul %six, %six : i8
  %not_if_poison = llvm.mul %product, %six overflow<nsw> : i8
  %undefined = llvm.mlir.undef : !llvm.struct<(i8, i8)>
  %half = llvm.insertvalue %product, %undefined[0] : !llvm.struct<(i8, i8)>
  %whole = llvm.insertvalue %six, %half[1] : !llvm.struct<(i8, i8)>
  %first = llvm.extractvalue %whole[0] : !llvm.struct<(i8, i8)>
  %second = llvm.extractvalue %half[1] : !llvm.struct<(i8, i8)>
  %not_from_undef = llvm.and %second, %six : i8
  llvm.return
}
