# Cross-builds for 64-bit Arm with Debian's gcc-aarch64-linux-gnu, and runs the result under qemu.
# It expects arm64 SLEEF unpacked in arm64/ of the build tree, as `.ci/run neon` does.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_C_STANDARD_INCLUDE_DIRECTORIES)

# A compiler check reads this file again, with another build tree but the same environment.
get_property(in_check GLOBAL PROPERTY IN_TRY_COMPILE)
if(NOT in_check)
  set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${CMAKE_BINARY_DIR}/arm64/usr/include/aarch64-linux-gnu)
  set(ENV{PKG_CONFIG_SYSROOT_DIR} ${CMAKE_BINARY_DIR}/arm64)
  set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_BINARY_DIR}/arm64/usr/lib/aarch64-linux-gnu/pkgconfig)
endif()
