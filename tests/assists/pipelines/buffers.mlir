func.func @leak(%x: f32) {
  %buffer = memref.alloc() : memref<f32> // assist: Place the deallocation of this buffer
  memref.store %x, %buffer[] : memref<f32>
  return
}
