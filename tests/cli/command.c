// The command, run through the shell as its users do.
#include <string.h>

#include "cli/shell.h"

TestSuite(command, .init = set_up_shell);

Test(command, eval_prints) {
    prints("zipmap eval 'x*n' x=x.npy n=n.npy", "[[  1.   -4.    9. ]\n [  4.   10.  -19.5]]\n");
    prints("zipmap eval --threads 2 'n + 1, sum(n)' --fast-math n=n.npy", "[2 3 4]\n[6]\n");
    prints("zipmap eval n/3 n=n.npy --precision=2", "[0.33 0.67 1.  ]\n");
    prints("zipmap eval n/3 n=n.npy --precision 0", "[0. 1. 1.]\n");
    static int8_t zeros[1001];
    const zm_tensor large = tensor_of(zeros, ZM_I8, 1001);
    assert_ok(zm_npy_save(&large, "large.npy"));
    prints("zipmap eval z z=large.npy", "[0 0 0 ... 0 0 0]\n");
    prints("zipmap eval z z=large.npy --full | tr -cd 0 | wc -c", "1001\n");
}

Test(command, an_expression_may_start_with_a_minus_sign) {
    prints("zipmap eval '-3**2'", "-9\n");
    prints("zipmap eval --threads 1 -k k=2", "-2\n");
    prints("zipmap eval '-floor(k)' k=2.5", "-2.0\n");
    prints("zipmap eval -offset offset=2", "-2\n");
    prints("zipmap eval '--(k)' k=2", "2\n");
    prints("zipmap eval -- -o o=2", "-2\n");
}

Test(command, numbers_are_weak_and_exact) {
    prints("zipmap eval 'n*k' n=n.npy k=100", "[100 200  44]\n");
    prints("zipmap eval k k=18446744073709551615", "18446744073709551615\n");
    prints("zipmap eval 'a, b, c, d, e' a=-9007199254740993 b=0x10 c=1e-3 d=-inf e=True",
           "-9007199254740993\n16\n0.001\n-inf\nTrue\n");
    fails("zipmap eval k k=18446744073709551616", 2, "does not fit in 64 bits");
    fails("zipmap eval 'n + k' n=n.npy k=300", 1, "300");
    prints("zipmap eval 'n < k, n/k' n=n.npy k=1000", "[ True  True  True]\n[0.001 0.002 0.003]\n");
    prints("zipmap eval '10**k, 10**-3' k=-3", "0.001\n0.001\n");
    prints("printf '# negate\\n\\t-k' | zipmap eval -f - k=2", "-2\n");
    fails("zipmap eval ' -n + k' n=n.npy k=300", 1, "300 does not fit u8");
    prints("zipmap eval 'a, b' 'a= 1\r' 'b=0.5 '", "1\n0.5\n");
    fails("zipmap eval k k=1e999", 2, "does not fit in 64 bits");
}

Test(command, an_integer_serves_wherever_a_literal_does) {
    prints("zipmap eval 'sum(x, axis=k)' x=x.npy k=1", "[[2. ]\n [2.5]]\n");
    prints("zipmap eval 'sum(x, axis=(j, -k))' x=x.npy j=-2 k=+1", "[[4.5]]\n");
    mentions("zipmap explain 'argmax(x, axis=k)' x=f32 k=0", "axis=0");
    prints("zipmap eval k k=-9223372036854775808", "-9223372036854775808\n");
    write_text("e.zm", "\xEF\xBB\xBF# rows\r\nmax(x, axis=k)\r\n");
    prints("zipmap eval -f e.zm x=x.npy k=0", "[[4. 5. 3.]]\n");
    fails("zipmap eval -f e.zm x=x.npy j=1 k=0.5", 1, "e.zm: line 2, column 13: an axis must");
    fails("zipmap eval 'k + y' j=1 k=2", 1, "zipmap: line 1, column 5: ");
    fails("zipmap eval 'x[k + 5]' x=x.npy j=1 k=2", 1, "zipmap: line 1, column 2: indexing: 7 is");
    fails("zipmap explain 'sum(x, axis=k)' x=x.npy k=2", 1,
          "zipmap: line 1, column 1: sum: axis 2");
    fails("zipmap eval '; # nothing' k=2", 1, "line 1");
    fails("zipmap eval k 'k;j=2'", 1, "which a text cannot spell");
}

Test(command, eval_saves_and_pipes) {
    prints("zipmap eval -on.npy 'n + 1, n*2' n=n.npy --output b.npy", "");
    prints("zipmap eval 'a, b' a=n.npy b=b.npy", "[2 3 4]\n[2 4 6]\n");
    prints("zipmap eval 'b, b + 1' b=b.npy -o - -o /dev/stdout | zipmap eval p+q p=- q=/dev/stdin",
           "[ 5  9 13]\n");
    prints("zipmap eval 'p + q' p=- q=- 2>&1 <b.npy | grep -c empty", "1\n");
}

Test(command, the_extension_of_an_output) {
    prints("zipmap eval -ox.csv 'x, n' x=x.npy n=n.npy -o N.CSV && cat x.csv N.CSV",
           "1.0,-2.0,3.0\n4.0,5.0,-6.5\n1,2,3\n1,2,3\n");
    fails("zipmap eval 'n, n' n=n.npy -o x.csv -o - >/dev/full", 1, "No space left");
    assert_text(text_of("x.csv"), "1.0,-2.0,3.0\n4.0,5.0,-6.5\n");
    fails("zipmap eval n n=n.npy -o a.npz && cmp a.npz n.npy", 0, "warning: a.npz is saved in the");
    prints("zipmap eval n n=a.npz -o plain 2>&1 && cmp plain n.npy", "");
}

Test(command, a_failure_replaces_no_output) {
    fails("zipmap eval 'n + 1, n' n=n.npy -o n.npy -o no/b.npy", 1, "no/b.npy: cannot write");
    fails("zipmap eval 'n + 1, n' n=n.npy -o n.npy -o - >/dev/full", 1, "No space left");
    fails("zipmap eval 'n + 1, n' n=n.npy -o n.npy", 2, "has 2 outputs");
    // On one thread, since LLVM's OpenMP runtime needs a file of its own.
    prints("(ulimit -f 0; zipmap eval n+1 n=n.npy -o n.npy --threads 1; echo $?) 2>&1 | cat",
           "zipmap: n.npy: cannot write: File too large\n1\n");
    prints("zipmap eval n n=n.npy", "[1 2 3]\n");
    cr_assert(count_files() == 4);
}

Test(command, a_closed_pipe_leaves_no_temporary_file) {
    static int8_t zeros[1 << 21];
    const zm_tensor large = tensor_of(zeros, ZM_I8, sizeof zeros);
    assert_ok(zm_npy_save(&large, "x.npy"));
    prints("zipmap eval x,x x=x.npy -o y.npy -o - | true", "");
    cr_assert(strstr(text_of("err"), "Broken pipe") && count_files() == 4);
}

Test(command, an_expression_from_a_file) {
    write_text("e.zm", "\xEF\xBB\xBF# twice\r\n\r\n\tm = n*2\r\nm + 1\r\n");
    prints("zipmap eval -f e.zm n=n.npy", "[3 5 7]\n");
    prints("zipmap eval n=n.npy --file - <e.zm", "[3 5 7]\n");
    fails("zipmap eval -f e.zm", 1, "e.zm: ");
    fails("zipmap eval -f none", 1, "none: cannot open");
    fails("zipmap eval -f n.npy", 1, "NUL byte");
    fails("yes 1 | zipmap eval -f -", 1, "limit");
}

Test(command, explain) {
    mentions("zipmap explain 'x*n + k' x=x.npy 'n=uint8[ 2, 1 ]' k=2", "f32");
    mentions("ZIPMAP_ISA=portable zipmap explain 'sum(x, axis=1)' x=f64", "portable");
    mentions("zipmap explain a+b+c a=f32 'b=f32[64,8]' 'c=i8[]'", "assuming a=f32[64,8]\n");
    fails("zipmap explain a+b 'a=f32[2]' 'b=f32[3]'", 1, "[3]");
    fails("zipmap explain a 'a=f32[2;3]'", 2, "expected a shape");
    fails("zipmap explain a 'a=f33[2]'", 2, "'f33' is not a dtype");
    fails("zipmap explain a 'a=u8[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1]'", 2, "limit of 16");
}

Test(command, info) {
    mentions("ZIPMAP_ISA=portable zipmap info", "back end: portable\n");
    prints("zipmap info | grep -E '^(f32|left_shift) ' | tr -s ' ' | cut -d' ' -f1-6",
           "f32 float32 float 4 yes -FLT_MAX\nleft_shift 2 << bool i8 i16\n");
    prints("zipmap info float64 where | cut -d' ' -f1", "dtype\nf64\nop\nselect\n");
    fails("zipmap info plus", 1, "'plus' is neither");
    fails("ZIPMAP_ISA=z80 zipmap info", 1, "z80");
}

Test(command, render) {
    write_text("t", "${type} ${name} = a ${operator} b;\n");
    prints("zipmap render t dtype=f32 op=add 'name=${v}=w'", "float ${v}=w = a + b;\n");
    prints("echo '${include t name=c}' | zipmap render - dtype=u8 op=less -o t.c && cat t.c",
           "uint8_t c = a < b;\n");
    fails("zipmap render t dtype=f32", 1, "zipmap: t:1: unknown variable 'name'");
}

Test(command, help_and_version) {
    mentions("zipmap --version", zm_version());
    mentions("zipmap --help", "Usage: zipmap COMMAND");
    mentions("zipmap eval --help", "--fast-math");
    mentions("zipmap render -h", "Usage: zipmap render");
}

Test(command, wrong_command_lines) {
    fails("zipmap", 2, "Usage");
    fails("zipmap evaluate", 2, "unknown command 'evaluate'");
    fails("zipmap eval", 2, "expected an expression");
    fails("zipmap eval x x.npy", 2, "expected NAME=VALUE, not 'x.npy'");
    fails("zipmap eval x=x.npy x+1", 2, "expected an expression before 'x=x.npy'");
    fails("zipmap eval x 'x=[1,2]'", 1, "a .npy file or one number");
    fails("zipmap eval x x=", 2, "has no value");
    fails("zipmap eval 1 --thread-count 2", 2, "no option --thread-count");
    fails("zipmap eval 1 --threads", 2, "--threads needs a value");
    fails("zipmap eval 1 --threads two", 2, "not 'two'");
    fails("zipmap info --fast-math", 2, "info has no option");
    fails("zipmap render", 2, "expected a template");
    fails("zipmap eval 1 $(seq -f v%g=1 65)", 2, "limit of 64");
    fails("zipmap eval 1 $(seq -f '-o %g' 17)", 2, "limit of 16");
    fails("zipmap eval 'x +' x=x.npy", 1, "zipmap: ");
    fails("zipmap eval x x=none.npy", 1, "none.npy: cannot open");
}

Test(command, write_errors_are_noticed) {
    fails("zipmap eval 1 >/dev/full", 1, "No space left");
    fails("zipmap explain x x=f32 >/dev/full", 1, "zipmap: ");
    fails("zipmap info >/dev/full", 1, "No space left");
    fails("echo a | zipmap render - >/dev/full", 1, "No space left");
    fails("zipmap --version >&-", 1, "cannot write");
}
