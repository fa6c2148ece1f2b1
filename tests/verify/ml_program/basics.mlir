ml_program.global private @body_that_nothing_reads(#ml_program.extern<f16>) : f16
ml_program.global private @typed(#ml_program.extern : f16) : f16
