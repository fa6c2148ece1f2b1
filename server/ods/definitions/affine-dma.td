// MLIR defines these two ops in C++ only.

include "mlir/IR/OpBase.td"

def Affine_Dialect : Dialect {
  let name = "affine";
}

def AffineDmaStartOp : Op<Affine_Dialect, "dma_start"> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasCustomAssemblyFormat = 1;
}

def AffineDmaWaitOp : Op<Affine_Dialect, "dma_wait"> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasCustomAssemblyFormat = 1;
}
