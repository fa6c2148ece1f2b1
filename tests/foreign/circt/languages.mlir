firrtl.circuit "Top" {
  firrtl.extmodule private @Leaf<WIDTH: i32 = 8>(in value: !firrtl.uint<8>)
  firrtl.module @Top(in %input: !firrtl.uint<8> [{class = "note"}], out %output: !firrtl.uint<8>) {
    %seven = firrtl.constant 7 : !firrtl.uint<8>
    %wire = firrtl.wire interesting_name : !firrtl.uint<8>
    %leaf_value = firrtl.instance leaf @Leaf(in value: !firrtl.uint<8>)
    firrtl.matchingconnect %leaf_value, %seven : !firrtl.uint<8>
  }
}

// -----

om.class @Part(%size: i8) -> (sizes: !om.list<i8>) {
  %sizes = om.list_create %size, %size : i8
  om.class.fields %sizes : !om.list<i8>
}
rtg.sequence @step(%limit: index) {
  %choices = rtg.set_create %limit : index
}
rtg.test @walk(bound = %limit: index) template "walks" {
}
moore.module @Compare(in %left : !moore.i8, out same : !moore.i1) {
  %same = moore.eq %left, %left : i8 -> i1
  moore.output %same : !moore.i1
}

// -----

handshake.func @pass(%value: i32, ...) -> i32 {
  %copies:2 = fork [2] %value : i32
  %merged, %origin = control_merge %copies#0, %copies#1 : i32, i1
  %taken, %passed = cond_br %origin, %merged : i32
  %chosen = mux %origin [%taken, %passed] : i1, i32
  return %chosen : i32
}
func.func @scheduled(%token: !dc.token, %start: index, %yes: i1) {
  %copies:2 = dc.fork [2] %token
  loopschedule.pipeline II = 1 trip_count = 4 iter_args(%index = %start) : (index) -> () {
    loopschedule.register %yes : i1
  } do {
    loopschedule.terminator iter_args(%index), results() : (index) -> ()
  }
  arc.sim.instantiate @Grid as %model {
  }
  return
}
hw.module @Grid(in %rows : !hw.array<2xi8>, in %columns : !hw.array<3xi8>) {
  %products = msft.systolic.array [%rows : 2 x i8] [%columns : 3 x i8] pe (%row, %column) -> (i8) {
    msft.pe.output %row : i8
  }
}
kanagawa.design @design {
  kanagawa.class sym @Counter {
    kanagawa.method @next(%count: i8) {
      %copy = kanagawa.sblock(%inner : i8 = %count) -> i8 {
        kanagawa.sblock.return %inner : i8
      }
      kanagawa.return
    }
  }
}
