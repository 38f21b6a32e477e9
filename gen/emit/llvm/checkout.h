// Reads an LLVM source tree: its version, its files, and the names that it has.
#ifndef CHECKOUT_H
#define CHECKOUT_H

#include "tablegen.h"

#define INTRINSICS_FOLDER "llvm/include/llvm/IR"
#define TARGET_FOLDER "llvm/lib/Target/NVPTX"

typedef struct {
  Arena *arena;
  const char *folder;
  Release release;
  // For each kind of table: the stock file that includes ours, and ours.
  const char *stock_paths[TABLE_KINDS], *own_paths[TABLE_KINDS];
  Map words[TABLE_KINDS]; // The stock files' words, outside most comments.
  // The catalogue's records that the release has, by IR name and by record
  // name.
  Map stock;
} Checkout;

// These return false after reporting why.
bool checkout_open(Checkout *checkout, Emission *emission, const char *folder);
// Gives NULL for a file that does not exist.
bool checkout_read(const Checkout *checkout, const char *path,
                   const char **text);
// Keeps the records that the tree lacks and TableGen can add, with a note on
// what is left out. Fails if a name clashes.
bool checkout_select(const Checkout *checkout, Records *records);

// spelling.c

// The newest known release that is no newer, under this version's number.
Release spelling_nearest(unsigned version);
// Changes the checkout's release wherever its files show another spelling, and
// notes on stderr how far that version is proved.
bool spelling_read(Checkout *checkout);

#endif
