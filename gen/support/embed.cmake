# cmake -DROOT=DIR -DFILES=A;B -DOUTPUT=FILE.c -P embed.cmake
# Writes the table `file_built_in` of file.h.
set(arrays "")
set(rows "")
foreach(path IN LISTS FILES)
  string(MD5 name "${path}")
  set(name "file_${name}")
  file(READ "${ROOT}/${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND arrays "static const char ${name}[] = \"${bytes}\";\n")
  string(APPEND rows "    {\"${path}\", ${name}, sizeof ${name} - 1, NULL},\n")
  if(path MATCHES "^specs/.*\\.ya?ml$")
    # The file's outline follows it; see gen/read/outline.h.
    file(READ "${ROOT}/${path}" text)
    string(REGEX REPLACE "[][;\\\\]" " " text "\n${text}")
    set(gap " *([|>][-+]?[ \n]+)?")
    string(REGEX MATCHALL
           "\n([a-z_]+:|  [- ] [{]?(name|ptx):${gap}[^ ,\n]*|  - [{]?)" lines
           "${text}")
    list(TRANSFORM lines REPLACE "(name|ptx):${gap}" "\\1: ")
    string(JOIN "" outline ${lines})
    string(HEX "${outline}" bytes)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND rows "    {\"outline\", \"${bytes}\", 0, NULL},\n")
  endif()
endforeach()
file(WRITE "${OUTPUT}" "#include \"file.h\"\n\n${arrays}\n"
                       "const Source file_built_in[] = {\n${rows}    {0}};\n")
