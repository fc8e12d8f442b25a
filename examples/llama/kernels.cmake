# The shapes are examples: each kernel runs on any others too.
function(llama_kernel name)
  zipmap_add_kernel(example_llama NAME ${name} FILE llama/${name}.zm INPUTS ${ARGN})
endfunction()

llama_kernel(embed "values=i8[1024,16,32]" "scales=f16[1024,16]" "tokens=i32[4]")
llama_kernel(rms_norm "x=f32[4,512]" "weights=f32[512]")
llama_kernel(rotate "x=f32[4,8,64]" "cosines=f32[256,32]" "sines=f32[256,32]" "positions=i32[4]")
llama_kernel(attend "scores=f32[4,8,256]" "positions=i32[4]")
llama_kernel(swiglu "x=f32[4,2816]")
llama_kernel(quantize "x=f32[4,1408]")
llama_kernel(sample "logits=f32[4,1024]" "draws=f32[4]")
