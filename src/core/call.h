// How the core is called. Every operation is an Action over a Call, and is declared once, as a
// Method: the object, its batch and each host's checks all follow from that declaration.
#ifndef SP_CALL_H
#define SP_CALL_H

#include "base.h"

#define LARGEST 1e15   // of any number that comes in
#define SMALLEST 1e-15 // of a size that is divided by

enum { MAX_WIDTH = 4, MAX_NUMBERS = 12, MAX_PARAMS = 11, MAX_OPTION_NUMBERS = 48 };

// NaN is refused as input, so it can stand for an argument or option that was left out.
INLINE bool given(double number) { return number == number; }
INLINE double given_or(double number, double otherwise) {
  return given(number) ? number : otherwise;
}

typedef struct {
  double low, high;
  const char *words; // completes "must be ..."
  bool whole;
  double infinity; // the infinity that is allowed too, or 0
} Range;

static const Range ANY = {-LARGEST, LARGEST, .words = "a number from -1e15 to 1e15"};
static const Range NOT_NEGATIVE = {0, LARGEST, .words = "a number from 0 to 1e15"};
static const Range POSITIVE = {SMALLEST, LARGEST, .words = "a positive number (1e-15 to 1e15)"};
static const Range SHARE = {0, 1, .words = "a number from 0 to 1"};
static const Range FLAG = {0, 1, "0 or 1", .whole = true};
static const Range ORDINAL = {1, LARGEST, "a whole number from 1", .whole = true};
// What motion can make of numbers that came in: the bound on a saved state.
static const Range REACHABLE = {-1e150, 1e150, .words = "a number from -1e150 to 1e150"};

INLINE bool in_range(const Range *range, double number) {
  if (number >= range->low && number <= range->high) {
    return !range->whole || number == (double)(int64_t)number;
  }
  return number == range->infinity && number != 0;
}

// Memory that an object owns. The host provides it, aligned for any vector, and frees it with the
// object; the core never allocates. A copy of the object takes the first `used` bytes.
typedef struct {
  void *data;
  size_t used, capacity;
} Block;

// After any status but DONE the object is as it was.
typedef enum {
  DONE,
  NO_ANSWER,  // a fair question without one; see `reason`
  NEEDS_LIST, // run again with room for `list_count` numbers in `list`
  NEEDS_ROOM, // run again once `block` has `block_size` bytes
  REFUSED,    // misuse; see `reason`
} Status;

typedef struct Object Object;
typedef struct Terrain Terrain;
typedef struct Workshop Workshop;

typedef struct {
  // sproing/fast.lua declares the fields down to `workshop` too.
  double in[MAX_NUMBERS], out[MAX_NUMBERS];
  double *list; // numbers that come in or go out as a list
  int list_capacity, list_count;
  int resume; // 0 at first; an action sets it to be run again for the next part of its list
  const char *reason;
  void *other; // the twin, or the bytes to write into
  double other_size;
  Workshop *workshop;

  void *options;          // the struct that the method's OptionSet describes
  const Terrain *terrain; // from the option of that name
  Object *made;           // where an action that gives an object builds it
  Block *block;
  size_t block_size;
  char message[200];
} Call;

typedef Status (*Action)(void *self, Call *call);

Status sp_refuse(Call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));

INLINE Status no_answer(Call *call, const char *reason) {
  call->reason = reason;
  return NO_ANSWER;
}

INLINE Status answer(Call *call, double number) {
  call->out[0] = number;
  return DONE;
}

// Use as `if (lacks_room(...)) return NEEDS_ROOM;`, before changing anything. A block that grows
// keeps its `used` bytes, and gets spare room so that growing by steps stays cheap.
INLINE bool lacks_room(Call *call, Block *block, size_t size) {
  if (size <= block->capacity) return false;
  call->block = block;
  call->block_size = size;
  return true;
}

// Use as `if (lacks_list(...)) return NEEDS_LIST;`.
INLINE bool lacks_list(Call *call, int count) {
  call->list_count = count;
  return count > call->list_capacity;
}

// An option fills doubles in a struct of nothing else; those of an absent option are NaN.
typedef enum {
  OPTION_NUMBER,
  OPTION_NUMBER_OR_FALSE, // false is infinity
  OPTION_NUMBERS,         // a number or a short list, as Numbers
  OPTION_CHOICE,          // the index of a name in `choices`
  OPTION_FLAG,            // 0 or 1
  OPTION_TERRAIN,         // 1, and the call's `terrain`
  OPTION_PRESET,          // a name that the host looks up: stiffness and damping, as Numbers
  OPTION_FOR_HOST,        // only a name here; the host reads it itself
} OptionType;

typedef struct {
  double count; // 0 for a bare number, which is in at[0]
  double at[MAX_WIDTH];
} Numbers;

typedef struct {
  const char *name;
  size_t offset;
  const Range *range;
  OptionType type;
  const char *const *choices; // ends with NULL
} Option;

// The first two fields of an Option, or of a Field, that is named after a struct's member.
#define NAMED(Struct, member) #member, offsetof(Struct, member)

typedef struct OptionSet {
  const Option *options;        // ends with an empty one
  const struct OptionSet *base; // more options, for the struct's first member
} OptionSet;

#define EACH_OPTION(option, set)                                                                   \
  for (const OptionSet *part = (set); part; part = part->base)                                     \
    for (const Option *option = part->options; (option)->name; (option)++)

typedef enum {
  PARAM_NUMBER,          // one number in `in`
  PARAM_NUMBER_OR_FALSE, // false is infinity
  PARAM_VECTOR,          // one number in `in` for each of the object's `width`
  PARAM_LIST,            // a list of numbers, in `list`
  PARAM_OUT,             // the table for a list result
  PARAM_OPTIONS,         // in `options`
  PARAM_TWIN,            // an object of the same kind and width, in `other`
  PARAM_BYTES,           // writable memory, in `other` and `other_size`
} ParamType;

typedef struct {
  const char *name;
  const Range *range;
  ParamType type;
  bool optional;
  const OptionSet *options;
} Param;

static const Param DT = {"dt", .range = &NOT_NEGATIVE};
static const Param OUT = {"out", .type = PARAM_OUT, .optional = true};

typedef struct {
  const char *name;
  Action action;
  const Param *takes[MAX_PARAMS];
  // A letter for each result in `out`: n number, i whole number, b boolean, v vector of `width`
  // numbers, * as many numbers as `list_count`. Or l, the `list` (L if its numbers are whole); or
  // o, the object in `made`. Without any, the object itself.
  const char *gives;
  // Hints for a batch: that it need not store the member again, and the only columns that it needs.
  bool reads_only;
  uint64_t columns;
} Method;

#endif
