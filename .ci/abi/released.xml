<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libzipmap.so.0'>
  <elf-function-symbols>
    <elf-symbol name='zm_abs' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_acos' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_acosh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_all' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_all_axes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_any' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_apply' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_argmax' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_argmin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_asin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_asinh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_atan' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_atan2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_atanh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_axis' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_bf16_from_double' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_bf16_to_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_bitwise_and' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_bitwise_or' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_bitwise_xor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_call' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_cast' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_cbrt' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_ceil' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_clip' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_compile' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_compile_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_constant' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_copysign' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_cos' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_cosh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_divide' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_dtype_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_dtype_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_dtype_parse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_dtype_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_equal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_erf' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_erfc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_eval' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_exp' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_exp2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_expand' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_expm1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_f16_from_double' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_f16_to_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_fill_bernoulli' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_fill_constant' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_fill_diagonal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_fill_glorot' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_fill_identity' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_fill_none' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_fill_normal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_fill_one' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_fill_range' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_fill_uniform' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_fill_zero' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_floor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_floor_divide' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_fma' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_fmod' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_graph_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_graph_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_graph_status' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_greater' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_greater_equal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_hypot' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_input' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_invert' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_isa_available' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_isa_default' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_isa_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_isa_parse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_isfinite' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_isinf' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_isnan' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_iterator_get' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_iterator_next' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_iteridx' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_iteridx_as' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_iteridx_inferred' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_kernel_describe_outputs' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_kernel_explain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_kernel_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_kernel_input_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_kernel_input_dtype' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_kernel_isa' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_kernel_output_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_kernel_output_dtype' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_last_error' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_left_shift' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_less' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_less_equal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_literal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_log' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_log10' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_log1p' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_log2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_logical_and' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_logical_not' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_logical_or' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_map' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_max' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_maximum' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_mean' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_min' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_minimum' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_multiply' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_negative' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_not_equal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_npy_describe' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_npy_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_npy_map' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_npy_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_npy_save' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_npy_save_all' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_npy_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_op_accepts' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_op_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_op_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_op_parse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_plan_begin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_plan_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_plan_explain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_plan_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_plan_part_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_plan_reshape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_plan_run' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_plan_run_part' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_pow' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_prod' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_reduce' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_reducer_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_reducer_parse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_remainder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_render' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_render_to_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_right_shift' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_rint' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_rsqrt' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_run' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_savetxt' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_scalar_bool' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_scalar_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_scalar_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_scalar_to_double' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_scalar_uint' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_select' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_sigmoid' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_sign' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_signbit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_sin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_sinh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_sqrt' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_status_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_storage_adopt' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_storage_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_storage_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_storage_device' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_storage_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_storage_map' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_storage_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_storage_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_storage_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_subtract' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_sum' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tan' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tanh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_allclose' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_allocate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_as_span' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_attach' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_begin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_broadcast' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_clone' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_convert' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_copy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_copy_range' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_copy_truncated' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_create_filled' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_create_strided' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_describe' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_draw' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_fill' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_flip' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_from_dlpack' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_from_dlpack_versioned' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_generate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_get' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_get_flat' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_is_column_major' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_is_contiguous' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_offset' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_permute' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_print' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_reinterpret' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_reshape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_set' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_set_flat' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_slice' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_span_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_span_elements' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_squeeze' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_to_dlpack' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_to_dlpack_versioned' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_unsqueeze' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_view' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_visit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_tensor_wrap' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_trunc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_value_dtype' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_version' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_weak_input' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zm_zipmapreduce' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='compile.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <enum-decl name='zm_dtype' id='0fd94692'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ZM_DTYPE_INVALID' value='0'/>
      <enumerator name='ZM_BOOL' value='1'/>
      <enumerator name='ZM_I8' value='2'/>
      <enumerator name='ZM_I16' value='3'/>
      <enumerator name='ZM_I32' value='4'/>
      <enumerator name='ZM_I64' value='5'/>
      <enumerator name='ZM_U8' value='6'/>
      <enumerator name='ZM_U16' value='7'/>
      <enumerator name='ZM_U32' value='8'/>
      <enumerator name='ZM_U64' value='9'/>
      <enumerator name='ZM_F16' value='10'/>
      <enumerator name='ZM_BF16' value='11'/>
      <enumerator name='ZM_F32' value='12'/>
      <enumerator name='ZM_F64' value='13'/>
    </enum-decl>
    <enum-decl name='zm_isa' id='f3f00955'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ZM_ISA_AUTO' value='0'/>
      <enumerator name='ZM_ISA_PORTABLE' value='1'/>
      <enumerator name='ZM_ISA_AVX2' value='2'/>
      <enumerator name='ZM_ISA_AVX512' value='3'/>
      <enumerator name='ZM_ISA_NEON' value='4'/>
    </enum-decl>
    <enum-decl name='zm_status' id='09d978dc'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ZM_OK' value='0'/>
      <enumerator name='ZM_ERROR_ARGUMENT' value='1'/>
      <enumerator name='ZM_ERROR_DTYPE' value='2'/>
      <enumerator name='ZM_ERROR_SHAPE' value='3'/>
      <enumerator name='ZM_ERROR_NAME' value='4'/>
      <enumerator name='ZM_ERROR_SYNTAX' value='5'/>
      <enumerator name='ZM_ERROR_OVERLAP' value='6'/>
      <enumerator name='ZM_ERROR_LIMIT' value='7'/>
      <enumerator name='ZM_ERROR_MEMORY' value='8'/>
      <enumerator name='ZM_ERROR_IO' value='9'/>
      <enumerator name='ZM_ERROR_FORMAT' value='10'/>
      <enumerator name='ZM_ERROR_UNSUPPORTED' value='11'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <class-decl name='zm_function' size-in-bits='576' is-struct='yes' visibility='default' id='9161ad19'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='n_inputs' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='overloads' type-id='55b6bcae' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='n_overloads' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reserved' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zm_options' size-in-bits='768' is-struct='yes' visibility='default' id='d7f8b775'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='threads' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='fast_math' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='isa' type-id='4ecfe371' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='functions' type-id='a2ed9b80' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='n_functions' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zm_overload' size-in-bits='384' is-struct='yes' visibility='default' id='ea996c97'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='call' type-id='4b22f908' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='output' type-id='09702f76' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='inputs' type-id='fc292a64' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='reserved' type-id='c1c22e6c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zm_param' size-in-bits='256' is-struct='yes' visibility='default' id='3ae3ffa2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dtype' type-id='09702f76' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reserved' type-id='c1c22e6c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zm_value' size-in-bits='64' is-struct='yes' visibility='default' id='782460fa'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='handle' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__uint32_t' type-id='f0981eeb' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eec' id='8910171f'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='zm_block_fn' type-id='5fefb652' id='4b22f908'/>
    <typedef-decl name='zm_dtype' type-id='0fd94692' id='09702f76'/>
    <typedef-decl name='zm_function' type-id='9161ad19' id='dcb5643a'/>
    <typedef-decl name='zm_graph' type-id='5d6ef837' id='adfbfa6e'/>
    <typedef-decl name='zm_isa' type-id='f3f00955' id='4ecfe371'/>
    <typedef-decl name='zm_kernel' type-id='41f3a208' id='e8f610af'/>
    <typedef-decl name='zm_options' type-id='d7f8b775' id='6f9e0fa8'/>
    <typedef-decl name='zm_overload' type-id='ea996c97' id='e244e5c0'/>
    <typedef-decl name='zm_param' type-id='3ae3ffa2' id='297e80a7'/>
    <typedef-decl name='zm_status' type-id='09d978dc' id='47c1a848'/>
    <typedef-decl name='zm_value' type-id='782460fa' id='2bc1fbe7'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='128' id='c1c22e6c'>
      <subrange length='2' type-id='f0981eec' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='256' id='85c64d26'>
      <subrange length='4' type-id='f0981eec' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='512' id='c5d13f42'>
      <subrange length='8' type-id='f0981eec' id='56e0c0b1'/>
    </array-type-def>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eeb'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eec'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='09702f76' const='yes' id='251f3aa6'/>
    <pointer-type-def type-id='251f3aa6' size-in-bits='64' id='fc292a64'/>
    <qualified-type-def type-id='dcb5643a' const='yes' id='052b26aa'/>
    <pointer-type-def type-id='052b26aa' size-in-bits='64' id='a2ed9b80'/>
    <qualified-type-def type-id='adfbfa6e' const='yes' id='743d5f3e'/>
    <pointer-type-def type-id='743d5f3e' size-in-bits='64' id='109cac7c'/>
    <qualified-type-def type-id='6f9e0fa8' const='yes' id='0abe2c18'/>
    <pointer-type-def type-id='0abe2c18' size-in-bits='64' id='1b5f92b6'/>
    <qualified-type-def type-id='e244e5c0' const='yes' id='6fca7570'/>
    <pointer-type-def type-id='6fca7570' size-in-bits='64' id='55b6bcae'/>
    <qualified-type-def type-id='297e80a7' const='yes' id='6a6e9277'/>
    <pointer-type-def type-id='6a6e9277' size-in-bits='64' id='e9106867'/>
    <qualified-type-def type-id='2bc1fbe7' const='yes' id='0acfc037'/>
    <pointer-type-def type-id='0acfc037' size-in-bits='64' id='220b6da7'/>
    <pointer-type-def type-id='9e7aa8d0' size-in-bits='64' id='5fefb652'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <qualified-type-def type-id='eaa32e2f' const='yes' id='83be723c'/>
    <pointer-type-def type-id='83be723c' size-in-bits='64' id='7acd98a2'/>
    <pointer-type-def type-id='e8f610af' size-in-bits='64' id='8412060e'/>
    <pointer-type-def type-id='8412060e' size-in-bits='64' id='0c5faaac'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='zm_compile' mangled-name='zm_compile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_compile'>
      <parameter type-id='0c5faaac'/>
      <parameter type-id='109cac7c'/>
      <parameter type-id='220b6da7'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='1b5f92b6'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_compile_text' mangled-name='zm_compile_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_compile_text'>
      <parameter type-id='0c5faaac'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='e9106867'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='1b5f92b6'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <class-decl name='zm_kernel' is-struct='yes' visibility='default' is-declaration-only='yes' id='41f3a208'/>
    <class-decl name='zm_graph' is-struct='yes' visibility='default' is-declaration-only='yes' id='5d6ef837'/>
    <function-type size-in-bits='64' id='9e7aa8d0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='7acd98a2'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='explain.c' language='LANG_C11'>
    <typedef-decl name='FILE' type-id='ec1ed955' id='aa12d1ba'/>
    <pointer-type-def type-id='aa12d1ba' size-in-bits='64' id='822cd80b'/>
    <qualified-type-def type-id='e8f610af' const='yes' id='73ce8a7f'/>
    <pointer-type-def type-id='73ce8a7f' size-in-bits='64' id='a323c3cf'/>
    <function-decl name='zm_kernel_explain' mangled-name='zm_kernel_explain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_kernel_explain'>
      <parameter type-id='a323c3cf'/>
      <parameter type-id='822cd80b'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <class-decl name='_IO_FILE' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec1ed955'/>
  </abi-instr>
  <abi-instr address-size='64' path='kernel.c' language='LANG_C11'>
    <function-decl name='zm_kernel_free' mangled-name='zm_kernel_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_kernel_free'>
      <parameter type-id='8412060e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='zm_kernel_input_count' mangled-name='zm_kernel_input_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_kernel_input_count'>
      <parameter type-id='a323c3cf'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='zm_kernel_output_count' mangled-name='zm_kernel_output_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_kernel_output_count'>
      <parameter type-id='a323c3cf'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='zm_kernel_isa' mangled-name='zm_kernel_isa' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_kernel_isa'>
      <parameter type-id='a323c3cf'/>
      <return type-id='4ecfe371'/>
    </function-decl>
    <function-decl name='zm_kernel_input_dtype' mangled-name='zm_kernel_input_dtype' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_kernel_input_dtype'>
      <parameter type-id='a323c3cf'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='09702f76'/>
    </function-decl>
    <function-decl name='zm_kernel_output_dtype' mangled-name='zm_kernel_output_dtype' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_kernel_output_dtype'>
      <parameter type-id='a323c3cf'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='09702f76'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='dtype.c' language='LANG_C11'>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <enum-decl name='zm_kind' id='2983d624'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ZM_KIND_BOOL' value='1'/>
      <enumerator name='ZM_KIND_SIGNED' value='2'/>
      <enumerator name='ZM_KIND_UNSIGNED' value='3'/>
      <enumerator name='ZM_KIND_FLOAT' value='4'/>
    </enum-decl>
    <class-decl name='zm_dtype_traits' size-in-bits='896' is-struct='yes' visibility='default' id='8bb9e6d1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='numpy_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='c_type' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='kind' type-id='5559ffe8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='is_float' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='lowest' type-id='1d283fbe' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='smallest' type-id='1d283fbe' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='largest' type-id='1d283fbe' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='lowest_text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='smallest_text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='largest_text' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zm_scalar' size-in-bits='128' is-struct='yes' visibility='default' id='f97993ed'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='5559ffe8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='' type-id='ac5ab595' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='size_t' type-id='f0981eec' id='b59d7dce'/>
    <typedef-decl name='zm_dtype_traits' type-id='8bb9e6d1' id='fa9bddde'/>
    <typedef-decl name='zm_kind' type-id='2983d624' id='5559ffe8'/>
    <typedef-decl name='zm_scalar' type-id='f97993ed' id='1d283fbe'/>
    <union-decl name='__anonymous_union__' size-in-bits='64' is-anonymous='yes' visibility='default' id='ac5ab595'>
      <data-member access='public'>
        <var-decl name='i' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='u' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='f' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </union-decl>
    <qualified-type-def type-id='fa9bddde' const='yes' id='7d7b8b0e'/>
    <pointer-type-def type-id='7d7b8b0e' size-in-bits='64' id='ad7c09ac'/>
    <pointer-type-def type-id='09702f76' size-in-bits='64' id='c6da3c3b'/>
    <function-decl name='zm_dtype_info' mangled-name='zm_dtype_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_dtype_info'>
      <parameter type-id='09702f76'/>
      <return type-id='ad7c09ac'/>
    </function-decl>
    <function-decl name='zm_dtype_name' mangled-name='zm_dtype_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_dtype_name'>
      <parameter type-id='09702f76'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='zm_dtype_size' mangled-name='zm_dtype_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_dtype_size'>
      <parameter type-id='09702f76'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='zm_dtype_parse' mangled-name='zm_dtype_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_dtype_parse'>
      <parameter type-id='c6da3c3b'/>
      <parameter type-id='80f4b756'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_scalar_bool' mangled-name='zm_scalar_bool' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_scalar_bool'>
      <parameter type-id='c894953d'/>
      <return type-id='1d283fbe'/>
    </function-decl>
    <function-decl name='zm_scalar_int' mangled-name='zm_scalar_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_scalar_int'>
      <parameter type-id='9da381c4'/>
      <return type-id='1d283fbe'/>
    </function-decl>
    <function-decl name='zm_scalar_uint' mangled-name='zm_scalar_uint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_scalar_uint'>
      <parameter type-id='9c313c2d'/>
      <return type-id='1d283fbe'/>
    </function-decl>
    <function-decl name='zm_scalar_float' mangled-name='zm_scalar_float' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_scalar_float'>
      <parameter type-id='a0eb0f08'/>
      <return type-id='1d283fbe'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='element.c' language='LANG_C11'>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <typedef-decl name='__uint16_t' type-id='f0981eed' id='253c2d2a'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='zm_bf16' type-id='149c6638' id='62085071'/>
    <typedef-decl name='zm_f16' type-id='149c6638' id='b138ff6f'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eed'/>
    <function-decl name='zm_scalar_to_double' mangled-name='zm_scalar_to_double' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_scalar_to_double'>
      <parameter type-id='1d283fbe'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='zm_f16_to_float' mangled-name='zm_f16_to_float' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_f16_to_float'>
      <parameter type-id='b138ff6f'/>
      <return type-id='a6c45d85'/>
    </function-decl>
    <function-decl name='zm_bf16_to_float' mangled-name='zm_bf16_to_float' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_bf16_to_float'>
      <parameter type-id='62085071'/>
      <return type-id='a6c45d85'/>
    </function-decl>
    <function-decl name='zm_f16_from_double' mangled-name='zm_f16_from_double' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_f16_from_double'>
      <parameter type-id='a0eb0f08'/>
      <return type-id='b138ff6f'/>
    </function-decl>
    <function-decl name='zm_bf16_from_double' mangled-name='zm_bf16_from_double' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_bf16_from_double'>
      <parameter type-id='a0eb0f08'/>
      <return type-id='62085071'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='error.c' language='LANG_C11'>
    <function-decl name='zm_last_error' mangled-name='zm_last_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_last_error'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='zm_status_name' mangled-name='zm_status_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_status_name'>
      <parameter type-id='47c1a848'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='isa.c' language='LANG_C11'>
    <pointer-type-def type-id='4ecfe371' size-in-bits='64' id='a0c6c2ea'/>
    <function-decl name='zm_isa_name' mangled-name='zm_isa_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_isa_name'>
      <parameter type-id='4ecfe371'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='zm_isa_available' mangled-name='zm_isa_available' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_isa_available'>
      <parameter type-id='4ecfe371'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='zm_isa_parse' mangled-name='zm_isa_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_isa_parse'>
      <parameter type-id='a0c6c2ea'/>
      <parameter type-id='80f4b756'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_isa_default' mangled-name='zm_isa_default' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_isa_default'>
      <parameter type-id='a0c6c2ea'/>
      <return type-id='47c1a848'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='op.c' language='LANG_C11'>
    <enum-decl name='zm_op' id='c8a0c895'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ZM_OP_INVALID' value='0'/>
      <enumerator name='ZM_OP_ADD' value='1'/>
      <enumerator name='ZM_OP_SUBTRACT' value='2'/>
      <enumerator name='ZM_OP_MULTIPLY' value='3'/>
      <enumerator name='ZM_OP_DIVIDE' value='4'/>
      <enumerator name='ZM_OP_FLOOR_DIVIDE' value='5'/>
      <enumerator name='ZM_OP_REMAINDER' value='6'/>
      <enumerator name='ZM_OP_FMOD' value='7'/>
      <enumerator name='ZM_OP_NEGATIVE' value='8'/>
      <enumerator name='ZM_OP_FMA' value='9'/>
      <enumerator name='ZM_OP_ABS' value='10'/>
      <enumerator name='ZM_OP_SIGN' value='11'/>
      <enumerator name='ZM_OP_MINIMUM' value='12'/>
      <enumerator name='ZM_OP_MAXIMUM' value='13'/>
      <enumerator name='ZM_OP_CLIP' value='14'/>
      <enumerator name='ZM_OP_COPYSIGN' value='15'/>
      <enumerator name='ZM_OP_LESS' value='16'/>
      <enumerator name='ZM_OP_LESS_EQUAL' value='17'/>
      <enumerator name='ZM_OP_EQUAL' value='18'/>
      <enumerator name='ZM_OP_NOT_EQUAL' value='19'/>
      <enumerator name='ZM_OP_GREATER_EQUAL' value='20'/>
      <enumerator name='ZM_OP_GREATER' value='21'/>
      <enumerator name='ZM_OP_BITWISE_AND' value='22'/>
      <enumerator name='ZM_OP_BITWISE_OR' value='23'/>
      <enumerator name='ZM_OP_BITWISE_XOR' value='24'/>
      <enumerator name='ZM_OP_INVERT' value='25'/>
      <enumerator name='ZM_OP_LEFT_SHIFT' value='26'/>
      <enumerator name='ZM_OP_RIGHT_SHIFT' value='27'/>
      <enumerator name='ZM_OP_LOGICAL_AND' value='28'/>
      <enumerator name='ZM_OP_LOGICAL_OR' value='29'/>
      <enumerator name='ZM_OP_LOGICAL_NOT' value='30'/>
      <enumerator name='ZM_OP_SELECT' value='31'/>
      <enumerator name='ZM_OP_ISNAN' value='32'/>
      <enumerator name='ZM_OP_ISINF' value='33'/>
      <enumerator name='ZM_OP_ISFINITE' value='34'/>
      <enumerator name='ZM_OP_SIGNBIT' value='35'/>
      <enumerator name='ZM_OP_FLOOR' value='36'/>
      <enumerator name='ZM_OP_CEIL' value='37'/>
      <enumerator name='ZM_OP_TRUNC' value='38'/>
      <enumerator name='ZM_OP_RINT' value='39'/>
      <enumerator name='ZM_OP_SQRT' value='40'/>
      <enumerator name='ZM_OP_POW' value='41'/>
      <enumerator name='ZM_OP_RSQRT' value='42'/>
      <enumerator name='ZM_OP_CBRT' value='43'/>
      <enumerator name='ZM_OP_HYPOT' value='44'/>
      <enumerator name='ZM_OP_EXP' value='45'/>
      <enumerator name='ZM_OP_EXP2' value='46'/>
      <enumerator name='ZM_OP_EXPM1' value='47'/>
      <enumerator name='ZM_OP_LOG' value='48'/>
      <enumerator name='ZM_OP_LOG2' value='49'/>
      <enumerator name='ZM_OP_LOG10' value='50'/>
      <enumerator name='ZM_OP_LOG1P' value='51'/>
      <enumerator name='ZM_OP_SIN' value='52'/>
      <enumerator name='ZM_OP_COS' value='53'/>
      <enumerator name='ZM_OP_TAN' value='54'/>
      <enumerator name='ZM_OP_ASIN' value='55'/>
      <enumerator name='ZM_OP_ACOS' value='56'/>
      <enumerator name='ZM_OP_ATAN' value='57'/>
      <enumerator name='ZM_OP_ATAN2' value='58'/>
      <enumerator name='ZM_OP_SINH' value='59'/>
      <enumerator name='ZM_OP_COSH' value='60'/>
      <enumerator name='ZM_OP_TANH' value='61'/>
      <enumerator name='ZM_OP_ASINH' value='62'/>
      <enumerator name='ZM_OP_ACOSH' value='63'/>
      <enumerator name='ZM_OP_ATANH' value='64'/>
      <enumerator name='ZM_OP_ERF' value='65'/>
      <enumerator name='ZM_OP_ERFC' value='66'/>
      <enumerator name='ZM_OP_SIGMOID' value='67'/>
    </enum-decl>
    <enum-decl name='zm_reducer' id='dcc867fe'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ZM_REDUCE_NONE' value='0'/>
      <enumerator name='ZM_REDUCE_SUM' value='1'/>
      <enumerator name='ZM_REDUCE_PROD' value='2'/>
      <enumerator name='ZM_REDUCE_MEAN' value='3'/>
      <enumerator name='ZM_REDUCE_MIN' value='4'/>
      <enumerator name='ZM_REDUCE_MAX' value='5'/>
      <enumerator name='ZM_REDUCE_ANY' value='6'/>
      <enumerator name='ZM_REDUCE_ALL' value='7'/>
      <enumerator name='ZM_REDUCE_ARGMIN' value='8'/>
      <enumerator name='ZM_REDUCE_ARGMAX' value='9'/>
    </enum-decl>
    <array-type-def dimensions='1' type-id='95e97e5e' size-in-bits='512' id='73c2bc6b'>
      <subrange length='16' type-id='f0981eec' id='848d0938'/>
    </array-type-def>
    <class-decl name='zm_axes' size-in-bits='544' is-struct='yes' visibility='default' id='623cd848'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='axis' type-id='73c2bc6b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zm_op_traits' size-in-bits='192' is-struct='yes' visibility='default' id='9128ce02'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='c_spelling' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='arity' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zm_axes' type-id='623cd848' id='e0586a8f'/>
    <typedef-decl name='zm_op' type-id='c8a0c895' id='e91739a1'/>
    <typedef-decl name='zm_op_traits' type-id='9128ce02' id='7d715b9f'/>
    <typedef-decl name='zm_reducer' type-id='dcc867fe' id='11ee526a'/>
    <qualified-type-def type-id='7d715b9f' const='yes' id='e2268c6f'/>
    <pointer-type-def type-id='e2268c6f' size-in-bits='64' id='47aed09f'/>
    <pointer-type-def type-id='e91739a1' size-in-bits='64' id='b47f9638'/>
    <pointer-type-def type-id='11ee526a' size-in-bits='64' id='cdb452f7'/>
    <function-decl name='zm_op_info' mangled-name='zm_op_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_op_info'>
      <parameter type-id='e91739a1'/>
      <return type-id='47aed09f'/>
    </function-decl>
    <function-decl name='zm_op_name' mangled-name='zm_op_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_op_name'>
      <parameter type-id='e91739a1'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='zm_op_accepts' mangled-name='zm_op_accepts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_op_accepts'>
      <parameter type-id='e91739a1'/>
      <parameter type-id='09702f76'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='zm_op_parse' mangled-name='zm_op_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_op_parse'>
      <parameter type-id='b47f9638'/>
      <parameter type-id='80f4b756'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_reducer_name' mangled-name='zm_reducer_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_reducer_name'>
      <parameter type-id='11ee526a'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='zm_reducer_parse' mangled-name='zm_reducer_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_reducer_parse'>
      <parameter type-id='cdb452f7'/>
      <parameter type-id='80f4b756'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_axis' mangled-name='zm_axis' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_axis'>
      <parameter type-id='95e97e5e'/>
      <return type-id='e0586a8f'/>
    </function-decl>
    <function-decl name='zm_all_axes' mangled-name='zm_all_axes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_all_axes'>
      <return type-id='e0586a8f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='version.c' language='LANG_C11'>
    <function-decl name='zm_version' mangled-name='zm_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_version'>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='builder.c' language='LANG_C11'>
    <pointer-type-def type-id='adfbfa6e' size-in-bits='64' id='fa504c5f'/>
    <function-decl name='zm_add' mangled-name='zm_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_add'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_subtract' mangled-name='zm_subtract' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_subtract'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_multiply' mangled-name='zm_multiply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_multiply'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_divide' mangled-name='zm_divide' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_divide'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_floor_divide' mangled-name='zm_floor_divide' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_floor_divide'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_remainder' mangled-name='zm_remainder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_remainder'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_fmod' mangled-name='zm_fmod' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_fmod'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_negative' mangled-name='zm_negative' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_negative'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_fma' mangled-name='zm_fma' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_fma'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_abs' mangled-name='zm_abs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_abs'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_sign' mangled-name='zm_sign' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_sign'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_minimum' mangled-name='zm_minimum' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_minimum'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_maximum' mangled-name='zm_maximum' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_maximum'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_clip' mangled-name='zm_clip' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_clip'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_copysign' mangled-name='zm_copysign' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_copysign'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_less' mangled-name='zm_less' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_less'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_less_equal' mangled-name='zm_less_equal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_less_equal'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_equal' mangled-name='zm_equal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_equal'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_not_equal' mangled-name='zm_not_equal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_not_equal'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_greater_equal' mangled-name='zm_greater_equal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_greater_equal'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_greater' mangled-name='zm_greater' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_greater'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_bitwise_and' mangled-name='zm_bitwise_and' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_bitwise_and'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_bitwise_or' mangled-name='zm_bitwise_or' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_bitwise_or'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_bitwise_xor' mangled-name='zm_bitwise_xor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_bitwise_xor'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_invert' mangled-name='zm_invert' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_invert'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_left_shift' mangled-name='zm_left_shift' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_left_shift'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_right_shift' mangled-name='zm_right_shift' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_right_shift'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_logical_and' mangled-name='zm_logical_and' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_logical_and'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_logical_or' mangled-name='zm_logical_or' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_logical_or'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_logical_not' mangled-name='zm_logical_not' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_logical_not'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_select' mangled-name='zm_select' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_select'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_isnan' mangled-name='zm_isnan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_isnan'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_isinf' mangled-name='zm_isinf' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_isinf'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_isfinite' mangled-name='zm_isfinite' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_isfinite'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_signbit' mangled-name='zm_signbit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_signbit'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_floor' mangled-name='zm_floor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_floor'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_ceil' mangled-name='zm_ceil' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_ceil'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_trunc' mangled-name='zm_trunc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_trunc'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_rint' mangled-name='zm_rint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_rint'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_sqrt' mangled-name='zm_sqrt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_sqrt'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_pow' mangled-name='zm_pow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_pow'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_rsqrt' mangled-name='zm_rsqrt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_rsqrt'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_cbrt' mangled-name='zm_cbrt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_cbrt'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_hypot' mangled-name='zm_hypot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_hypot'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_exp' mangled-name='zm_exp' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_exp'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_exp2' mangled-name='zm_exp2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_exp2'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_expm1' mangled-name='zm_expm1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_expm1'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_log' mangled-name='zm_log' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_log'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_log2' mangled-name='zm_log2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_log2'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_log10' mangled-name='zm_log10' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_log10'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_log1p' mangled-name='zm_log1p' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_log1p'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_sin' mangled-name='zm_sin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_sin'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_cos' mangled-name='zm_cos' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_cos'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_tan' mangled-name='zm_tan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tan'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_asin' mangled-name='zm_asin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_asin'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_acos' mangled-name='zm_acos' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_acos'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_atan' mangled-name='zm_atan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_atan'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_atan2' mangled-name='zm_atan2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_atan2'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_sinh' mangled-name='zm_sinh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_sinh'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_cosh' mangled-name='zm_cosh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_cosh'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_tanh' mangled-name='zm_tanh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tanh'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_asinh' mangled-name='zm_asinh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_asinh'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_acosh' mangled-name='zm_acosh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_acosh'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_atanh' mangled-name='zm_atanh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_atanh'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_erf' mangled-name='zm_erf' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_erf'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_erfc' mangled-name='zm_erfc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_erfc'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_sigmoid' mangled-name='zm_sigmoid' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_sigmoid'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_sum' mangled-name='zm_sum' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_sum'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='e0586a8f'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_prod' mangled-name='zm_prod' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_prod'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='e0586a8f'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_mean' mangled-name='zm_mean' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_mean'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='e0586a8f'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_min' mangled-name='zm_min' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_min'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='e0586a8f'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_max' mangled-name='zm_max' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_max'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='e0586a8f'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_any' mangled-name='zm_any' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_any'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='e0586a8f'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_all' mangled-name='zm_all' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_all'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='e0586a8f'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_argmin' mangled-name='zm_argmin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_argmin'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='e0586a8f'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_argmax' mangled-name='zm_argmax' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_argmax'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='e0586a8f'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_value_dtype' mangled-name='zm_value_dtype' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_value_dtype'>
      <parameter type-id='109cac7c'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='09702f76'/>
    </function-decl>
    <function-decl name='zm_input' mangled-name='zm_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_input'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='09702f76'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_weak_input' mangled-name='zm_weak_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_weak_input'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='09702f76'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_literal' mangled-name='zm_literal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_literal'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='1d283fbe'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_constant' mangled-name='zm_constant' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_constant'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='09702f76'/>
      <parameter type-id='1d283fbe'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_iteridx' mangled-name='zm_iteridx' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_iteridx'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_iteridx_as' mangled-name='zm_iteridx_as' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_iteridx_as'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='09702f76'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_iteridx_inferred' mangled-name='zm_iteridx_inferred' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_iteridx_inferred'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_cast' mangled-name='zm_cast' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_cast'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='09702f76'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_expand' mangled-name='zm_expand' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_expand'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='2bc1fbe7'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_map' mangled-name='zm_map' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_map'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='e91739a1'/>
      <parameter type-id='220b6da7'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_reduce' mangled-name='zm_reduce' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_reduce'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='11ee526a'/>
      <parameter type-id='2bc1fbe7'/>
      <parameter type-id='e0586a8f'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
    <function-decl name='zm_call' mangled-name='zm_call' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_call'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='a2ed9b80'/>
      <parameter type-id='220b6da7'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='2bc1fbe7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='graph.c' language='LANG_C11'>
    <pointer-type-def type-id='fa504c5f' size-in-bits='64' id='81685c2f'/>
    <function-decl name='zm_graph_create' mangled-name='zm_graph_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_graph_create'>
      <parameter type-id='81685c2f'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_graph_free' mangled-name='zm_graph_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_graph_free'>
      <parameter type-id='fa504c5f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='zm_graph_status' mangled-name='zm_graph_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_graph_status'>
      <parameter type-id='109cac7c'/>
      <return type-id='47c1a848'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='npy_load.c' language='LANG_C11'>
    <enum-decl name='zm_mapping' id='f6d24a74'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ZM_MAPPING_READ_ONLY' value='0'/>
      <enumerator name='ZM_MAPPING_PRIVATE' value='1'/>
      <enumerator name='ZM_MAPPING_SHARED' value='2'/>
    </enum-decl>
    <array-type-def dimensions='1' type-id='9da381c4' size-in-bits='1024' id='0a5bb98a'>
      <subrange length='16' type-id='f0981eec' id='848d0938'/>
    </array-type-def>
    <class-decl name='zm_tensor' size-in-bits='2560' is-struct='yes' visibility='default' id='e4274794'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dtype' type-id='09702f76' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='rank' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='shape' type-id='0a5bb98a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='strides' type-id='0a5bb98a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2176'>
        <var-decl name='storage' type-id='d383254c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='reserved' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zm_mapping' type-id='f6d24a74' id='65dd1878'/>
    <typedef-decl name='zm_storage' type-id='da7164b6' id='732bd673'/>
    <typedef-decl name='zm_tensor' type-id='e4274794' id='46e36d7f'/>
    <pointer-type-def type-id='732bd673' size-in-bits='64' id='d383254c'/>
    <pointer-type-def type-id='46e36d7f' size-in-bits='64' id='cb0d9b92'/>
    <class-decl name='zm_storage' is-struct='yes' visibility='default' is-declaration-only='yes' id='da7164b6'/>
    <function-decl name='zm_npy_read' mangled-name='zm_npy_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_npy_read'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='822cd80b'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_npy_load' mangled-name='zm_npy_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_npy_load'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='80f4b756'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_npy_describe' mangled-name='zm_npy_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_npy_describe'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='80f4b756'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_npy_map' mangled-name='zm_npy_map' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_npy_map'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='65dd1878'/>
      <return type-id='47c1a848'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='npy_save.c' language='LANG_C11'>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <qualified-type-def type-id='46e36d7f' const='yes' id='17b3764f'/>
    <pointer-type-def type-id='17b3764f' size-in-bits='64' id='b48360ff'/>
    <function-decl name='zm_npy_write' mangled-name='zm_npy_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_npy_write'>
      <parameter type-id='b48360ff'/>
      <parameter type-id='822cd80b'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_npy_save_all' mangled-name='zm_npy_save_all' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_npy_save_all'>
      <parameter type-id='b48360ff'/>
      <parameter type-id='13956559'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_npy_save' mangled-name='zm_npy_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_npy_save'>
      <parameter type-id='b48360ff'/>
      <parameter type-id='80f4b756'/>
      <return type-id='47c1a848'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='print.c' language='LANG_C11'>
    <class-decl name='zm_print_options' size-in-bits='448' is-struct='yes' visibility='default' id='c6260aa5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='precision' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='line_width' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='threshold' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='edge_items' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='suppress_small' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reserved' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zm_print_options' type-id='c6260aa5' id='5f4cae74'/>
    <qualified-type-def type-id='5f4cae74' const='yes' id='e0549724'/>
    <pointer-type-def type-id='e0549724' size-in-bits='64' id='3329cb0a'/>
    <function-decl name='zm_tensor_print' mangled-name='zm_tensor_print' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_print'>
      <parameter type-id='b48360ff'/>
      <parameter type-id='822cd80b'/>
      <parameter type-id='3329cb0a'/>
      <return type-id='47c1a848'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='render.c' language='LANG_C11'>
    <class-decl name='zm_template' size-in-bits='576' is-struct='yes' visibility='default' id='173118fb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='dtype' type-id='09702f76' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='op' type-id='e91739a1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='variables' type-id='1a4f1dd8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='n_variables' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='confine_includes' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reserved' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zm_variable' size-in-bits='256' is-struct='yes' visibility='default' id='8f2089d5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reserved' type-id='c1c22e6c' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zm_template' type-id='173118fb' id='042b5f58'/>
    <typedef-decl name='zm_variable' type-id='8f2089d5' id='e54dc3f2'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <pointer-type-def type-id='26a90f95' size-in-bits='64' id='9b23c9ad'/>
    <qualified-type-def type-id='042b5f58' const='yes' id='ca4d15a8'/>
    <pointer-type-def type-id='ca4d15a8' size-in-bits='64' id='f958dba6'/>
    <qualified-type-def type-id='e54dc3f2' const='yes' id='d97471e2'/>
    <pointer-type-def type-id='d97471e2' size-in-bits='64' id='1a4f1dd8'/>
    <function-decl name='zm_render' mangled-name='zm_render' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_render'>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='f958dba6'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_render_to_file' mangled-name='zm_render_to_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_render_to_file'>
      <parameter type-id='f958dba6'/>
      <parameter type-id='80f4b756'/>
      <return type-id='47c1a848'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='savetxt.c' language='LANG_C11'>
    <enum-decl name='zm_savetxt_format' id='cfc06de5'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ZM_SAVETXT_AUTO' value='0'/>
      <enumerator name='ZM_SAVETXT_FLOATS' value='1'/>
      <enumerator name='ZM_SAVETXT_INTEGERS' value='2'/>
    </enum-decl>
    <class-decl name='zm_savetxt_options' size-in-bits='384' is-struct='yes' visibility='default' id='3f7f901d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='format' type-id='75196111' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='delimiter' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reserved' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zm_savetxt_format' type-id='cfc06de5' id='75196111'/>
    <typedef-decl name='zm_savetxt_options' type-id='3f7f901d' id='2a4746bc'/>
    <qualified-type-def type-id='2a4746bc' const='yes' id='375730ac'/>
    <pointer-type-def type-id='375730ac' size-in-bits='64' id='a44162f2'/>
    <function-decl name='zm_savetxt' mangled-name='zm_savetxt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_savetxt'>
      <parameter type-id='b48360ff'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a44162f2'/>
      <return type-id='47c1a848'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='compare.c' language='LANG_C11'>
    <class-decl name='zm_comparison' size-in-bits='1792' is-struct='yes' visibility='default' id='bcceeb34'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='close' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='n_far' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flat' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='index' type-id='0a5bb98a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='actual' type-id='1d283fbe' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='expected' type-id='1d283fbe' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='error' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='reserved' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zm_tolerance' size-in-bits='320' is-struct='yes' visibility='default' id='f3f69398'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='relative' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='absolute' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='equal_nan' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reserved' type-id='c1c22e6c' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zm_comparison' type-id='bcceeb34' id='22138f77'/>
    <typedef-decl name='zm_tolerance' type-id='f3f69398' id='7647c7a9'/>
    <pointer-type-def type-id='22138f77' size-in-bits='64' id='dda0c682'/>
    <function-decl name='zm_tensor_allclose' mangled-name='zm_tensor_allclose' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_allclose'>
      <parameter type-id='dda0c682'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='7647c7a9'/>
      <parameter type-id='1b5f92b6'/>
      <return type-id='47c1a848'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='copy.c' language='LANG_C11'>
    <qualified-type-def type-id='9da381c4' const='yes' id='f07b7694'/>
    <pointer-type-def type-id='f07b7694' size-in-bits='64' id='505bed1a'/>
    <function-decl name='zm_tensor_convert' mangled-name='zm_tensor_convert' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_convert'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='09702f76'/>
      <parameter type-id='1b5f92b6'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_clone' mangled-name='zm_tensor_clone' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_clone'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='1b5f92b6'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_copy' mangled-name='zm_tensor_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_copy'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='1b5f92b6'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_copy_truncated' mangled-name='zm_tensor_copy_truncated' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_copy_truncated'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='1b5f92b6'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_copy_range' mangled-name='zm_tensor_copy_range' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_copy_range'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='1b5f92b6'/>
      <return type-id='47c1a848'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='eval.c' language='LANG_C11'>
    <class-decl name='zm_named' size-in-bits='2816' is-struct='yes' visibility='default' id='1f0bf356'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tensor' type-id='46e36d7f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2624'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2688'>
        <var-decl name='reserved' type-id='c1c22e6c' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zm_lambda' type-id='206210f1' id='3c0f60a5'/>
    <typedef-decl name='zm_named' type-id='1f0bf356' id='34f3bc53'/>
    <qualified-type-def type-id='34f3bc53' const='yes' id='9fea65e3'/>
    <pointer-type-def type-id='9fea65e3' size-in-bits='64' id='86fe3b6b'/>
    <pointer-type-def type-id='ccf61875' size-in-bits='64' id='206210f1'/>
    <class-decl name='zm_graph' is-struct='yes' visibility='default' is-declaration-only='yes' id='5d6ef838'/>
    <function-decl name='zm_eval' mangled-name='zm_eval' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_eval'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='86fe3b6b'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='1b5f92b6'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_zipmapreduce' mangled-name='zm_zipmapreduce' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_zipmapreduce'>
      <parameter type-id='3c0f60a5'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='11ee526a'/>
      <parameter type-id='e0586a8f'/>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='1b5f92b6'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_apply' mangled-name='zm_apply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_apply'>
      <parameter type-id='a2ed9b80'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='1b5f92b6'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-type size-in-bits='64' id='ccf61875'>
      <parameter type-id='fa504c5f'/>
      <parameter type-id='220b6da7'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='2bc1fbe7'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='fill.c' language='LANG_C11'>
    <enum-decl name='zm_fill_kind' id='ba8f0af2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ZM_FILL_NONE' value='0'/>
      <enumerator name='ZM_FILL_CONSTANT' value='1'/>
      <enumerator name='ZM_FILL_DIAGONAL' value='2'/>
      <enumerator name='ZM_FILL_RANGE' value='3'/>
      <enumerator name='ZM_FILL_UNIFORM' value='4'/>
      <enumerator name='ZM_FILL_NORMAL' value='5'/>
      <enumerator name='ZM_FILL_GLOROT' value='6'/>
      <enumerator name='ZM_FILL_BERNOULLI' value='7'/>
    </enum-decl>
    <class-decl name='zm_fill' size-in-bits='704' is-struct='yes' visibility='default' id='f17d0418'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='53c6ccde' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='parameters' type-id='69caafef' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='first' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='reserved' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zm_fill' type-id='f17d0418' id='5aa0fd8b'/>
    <typedef-decl name='zm_fill_kind' type-id='ba8f0af2' id='53c6ccde'/>
    <array-type-def dimensions='1' type-id='1d283fbe' size-in-bits='256' id='69caafef'>
      <subrange length='2' type-id='f0981eec' id='52efc4ef'/>
    </array-type-def>
    <function-decl name='zm_fill_none' mangled-name='zm_fill_none' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_fill_none'>
      <return type-id='5aa0fd8b'/>
    </function-decl>
    <function-decl name='zm_fill_zero' mangled-name='zm_fill_zero' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_fill_zero'>
      <return type-id='5aa0fd8b'/>
    </function-decl>
    <function-decl name='zm_fill_one' mangled-name='zm_fill_one' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_fill_one'>
      <return type-id='5aa0fd8b'/>
    </function-decl>
    <function-decl name='zm_fill_identity' mangled-name='zm_fill_identity' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_fill_identity'>
      <return type-id='5aa0fd8b'/>
    </function-decl>
    <function-decl name='zm_fill_constant' mangled-name='zm_fill_constant' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_fill_constant'>
      <parameter type-id='1d283fbe'/>
      <return type-id='5aa0fd8b'/>
    </function-decl>
    <function-decl name='zm_fill_diagonal' mangled-name='zm_fill_diagonal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_fill_diagonal'>
      <parameter type-id='1d283fbe'/>
      <parameter type-id='9da381c4'/>
      <return type-id='5aa0fd8b'/>
    </function-decl>
    <function-decl name='zm_fill_range' mangled-name='zm_fill_range' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_fill_range'>
      <parameter type-id='1d283fbe'/>
      <parameter type-id='1d283fbe'/>
      <return type-id='5aa0fd8b'/>
    </function-decl>
    <function-decl name='zm_fill_uniform' mangled-name='zm_fill_uniform' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_fill_uniform'>
      <parameter type-id='1d283fbe'/>
      <parameter type-id='1d283fbe'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='5aa0fd8b'/>
    </function-decl>
    <function-decl name='zm_fill_normal' mangled-name='zm_fill_normal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_fill_normal'>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='5aa0fd8b'/>
    </function-decl>
    <function-decl name='zm_fill_glorot' mangled-name='zm_fill_glorot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_fill_glorot'>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='5aa0fd8b'/>
    </function-decl>
    <function-decl name='zm_fill_bernoulli' mangled-name='zm_fill_bernoulli' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_fill_bernoulli'>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='5aa0fd8b'/>
    </function-decl>
    <function-decl name='zm_tensor_fill' mangled-name='zm_tensor_fill' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_fill'>
      <parameter type-id='b48360ff'/>
      <parameter type-id='5aa0fd8b'/>
      <parameter type-id='1b5f92b6'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_create_filled' mangled-name='zm_tensor_create_filled' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_create_filled'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='09702f76'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='5aa0fd8b'/>
      <parameter type-id='1b5f92b6'/>
      <return type-id='47c1a848'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='generate.c' language='LANG_C11'>
    <typedef-decl name='zm_generate_fn' type-id='159381bd' id='bf6c3dd6'/>
    <pointer-type-def type-id='e5a51429' size-in-bits='64' id='159381bd'/>
    <function-decl name='zm_tensor_generate' mangled-name='zm_tensor_generate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_generate'>
      <parameter type-id='b48360ff'/>
      <parameter type-id='bf6c3dd6'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-type size-in-bits='64' id='e5a51429'>
      <parameter type-id='505bed1a'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='1d283fbe'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='begin.c' language='LANG_C11'>
    <typedef-decl name='zm_plan' type-id='d927a282' id='7036386d'/>
    <qualified-type-def type-id='7036386d' const='yes' id='6ee18a3d'/>
    <pointer-type-def type-id='6ee18a3d' size-in-bits='64' id='a40c6235'/>
    <pointer-type-def type-id='95e97e5e' size-in-bits='64' id='7292109c'/>
    <pointer-type-def type-id='7036386d' size-in-bits='64' id='82b619f0'/>
    <function-decl name='zm_plan_run' mangled-name='zm_plan_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_plan_run'>
      <parameter type-id='82b619f0'/>
      <parameter type-id='7acd98a2'/>
      <parameter type-id='7acd98a2'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_plan_begin' mangled-name='zm_plan_begin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_plan_begin'>
      <parameter type-id='82b619f0'/>
      <parameter type-id='7acd98a2'/>
      <parameter type-id='7acd98a2'/>
      <parameter type-id='7292109c'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_plan_part_count' mangled-name='zm_plan_part_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_plan_part_count'>
      <parameter type-id='a40c6235'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='zm_plan_run_part' mangled-name='zm_plan_run_part' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_plan_run_part'>
      <parameter type-id='82b619f0'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <class-decl name='zm_plan' is-struct='yes' visibility='default' is-declaration-only='yes' id='d927a282'/>
  </abi-instr>
  <abi-instr address-size='64' path='plan.c' language='LANG_C11'>
    <pointer-type-def type-id='82b619f0' size-in-bits='64' id='9eaab22e'/>
    <function-decl name='zm_plan_create' mangled-name='zm_plan_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_plan_create'>
      <parameter type-id='9eaab22e'/>
      <parameter type-id='a323c3cf'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_plan_reshape' mangled-name='zm_plan_reshape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_plan_reshape'>
      <parameter type-id='82b619f0'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_plan_free' mangled-name='zm_plan_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_plan_free'>
      <parameter type-id='82b619f0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='zm_plan_explain' mangled-name='zm_plan_explain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_plan_explain'>
      <parameter type-id='a40c6235'/>
      <parameter type-id='822cd80b'/>
      <return type-id='47c1a848'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='run.c' language='LANG_C11'>
    <function-decl name='zm_run' mangled-name='zm_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_run'>
      <parameter type-id='a323c3cf'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_kernel_describe_outputs' mangled-name='zm_kernel_describe_outputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_kernel_describe_outputs'>
      <parameter type-id='a323c3cf'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='47c1a848'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='access.c' language='LANG_C11'>
    <type-decl name='short int' size-in-bits='16' id='95e97e60'/>
    <type-decl name='signed char' size-in-bits='8' id='28577a57'/>
    <class-decl name='zm_iterator' size-in-bits='1344' is-struct='yes' visibility='default' id='91de7ddf'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='element' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='flat' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='index' type-id='0a5bb98a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='tensor' type-id='b48360ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='reserved' type-id='c1c22e6c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zm_span' size-in-bits='128' is-struct='yes' visibility='default' id='88b04211'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='' type-id='ac5ab596' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int16_t' type-id='95e97e60' id='03896e23'/>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__int8_t' type-id='28577a57' id='2171a512'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='int16_t' type-id='03896e23' id='23bd8cb5'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='int8_t' type-id='2171a512' id='ee31ee44'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='zm_iterator' type-id='91de7ddf' id='8fb2af9c'/>
    <typedef-decl name='zm_span' type-id='88b04211' id='99f9e91e'/>
    <union-decl name='__anonymous_union__1' size-in-bits='64' is-anonymous='yes' visibility='default' id='ac5ab596'>
      <data-member access='public'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='boolean' type-id='ae3e8ca6' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='i8' type-id='256d5229' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='i16' type-id='f76f73d0' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='i32' type-id='4aafb922' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='i64' type-id='cb785ebf' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='u8' type-id='ae3e8ca6' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='u16' type-id='8a121f49' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='u32' type-id='90421557' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='u64' type-id='5d6479ae' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='f16' type-id='2578d1f8' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='bf16' type-id='c4e14468' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='f32' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='f64' type-id='7408d286' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <qualified-type-def type-id='8fb2af9c' const='yes' id='3e85a60c'/>
    <pointer-type-def type-id='3e85a60c' size-in-bits='64' id='92648dd2'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='a6c45d85' size-in-bits='64' id='361f7a7d'/>
    <pointer-type-def type-id='23bd8cb5' size-in-bits='64' id='f76f73d0'/>
    <pointer-type-def type-id='3ff5601b' size-in-bits='64' id='4aafb922'/>
    <pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
    <pointer-type-def type-id='ee31ee44' size-in-bits='64' id='256d5229'/>
    <pointer-type-def type-id='149c6638' size-in-bits='64' id='8a121f49'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='b96825af' size-in-bits='64' id='ae3e8ca6'/>
    <pointer-type-def type-id='62085071' size-in-bits='64' id='c4e14468'/>
    <pointer-type-def type-id='b138ff6f' size-in-bits='64' id='2578d1f8'/>
    <pointer-type-def type-id='8fb2af9c' size-in-bits='64' id='43662ca7'/>
    <pointer-type-def type-id='1d283fbe' size-in-bits='64' id='c86aafad'/>
    <pointer-type-def type-id='99f9e91e' size-in-bits='64' id='31273a29'/>
    <function-decl name='zm_tensor_offset' mangled-name='zm_tensor_offset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_offset'>
      <parameter type-id='cb785ebf'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='505bed1a'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_get' mangled-name='zm_tensor_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_get'>
      <parameter type-id='c86aafad'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='505bed1a'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_set' mangled-name='zm_tensor_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_set'>
      <parameter type-id='b48360ff'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='1d283fbe'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_get_flat' mangled-name='zm_tensor_get_flat' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_get_flat'>
      <parameter type-id='c86aafad'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='9da381c4'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_set_flat' mangled-name='zm_tensor_set_flat' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_set_flat'>
      <parameter type-id='b48360ff'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='1d283fbe'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_as_span' mangled-name='zm_tensor_as_span' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_as_span'>
      <parameter type-id='31273a29'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='09702f76'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_begin' mangled-name='zm_tensor_begin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_begin'>
      <parameter type-id='b48360ff'/>
      <return type-id='8fb2af9c'/>
    </function-decl>
    <function-decl name='zm_iterator_next' mangled-name='zm_iterator_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_iterator_next'>
      <parameter type-id='43662ca7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='zm_iterator_get' mangled-name='zm_iterator_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_iterator_get'>
      <parameter type-id='92648dd2'/>
      <return type-id='1d283fbe'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='exchange.c' language='LANG_C11'>
    <typedef-decl name='DLManagedTensor' type-id='4572a18f' id='b6065044'/>
    <typedef-decl name='DLManagedTensorVersioned' type-id='9089c088' id='d876db19'/>
    <pointer-type-def type-id='b6065044' size-in-bits='64' id='3cfca5d7'/>
    <pointer-type-def type-id='3cfca5d7' size-in-bits='64' id='feb94d47'/>
    <pointer-type-def type-id='d876db19' size-in-bits='64' id='2e154b9e'/>
    <pointer-type-def type-id='2e154b9e' size-in-bits='64' id='3f862c5c'/>
    <class-decl name='DLManagedTensorVersioned' is-struct='yes' visibility='default' is-declaration-only='yes' id='9089c088'/>
    <function-decl name='zm_tensor_from_dlpack' mangled-name='zm_tensor_from_dlpack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_from_dlpack'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='3cfca5d7'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_from_dlpack_versioned' mangled-name='zm_tensor_from_dlpack_versioned' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_from_dlpack_versioned'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='2e154b9e'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_to_dlpack' mangled-name='zm_tensor_to_dlpack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_to_dlpack'>
      <parameter type-id='feb94d47'/>
      <parameter type-id='b48360ff'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_to_dlpack_versioned' mangled-name='zm_tensor_to_dlpack_versioned' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_to_dlpack_versioned'>
      <parameter type-id='3f862c5c'/>
      <parameter type-id='b48360ff'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <class-decl name='DLManagedTensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='4572a18f'/>
  </abi-instr>
  <abi-instr address-size='64' path='layout.c' language='LANG_C11'>
    <function-decl name='zm_tensor_count' mangled-name='zm_tensor_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_count'>
      <parameter type-id='b48360ff'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='zm_tensor_span_bytes' mangled-name='zm_tensor_span_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_span_bytes'>
      <parameter type-id='b48360ff'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='zm_tensor_span_elements' mangled-name='zm_tensor_span_elements' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_span_elements'>
      <parameter type-id='b48360ff'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='zm_tensor_is_contiguous' mangled-name='zm_tensor_is_contiguous' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_is_contiguous'>
      <parameter type-id='b48360ff'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='zm_tensor_is_column_major' mangled-name='zm_tensor_is_column_major' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_is_column_major'>
      <parameter type-id='b48360ff'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='storage.c' language='LANG_C11'>
    <enum-decl name='zm_memory_kind' id='465456c8'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ZM_MEMORY_AUTO' value='0'/>
      <enumerator name='ZM_MEMORY_HEAP' value='1'/>
      <enumerator name='ZM_MEMORY_HUGE_PAGES' value='2'/>
      <enumerator name='ZM_MEMORY_MAPPED_FILE' value='3'/>
      <enumerator name='ZM_MEMORY_CALLER' value='4'/>
    </enum-decl>
    <class-decl name='zm_memory' size-in-bits='512' is-struct='yes' visibility='default' id='622c53be'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='46cdd4fc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='device' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='allocate' type-id='1da27e52' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='deallocate' type-id='63528d93' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='reserved' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zm_allocate_fn' type-id='c9bbbd5e' id='1da27e52'/>
    <typedef-decl name='zm_deallocate_fn' type-id='242fa526' id='63528d93'/>
    <typedef-decl name='zm_memory' type-id='622c53be' id='681bfae1'/>
    <typedef-decl name='zm_memory_kind' type-id='465456c8' id='46cdd4fc'/>
    <qualified-type-def type-id='681bfae1' const='yes' id='9056d851'/>
    <pointer-type-def type-id='9056d851' size-in-bits='64' id='b3b6c9a1'/>
    <qualified-type-def type-id='732bd673' const='yes' id='e3955a23'/>
    <pointer-type-def type-id='e3955a23' size-in-bits='64' id='4d1cbc2b'/>
    <pointer-type-def type-id='1a81754c' size-in-bits='64' id='242fa526'/>
    <pointer-type-def type-id='7deeca6c' size-in-bits='64' id='c9bbbd5e'/>
    <pointer-type-def type-id='d383254c' size-in-bits='64' id='5d73df92'/>
    <function-decl name='zm_storage_adopt' mangled-name='zm_storage_adopt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_storage_adopt'>
      <parameter type-id='5d73df92'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='63528d93'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_storage_create' mangled-name='zm_storage_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_storage_create'>
      <parameter type-id='5d73df92'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b3b6c9a1'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_storage_map' mangled-name='zm_storage_map' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_storage_map'>
      <parameter type-id='5d73df92'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='65dd1878'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_storage_retain' mangled-name='zm_storage_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_storage_retain'>
      <parameter type-id='d383254c'/>
      <return type-id='d383254c'/>
    </function-decl>
    <function-decl name='zm_storage_release' mangled-name='zm_storage_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_storage_release'>
      <parameter type-id='d383254c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='zm_storage_data' mangled-name='zm_storage_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_storage_data'>
      <parameter type-id='4d1cbc2b'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='zm_storage_size' mangled-name='zm_storage_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_storage_size'>
      <parameter type-id='4d1cbc2b'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='zm_storage_kind' mangled-name='zm_storage_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_storage_kind'>
      <parameter type-id='4d1cbc2b'/>
      <return type-id='46cdd4fc'/>
    </function-decl>
    <function-decl name='zm_storage_device' mangled-name='zm_storage_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_storage_device'>
      <parameter type-id='4d1cbc2b'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-type size-in-bits='64' id='1a81754c'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='7deeca6c'>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='tensor.c' language='LANG_C11'>
    <class-decl name='zm_storage' is-struct='yes' visibility='default' is-declaration-only='yes' id='da7164b7'/>
    <function-decl name='zm_tensor_describe' mangled-name='zm_tensor_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_describe'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='09702f76'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='505bed1a'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_wrap' mangled-name='zm_tensor_wrap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_wrap'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='09702f76'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='505bed1a'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_attach' mangled-name='zm_tensor_attach' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_attach'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='d383254c'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_allocate' mangled-name='zm_tensor_allocate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_allocate'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='b3b6c9a1'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_create_strided' mangled-name='zm_tensor_create_strided' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_create_strided'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='09702f76'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='b3b6c9a1'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_create' mangled-name='zm_tensor_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_create'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='09702f76'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='505bed1a'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_release' mangled-name='zm_tensor_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_release'>
      <parameter type-id='cb0d9b92'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='view.c' language='LANG_C11'>
    <qualified-type-def type-id='95e97e5e' const='yes' id='2448a865'/>
    <pointer-type-def type-id='2448a865' size-in-bits='64' id='6d60f45d'/>
    <function-decl name='zm_tensor_view' mangled-name='zm_tensor_view' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_view'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='b48360ff'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_reshape' mangled-name='zm_tensor_reshape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_reshape'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='505bed1a'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_squeeze' mangled-name='zm_tensor_squeeze' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_squeeze'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='e0586a8f'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_unsqueeze' mangled-name='zm_tensor_unsqueeze' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_unsqueeze'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_permute' mangled-name='zm_tensor_permute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_permute'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='6d60f45d'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_slice' mangled-name='zm_tensor_slice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_slice'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_flip' mangled-name='zm_tensor_flip' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_flip'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='e0586a8f'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_broadcast' mangled-name='zm_tensor_broadcast' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_broadcast'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='505bed1a'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_reinterpret' mangled-name='zm_tensor_reinterpret' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_reinterpret'>
      <parameter type-id='cb0d9b92'/>
      <parameter type-id='b48360ff'/>
      <parameter type-id='09702f76'/>
      <return type-id='47c1a848'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='visit.c' language='LANG_C11'>
    <typedef-decl name='zm_draw_fn' type-id='bed8a3d0' id='e28bf49d'/>
    <typedef-decl name='zm_draw_map_fn' type-id='ccab9ef4' id='b3e82f26'/>
    <typedef-decl name='zm_update_fn' type-id='83c4025b' id='431e91c4'/>
    <typedef-decl name='zm_visit_fn' type-id='f43666ad' id='c5c66ab2'/>
    <pointer-type-def type-id='7a5da777' size-in-bits='64' id='83c4025b'/>
    <pointer-type-def type-id='7ee8ecea' size-in-bits='64' id='ccab9ef4'/>
    <pointer-type-def type-id='a2471e3e' size-in-bits='64' id='bed8a3d0'/>
    <pointer-type-def type-id='7e312cc9' size-in-bits='64' id='f43666ad'/>
    <function-decl name='zm_tensor_visit' mangled-name='zm_tensor_visit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_visit'>
      <parameter type-id='b48360ff'/>
      <parameter type-id='c5c66ab2'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_update' mangled-name='zm_tensor_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_update'>
      <parameter type-id='b48360ff'/>
      <parameter type-id='431e91c4'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-decl name='zm_tensor_draw' mangled-name='zm_tensor_draw' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zm_tensor_draw'>
      <parameter type-id='b48360ff'/>
      <parameter type-id='e28bf49d'/>
      <parameter type-id='b3e82f26'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='47c1a848'/>
    </function-decl>
    <function-type size-in-bits='64' id='7ee8ecea'>
      <parameter type-id='1d283fbe'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='1d283fbe'/>
    </function-type>
    <function-type size-in-bits='64' id='7a5da777'>
      <parameter type-id='505bed1a'/>
      <parameter type-id='1d283fbe'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='1d283fbe'/>
    </function-type>
    <function-type size-in-bits='64' id='a2471e3e'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='1d283fbe'/>
    </function-type>
    <function-type size-in-bits='64' id='7e312cc9'>
      <parameter type-id='505bed1a'/>
      <parameter type-id='1d283fbe'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
