// What a batch of routes has beyond every batch.
#include "../batch/member.h"
#include "route.h"

// An arc that began within the step began with an impact, unless it is the rest after a slide.
static bool had_impact(Batch *batch, size_t i) {
  const double since = VALUES(batch, RouteRecord, since)[i];
  const double start = VALUES(batch, RouteRecord, arc.start)[i];
  if (!UNLIKELY(since < start)) return false;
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

static Status spawn(void *self, Call *call) {
  Batch *batch = self;
  if (batch->count == MAX_MEMBERS) return sp_refuse(call, "a batch holds at most 2^24 members");
  memcpy(&batch->member, &batch->prototype, offsetof(Route, terrain));
  const Status status = sp_route_relaunch(&batch->member, call);
  call->out[0] = (double)(batch->count + 1);
  return status == DONE ? sp_store_member(batch, batch->count, batch->count + 1, call) : status;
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

static Status set_wind(void *, Call *call) { return sp_refuse(call, "a batch cannot have 'wind'"); }

static const Param AGE = {ARGUMENT(RouteArguments, age), .range = &NOT_NEGATIVE};

static const Method METHODS[] = {
    {"impacted", impacted, {&OUT}, .gives = "L"},
    {"spawn", spawn, {&LAUNCH_POSITION, &LAUNCH_VELOCITY}, .gives = "i"},
    {.name = "set_wind", set_wind},
    {"expire", expire, .takes = {&AGE}},
    {},
};

const Class sp_routes_class = {BATCH_OF(sp_route_class), .name = "routes", .methods = METHODS};
