// What is done alike for objects of every class.
#include "class.h"

void *sp_begin(Call *call, const Class *class, int width) {
  assert(width <= MAX_WIDTH &&
         class->size + class->size_per_width * (size_t)width <= sizeof(AnyObject));
  memset(call->made, 0, class->size + class->size_per_width * (size_t)width);
  call->made->class = class;
  call->made->width = width;
  return call->made;
}

static void copy_bytes(Object *object, const Object *twin, size_t from, size_t to) {
  memcpy((char *)object + from, (const char *)twin + from, to - from);
}

Status sp_copy_from(void *self, Call *call) {
  Object *object = self, *twin = call->other;
  const Class *class = object->class;
  assert(twin->class == class && twin->width == object->width);
  if (object == twin) return DONE;
  if (class->terrain) {
    const Terrain *terrain = *terrain_of(twin);
    if (terrain != *terrain_of(object) && terrain != call->terrain) {
      return sp_refuse(call, "the twin has another terrain");
    }
  }
  size_t copied = sizeof(Object);
  if (class->block_count) {
    Block *mine = blocks_of(object), *theirs = blocks_of(twin);
    for (int i = 0; i < class->block_count - class->cache_count; i++) {
      if (lacks_room(call, &mine[i], theirs[i].used)) return NEEDS_ROOM;
    }
    for (int i = 0; i < class->block_count - class->cache_count; i++) {
      mine[i].used = theirs[i].used;
      if (mine[i].used) memcpy(mine[i].data, theirs[i].data, mine[i].used);
    }
    copy_bytes(object, twin, copied, class->blocks);
    copied = class->blocks + (size_t)class->block_count * sizeof(Block);
  }
  copy_bytes(object, twin, copied, size_of(object));
  return DONE;
}

void sp_archive_field(Archive *archive, const Field *field, const char *name, double *first,
                      size_t count, size_t stride) {
  if (is_archived(archive, field)) {
    archive->numbers(archive, name, first, count, stride, field->range);
    return;
  }
  assert(archive->loading);
  for (size_t i = 0; i < count; i++) *(double *)((char *)first + i * stride) = field->missing;
}

bool sp_fits_fields(const void *base, const Field *fields) {
  for (const Field *field = fields; field->name; field++) {
    if (!in_range(field->range, *(const double *)((const char *)base + field->offset)))
      return false;
  }
  return true;
}

void sp_archive_rows(Archive *archive, Block *block, size_t row_size, size_t limit,
                     const Field *columns) {
  if (archive->loading) {
    archive->reserve(archive, block, archive->length(archive, columns->name, limit) * row_size);
  }
  for (const Field *column = columns; column->name && block->used; column++) {
    sp_archive_field(archive, column, column->name,
                     (double *)((char *)block->data + column->offset), block->used / row_size,
                     row_size);
  }
}

void sp_archive(Object *object, Archive *archive) {
  const Class *class = object->class;
  for (const Field *field = class->fields; field && field->name; field++) {
    sp_archive_field(archive, field, field->name, (double *)((char *)object + field->offset),
                     field->stride ? (size_t)object->width : 1, field->stride);
  }
  if (class->archive) class->archive(object, archive);
}
