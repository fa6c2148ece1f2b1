util.global private mutable @counter = 0 : i32
util.global public @limit : index
util.initializer {
  %start = util.unfoldable_constant 3 : i32
  util.global.store %start, @counter : i32
  util.return
}
util.func private @keep(%data: tensor<4xf32> {app.name = "data"}, %n: i32) -> (%data {app.kept}, i32) {
  %bounded:2 = util.assume.int %n[<umin = 1>, <udiv = 2>], %n<umax = 9> : i32, i32
  %again:2 = util.call @keep(%data, %bounded#0) : (tensor<4xf32>, i32) -> (%data, i32)
  util.return %again#0, %again#1 : tensor<4xf32>, i32
}

// -----

vm.module @machine {
  vm.import private optional @print(%format : i32, %values : i32 ...,) -> i32
  vm.func private @identity(%x : i32) -> i32 {
    vm.return %x : i32
  }
  vm.export @identity as("main")
}

// -----

stream.executable private @kernels {
  stream.executable.export public @fill as("entry") workgroups(%size: index) -> (index, index, index) {
    stream.return %size, %size, %size : index, index, index
  }
  builtin.module {
    func.func @fill() {
      return
    }
  }
}
func.func @streams(%buffer: !stream.resource<*>, %size: index, %ready: !stream.timepoint) {
  %awaited = stream.timepoint.await %ready => %buffer : !stream.resource<*>{%size}
  %results:2, %done = stream.async.execute with(%awaited as %inner: !stream.resource<*>{%size}) -> (!stream.resource<*>{%size}, %awaited{%size}) {
    %new = stream.async.dispatch @kernels::@entry[%size](%inner[%size to %size for %size], %size) : (!stream.resource<*>{%size}, index) -> !stream.resource<*>{%size}
    stream.yield %new, %inner : !stream.resource<*>{%size}, !stream.resource<*>{%size}
  } => !stream.timepoint
  %updated = stream.async.update %results#0, %buffer[%size to %size] : !stream.resource<*>{%size} -> %buffer as !stream.resource<*>{%size}
  %packed:3 = stream.resource.pack slices({[0, 4] = %size, [1, 2] = %size}) : index
  return
}

// -----

func.func @dispatches(%data: tensor<?xf32>, %n: index) {
  %groups = flow.dispatch.workgroups[%n](%data, %n) : (tensor<?xf32>{%n}, index) -> tensor<4xf32> =
      (%in: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>, %size: index, %out: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>) {
    flow.return
  } count(%work: index) -> (index, index, index) {
    flow.return %work, %work, %work : index, index, index
  }
  %region = flow.dispatch.region -> (tensor<?xf32>{%n}) {
    flow.return %data : tensor<?xf32>
  }
  %both:2 = pcf.generic scope(#pcf.sequential) execute(%old = %data, %fresh)[%id: index, %count: index]
      : (!pcf.sref<?xf32, #pcf.sequential>, !pcf.sref<?xf32, #pcf.sequential>) -> (tensor<?xf32>, tensor<?xf32>{%n}) {
    pcf.return
  }
  return
}
