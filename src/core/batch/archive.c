// A batch's saved form: its options, and a list for each field of each component of its members.
#include "member.h"

static void archive_option(Archive *archive, const Option *option, double *at) {
  char name[48];
  (void)snprintf(name, sizeof name, "option_%s", option->name);
  if (archive->loading ? archive->length(archive, name, 1 + MAX_WIDTH) == 0 : !given(*at)) return;

  if (option->type == OPTION_NUMBERS || option->type == OPTION_ENTRY) {
    const int fixed = option->dictionary ? option->dictionary->count : 0;
    const Range counts = {fixed, fixed ? fixed : MAX_WIDTH, "a list's length", .whole = true};
    Numbers *numbers = (Numbers *)at;
    char count_name[56];
    (void)snprintf(count_name, sizeof count_name, "%s_count", name);
    archive->numbers(archive, count_name, &numbers->count, 1, 0, &counts);
    archive->numbers(archive, name, numbers->at, (size_t)max(numbers->count, 1), sizeof(double),
                     option->range);
    return;
  }
  Range range =
      option->range ? *option->range : (Range){0, -1, "one of its choices", .whole = true};
  for (const char *const *choice = option->choices; choice && *choice; choice++) range.high++;
  if (option->type == OPTION_TERRAIN) range = (Range){1, 1, .words = "1"};
  if (option->type == OPTION_NUMBER_OR_FALSE) range.infinity = INFINITY;
  archive->numbers(archive, name, at, 1, 0, &range);
}

static bool all_alike(const Batch *batch, const double *values) {
  for (size_t i = 1; i < batch->count; i++) {
    if (to_word(values[i]) != to_word(values[0])) return false;
  }
  return true;
}

// A list has one number for each member, or one for all. The first list is always whole: it gives
// the size, so that a small table cannot ask for a large batch.
static void archive_column(Batch *batch, Archive *archive, const Field *field, const char *name,
                           int column, bool first) {
  Block *block = &batch->columns[column];
  size_t length = batch->count;
  if (archive->loading) {
    const size_t found =
        is_archived(archive, field) ? archive->length(archive, name, MAX_MEMBERS) : 1;
    if (first) batch->count = length = found;
    if (found == 1 && length > 0) length = 1;
    if (length == 0) return;
    archive->reserve(archive, block, length * sizeof(double));
    sp_archive_field(archive, field, name, block->data, length, sizeof(double));
    return;
  }
  const bool varied = batch->varied >> column & 1;
  if (!first && length > 1 && (!varied || all_alike(batch, block->data))) length = 1;
  sp_archive_field(archive, field, name, varied ? block->data : &member_record(batch)[column],
                   length, varied ? sizeof(double) : 0);
}

void sp_archive_columns(Batch *batch, Archive *archive, const Field *fields) {
  const Class *class = batch->head.class->member;
  for (const Field *field = fields; field->name; field++) {
    for (int i = 0; i < (field->stride ? batch->head.width : 1); i++) {
      char name[48];
      (void)snprintf(name, sizeof name, field->stride ? "%s_%d" : "%s", field->name, i + 1);
      const size_t offset = field->offset + field->stride * (size_t)i - class->traits->record;
      archive_column(batch, archive, field, name, (int)(offset / sizeof(double)),
                     field == class->fields && i == 0);
    }
  }
}

void sp_batch_archive(void *self, Archive *archive) {
  Batch *batch = self;
  const Class *class = batch->head.class->member;
  for (int i = 0; archive->loading && i < MAX_OPTION_NUMBERS; i++) batch->options[i] = NAN;
  EACH_OPTION(option, class->options) {
    archive_option(archive, option, &batch->options[option->offset / sizeof(double)]);
  }
  sp_archive_columns(batch, archive, class->fields);
}

// Until the batch is restored, a column holds what was saved: nothing, one number, or all.
static Status load_saved_member(const Batch *batch, size_t index, AnyObject *member, Call *call) {
  *member = batch->prototype;
  double *record = (double *)((char *)member + batch->record);
  for (int column = 0; column < batch->column_count; column++) {
    const Block *block = &batch->columns[column];
    if (block->used)
      record[column] = ((double *)block->data)[block->used > sizeof(double) ? index : 0];
  }
  if (member->head.class->restore(member, call) != DONE) return REFUSED;
  if (records_in(&member->head) == records_in(&batch->prototype.head)) return DONE;
  return sp_refuse(call, "a member has another 'count' than the batch");
}

static Status restore_prototype(Batch *batch, Call *call) {
  call->options = batch->options;
  if (batch->head.class->member->make(nullptr, call) != DONE) return REFUSED;
  if (call->made->width != batch->head.width)
    return sp_refuse(call, "its options do not fit 'width'");
  if (!records_fit(batch->count, call->made)) return sp_refuse(call, "it has too many nodes");
  sp_adopt_prototype(batch, call->made);
  return DONE;
}

// Checks every member and finds the columns that need memory. The result is kept in `varied`, so
// that asking for room does not repeat the search.
static Status find_varied(Batch *batch, Call *call) {
  uint64_t varied = traits_of(batch)->stepped(&batch->prototype);
  for (size_t i = 0; i < batch->count; i++) {
    if (load_saved_member(batch, i, &batch->member, call) != DONE) return REFUSED;
    varied |= columns_needed(batch, ALL_COLUMNS);
  }
  batch->varied = varied;
  return DONE;
}

Status sp_batch_restore(void *self, Call *call) {
  Batch *batch = self;
  if (!batch->varied) {
    if (restore_prototype(batch, call) != DONE || find_varied(batch, call) != DONE) return REFUSED;
  }
  const size_t length = padded(batch->count);
  for (uint64_t rest = batch->varied; rest; rest &= rest - 1) {
    Block *block = &batch->columns[__builtin_ctzll(rest)];
    if (lacks_room(call, block, length * sizeof(double))) return NEEDS_ROOM;
  }
  // Backward, because a column that was saved as one number has it in the first member's place.
  for (size_t i = length; i-- > 0;) {
    batch->member = batch->prototype;
    if (i < batch->count) (void)load_saved_member(batch, i, &batch->member, call);
    write_member(batch, i, ALL_COLUMNS);
  }
  for (int column = 0; column < batch->column_count; column++) {
    batch->columns[column].used = batch->varied >> column & 1 ? length * sizeof(double) : 0;
  }
  return DONE;
}
