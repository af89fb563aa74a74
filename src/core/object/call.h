// How the core is called. Every operation is a function over a Call, and is declared once, as a
// Method: the object, its batch and each host's checks all follow from that declaration.
#ifndef SP_CALL_H
#define SP_CALL_H

#include "../base.h"

constexpr double LARGEST = 1e15;   // of any number that comes in
constexpr double SMALLEST = 1e-15; // of a size that is divided by

constexpr int MAX_WIDTH = 4;
constexpr int MAX_PARAMS = 11;
constexpr int MAX_RESULTS = 12;
constexpr int MAX_ARGUMENT_NUMBERS = 24;
constexpr int MAX_OPTION_NUMBERS = 48;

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
typedef enum : int {
  DONE,
  NO_ANSWER,  // a fair question without one; see `reason`
  NEEDS_LIST, // run again with room for `list_count` numbers in `list`
  NEEDS_ROOM, // run again once `block` has `block_size` bytes
  REFUSED,    // misuse; see `reason`
} Status;

typedef struct Object Object;
typedef struct Terrain Terrain;

// What the calls of one thread share. The host keeps one, zeroed at first but for `simd`.
typedef struct {
  int simd;          // the SimdLevel that batches run at
  double cache[320]; // results that one class keeps from call to call
} Context;

// The numbers that a method is called with, each where its Param says.
typedef struct {
  double dt, index;                 // `index` is that of a batch's member
  double own[MAX_ARGUMENT_NUMBERS]; // a struct of doubles that the method's class declares
} Arguments;

typedef struct {
  Arguments in;
  double out[MAX_RESULTS];
  double *list; // numbers that come in or go out as a list
  int list_capacity, list_count;
  int resume; // 0 at first; a method sets it to be run again for the next part of its list
  const char *reason;
  void *other; // the twin, or the bytes to write into
  double other_size;
  Context *context;

  void *options;          // the struct that the method's OptionSet describes
  const Terrain *terrain; // from the option of that name
  Object *made;           // where a method that gives an object builds it
  int saved_version;      // the format that a `restore` has loaded
  Block *block;
  size_t block_size;
  char message[200];
} Call;

typedef Status (*MethodFunction)(void *self, Call *call);

INLINE const void *arguments_of(const Call *call) { return call->in.own; }

[[gnu::format(printf, 2, 3)]] Status sp_refuse(Call *call, const char *format, ...);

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
[[nodiscard]] INLINE bool lacks_room(Call *call, Block *block, size_t size) {
  assert(block->used <= block->capacity);
  if (size <= block->capacity) return false;
  call->block = block;
  call->block_size = size;
  return true;
}

// Use as `if (lacks_list(...)) return NEEDS_LIST;`.
[[nodiscard]] INLINE bool lacks_list(Call *call, int count) {
  call->list_count = count;
  return count > call->list_capacity;
}

// An option fills doubles in a struct of nothing else; those of an absent option are NaN.
typedef enum : int {
  OPTION_NUMBER,
  OPTION_NUMBER_OR_FALSE, // false is infinity
  OPTION_NUMBERS,         // a number, a short list or a point, as Numbers
  OPTION_COORDINATES,     // the same, but a point may lack any of x, y and z
  OPTION_CHOICE,          // the index of a name in `choices`
  OPTION_FLAG,            // 0 or 1
  OPTION_TERRAIN,         // 1, and the call's `terrain`
  OPTION_ENTRY,           // a name in the `dictionary`: what its entry resolves to, as Numbers
  OPTION_FOR_HOST,        // 1; the host reads it itself
} OptionType;

typedef struct {
  double count; // 0 for a bare number, which is in at[0]; or BY_AXIS
  double at[MAX_WIDTH];
} Numbers;

// The count of an OPTION_COORDINATES that was given as a point. What it lacks is NaN.
constexpr double BY_AXIS = -1;

typedef struct OptionSet OptionSet;

// A table of the module, which games may add to. Each entry is a table of `options`.
typedef struct {
  const char *name;
  const OptionSet *options;
  int count; // of the numbers that an entry stands for
  Status (*resolve)(Call *call, double *numbers);
} Dictionary;

typedef struct {
  const char *name;
  size_t offset;
  const Range *range;
  OptionType type;
  const char *const *choices; // ends with nullptr
  const Dictionary *dictionary;
} Option;

// The first two fields of an Option that is named after a struct's member.
#define OPTION(Struct, member)                                                                     \
  #member, offsetof(Struct, member) +                                                              \
               REQUIRE(sizeof(Struct) <= sizeof(double[MAX_OPTION_NUMBERS]), "too many options")

struct OptionSet {
  const Option *options; // ends with an empty one
  const OptionSet *base; // more options, for the struct's first member
};

#define EACH_OPTION(option, set)                                                                   \
  for (const OptionSet *part = (set); part; part = part->base)                                     \
    for (const Option *option = part->options; (option)->name; (option)++)

typedef enum : int {
  PARAM_NUMBER,          // one number in `in`
  PARAM_NUMBER_OR_FALSE, // false is infinity
  PARAM_VECTOR,          // one number in `in` for each of the object's `width`
  PARAM_LIST,            // a list of numbers, in `list`
  PARAM_OUT,             // the table for a list result
  PARAM_OPTIONS,         // in `options`
  PARAM_TWIN,            // an object of the same class and width, in `other`
  PARAM_BYTES,           // writable memory, in `other` and `other_size`
} ParamType;

typedef struct {
  const char *name;
  size_t offset; // of its numbers in Arguments
  const Range *range;
  ParamType type;
  bool optional;
  const OptionSet *options;
} Param;

#define ARGUMENT_OFFSET(Struct, member)                                                            \
  (offsetof(Arguments, own) + offsetof(Struct, member) +                                           \
   REQUIRE(sizeof(Struct) <= sizeof(double[MAX_ARGUMENT_NUMBERS]), "too many arguments"))

// The first two fields of a Param that is named after a member of a struct of arguments.
#define ARGUMENT(Struct, member) #member, ARGUMENT_OFFSET(Struct, member)

static const Param DT = {"dt", offsetof(Arguments, dt), .range = &NOT_NEGATIVE};
static const Param OUT = {"out", .type = PARAM_OUT, .optional = true};

typedef struct {
  const char *name;
  MethodFunction function;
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
