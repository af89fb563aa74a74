// How a ball goes on in the plane, once it goes into nothing that it touches.
#include "../terrain/sweep.h"
#include "event.h"

static void set_motion(Event *event, int mode, Vec acceleration, double limit, int ending) {
  Piece *piece = event->piece;
  piece->mode = mode;
  piece->acceleration[0] = acceleration.x;
  piece->acceleration[event->laws->across] = acceleration.y;
  piece->limit = limit;
  piece->ending = ending;
}

static void set_support(Event *event, const BallContact *support) {
  Piece *piece = event->piece;
  piece->support = support->primitive->id;
  piece->part = support->primitive->part;
  piece->digest = digest_bits(support->primitive);
  if (support->round) piece->facet = support->normal;
}

static double turning_radius(const Event *event, const BallContact *round) {
  return event->ball.radius + round->primitive->radius;
}

void sp_plan_rest(Event *event) {
  deflect(event, (Vec){});
  set_motion(event, RESTING, (Vec){}, NEVER, GOES_ON);
}

// A facet stands a little off its circle, and a ball that rests on nothing else should not.
static void drop_off_facet(Event *event, const BallContact *support) {
  if (!support->round || event->contacts.count > 1) return;
  const Vec inward = sub(support->centre, event->ball.position);
  const double distance = norm(inward), gap = distance - turning_radius(event, support);
  if (gap > event->ball.slop) sp_shift(&event->ball, scale(inward, gap / distance));
}

static void rest_on(Event *event, const BallContact *support) {
  drop_off_facet(event, support);
  set_support(event, support);
  deflect(event, support->velocity);
  set_motion(event, RESTING, scale(support->velocity, event->laws->drag), NEVER, GOES_ON);
}

// The side of a corner that it is at the bottom of, if it would be back there within the least hop.
static const BallContact *cornered_by(const Event *event) {
  const Manifold *contacts = &event->contacts;
  if (contacts->count < 2) return nullptr;
  const Vec frame = contacts->at->velocity, pull = pull_on(event, frame);
  EACH_CONTACT(contact, event) {
    if (contact->spin != 0 || !move_alike(contact, contacts->at)) return nullptr;
  }
  if (!sp_is_wedged(contacts, pull)) return nullptr;
  const Vec velocity = sub(event->velocity, frame);
  const double speed = norm(velocity);
  const bool stays =
      is_negligible(event, speed) || hop_is_short(event, speed, -dot(pull, velocity) / speed);
  if (!stays) return nullptr;
  // If that is a facet, the piece must name it, since it cannot be found by touch.
  EACH_CONTACT(contact, event) {
    if (contact->facet) return contact;
  }
  return sp_most_opposed(contacts, pull);
}

// Whether the pull can bend its path as sharply as the surface bends away.
static bool can_follow(const Event *event, const BallContact *contact) {
  if (!contact->round || slide_friction_at(event, contact) == INFINITY) return true;
  // It is judged once for each facet, however the steps divide that.
  if (contact->facet && event->piece->mode == SLIDING && !event->struck) return true;
  const Vec velocity = velocity_over(event, contact);
  return dot(velocity, velocity) < turning_radius(event, contact) * pressure_on(event, contact);
}

// Whether it could slide on this contact: it is not leaving it, and would go into no other.
static bool can_slide_on(const Event *event, const BallContact *contact) {
  if (contact->spin != 0 || !grazes(event, contact) || !can_follow(event, contact)) return false;
  const Vec along = along_surface(velocity_over(event, contact), contact->normal);
  return !sp_most_approached(&event->contacts, add(contact->velocity, along));
}

// What bears its weight, or nullptr.
static const BallContact *find_support(const Event *event) {
  const BallContact *support = nullptr;
  double greatest =
      GRAZING * (l1_norm(in_plane(event->laws, event->laws->pull)) + event->floor_grip);
  EACH_CONTACT(contact, event) {
    const double pressure = pressure_on(event, contact);
    if (pressure > greatest && can_slide_on(event, contact)) {
      greatest = pressure;
      support = contact;
    }
  }
  return support;
}

// A slide over a round part follows a polygon drawn about it. This is the tangent of half the turn
// from one facet to the next: at the greatest speed that can follow, a facet takes 1/100 s.
static double half_facet(const Event *event, const BallContact *round) {
  const double pull = norm(in_plane(event->laws, event->laws->pull));
  return clamp(sqrt(pull / turning_radius(event, round)) / 200, 1.0 / 4096, 1.0 / 64);
}

void sp_resume_facet(Event *event, bool leaves) {
  const Piece *before = event->piece;
  const Primitive *support = sp_support_of(&event->ball, before);
  if (!support) return;
  BallContact facet = sp_contact_with(&event->ball, support);
  const double standoff = turning_radius(event, &facet) / 4096 + event->ball.slop;
  if (!facet.round || facet.gap > standoff || dot(facet.normal, before->facet) < 0.999) return;
  facet.normal = before->facet;
  facet.gap = 0;
  if (leaves) {
    const Vec tangent = perp(facet.normal);
    const double speed = dot(velocity_over(event, &facet), tangent);
    const bool forward = dot(sub(event->ball.position, facet.centre), tangent) > 0;
    const double half = half_facet(event, &facet) * (forward ? 1 : -1), square = half * half;
    facet.normal =
        rotate(facet.normal, (Vec){(1 - square) / (1 + square), 2 * half / (1 + square)});
    if (!can_follow(event, &facet)) return;
    deflect(event, mul_add(facet.velocity, perp(facet.normal), speed));
  }
  facet.facet = true;
  sp_substitute(&event->ball, &event->contacts, &facet);
}

// How far it can slide that way before it is off this face or facet.
static double way_to_edge(const Event *event, const BallContact *support, Vec heading,
                          bool pauses) {
  const Ball *ball = &event->ball;
  if (support->round) {
    const double half = turning_radius(event, support) * half_facet(event, support);
    return max(half + dot(sub(support->centre, ball->position), heading), 0);
  }
  const Vec position = mul_add(ball->position, support->velocity, ball->lag);
  const double to_a = dot(sub(support->primitive->a, position), heading);
  const double to_b = dot(sub(support->primitive->b, position), heading);
  const double way = max(to_a, to_b), beyond = 2 * overhang(ball);
  // A ball that rocks in a shallow valley must pause on both sides at once to be found cornered.
  return pauses && way > beyond / 2 ? way : max(way + beyond, 0);
}

// Whether another shape keeps it from speeding up that way along its support.
static bool is_driven(const Event *event, const BallContact *support, Vec way) {
  EACH_CONTACT(other, event) {
    if (dot(other->normal, way) < -GRAZING && grazes(event, other) && !move_alike(other, support)) {
      return true;
    }
  }
  return false;
}

// How long friction on the level ground can be taken to keep its direction.
static double time_to_veer(const Event *event, Vec acceleration) {
  const double speed = norm(event->velocity);
  const double across = fabs(cross(event->velocity, acceleration)) / (speed + DBL_MIN);
  if (event->floor_grip == 0 || across <= GRAZING * (l1_norm(acceleration) + event->floor_grip)) {
    return NEVER;
  }
  const double along = norm(acceleration) + event->floor_grip + event->laws->drag * speed;
  return speed / max(32 * across, 4 * along);
}

static void slide(Event *event, const BallContact *support) {
  const double drag = event->laws->drag;
  const Vec frame = support->velocity, pull = pull_on(event, frame);
  Vec heading = perp(support->normal);
  const double along = dot(velocity_over(event, support), heading);
  const double speed = fabs(along) > GRAZING * l1_norm(frame) ? fabs(along) : 0;
  if ((speed > 0 ? along : dot(pull, heading)) < 0) heading = scale(heading, -1);
  double grip = slide_friction_at(event, support) * pressure_on(event, support);
  if (l1_norm(event->velocity) == 0) grip += event->floor_grip;
  double gain = dot(pull, heading) - grip, limit = NEVER;
  if (is_driven(event, support, scale(heading, gain < drag * speed ? -1 : 1)) &&
      (speed > 0 || gain > 0)) {
    gain = drag * speed;
    limit = 2 * TURNING_HOP; // by when the other shape may have slipped off it
  } else if (grip == INFINITY || (speed == 0 && gain <= 0)) {
    rest_on(event, support);
    return;
  }
  event->velocity = mul_add(frame, heading, speed);
  const Vec acceleration = mul_add(scale(frame, drag), heading, gain);
  limit = min(limit, time_to_veer(event, acceleration));
  const double stop = sp_time_to_stop(speed, gain, drag);
  const double way = way_to_edge(event, support, heading, speed == 0);
  const double edge = way > 0 ? time_to_reach(way, -speed, -gain, drag) : 0;
  set_motion(event, SLIDING, acceleration, min(limit, min(stop, edge)),
             limit < min(stop, edge) ? GOES_ON
             : stop <= edge          ? STOPS
                                     : LEAVES_FACE);
  set_support(event, support);
}

// Across the wind, friction turns as the velocity does. It is taken as it is halfway along a piece.
static void skid(Event *event) {
  const double grip = event->floor_grip, drag = event->laws->drag;
  const Vec wind = in_plane(event->laws, event->laws->pull);
  const double speed = norm(event->velocity), limit = time_to_veer(event, wind);
  if (speed == 0 && norm(wind) <= grip) {
    sp_plan_rest(event);
  } else if (limit < NEVER) {
    const Vec pull = mul_add(pull_on(event, (Vec){}), event->velocity, -drag);
    const Vec heading = normalize(mul_add(event->velocity, pull, limit / 2));
    const bool all_but_stopped = speed < 1e-4 * (grip + norm(wind));
    set_motion(event, FREE, mul_add(wind, heading, -grip), limit,
               all_but_stopped ? STOPS : GOES_ON);
  } else {
    const Vec heading = normalize(speed > 0 ? event->velocity : wind);
    const double gain = dot(wind, heading) - grip;
    set_motion(event, FREE, scale(heading, gain), min(sp_time_to_stop(speed, gain, drag), NEVER),
               STOPS);
  }
}

void sp_plan(Event *event) {
  const BallContact *corner = cornered_by(event), *support = corner ? nullptr : find_support(event);
  const Vec pull = in_plane(event->laws, event->laws->pull);
  if (corner) {
    rest_on(event, corner);
  } else if (support) {
    slide(event, support);
  } else if (event->floor_grip > 0) {
    skid(event);
  } else if (l1_norm(pull) + l1_norm(event->velocity) == 0) {
    set_motion(event, RESTING, (Vec){}, NEVER, GOES_ON);
  } else {
    set_motion(event, FREE, pull, NEVER, GOES_ON);
  }
}
