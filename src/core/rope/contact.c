// The forces of the terrain on a rope, at the contacts that collide.c has found. A contact's push
// and its friction are each a stiff spring with bounds on its force. With those bounds fixed and
// the links linearised, a substep is the minimum of one convex energy (as in Castro et al., "An
// unconstrained convex formulation of compliant contact", 2022).
#include "../math/roots.h"
#include "island.h"

constexpr double CONTACT_STIFFNESS = 100; // in links' stiffnesses

// A wrong regime does not matter if it moves a node by less than this many links.
constexpr double NEGLIGIBLE = 1e-4;

INLINE Regime regime_at(const BoundedSpring *spring, double stretch) {
  const double force = spring->stiffness * stretch;
  return force <= spring->low ? AT_LOW : force > spring->high ? AT_HIGH : ELASTIC;
}

INLINE double force_in(const BoundedSpring *spring, Regime regime, double stretch) {
  return regime == ELASTIC  ? spring->stiffness * stretch
         : regime == AT_LOW ? spring->low
                            : spring->high;
}

INLINE double stiffness_in(const BoundedSpring *spring, Regime regime) {
  return regime == ELASTIC ? spring->stiffness : 0;
}

INLINE Vec blend(Vec own, Vec parents, double share) {
  return mul_add(own, sub(parents, own), share);
}

INLINE Vec move_at(const Island *island, const RopeContact *contact) {
  const Particle *particle = &island->particles[contact->particle];
  return blend(particle->move, parent_of(island, particle)->move, contact->share);
}

// Below a speed that is well within `precision`, friction grips.
static double creep_of(const Island *island) {
  const Rope *rope = island->step->rope;
  return clamp(rope->precision / 16, 1e-9 * rope->length, 1e-5 * rope->length) * island->h;
}

void sp_add_contact(Island *island, RopeContact contact, double strength, bool pressed) {
  if (island->contact_count == contact_capacity(island->count)) return;
  RopeContact *added = &island->step->contacts[island->contact_count++];
  const Vec move = move_at(island, &contact);
  added->particle = contact.particle;
  added->share = contact.share;
  added->normal = contact.normal;
  added->need = contact.need;
  added->eases = contact.eases;
  added->push = (BoundedSpring){CONTACT_STIFFNESS * island->hardness, 0, strength,
                                .regime = pressed ? ELASTIC : AT_LOW};
  // A rope that is forced to stretch loses its hold, so that a few turns round a peg do not lock.
  const double bound = island->strained ? 0 : contact.friction * contact.force;
  added->grip =
      (BoundedSpring){min(bound / creep_of(island), added->push.stiffness), -bound, .high = bound};
  added->grip.regime = regime_at(&added->grip, -cross(contact.normal, move));
}

void sp_load_contacts(Island *island) {
  Row *rows = island->step->rows;
  for (int i = 0; i < island->contact_count; i++) {
    RopeContact *contact = &island->step->contacts[i];
    BoundedSpring *push = &contact->push, *grip = &contact->grip;
    const Vec move = move_at(island, contact), normal = contact->normal;
    push->stretch = contact->need - dot(normal, move);
    grip->stretch = -cross(normal, move);
    const Vec force = mul_add(scale(normal, force_in(push, push->regime, push->stretch)),
                              perp(normal), force_in(grip, grip->regime, grip->stretch));
    const double sideways = stiffness_in(grip, grip->regime);
    const Symmetric stiffness =
        stiffness_of(normal, stiffness_in(push, push->regime) - sideways, sideways);

    Row *row = &rows[contact->particle], *parent = &rows[row->parent];
    const double share = contact->share, own = 1 - share;
    row->value = mul_add(row->value, force, own);
    row->own = stiffened(row->own, stiffness, own * own);
    if (share == 0) continue;
    row->link = stiffened(row->link, stiffness, -own * share);
    parent->value = mul_add(parent->value, force, share);
    parent->own = stiffened(parent->own, stiffness, share * share);
  }
}

typedef struct {
  const Island *island;
  double descent;
} Search;

// What a spring that has left its assumed regime adds to the slope of the energy.
INLINE void add_departure(Sample *slope, const BoundedSpring *spring, double share) {
  const double stretch = spring->stretch + share * spring->change, change = spring->change;
  const Regime regime = regime_at(spring, stretch), assumed = spring->regime;
  if (regime == assumed) return;
  slope->value += change * (force_in(spring, regime, stretch) - force_in(spring, assumed, stretch));
  slope->slope += change * change * (stiffness_in(spring, regime) - stiffness_in(spring, assumed));
}

static Sample energy_slope(const void *data, double share) {
  const Search *search = data;
  // Its `size` asks for the minimum within a thousandth of the first slope.
  Sample slope = {(share - 1) * search->descent, search->descent, 0x1p42 * search->descent};
  for (int i = 0; i < search->island->contact_count; i++) {
    const RopeContact *contact = &search->island->step->contacts[i];
    add_departure(&slope, &contact->push, share);
    add_departure(&slope, &contact->grip, share);
  }
  return slope;
}

double sp_line_search(Island *island, double descent, bool exact) {
  const Row *rows = island->step->rows;
  for (int i = 0; i < island->contact_count; i++) {
    RopeContact *contact = &island->step->contacts[i];
    const Row *row = &rows[contact->particle];
    const Vec correction = blend(row->value, rows[row->parent].value, contact->share);
    contact->push.change = -dot(contact->normal, correction);
    contact->grip.change = -cross(contact->normal, correction);
  }
  if (!exact) return 1;
  const Search search = {island, descent};
  if (!(energy_slope(&search, 1).value > 0)) return 1;
  island->budget--;
  return sp_root_between((Curve){energy_slope, &search}, 0, 1);
}

// Takes up the regime that the spring is now in, and returns how far the node is off for having
// assumed another. While steps are whole, a spring that overshoots its elastic range tries that.
INLINE double update_regime(BoundedSpring *spring, double share, double inertia, bool whole) {
  const double stretch = spring->stretch += share * spring->change;
  const Regime assumed = spring->regime, regime = regime_at(spring, stretch);
  if (!UNLIKELY(regime != assumed)) return 0;
  spring->regime = whole && regime == -assumed ? ELASTIC : regime;
  const double error = fabs(force_in(spring, regime, stretch) - force_in(spring, assumed, stretch));
  return assumed == ELASTIC ? error / inertia : min(error / inertia, fabs(stretch));
}

bool sp_update_contacts(Island *island, double share, bool whole) {
  const double resistance = resistance_of(island), negligible = NEGLIGIBLE * island->unit;
  bool held = share == 1;
  for (int i = 0; i < island->contact_count; i++) {
    RopeContact *contact = &island->step->contacts[i];
    BoundedSpring *push = &contact->push, *grip = &contact->grip;
    const double inertia = island->particles[contact->particle].mass * resistance;
    contact->force = force_in(push, push->regime, push->stretch + push->change);
    held &= update_regime(push, share, inertia, whole) <= negligible;
    held &= update_regime(grip, share, inertia, whole) <= negligible;
  }
  return held;
}

void sp_add_filter_forces(const Island *island, double time) {
  const Row *rows = island->step->rows;
  for (int i = 0; i < island->contact_count; i++) {
    RopeContact *contact = &island->step->contacts[i];
    const Row *row = &rows[contact->particle];
    const double parting =
        dot(contact->normal, blend(row->value, rows[row->parent].value, contact->share));
    if (contact->force > 0)
      contact->force -= stiffness_in(&contact->push, contact->push.regime) * time * parting;
  }
}
