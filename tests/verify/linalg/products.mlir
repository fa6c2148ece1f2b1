func.func @batch_matmul(%a: memref<2x3x5xf32>, %b: memref<2x5x4xf32>, %c: memref<2x3x4xf32>) {
  linalg.batch_matmul ins(%a, %b : memref<2x3x5xf32>, memref<2x5x4xf32>) outs(%c : memref<2x3x4xf32>)
  return
}

func.func @batch_matvec(%a: memref<2x3x4xf32>, %b: memref<2x4xf32>, %c: memref<2x3xf32>) {
  linalg.batch_matvec ins(%a, %b : memref<2x3x4xf32>, memref<2x4xf32>) outs(%c : memref<2x3xf32>)
  return
}

func.func @batch_mmt4d(%a: memref<2x3x5x6x8xf32>, %b: memref<2x4x5x7x8xf32>, %c: memref<2x3x4x6x7xf32>) {
  linalg.batch_mmt4d ins(%a, %b : memref<2x3x5x6x8xf32>, memref<2x4x5x7x8xf32>) outs(%c : memref<2x3x4x6x7xf32>)
  return
}

func.func @batch_reduce_matmul(%a: memref<2x3x5xf32>, %b: memref<2x5x4xf32>, %c: memref<3x4xf32>) {
  linalg.batch_reduce_matmul ins(%a, %b : memref<2x3x5xf32>, memref<2x5x4xf32>) outs(%c : memref<3x4xf32>)
  return
}

func.func @batch_vecmat(%a: memref<2x4xf32>, %b: memref<2x4x3xf32>, %c: memref<2x3xf32>) {
  linalg.batch_vecmat ins(%a, %b : memref<2x4xf32>, memref<2x4x3xf32>) outs(%c : memref<2x3xf32>)
  return
}

func.func @dot(%a: memref<2xf32>, %b: memref<2xf32>, %c: memref<f32>) {
  linalg.dot ins(%a, %b : memref<2xf32>, memref<2xf32>) outs(%c : memref<f32>)
  return
}

func.func @matmul(%a: memref<2x4xf32>, %b: memref<4x3xf32>, %c: memref<2x3xf32>) {
  linalg.matmul ins(%a, %b : memref<2x4xf32>, memref<4x3xf32>) outs(%c : memref<2x3xf32>)
  return
}

func.func @matvec(%a: memref<2x3xf32>, %b: memref<3xf32>, %c: memref<2xf32>) {
  linalg.matvec ins(%a, %b : memref<2x3xf32>, memref<3xf32>) outs(%c : memref<2xf32>)
  return
}

func.func @mmt4d(%a: memref<2x4x5x7xf32>, %b: memref<3x4x6x7xf32>, %c: memref<2x3x5x6xf32>) {
  linalg.mmt4d ins(%a, %b : memref<2x4x5x7xf32>, memref<3x4x6x7xf32>) outs(%c : memref<2x3x5x6xf32>)
  return
}

func.func @vecmat(%a: memref<3xf32>, %b: memref<3x2xf32>, %c: memref<2xf32>) {
  linalg.vecmat ins(%a, %b : memref<3xf32>, memref<3x2xf32>) outs(%c : memref<2xf32>)
  return
}

func.func @quantized_matmul(%a: memref<2x4xi8>, %b: memref<4x3xi8>, %zero: i32, %c: memref<2x3xi32>) {
  linalg.quantized_matmul ins(%a, %b, %zero, %zero : memref<2x4xi8>, memref<4x3xi8>, i32, i32)
      outs(%c : memref<2x3xi32>)
  return
}

func.func @quantized_batch_matmul(%a: memref<2x3x5xi8>, %b: memref<2x5x4xi8>, %zero: i32, %c: memref<2x3x4xi32>) {
  linalg.quantized_batch_matmul ins(%a, %b, %zero, %zero : memref<2x3x5xi8>, memref<2x5x4xi8>, i32, i32)
      outs(%c : memref<2x3x4xi32>)
  return
}
