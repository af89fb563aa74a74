// What a ball touches, and the motion that this leaves it.
#include "ball.h"

enum { SEATING_TRIES = 4 };

// Whether the round part stays behind the face, as the corners in a row of tiles do.
static bool hides(const Ball *ball, const Contact *face, const Contact *round) {
  const double height = dot(face->normal, minus(ball->position, round->centre));
  return !face->round && height - round->piece->radius > ball->radius + face->gap - ball->slack / 2;
}

// Whether `a` leaves nothing for `b` to do.
static bool covers(const Ball *ball, const Contact *a, const Contact *b) {
  if (b->round && hides(ball, a, b)) return true;
  const bool alike = a->round == b->round && taxicab(minus(a->normal, b->normal)) == 0;
  return alike && a->gap <= b->gap;
}

// When there are too many, the deepest are kept.
static void add(const Ball *ball, Contacts *contacts, const Contact *contact) {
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

static void add_if_touching(Ball *ball, Contacts *contacts, const Piece *piece) {
  const Clearance near = measure(ball, piece, ball->position);
  const double gap = near.distance - ball->radius;
  if (gap > ball->slack) return;
  add(ball, contacts, &(Contact){piece, near.normal, near.centre, near.round, gap});
}

void sp_touch(Ball *ball, Contacts *contacts) {
  contacts->count = 0;
  if (ball->ground) add_if_touching(ball, contacts, ball->ground);
  Nearby nearby;
  sp_find_nearby(&nearby, ball->terrain, bounds_around(ball->position, ball->radius + ball->slack));
  for (const Piece *piece; (piece = sp_next_nearby(&nearby));) {
    add_if_touching(ball, contacts, piece);
  }
}

void sp_substitute(const Ball *ball, Contacts *contacts, const Contact *round) {
  int kept = 0;
  for (int i = 0; i < contacts->count; i++) {
    const Contact *contact = &contacts->at[i];
    const bool same =
        contact->round && taxicab(minus(contact->centre, round->centre)) < ball->slack;
    if (!same) contacts->at[kept++] = *contact;
  }
  contacts->count = kept;
  add(ball, contacts, round);
}

const Contact *sp_deepest(const Contacts *contacts) {
  const Contact *deepest = NULL;
  for (int i = 0; i < contacts->count; i++) {
    if (!deepest || contacts->at[i].gap < deepest->gap) deepest = &contacts->at[i];
  }
  return deepest;
}

const Contact *sp_most_opposed(const Contacts *contacts, Vec vector) {
  const Contact *opposed = NULL;
  double lowest = -SQUARE_ON * taxicab(vector);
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
bool sp_is_wedged(const Contacts *contacts, Vec push) {
  const Contact *opposed = sp_most_opposed(contacts, push);
  return opposed && sp_most_opposed(contacts, along_surface(push, opposed->normal));
}

Vec sp_allowed_motion(const Contacts *contacts, Vec wish) {
  if (sp_is_wedged(contacts, wish)) return (Vec){0, 0};
  const Contact *opposed = sp_most_opposed(contacts, wish);
  return opposed ? along_surface(wish, opposed->normal) : wish;
}

typedef struct {
  const Contacts *contacts;
  double tolerance;
  Vec wish, best;
  double miss; // of the best
} ShiftSearch;

static void consider(ShiftSearch *search, Vec shift) {
  for (int i = 0; i < search->contacts->count; i++) {
    const Contact *contact = &search->contacts->at[i];
    if (contact->gap + dot(contact->normal, shift) < -search->tolerance) return;
  }
  const Vec miss = minus(shift, search->wish);
  if (dot(miss, miss) < search->miss) {
    search->miss = dot(miss, miss);
    search->best = shift;
  }
}

// The nearest point of a convex polygon is the point itself, on a side, or a vertex.
Vec sp_allowed_shift(const Ball *ball, const Contacts *contacts, Vec wish) {
  ShiftSearch search = {contacts, overhang(ball), wish, .miss = INFINITY};
  consider(&search, wish);
  for (int i = 0; i < contacts->count && search.miss > 0; i++) {
    const Contact *a = &contacts->at[i];
    consider(&search, moved(wish, a->normal, -a->gap - dot(a->normal, wish)));
    for (const Contact *b = contacts->at; b < a; b++) {
      const double sine = cross(a->normal, b->normal);
      if (fabs(sine) < 1e-9) continue;
      const Vec blend = minus(times(b->normal, a->gap), times(a->normal, b->gap));
      consider(&search, times(quarter_turn(blend), 1 / sine));
    }
  }
  return search.best;
}

bool sp_seat(Ball *ball, Contacts *contacts) {
  for (int tries = 1;; tries++) {
    sp_touch(ball, contacts);
    const Contact *deepest = sp_deepest(contacts);
    if (!deepest) return true;
    const Vec shift = sp_allowed_shift(ball, contacts, times(deepest->normal, -deepest->gap));
    const bool slight = taxicab(shift) < ball->slack / 2; // so it can reach no other piece
    if (slight) ball->position = plus(ball->position, shift);
    if (slight || tries == SEATING_TRIES) return deepest->gap > -3 * ball->slack;
    sp_sweep(ball, shift, 0, 1);
  }
}
