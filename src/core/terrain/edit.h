// What the files that change a terrain share.
#ifndef SP_EDIT_H
#define SP_EDIT_H

#include "terrain.h"

constexpr double LAST_ID = 1e12; // so that an id and a part fit in 64 bits
constexpr double INHERITED = -1.0;

typedef struct {
  double x, y, w, h, r, id, angle;
  double x1, y1, x2, y2, radius;
} TerrainArguments;

INLINE int slots_in(const Terrain *terrain) {
  return (int)(terrain->blocks[TERRAIN_PRIMITIVES].used / sizeof(Primitive));
}

INLINE int body_count(const Terrain *terrain) {
  return (int)(terrain->blocks[TERRAIN_BODIES].used / sizeof(Body));
}

// index.c: enter a primitive into its tree and that tree's digest; take it out of them.
void sp_index_primitive(Terrain *terrain, Primitive *primitive);
void sp_unindex_primitive(Terrain *terrain, const Primitive *primitive);
void sp_clear_moving_tree(Terrain *terrain);

// shapes.c. A shape is named by its first primitive.
// Use as `if (sp_lacks_index(...)) return NEEDS_ROOM;` before entering so many primitives.
[[nodiscard]] bool sp_lacks_index(Terrain *terrain, Call *call, int primitives);
// Derives all from the saved fields of a new shape's `parts` primitives, and enters them.
void sp_admit_shape(Terrain *terrain, Primitive *shape, int parts);
// Puts a shape that is out of the index into it, at that pose; takes it out.
void sp_enter_shape(Terrain *terrain, Primitive *shape, Pose pose);
void sp_withdraw_shape(Terrain *terrain, Primitive *shape);
void sp_remove_shape(Terrain *terrain, Primitive *shape);
// Closes the gaps that removed primitives have left, and derives and indexes the rest afresh.
void sp_rebuild(Terrain *terrain);
// The shape of the call's `id`. If there is none, the call has the reason to refuse.
Primitive *sp_shape_asked_for(const Terrain *terrain, Call *call);

// motion.c
Status sp_move_shape(void *self, Call *call);
Status sp_teleport_shape(void *self, Call *call);
Status sp_step_terrain(void *self, Call *call);
// Ties the shape to the body with that number, which has its `before`; or unties it from its own.
void sp_attach_body(Terrain *terrain, Primitive *shape, int number);
void sp_drop_body(Terrain *terrain, Primitive *shape);

// save.c
extern const Field sp_terrain_fields[];
void sp_archive_terrain(void *self, Archive *archive);
Status sp_restore_terrain(void *self, Call *call);

// solid.c, raycast.c
Status sp_raycast(void *self, Call *call);
Status sp_shape_at(void *self, Call *call);

#endif
