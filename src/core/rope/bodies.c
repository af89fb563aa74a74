// Where the terrain's moving shapes are during a rope's step, which comes after the terrain's.
#include "surroundings.h"

BodyMap sp_body_map(const RopeStep *step, int body, double progress) {
  const BodyMotion motion = sp_motion_of(step->rope->terrain, body);
  const double time = step->terrain_time + progress * step->dt * step->pace;
  const double left = max(1 - time / motion.dt, 0),
               angle = left * (motion.after.angle - motion.before.angle);
  const Pair to = pair_of(motion.after.place);
  const Rotation rotation = angle == 0 ? (Rotation){1, 0} : rotation_by(angle);
  return (BodyMap){
      to + (pair_of(motion.before.place) - to) * left, to, {rotation.cos, rotation.sin}};
}

Embedding sp_embedding_at(const Island *island, Pair point) {
  const Terrain *terrain = island->step->rope->terrain;
  Embedding embedding = OUTSIDE;
  AABBQuery query;
  sp_begin_query(&query, terrain, aabb_around(vec_of(point), 0));
  for (const Primitive *primitive; (primitive = sp_next_primitive(&query));) {
    if (primitive->role != ROLE_SOLID || primitive->shape == PRIMITIVE_SEGMENT) continue;
    Pair local = point;
    if (primitive->moving) {
      const BodyMap map = sp_body_map(island->step, primitive->body, island->done);
      local = mapped(&map, point);
    }
    if (!sp_holds(terrain, primitive, vec_of(local))) continue;
    if (!primitive->moving) return IN_STILL_SOLID;
    embedding = IN_MOVING_SOLID;
  }
  return embedding;
}
