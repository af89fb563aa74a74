// The forces of the terrain on a rope, at the contacts that collide.c has found. A contact's push
// and its friction are each a stiff spring with bounds on its force. With those bounds fixed and
// the links linearised, a substep is the minimum of one convex energy (as in Castro et al., "An
// unconstrained convex formulation of compliant contact", 2022).
#include "../math/roots.h"
#include "island.h"

constexpr double CONTACT_STIFFNESS = 100; // in links' stiffnesses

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

INLINE Pair blend(Pair own, Pair parents, double share) { return own + (parents - own) * share; }

// Over the surface.
INLINE Pair move_at(const Island *island, const ContactPlane *plane) {
  const Particle *particle = &island->particles[plane->particle];
  return blend(particle->move, parent_of(island, particle)->move, plane->share) - plane->carry;
}

INLINE Pair solution_at(const Row *rows, const ContactPlane *plane) {
  const Row *row = &rows[plane->particle];
  return blend(row->value, rows[row->parent].value, plane->share);
}

void sp_add_contact(Island *island, const ContactPlane *plane, double strength, bool pressed) {
  if (island->contact_count == contact_capacity(island->count)) return;
  RopeContact *contact = &island->step->contacts[island->contact_count++];
  const double stiffness = CONTACT_STIFFNESS * island->hardness;
  // Below a speed that is well within `precision`, friction grips.
  const double creep =
      clamp(island->step->rope->precision / 64, 1e-9 * island->length, 1e-5 * island->length) *
      island->h;
  // A rope that is forced to stretch loses its hold, so that a few turns round a peg do not lock.
  const double bound = island->strained ? 0 : plane->friction;
  contact->plane = *plane;
  contact->force = 0;
  contact->push = (BoundedSpring){stiffness, 0, strength, .regime = pressed ? ELASTIC : AT_LOW};
  contact->grip = (BoundedSpring){min(bound / creep, stiffness), -bound, .high = bound};
  // What friction could stop is first taken to stick, or it might rock to and fro for ever.
  const double slip = -cross(plane->normal, move_at(island, plane));
  const bool stops =
      fabs(slip) * island->particles[plane->particle].mass * resistance_of(island) < 1.5 * bound;
  contact->grip.regime = stops ? ELASTIC : regime_at(&contact->grip, slip);
}

INLINE Columns stiffness_at(const RopeContact *contact) {
  return stiffness_of(contact->plane.normal, stiffness_in(&contact->push, contact->push.regime),
                      stiffness_in(&contact->grip, contact->grip.regime));
}

void sp_load_contacts(Island *island) {
  Row *rows = island->step->rows;
  for (int i = 0, count = island->contact_count; i < count; i++) {
    RopeContact *contact = &island->step->contacts[i];
    const ContactPlane *plane = &contact->plane;
    BoundedSpring *push = &contact->push, *grip = &contact->grip;
    const Pair move = move_at(island, plane), normal = plane->normal;
    push->stretch = plane->need - dot(normal, move);
    grip->stretch = -cross(normal, move);
    const Pair force = normal * force_in(push, push->regime, push->stretch) +
                       perp(normal) * force_in(grip, grip->regime, grip->stretch);
    const Columns stiffness = contact->stiffness = stiffness_at(contact);

    Row *row = &rows[plane->particle], *parent = &rows[row->parent];
    const double share = plane->share, own = 1 - share;
    row->value += force * own;
    row->own = sum_of(row->own, scaled(stiffness, own));
    if (share == 0) continue;
    row->link = sum_of(row->link, scaled(stiffness, -own * share));
    parent->value += force * share;
    parent->own = sum_of(parent->own, scaled(stiffness, share));
  }
}

void sp_load_surface_velocities(const Island *island) {
  Row *rows = island->step->rows;
  for (int i = 0; i < island->contact_count; i++) {
    const RopeContact *contact = &island->step->contacts[i];
    const ContactPlane *plane = &contact->plane;
    const Pair force = transform(contact->stiffness, plane->carry * (1 / island->h));
    Row *row = &rows[plane->particle];
    row->value += force * (1 - plane->share);
    rows[row->parent].value += force * plane->share;
  }
}

typedef struct {
  const Island *island;
  double descent;
} Search;

// What a spring that has left its assumed regime adds to the slope of the energy.
INLINE void add_departure(Sample *slope, const BoundedSpring *spring, double change, double share) {
  const double stretch = spring->stretch + share * change;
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
    const Pair normal = contact->plane.normal,
               correction = solution_at(search->island->step->rows, &contact->plane);
    add_departure(&slope, &contact->push, -dot(normal, correction), share);
    add_departure(&slope, &contact->grip, -cross(normal, correction), share);
  }
  return slope;
}

double sp_line_search(Island *island, double descent) {
  const Search search = {island, descent};
  if (!(energy_slope(&search, 1).value > 0)) return 1;
  island->budget--;
  return sp_root_between((Curve){energy_slope, &search}, 0, 1);
}

// Takes up the regime that the spring is now in, and returns how far the node is off for having
// assumed another. While steps are whole, a spring that overshoots its elastic range tries that.
INLINE double update_regime(BoundedSpring *spring, double change, double inertia, bool whole) {
  const double stretch = spring->stretch + change;
  const Regime assumed = spring->regime, regime = regime_at(spring, stretch);
  if (!UNLIKELY(regime != assumed)) return 0;
  spring->regime = whole && regime == -assumed ? ELASTIC : regime;
  const double error = fabs(force_in(spring, regime, stretch) - force_in(spring, assumed, stretch));
  return assumed == ELASTIC ? error / inertia : min(error / inertia, fabs(stretch));
}

bool sp_update_contacts(Island *island, double share, bool whole) {
  const double resistance = resistance_of(island), unit = island->unit;
  bool held = share == 1;
  for (int i = 0; i < island->contact_count; i++) {
    RopeContact *contact = &island->step->contacts[i];
    BoundedSpring *push = &contact->push, *grip = &contact->grip;
    const ContactPlane *plane = &contact->plane;
    const Pair correction = solution_at(island->step->rows, plane);
    const Particle *particle = &island->particles[plane->particle];
    // A wrong regime does not matter if it is this little of the node's move.
    const double negligible = clamp(1e-3 * l1_norm(particle->move), 1e-6 * unit, 1e-4 * unit);
    const double inertia = particle->mass * resistance, approach = -dot(plane->normal, correction);
    contact->force = force_in(push, push->regime, push->stretch + approach);
    held &= update_regime(push, share * approach, inertia, whole) <= negligible;
    // Contacts that repeat each other can show any force, until some have let go.
    if (whole && push->regime == AT_HIGH && !plane->eases) push->regime = ELASTIC;
    held &= update_regime(grip, -share * cross(plane->normal, correction), inertia, whole) <=
            negligible;
  }
  return held;
}

// Still surfaces come last, so that they win.
void sp_project_moves(Island *island) {
  for (int moving = 1; moving >= 0; moving--) {
    for (int i = 0; i < island->contact_count; i++) {
      const ContactPlane *plane = &island->step->contacts[i].plane;
      const double lack = plane->need - dot(plane->normal, move_at(island, plane));
      if (plane->eases || lack <= 0 || (l1_norm(plane->carry) > 0) != moving) continue;
      Particle *particle = &island->particles[plane->particle];
      particle->move += plane->normal * lack;
      if (plane->share > 0) island->particles[particle->parent].move += plane->normal * lack;
    }
  }
}

void sp_add_filter_forces(const Island *island, double time) {
  for (int i = 0; i < island->contact_count; i++) {
    RopeContact *contact = &island->step->contacts[i];
    const double parting =
        dot(contact->plane.normal, solution_at(island->step->rows, &contact->plane));
    if (contact->force > 0)
      contact->force -= stiffness_in(&contact->push, contact->push.regime) * time * parting;
  }
}
