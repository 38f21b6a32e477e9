// The functions that the driver gives to kernels: printf and assert.
#include "sim_machine.h"

#include <stdio.h>

enum { MAX_STRING = 1 << 20, MAX_WIDTH = 4096 };

typedef struct {
  const SimStep *step;
  unsigned lane;
  uint64_t next;  // The generic address of printf's next argument.
  unsigned count; // How many arguments it has taken.
} Caller;

static uint64_t load(const Caller *caller, uint64_t address, unsigned size) {
  const SimStep *step = caller->step;
  SimPlace place = sim_memory_need(
      step, caller->lane,
      (SimAccess){.address = address, .size = size, .alignment = size});
  SimCell cell = sim_memory_get(place.word, place.address % 4, size,
                                step->statement->line);
  if (!sim_is_defined(cell))
    sim_origin_report(step, 1U << caller->lane, cell.origin, "text to print");
  return cell.bits;
}

static const char *load_string(const Caller *caller, uint64_t address,
                               size_t limit) {
  Text text = {.arena = &caller->step->machine->step_arena};
  for (char byte; address && text.size < limit &&
                  (byte = (char)load(caller, address + text.size, 1));)
    text_append(&text, &byte, 1);
  return address ? text_string(&text) : "(null)";
}

static uint64_t take(Caller *caller, unsigned size) {
  caller->next = sim_align(caller->next, size) + size;
  caller->count++;
  return load(caller, caller->next - size, size);
}

// Reads a width or a precision, which is digits or `*`.
static int read_width(Caller *caller, const char **at) {
  int width = 0;
  if (**at == '*') {
    ++*at;
    width = (int32_t)take(caller, 4);
  }
  for (; **at >= '0' && **at <= '9'; ++*at)
    width = width < 0 || width > MAX_WIDTH ? width : width * 10 + (**at - '0');
  return width > MAX_WIDTH    ? MAX_WIDTH
         : width < -MAX_WIDTH ? -MAX_WIDTH
                              : width;
}

// One conversion of a format, such as "%-8.3llx".
typedef struct {
  Slice flags;
  int width, precision;
  unsigned bits; // Of an integer.
  char letter;
} Conversion;

// `*at` is just past the percent sign, and moves past the conversion.
static Conversion read_conversion(Caller *caller, const char **at) {
  Conversion conversion = {
      .flags = {*at, strspn(*at, "-+ #0")}, .precision = -1, .bits = 32};
  *at += conversion.flags.size;
  conversion.width = read_width(caller, at);
  if (**at == '.') {
    ++*at;
    conversion.precision = read_width(caller, at);
  }
  for (; **at && strchr("hljzt", **at); ++*at)
    conversion.bits = **at != 'h' ? 64 : conversion.bits == 16 ? 8 : 16;
  conversion.letter = **at;
  *at += **at != '\0';
  return conversion;
}

// Returns false if there is no such conversion.
static bool print_conversion(Caller *caller, Conversion conversion) {
  char letter = conversion.letter;
  if (!letter || !strchr("diouxXcspeEfFgGaA", letter))
    return false;
  bool is_integer = strchr("diouxX", letter);
  const char *format =
      arena_format(&caller->step->machine->step_arena, "%%%.*s*.*%s%c",
                   (int)conversion.flags.size, conversion.flags.start,
                   is_integer ? "ll" : "", letter == 'p' ? 's' : letter);
  bool is_word = letter == 'c' || (is_integer && conversion.bits <= 32);
  uint64_t bits = take(caller, is_word ? 4 : 8);
  int width = conversion.width, precision = conversion.precision;
  double number;
  memcpy(&number, &bits, sizeof number);
  if (letter == 'd' || letter == 'i')
    printf(format, width, precision,
           (long long)sim_sign_extend(bits, conversion.bits));
  else if (is_integer)
    printf(format, width, precision,
           (unsigned long long)(bits & sim_low_bits(conversion.bits)));
  else if (letter == 'c')
    printf(format, width, -1, (int)bits);
  else if (letter == 's')
    printf(format, width, -1,
           load_string(caller, bits,
                       precision < 0 ? MAX_STRING : (size_t)precision));
  else if (letter == 'p')
    printf(format, width, -1,
           arena_format(&caller->step->machine->step_arena, "0x%llx",
                        (unsigned long long)bits));
  else
    printf(format, width, precision, number);
  return true;
}

// As on a GPU, the result is the number of arguments.
static uint64_t print(const SimStep *step, unsigned lane,
                      const uint64_t *arguments) {
  Caller caller = {step, lane, arguments[1], 0};
  arena_clear(&step->machine->step_arena);
  if (!arguments[0])
    return UINT64_MAX;
  for (const char *at = load_string(&caller, arguments[0], MAX_STRING); *at;) {
    const char *start = at++;
    if (*start == '%' && *at == '%')
      start = at++;
    else if (*start == '%' &&
             print_conversion(&caller, read_conversion(&caller, &at)))
      continue;
    fwrite(start, 1, (size_t)(at - start), stdout);
  }
  return caller.count;
}

// The arguments are the condition, the file, the line and the function.
static uint64_t fail_assertion(const SimStep *step, unsigned lane,
                               const uint64_t *arguments) {
  Caller caller = {.step = step, .lane = lane};
  sim_report(step, step->lanes,
             arena_format(&step->machine->failure->arena,
                          "the assertion `%s` at %s:%u fails in '%s'",
                          load_string(&caller, arguments[0], MAX_STRING),
                          load_string(&caller, arguments[1], MAX_STRING),
                          (unsigned)arguments[2],
                          load_string(&caller, arguments[3], MAX_STRING)));
}

const SimSystemCall *sim_system_call(const char *name) {
  static const SimSystemCall calls[] = {{"vprintf", 2, print},
                                        {"__assertfail", 5, fail_assertion}};
  for (size_t i = 0; i < COUNT_OF(calls); i++)
    if (text_equal(name, calls[i].name))
      return &calls[i];
  return NULL;
}
