// Works out one event: from the end of a piece to the piece that follows.
#include "../terrain/sweep.h"
#include "event.h"

constexpr int MAX_REPEATS = 256;
constexpr double BEAT = 1e-3; // impacts within this many seconds are in quick succession

void sp_skip(const Laws *laws, Piece *piece, double t) {
  if (t == 0) return;
  const Decay decay = laws->drag > 0 ? sp_decay(laws->drag, t) : (Decay){};
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    const double v = piece->velocity[axis], a = piece->acceleration[axis];
    piece->position[axis] +=
        laws->drag > 0 ? v * decay.first + a * decay.second : (v + a * (t / 2)) * t;
    piece->velocity[axis] = laws->drag > 0 ? v * decay.kept + a * decay.first : v + a * t;
  }
  piece->start += t;
  piece->duration -= t;
  piece->limit -= t;
  piece->repeats = 0;
  if (t > BEAT) piece->beats = 0;
}

Ball sp_ball_for(const Laws *laws, const Piece *piece, double lag, Primitive *ground) {
  Ball ball = {laws->terrain,         .position = in_plane(laws, piece->position), laws->radius,
               .range = piece->range, .up = laws->height ? 0 : laws->up,           .lag = lag};
  fit_slop(&ball, 0);
  if (laws->height || isinf(laws->ground)) return ball;
  const AABB below = aabb_between((Vec){-1e100, laws->ground}, (Vec){1e100, laws->up * -1e100});
  *ground = (Primitive){below.low, below.high, .shape = PRIMITIVE_BOX, .material = laws->material};
  ball.ground = ground;
  return ball;
}

const Primitive *sp_support_of(const Ball *ball, const Piece *piece) {
  if (piece->support == 0) return ball->ground;
  const Primitive *shape = sp_find_shape(ball->terrain, piece->support);
  if (!shape || piece->part >= shape->parts) return nullptr;
  const Primitive *support = shape + (uint32_t)piece->part;
  return support->shape == PRIMITIVE_POLYGON || support->role == ROLE_SENSOR ? nullptr : support;
}

double sp_duration_from(const Laws *laws, const Piece *piece, Ball *ball, double from) {
  const Path path = path_of(laws, piece);
  if (!laws->terrain || l1_norm(path.velocity) + l1_norm(path.acceleration) == 0) {
    return piece->limit;
  }
  Sweep sweep = sweep_along(ball, &path, from, piece->limit);
  sweep.straight =
      piece->mode == SLIDING ? piece->carriage != RIDING : l1_norm(in_plane(laws, laws->pull)) == 0;
  const double touch = sp_sweep(&sweep, STILL);
  return min(touch, piece->limit);
}

static void shorten(Piece *piece, double limit, int ending) {
  if (limit >= piece->limit) return;
  piece->limit = limit;
  piece->ending = ending;
}

// It may go no further than its slop is good for.
static double time_in_range(const Event *event) {
  const double speed = l1_norm(event->velocity), drag = event->laws->drag;
  const double pull = l1_norm(in_plane(event->laws, event->piece->acceleration));
  const double time = time_to_fall(event->ball.range, -speed, -pull / 2);
  return drag > 0 ? max(time, event->ball.range / max(speed, pull / drag)) : time;
}

static void set_limits(Event *event) {
  const Laws *laws = event->laws;
  Piece *piece = event->piece;
  if (laws->terrain) shorten(piece, time_in_range(event), GOES_ON);
  const int axis = laws->height;
  if (axis && !isinf(laws->level)) {
    const double landing = time_to_reach((piece->position[axis] - laws->level) * laws->up,
                                         piece->velocity[axis] * laws->up,
                                         piece->acceleration[axis] * laws->up, laws->drag);
    shorten(piece, landing, LANDS);
  }
  if (!is_at_rest(piece)) shorten(piece, max(laws->max_time - piece->start, 0), RUNS_OUT);
}

static void stop_for_good(Piece *piece) {
  Piece stopped = {piece->start, .duration = NEVER, piece->impacts, .mode = CUT_SHORT, NEVER};
  for (int axis = 0; axis < 3; axis++)
    stopped.position[axis] = clamp(piece->position[axis], -NEVER, NEVER);
  *piece = stopped;
}

static bool touches_moving(const Event *event) {
  EACH_CONTACT(contact, event) {
    if (contact->primitive->moving) return true;
  }
  return false;
}

static void push_out(Event *event, bool crushed) {
  const Vec up = {0, 0.75 * event->ball.up};
  sp_push_out(&event->ball, mul_add(up, normalize(event->velocity), 0.25), crushed);
}

// It leaves by the shortest way from where the shapes will stand, and they are there at once.
static void escape(Event *event) {
  event->ball.lag = 0;
  deflect(event, (Vec){});
  push_out(event, true);
  sp_depenetrate(&event->ball, &event->contacts);
}

// False if the ball is jammed.
static bool find_contacts(Event *event, int ending, bool sudden) {
  if (sudden) push_out(event, false);
  if (!sp_depenetrate(&event->ball, &event->contacts)) {
    if (event->ball.lag == 0 || !touches_moving(event)) return false;
    escape(event);
  }
  if (l1_norm(event->piece->facet) > 0) sp_resume_facet(event, ending == LEAVES_FACE);
  if (sudden) sp_keep_up(event);
  return true;
}

static void resolve(Event *event, int ending, bool sudden) {
  const Laws *laws = event->laws;
  Piece *piece = event->piece;
  // On a moving shape it stops relative to that, which its plan sees.
  if (ending == STOPS && piece->carriage != RIDING) deflect(event, (Vec){});
  if (laws->height) sp_meet_ground(event, ending == LANDS);
  const bool stops_dead = isinf(event->floor_grip);
  event->floor_grip = min(event->floor_grip, LARGEST);
  const bool jammed =
      (laws->terrain && !find_contacts(event, ending, sudden)) || piece->repeats > MAX_REPEATS;
  if (stops_dead && !touches_moving(event)) deflect(event, (Vec){});

  const Outcome outcome = jammed ? CLEAR : sp_bounce(event);
  if (outcome == CRUSHED) escape(event);
  piece->support = piece->part = piece->digest = 0;
  piece->facet = (Vec){};
  if (jammed) {
    sp_plan_rest(event);
  } else if (outcome == MORE_IMPACTS) {
    piece->mode = FREE;
    piece->limit = 0;
    piece->ending = GOES_ON;
  } else {
    sp_plan(event);
  }
}

void sp_next_piece(const Laws *laws, Piece *piece, int ending, Moment *moment) {
  const double *p = piece->position, *v = piece->velocity;
  if (ending == RUNS_OUT) piece->start = laws->max_time;
  if (ending == RUNS_OUT ||
      fabs(p[0]) + fabs(p[1]) + fabs(p[2]) + fabs(v[0]) + fabs(v[1]) + fabs(v[2]) > NEVER) {
    stop_for_good(piece);
    return;
  }
  Primitive ground;
  Event event; // its contacts are too many to clear
  event.laws = laws;
  event.piece = piece;
  event.ball = sp_ball_for(laws, piece, moment->lag, &ground);
  event.velocity = in_plane(laws, v);
  event.floor_grip = 0;
  event.deflected = moment->sudden;
  event.struck = false;
  event.contacts.count = 0;
  const double before[] = {piece->acceleration[0], piece->acceleration[1], piece->acceleration[2]};
  piece->speed = piece->id = piece->normal[0] = piece->normal[1] = piece->normal[2] = 0;

  resolve(&event, ending, moment->sudden);
  Ball *ball = &event.ball;
  piece->position[0] = ball->position.x;
  piece->position[laws->across] = ball->position.y;
  piece->velocity[0] = event.velocity.x + 0.0;
  piece->velocity[laws->across] = event.velocity.y + 0.0;
  piece->smooth = !event.deflected && before[0] == piece->acceleration[0] &&
                  before[1] == piece->acceleration[1] && before[2] == piece->acceleration[2];
  piece->carriage = piece->mode == FREE || !touches_moving(&event) ? UNMOVED
                    : ball->lag > 0                                ? RIDING
                                                                   : LEANING;
  piece->repeats++;
  set_limits(&event);
  // The sweep may be done again after an edit, and must then have the same slop.
  piece->range = ball->range;
  fit_slop(ball, 0);
  piece->duration = piece->limit > 0 ? sp_duration_from(laws, piece, ball, 0) : 0;
  moment->lag = ball->lag;
  moment->work += ball->work;
}
