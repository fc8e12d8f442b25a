# Cross-builds for 64-bit Arm with Debian's gcc-aarch64-linux-gnu, and runs the result under qemu.
# It expects arm64 SLEEF unpacked in arm64/ of the build tree, as `.ci/run neon` does.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${CMAKE_BINARY_DIR}/arm64)
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_BINARY_DIR}/arm64/usr/lib/aarch64-linux-gnu/pkgconfig)
