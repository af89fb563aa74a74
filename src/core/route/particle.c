// The member of a batch of routes: a route with a life and a tag.
#include "particles.h"

static const Range SEED = {-LARGEST, LARGEST, "a whole number from -1e15 to 1e15", .whole = true};

static const Option OPTIONS[] = {
    {OPTION(ParticleOptions, life), .range = &LIFE},
    {OPTION(ParticleOptions, seed), .range = &SEED},
    {},
};

// One that goes by events is not launched yet: that takes room, and the terrain as it is then.
static Status make(void *, Call *call) {
  const ParticleOptions *options = call->options;
  const RuleOptions *rules = &options->route.start.rules;
  if (sp_make_route(&options->route, call) != DONE) return REFUSED;
  Particle *particle = (Particle *)call->made;
  Route *route = &particle->route;
  route->head.class = &sp_particle_class;
  route->terrain = nullptr;
  route->record.ground = route->record.next_ground;
  route->record.plane.level = level_of(route, route->record.ground);
  particle->extras =
      (Extras){given_or(options->life, INFINITY), .by_events = sp_needs_events(rules),
               given_or(rules->drag, 0), .max_time = given_or(rules->max_time, INFINITY)};
  for (int a = 0; a < rules->wind.count; a++) particle->extras.wind[a] = rules->wind.at[a];
  return DONE;
}

static Status restore(void *self, Call *call) {
  Particle *particle = self;
  RouteRecord *record = &particle->route.record;
  if (particle->extras.by_events == 0) {
    if (particle->extras.drag > 0) return sp_refuse(call, "'drag' needs 'by_events'");
    return sp_route_class.restore(self, call);
  }
  if (record->arc.start > record->time) {
    return sp_refuse(call, "'leg_start' must end by 'time'");
  }
  return sp_restore_rules(self, call);
}

// A member without a ground has no use for the batch's way of bouncing.
static void override_options(void *batch_options, const void *own_options) {
  ParticleOptions *inherited = batch_options;
  RuleOptions *rules = &inherited->route.start.rules;
  if (isinf(((const RuleOptions *)own_options)->ground) && !given(rules->terrain)) {
    rules->restitution = rules->friction = NAN;
  }
  inherited->seed = NAN;
}

static uint64_t stepped(const void *self) {
  const Particle *particle = self;
  const uint64_t unused = particle->route.head.width == 2 ? COLUMNS(RouteRecord, arc.axis[2]) : 0;
  const uint64_t own = particle->extras.by_events ? ROW_COLUMNS : 0;
  return (COLUMNS(RouteRecord, arc) & ~unused) | COLUMNS(RouteRecord, time) |
         COLUMNS(RouteRecord, since) | COLUMNS(RouteRecord, plan.duration) | own;
}

static Status store_new(Batch *batch, size_t index, Call *call) {
  Routes *routes = (Routes *)batch;
  Particle made = *member_at_hand(batch);
  batch->member = batch->prototype;
  if (call->terrain && call->terrain != routes->terrain) {
    return sp_refuse(call, "a member cannot have another 'terrain' than its batch");
  }
  if (given(((const ParticleOptions *)call->options)->seed)) {
    return sp_refuse(call, "'seed' belongs to the batch, not to a member");
  }
  made.extras.luck = value_in(batch, COLUMN(ParticleRecord, extras.luck), index);
  Unpacked unpacked;
  if (!sp_open_unpacked(&unpacked, routes, &made, call)) return NEEDS_ROOM;
  if (made.extras.by_events &&
      sp_launch_unpacked(&unpacked, &made.extras, &made.route.record.launch, call) != DONE) {
    return NEEDS_ROOM;
  }
  return sp_store_unpacked(&unpacked, &made.extras, index, call);
}

static Status call_with_row(Batch *batch, size_t index, const Method *method, Call *call) {
  Routes *routes = (Routes *)batch;
  Unpacked unpacked;
  if (!sp_open_unpacked(&unpacked, routes, prototype_of(routes), call) ||
      !sp_unpack(&unpacked, index, call)) {
    return NEEDS_ROOM;
  }
  const Status status = sp_relay(&unpacked, method->function(&unpacked.route, call), call);
  if (method->reads_only || status != DONE) return status;
  const Extras extras = member_at_hand(batch)->extras;
  return sp_store_unpacked(&unpacked, &extras, index, call);
}

DECLARE_KERNELS(route);

static_assert(sizeof(ParticleRecord) <= sizeof(double[MAX_COLUMNS]), "too many columns");

const Class sp_particle_class = {
    .name = "route",
    .methods = sp_route_methods,
    .size = OBJECT_SIZE(Particle),
    .min_width = 2,
    .max_width = 3,
    .options = &(const OptionSet){OPTIONS, &sp_route_options},
    .make = make,
    .fields = sp_route_fields,
    .restore = restore,
    .traits =
        &(const BatchTraits){
            .record = offsetof(Route, record),
            .record_size = sizeof(ParticleRecord),
            .override_options = override_options,
            .store_new = store_new,
            .call_with_row = call_with_row,
            .stepped = stepped,
            .extra_numbers = 1,
            .kernels = KERNELS(route),
        },
};
