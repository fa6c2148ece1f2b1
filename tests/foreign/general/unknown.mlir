func.func @operands_of_unread_ops(%x: i32) {
  %0 = app.add %x, %missing : i32 // error: undefined-value
  app.store %0, %absent : i32 // error: undefined-value
  %0 = app.negate %x : i32 // error: redefined-value
  app.loop (%carried = %lost) { // error: undefined-value
    app.yield %carried : i32
  }
  app.map %gone { // error: undefined-value
  ^entry(%element: i32):
    app.yield %element : i32
  }
  return
}

// -----

// Each of these names may be a definition.
app.declare @outside(%a: i32, %b: i32)
app.module @inside(in %port: i32) {
  app.for %i from %port {
    %sum = arith.addi %i, %port : i32
  }
}
