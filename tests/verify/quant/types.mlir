func.func private @any(!quant.any<i8>, !quant.any<u4<1:14>:f32>)
func.func private @calibrated(!quant.calibrated<f32<-1.0:1.5>>)
func.func private @whole_range(!quant.uniform<si8<-128:127>:f16, 2.0>)
func.func private @blocks(tensor<4x6x!quant.uniform<i8:f32:{0:2, 1:6}, {{0.5:1}, {0.25}}>>)

// -----

func.func private @no_storage(!quant.any<f32>) // error: syntax

// -----

func.func private @wide_storage(!quant.any<i64>) // error: invalid-type

// -----

func.func private @range_beyond_storage(!quant.any<u4<0:16>>) // error: invalid-type

// -----

func.func private @empty_calibration(!quant.calibrated<f32<1.0:1.0>>) // error: invalid-type

// -----

func.func private @negative_scale(!quant.uniform<i8:f32, -0.5>) // error: invalid-type

// -----

func.func private @scale_beyond_half(!quant.uniform<i8:f16, 1.0e6>) // error: invalid-type

// -----

func.func private @negative_axis(!quant.uniform<i8:f32:-1, {0.5}>) // error: syntax

// -----

func.func private @empty_block(!quant.uniform<i8:f32:{0:0}, {0.5}>) // error: invalid-type

// -----

func.func private @ragged_scales(!quant.uniform<i8:f32:{0:1, 1:1}, {{0.5}, {0.5, 0.5}}>) // error: invalid-type
