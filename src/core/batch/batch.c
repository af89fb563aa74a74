// How a batch keeps its columns.
#include "member.h"

static void fill(Batch *batch, int column, size_t from, size_t to) {
  double *values = batch->columns[column].data;
  const double value = uniform_values(batch)[column];
  for (size_t i = from; i < to; i++) values[i] = value;
}

// Gives memory to these columns too, and `count` members to all. New members are the prototype.
static Status reshape(Batch *batch, uint64_t columns, size_t count, Call *call) {
  if (!records_fit(count, &batch->prototype.head)) {
    return sp_refuse(call, "a batch holds at most 2^26 nodes");
  }
  columns |= batch->varied;
  const size_t length = padded(count), size = length * sizeof(double);
  for (uint64_t rest = columns; rest; rest &= rest - 1) {
    if (lacks_room(call, &batch->columns[__builtin_ctzll(rest)], size)) return NEEDS_ROOM;
  }
  const size_t kept = count < batch->count ? count : batch->count;
  for (uint64_t rest = columns; rest; rest &= rest - 1) {
    const int column = __builtin_ctzll(rest);
    fill(batch, column, batch->varied >> column & 1 ? kept : 0, length);
    batch->columns[column].used = size;
  }
  batch->varied = columns;
  batch->count = count;
  return DONE;
}

Status sp_store_member(Batch *batch, size_t index, size_t count, Call *call) {
  assert(index < count && count <= MAX_MEMBERS);
  const uint64_t needed = columns_needed(batch, ALL_COLUMNS);
  if (UNLIKELY((needed & ~batch->varied) || padded(count) != padded(batch->count))) {
    const Status status = reshape(batch, needed, count, call);
    if (status != DONE) {
      batch->member = batch->prototype;
      return status;
    }
  }
  write_member(batch, index, ALL_COLUMNS);
  batch->count = count;
  batch->asleep = false;
  return DONE;
}

Status sp_resize(Batch *batch, size_t count, Call *call) {
  const Status status = reshape(batch, traits_of(batch)->stepped(&batch->prototype), count, call);
  if (status == DONE) batch->asleep = false;
  return status;
}

void sp_remove_member(Batch *batch, size_t index) {
  assert(index < batch->count);
  const size_t last = --batch->count;
  for (uint64_t rest = batch->varied; rest; rest &= rest - 1) {
    const int column = __builtin_ctzll(rest);
    double *values = batch->columns[column].data;
    values[index] = values[last];
    values[last] = uniform_values(batch)[column];
    batch->columns[column].used = padded(last) * sizeof(double);
  }
}

void sp_adopt_prototype(Batch *batch, const Object *prototype) {
  const Class *class = prototype->class;
  const size_t size = class->traits->record_size + class->size_per_width * (size_t)prototype->width;
  memcpy(&batch->prototype, prototype, size_of(prototype));
  batch->member = batch->prototype;
  batch->record = class->traits->record;
  batch->column_count = (int)(size / sizeof(double));
  assert(batch->column_count <= MAX_COLUMNS);
}
