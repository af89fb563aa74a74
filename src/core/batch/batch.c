// How a batch keeps its columns.
#include "member.h"

static void fill(Batch *batch, int column, size_t from, size_t to) {
  double *values = batch->columns[column].data;
  const double value = uniform_values(batch)[column];
  for (size_t i = from; i < to; i++) values[i] = value;
}

static bool lacks_rows(Batch *batch, size_t length, size_t row_size, Call *call) {
  size_t size;
  return lacks_room(call, &batch->rows, ckd_mul(&size, length, row_size) ? SIZE_MAX : size);
}

static void clear_rows(Batch *batch, size_t from, size_t length) {
  const size_t size = batch->row_size;
  batch->rows.used = length * size;
  if (from * size < length * size) {
    memset((char *)batch->rows.data + from * size, 0, (length - from) * size);
  }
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
  if (lacks_rows(batch, length, batch->row_size, call)) return NEEDS_ROOM;
  const size_t kept = count < batch->count ? count : batch->count;
  clear_rows(batch, kept, length);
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

Status sp_extend(Batch *batch, size_t count, Call *call) {
  if (padded(count) != padded(batch->count)) return sp_resize(batch, count, call);
  batch->member = batch->prototype;
  for (; batch->count < count; batch->count++) write_member(batch, batch->count, ALL_COLUMNS);
  batch->asleep = false;
  return DONE;
}

Status sp_add_rows(Batch *batch, size_t row_size, uint64_t columns, Call *call) {
  const size_t length = padded(batch->count);
  if (!batch->row_size) {
    if (lacks_rows(batch, length, row_size, call)) return NEEDS_ROOM;
  } else if (!(columns & ~batch->varied)) {
    return DONE;
  }
  const Status status = reshape(batch, columns, batch->count, call);
  if (status != DONE || batch->row_size) return status;
  batch->row_size = row_size;
  batch->asleep = false;
  clear_rows(batch, 0, length);
  return DONE;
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
  if (!batch->row_size) return;
  char *rows = batch->rows.data;
  memmove(rows + index * batch->row_size, rows + last * batch->row_size, batch->row_size);
  memset(rows + last * batch->row_size, 0, batch->row_size);
  batch->rows.used = padded(last) * batch->row_size;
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
