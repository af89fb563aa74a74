// The terrain object: adding and removing shapes, and its saved form.
#include "terrain.h"

#define LAST_ID 1e12 // so that an id and a part fit in 64 bits
#define INHERITED (-1.0)

typedef struct {
  Material material;
  double closed;
} LineOptions;

static int slots_in(const Terrain *terrain) {
  return (int)(terrain->blocks[TERRAIN_PIECES].used / sizeof(Piece));
}

static void set_slots(Terrain *terrain, int slots) {
  terrain->blocks[TERRAIN_PIECES].used = (size_t)slots * sizeof(Piece);
  terrain->blocks[TERRAIN_FORKS].used = (size_t)slots * sizeof(Fork);
}

static bool lacks_slots(Terrain *terrain, Call *call, int slots) {
  return lacks_room(call, &terrain->blocks[TERRAIN_PIECES], (size_t)slots * sizeof(Piece)) ||
         lacks_room(call, &terrain->blocks[TERRAIN_FORKS], (size_t)slots * sizeof(Fork));
}

static double offset_of(const Piece *piece) {
  if (piece->shape == PIECE_CIRCLE) {
    return (norm(piece->a) - piece->radius) * (norm(piece->a) + piece->radius);
  }
  // Measured at the end nearer the origin, a line passes each end within that end's rounding.
  const Vec anchor = taxicab(piece->a) < taxicab(piece->b) ? piece->a : piece->b;
  return dot(quarter_turn(piece->along), anchor);
}

// Puts a piece after the others, with all that is derived from it.
static void append(Terrain *terrain, Piece piece) {
  const int index = slots_in(terrain);
  Piece *pieces = pieces_of(terrain);
  piece.part = index > 0 && pieces[index - 1].id == piece.id ? pieces[index - 1].part + 1 : 0;
  piece.along = direction_of(minus(piece.b, piece.a));
  piece.offset = offset_of(&piece);
  pieces[index] = piece;
  set_slots(terrain, index + 1);
  sp_index_piece(terrain, index);
}

// Closes the gaps that removed pieces have left, and indexes the rest afresh.
static void rebuild(Terrain *terrain) {
  const int slots = slots_in(terrain);
  set_slots(terrain, 0);
  terrain->count = 0;
  terrain->digest = 0;
  for (int i = 0; i < slots; i++) {
    if (pieces_of(terrain)[i].shape != PIECE_REMOVED) append(terrain, pieces_of(terrain)[i]);
  }
}

// Makes room for a shape of that many pieces, and answers with its id.
static Status admit(Terrain *terrain, Call *call, int count) {
  if (count > MAX_PIECES - terrain->count) {
    return sp_refuse(call, "a terrain holds at most 2^20 pieces");
  }
  if (terrain->last_id == LAST_ID) return sp_refuse(call, "this terrain has run out of ids");
  if (lacks_slots(terrain, call, slots_in(terrain) + count)) return NEEDS_ROOM;
  return answer(call, ++terrain->last_id);
}

static void add(Terrain *terrain, const Call *call, Piece piece) {
  const Material *own = call->options;
  piece.material.restitution = given_or(own->restitution, INHERITED);
  piece.material.friction = given_or(own->friction, INHERITED);
  piece.material.slide_friction = given_or(own->slide_friction, INHERITED);
  piece.id = terrain->last_id;
  append(terrain, piece);
}

// The segment from point `i` of the call's list to the next, unless the two are the same.
static bool segment_at(const Call *call, int i, Piece *segment) {
  const double *a = call->list + 2 * (size_t)i, *b = call->list + (2 * i + 2) % call->list_count;
  *segment = (Piece){PIECE_SEGMENT, .a = {a[0], a[1]}, .b = {b[0], b[1]}};
  return a[0] != b[0] || a[1] != b[1];
}

static Status line(void *self, Call *call) {
  if (call->list_count % 2)
    return sp_refuse(call, "'points' must hold an x and a y for each point");
  const LineOptions *options = call->options;
  const int sides = call->list_count / 2 - (options->closed == 1 ? 0 : 1);
  Piece segment;
  int count = 0;
  for (int i = 0; i < sides; i++) count += segment_at(call, i, &segment);
  if (count == 0) return sp_refuse(call, "'points' must hold at least two different points");

  const Status status = admit(self, call, count);
  if (status != DONE) return status;
  for (int i = 0; i < sides; i++) {
    if (segment_at(call, i, &segment)) add(self, call, segment);
  }
  return DONE;
}

static Status add_alone(Terrain *terrain, Call *call, Piece piece) {
  const Status status = admit(terrain, call, 1);
  if (status == DONE) add(terrain, call, piece);
  return status;
}

static Status box(void *self, Call *call) {
  const Vec corner = {call->in[0], call->in[1]}, size = {call->in[2], call->in[3]};
  return add_alone(self, call, (Piece){PIECE_BOX, .a = corner, .b = plus(corner, size)});
}

static Status circle(void *self, Call *call) {
  const Vec centre = {call->in[0], call->in[1]};
  return add_alone(self, call, (Piece){PIECE_CIRCLE, centre, centre, .radius = call->in[2]});
}

static int first_slot_from(const Terrain *terrain, double id) {
  int low = 0, high = slots_in(terrain);
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (pieces_of(terrain)[middle].id < id) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static Status remove_shape(void *self, Call *call) {
  Terrain *terrain = self;
  const double id = call->in[0];
  const int first = first_slot_from(terrain, id), end = first_slot_from(terrain, id + 1);
  if (first == end || pieces_of(terrain)[first].shape == PIECE_REMOVED) {
    return sp_refuse(call, "no shape has the id %.0f", id);
  }
  for (int i = first; i < end; i++) {
    sp_unindex_piece(terrain, i);
    pieces_of(terrain)[i].shape = PIECE_REMOVED;
  }
  if (slots_in(terrain) > 2 * terrain->count) rebuild(terrain);
  return DONE;
}

static Status count_pieces(void *self, Call *call) {
  return answer(call, ((const Terrain *)self)->count);
}

static Status make(void *self, Call *call) {
  (void)self;
  sp_begin(call, &sp_terrain_kind, 2);
  return DONE;
}

static const Range IDS = {1, LAST_ID, "a whole number from 1 to 1e12", .whole = true};
static const Range IDS_USED = {0, LAST_ID, "a whole number from 0 to 1e12", .whole = true};
static const Range SHAPES = {PIECE_SEGMENT, PIECE_CIRCLE, "0, 1 or 2", .whole = true};
static const Range FAR_CORNER = {-LARGEST, 2 * LARGEST, .words = "a number from -1e15 to 2e15"};
static const Range OWN_SHARE = {INHERITED, 1, .words = "a number from -1 to 1"};
static const Range OWN_FRICTION = {INHERITED, LARGEST, "a number from -1", .infinity = INFINITY};

static const Field COLUMNS[] = {
    {"ids", offsetof(Piece, id), .range = &IDS},
    {"shapes", offsetof(Piece, shape), .range = &SHAPES},
    {"x1", offsetof(Piece, a.x), .range = &ANY},
    {"y1", offsetof(Piece, a.y), .range = &ANY},
    {"x2", offsetof(Piece, b.x), .range = &FAR_CORNER},
    {"y2", offsetof(Piece, b.y), .range = &FAR_CORNER},
    {"radius", offsetof(Piece, radius), .range = &NOT_NEGATIVE},
    {"restitution", offsetof(Piece, material.restitution), .range = &OWN_SHARE},
    {"friction", offsetof(Piece, material.friction), .range = &OWN_SHARE},
    {"slide_friction", offsetof(Piece, material.slide_friction), .range = &OWN_FRICTION},
    {0},
};

static void archive_pieces(void *self, Archive *archive) {
  Terrain *terrain = self;
  if (!archive->loading && slots_in(terrain) > terrain->count) rebuild(terrain);
  sp_archive_rows(archive, &terrain->blocks[TERRAIN_PIECES], sizeof(Piece), MAX_PIECES, COLUMNS);
}

static bool is_well_formed(const Piece *piece) {
  const Vec size = minus(piece->b, piece->a);
  if (piece->shape == PIECE_CIRCLE) return taxicab(size) == 0;
  if (piece->radius != 0) return false;
  return piece->shape == PIECE_BOX ? size.x >= 0 && size.y >= 0 : taxicab(size) > 0;
}

static Status restore(void *self, Call *call) {
  Terrain *terrain = self;
  const Piece *pieces = pieces_of(terrain);
  for (int i = 0; i < slots_in(terrain); i++) {
    if (pieces[i].id > terrain->last_id || (i > 0 && pieces[i].id < pieces[i - 1].id)) {
      return sp_refuse(call, "'ids' must be in order, up to 'last_id'");
    }
    if (!is_well_formed(&pieces[i])) {
      return sp_refuse(call, "the numbers of piece %d do not fit its shape", i + 1);
    }
  }
  if (lacks_slots(terrain, call, slots_in(terrain))) return NEEDS_ROOM;
  rebuild(terrain);
  return DONE;
}

static const OptionSet MATERIAL_OPTIONS = {
    .options = (const Option[]){
        {NAMED(Material, restitution), .range = &SHARE},
        {NAMED(Material, friction), .range = &SHARE},
        {NAMED(Material, slide_friction), .range = &SLIDE_FRICTION},
        {0},
    }};
static const OptionSet LINE_OPTIONS = {
    (const Option[]){{NAMED(LineOptions, closed), .type = OPTION_FLAG}, {0}}, &MATERIAL_OPTIONS};

static const Param X = {"x", .range = &ANY}, Y = {"y", .range = &ANY};
static const Param W = {"w", .range = &POSITIVE}, H = {"h", .range = &POSITIVE};
static const Param R = {"r", .range = &NOT_NEGATIVE}, ID = {"id", .range = &ORDINAL};
static const Param POINTS = {"points", &ANY, .type = PARAM_LIST};
static const Param MATERIAL = {"options", NULL, PARAM_OPTIONS, true, &MATERIAL_OPTIONS};
static const Param LINE_STYLE = {"options", NULL, PARAM_OPTIONS, true, &LINE_OPTIONS};

static const Method METHODS[] = {
    {"line", line, {&POINTS, &LINE_STYLE}, .gives = "i"},
    {"box", box, {&X, &Y, &W, &H, &MATERIAL}, .gives = "i"},
    {"circle", circle, {&X, &Y, &R, &MATERIAL}, .gives = "i"},
    {"remove", remove_shape, .takes = {&ID}},
    {"count", count_pieces, .gives = "i", .reads_only = true},
    {0},
};

const Kind sp_terrain_kind = {
    .name = "terrain",
    .methods = METHODS,
    .size = sizeof(Terrain),
    .min_width = 2,
    .max_width = 2,
    .shows = {"count"},
    .options = &(const OptionSet){(const Option[]){{0}}, NULL},
    .make = make,
    .blocks = offsetof(Terrain, blocks),
    .block_count = TERRAIN_BLOCKS,
    .fields = (const Field[]){{NAMED(Terrain, last_id), .range = &IDS_USED}, {0}},
    .archive = archive_pieces,
    .restore = restore,
};
