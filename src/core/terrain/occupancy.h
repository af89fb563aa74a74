// A coarse map of where shapes move in the latest step. For many queries it is quicker than the
// tree.
#ifndef SP_OCCUPANCY_H
#define SP_OCCUPANCY_H

#include "terrain.h"

constexpr int OCCUPANCY_CELLS = 64; // along each side

typedef struct {
  Vec low, scale;
  uint64_t rows[OCCUPANCY_CELLS];
} Occupancy;

typedef struct {
  int first_row, last_row;
  uint64_t columns;
} Cells;

// It never falls as the coordinate grows, so bounds that meet share a cell.
INLINE int cell_at(double coordinate, double low, double scale) {
  return (int)clamp((coordinate - low) * scale, 0, OCCUPANCY_CELLS - 1);
}

INLINE Cells cells_of(const Occupancy *map, AABB bounds) {
  const int left = cell_at(bounds.low.x, map->low.x, map->scale.x);
  const int right = cell_at(bounds.high.x, map->low.x, map->scale.x);
  return (Cells){cell_at(bounds.low.y, map->low.y, map->scale.y),
                 cell_at(bounds.high.y, map->low.y, map->scale.y),
                 (UINT64_C(2) << right) - (UINT64_C(1) << left)};
}

INLINE void map_moving(Occupancy *map, const Terrain *terrain) {
  const AABB all = terrain->moving_bounds;
  const Vec size = sub(all.high, all.low);
  *map = (Occupancy){all.low, .scale = {OCCUPANCY_CELLS / max(size.x, SMALLEST),
                                        OCCUPANCY_CELLS / max(size.y, SMALLEST)}};
  AABBQuery query;
  sp_begin_query_of(&query, terrain, MOVING, all);
  for (const Primitive *primitive; (primitive = sp_next_primitive(&query));) {
    const Cells cells = cells_of(map, sp_swept_aabb(terrain, primitive, primitive_aabb(primitive)));
    for (int row = cells.first_row; row <= cells.last_row; row++) map->rows[row] |= cells.columns;
  }
}

// False only if no moving shape meets the bounds.
INLINE bool is_occupied(const Occupancy *map, AABB bounds) {
  const Cells cells = cells_of(map, bounds);
  uint64_t columns = map->rows[cells.last_row];
  for (int row = cells.first_row; row < cells.last_row; row++) columns |= map->rows[row];
  return columns & cells.columns;
}

#endif
