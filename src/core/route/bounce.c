// What a ball's contacts do to its velocity.
#include "arc.h"
#include "event.h"

constexpr int MAX_IMPACTS_AT_ONCE = 64;
constexpr int BEATS_TO_RATTLE = 8;
constexpr int BEATS_TO_CRUSH = 128;
constexpr double COS_OF_BEND = 0.9396926207; // just under that of 20 degrees

static void strike(Event *event, double speed, double id, Vec normal) {
  Piece *piece = event->piece;
  piece->impacts++;
  piece->speed = speed;
  piece->id = id;
  // Adding zero turns -0 into 0.
  piece->normal[0] = normal.x + 0.0;
  piece->normal[event->laws->across] = normal.y + 0.0;
  event->struck = true;
}

void sp_meet_ground(Event *event, bool lands) {
  const Laws *laws = event->laws;
  Piece *piece = event->piece;
  const int axis = laws->height;
  const double weight = -laws->pull[axis] * laws->up, speed = -piece->velocity[axis] * laws->up;
  piece->acceleration[axis] = laws->pull[axis];
  if (!lands && (piece->position[axis] - laws->level) * laws->up > 0) return;
  piece->position[axis] = laws->level;
  if (speed > 0) {
    const double rebound = laws->material.restitution * speed;
    const bool ends = hop_is_short(event, rebound, weight) || 2 * rebound < SHORTEST_HOP * weight;
    piece->velocity[axis] = ends ? 0 : rebound * laws->up;
    deflect(event, scale(event->velocity, 1 - laws->material.friction));
    strike(event, speed, 0, (Vec){});
    piece->normal[axis] = laws->up;
  }
  if (piece->velocity[axis] != 0 || weight < 0) return;
  piece->acceleration[axis] = 0;
  const double friction = laws->material.slide_friction;
  event->floor_grip = isinf(friction) ? friction : friction * weight;
}

// Takes that much from a speed, down to 0; or adds to it, if the loss is negative.
static double slowed(double speed, double loss) {
  return speed > 0 ? max(speed - loss, 0) : speed < 0 ? min(speed + loss, 0) : 0;
}

// A shape's velocity changes in a jump at each step, which stands for an acceleration over that
// step. So the jump is no impact, and the ball keeps up if its weight and friction over the step
// allow.
void sp_keep_up(Event *event) {
  const Piece *before = event->piece;
  if (before->mode != SLIDING && before->mode != RESTING) return;
  EACH_CONTACT(contact, event) {
    if (contact->primitive->id != before->support || contact->spin != 0) continue;
    if (before->carriage != RIDING && l1_norm(contact->velocity) == 0) continue;
    const double dt = event->ball.terrain->dt, pressure = pressure_on(event, contact);
    const Vec tangent = perp(contact->normal), relative = velocity_over(event, contact);
    const double parting = dot(relative, contact->normal);
    if (pressure <= 0 || parting >= pressure * dt) continue;
    const double friction = min(slide_friction_at(event, contact), LARGEST);
    const double slip = dot(relative, tangent);
    const double strain = slip + dot(pull_on(event, contact->velocity), tangent) * dt;
    const bool sticks =
        before->mode == RESTING && fabs(strain) <= friction * (pressure * dt - parting);
    deflect(event,
            mul_add(contact->velocity, tangent, sticks ? 0 : slowed(slip, -friction * parting)));
    return;
  }
}

// The pull on it, as a turning shape sees it.
static Vec turning_pull(const Event *event, const BallContact *contact) {
  const Body *body = body_at(event->ball.terrain, contact->primitive->body);
  const Vec whirl = sub(contact->velocity, body->velocity);
  const Vec swerve = mul_add(whirl, velocity_over(event, contact), 2);
  return mul_add(pull_on(event, contact->velocity), perp(swerve), -contact->spin);
}

// What a turning shape's hop is sized for. Some of any pull counts, so that it always gets clear.
static double turning_pressure(const Event *event, const BallContact *contact) {
  const Vec pull = turning_pull(event, contact);
  return max(-dot(pull, contact->normal), norm(pull) / 16);
}

static void rub_on_turning(Event *event, const BallContact *contact, double speed) {
  const Vec tangent = perp(contact->normal);
  // With this slip it comes down from its hop where it left.
  const double grip = -dot(turning_pull(event, contact), tangent) * TURNING_HOP / 2;
  const double slip = dot(velocity_over(event, contact), tangent) - grip;
  const double loss = min(slide_friction_at(event, contact), LARGEST) * speed;
  deflect(event, mul_add(contact->velocity, tangent, grip + slowed(slip, loss)));
}

// Whether it glides along a surface, from which this one bends only a little.
static bool takes_bend(const Event *event, const BallContact *contact) {
  EACH_CONTACT(other, event) {
    if (other != contact && dot(other->normal, contact->normal) >= COS_OF_BEND &&
        move_alike(other, contact) && grazes(event, other)) {
      return true;
    }
  }
  return false;
}

static bool is_springy(const Event *event, const BallContact *contact) {
  const double rebound = contact->primitive->min_rebound;
  return UNLIKELY(rebound > 0) && !hop_is_short(event, rebound, pressure_on(event, contact));
}

// What brings it back to the surface after a hop.
static double hop_pressure(const Event *event, const BallContact *contact) {
  const double pressure = pressure_on(event, contact);
  if (!is_in_motion(&event->ball, contact->primitive)) return pressure;
  // A shape that pushes it along a floor catches up as the floor slows it.
  double grip = event->floor_grip;
  EACH_CONTACT(floor, event) {
    const double weight = pressure_on(event, floor);
    if (weight > 0 && !move_alike(floor, contact) && grazes(event, floor)) {
      const double across = fabs(cross(floor->normal, contact->normal));
      grip = max(grip, min(slide_friction_at(event, floor), LARGEST) * weight * across);
    }
  }
  return max(pressure, grip);
}

// Takes the speed into the surface away, if that is no impact.
static bool absorbs(Event *event, const BallContact *contact, double speed, double pressure) {
  if (is_springy(event, contact)) return false;
  const Vec relative = velocity_over(event, contact);
  Vec along = along_surface(relative, contact->normal);
  if (contact->spin != 0) {
    const double hop = max(event->ball.terrain->dt, 2 * TURNING_HOP);
    if (speed < hop * max(turning_pressure(event, contact), pressure) ||
        is_negligible(event, speed)) {
      rub_on_turning(event, contact, speed);
      return true;
    }
  }
  if (event->contacts.count > 1 && !event->struck && takes_bend(event, contact)) {
    along = scale(normalize(along), l1_norm(along) > 0 ? norm(relative) : 0);
  } else if (!is_negligible(event, speed) && !hop_is_short(event, speed, pressure)) {
    return false;
  }
  deflect(event, add(contact->velocity, along));
  return true;
}

// Between closing jaws, it would bounce ever faster.
static bool rattles(const Event *event, const BallContact *contact) {
  return event->piece->beats >= BEATS_TO_RATTLE && is_in_motion(&event->ball, contact->primitive);
}

static void rebound_from(Event *event, const BallContact *contact, double speed, double pressure) {
  const Primitive *primitive = contact->primitive;
  const Material *own = &primitive->material, *route = &event->laws->material;
  speed = max(speed - contact->lift, 0);
  double rebound = own_or(own->restitution, route->restitution) * speed;
  rebound = max(rebound, primitive->min_rebound);
  if (rattles(event, contact) || hop_is_short(event, rebound, pressure)) rebound = 0;
  const Vec along = along_surface(velocity_over(event, contact), contact->normal);
  const Vec kept = mul_add(contact->velocity, along, 1 - own_or(own->friction, route->friction));
  deflect(event, mul_add(kept, contact->normal, max(rebound - contact->lift, 0)));
  strike(event, speed, primitive->id, contact->normal);
  // One shape that slides cannot close on it.
  event->piece->beats += primitive->id != event->piece->jaw || contact->spin != 0;
  event->piece->jaw = primitive->id;
}

// What it goes into, or else a bumper that it would lie on.
static const BallContact *next_to_meet(const Event *event) {
  const BallContact *approached = sp_most_approached(&event->contacts, event->velocity);
  if (approached) return approached;
  EACH_CONTACT(contact, event) {
    if (is_springy(event, contact) && grazes(event, contact) &&
        pressure_on(event, contact) > SQUARE_ON * l1_norm(pull_on(event, contact->velocity))) {
      return contact;
    }
  }
  return nullptr;
}

// In a corner one impact leads to the next in no time, maybe for ever. Once they are slight, or
// many, the ball is left with the motion that they tend to.
Outcome sp_bounce(Event *event) {
  for (BallContact *contact = event->contacts.at;
       contact < event->contacts.at + event->contacts.count; contact++) {
    if (contact->spin == 0) continue;
    contact->lift = turning_pressure(event, contact) * TURNING_HOP / 2;
    contact->velocity = mul_add(contact->velocity, contact->normal, contact->lift);
  }
  const BallContact *contact;
  for (int met = (int)event->piece->repeats; (contact = next_to_meet(event)); met++) {
    const double speed = max(-dot(velocity_over(event, contact), contact->normal), 0);
    const bool slight = met >= 2 && !is_springy(event, contact) && contact->spin == 0 &&
                        hop_is_short(event, speed, norm(pull_on(event, contact->velocity)));
    if (rattles(event, contact) && event->piece->beats >= BEATS_TO_CRUSH &&
        contact->primitive->id != event->piece->jaw) {
      return CRUSHED;
    }
    if (slight || (met >= 2 && rattles(event, contact)) || met >= MAX_IMPACTS_AT_ONCE) {
      event->deflected = true;
      return sp_allow_motion(&event->contacts, &event->velocity) ? CLEAR : CRUSHED;
    }
    const double pressure = hop_pressure(event, contact);
    if (absorbs(event, contact, speed, pressure)) continue;
    if (event->struck) return MORE_IMPACTS;
    rebound_from(event, contact, speed, pressure);
  }
  return CLEAR;
}
