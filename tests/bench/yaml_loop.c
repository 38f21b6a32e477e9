// The floor for reading a spec: takes each of libyaml's events, and drops it.
#include <yaml.h>

int main(int argc, char **argv) {
  FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  yaml_parser_t parser;
  yaml_event_t event;
  if (!file)
    return 2;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_file(&parser, file);
  yaml_event_type_t type = YAML_NO_EVENT;
  while (type != YAML_STREAM_END_EVENT && yaml_parser_parse(&parser, &event)) {
    type = event.type;
    yaml_event_delete(&event);
  }
  yaml_parser_delete(&parser);
  fclose(file);
  return type != YAML_STREAM_END_EVENT;
}
