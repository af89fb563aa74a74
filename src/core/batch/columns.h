// Moves a vector of members between a batch's columns and a record of `real`.
#ifndef SP_COLUMNS_H
#define SP_COLUMNS_H

#include "batch.h"

// Columns are aligned and padded for the widest vector, so they are arrays of `real` too.
typedef real Lanes [[gnu::may_alias]];

INLINE Lanes *lanes_at(void *column, size_t member) {
  assert(column && (uintptr_t)((double *)column + member) % sizeof(real) == 0);
  return (Lanes *)((double *)column + member);
}

INLINE bool varies(const Batch *batch, size_t column) { return batch->varied >> column & 1; }

INLINE void load_columns(const Batch *batch, size_t first, size_t count, size_t member,
                         real *into) {
  UNROLLED for (size_t i = 0; i < count; i++) {
    const size_t column = first + i;
    if (varies(batch, column)) {
      into[i] = *lanes_at(batch->columns[column].data, member);
    } else {
      into[i] = splat(uniform_values(batch)[column]);
    }
  }
}

// A column without memory is one that stepping does not change; see BatchTraits.
INLINE void store_columns(Batch *batch, size_t first, size_t count, size_t member,
                          const real *from) {
  UNROLLED for (size_t i = 0; i < count; i++) {
    if (varies(batch, first + i)) *lanes_at(batch->columns[first + i].data, member) = from[i];
  }
}

#define REALS_IN(value) (sizeof(value) / (sizeof(real)))
#define LOAD(batch, Record, field, member, into)                                                   \
  load_columns(batch, COLUMN(Record, field), REALS_IN(into), member, (real *)&(into))
#define STORE(batch, Record, field, member, from)                                                  \
  store_columns(batch, COLUMN(Record, field), REALS_IN(from), member, (const real *)&(from))

INLINE unsigned count_lanes(unsigned bits) {
  return SP_LANES <= 2 ? bits - (bits >> 1) : (unsigned)__builtin_popcount(bits);
}

// Counts members vector by vector, and at the end takes back those of the padding.
typedef struct {
  size_t count;
  unsigned latest;
} Tally;

INLINE void tally_bits(Tally *tally, unsigned bits) {
  tally->latest = bits;
  tally->count += count_lanes(bits);
}

INLINE void tally(Tally *tally, mask counted) { tally_bits(tally, lane_bits(counted)); }

INLINE size_t total(Tally tally, const Batch *batch) {
  const size_t live = batch->count % SP_LANES;
  return tally.count - (live ? count_lanes(tally.latest >> live) : 0);
}

#endif
