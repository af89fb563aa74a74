// A batch keeps each double of its members' records in a column. A column in which all members
// agree takes no memory: its value is the prototype's. To run a method of the single object, the
// batch loads a member into such an object, and stores it again.
#ifndef SP_BATCH_H
#define SP_BATCH_H

#include "../kind.h"
#include "../math/lanes.h"
#include "kernels.h"

enum {
  MAX_COLUMNS = 48,
  MAX_MEMBERS = 1 << 24,
  MAX_RECORDS = 1 << 26,
  MEMBER_INDEX = MAX_NUMBERS - 1, // where in `in` a member's method finds its index
  // Columns are filled up to a multiple of the widest vector with copies of the prototype.
  GROUP = 8,
};

struct Batch {
  Object head;
  size_t count;
  uint64_t varied; // a bit for each column that has memory
  size_t record;   // the record's offset in `prototype` and `member`
  int column_count;
  bool asleep;   // a kernel has found all at rest, and no member has been stored since
  size_t cursor; // for a host that goes through the members and may be interrupted
  Block columns[MAX_COLUMNS];
  AnyObject member;    // the member at hand; it equals the prototype outside the varied columns
  AnyObject prototype; // what the batch's options make
  double options[MAX_OPTION_NUMBERS];
};

// The column where a field of a record starts, and the bits of all its columns.
#define COLUMN(Record, field) (offsetof(Record, field) / sizeof(real))
#define COLUMNS(Record, field)                                                                     \
  (((UINT64_C(1) << (sizeof(((Record *)0)->field) / (sizeof(real)))) - 1) << COLUMN(Record, field))

// The memory of a column that is known to have some.
#define VALUES(batch, Record, field) ((double *)(batch)->columns[COLUMN(Record, field)].data)

INLINE const double *uniform_values(const Batch *batch) {
  return (const double *)((const char *)&batch->prototype + batch->record);
}

INLINE const Membership *membership_of(const Batch *batch) {
  return batch->head.kind->member->membership;
}

INLINE size_t records_in(const Object *member) {
  const Membership *membership = member->kind->membership;
  return membership->records ? membership->records(member) : 1;
}

INLINE size_t padded(size_t count) { return (count + GROUP - 1) / GROUP * GROUP; }

// Stores the member at hand at `index`, in a batch that then has `count` members.
Status sp_store_member(Batch *batch, size_t index, size_t count, Call *call);
Status sp_resize(Batch *batch, size_t count, Call *call);
void sp_remove_member(Batch *batch, size_t index);
void sp_adopt_prototype(Batch *batch, const Object *prototype);

// Runs a method of the single object on the member at in[MEMBER_INDEX].
Status sp_call_member(void *self, Call *call, const Method *method);

// Every batch has these, its own kind's `methods`, and those of its member that neither names.
extern const Method sp_batch_methods[];
static const Param INDEX = {"i", .range = &ORDINAL};
static const Range BATCH_SIZE = {0, MAX_MEMBERS, "a whole number from 0 to 2^24", .whole = true};
static const Param SIZE = {"n", .range = &BATCH_SIZE};

// Fills a new batch from the call's `made`, `options` and size.
Status sp_batch_start(void *self, Call *call);
void sp_batch_archive(void *self, Archive *archive);
Status sp_batch_restore(void *self, Call *call);

// The fields that the Kind of every batch has.
#define BATCH_OF(member_kind)                                                                      \
  .member = &(member_kind), .size = sizeof(Batch), .start = sp_batch_start,                        \
  .blocks = offsetof(Batch, columns), .block_count = MAX_COLUMNS, .archive = sp_batch_archive,     \
  .restore = sp_batch_restore

#endif
