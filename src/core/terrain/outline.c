// Lists the outline. A primitive notes which of its faces are whole or buried when it is first
// asked, and an edit nearby clears the note. So building a level costs nothing here, and a heap of
// shapes takes no more memory than any others.
#include "cover.h"

typedef enum : int { UNKNOWN, WHOLE, BURIED, BROKEN } Exposure;

typedef struct {
  const Terrain *terrain;
  AABB box;
  Edge *edges;
  int capacity, count;
} Listing;

static Exposure find_exposure(const Terrain *terrain, const Primitive *primitive, int face) {
  if (primitive->shape == PRIMITIVE_CIRCLE) {
    return sp_is_circle_buried(terrain, primitive) ? BURIED : WHOLE;
  }
  const FaceSearch search = sp_face_search(terrain, primitive, face);
  Span first;
  if (!sp_exposed_in(&search, search.whole, &first)) return BURIED;
  return first.from == search.whole.from && first.to == search.whole.to ? WHOLE : BROKEN;
}

// The note follows from the shapes alone, so writing it changes nothing that can be seen.
static Exposure exposure_of(const Terrain *terrain, const Primitive *primitive, int face) {
  Exposure exposure = primitive->exposure >> 2 * face & 3;
  if (UNLIKELY(exposure == UNKNOWN)) {
    exposure = find_exposure(terrain, primitive, face);
    ((Primitive *)primitive)->exposure |= (uint8_t)(exposure << 2 * face);
    ((Terrain *)terrain)->outlined = true;
  }
  return exposure;
}

static bool meets_box(const Listing *listing, const Primitive *primitive, AABB bounds) {
  if (primitive->moving) bounds = sp_swept_aabb(listing->terrain, primitive, bounds);
  return aabb_overlaps(&bounds, &listing->box);
}

static void list(Listing *listing, const Primitive *primitive, Vec a, Vec b, Vec normal) {
  if (listing->count++ >= listing->capacity) return;
  listing->edges[listing->count - 1] = (Edge){
      .a = a,
      .b = b,
      .normal = normal,
      .radius = primitive->radius,
      .slide_friction = primitive->material.slide_friction,
      .one_way = primitive->role == ROLE_ONE_WAY,
      .body = primitive->moving ? primitive->body : 0,
  };
}

// The places on the face that can be in the box, with some to spare.
static Span window_on(const FaceSearch *search, AABB box) {
  if (search->owner->moving) return search->whole;
  const Vec along = search->face.along;
  const AABB own = aabb_between(search->face.a, search->face.b);
  const Vec low = aabb_clamp(own, box.low), high = aabb_clamp(own, box.high);
  const AABB parts = aabb_between((Vec){low.x * along.x, low.y * along.y},
                                  (Vec){high.x * along.x, high.y * along.y});
  const double spare = 4096 * (search->tolerance + FLUSH * (l1_norm(low) + l1_norm(high)));
  return (Span){parts.low.x + parts.low.y - spare, parts.high.x + parts.high.y + spare};
}

static void list_stretches(Listing *listing, const Primitive *primitive, int face) {
  const FaceSearch search = sp_face_search(listing->terrain, primitive, face);
  Span window = window_on(&search, listing->box), stretch;
  for (; sp_exposed_in(&search, window, &stretch); window.from = stretch.to) {
    const Vec a = sp_point_on(&search, stretch.from), b = sp_point_on(&search, stretch.to);
    if (meets_box(listing, primitive, aabb_between(a, b))) {
      list(listing, primitive, a, b, perp(search.face.along));
    }
  }
}

static void list_primitive(Listing *listing, const Primitive *primitive) {
  if (primitive->shape == PRIMITIVE_CIRCLE &&
      meets_box(listing, primitive, primitive_aabb(primitive)) &&
      exposure_of(listing->terrain, primitive, 0) == WHOLE) {
    list(listing, primitive, primitive->a, primitive->a, (Vec){});
  }
  UNROLLED for (int i = 0; i < 4; i++) {
    if (i >= face_count(primitive) || (primitive->exposure >> 2 * i & 3) == BURIED) continue;
    const Face face = face_of(primitive, i);
    if (!meets_box(listing, primitive, aabb_between(face.a, face.b))) continue;
    const Exposure exposure = exposure_of(listing->terrain, primitive, i);
    if (exposure == WHOLE) list(listing, primitive, face.a, face.b, perp(face.along));
    if (exposure == BROKEN) list_stretches(listing, primitive, i);
  }
}

int sp_outline_in(const Terrain *terrain, AABB box, Edge *edges, int capacity) {
  Listing listing = {terrain, box, edges, .capacity = capacity};
  AABBQuery query;
  sp_begin_query(&query, terrain, box);
  for (const Primitive *primitive; (primitive = sp_next_primitive(&query));) {
    if (primitive->role != ROLE_SENSOR) list_primitive(&listing, primitive);
  }
  return listing.count;
}
