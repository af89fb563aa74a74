// One node, or one link, against one face or corner of the outline.
//
// A contact is a half-plane that stays put for the substep and never asks a point to move out, so
// it can only take energy. Where the solved moves still come too near, more half-planes cut them
// off.
#ifndef SP_ROPE_SWEEP_H
#define SP_ROPE_SWEEP_H

#include "surroundings.h"

typedef enum : int {
  FINDING,  // contacts for what touches, and for what the first guess hits
  CHECKING, // contacts for what the solved moves hit
  LOOKING,  // no contacts
} Purpose;

typedef struct {
  Island *island;
  Purpose purpose;
  double skin;
  double slop;   // how far moves may sink into the clearance
  double margin; // beyond the clearance, within which a face's contact is kept ready
  Pair bias;     // settles the side of a point that is exactly on a face
  bool clear;    // nothing was hit
  // Of the body at hand, at the start of the substep and at its end.
  int body;
  BodyMap maps[2];
} Sweep;

// A particle's way, as a shape sees it.
typedef struct {
  Pair start, move;
} Path;

INLINE Path path_of(const Sweep *sweep, const Particle *particle, bool moving) {
  if (!moving) return (Path){particle->position, particle->move};
  const Pair start = mapped(&sweep->maps[0], particle->position);
  return (Path){start, mapped(&sweep->maps[1], particle->position + particle->move) - start};
}

INLINE double clearance_of(const Sweep *sweep, const Particle *particle) {
  return max(particle->radius, sweep->skin);
}

// What a moving shape has crushed is still held up by the floor.
INLINE bool collides(const Particle *particle, bool moving) {
  return !(particle->pinned | particle->yields) &&
         particle->inside < (moving ? IN_MOVING_SOLID : IN_STILL_SOLID);
}

// `height` is the node's over the face, at the start.
void sp_sweep_face(Sweep *sweep, Particle *particle, const FlatFace *face, Path path,
                   double height);
// The node, and its link.
void sp_sweep_corner(Sweep *sweep, Particle *particle, const Corner *corner);

// How near a link comes to a circle's rim, at the start.
double sp_link_distance(const Corner *corner, Pair from, Pair to);

#endif
