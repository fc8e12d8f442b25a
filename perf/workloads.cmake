# The workloads. The harness learns them from this table, and the Python peers from the harness.
#
#   workload(GROUP NAME TEXT INPUTS [FLAG...])
#
# INPUTS is spelled as for perf/run --input, and harness/workloads.h explains the flags. Each row
# needs a loop of its name in peers/loops/, against which it is checked.

workload(KERNELS fma "fma(a, b, c)" "a,b,c=f32[n]" MEMORY_BOUND)
workload(KERNELS fma_bf16 "fma(a, b, c)" "a,b,c=bf16[n]" MEMORY_BOUND)
workload(KERNELS axpby_f64 "2*a + 3*b" "a,b=f64[n]" MEMORY_BOUND)
workload(KERNELS select "where(a > b, fma(a, b, c), 0.5*c)" "a,b,c=f32[n]" MEMORY_BOUND)
workload(KERNELS poly8
  "(((((((0.1*a + 0.2)*a + 0.3)*a + 0.4)*a + 0.5)*a + 0.6)*a + 0.7)*a + 0.8)*a + 0.9"
  "a=f32[n]" MEMORY_BOUND)
workload(KERNELS bias_clamp "minimum(maximum(x*s + b, 0), 6)"
  "x=f32[r,1024] s=f32[r,1] b=f32[1024]" MEMORY_BOUND)
workload(KERNELS rgb_normalize "(f32(x) - m) * s" "x=u8[n/3,3] m,s=f32[3]" MEMORY_BOUND)
workload(KERNELS transposed "a + b" "a=f32[r,1024] b=f32[r,1024]:order=10" MEMORY_BOUND)
workload(KERNELS causal_mask "where(iteridx(1) <= iteridx(0), x*0.125, -inf)"
  "x=f32[r,1024]" MEMORY_BOUND)
workload(KERNELS gelu "0.5*x*(1 + tanh(0.7978845608*(x + 0.044715*x*x*x)))" "x=f32[n]" FAST_MATH)
workload(KERNELS swiglu_bf16 "a * sigmoid(a) * b" "a,b=bf16[n]" FAST_MATH)
workload(KERNELS black_scholes
  "v = 0.3*sqrt(t); d = (log(s/k) + 0.065*t)/v; \
0.5*s*(1 + erf(0.70710678*d)) - 0.5*k*exp(-0.02*t)*(1 + erf(0.70710678*(d - v)))"
  "s,k,t=f32[n]:positive" FAST_MATH)
workload(KERNELS adam
  "m1 = 0.9*m + 0.1*g; v1 = 0.999*v + 0.001*g*g; p - 0.001*m1/(sqrt(v1) + 1e-8), m1, v1"
  "p,g,m=f32[n] v=f32[n]:positive" MEMORY_BOUND)
workload(KERNELS sq_distance "d = a - b; sum(d*d)" "a,b=f32[n]" MEMORY_BOUND)
workload(KERNELS column_sum "sum(x*x, axis=0)" "x=f32[r,1024]" MEMORY_BOUND)
workload(KERNELS row_argmax "argmax(x, axis=1)" "x=f32[r,1024]" MEMORY_BOUND)
workload(KERNELS outer_min "min(abs(a - b), axis=1)" "a=f32[r,1] b=f32[1024]")
workload(KERNELS softmax "e = exp(x - max(x, axis=1)); e / sum(e, axis=1)"
  "x=f32[r,1024]" FAST_MATH)
workload(KERNELS layernorm "d = x - mean(x, axis=1); d * rsqrt(mean(d*d, axis=1) + 1e-5) * w + b"
  "x=f32[r,1024] w,b=f32[1024]" MEMORY_BOUND)

workload(EXPRESSIONS smoothstep "t = clip((a - b)*0.25, 0, 1); t*t*(3 - 2*t)*c + b"
  "a,b,c=f32[n]" MEMORY_BOUND)
string(REPEAT "t = x*x - y*y + a; y = 2*x*y + b; x = t; " 4 iterations)
workload(EXPRESSIONS mandelbrot4 "x = a; y = b; ${iterations}x*x + y*y" "a,b=f32[n]" MEMORY_BOUND)
workload(EXPRESSIONS shared_terms "(a*b + c)*(a - c) + (b*b - a)*(c*c + 1)"
  "a,b,c=f32[n]" MEMORY_BOUND)
workload(EXPRESSIONS piecewise_f64 "where((x > lo) | (y > x), x*x - y, 1.5*y + lo)"
  "x,y=f64[n] lo=f64[]" MEMORY_BOUND)
workload(EXPRESSIONS hash "h = (x ^ (x >> 15)) * 73244475; (h ^ (h >> 13)) & 1023"
  "x=i32[n]" MEMORY_BOUND)
workload(EXPRESSIONS add_i16 "a + b" "a,b=i16[n]" MEMORY_BOUND)
workload(EXPRESSIONS selected_mean "m = (x > 0) & (w < 1); sum(where(m, x, 0)) / sum(m)"
  "x,w=f32[n]" MEMORY_BOUND)
workload(EXPRESSIONS decimate "a - 0.5*b" "a=f32[n]:step=3 b=f32[n]" MEMORY_BOUND)
workload(EXPRESSIONS cosine "sum(a*b, axis=1) * rsqrt(sum(a*a, axis=1) * sum(b*b, axis=1))"
  "a,b=f16[n/16,16]")
workload(EXPRESSIONS wave_f64 "a*sin(3*t + b) + cos(t)" "a,b,t=f64[n]")
include(${drawn}/workloads.cmake) # random0 to random9, from draw.py

workload(JOBS heat
  "c = u[1:-1, 1:-1]; c + 0.2*(u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4*c)"
  "u=f32[r,1024]" MEMORY_BOUND)
workload(JOBS heat_periodic
  "u + 0.2*(roll(u, 1, 0) + roll(u, -1, 0) + roll(u, 1, 1) + roll(u, -1, 1) - 4*u)"
  "u=f32[r,1024]" MEMORY_BOUND)
workload(JOBS rope "a = x[..., :64]; b = x[..., 64:]; concatenate((a*c - b*s, a*s + b*c), axis=-1)"
  "x=f32[n/4096,32,128] c,s=f32[n/4096,1,64]" MEMORY_BOUND)
workload(JOBS rope_pairs "a = x[..., 0]; b = x[..., 1]; stack((a*c - b*s, a*s + b*c), axis=-1)"
  "x=f32[n/4096,32,64,2] c,s=f32[n/4096,1,64]" MEMORY_BOUND)
workload(JOBS luma "p = i32(x); u8((77*p[:, 0] + 150*p[:, 1] + 29*p[:, 2] + 128) >> 8)"
  "x=u8[n/3,3]")
workload(JOBS blur
  "p = i16(x); h = p[:, :-2] + 2*p[:, 1:-1] + p[:, 2:]; u8((h[:-2] + 2*h[1:-1] + h[2:] + 8) >> 4)"
  "x=u8[r,1024]")
workload(JOBS add_saturate "u8(minimum(i16(a) + b, 255))" "a,b=u8[n]" MEMORY_BOUND)
workload(JOBS quantize_blocks "d = max(abs(x), axis=1)/127; i8(rint(x/d)), f16(d)"
  "x=f32[n/32,32]" MEMORY_BOUND QUANTIZES)
workload(JOBS nbody
  "d = p[None] - p[:, None]; w = rsqrt(sum(d*d, axis=2) + 0.01); sum(d*(w*w*w), axis=1)"
  "p=f32[q,3]")
workload(JOBS embedding "table[ids] * 8" "table=f32[4096,1024] ids=i32[r]:below=4096" GATHERS)
workload(JOBS cross_entropy
  "m = max(x, axis=1); m + log(sum(exp(x - m), axis=1)) - take_along_axis(x, k, axis=1)"
  "x=f32[r,1024] k=i64[r,1]:below=1024")
workload(JOBS zscore "(x - nanmean(x, axis=0)) / nanstd(x, axis=0)" "x=f64[n/16,16]")
workload(JOBS running_sum "cumsum(a*b, axis=0)" "a,b=f32[n]" MEMORY_BOUND)
workload(JOBS histogram "bincount(i32(x*64 + 128), length=257)" "x=f32[n]")
workload(JOBS group_sum "segment_sum(x*x, g, 1000)" "x=f64[n] g=i32[n]:below=1000")
workload(JOBS complex_mix "a*conj(b)" "a,b=c64[n]" MEMORY_BOUND)
