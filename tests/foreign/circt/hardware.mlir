hw.module.extern @Memory<DEPTH: i32 = 4>(in %address : i2, out data : i8)
hw.hierpath private @path [@Top::@memory, @Memory]
hw.module @Top(in %clock : !seq.clock, in %reset : i1, in %pair : !hw.struct<low: i1, high: i1>, out word : i8 {app.note}) {
  %zero = hw.constant 0 : i8
  %low = hw.struct_extract %pair["low"] : !hw.struct<low: i1, high: i1>
  %swapped = hw.struct_inject %pair["high"], %low : !hw.struct<low: i1, high: i1>
  %first, %second = hw.struct_explode %swapped : !hw.struct<low: i1, high: i1>
  %again = hw.struct_create (%second, %first) : !hw.struct<low: i1, high: i1>
  %address = comb.concat %first, %second : i1, i1
  %data = hw.instance "memory" sym @memory @Memory<DEPTH: i32 = 4>(address: %address: i2) -> (data: i8)
  %two = hw.array_create %data, %held : i8
  %four = hw.array_concat %two, %two : !hw.array<2xi8>, !hw.array<2xi8>
  %half = hw.array_slice %four[%address] : (!hw.array<4xi8>) -> !hw.array<2xi8>
  %chosen = hw.array_get %half[%low] : !hw.array<2xi8>, i1
  %held = seq.firreg %chosen clock %clock reset async %reset, %zero : i8
  %delayed = seq.compreg %held, %clock reset %reset, %zero : i8
  %renamed = hw.wire %delayed {name = "given"} : i8
  %store = sv.reg : !hw.inout<array<2xi8>>
  %read = sv.read_inout %store : !hw.inout<array<2xi8>>
  sv.always posedge %reset, edge %low {
  }
  hw.output %renamed : i8
}

// -----

!pair = !hw.typealias<@types::@pair, !hw.struct<low: i1, high: i2>>
hw.module @Aliased(in %pair : !pair) {
  %high = hw.struct_extract %pair["high"] : !pair
}

// -----

hw.module @Logic(in %clock : !seq.clock, in %a : i1, in %b : i1, in %pair : !llhd.ref<!hw.struct<low: i1>>, in %row : !llhd.ref<!hw.array<2xi4>>) {
  %gate = synth.aig.and_inv %a, not %b : i1
  %sum:2 = datapath.compress %a, %b, %gate : i1 [3 -> 2]
  %both = ltl.and %a, %b : i1, i1
  %timed = ltl.clock %both, posedge %a : i1
  %channel, %ready = esi.wrap.vr %a, %b : i1
  %queue, %wanted = esi.wrap.fifo %a, %b : !esi.channel<i1, FIFO>
  %field = llhd.sig.struct_extract %pair["low"] : <!hw.struct<low: i1>>
  %entry = llhd.sig.array_get %row[%a] : <!hw.array<2xi4>>
  %memory = seq.hlmem @cells %clock, %a : <2xi1>
  seq.write %memory[%a] %b wren %a {latency = 1} : !seq.hlmem<2xi1>
  %cell = seq.read %memory[%a] rden %b {latency = 0} : !seq.hlmem<2xi1>
  %bank = seq.firmem 0, 1, undefined, undefined : <2 x 8>
  %word = seq.firmem.read_port %bank[%a], clock %clock : <2 x 8>
  %out = systemc.interop.verilated "inner" @Logic (a: %a: i1) -> (out: i1)
}
