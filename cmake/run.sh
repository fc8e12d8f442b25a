# shellcheck shell=bash
# What the run scripts share. Source it: it sets $root, the checkout, and $build, the build tree
# (ZIPMAP_BUILD, or else build/ in the checkout).

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${ZIPMAP_BUILD:-$root/build}

# The Debian packages that the library and the command need. GCC brings OpenMP.
library_packages=(gcc libc6-dev cmake ninja-build pkgconf libsleef-dev libdlpack-dev libzip-dev)
# shellcheck disable=SC2034 # for the scripts that source this
test_packages=(g++ libcriterion-dev libmpfr-dev locales python3 python3-numpy)
# shellcheck disable=SC2034 # likewise
mpi_packages=(libmpich-dev mpich)

say() { printf '== %s\n' "$*" >&2; }

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# need PACKAGE...: installs those of the library's packages and of these that are missing.
# Where there is no apt, it names them and carries on.
need() {
    local package missing=()
    if ! command -v apt-get >/dev/null; then
        say "This needs what Debian calls: ${library_packages[*]} $*"
        return
    fi
    for package in "${library_packages[@]}" "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing ${missing[*]}"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -o Dpkg::Use-Pty=0 --no-install-recommends "${missing[@]}" >/dev/null
}

# Makes the trees in $root that have the same flags share their objects. It needs ccache.
share_objects() {
    export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
    export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
}

# configure [CMAKE_OPTION...]: sets up $build. It runs each time, to find what `need` installed.
configure() {
    [[ -e $build/CMakeCache.txt ]] || set -- -G Ninja "$@"
    cmake -S "$root" -B "$build" --log-level=WARNING "$@" >&2
}

# compile TARGET...: builds these targets in $build. Progress goes to stderr.
compile() {
    cmake --build "$build" --parallel "$(nproc)" --target "$@" >&2
}

# run_tests [CTEST_OPTION...]: runs tests of $build side by side, so a waiting thread must not spin.
run_tests() {
    OMP_WAIT_POLICY=passive ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure \
        --no-tests=error "$@"
}
