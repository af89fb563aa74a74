// What a ball touches, and the motion that this leaves it.
#include "sweep.h"

constexpr int DEPENETRATION_TRIES = 4;

// Whether the round part stays behind the face, as the corners in a row of tiles do.
static bool hides(const Ball *ball, const BallContact *face, const BallContact *round) {
  const double height = dot(face->normal, sub(ball->position, round->centre));
  return !face->round &&
         height - round->primitive->radius > ball->radius + face->gap - ball->slop / 2;
}

// Whether `a` leaves nothing for `b` to do.
static bool covers(const Ball *ball, const BallContact *a, const BallContact *b) {
  if (UNLIKELY(dot(a->normal, sub(b->velocity, a->velocity)) > 0) && !move_alike(a, b))
    return false;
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

INLINE BallContact contact_at(const Ball *ball, const Primitive *primitive, Clearance near) {
  BallContact contact = {primitive, near.normal, near.centre, near.round,
                         .gap = near.distance - ball->radius};
  if (is_in_motion(ball, primitive)) {
    const Body *body = body_at(ball->terrain, primitive->body);
    const Vec arm = sub(ball->position, mul_add(primitive->pose.place, body->velocity, -ball->lag));
    contact.velocity = mul_add(body->velocity, perp(arm), body->spin);
    contact.spin = body->spin;
  }
  return contact;
}

BallContact sp_contact_with(Ball *ball, const Primitive *primitive) {
  return contact_at(ball, primitive, measure(ball, primitive, ball->position));
}

static void add_if_touching(Ball *ball, Manifold *contacts, const Primitive *primitive) {
  Clearance near = measure(ball, primitive, ball->position);
  if (near.distance - ball->radius > ball->slop) return;
  if (is_one_way(ball, primitive) && !sp_is_underfoot(ball, primitive, &near)) return;
  const BallContact contact = contact_at(ball, primitive, near);
  add_contact(ball, contacts, &contact);
}

static void gather(Ball *ball, Manifold *contacts, bool polygons) {
  contacts->count = 0;
  contacts->polygon = nullptr;
  if (ball->ground) add_if_touching(ball, contacts, ball->ground);
  AABBQuery query;
  sp_begin_query(&query, ball->terrain, aabb_around(ball->position, ball->radius + ball->slop));
  for (const Primitive *primitive; (primitive = sp_next_primitive(&query));) {
    if (primitive->role == ROLE_SENSOR) {
      ball->work++;
    } else if (primitive->shape != PRIMITIVE_POLYGON) {
      add_if_touching(ball, contacts, primitive);
    } else if (polygons && is_wall(ball, primitive) &&
               sp_encloses(ball, primitive, ball->position)) {
      contacts->polygon = primitive;
    }
  }
}

void sp_touch(Ball *ball, Manifold *contacts) { gather(ball, contacts, false); }

// What only the slop makes an overlap is left to depenetration, which never crosses a line.
bool sp_is_embedded(Ball *ball, Manifold *contacts) {
  gather(ball, contacts, true);
  const double least = max(ball->true_radius - 4 * ball->slop, doubt(ball)) - ball->radius;
  for (int i = 0; i < contacts->count; i++) {
    if (contacts->at[i].gap <= least && is_wall(ball, contacts->at[i].primitive)) return true;
  }
  return contacts->polygon;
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

const BallContact *sp_most_approached(const Manifold *contacts, Vec velocity) {
  const BallContact *approached = nullptr;
  double lowest = -SQUARE_ON * l1_norm(velocity);
  for (const BallContact *contact = contacts->at; contact < contacts->at + contacts->count;
       contact++) {
    const double along = dot(contact->normal, sub(velocity, contact->velocity)) +
                         SQUARE_ON * l1_norm(contact->velocity);
    if (along < lowest) {
      lowest = along;
      approached = contact;
    }
  }
  return approached;
}

// Finds the vector nearest to `wish` for which each `room + dot(normal, vector)` is not negative.
typedef struct {
  const Manifold *contacts;
  double room[MAX_CONTACTS], tolerance;
  Vec wish, best;
  double miss; // of the best
} Search;

static void consider(Search *search, Vec vector) {
  for (int i = 0; i < search->contacts->count; i++) {
    if (search->room[i] + dot(search->contacts->at[i].normal, vector) < -search->tolerance) return;
  }
  const Vec miss = sub(vector, search->wish);
  if (dot(miss, miss) < search->miss) {
    search->miss = dot(miss, miss);
    search->best = vector;
  }
}

// The nearest point of a convex polygon is the point itself, on a side, or a vertex.
static void find_nearest(Search *search) {
  const BallContact *at = search->contacts->at;
  const Vec wish = search->wish;
  consider(search, wish);
  for (int i = 0; i < search->contacts->count && search->miss > 0; i++) {
    consider(search, mul_add(wish, at[i].normal, -search->room[i] - dot(at[i].normal, wish)));
    for (int j = 0; j < i; j++) {
      const double sine = cross(at[i].normal, at[j].normal);
      if (fabs(sine) < 1e-9) continue;
      const Vec blend =
          sub(scale(at[j].normal, search->room[i]), scale(at[i].normal, search->room[j]));
      consider(search, scale(perp(blend), 1 / sine));
    }
  }
}

Vec sp_allowed_shift(const Ball *ball, const Manifold *contacts, Vec wish) {
  Search search = {contacts, .tolerance = overhang(ball), wish, .miss = INFINITY};
  for (int i = 0; i < contacts->count; i++) search.room[i] = contacts->at[i].gap;
  find_nearest(&search);
  return search.best;
}

// Jaws that would spit it out far faster than they close count as crushing it.
bool sp_allow_motion(const Manifold *contacts, Vec *velocity) {
  Search search = {contacts, .wish = *velocity, .miss = INFINITY};
  double fastest = 0;
  for (int i = 0; i < contacts->count; i++) {
    search.room[i] = -dot(contacts->at[i].normal, contacts->at[i].velocity);
    fastest = max(fastest, fabs(search.room[i]));
  }
  search.tolerance = SQUARE_ON / 2 * (l1_norm(*velocity) + fastest);
  if (fastest == 0) consider(&search, (Vec){});
  find_nearest(&search);
  const double limit = 2 * l1_norm(*velocity) + 64 * fastest;
  *velocity = search.best;
  return search.miss < INFINITY && l1_norm(search.best) <= limit;
}

bool sp_depenetrate(Ball *ball, Manifold *contacts) {
  for (int tries = 1;; tries++) {
    sp_touch(ball, contacts);
    const BallContact *deepest = sp_deepest(contacts);
    if (!deepest) return true;
    Vec shift = scale(deepest->normal, -deepest->gap);
    if (contacts->count > 1) shift = sp_allowed_shift(ball, contacts, shift);
    const bool slight = l1_norm(shift) < ball->slop / 2; // so it can reach no other primitive
    if (slight) ball->position = add(ball->position, shift);
    if (slight || tries == DEPENETRATION_TRIES) return deepest->gap > -3 * ball->slop;
    sp_shift(ball, shift);
  }
}
