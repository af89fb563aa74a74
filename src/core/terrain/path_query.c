// A line, or a parabola under gravity alone, is followed through the tree in one go. Any other path
// is cut into windows, each a chord with a margin for how far the path strays from it.
#include "path_query.h"

static void aim_axis(PathWindow *window, int axis, double start, double chord, double margin) {
  const double sign = chord < 0 ? -1 : 1;
  window->enter[axis] = (float)(start + sign * margin);
  window->leave[axis] = (float)(start - sign * margin);
  window->pace[axis] = (float)sign / (float)max(fabs(chord), 1e-18);
  window->order |= (unsigned)(chord < 0) << axis;
}

static void open_window(PathQuery *query, double until) {
  PathWindow *window = &query->window;
  const double from = window->to;
  const Path path = from == 0 ? *query->path : path_after(query->path, from);
  double span = until - from, curve = 0;
  Vec margin = {query->margin, query->margin}, chord;
  if (query->straight) {
    chord = sub(path_after(&path, span).position, path.position);
  } else if (path.drag == 0 && path.acceleration.x == 0) {
    chord = scale(path.velocity, span);
    curve = path.acceleration.y / 2 * span * span;
  } else {
    const Vec pull = net_acceleration(&path);
    const double steady = l1_norm(path.velocity) / (2 * l1_norm(pull) + DBL_MIN);
    span = min(span, max(max(steady, from / 2), 1.0 / 8));
    chord = sub(path_after(&path, span).position, path.position);
    margin = mul_add(margin, (Vec){fabs(pull.x), fabs(pull.y)}, span * span / 8);
  }
  const double size = l1_norm(path.position) + l1_norm(chord) + fabs(curve) + l1_norm(margin);
  *window =
      (PathWindow){from, span == until - from ? until : from + span, path.position, .chord = chord};
  if (UNLIKELY(size > 1e18)) {
    // Floats would overflow, and all shapes are nearer the origin than this.
    window->chord = (Vec){};
    for (int axis = 0; axis < 2; axis++) aim_axis(window, axis, 0, 1, 1e18);
  } else {
    const double rounding = size * 0x1p-20 + 1e-17;
    aim_axis(window, 0, path.position.x, chord.x, margin.x + rounding);
    aim_axis(window, 1, path.position.y, chord.y, margin.y + rounding);
    window->curve = (float)curve;
    if (window->curve != 0) window->apex = (float)chord.y / (-2 * window->curve);
  }
  query->stack[0].link = query->root;
  query->stack[0].enter = 0;
  query->waiting = 1;
}

// The s at that time.
INLINE float share_at(const PathQuery *query, double t) {
  const PathWindow *window = &query->window;
  if (t >= window->to) return 1;
  if (!query->straight) return (float)((t - window->from) / (window->to - window->from));
  const Vec gone = sub(path_after(query->path, t).position, window->start);
  return (float)min(l1_norm(gone) / (l1_norm(window->chord) + DBL_MIN), 1);
}

INLINE const Primitive *descend(PathQuery *query, float last, bool curved) {
  const PathWindow window = query->window;
  const bool left = window.order & 1, up = window.order & 2;
  const Quad chord = quad_of((float)window.chord.y);
  int waiting = query->waiting, visited = 0;
  Link found = 0;
  while (waiting > 0) {
    const Link link = query->stack[--waiting].link;
    if (query->stack[waiting].enter > last) continue;
    if (link < 0) {
      found = link;
      break;
    }
    visited++;
    const TreeNode *node = node_at(query->terrain, link);
    const Quad *x = node->x, *y = node->y;
    Quad enter = quad_max((x[left] - window.enter[0]) * window.pace[0], quad_of(0));
    Quad leave = quad_min((x[!left] - window.leave[0]) * window.pace[0], quad_of(last));
    QuadMask meets;
    if (curved) {
      const Quad turn = quad_min(quad_max(quad_of(window.apex), enter), leave);
      const Quad a = enter * (chord + enter * window.curve);
      const Quad b = leave * (chord + leave * window.curve);
      const Quad c = turn * (chord + turn * window.curve);
      meets = (enter <= leave) &
              (quad_min(quad_min(a, b), c) <= node->y[1] - (up ? window.enter : window.leave)[1]) &
              (quad_max(quad_max(a, b), c) >= node->y[0] - (up ? window.leave : window.enter)[1]);
    } else {
      enter = quad_max((y[up] - window.enter[1]) * window.pace[1], enter);
      leave = quad_min((y[!up] - window.leave[1]) * window.pace[1], leave);
      meets = enter <= leave;
    }
    assert(waiting + 4 <= (int)LENGTH(query->stack));
    UNROLLED for (unsigned i = 4; i-- > 0;) {
      const unsigned slot = i ^ window.order;
      query->stack[waiting].link = node->child[slot];
      query->stack[waiting].enter = enter[slot];
      waiting -= meets[slot];
    }
  }
  query->waiting = waiting;
  query->visited += visited;
  return found ? primitive_at(query->terrain, found) : nullptr;
}

const Primitive *sp_next_on_path(PathQuery *query, double until) {
  for (;;) {
    if (query->waiting == 0) {
      const bool begun = query->window.from < INFINITY;
      if (!query->root || (begun && query->window.to >= until)) return nullptr;
      open_window(query, max(until, query->window.to));
    }
    const float last = share_at(query, until);
    const Primitive *primitive =
        query->window.curve != 0 ? descend(query, last, true) : descend(query, last, false);
    if (primitive) return primitive;
  }
}
