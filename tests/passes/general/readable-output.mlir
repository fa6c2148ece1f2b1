// passes: canonicalize
func.func private @pair() -> (i8, i8)
func.func private @report(i8)
func.func @result_number_in_a_default(%flag: i8) {
  %pair:2 = call @pair() : () -> (i8, i8)
  %zero = arith.constant 0 : i8
  %second = arith.addi %pair#1, %zero : i8
  cf.switch %flag : i8, [default: ^report(%second : i8), 1: ^report(%flag : i8)]
^report(%value: i8):
  call @report(%value) : (i8) -> ()
  return
}
func.func @constant_shape_has_a_static_type() -> tensor<?xindex> {
  %shape = shape.const_shape [3, 4] : tensor<2xindex>
  %extents = shape.to_extent_tensor %shape : tensor<2xindex> -> tensor<?xindex>
  return %extents : tensor<?xindex>
}
// -----
llvm.func @result_number_in_a_case(%flag: i8) {
  %pair:2 = "other.pair"() : () -> (i8, i8)
  "llvm.switch"(%flag, %flag, %pair#1)[^exit, ^exit] <{case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (i8, i8, i8) -> ()
^exit(%value: i8):
  "other.report"(%value) : (i8) -> ()
  llvm.return
}
// -----
func.func @no_dictionary_is_read(%buffer: memref<4xi8>, %index: index) {
  "memref.prefetch"(%buffer, %index) <{isDataCache = true, isWrite = false, localityHint = 1 : i32}> {remark} : (memref<4xi8>, index) -> ()
  return
}
func.func @an_implied_body_has_no_attributes(%buffer: memref<4xi8>, %value: i8) {
  "linalg.fill"(%value, %buffer) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%new: i8, %old: i8):
    "linalg.yield"(%new) {remark} : (i8) -> ()
  }) : (i8, memref<4xi8>) -> ()
  return
}
