// passes: canonicalize
// upstream differs: this is the syntax of a later release.

// New ops are written as the chunk's release reads them.
func.func @slices(%lanes: vector<8xf32>) -> vector<2xf32> {
  %whole = vector.extract_strided_slice %lanes offsets = [0], sizes = [8], strides = [1] : vector<8xf32> to vector<8xf32>
  %pair = vector.extract_strided_slice %whole offsets = [1], sizes = [2], strides = [1] : vector<8xf32> to vector<2xf32>
  return %pair : vector<2xf32>
}

func.func @constants(%rows: tensor<2x3xf32>) -> (tensor<2xi32>, tensor<2x3xf32>) {
  %one = tosa.const values(dense<1> : tensor<2xi32>) : () -> tensor<2xi32>
  %two = tosa.add %one, %one : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %clamped = tosa.clamp %rows min_val(0.0 : f32) max_val(6.0 : f32) nan_mode<IGNORE> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %two, %clamped : tensor<2xi32>, tensor<2x3xf32>
}

func.func @others(%values: tensor<4xf32>, %x: f32) -> (memref<?xf32>, tensor<4xf32>, f32) {
  %four = arith.constant 4 : index
  %buffer = memref.alloc(%four) alignment = 64 : memref<?xf32>
  %powers = linalg.elementwise <exp> ins(%values : tensor<4xf32>) outs(%values : tensor<4xf32>) -> tensor<4xf32>
  %sum = llvm.fadd %x, %x fastmath<nnan> : f32
  gpu.barrier memfence [#gpu.address_space<workgroup>]
  "sink.axis"() {axis = #gpu.dim<x>} : () -> ()
  return %buffer, %powers, %sum : memref<?xf32>, tensor<4xf32>, f32
}

// -----

// upstream differs: this is the syntax of a later release.
// MLIR 22's folds know nothing of these attributes, so they leave the ops alone.
func.func @meanings() -> (f32, i16) {
  %one = arith.constant 1.0 : f32
  %tiny = arith.constant 1.0e-20 : f32
  %above = arith.addf %one, %tiny upward : f32

  %byte = arith.constant -1 : i8
  %poison = arith.extui %byte nneg : i8 to i16

  %zero = arith.constant 0 : index
  %step = arith.constant 1 : index
  %huge = arith.constant -1 : index
  scf.parallel unsigned (%i) = (%zero) to (%huge) step (%step) {
    "sink.index"(%i) : (index) -> ()
  }
  return %above, %poison : f32, i16
}
