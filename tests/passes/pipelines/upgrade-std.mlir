// passes: upgrade
func @helper(f32) -> f32

func @sum(%buffer: memref<?xf32, offset: ?, strides: [1]>, %out: memref<4xf32>, %t: tensor<?xf32>) -> f32 {
  %zero = constant 0 : index
  %one = constant 1 : index
  %none = constant 0.0 : f32
  %n = dim %buffer, %zero : memref<?xf32, offset: ?, strides: [1]>
  %m = dim %t, %zero : tensor<?xf32>
  %total = scf.for %i = %zero to %n step %one iter_args(%so_far = %none) -> f32 {
    %x = load %buffer[%i] : memref<?xf32, offset: ?, strides: [1]>
    %y = call @helper(%x) : (f32) -> f32
    %next = "std.addf"(%so_far, %y) : (f32, f32) -> f32
    scf.yield %next : f32
  }
  %scratch = alloc() : memref<4xf32>
  %whole = tensor_load %scratch : memref<4xf32>
  tensor_store %whole, %out : memref<4xf32>
  dealloc %scratch : memref<4xf32>
  %shorter = cmpi "slt", %n, %m : index
  cond_br %shorter, ^done(%total : f32), ^other
^other:
  %first = extract_element %t[%zero] : tensor<?xf32>
  br ^done(%first : f32)
^done(%answer: f32):
  return %answer : f32
}

// -----

func.func @reshape(%n: index, %v: vector<2x4xf32>) -> (tensor<?x4xf32>, tensor<2x3xf32>, vector<4xf32>) {
  %flat = linalg.init_tensor [%n] : tensor<?xf32>
  %rows = tensor.expand_shape %flat [[0, 1]] : tensor<?xf32> into tensor<?x4xf32>
  %six = linalg.init_tensor [6] : tensor<6xf32>
  %pairs = tensor.expand_shape %six [[0, 1]] : tensor<6xf32> into tensor<2x3xf32>
  %row = vector.extract %v[1] : vector<2x4xf32>
  return %rows, %pairs, %row : tensor<?x4xf32>, tensor<2x3xf32>, vector<4xf32>
}
