// RUN: mlir-opt %s | FileCheck %s
// No command splits this file, so a marker is a comment.
module {
  func.func private @first()
  // ----- // the second half
  func.func private @first() // error: redefined-symbol
}
