// The ball goes from event to event. At each it is set against what it touches, bounces
// until it goes into none of that, and then flies, slides or rests.
#include "trace.h"
#include "ball.h"

// Keeps a heap of overlapping shapes from stalling the game.
constexpr int64_t BUDGET = 1 << 25;
// The share of its speed, across a surface, that is put down to rounding.
constexpr double GRAZING = 1e-9;

constexpr int MAX_IMPACTS_AT_ONCE = 64;

typedef struct {
  const Shot *shot;
  Trace *trace;
  Ball ball;
  Manifold contacts;
  Vec velocity, gravity;
  double time;
  bool settled;      // it has slid since its latest impact
  BallContact facet; // the one that it is on, if this has a primitive
  Leg leg;           // the latest
  bool deflected;    // since that leg started
} Tracer;

static void store_leg(Tracer *tracer) {
  Trace *trace = tracer->trace;
  if (trace->count <= trace->capacity) trace->legs[trace->count - 1] = tracer->leg;
}

static void begin_leg(Tracer *tracer) {
  const Vec position = tracer->ball.position, velocity = tracer->velocity;
  tracer->leg = (Leg){tracer->time,
                      {{position.x, velocity.x, 0}, {position.y, velocity.y, 0}},
                      .impacts = tracer->leg.impacts};
  tracer->trace->count++;
  tracer->deflected = false;
}

// Records that it goes on from here under this acceleration. An event that changed nothing, such as
// a seam, starts no new leg, and a leg that has only just started is rewritten.
static void go_on(Tracer *tracer, Vec acceleration) {
  Leg *leg = &tracer->leg;
  const Vec position = tracer->ball.position, curve = scale(acceleration, 0.5);
  if (leg->start < tracer->time) {
    if (!tracer->deflected && leg->axis[0].curve == curve.x && leg->axis[1].curve == curve.y)
      return;
    begin_leg(tracer);
  }
  leg->axis[0] = (ArcAxis){position.x, tracer->velocity.x, curve.x};
  leg->axis[1] = (ArcAxis){position.y, tracer->velocity.y, curve.y};
  tracer->deflected = false;
  store_leg(tracer);
}

static void deflect(Tracer *tracer, Vec velocity) {
  tracer->velocity = velocity;
  tracer->deflected = true;
}

static double own_or(double own, double inherited) { return own < 0 ? inherited : own; }

static Material material_at(const Tracer *tracer, const BallContact *contact) {
  const Material *own = &contact->primitive->material, *route = &tracer->shot->material;
  return (Material){own_or(own->restitution, route->restitution),
                    own_or(own->friction, route->friction),
                    own_or(own->slide_friction, route->slide_friction)};
}

static double gravity_into(const Tracer *tracer, const BallContact *contact) {
  return -dot(tracer->gravity, contact->normal);
}

// Whether that speed could come from rounding: from a fall through the slop, or a skew normal.
static bool is_negligible(const Tracer *tracer, double speed) {
  return speed <= GRAZING * l1_norm(tracer->velocity) ||
         speed * speed <= 8 * tracer->shot->gravity * tracer->ball.slop;
}

static bool hop_is_short(const Tracer *tracer, double speed, double gravity) {
  return 2 * speed < tracer->shot->min_hop * gravity;
}

static void meet(Tracer *tracer, const BallContact *contact, double speed) {
  const Vec along = along_surface(tracer->velocity, contact->normal);
  const double pressing = gravity_into(tracer, contact);
  if (is_negligible(tracer, speed) || (tracer->settled && hop_is_short(tracer, speed, pressing))) {
    deflect(tracer, along);
    return;
  }
  const Material material = material_at(tracer, contact);
  double rebound = material.restitution * speed;
  if (hop_is_short(tracer, rebound, pressing)) rebound = 0;
  deflect(tracer, mul_add(scale(along, 1 - material.friction), contact->normal, rebound));
  tracer->settled = false;

  begin_leg(tracer);
  tracer->leg.impacts++;
  tracer->leg.speed = speed;
  tracer->leg.id = contact->primitive->id;
  tracer->leg.normal = contact->normal;
  store_leg(tracer);
}

// Leaves room for a leg to go on with, and for the final stop.
static bool has_room(const Tracer *tracer) { return tracer->trace->count < MAX_LEGS - 1; }

// In a corner one impact leads to the next in no time, maybe for ever. Once they are slight, or
// many, the ball is left with the motion that they tend to.
static void bounce(Tracer *tracer) {
  const BallContact *contact;
  for (int i = 0; (contact = sp_most_opposed(&tracer->contacts, tracer->velocity)); i++) {
    const double speed = -dot(tracer->velocity, contact->normal);
    const bool slight = i >= 2 && hop_is_short(tracer, speed, tracer->shot->gravity);
    if (slight || i == MAX_IMPACTS_AT_ONCE || !has_room(tracer)) {
      deflect(tracer, sp_allowed_motion(&tracer->contacts, tracer->velocity));
      return;
    }
    meet(tracer, contact, speed);
  }
}

// Whether it is at the bottom of a corner, and would be back there within the least hop.
static bool is_cornered(const Tracer *tracer) {
  if (!sp_is_wedged(&tracer->contacts, tracer->gravity)) return false;
  const double speed = norm(tracer->velocity);
  return is_negligible(tracer, speed) ||
         hop_is_short(tracer, speed, -dot(tracer->gravity, tracer->velocity) / speed);
}

static double turning_radius(const Tracer *tracer, const BallContact *round) {
  return tracer->ball.radius + round->primitive->radius;
}

// Whether gravity can bend its path as sharply as the surface bends away.
static bool can_follow(const Tracer *tracer, const BallContact *contact) {
  if (!contact->round || material_at(tracer, contact).slide_friction == INFINITY) return true;
  return dot(tracer->velocity, tracer->velocity) <
         turning_radius(tracer, contact) * gravity_into(tracer, contact);
}

// Whether it could slide on this contact: it is not leaving it, and would go into no other.
static bool can_slide_on(const Tracer *tracer, const BallContact *contact) {
  return is_negligible(tracer, dot(tracer->velocity, contact->normal)) &&
         can_follow(tracer, contact) &&
         !sp_most_opposed(&tracer->contacts, along_surface(tracer->velocity, contact->normal));
}

// What bears its weight, or nullptr.
static const BallContact *find_support(const Tracer *tracer) {
  const BallContact *support = nullptr;
  double greatest = SQUARE_ON * tracer->shot->gravity;
  for (int i = 0; i < tracer->contacts.count; i++) {
    const BallContact *contact = &tracer->contacts.at[i];
    if (gravity_into(tracer, contact) > greatest && can_slide_on(tracer, contact)) {
      greatest = gravity_into(tracer, contact);
      support = contact;
    }
  }
  return support;
}

static double time_left(const Tracer *tracer) { return tracer->shot->max_time - tracer->time; }

static void pass_time(Tracer *tracer, double duration) {
  const double end = tracer->shot->max_time;
  tracer->time = duration < time_left(tracer) ? min(tracer->time + duration, end) : end;
}

// This and `slide` take the ball to its next event, or return false if it is at rest.
static bool fly(Tracer *tracer) {
  const double speed = l1_norm(tracer->velocity), gravity = tracer->shot->gravity;
  if (speed == 0 && gravity == 0) return false;
  go_on(tracer, tracer->gravity);
  const double limit =
      min(time_to_fall(tracer->ball.range, -speed, -gravity / 2), time_left(tracer));
  const double duration = sp_sweep(&tracer->ball, tracer->velocity, tracer->gravity.y / 2, limit);
  tracer->velocity.y += tracer->gravity.y * duration;
  tracer->facet.primitive = nullptr;
  pass_time(tracer, duration);
  return true;
}

// A slide over a round part follows a polygon drawn about it. This is the tangent of half the turn
// from one facet to the next: at the greatest speed that can follow, a facet takes 1/100 s.
static double half_facet(const Tracer *tracer, const BallContact *round) {
  const double rate = sqrt(tracer->shot->gravity / turning_radius(tracer, round));
  return clamp(rate / 200, 1.0 / 4096, 1.0 / 64);
}

// How far it can slide that way before it is off this face or facet.
static double way_to_edge(const Tracer *tracer, const BallContact *support, Vec heading) {
  const Vec position = tracer->ball.position;
  if (support->round) {
    const double half = turning_radius(tracer, support) * half_facet(tracer, support);
    return max(half + dot(sub(support->centre, position), heading), 0);
  }
  const double to_a = dot(sub(support->primitive->a, position), heading);
  const double to_b = dot(sub(support->primitive->b, position), heading);
  const double way = max(to_a, to_b), beyond = 2 * overhang(&tracer->ball);
  // A ball that rocks in a shallow valley must pause on both sides at once to be found cornered.
  const bool pauses = l1_norm(tracer->velocity) == 0 && way > beyond / 2;
  return pauses ? way : way + beyond;
}

static void turn_to_next_facet(Tracer *tracer, Vec heading, double speed) {
  const double half = half_facet(tracer, &tracer->facet), square = half * half;
  const double cos = (1 - square) / (1 + square), sin = 2 * half / (1 + square);
  const Vec normal = tracer->facet.normal;
  tracer->facet.normal = mul_add(scale(normal, cos), heading, sin);
  if (can_follow(tracer, &tracer->facet)) {
    deflect(tracer, scale(mul_add(scale(heading, cos), normal, -sin), speed));
  } else {
    tracer->facet.primitive = nullptr;
  }
}

static bool slide(Tracer *tracer, const BallContact *support) {
  Vec heading = perp(support->normal);
  const double along = dot(tracer->velocity, heading), speed = fabs(along);
  if ((speed > 0 ? along : dot(tracer->gravity, heading)) < 0) heading = scale(heading, -1);
  const double grip = material_at(tracer, support).slide_friction * gravity_into(tracer, support);
  const double gain = dot(tracer->gravity, heading) - grip;
  if (grip == INFINITY || (speed == 0 && gain <= 0)) return false;

  tracer->velocity = scale(heading, speed);
  go_on(tracer, scale(heading, gain));
  const double stop = gain < 0 ? speed / -gain : INFINITY;
  double duration = min(stop, time_left(tracer));
  const double whole_way = duration * (speed + duration * gain / 2);
  const double edge = way_to_edge(tracer, support, heading);
  const double way =
      sp_sweep(&tracer->ball, heading, 0, min(min(whole_way, edge), tracer->ball.range));
  if (way < whole_way) duration = min(duration, time_to_fall(way, -speed, -gain / 2));
  pass_time(tracer, duration);

  const double final_speed = duration == stop ? 0 : max(speed + gain * duration, 0);
  tracer->velocity = scale(heading, final_speed);
  tracer->deflected = final_speed == 0;
  tracer->settled = true;
  tracer->facet = support->round ? *support : (BallContact){};
  if (support->round && way == edge) turn_to_next_facet(tracer, heading, final_speed);
  return true;
}

static Ending follow(Tracer *tracer) {
  Ball *ball = &tracer->ball;
  for (;;) {
    if (!has_room(tracer) || ball->budget <= 0) return ENDS_AT_LIMIT;
    fit_slop(ball, 0);
    if (!sp_depenetrate(ball, &tracer->contacts)) return ENDS_AT_REST;
    if (tracer->facet.primitive) sp_substitute(ball, &tracer->contacts, &tracer->facet);
    bounce(tracer);
    if (!has_room(tracer)) return ENDS_AT_LIMIT;
    if (is_cornered(tracer)) return ENDS_AT_REST;
    const BallContact *support = find_support(tracer);
    if (!(support ? slide(tracer, support) : fly(tracer))) return ENDS_AT_REST;
    if (time_left(tracer) == 0) return ENDS_AT_MAX_TIME;
  }
}

// A facet stands a little off its circle, and a ball at rest should not.
static void drop_off_facet(Tracer *tracer) {
  const Vec inward = sub(tracer->facet.centre, tracer->ball.position);
  const double distance = norm(inward), gap = distance - turning_radius(tracer, &tracer->facet);
  if (gap > 0) sp_sweep(&tracer->ball, scale(inward, 1 / distance), 0, gap);
}

static Primitive ground_of(const Shot *shot) {
  const AABB below = aabb_between((Vec){-1e100, shot->ground}, (Vec){1e100, shot->up * -1e100});
  return (Primitive){below.low, below.high, .shape = PRIMITIVE_BOX, .material = shot->material};
}

// Some travel, so that the slop seldom has to grow.
static double first_range(const Shot *shot) {
  return clamp(l1_norm(shot->velocity) + shot->gravity, SMALLEST, 1024);
}

void sp_trace(const Shot *shot, Trace *trace) {
  const Primitive ground = ground_of(shot);
  Tracer tracer = {shot,
                   trace,
                   {shot->terrain, isinf(shot->ground) ? nullptr : &ground, shot->position,
                    shot->radius, .budget = BUDGET},
                   .velocity = shot->velocity,
                   .gravity = {0, -shot->up * shot->gravity}};
  fit_slop(&tracer.ball, first_range(shot));
  const Vec up_and_ahead = mul_add((Vec){0, 0.75 * shot->up}, normalize(shot->velocity), 0.25);
  sp_push_out(&tracer.ball, shot->radius, up_and_ahead);
  trace->count = 0;
  begin_leg(&tracer);
  go_on(&tracer, tracer.gravity);

  trace->ending = follow(&tracer);
  if (trace->ending == ENDS_AT_REST && tracer.facet.primitive) drop_off_facet(&tracer);
  deflect(&tracer, (Vec){0, 0});
  go_on(&tracer, (Vec){0, 0});
}
