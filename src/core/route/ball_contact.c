// What a ball touches, and the motion that this leaves it.
#include "ball.h"

constexpr int DEPENETRATION_TRIES = 4;

// Whether the round part stays behind the face, as the corners in a row of tiles do.
static bool hides(const Ball *ball, const BallContact *face, const BallContact *round) {
  const double height = dot(face->normal, sub(ball->position, round->centre));
  return !face->round &&
         height - round->primitive->radius > ball->radius + face->gap - ball->slop / 2;
}

// Whether `a` leaves nothing for `b` to do.
static bool covers(const Ball *ball, const BallContact *a, const BallContact *b) {
  if (b->round && hides(ball, a, b)) return true;
  const bool alike = a->round == b->round && l1_norm(sub(a->normal, b->normal)) == 0;
  return alike && a->gap <= b->gap;
}

// When there are too many, the deepest are kept.
static void add_contact(const Ball *ball, Manifold *contacts, const BallContact *contact) {
  for (int i = 0; i < contacts->count; i++) {
    if (covers(ball, &contacts->at[i], contact)) return;
  }
  int kept = 0, widest = 0;
  for (int i = 0; i < contacts->count; i++) {
    if (covers(ball, contact, &contacts->at[i])) continue;
    contacts->at[kept] = contacts->at[i];
    if (contacts->at[kept].gap > contacts->at[widest].gap) widest = kept;
    kept++;
  }
  if (kept < MAX_CONTACTS) {
    contacts->at[kept++] = *contact;
  } else if (contact->gap < contacts->at[widest].gap) {
    contacts->at[widest] = *contact;
  }
  contacts->count = kept;
}

static void add_if_touching(Ball *ball, Manifold *contacts, const Primitive *primitive) {
  const Clearance near = measure(ball, primitive, ball->position);
  const double gap = near.distance - ball->radius;
  if (gap > ball->slop) return;
  add_contact(ball, contacts, &(BallContact){primitive, near.normal, near.centre, near.round, gap});
}

void sp_touch(Ball *ball, Manifold *contacts) {
  contacts->count = 0;
  if (ball->ground) add_if_touching(ball, contacts, ball->ground);
  AABBQuery query;
  sp_begin_query(&query, ball->terrain, aabb_around(ball->position, ball->radius + ball->slop));
  for (const Primitive *primitive; (primitive = sp_next_primitive(&query));) {
    if (is_obstacle(primitive)) add_if_touching(ball, contacts, primitive);
  }
}

void sp_substitute(const Ball *ball, Manifold *contacts, const BallContact *round) {
  int kept = 0;
  for (int i = 0; i < contacts->count; i++) {
    const BallContact *contact = &contacts->at[i];
    const bool same = contact->round && l1_norm(sub(contact->centre, round->centre)) < ball->slop;
    if (!same) contacts->at[kept++] = *contact;
  }
  contacts->count = kept;
  add_contact(ball, contacts, round);
}

const BallContact *sp_deepest(const Manifold *contacts) {
  const BallContact *deepest = nullptr;
  for (int i = 0; i < contacts->count; i++) {
    if (!deepest || contacts->at[i].gap < deepest->gap) deepest = &contacts->at[i];
  }
  return deepest;
}

const BallContact *sp_most_opposed(const Manifold *contacts, Vec vector) {
  const BallContact *opposed = nullptr;
  double lowest = -SQUARE_ON * l1_norm(vector);
  for (int i = 0; i < contacts->count; i++) {
    const double along = dot(contacts->at[i].normal, vector);
    if (along < lowest) {
      lowest = along;
      opposed = &contacts->at[i];
    }
  }
  return opposed;
}

// In the plane, only the surface most against a motion can be the one that it goes on along.
bool sp_is_wedged(const Manifold *contacts, Vec push) {
  const BallContact *opposed = sp_most_opposed(contacts, push);
  return opposed && sp_most_opposed(contacts, along_surface(push, opposed->normal));
}

Vec sp_allowed_motion(const Manifold *contacts, Vec wish) {
  if (sp_is_wedged(contacts, wish)) return (Vec){0, 0};
  const BallContact *opposed = sp_most_opposed(contacts, wish);
  return opposed ? along_surface(wish, opposed->normal) : wish;
}

typedef struct {
  const Manifold *contacts;
  double tolerance;
  Vec wish, best;
  double miss; // of the best
} ShiftSearch;

static void consider(ShiftSearch *search, Vec shift) {
  for (int i = 0; i < search->contacts->count; i++) {
    const BallContact *contact = &search->contacts->at[i];
    if (contact->gap + dot(contact->normal, shift) < -search->tolerance) return;
  }
  const Vec miss = sub(shift, search->wish);
  if (dot(miss, miss) < search->miss) {
    search->miss = dot(miss, miss);
    search->best = shift;
  }
}

// The nearest point of a convex polygon is the point itself, on a side, or a vertex.
Vec sp_allowed_shift(const Ball *ball, const Manifold *contacts, Vec wish) {
  ShiftSearch search = {contacts, overhang(ball), wish, .miss = INFINITY};
  consider(&search, wish);
  for (int i = 0; i < contacts->count && search.miss > 0; i++) {
    const BallContact *a = &contacts->at[i];
    consider(&search, mul_add(wish, a->normal, -a->gap - dot(a->normal, wish)));
    for (const BallContact *b = contacts->at; b < a; b++) {
      const double sine = cross(a->normal, b->normal);
      if (fabs(sine) < 1e-9) continue;
      const Vec blend = sub(scale(b->normal, a->gap), scale(a->normal, b->gap));
      consider(&search, scale(perp(blend), 1 / sine));
    }
  }
  return search.best;
}

bool sp_depenetrate(Ball *ball, Manifold *contacts) {
  for (int tries = 1;; tries++) {
    sp_touch(ball, contacts);
    const BallContact *deepest = sp_deepest(contacts);
    if (!deepest) return true;
    const Vec shift = sp_allowed_shift(ball, contacts, scale(deepest->normal, -deepest->gap));
    const bool slight = l1_norm(shift) < ball->slop / 2; // so it can reach no other primitive
    if (slight) ball->position = add(ball->position, shift);
    if (slight || tries == DEPENETRATION_TRIES) return deepest->gap > -3 * ball->slop;
    sp_sweep(ball, shift, 0, 1);
  }
}
