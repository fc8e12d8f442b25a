# Writes simd/loops/wide.h, which lets a compiled loop have lanes of both widths. The vector layer
# and the bodies are written for one width at a time, so it includes them for 64 bits with `wide_`
# before each name that they define, and then forgets their macros.
#
#   cmake -DHEADERS=... -DOUTPUT=... -P wide.cmake
#
# The headers are formatted, so a definition at file scope starts in the first column.

set(word "[A-Za-z_][A-Za-z0-9_]*")
set(names "")
set(macros LANE_BITS)

# Adds to `list` the last word of each match of `pattern` in `text`.
function(collect list pattern)
  string(REGEX MATCHALL "${pattern}" found "${text}")
  list(TRANSFORM found REPLACE "^.*[^A-Za-z0-9_](${word})[^A-Za-z0-9_]*$" "\\1")
  set(${list} ${${list}} ${found} PARENT_SCOPE)
endfunction()

foreach(header IN LISTS HEADERS)
  file(READ "${header}" text)
  string(REGEX REPLACE "//[^\n]*" "" text "${text}")
  string(REGEX REPLACE " __attribute__\\(\\([^\n)]*\\)\\)+" "" text "${text}")
  # CMake's lists give these characters a meaning.
  string(REPLACE ";" "$" text "${text}")
  string(REPLACE "[" "(" text "${text}")
  string(REPLACE "]" ")" text "${text}")

  collect(macros "\n#define ${word}")
  collect(names "\n(static|[A-Z_]+) [^\n(=]*[(=]") # functions and tables
  collect(names "\ntypedef [^\n{$]*[A-Za-z0-9_] ?[{$]")
  collect(names "\ntypedef [^\n(]*\\(\\*${word}")
  collect(names "\n} ${word}")
  collect(names "\nDEFINE_TRANSFERS\\(${word}, ${word}")
  collect(names "\n[A-Z_]+\\(${word}") # what a macro stamps out
  string(REGEX MATCHALL "\n(typedef )?enum [^}]*}" enums "${text}")
  foreach(text IN LISTS enums)
    string(REGEX REPLACE "\\([^)]*\\)" "" text "${text}")
    collect(names "[{,][ \n]*${word}")
  endforeach()
endforeach()

list(REMOVE_DUPLICATES names)
list(REMOVE_DUPLICATES macros)
list(TRANSFORM names REPLACE "(.+)" "#define \\1 wide_\\1\n" OUTPUT_VARIABLE renamings)
list(APPEND macros ${names})
list(TRANSFORM macros REPLACE "(.+)" "#undef \\1\n")
file(WRITE "${OUTPUT}" "// lanes.h for 64-bit lanes, with `wide_` before each name. Written by wide.cmake.\n"
  ${renamings} "\n#define LANE_BITS 64\n#include \"simd/loops/lanes.h\"\n\n" ${macros})
