// What is done alike for objects of every kind.
#include "kind.h"

void *sp_begin(Call *call, const Kind *kind, int width) {
  memset(call->made, 0, kind->size + kind->size_per_width * (size_t)width);
  call->made->kind = kind;
  call->made->width = width;
  return call->made;
}

static void copy_bytes(Object *object, const Object *twin, size_t from, size_t to) {
  memcpy((char *)object + from, (const char *)twin + from, to - from);
}

Status sp_copy_from(void *self, Call *call) {
  Object *object = self, *twin = call->other;
  const Kind *kind = object->kind;
  if (object == twin) return DONE;
  if (kind->terrain) {
    const Terrain *terrain = *terrain_of(twin);
    if (terrain != *terrain_of(object) && terrain != call->terrain) {
      return sp_refuse(call, "the twin has another terrain");
    }
  }
  size_t copied = sizeof(Object);
  if (kind->block_count) {
    Block *mine = blocks_of(object), *theirs = blocks_of(twin);
    for (int i = 0; i < kind->block_count; i++) {
      if (lacks_room(call, &mine[i], theirs[i].used)) return NEEDS_ROOM;
    }
    for (int i = 0; i < kind->block_count; i++) {
      mine[i].used = theirs[i].used;
      if (mine[i].used) memcpy(mine[i].data, theirs[i].data, mine[i].used);
    }
    copy_bytes(object, twin, copied, kind->blocks);
    copied = kind->blocks + (size_t)kind->block_count * sizeof(Block);
  }
  copy_bytes(object, twin, copied, size_of(object));
  return DONE;
}

void sp_archive_rows(Archive *archive, Block *block, size_t row_size, size_t limit,
                     const Field *columns) {
  if (archive->loading) {
    archive->reserve(archive, block, archive->length(archive, columns->name, limit) * row_size);
  }
  for (const Field *column = columns; column->name && block->used; column++) {
    archive->numbers(archive, column->name, (double *)((char *)block->data + column->offset),
                     block->used / row_size, row_size, column->range);
  }
}

void sp_archive(Object *object, Archive *archive) {
  const Kind *kind = object->kind;
  for (const Field *field = kind->fields; field && field->name; field++) {
    archive->numbers(archive, field->name, (double *)((char *)object + field->offset),
                     field->stride ? (size_t)object->width : 1, field->stride, field->range);
  }
  if (kind->archive) kind->archive(object, archive);
}
