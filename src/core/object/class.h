// What a class tells its host: its methods, its memory and its saved form.
#ifndef SP_CLASS_H
#define SP_CLASS_H

#include "call.h"

typedef struct Class Class;

// The start of every object. An object holds no pointer into itself, so it can be copied.
struct Object {
  const Class *class;
  int width;     // how many numbers its vectors have
  bool anchored; // the host's note that it holds blocks or a terrain for this object
};

// Room for any object but a batch.
typedef union [[gnu::may_alias]] {
  Object head;
  double numbers[72];
} AnyObject;

// The size of a class's struct, for the field of Class.
#define OBJECT_SIZE(Struct)                                                                        \
  (sizeof(Struct) + REQUIRE(sizeof(Struct) <= sizeof(AnyObject), "too large for AnyObject"))

// What `save` writes. A format only adds fields to the one before, or changes what some mean.
constexpr int FORMAT_VERSION = 2;

// Named lists of numbers, which one function both saves and loads. On damaged input, or when
// memory runs out, these calls do not return.
typedef struct Archive Archive;
struct Archive {
  bool loading;
  int version; // of the format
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
  size_t stride;  // if not 0, there is one for each of `width`, this many bytes apart
  int since;      // the first format that has it, if that is not 1
  double missing; // its value in the formats before that
} Field;

// The first two fields of a Field that is named after a struct's member.
#define FIELD_OF(Struct, member) #member, offsetof(Struct, member)

typedef struct BatchTraits BatchTraits;

struct Class {
  const char *name;
  const char *former_name;                // that format 1 has for some of its objects
  const Method *methods, *shared_methods; // each ends with an empty one
  size_t size, size_per_width;
  int min_width, max_width;
  bool internal;        // a part of something else, never saved
  const char *shows[2]; // methods whose results describe it

  // Builds the object in the call's `made` from its `options`, without blocks.
  const OptionSet *options;
  MethodFunction make;
  // Optional: completes a new object, once it can ask for room.
  MethodFunction start;

  size_t blocks; // the offset of its array of Block
  int block_count;
  int cache_count; // the last so many of them, which a copy neither takes over nor changes
  size_t terrain;  // the offset of its `const Terrain *`, which the host keeps alive; or 0

  const Field *fields; // ends with an empty one
  // Optional: saves or loads what `fields` cannot describe, after them.
  void (*archive)(void *self, Archive *archive);
  // Optional: after loading, refuses a state that cannot be, and derives what was not saved.
  // It may ask for room. The object's terrain is the one that was passed to `load`.
  MethodFunction restore;

  const BatchTraits *traits; // if it has a batch
  const Class *member;       // if it is a batch
};

// Starts an object of that class in the call's `made`, all zeros.
void *sp_begin(Call *call, const Class *class, int width);

INLINE size_t size_of(const Object *object) {
  return object->class->size + object->class->size_per_width * (size_t)object->width;
}

INLINE Block *blocks_of(Object *object) {
  return (Block *)((char *)object + object->class->blocks);
}

INLINE const Terrain **terrain_of(Object *object) {
  return (const Terrain **)((char *)object + object->class->terrain);
}

// Takes over the whole state of the call's `other`. If that brings another terrain, the host must
// name it in the call, as its promise to keep it alive.
Status sp_copy_from(void *self, Call *call);

INLINE bool is_archived(const Archive *archive, const Field *field) {
  return field->since <= archive->version;
}

// Saves or loads numbers as the list of that field, which has a value for formats that lack it.
void sp_archive_field(Archive *archive, const Field *field, const char *name, double *first,
                      size_t count, size_t stride);

// Whether a struct has each of those fields within its range. Of a vector it checks the first.
bool sp_fits_fields(const void *base, const Field *fields);

// Saves or loads the whole object; after loading, its class's `restore` is due.
void sp_archive(Object *object, Archive *archive);

// Saves or loads a block of structs as a list for each of `columns`, which ends with an empty one.
void sp_archive_rows(Archive *archive, Block *block, size_t row_size, size_t limit,
                     const Field *columns);

// From catalogue.c: every class, the functions that belong to none, and the dictionaries. Each list
// ends with an empty entry.
extern const Class *const sp_classes[];
extern const Method *const sp_functions[];
extern const Dictionary *const sp_dictionaries[];
extern const Class sp_terrain_class;

#endif
