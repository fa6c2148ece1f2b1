#row = affine_map<(i, j)[n] -> (i * n + j, j floordiv 2)>
!pair = tuple<i7, complex<f16>>
module @outer attributes {my.flag} {
  "my.numbers"() {bits = 0xFF : i8, huge = 170141183460469231731687303715884105727 : i128, nan = 0x7FC00001 : f32} : () -> ()
  "my.elements"() {list = dense<[[1, 2], [3, 4]]> : tensor<2x2xi16>, hex = dense<"0x01000200"> : vector<2xi16>} : () -> ()
  "my.sparse"() {few = sparse<[[0, 1], [2, 0]], [1.5, -2.0]> : tensor<3x2xf32>, none = sparse<> : tensor<4xi8>} : () -> ()
  "my.maps"() {map = #row, set = affine_set<(i) : (i - 3 >= 0, i mod 2 == 0)>, array = array<i32: 1, -2>} : () -> ()
  %pair = "my.make"() {blob = dense_resource<weights> : tensor<2xi8>, path = @a::@b} : () -> !pair
  %buffer = unrealized_conversion_cast %pair : !pair to memref<?x4xf8E4M3FN, strided<[?, 1], offset: 2>, 3>
}
{-# dialect_resources: { builtin: { weights: "0x010000000709" } } #-}

// -----

"my.op"() {a = dense<[1, 2, 3]> : tensor<2xi8>} : () -> () // error: invalid-attribute
"my.op"() {a = sparse<[[2, 0]], [1]> : tensor<2x2xi8>} : () -> () // error: invalid-attribute
"my.op"() {a = sparse<[[1, 0]], [1, 2]> : tensor<2x2xi8>} : () -> () // error: invalid-attribute
"my.op"() : () -> vector<?xi8> // error: invalid-type

// -----

{-# dialect_resources: { builtin: { weights: "0x030000000709" } } #-} // error: invalid-attribute

// -----

{-# resources: {} #-} // error: syntax
