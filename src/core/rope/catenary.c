// The shape of a slack strand between two points. Each node weighs one, so link i lies along its
// tension, (across, first - i) with y down. Both ends' conditions are monotone in those two
// numbers.
#include "../math/roots.h"
#include "rope.h"

typedef struct {
  int links;
  Vec span;      // in links, with x >= 0 and y down
  double across; // the level part of the tension
} Hang;

// Where the strand ends, and the sums that say how that changes with the tension.
typedef struct {
  Vec end;
  double xx, xy, yy;
} Reach;

static Vec link_of(double across, double first, int i) {
  return normalize((Vec){across, first - i});
}

static Reach reach_of(const Hang *hang, double first) {
  Reach reach = {};
  for (int i = 0; i < hang->links; i++) {
    const Vec link = link_of(hang->across, first, i);
    const double give = link.x / hang->across;
    reach = (Reach){add(reach.end, link), reach.xx + give * link.y * link.y,
                    reach.xy - give * link.x * link.y, reach.yy + give * link.x * link.x};
  }
  return reach;
}

static Sample too_low(const void *data, double first) {
  const Hang *hang = data;
  const Reach reach = reach_of(hang, first);
  return (Sample){reach.end.y - hang->span.y, reach.yy, 16.0 * hang->links};
}

// The downward part of the first link's tension that ends the strand at the right height.
static double first_tension(const Hang *hang) {
  const double n = hang->links, drop = hang->span.y;
  const double bound = n + 2 * hang->across * fabs(drop) / sqrt((n - drop) * (n + drop));
  return sp_root_between((Curve){too_low, hang}, -bound, n + bound);
}

static Sample too_wide(const void *data, double log_across) {
  Hang hang = *(const Hang *)data;
  hang.across = exponential(log_across);
  const Reach reach = reach_of(&hang, first_tension(&hang));
  return (Sample){reach.end.x - hang.span.x,
                  hang.across * (reach.xx - reach.xy * reach.xy / reach.yy), 64.0 * hang.links};
}

// Where two links that hang from these points meet.
static Vec elbow(Vec a, Vec b, double link, double down) {
  const Vec chord = sub(b, a), sideways = perp(normalize(chord));
  const double height = sqrt(max(link * link - dot(chord, chord) / 4, 0));
  return mul_add(mul_add(a, chord, 0.5), sideways, sideways.y * down < 0 ? -height : height);
}

void sp_hang_between(Vec first, RopeNode *nodes, int links, double link, double down) {
  const Vec last = nodes[links - 1].position, way = scale(sub(last, first), 1 / link);
  if (links < 2 || norm(way) > links * (1 - 1e-9)) return;
  Hang hang = {links, .span = {fabs(way.x), way.y * down}};
  hang.across = exponential(sp_root_between((Curve){too_wide, &hang}, -14, 21));
  const double tension = first_tension(&hang);
  const Vec size = {way.x < 0 ? -link : link, down * link};

  // From both ends to the fold, where a strand that hangs straight down has a link with no tension.
  const int fold = (int)clamp(nearest_whole(tension), 0, links - 2);
  Vec before = first, after = last;
  for (int i = 0; i < fold; i++) {
    const Vec along = link_of(hang.across, tension, i);
    nodes[i].position = before = add(before, (Vec){along.x * size.x, along.y * size.y});
  }
  for (int i = links - 1; i > fold + 1; i--) {
    const Vec along = link_of(hang.across, tension, i);
    nodes[i - 1].position = after = sub(after, (Vec){along.x * size.x, along.y * size.y});
  }
  nodes[fold].position = elbow(before, after, link, down);
}
