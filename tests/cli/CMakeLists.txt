configure_file(exits.sh "${PROJECT_BINARY_DIR}/tests/bin/exits" COPYONLY)
