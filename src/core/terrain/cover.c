// Finds the exposed stretches of a face by walking along it. That takes no memory, and looks no
// further than to the ends of the stretches that are asked for.
#include "cover.h"

#include "../math/elementary.h"

static const Span NO_SPAN = {INFINITY, -INFINITY};

static bool can_bury(const Primitive *other, const Primitive *owner) {
  if (other == owner || other->role > owner->role) return false;
  return !owner->moving || other->id == owner->id;
}

static double tolerance_of(Face face) {
  const double size = fabs(face.along.y) * max(fabs(face.a.x), fabs(face.b.x)) +
                      fabs(face.along.x) * max(fabs(face.a.y), fabs(face.b.y));
  return FLUSH * (size + min(l1_norm(sub(face.b, face.a)), FLUSH_SIZE));
}

FaceSearch sp_face_search(const Terrain *terrain, const Primitive *owner, int index) {
  const Face face = face_of(owner, index);
  const Span whole = {dot(face.along, face.a), dot(face.along, face.b)};
  return (FaceSearch){terrain, owner, face, whole, face_offset(face), tolerance_of(face)};
}

Vec sp_point_on(const FaceSearch *search, double place) {
  if (place == search->whole.from) return search->face.a;
  if (place == search->whole.to) return search->face.b;
  return rotate((Vec){place, search->offset}, search->face.along);
}

// A stretch no longer than this is put down to rounding, which a sharp corner magnifies.
static double sliver_at(const FaceSearch *search, double place) {
  const double usual = 1024 * (search->tolerance + FLUSH * fabs(place));
  return max(min(usual, (search->whole.to - search->whole.from) / 4), fabs(place) * 0x1p-50);
}

// Where a face of the other lies on this one, and looks the same way.
static Span shared_with(const FaceSearch *search, const Primitive *other) {
  const Vec along = search->face.along;
  for (int i = 0; i < face_count(other); i++) {
    const Face face = face_of(other, i);
    if (dot(face.along, along) < 1 - 1e-9) continue;
    const Span span = {max(dot(along, face.a), search->whole.from),
                       min(dot(along, face.b), search->whole.to)};
    const double offset = face_offset(face), tolerance = min(search->tolerance, tolerance_of(face));
    if (span.from < span.to &&
        fabs(cross(face.along, sp_point_on(search, span.from)) - offset) <= tolerance &&
        fabs(cross(face.along, sp_point_on(search, span.to)) - offset) <= tolerance) {
      return span;
    }
  }
  return NO_SPAN;
}

static Span inside_box(const FaceSearch *search, const Primitive *box) {
  Span span = {-INFINITY, INFINITY};
  for (int i = 0; i < 4; i++) {
    const Face face = face_of(box, i);
    const double rate = cross(face.along, search->face.along);
    const double room = face_offset(face) -
                        dot(face.along, search->face.along) * (search->offset + search->tolerance);
    if (rate > 0) span.to = min(span.to, room / rate);
    if (rate < 0) span.from = max(span.from, room / rate);
    if (rate == 0 && room < 0) return NO_SPAN;
  }
  return span.from < span.to ? span : NO_SPAN;
}

static Span inside_circle(const FaceSearch *search, const Primitive *circle) {
  const Vec centre = unrotate(circle->a, search->face.along);
  const double height = fabs(centre.y - (search->offset + search->tolerance));
  if (height >= circle->radius) return NO_SPAN;
  const double half = sqrt((circle->radius - height) * (circle->radius + height));
  return (Span){centre.x - half, centre.x + half};
}

static Span crossing_of(const FaceSearch *search, const Primitive *side) {
  const Vec a = unrotate(side->a, search->face.along), b = unrotate(side->b, search->face.along);
  const double level = search->offset + search->tolerance;
  if ((a.y > level) == (b.y > level)) return NO_SPAN;
  const double place = a.x + (b.x - a.x) * ((level - a.y) / (b.y - a.y));
  return (Span){place, place};
}

// Of a polygon, this gives only the places where its sides cross.
static Span cover_by(const FaceSearch *search, const Primitive *other) {
  if (!can_bury(other, search->owner)) return NO_SPAN;
  const Span shared = precedes(other, search->owner) ? shared_with(search, other) : NO_SPAN;
  if (shared.from < shared.to) return shared;
  if (other->shape == PRIMITIVE_BOX) return inside_box(search, other);
  if (other->shape == PRIMITIVE_CIRCLE) return inside_circle(search, other);
  return other->side ? crossing_of(search, other) : NO_SPAN;
}

static void begin_near(AABBQuery *query, const FaceSearch *search, double from, double to) {
  const AABB stretch = aabb_between(sp_point_on(search, from), sp_point_on(search, to));
  sp_begin_query_of(query, search->terrain, search->owner->moving,
                    aabb_grown(stretch, 2 * search->tolerance));
}

// The nearest place where a cover starts after `place`, or ends before it if `sign` is -1; or else
// the face's end. It looks `reach` far at first. With a polygon, only its sides count.
static double next_cover(const FaceSearch *search, double place, double sign, double reach,
                         const Primitive *polygon) {
  const double end = sign > 0 ? search->whole.to : -search->whole.from, start = sign * place;
  for (;; reach *= 4) {
    const double limit = min(start + reach, end);
    double nearest = end;
    AABBQuery query;
    begin_near(&query, search, place, sign * limit);
    for (const Primitive *other; (other = sp_next_primitive(&query));) {
      if (polygon && other->id != polygon->id) continue;
      const Span cover =
          polygon ? other->side ? crossing_of(search, other) : NO_SPAN : cover_by(search, other);
      const double edge = sign > 0 ? cover.from : -cover.to;
      if (edge > start) nearest = min(nearest, edge);
    }
    if (nearest <= limit) return sign * nearest;
  }
}

// How far one shape buries the face without a break, from just after `place`.
static double buried_until(const FaceSearch *search, double place, double reach) {
  const double after = place + sliver_at(search, place);
  double until = place;
  AABBQuery query;
  begin_near(&query, search, place, after);
  for (const Primitive *other; until < search->whole.to && (other = sp_next_primitive(&query));) {
    Span cover = cover_by(search, other);
    if (other->shape == PRIMITIVE_POLYGON && can_bury(other, search->owner)) {
      const double exit = next_cover(search, after, 1, reach, other);
      const Vec middle = {(after + exit) / 2, search->offset + search->tolerance};
      if (sp_polygon_holds(search->terrain, other, rotate(middle, search->face.along))) {
        cover = (Span){place, exit};
      }
    }
    if (cover.from <= after && cover.to > after) until = max(until, cover.to);
  }
  return until;
}

bool sp_exposed_in(const FaceSearch *search, Span window, Span *stretch) {
  const Span whole = search->whole;
  const double last = min(window.to, whole.to - sliver_at(search, whole.to));
  const double reach = max(window.to - window.from, (whole.to - whole.from) / 4096);
  for (double place = max(window.from, whole.from); place < last;) {
    const double until = buried_until(search, place, reach);
    if (until > place) {
      place = until;
      continue;
    }
    const double after = place + sliver_at(search, place);
    Span found = {place == whole.from ? place : next_cover(search, after, -1, reach, nullptr),
                  next_cover(search, after, 1, reach, nullptr)};
    if (found.from < whole.from + sliver_at(search, whole.from)) found.from = whole.from;
    if (found.to > whole.to - sliver_at(search, whole.to)) found.to = whole.to;
    *stretch = found;
    return true;
  }
  return false;
}

// How deep the point is in the other, up to `enough`; negative if it is outside.
static double depth_in(const Terrain *terrain, const Primitive *other, Vec point, double enough) {
  if (other->shape == PRIMITIVE_SEGMENT) return -1;
  if (other->shape != PRIMITIVE_POLYGON) return -clearance_from(other, point, 0).distance;
  if (!sp_polygon_holds(terrain, other, point)) return -1;
  AABBQuery query;
  sp_begin_query_of(&query, terrain, STILL, aabb_around(point, enough));
  for (const Primitive *side; (side = sp_next_primitive(&query));) {
    if (side->id != other->id || !side->side) continue;
    enough = min(enough, clearance_from(side, point, 0).distance);
  }
  return enough;
}

static bool is_twin_of(const Primitive *other, const Primitive *circle) {
  return other->shape == PRIMITIVE_CIRCLE && other->radius == circle->radius &&
         l1_norm(sub(other->a, circle->a)) == 0 && precedes(other, circle);
}

// Goes round it in steps as long as each point is deep. If that takes too many, it counts as
// exposed.
bool sp_is_circle_buried(const Terrain *terrain, const Primitive *circle) {
  if (circle->moving) return false;
  const double radius = circle->radius + FLUSH * (l1_norm(circle->a) + circle->radius + SMALLEST);
  double angle = 1; // off the axes, along which seams run
  for (int steps = 0; steps < 4096 && angle < 1 + TAU; steps++) {
    const Rotation turn = rotation_by(angle);
    const Vec point = mul_add(circle->a, (Vec){turn.cos, turn.sin}, radius);
    double depth = -1;
    AABBQuery query;
    sp_begin_query_of(&query, terrain, STILL, aabb_around(point, 2 * (radius - circle->radius)));
    for (const Primitive *other; depth < radius / 4 && (other = sp_next_primitive(&query));) {
      if (!can_bury(other, circle)) continue;
      if (is_twin_of(other, circle)) return true;
      const double own = depth_in(terrain, other, point, radius);
      if (own >= 0) depth = max(depth, own);
    }
    if (depth < 0) return false;
    angle += depth / radius + 0x1p-20;
  }
  return angle >= 1 + TAU;
}
