// upstream differs: this is the syntax of a later release.
// Each style of attributes outside the dictionary. The hint comes once in a chunk.
memref.global "private" constant @table : memref<2xi8> = dense<1> alignment = 16 // hint: newer-spelling

func.func @styles(%lanes: vector<4xf32>, %rows: tensor<2x3xf32>, %pointer: !llvm.ptr, %x: f32, %i: index) {
  %buffer = memref.alloca() alignment = 32 {mine} : memref<4xf32>
  %loaded = memref.load %buffer[%i] nontemporal(true) invariant(true) : memref<4xf32>
  %half = vector.extract_strided_slice %lanes offsets = [2], sizes = [2], strides = [1] : vector<4xf32> to vector<2xf32>
  %largest = tosa.reduce_max %rows axis(1) nan_mode<IGNORE> : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %word = llvm.load %pointer <alignment = 4, nontemporal> : !llvm.ptr -> i32
  %sum = llvm.fadd %x, %x fastmath<nnan> : f32
  %space = bufferization.alloc_tensor() <{memory_space = 1 : i64}> : tensor<4xf32>
  %lane = "gpu.thread_id"() <{dimension = #gpu.dim<y>}> : () -> index
  gpu.barrier memfence [#gpu.address_space<workgroup>] scope <subgroup>
  "sink.all"(%loaded, %half, %largest, %word, %sum, %space, %lane)
      : (f32, vector<2xf32>, tensor<2x1xf32>, i32, f32, tensor<4xf32>, index) -> ()
  return
}

// -----

// The ops are checked as before.
func.func @checked(%lanes: vector<4xf32>, %rows: tensor<2x3xf32>) {
  %fine = memref.alloca() alignment = 32 : memref<4xf32> // hint: newer-spelling
  %beyond = vector.extract_strided_slice %lanes offsets = [3], sizes = [2], strides = [1] : vector<4xf32> to vector<2xf32> // error: shape-mismatch
  %misspelt = memref.alloca() alinement = 32 : memref<4xf32> // error: syntax
  %twice = memref.alloca() alignment = 32 alignment = 64 : memref<4xf32> // error: syntax
  %unclosed = tosa.reduce_max %rows axis(1 : (tensor<2x3xf32>) -> tensor<2x1xf32> // error: syntax
  "sink.all"(%fine) : (memref<4xf32>) -> ()
  return
}

// -----

// upstream differs: this is the syntax of a later release.
// Types that MLIR 22 refuses.
func.func @widened(%flat: memref<8xf32>, %tiled: memref<4x2xf32>) -> (vector<4xi8>, vector<4xi4>) {
  linalg.pack %flat inner_dims_pos = [0] inner_tiles = [2] into %tiled : memref<8xf32> -> memref<4x2xf32> // hint: newer-spelling
  %bytes = vector.step : vector<4xi8>
  %nibbles = vector.step : vector<4xi4> // error: type-constraint
  return %bytes, %nibbles : vector<4xi8>, vector<4xi4>
}

// -----

// upstream differs: this is the syntax of a later release.
// What stays text.
!ticket = token
func.func @unread(%lanes: vector<4xf32>, %x: f32, %shared: memref<4xf32, #gpu.address_space<constant>>) { // hint: newer-spelling
  %least = vector.reduction <minimumnumf>, %lanes : vector<4xf32> into f32
  %flushed = arith.flush_denormals %x : f32
  %pair = arith.constant dense<tensor<2xi8> : [1 : i8, 2 : i8]>
  %unheard_of = arith.flush_normals %x : f32 // warning: unknown-op
  nvvm.memory.barrier cluster
  return
}

// -----

// upstream differs: this is the syntax of a later release.
// Without other newer syntax, this may as well be a typo.
func.func @reworked() {
  nvvm.memory.barrier cluster // warning: misfit
  return
}

// -----

// upstream differs: this is the syntax of a later release.
// The formats of other projects change in the same way.
func.func @project(%size: index) -> !util.buffer {
  %buffer = util.buffer.alloc uninitialized <alignment = 16> : !util.buffer{%size} // hint: newer-spelling
  return %buffer : !util.buffer
}
