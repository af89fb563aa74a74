// What buries a primitive's boundary. A place on a face is its `dot` with the face's direction.
#ifndef SP_COVER_H
#define SP_COVER_H

#include "outline.h"

typedef struct {
  double from, to;
} Span;

// A face as it is searched. It is buried where a line just in front of it is inside a solid.
typedef struct {
  const Terrain *terrain;
  const Primitive *owner;
  Face face;
  Span whole;
  double offset;    // of the face, along its normal
  double tolerance; // how far in front of it that line is
} FaceSearch;

FaceSearch sp_face_search(const Terrain *terrain, const Primitive *owner, int index);

// The point of the face at that place.
Vec sp_point_on(const FaceSearch *search, double place);

// Finds the first exposed stretch that meets the window, with its true ends.
bool sp_exposed_in(const FaceSearch *search, Span window, Span *stretch);

bool sp_is_circle_buried(const Terrain *terrain, const Primitive *circle);

#endif
