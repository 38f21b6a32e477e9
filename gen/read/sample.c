// Picks entries by name, and samples their variants.
#include "reader.h"

#include <fnmatch.h>

// How many of the listing's axis values are not yet in `covered`. With `takes`,
// adds them.
static size_t cover(const Listing *listing, bool **covered, bool takes) {
  Variants *variants = &listing->draft->variants;
  size_t count = 0;
  variants_choose(variants, listing->variant);
  FOR_EACH (axis, variants->axes) {
    bool *is_covered = &covered[axis - variants->axes.items][axis->chosen];
    count += !*is_covered;
    *is_covered |= takes;
  }
  return count;
}

// Takes the variant with the most new values, until none has any.
static void add_sample(Library *library, Listings matches, Strings *names) {
  const Variants *variants = &matches.items[0]->draft->variants;
  bool **covered = NEW(&library->scratch, bool *, variants->axes.count);
  FOR_EACH (axis, variants->axes)
    covered[axis - variants->axes.items] =
        NEW(&library->scratch, bool, axis->count);
  for (size_t wanted = variants->axes.count; wanted; wanted--)
    FOR_EACH (listing, matches)
      if (cover(*listing, covered, false) == wanted) {
        cover(*listing, covered, true);
        PUSH(library->arena, *names, (*listing)->name->text);
      }
}

Strings library_names(Library *library, const char *glob, bool samples) {
  Strings names = {0};
  FOR_EACH (draft, library->drafts) {
    Listings matches = {0};
    FOR_EACH (listing, draft->listings)
      if (fnmatch(glob, (*listing)->name->text, 0) == 0)
        PUSH(&library->scratch, matches, *listing);
    if (samples && matches.count > 1)
      add_sample(library, matches, &names);
    else
      FOR_EACH (listing, matches)
        PUSH(library->arena, names, (*listing)->name->text);
  }
  return names;
}
