// A batch keeps each double of its members' records in a column. A column in which all members
// agree takes no memory: its value is the prototype's. To run a method of the single object, the
// batch loads a member into such an object, and stores it again.
#ifndef SP_BATCH_H
#define SP_BATCH_H

#include "../math/lanes.h"
#include "../object/class.h"
#include "kernel.h"

constexpr int MAX_COLUMNS = 52;
constexpr int MAX_MEMBERS = 1 << 24;
constexpr int MAX_RECORDS = 1 << 26;
static_assert(MAX_COLUMNS < 64, "a set of columns is a bit mask");

// Columns are filled up to a multiple of the widest vector with copies of the prototype.
constexpr int GROUP = 8;
static_assert(GROUP % SP_LANES == 0);

// What lets a class be the member of a batch. Its state must be one struct of doubles, the record.
struct BatchTraits {
  size_t record, record_size; // its offset in the object; its size without `size_per_width`
  // Clears those of the batch's options that the member's own replace under another name.
  void (*override_options)(void *batch_options, const void *own_options);
  // Optional: stores the member at hand, which `set` has just made from the call's options.
  Status (*store_new)(Batch *batch, size_t index, Call *call);
  // For a batch that has rows: runs a method of the single object on that member.
  Status (*call_with_row)(Batch *batch, size_t index, const Method *method, Call *call);
  // A bit for each double of the record that stepping this member may change.
  uint64_t (*stepped)(const void *self);
  // The records that `read` and `write` give have `width` numbers and this many more. A member has
  // one record, unless `records` counts them.
  int extra_numbers;
  size_t (*records)(const void *self);
  const Kernel *kernels[SIMD_LEVELS];
};

// The offset of a member's `record`, for the field of BatchTraits.
#define RECORD_OF(Struct)                                                                          \
  (offsetof(Struct, record) +                                                                      \
   REQUIRE(sizeof(((Struct *)nullptr)->record) <= sizeof(double[MAX_COLUMNS]),                     \
           "too many columns") +                                                                   \
   0 * OBJECT_SIZE(Struct))

struct Batch {
  Object head;
  size_t count;
  uint64_t varied; // a bit for each column that has memory
  size_t record;   // the record's offset in `prototype` and `member`
  int column_count;
  bool asleep;         // a kernel has found all at rest, and no member has been stored since
  AnyObject member;    // the member at hand; it equals the prototype outside the varied columns
  AnyObject prototype; // what the batch's options make
  double options[MAX_OPTION_NUMBERS];
  // A class may keep a struct for each member too, for what is only used one member at a time.
  size_t row_size; // 0 until it does
  Block columns[MAX_COLUMNS], rows;
};

// The column where a field of a record starts, and the bits of all its columns.
#define COLUMN(Record, field) (offsetof(Record, field) / sizeof(real))
#define COLUMNS(Record, field)                                                                     \
  (((UINT64_C(1) << (sizeof(((Record *)nullptr)->field) / (sizeof(real)))) - 1)                    \
   << COLUMN(Record, field))

// The memory of a column that is known to have some.
#define VALUES(batch, Record, field) ((double *)(batch)->columns[COLUMN(Record, field)].data)

INLINE const double *uniform_values(const Batch *batch) {
  return (const double *)((const char *)&batch->prototype + batch->record);
}

INLINE const BatchTraits *traits_of(const Batch *batch) {
  return batch->head.class->member->traits;
}

INLINE size_t records_in(const Object *member) {
  const BatchTraits *traits = member->class->traits;
  return traits->records ? traits->records(member) : 1;
}

// Whether so many of that member are within the limit. With 32 bits, the product can overflow.
INLINE bool records_fit(size_t count, const Object *member) {
  size_t records;
  return !ckd_mul(&records, count, records_in(member)) && records <= MAX_RECORDS;
}

INLINE size_t padded(size_t count) { return (count + GROUP - 1) / GROUP * GROUP; }

// Stores the member at hand at `index`, in a batch that then has `count` members.
Status sp_store_member(Batch *batch, size_t index, size_t count, Call *call);
Status sp_resize(Batch *batch, size_t count, Call *call);
// Adds copies of the prototype. It is quick for a few.
Status sp_extend(Batch *batch, size_t count, Call *call);
void sp_remove_member(Batch *batch, size_t index);
// Gives memory to those columns, and each member a row of zeros if it has none.
Status sp_add_rows(Batch *batch, size_t row_size, uint64_t columns, Call *call);
// Refuses the call's `index` unless it is that of a member.
Status sp_check_index(const Batch *batch, Call *call);
void sp_adopt_prototype(Batch *batch, const Object *prototype);

// Runs a method of the single object on the member at the call's `index`.
Status sp_call_member(void *self, Call *call, const Method *method);

// Every batch has these, its own class's `methods`, and those of its member that neither names.
extern const Method sp_batch_methods[];

typedef struct {
  double n, offset, stride;
} BatchArguments;

static const Param INDEX = {"i", offsetof(Arguments, index), .range = &ORDINAL};
static const Range BATCH_SIZE = {0, MAX_MEMBERS, "a whole number from 0 to 2^24", .whole = true};
static const Param SIZE = {ARGUMENT(BatchArguments, n), .range = &BATCH_SIZE};

static const Param DATA = {"data", .type = PARAM_BYTES};

// Refuses the call's DATA unless it has so many bytes.
Status sp_check_data(Call *call, double size);

// Fills a new batch from the call's `made`, `options` and size.
Status sp_batch_start(void *self, Call *call);
void sp_batch_archive(void *self, Archive *archive);
// Saves or loads more columns than those of the member's `fields`.
void sp_archive_columns(Batch *batch, Archive *archive, const Field *fields);
Status sp_batch_restore(void *self, Call *call);

// The fields that the Class of every batch has.
#define BATCH_OF(member_class)                                                                     \
  .member = &(member_class), .size = sizeof(Batch), .start = sp_batch_start,                       \
  .blocks = offsetof(Batch, columns), .block_count = MAX_COLUMNS + 1, .archive = sp_batch_archive, \
  .restore = sp_batch_restore

#endif
