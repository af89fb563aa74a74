// When a ball on a path meets primitives, and when it is clear of them.
//
// Each primitive's time is worked out alone, and from the path's start wherever that is possible.
// So no bit of it depends on the other shapes, nor on the times between which it was asked for.
#ifndef SP_SWEEP_H
#define SP_SWEEP_H

#include "ball.h"

typedef struct {
  Ball *ball;       // its `lag` is that at `from`; its position is not used
  const Path *path; // which must stay within the ball's range
  double from, limit;
  double pace;   // 1, or 0 if moving shapes wait meanwhile
  bool straight; // the path keeps to one line, and does not turn back
  bool polygons; // it may start inside one

  // What sp_sweep met first, how it lay then, and when the approach to it began.
  const Primitive *primitive;
  Clearance met;
  double origin;
  bool overlapped; // it started in some wall, or too near one
} Sweep;

INLINE Sweep sweep_along(Ball *ball, const Path *path, double from, double limit) {
  Sweep sweep;
  sweep.ball = ball;
  sweep.path = path;
  sweep.from = from;
  sweep.limit = limit;
  sweep.pace = 1;
  sweep.straight = sweep.polygons = sweep.overlapped = false;
  sweep.primitive = nullptr;
  return sweep;
}

// When it first touches something in that tree that stops it; infinity if not by the limit. The
// ground is in the still tree. A second call, for the other tree, gives the earlier of the two. For
// a shape that moves too far for the ball's slop, it raises the ball's range and gives `from`.
double sp_sweep(Sweep *sweep, int tree);

// Moves the ball by that much, or until it meets something.
void sp_shift(Ball *ball, Vec shift);

// The rest is for shapes that it passes through. Each gives a time from `t` on, or infinity.

// When it is well into the primitive, which is no polygon; into any side of the polygon or line.
double sp_time_to_enter(Sweep *sweep, const Primitive *primitive, double t);
double sp_time_to_enter_shape(Sweep *sweep, const Primitive *shape, double t);

// When it is well clear of the primitive, which is no polygon.
double sp_time_to_clear(Sweep *sweep, const Primitive *primitive, double t);

// The ball as it is at that time.
INLINE Ball ball_at(const Sweep *sweep, double t) {
  Ball ball = *sweep->ball;
  ball.position = path_after(sweep->path, t).position;
  if (ball.lag > 0) ball.lag = max(ball.lag - sweep->pace * (t - sweep->from), DBL_MIN);
  return ball;
}

// The path from some time on, as a primitive sees it that stands where its step ends.
typedef struct {
  Path path;
  double bend; // how far the acceleration may be from that, if the primitive turns
} View;

View sp_moving_view(const Sweep *sweep, const Primitive *primitive, double t);

INLINE View view_from(const Sweep *sweep, const Primitive *primitive, double t) {
  if (is_in_motion(sweep->ball, primitive)) return sp_moving_view(sweep, primitive, t);
  return (View){path_after(sweep->path, t), 0};
}

// It takes at least this long to lose that height along the normal.
INLINE double time_to_sink(const View *view, Vec normal, double height) {
  const Path *path = &view->path;
  return time_to_reach(height, dot(normal, path->velocity),
                       dot(normal, path->acceleration) - view->bend, path->drag);
}

#endif
