// Moves one member between the columns and the batch's `member`, the member at hand.
#ifndef SP_MEMBER_H
#define SP_MEMBER_H

#include "batch.h"

INLINE double *member_record(Batch *batch) {
  return (double *)((char *)&batch->member + batch->record);
}

constexpr uint64_t ALL_COLUMNS = UINT64_MAX;

// Indices start at 0 here. Columns that are not asked for keep what an earlier member left.
INLINE void *load_member(Batch *batch, size_t index, uint64_t columns) {
  assert(index < padded(batch->count));
  double *record = member_record(batch);
  for (uint64_t rest = batch->varied & columns; rest; rest &= rest - 1) {
    const unsigned column = (unsigned)__builtin_ctzll(rest);
    record[column] = ((const double *)batch->columns[column].data)[index];
  }
  return &batch->member;
}

INLINE void write_member(Batch *batch, size_t index, uint64_t columns) {
  const double *record = member_record(batch);
  for (uint64_t rest = batch->varied & columns; rest; rest &= rest - 1) {
    const unsigned column = (unsigned)__builtin_ctzll(rest);
    assert((index + 1) * sizeof(double) <= batch->columns[column].capacity);
    ((double *)batch->columns[column].data)[index] = record[column];
  }
}

// Those of these columns in which the member at hand differs though they have no memory. It
// compares bits, since -0 is another state than 0.
INLINE uint64_t newly_varied(Batch *batch, uint64_t columns) {
  const double *record = member_record(batch), *uniform = uniform_values(batch);
  const uint64_t existing = (UINT64_C(1) << batch->column_count) - 1;
  uint64_t differing = 0;
  for (uint64_t rest = columns & existing & ~batch->varied; rest; rest &= rest - 1) {
    const unsigned column = (unsigned)__builtin_ctzll(rest);
    if (UNLIKELY(to_word(record[column]) != to_word(uniform[column])))
      differing |= UINT64_C(1) << column;
  }
  return differing;
}

// The columns that must have memory before the member at hand can be written and stepped.
INLINE uint64_t columns_needed(Batch *batch, uint64_t changed) {
  return newly_varied(batch, changed) | traits_of(batch)->stepped(&batch->member);
}

#endif
