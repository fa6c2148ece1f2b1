func.func @nvvm(%h: vector<2xf16>, %d: f64, %n: i32) {
  %thread = nvvm.read.ptx.sreg.tid.x range <i32, 0, 64> : i32
  %dense = nvvm.mma.sync A[%d] B[%d] C[%d, %d] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 4>} : (f64, f64, f64) -> !llvm.struct<(f64, f64)>
  %sparse = nvvm.mma.sp.sync A[%h, %h] B[%h, %h] C[%h, %h] sparseMetadata[%n] selector[%n] {shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
  return
}
func.func @processors(%x: f32, %acc: vector<4xf32>, %mask: vector<[4]xi1>, %v: vector<16xf32>, %k: i32, %lanes: i16) {
  %product = amdgpu.mfma 16x16x4 %x * %x + %acc blgp = none : f32, f32, vector<4xf32>
  %wide = arm_sve.convert_to_svbool %mask : vector<[4]xi1>
  %rounded = x86vector.avx512.mask.rndscale %v, %k, %v, %lanes, %k : vector<16xf32>
  return
}

// -----

func.func @wrong(%sums: vector<2xi32>, %bytes: vector<4x4xi8>) {
  %a = arm_neon.2d.sdot %sums, %bytes, %bytes : vector<4x4xi8>, vector<4x4xi8> to vector<2xi32> // error: shape-mismatch
  return
}

// -----

func.func @aligned(%pointer: !ptr.ptr<#ptr.generic_space>) {
  %value = ptr.load %pointer alignment = 8 : !ptr.ptr<#ptr.generic_space> -> f64
  ptr.store %value, %pointer alignment = 8 : f64, !ptr.ptr<#ptr.generic_space>
  ptr.store %value, %pointer : f64, !ptr.ptr<#ptr.generic_space>
  "ptr.store"(%value, %pointer) <{alignment = []}> : (f64, !ptr.ptr<#ptr.generic_space>) -> ()
  return
}

// -----

func.func @aligned_type(%pointer: !ptr.ptr<#ptr.generic_space>) -> f32 {
  %value = ptr.load %pointer alignment = 8 : !ptr.ptr<#ptr.generic_space> -> f64
  return %value : f32 // error: type-mismatch
}
