// Builds random levels beside plain lists of their corners, and compares the outline with what
// those lists say about points just off each face.
#include "../../src/core/terrain/edit.h"
#include "../../src/core/terrain/outline.h"

constexpr int MAX_SHAPES = 200;
constexpr int MAX_EDGES = 1 << 14;

typedef struct {
  double id, radius; // a circle's centre is its one corner
  int corners;
  bool filled;
  Vec at[40];
} Shape;

static Shape shapes[MAX_SHAPES];
static Edge edges[MAX_EDGES], others[MAX_EDGES];
static int shape_count, edge_count, level;
static double unit; // the size of a tile
static uint64_t seed;

static void check(bool holds, const char *fault) {
  if (holds) return;
  printf("outline, level %d: %s\n", level, fault);
  exit(1);
}

static double between(double low, double high) {
  seed = seed * 6364136223846793005 + 1442695040888963407;
  return low + (high - low) * ((double)(seed >> 11) * 0x1p-53);
}

static int below(int count) { return (int)between(0, count); }

static void run(Terrain *terrain, MethodFunction function, Call *call) {
  Status status;
  while ((status = function(terrain, call)) == NEEDS_ROOM) {
    void *data = realloc(call->block->data, 2 * call->block_size);
    check(data, "out of memory");
    *call->block = (Block){data, call->block->used, 2 * call->block_size};
  }
  check(status == DONE, "a call failed");
}

// Calls a method with numbers for its arguments, or with the shape's corners. Returns its result.
static double call_method(Terrain *terrain, const char *name, const double *numbers, Shape *shape,
                          double angle) {
  const Method *method = sp_terrain_class.methods;
  while (strcmp(method->name, name) != 0) method++;
  double options[MAX_OPTION_NUMBERS];
  for (int i = 0; i < MAX_OPTION_NUMBERS; i++) options[i] = NAN;
  Call call = {.options = options};
  for (const Param *const *param = method->takes; *param; param++) {
    EACH_OPTION(option, (*param)->options) {
      if (strcmp(option->name, "angle") == 0) options[option->offset / sizeof(double)] = angle;
    }
    if ((*param)->type == PARAM_NUMBER)
      *(double *)((char *)&call.in + (*param)->offset) = *numbers++;
    if ((*param)->type == PARAM_LIST)
      call.list = &shape->at->x, call.list_count = 2 * shape->corners;
  }
  run(terrain, method->function, &call);
  return call.out[0];
}

static void add_box(Terrain *terrain, Shape *shape, Vec corner, Vec size, double angle) {
  const Vec across = {size.x * cos(angle), size.x * sin(angle)};
  const Vec down = {-size.y * sin(angle), size.y * cos(angle)};
  *shape =
      (Shape){.corners = 4,
              true,
              {corner, add(corner, across), add(add(corner, across), down), add(corner, down)}};
  shape->id =
      call_method(terrain, "box", (double[]){corner.x, corner.y, size.x, size.y}, shape, angle);
}

static Vec on_grid(void) { return (Vec){(below(7) - 3) * unit, (below(7) - 3) * unit}; }
static Vec anywhere(void) { return (Vec){between(-3, 3) * unit, between(-3, 3) * unit}; }

static void add_shape(Terrain *terrain) {
  Shape *shape = &shapes[shape_count++];
  const int kind = below(12);
  const Vec cell = on_grid();
  if (kind < 4) {
    add_box(terrain, shape, cell, (Vec){unit, unit}, below(4) ? 0 : below(4) * acos(0));
  } else if (kind < 6) {
    add_box(terrain, shape, cell, (Vec){between(0.2, 4) * unit, unit}, 0);
  } else if (kind == 6) {
    add_box(terrain, shape, anywhere(), (Vec){between(0.1, 2) * unit, unit}, between(-3, 3));
  } else if (kind == 7) {
    *shape = (Shape){.radius = below(4) * 0.37 * unit, 1, true, {below(2) ? cell : anywhere()}};
    shape->id = call_method(terrain, "circle",
                            (double[]){shape->at->x, shape->at->y, shape->radius}, shape, 0);
  } else {
    const Vec side = {below(2) ? unit : -unit, below(2) ? unit : -unit};
    *shape = (Shape){.corners = 3, kind < 11, {cell, add(cell, side), {cell.x + side.x, cell.y}}};
    if (kind == 10 && below(3) == 0) {
      shape->corners = below(6) ? 4 + below(3) : 30;
      for (int i = 2; i < shape->corners; i++) shape->at[i] = anywhere();
    }
    shape->id = call_method(terrain, shape->filled ? "polygon" : "line", nullptr, shape, 0);
  }
}

static bool is_inside(Vec point) {
  for (const Shape *shape = shapes; shape < shapes + shape_count; shape++) {
    bool inside = norm(sub(point, shape->at[0])) < shape->radius;
    for (int i = 0; shape->filled && i < shape->corners; i++) {
      const Vec a = shape->at[i], b = shape->at[(i + 1) % shape->corners];
      if ((a.y > point.y) == (b.y > point.y)) continue;
      inside ^= point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
    }
    if (inside) return true;
  }
  return false;
}

static int edges_through(Vec point, Vec normal) {
  int count = 0;
  for (const Edge *edge = edges; edge < edges + edge_count; edge++) {
    const Vec from_a = sub(point, edge->a), from_b = sub(point, edge->b);
    count += dot(edge->normal, normal) > 1 - 1e-9 && fabs(dot(from_a, normal)) < 1e-9 * unit &&
             dot(from_a, from_b) < 0;
  }
  return count;
}

static void check_side(Vec a, Vec b) {
  const Vec normal = perp(normalize(sub(b, a)));
  for (int i = 0; i < 6; i++) {
    const Vec point = mul_add(a, sub(b, a), between(0, 1));
    const bool buried = is_inside(mul_add(point, normal, 1e-9 * unit));
    check(edges_through(point, normal) == !buried, buried ? "a buried face" : "not one edge");
  }
}

static void check_circle(const Terrain *terrain, const Shape *circle) {
  int listed = 0;
  for (const Edge *edge = edges; edge < edges + edge_count; edge++) {
    listed += l1_norm(edge->normal) == 0 && edge->radius == circle->radius &&
              l1_norm(sub(edge->a, circle->at[0])) == 0;
  }
  bool exposed = false, deep = true;
  for (int i = 0; i < 1440; i++) {
    const Vec way = {cos(i * acos(0) / 360 + 1e-3), sin(i * acos(0) / 360 + 1e-3)};
    exposed |= !is_inside(mul_add(circle->at[0], way, circle->radius + 1e-9 * unit));
    deep &= is_inside(mul_add(circle->at[0], way, circle->radius + 0.01 * unit));
  }
  if (circle->radius > 0)
    check(exposed ? listed == 1 : listed <= 1, "an exposed circle is not listed once");
  if (deep && !exposed && circle->radius == 0) {
    check(!listed && sp_is_solid_at(terrain, circle->at[0]), "a buried peg");
  }
}

static bool same_edge(const Edge *a, const Edge *b) {
  return l1_norm(sub(a->a, b->a)) + l1_norm(sub(a->b, b->b)) + fabs(a->radius - b->radius) == 0;
}

static void check_window(const Terrain *terrain, AABB box) {
  const int count = sp_outline_in(terrain, box, others, MAX_EDGES);
  int found = 0;
  for (const Edge *edge = edges; edge < edges + edge_count; edge++) {
    const AABB bounds = aabb_grown(aabb_between(edge->a, edge->b), edge->radius);
    if (!aabb_overlaps(&bounds, &box)) continue;
    check(found < count && same_edge(edge, &others[found]), "a window shows other edges");
    found++;
  }
  check(found == count, "a window shows more edges");
}

static const AABB ALL = {{-1e9, -1e9}, {1e9, 1e9}};

static void check_level(const Terrain *terrain) {
  edge_count = sp_outline_in(terrain, ALL, edges, MAX_EDGES);
  check(edge_count <= MAX_EDGES, "too many edges");
  for (const Shape *shape = shapes; shape < shapes + shape_count; shape++) {
    if (shape->corners == 1) check_circle(terrain, shape);
    for (int i = 0; shape->corners > 1 && i < shape->corners - !shape->filled; i++) {
      check_side(shape->at[i], shape->at[(i + 1) % shape->corners]);
      check_side(shape->at[(i + 1) % shape->corners], shape->at[i]);
    }
  }
  for (int i = 0; i < 20; i++) {
    const Vec point = anywhere(), seam = {on_grid().x, point.y}, off = {1e-9 * unit, 0};
    check(sp_is_solid_at(terrain, point) == is_inside(point), "a point is wrongly solid or not");
    check(sp_is_solid_at(terrain, seam) == (is_inside(add(seam, off)) && is_inside(sub(seam, off))),
          "a seam is wrongly solid or not");
    check_window(terrain, aabb_around(point, between(0, 1) * unit));
  }
}

static void check_edits(Terrain *terrain) {
  for (int round = 0; round < 4; round++) {
    for (int i = below(20); i >= 0; i--) add_shape(terrain);
    for (int i = below(shape_count); round > 0 && i > 0; i--) {
      Shape *shape = &shapes[below(shape_count)];
      call_method(terrain, "remove", &shape->id, shape, 0);
      *shape = shapes[--shape_count];
    }
    check_level(terrain);
  }
  const uint64_t digest = sp_digest_in(terrain, ALL);
  add_shape(terrain);
  check(sp_digest_in(terrain, ALL) != digest, "an edit left the digest");
  call_method(terrain, "remove", &shapes[--shape_count].id, nullptr, 0);
  check(sp_digest_in(terrain, ALL) == digest, "the digest depends on history");
  sp_rebuild(terrain);
  check_window(terrain, ALL);
}

// The outline of a heap is a few edges, whatever it hides.
static void check_heap(Terrain *terrain) {
  for (int i = 0; i < 3000; i++) {
    add_box(terrain, shapes, (Vec){i % 3 ? below(9) : 0, 0}, (Vec){32, 32}, 0);
    if (i % 3 == 0) call_method(terrain, "circle", (double[]){between(9, 20), 16, 8}, nullptr, 0);
    if (i % 1000 == 0) sp_outline_in(terrain, ALL, edges, MAX_EDGES);
  }
  edge_count = sp_outline_in(terrain, ALL, edges, MAX_EDGES);
  double length = 0;
  for (int i = 0; i < edge_count; i++) length += norm(sub(edges[i].b, edges[i].a));
  check(edge_count <= 20 && length == 2 * (40 + 32), "a heap has another outline than its hull");
}

static void on_new_terrain(void (*test)(Terrain *)) {
  Terrain terrain = {{&sp_terrain_class, .width = 2}, .up = -1};
  shape_count = 0;
  test(&terrain);
  for (int i = 0; i < TERRAIN_BLOCKS; i++) free(terrain.blocks[i].data);
}

int main(int, char **arguments) {
  for (level = 1; level <= strtol(arguments[1], nullptr, 10); level++) {
    seed = (uint64_t)level * 0x9e3779b97f4a7c15;
    unit = (double[]){32, 0.1, 60.1}[level % 3];
    on_new_terrain(check_edits);
  }
  on_new_terrain(check_heap);
  printf("outline: %d levels agree with brute force\n", level - 1);
}
