¦// RUN: mlir-opt %s | FileCheck %s
¦// An ordinary comment.
¦func.func @main(%x: tensor<2x?xf32>) attributes {note = "text", map = #unit} {
  ¦// CHECK-NEXT: arith.cmpi
  ¦%y = arith.constant 1.5 : f32 // expected-error {{none}}
  ¦cf.br ^next
^next:
  return
}
