// What a kind of object tells its host: its methods, its memory and its saved form.
#ifndef SP_KIND_H
#define SP_KIND_H

#include "call.h"

typedef struct Kind Kind;

// The start of every object. An object holds no pointer into itself, so it can be copied.
struct Object {
  const Kind *kind;
  int width;     // how many numbers its vectors have
  bool anchored; // the host's note that it holds blocks or a terrain for this object
};

// Room for any object but a batch.
typedef union __attribute__((may_alias)) {
  Object head;
  double numbers[64];
} AnyObject;

// Named lists of numbers, which one function both saves and loads. On damaged input, or when
// memory runs out, these calls do not return.
typedef struct Archive Archive;
struct Archive {
  bool loading;
  // Saves or loads `count` numbers that lie `stride` bytes apart. Loading checks count and range.
  void (*numbers)(Archive *, const char *name, double *first, size_t count, size_t stride,
                  const Range *range);
  // Loading only: how many numbers that list has, at most `limit`; 0 if there is none.
  size_t (*length)(Archive *, const char *name, size_t limit);
  // Loading only: gives the block `size` bytes of zeros, all used.
  void (*reserve)(Archive *, Block *block, size_t size);
};

// A double of the object that is saved under this name.
typedef struct {
  const char *name;
  size_t offset;
  const Range *range;
  size_t stride; // if not 0, there is one for each of `width`, this many bytes apart
} Field;

// What lets a kind be the member of a batch. Its state must be one struct of doubles, the record.
typedef struct {
  size_t record, record_size; // its offset in the object; its size without `size_per_width`
  // Clears those of the batch's options that the member's own replace under another name.
  void (*give_way)(void *batch_options, const void *own_options);
  // A bit for each double of the record that stepping this member may change.
  uint64_t (*stepped)(const void *self);
  // The records that `read` and `write` give have `width` numbers and this many more. A member has
  // one record, unless `records` counts them.
  int extra_numbers;
  size_t (*records)(const void *self);
  int kernel;
} Membership;

struct Kind {
  const char *name;
  const Method *methods, *shared_methods; // each ends with an empty one
  size_t size, size_per_width;
  int min_width, max_width;
  bool internal;        // a part of something else, never saved
  const char *shows[2]; // methods whose results describe it

  // Builds the object in the call's `made` from its `options`, without blocks.
  const OptionSet *options;
  Action make;
  // Optional: completes a new object, once it can ask for room.
  Action start;

  size_t blocks; // the offset of its array of Block
  int block_count;
  size_t terrain; // the offset of its `const Terrain *`, which the host keeps alive; or 0

  const Field *fields; // ends with an empty one
  // Optional: saves or loads what `fields` cannot describe, after them.
  void (*archive)(void *self, Archive *archive);
  // Optional: after loading, refuses a state that cannot be, and derives what was not saved.
  // It may ask for room. The object's terrain is the one that was passed to `load`.
  Action restore;

  const Membership *membership; // if it has a batch
  const Kind *member;           // if it is a batch
};

// Starts an object of that kind in the call's `made`, all zeros.
void *sp_begin(Call *call, const Kind *kind, int width);

INLINE size_t size_of(const Object *object) {
  return object->kind->size + object->kind->size_per_width * (size_t)object->width;
}

INLINE Block *blocks_of(Object *object) { return (Block *)((char *)object + object->kind->blocks); }

INLINE const Terrain **terrain_of(Object *object) {
  return (const Terrain **)((char *)object + object->kind->terrain);
}

// Takes over the whole state of the call's `other`. If that brings another terrain, the host must
// name it in the call, as its promise to keep it alive.
Status sp_copy_from(void *self, Call *call);

// Saves or loads the whole object; after loading, its kind's `restore` is due.
void sp_archive(Object *object, Archive *archive);

// Saves or loads a block of structs as a list for each of `columns`, which ends with an empty one.
void sp_archive_rows(Archive *archive, Block *block, size_t row_size, size_t limit,
                     const Field *columns);

// Every kind, and the functions that belong to none. Each list ends with an empty entry.
extern const Kind *const sp_kinds[];
extern const Method *const sp_functions[];

#endif
