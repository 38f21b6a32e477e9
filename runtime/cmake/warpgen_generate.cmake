# warpgen_generate(<target> OUTPUT_DIR <dir> [SPECS <file or folder>...]
#                  [WITH_CATALOG] [EMIT <output>...] [PREFIX <name>]
#                  [SM <target>] [PTX <version>])
#
# Adds a target that runs `warpgen gen` when a spec or warpgen has changed.
function(warpgen_generate target)
  cmake_parse_arguments(PARSE_ARGV 1 arg WITH_CATALOG "OUTPUT_DIR;PREFIX;SM;PTX"
                        "SPECS;EMIT")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_OUTPUT_DIR)
    message(FATAL_ERROR "warpgen_generate needs OUTPUT_DIR, and does not know "
                        "'${arg_UNPARSED_ARGUMENTS}'")
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIR BASE_DIRECTORY
             "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE out)
  if(NOT arg_PREFIX)
    set(arg_PREFIX warp)
  endif()

  set(specs "")
  foreach(spec IN LISTS arg_SPECS)
    cmake_path(ABSOLUTE_PATH spec)
    if(IS_DIRECTORY "${spec}")
      file(GLOB inside CONFIGURE_DEPENDS "${spec}/[!.]*.yaml" "${spec}/[!.]*.yml")
      if(inside)
        set(spec "${inside}")
      endif()
    endif()
    list(APPEND specs ${spec})
  endforeach()

  set(arguments ${specs} -o "${out}" --prefix ${arg_PREFIX})
  list(TRANSFORM arg_EMIT PREPEND --emit= OUTPUT_VARIABLE emit)
  list(TRANSFORM arg_SM PREPEND --target=)
  list(TRANSFORM arg_PTX PREPEND --ptx=)
  list(APPEND arguments ${emit} ${arg_SM} ${arg_PTX})
  if(arg_WITH_CATALOG)
    list(APPEND arguments --with-catalog)
  endif()

  # The files that other targets may list as their sources.
  set(sources "")
  if(NOT arg_EMIT OR arg_EMIT MATCHES "header|tests")
    list(APPEND sources include/@_intrin.h include/@_cuda.h)
  endif()
  if(NOT arg_EMIT OR arg_EMIT MATCHES "ir|tests")
    list(APPEND sources ir/@_ir.h ir/@_ir.c)
  endif()
  if(NOT arg_EMIT OR arg_EMIT MATCHES "ir|isel|tests")
    list(APPEND sources isel/@_isel.h isel/@_isel.c)
  endif()
  list(TRANSFORM sources REPLACE @ ${arg_PREFIX})
  list(TRANSFORM sources PREPEND "${out}/")

  # warpgen leaves an unchanged file untouched, so a stamp records the run.
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${target}.stamp")
  add_custom_command(
    OUTPUT "${stamp}"
    BYPRODUCTS ${sources}
    COMMAND warpgen::warpgen gen ${arguments}
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS warpgen::warpgen ${specs}
    COMMENT "Generating ${target} with warpgen"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${stamp}")
endfunction()
