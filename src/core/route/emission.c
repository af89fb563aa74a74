// Adds members to a batch of routes: all of those asked for, or none.
#include "particles.h"

typedef struct {
  Numbers x, y, z, vz, speed, life, tag;
  double direction, spread;
} BurstOptions;

// What new members are made from: one launch for all, or a burst's ranges.
typedef struct {
  Launch launch;
  const BurstOptions *burst;
  bool lucky; // they get a `luck` of their own
  uint64_t key;
  int64_t draws;
} Emitter;

// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
static uint64_t mix(uint64_t z) {
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

// From 0 to 1. The generator's state is a count, so a double holds it.
static double draw(Emitter *emitter) {
  const uint64_t bits = mix(emitter->key + (uint64_t)++emitter->draws * 0x9e3779b97f4a7c15);
  return (double)(int64_t)(bits >> 11) * 0x1p-53;
}

static bool is_range(const Numbers *numbers) {
  return numbers->count == 2 && numbers->at[0] != numbers->at[1];
}

static double draw_from(Emitter *emitter, const Numbers *numbers, double otherwise) {
  if (!is_range(numbers)) return given(numbers->count) ? numbers->at[0] : otherwise;
  const double low = numbers->at[0], high = numbers->at[1];
  return min(low + (high - low) * draw(emitter), high);
}

static void draw_member(Emitter *emitter, Launch *launch, Extras *extras) {
  const BurstOptions *burst = emitter->burst;
  launch->position[0] = draw_from(emitter, &burst->x, launch->position[0]);
  launch->position[1] = draw_from(emitter, &burst->y, launch->position[1]);
  launch->position[2] = draw_from(emitter, &burst->z, launch->position[2]);
  const double speed = draw_from(emitter, &burst->speed, 0);
  const double turn = given_or(burst->spread, TAU) * (draw(emitter) - 0.5);
  const Rotation heading = rotation_by(given_or(burst->direction, 0) + turn);
  launch->velocity[0] = speed * heading.cos + 0.0;
  launch->velocity[1] = speed * heading.sin + 0.0;
  launch->velocity[2] = draw_from(emitter, &burst->vz, launch->velocity[2]);
  extras->life = draw_from(emitter, &burst->life, extras->life);
  extras->tag = draw_from(emitter, &burst->tag, extras->tag);
}

static Status emit_in_closed_form(Routes *routes, const Launch *launch, const Extras *extras,
                                  size_t index, Call *call) {
  Batch *batch = &routes->batch;
  Particle *member = member_at_hand(batch);
  member->route.record = prototype_of(routes)->route.record;
  member->extras = *extras;
  sp_closed_form.launch(&member->route, launch, call);
  return sp_store_member(batch, index, batch->count, call);
}

static Status emit_by_events(Unpacked *unpacked, const Launch *launch, const Extras *extras,
                             size_t index, Call *call) {
  Batch *batch = &unpacked->routes->batch;
  const Status status = sp_launch_unpacked(unpacked, extras, launch, call);
  if (status != DONE) return status;
  if (batch->varied & EXTRA_COLUMNS(life)) EXTRA_VALUES(batch, life)[index] = extras->life;
  if (batch->varied & EXTRA_COLUMNS(tag)) EXTRA_VALUES(batch, tag)[index] = extras->tag;
  if (batch->varied & EXTRA_COLUMNS(luck)) EXTRA_VALUES(batch, luck)[index] = extras->luck;
  return sp_pack(unpacked, index, call);
}

static Status fill(Routes *routes, Emitter *emitter, Unpacked *unpacked, size_t from, Call *call) {
  const size_t to = routes->batch.count, logged = routes->logs[routes->log].used;
  for (size_t i = from; i < to; i++) {
    Launch launch = emitter->launch;
    Extras extras = prototype_of(routes)->extras;
    if (emitter->burst) draw_member(emitter, &launch, &extras);
    if (emitter->lucky) extras.luck = luck_of(routes->added + (double)(i - from + 1));
    const Status status = unpacked ? emit_by_events(unpacked, &launch, &extras, i, call)
                                   : emit_in_closed_form(routes, &launch, &extras, i, call);
    if (status == DONE) continue;
    // The work so far is done again, so the log had better have room for the rest too.
    if (status == NEEDS_ROOM && call->block == &routes->logs[routes->log] && i > from) {
      const size_t each = (call->block_size - logged) / (i - from);
      call->block_size += each * (to - i < 16 * (i - from) ? to - i : 16 * (i - from));
    }
    return status;
  }
  return DONE;
}

static bool differs(const Numbers *numbers, double usual) {
  return is_range(numbers) || (given(numbers->count) && numbers->at[0] != usual);
}

// Finding the way out of a wall is slow, so a burst from one point does that once.
static Status leave_wall(Emitter *emitter, BurstOptions *burst, Unpacked *unpacked, Call *call) {
  if (!unpacked->routes->terrain || is_range(&burst->x) || is_range(&burst->y)) return DONE;
  Launch probe = {.position = {draw_from(emitter, &burst->x, emitter->launch.position[0]),
                               draw_from(emitter, &burst->y, emitter->launch.position[1])}};
  const Status status =
      sp_launch_unpacked(unpacked, &prototype_of(unpacked->routes)->extras, &probe, call);
  if (status != DONE) return status;
  burst->x = (Numbers){0, {pieces_of(&unpacked->route)->position[0]}};
  burst->y = (Numbers){0, {pieces_of(&unpacked->route)->position[1]}};
  return DONE;
}

static Status prepare_events(Routes *routes, Emitter *emitter, BurstOptions *burst,
                             Unpacked *unpacked, Call *call) {
  const Particle *usual = prototype_of(routes);
  uint64_t columns = emitter->lucky ? EXTRA_COLUMNS(luck) : 0;
  if (burst && differs(&burst->life, usual->extras.life)) columns |= EXTRA_COLUMNS(life);
  if (burst && differs(&burst->tag, usual->extras.tag)) columns |= EXTRA_COLUMNS(tag);
  const Status status = sp_admit_events(routes, columns, call);
  if (status != DONE) return status;
  if (!sp_open_unpacked(unpacked, routes, usual, call)) return NEEDS_ROOM;
  if (routes->batch.count == 0) routes->seen = sp_bearings_now(routes->terrain);
  return burst ? leave_wall(emitter, burst, unpacked, call) : DONE;
}

static Status emit(Routes *routes, double count, const Launch *launch, BurstOptions *burst,
                   bool lucky, Call *call) {
  Batch *batch = &routes->batch;
  const size_t before = batch->count;
  if ((double)before + count > MAX_MEMBERS) {
    return sp_refuse(call, "a batch holds at most 2^24 members");
  }
  const double seed = given_or(((const ParticleOptions *)batch->options)->seed, 1);
  Emitter emitter = {*launch, burst, lucky, mix((uint64_t)(int64_t)seed), (int64_t)routes->draws};
  const bool by_events = prototype_of(routes)->extras.by_events != 0;
  Unpacked unpacked;
  Status status = by_events ? prepare_events(routes, &emitter, burst, &unpacked, call) : DONE;
  if (status == DONE) status = sp_extend(batch, before + (size_t)count, call);
  if (status != DONE) return status;
  const size_t logged = routes->logs[routes->log].used;
  status = fill(routes, &emitter, by_events ? &unpacked : nullptr, before, call);
  if (status != DONE) {
    routes->logs[routes->log].used = logged;
    (void)sp_resize(batch, before, call); // shrinking needs no room
    return status;
  }
  routes->draws = (double)(emitter.draws % (INT64_C(1) << 52));
  if (lucky) routes->added = (double)((int64_t)(routes->added + count) % (1 << 30));
  return DONE;
}

Status sp_resize_routes(void *self, Call *call) {
  const BatchArguments *in = arguments_of(call);
  Routes *routes = self;
  const Particle *usual = prototype_of(routes);
  const double more = in->n - (double)routes->batch.count;
  if (more < 0 || usual->extras.by_events == 0) return sp_resize(self, (size_t)in->n, call);
  return emit(routes, more, &usual->route.record.launch, nullptr, false, call);
}

Status sp_start_routes(void *self, Call *call) {
  Routes *routes = self;
  routes->terrain = call->terrain;
  memcpy(routes->batch.options, call->options, sizeof routes->batch.options);
  sp_adopt_prototype(self, call->made);
  const Status status = sp_resize(self, 0, call);
  return status == DONE ? sp_resize_routes(self, call) : status;
}

Status sp_spawn(void *self, Call *call) {
  Routes *routes = self;
  const Launch launch = launch_asked_for(routes->batch.head.width, call);
  const Status status = emit(routes, 1, &launch, nullptr, true, call);
  return status == DONE ? answer(call, (double)routes->batch.count) : status;
}

static const Option BURST_OPTIONS[] = {
    {OPTION(BurstOptions, x), &ANY, .type = OPTION_NUMBERS},
    {OPTION(BurstOptions, y), &ANY, .type = OPTION_NUMBERS},
    {OPTION(BurstOptions, z), &ANY, .type = OPTION_NUMBERS},
    {OPTION(BurstOptions, vz), &ANY, .type = OPTION_NUMBERS},
    {OPTION(BurstOptions, speed), &NOT_NEGATIVE, .type = OPTION_NUMBERS},
    {OPTION(BurstOptions, life), &LIFE, .type = OPTION_NUMBERS},
    {OPTION(BurstOptions, tag), &ANY, .type = OPTION_NUMBERS},
    {OPTION(BurstOptions, direction), .range = &ANY},
    {OPTION(BurstOptions, spread), .range = &NOT_NEGATIVE},
    {},
};

static Status check_burst(const BurstOptions *burst, int width, Call *call) {
  for (const Option *option = BURST_OPTIONS; option->type == OPTION_NUMBERS; option++) {
    const Numbers *numbers = (const Numbers *)((const char *)burst + option->offset);
    if (!(numbers->count > 0)) continue;
    if (numbers->count != 2 || isinf(numbers->at[1])) {
      return sp_refuse(call, "'%s' must be a number, or a finite range {low, high}", option->name);
    }
    if (numbers->at[0] > numbers->at[1]) {
      return sp_refuse(call, "'%s' is {%.14g, %.14g}, but a range is {low, high}", option->name,
                       numbers->at[0], numbers->at[1]);
    }
  }
  if (width == 3 || !(given(burst->z.count) || given(burst->vz.count))) return DONE;
  return sp_refuse(call, "'%s' needs a batch in 3D", given(burst->z.count) ? "z" : "vz");
}

Status sp_burst(void *self, Call *call) {
  const BatchArguments *in = arguments_of(call);
  Routes *routes = self;
  BurstOptions burst = *(const BurstOptions *)call->options;
  if (check_burst(&burst, routes->batch.head.width, call) != DONE) return REFUSED;
  return emit(routes, in->n, &prototype_of(routes)->route.record.launch, &burst, true, call);
}

const Param sp_burst_count = {"count", ARGUMENT_OFFSET(BatchArguments, n), .range = &BATCH_SIZE};
const Param sp_burst_options = {"options", .type = PARAM_OPTIONS, .optional = true,
                                .options = &(const OptionSet){BURST_OPTIONS, nullptr}};
