// How a ball sees shapes that move, and shapes that stop it only from above.
#include "ball.h"

Carried sp_carry(const Ball *ball, const Primitive *primitive, Vec point) {
  const Body *body = body_at(ball->terrain, primitive->body);
  point = mul_add(point, body->velocity, ball->lag);
  if (body->spin == 0) return (Carried){point, {1, 0}};
  const Rotation rotation = rotation_by(body->spin * ball->lag);
  const Vec turn = {rotation.cos, rotation.sin}, place = primitive->pose.place;
  return (Carried){add(place, rotate(sub(point, place), turn)), turn};
}

Clearance sp_measure_moving(const Ball *ball, const Primitive *primitive, Vec point) {
  const Carried carried = sp_carry(ball, primitive, point);
  Clearance near = clearance_from(primitive, carried.point, overhang(ball));
  near.normal = unrotate(near.normal, carried.turn);
  near.centre = add(point, unrotate(sub(near.centre, carried.point), carried.turn));
  return near;
}

bool sp_encloses(Ball *ball, const Primitive *primitive, Vec point) {
  ball->work++;
  if (is_in_motion(ball, primitive)) point = sp_carry(ball, primitive, point).point;
  return sp_holds(ball->terrain, primitive, point);
}

static bool is_sunk(const Ball *ball, double distance) {
  return distance < ball->true_radius - 4 * ball->slop;
}

// A ball that is on its way through a ledge must not be caught by that ledge's seams: by a face
// that is buried in a neighbour, or by a corner of a neighbour of what it is in.
static bool is_seam(Ball *ball, const Primitive *primitive, const Clearance *near) {
  const Vec point = mul_add(ball->position, near->normal, -near->distance);
  const Vec outside = mul_add(point, near->normal, 4 * ball->slop);
  AABBQuery query;
  sp_begin_query(&query, ball->terrain, aabb_around(point, 4 * ball->slop));
  for (const Primitive *other; (other = sp_next_primitive(&query));) {
    if (other == primitive || other->role != ROLE_ONE_WAY) continue;
    if (other->shape != PRIMITIVE_SEGMENT && sp_encloses(ball, other, outside)) return true;
    if (other->shape != PRIMITIVE_POLYGON &&
        measure(ball, other, point).distance <= 4 * ball->slop &&
        is_sunk(ball, measure(ball, other, ball->position).distance)) {
      return true;
    }
  }
  return false;
}

bool sp_is_underfoot(Ball *ball, const Primitive *primitive, Clearance *near) {
  const bool on_line = primitive->shape == PRIMITIVE_SEGMENT && near->distance < doubt(ball);
  if (on_line && near->normal.y * ball->up < 0) {
    near->normal = scale(near->normal, -1);
    near->distance = -near->distance;
  }
  return near->normal.y * ball->up > 1e-9 && !is_sunk(ball, near->distance) &&
         !is_seam(ball, primitive, near);
}
