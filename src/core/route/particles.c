// What a batch of routes has beyond every batch.
#include "particles.h"

extern const ParticleKernel sp_particle_baseline, sp_particle_avx2, sp_particle_avx512;

const ParticleKernel *sp_particle_kernel(const Call *call) {
  static const ParticleKernel *const BY_LEVEL[SIMD_LEVELS] = KERNELS(particle);
  return BY_LEVEL[call->context->simd];
}

// An arc that began within the step began with an impact, unless it is the rest after a slide.
static bool had_impact(Batch *batch, size_t i) {
  const double since = VALUES(batch, RouteRecord, since)[i];
  const double start = VALUES(batch, RouteRecord, arc.start)[i];
  if (!UNLIKELY(since * (1 - 1e-6) <= start)) return false; // a piece's start is a rounded sum
  if (goes_by_events((Routes *)batch, i)) {
    const Note *note = note_of((Routes *)batch, i);
    return note && note->impacts.last > note->impacts.before;
  }
  if (since >= start) return false;
  if (start > 0 && start < VALUES(batch, RouteRecord, plan.duration)[i]) return true;
  const Route *route = load_member(batch, i, ALL_COLUMNS);
  return sp_route_impacts_until(route, route->record.time) > sp_route_impacts_until(route, since);
}

static Status impacted(void *self, Call *call) {
  Batch *batch = self;
  size_t i = batch->asleep ? batch->count : (size_t)call->resume;
  int count = 0;
  for (; i < batch->count && count < call->list_capacity; i++) {
    if (had_impact(batch, i)) call->list[count++] = (double)(i + 1);
  }
  call->list_count = count;
  call->resume = i < batch->count ? (int)i : 0;
  return DONE;
}

static Status expire(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  Batch *batch = self;
  const double age = in->age, *times = VALUES(batch, RouteRecord, time);
  // Backward, so that a member that moves into a gap has been looked at.
  for (size_t i = batch->count; i-- > 0;) {
    if (UNLIKELY(times[i] > age)) sp_remove_member(batch, i);
  }
  return DONE;
}

// This may take a member out of closed form, so it needs the way of one that has a row.
static Status set_wind(void *self, Call *call) {
  if (sp_check_index(self, call) != DONE) return REFUSED;
  const Method method = {.function = sp_route_set_wind};
  return traits_of(self)->call_with_row(self, (size_t)call->in.index - 1, &method, call);
}

static Status tag(void *self, Call *call) {
  if (sp_check_index(self, call) != DONE) return REFUSED;
  return answer(call,
                value_in(self, COLUMN(ParticleRecord, extras.tag), (size_t)call->in.index - 1));
}

typedef struct {
  double n, spin, fastest_spin, align;
} ParticleArguments;

static Status set_tag(void *self, Call *call) {
  const ParticleArguments *in = arguments_of(call);
  Batch *batch = self;
  if (sp_check_index(batch, call) != DONE) return REFUSED;
  const size_t index = (size_t)call->in.index - 1;
  ((Particle *)load_member(batch, index, ALL_COLUMNS))->extras.tag = in->n;
  return sp_store_member(batch, index, batch->count, call);
}

static Status write_sprites(void *self, Call *call) {
  const ParticleArguments *in = arguments_of(call);
  const Batch *batch = self;
  if (sp_check_data(call, (double)batch->count * sizeof(float[4])) != DONE) return REFUSED;
  const double spin = given_or(in->spin, 0);
  const Look look = {spin, given_or(in->fastest_spin, spin), in->align == 1};
  sp_particle_kernel(call)->emit_sprites(batch, &look, call->other);
  return answer(call, (double)batch->count);
}

static const Param AGE = {ARGUMENT(RouteArguments, age), .range = &NOT_NEGATIVE};
static const Param TAG = {ARGUMENT(ParticleArguments, n), .range = &ANY};
static const Param SPIN = {ARGUMENT(ParticleArguments, spin), &ANY, .optional = true};
static const Param FASTEST = {ARGUMENT(ParticleArguments, fastest_spin), &ANY, .optional = true};
static const Param ALIGN = {ARGUMENT(ParticleArguments, align), &FLAG, .optional = true};

static const Method METHODS[] = {
    {"step", sp_step_routes, {&DT}, .gives = "i"},
    {"resize", sp_resize_routes, .takes = {&SIZE}},
    {"impacted", impacted, {&OUT}, .gives = "L"},
    {"spawn", sp_spawn, {&LAUNCH_POSITION, &LAUNCH_VELOCITY}, .gives = "i"},
    {"burst", sp_burst, .takes = {&sp_burst_count, &sp_burst_options}},
    {"expire", expire, .takes = {&AGE}},
    {"set_wind", set_wind, .takes = {&INDEX, &WIND_X, &WIND_Y, &WIND_Z}},
    {"tag", tag, {&INDEX}, .gives = "n"},
    {"set_tag", set_tag, .takes = {&INDEX, &TAG}},
    {"write_sprites", write_sprites, {&DATA, &SPIN, &FASTEST, &ALIGN}, .gives = "i"},
    {},
};

const Class sp_routes_class = {
    .name = "routes",
    .methods = METHODS,
    .size = sizeof(Routes),
    .start = sp_start_routes,
    .blocks = offsetof(Batch, columns),
    .block_count = (offsetof(Routes, terrain) - offsetof(Batch, columns)) / sizeof(Block),
    .cache_count = ROUTE_BLOCKS,
    .terrain = offsetof(Routes, terrain),
    .archive = sp_archive_routes,
    .restore = sp_restore_routes,
    .member = &sp_particle_class,
};
