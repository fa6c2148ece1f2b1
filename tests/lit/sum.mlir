// RUN: mlir-opt %s -split-input-file -verify-diagnostics -canonicalize | FileCheck %s

// Adding zero changes nothing.
// CHECK-LABEL: func @add_zero
// CHECK-SAME: (%[[X:.*]]: i32)
// CHECK-NEXT: return %[[X]]
func.func @add_zero(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %x, %zero : i32
  return %sum : i32
}

// -----

// CHECK-LABEL: func @add_constants
// CHECK-NEXT: arith.constant 5 : i32
func.func @add_constants() -> i32 {
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %sum = arith.addi %two, %three : i32
  return %sum : i32
}
