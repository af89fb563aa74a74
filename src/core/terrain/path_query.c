// A line, or a parabola under gravity alone, is followed through the tree in one go. Any other path
// is cut into windows, each a chord with a margin for how far the path strays from it.
#include "path_query.h"

INLINE void aim_axis(PathWindow *window, int axis, double start, double chord, double margin) {
  const double sign = copysign(1, chord);
  window->enter[axis] = quad_of((float)(start + sign * margin));
  window->leave[axis] = quad_of((float)(start - sign * margin));
  window->pace[axis] = quad_of((float)sign / (float)max(fabs(chord), 1e-18));
  window->near[axis] = sign < 0;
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
  window->from = from;
  window->to = span == until - from ? until : from + span;
  window->start = path.position;
  window->chord = chord;
  const double rounding = size * 0x1p-19 + 1e-17;
  window->curved = fabs(curve) > rounding && size <= 1e18;
  if (UNLIKELY(size > 1e18)) {
    // Floats would overflow, and all shapes are nearer the origin than this.
    for (int axis = 0; axis < 2; axis++) aim_axis(window, axis, 0, 1, 1e18);
  } else if (window->curved) {
    const double sign = copysign(1, curve);
    aim_axis(window, 0, path.position.x, chord.x, margin.x + rounding);
    aim_axis(window, 1, path.position.y, sign, margin.y + rounding);
    window->rise = quad_of((float)(-sign * chord.y / 2));
    window->curve = quad_of((float)fabs(curve));
    window->per_curve = 1 / window->curve;
  } else {
    aim_axis(window, 0, path.position.x, chord.x, margin.x + rounding);
    aim_axis(window, 1, path.position.y, chord.y, margin.y + 2 * rounding);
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

INLINE Quad fall_at(const PathWindow *window, Quad s) {
  return s * (s * window->curve - 2 * window->rise);
}

// The two s at which a curved window has fallen that far.
typedef struct {
  Quad first, second;
} Passes;

INLINE Passes passes_at(const PathWindow *window, Quad fall) {
  const Quad square = window->rise * window->rise + window->curve * fall;
  // Each root is found by a sum of like signs.
  const Quad sum =
      window->rise + quad_with_sign(quad_sqrt(quad_max(square, quad_of(1e-37F))), window->rise);
  const Quad a = sum * window->per_curve, b = -fall / sum;
  return (Passes){quad_min(a, b), quad_max(a, b)};
}

// Which children it meets by the s `last`, and at what s, or a little before.
INLINE unsigned meetings(const PathWindow *window, const TreeNode *node, Quad last, bool curved,
                         Quad *at) {
  const int *near = window->near;
  const Quad enter = quad_max((node->x[near[0]] - window->enter[0]) * window->pace[0], quad_of(0));
  const Quad leave = quad_min((node->x[1 - near[0]] - window->leave[0]) * window->pace[0], last);
  const Quad top = (node->y[near[1]] - window->enter[1]) * window->pace[1];
  const Quad bottom = (node->y[1 - near[1]] - window->leave[1]) * window->pace[1];
  if (!curved) {
    *at = quad_max(enter, top);
    return quad_bits(*at <= quad_min(leave, bottom));
  }
  const Quad turn = quad_min(quad_max(window->rise * window->per_curve, enter), leave);
  const Quad first = fall_at(window, enter), lowest = quad_max(first, fall_at(window, leave));
  const unsigned met =
      quad_bits((enter <= leave) & (fall_at(window, turn) <= bottom) & (lowest >= top));
  *at = enter;
  if (met & (met - 1)) {
    // From above it comes down on the top, and from below it comes up through the bottom.
    const QuadMask over = first<top, under = first> bottom;
    const Passes passes = passes_at(window, quad_select(over, top, bottom));
    *at = quad_select(over, passes.second, quad_select(under, passes.first, enter));
  }
  return met;
}

INLINE const Primitive *descend(PathQuery *query, float last, bool curved) {
  auto const stack = query->stack;
  int waiting = query->waiting, visited = 0;
  Link link = 0;
  while (link == 0 && waiting > 0) {
    waiting--;
    if (stack[waiting].enter <= last) link = stack[waiting].link;
    while (link > 0) {
      visited++;
      const TreeNode *node = node_at(query->terrain, link);
      Quad at;
      unsigned met = meetings(&query->window, node, quad_of(last), curved, &at);
      link = 0;
      if (!met) break;
      // It goes on with the nearest, and the rest wait in order.
      int nearest = __builtin_ctz(met);
      for (const int floor = waiting; (met &= met - 1);) {
        const int other = __builtin_ctz(met), later = at[other] < at[nearest] ? nearest : other;
        nearest ^= other ^ later;
        int place = waiting++;
        assert(waiting <= (int)LENGTH(query->stack));
        for (; place > floor && stack[place - 1].enter < at[later]; place--) {
          stack[place] = stack[place - 1];
        }
        stack[place].link = node->child[later];
        stack[place].enter = at[later];
      }
      link = node->child[nearest];
    }
  }
  query->waiting = waiting;
  query->visited += visited;
  return link ? primitive_at(query->terrain, link) : nullptr;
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
        query->window.curved ? descend(query, last, true) : descend(query, last, false);
    if (primitive) return primitive;
  }
}
