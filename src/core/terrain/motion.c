// Shapes that move. A shape always stands where the latest step left it; its body tells how it got
// there: its place went in a straight line, and it turned about that place at a steady rate.
#include "../math/elementary.h"
#include "edit.h"
#include "outline.h"

static bool same_pose(Pose a, Pose b) {
  return a.place.x == b.place.x && a.place.y == b.place.y && a.angle == b.angle;
}

// The short way round, so that a game may wrap its angles.
static double turn_between(Pose from, Pose to) {
  const double turn = to.angle - from.angle;
  return clamp(turn - TAU * nearest_whole(turn / TAU), -PI, PI);
}

static void set_body(Primitive *shape, int number, bool moving) {
  for (uint32_t i = 0; i < shape->parts; i++) {
    shape[i].body = number;
    shape[i].moving = moving;
  }
}

void sp_attach_body(Terrain *terrain, Primitive *shape, int number) {
  Body *body = body_at(terrain, number);
  const bool moving = !same_pose(body->before, shape->pose);
  const double rate = moving ? 1 / max(terrain->dt, SMALLEST) : 0;
  body->first = (int)(shape - primitives_of(terrain));
  body->velocity = scale(sub(shape->pose.place, body->before.place), rate);
  body->spin = turn_between(body->before, shape->pose) * rate;
  set_body(shape, number, moving);
}

void sp_drop_body(Terrain *terrain, Primitive *shape) {
  const int number = shape->body;
  if (!number) return;
  Body *body = body_at(terrain, number);
  *body = *body_at(terrain, body_count(terrain));
  terrain->blocks[TERRAIN_BODIES].used -= sizeof(Body);
  Primitive *other = &primitives_of(terrain)[body->first];
  set_body(other, number, other->moving);
  set_body(shape, 0, false);
}

AABB sp_swept_aabb(const Terrain *terrain, const Primitive *primitive, AABB at_end) {
  if (!primitive->moving) return at_end;
  const Body *body = body_at(terrain, primitive->body);
  const Vec place = primitive->pose.place, back = sub(body->before.place, place);
  if (body->spin != 0 && primitive->shape != PRIMITIVE_CIRCLE) {
    const Vec arm = {max(place.x - at_end.low.x, at_end.high.x - place.x),
                     max(place.y - at_end.low.y, at_end.high.y - place.y)};
    at_end = aabb_grown(at_end, norm(arm) * min(fabs(body->spin) * terrain->dt, 2));
  }
  return aabb_union(at_end, (AABB){add(at_end.low, back), add(at_end.high, back)});
}

BodyMotion sp_motion_of(const Terrain *terrain, int body) {
  const Body *moved = body_at(terrain, body);
  const Pose after = primitives_of(terrain)[moved->first].pose;
  const Pose before = {moved->before.place, after.angle - turn_between(moved->before, after)};
  return (BodyMotion){before, after, terrain->dt};
}

static Pose pose_asked_for(const Primitive *shape, const Call *call) {
  const TerrainArguments *in = arguments_of(call);
  return (Pose){{in->x, in->y}, given_or(in->angle, shape->pose.angle)};
}

Status sp_move_shape(void *self, Call *call) {
  Terrain *terrain = self;
  Primitive *shape = sp_shape_asked_for(terrain, call);
  if (!shape) return REFUSED;
  if (!shape->body) {
    Block *bodies = &terrain->blocks[TERRAIN_BODIES];
    if (lacks_room(call, bodies, bodies->used + sizeof(Body))) return NEEDS_ROOM;
    bodies->used += sizeof(Body);
    *body_at(terrain, body_count(terrain)) = (Body){shape->id, .before = shape->pose};
    sp_attach_body(terrain, shape, body_count(terrain));
  }
  body_at(terrain, shape->body)->goal = pose_asked_for(shape, call);
  return DONE;
}

Status sp_teleport_shape(void *self, Call *call) {
  Terrain *terrain = self;
  Primitive *shape = sp_shape_asked_for(terrain, call);
  if (!shape) return REFUSED;
  if (sp_lacks_index(terrain, call, (int)shape->parts)) return NEEDS_ROOM;
  sp_withdraw_shape(terrain, shape);
  sp_drop_body(terrain, shape);
  sp_enter_shape(terrain, shape, pose_asked_for(shape, call));
  return DONE;
}

Status sp_step_terrain(void *self, Call *call) {
  Terrain *terrain = self;
  if (call->in.dt < SMALLEST) return DONE;
  Primitive *primitives = primitives_of(terrain);
  int parts = 0;
  for (int i = 1; i <= body_count(terrain); i++) {
    parts += (int)primitives[body_at(terrain, i)->first].parts;
  }
  if (parts > 0 && sp_lacks_index(terrain, call, parts)) return NEEDS_ROOM;
  terrain->steps = terrain->steps < LARGEST ? terrain->steps + 1 : 0;
  terrain->dt = call->in.dt;
  sp_clear_moving_tree(terrain);
  // Backward, so that a body that moves into a gap has been seen to.
  for (int i = body_count(terrain); i >= 1; i--) {
    Body *body = body_at(terrain, i);
    Primitive *shape = &primitives[body->first];
    const bool moves = !same_pose(shape->pose, body->goal), was_still = !shape->moving;
    if (moves && was_still) sp_withdraw_shape(terrain, shape);
    if (moves) {
      body->before = shape->pose;
      shape->pose = body->goal;
      sp_attach_body(terrain, shape, i);
    } else {
      sp_drop_body(terrain, shape);
    }
    if (moves || !was_still) sp_enter_shape(terrain, shape, shape->pose);
  }
  return DONE;
}
