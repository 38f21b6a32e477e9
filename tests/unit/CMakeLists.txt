warpgen_test_program(unit-base SOURCES base.c LIBRARIES warpgen_support)
warpgen_test_program(unit-model SOURCES model.c LIBRARIES warpgen_header)
warpgen_test_program(unit-outline SOURCES outline.c LIBRARIES warpgen_read)
