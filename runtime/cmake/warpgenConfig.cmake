include("${CMAKE_CURRENT_LIST_DIR}/warpgenTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/warpgen_generate.cmake")
