// The forces of the terrain on a rope, at the contacts that collide.c has found.
#include "substep.h"

constexpr double CONTACT_STIFFNESS = 100; // in links' stiffnesses

// Friction is a spring against the slip, as stiff as gives Coulomb's force at the slip so far.
void sp_load_contacts(Substep *step) {
  const Rope *rope = step->rope;
  const double hard = CONTACT_STIFFNESS * step->stiffness;
  // A rope that is forced to stretch loses its hold, so that a few turns round a peg do not lock.
  const double hold = step->link_stiffness / step->stiffness;
  const double creep = clamp(rope->precision / 16, 1e-9 * rope->length, 1e-5 * rope->length);
  for (int i = 0; i < step->contact_count; i++) {
    const RopeContact *contact = &step->contacts[i];
    if (!contact->active) continue;
    const Vec move = move_at(step, contact->node, contact->share), normal = contact->normal;
    const double slip = cross(normal, move), limit = hold * contact->friction * contact->force;
    const double grip = min(limit / max(fabs(slip), creep * step->h), hard);
    const Vec force = mul_add(scale(normal, hard * (contact->need - dot(normal, move))),
                              perp(normal), -grip * slip);
    const Stiffness stiffness = stiffness_of(normal, hard - grip, grip);

    Row *row = &step->rows[contact->node];
    const double next = contact->share, own = 1 - next;
    row[0].value = mul_add(row[0].value, force, own);
    row[0].own = stiffened(row[0].own, stiffness, own * own);
    if (next == 0) continue;
    row[0].link = stiffened(row[0].link, stiffness, -own * next);
    row[1].value = mul_add(row[1].value, force, next);
    row[1].own = stiffened(row[1].own, stiffness, next * next);
  }
}

bool sp_update_contacts(Substep *step, bool exacting) {
  bool steady = true;
  for (int i = 0; i < step->contact_count; i++) {
    RopeContact *contact = &step->contacts[i];
    const double depth =
        contact->need - dot(contact->normal, move_at(step, contact->node, contact->share));
    const bool active = depth > 0;
    if (active != contact->active) steady &= !exacting && depth < step->link_length / 1000;
    contact->force = active && contact->active ? CONTACT_STIFFNESS * step->stiffness * depth : 0;
    contact->active = active;
  }
  return steady;
}

bool sp_rope_touches(const Substep *step) {
  for (int i = 0; i < step->contact_count; i++) {
    if (step->contacts[i].active) return true;
  }
  return false;
}

bool sp_rope_tears(const Substep *step) {
  if (step->contact_count == 0 || step->strained) return false;
  const double bearable = step->stiffness * step->link_length * TOLERANCE * TOLERANCE / 4;
  for (int i = 0; i < step->links; i++) {
    if (fabs(step->iterates[i].tension) > bearable) return true;
  }
  return false;
}
